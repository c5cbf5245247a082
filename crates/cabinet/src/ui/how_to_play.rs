//! A game's how-to-play card: what to do, its controls as they are bound now, and the best score.

use arcade_machine::Game;
use bevy_egui::egui::{Align2, Rect, vec2};

use super::help::{self, Hint};
use super::theme::{self, TEAL, TEXT};
use super::{Line, Screen, list, panel};
use crate::controls::Function;
use crate::navigation::{Menu, MenuInput};

const MOST_WIDTH: f32 = 680.0;
const SHORTCUTS: [Function; 5] =
    [Function::Rewind, Function::SaveState, Function::LoadState, Function::Picture, Function::Clip];

/// The best score with what it counts, if the game keeps one.
pub(super) fn best(screen: &Screen, game: &Game) -> Option<String> {
    let score = screen.best_score(game);
    Some(format!(
        "{}: {}",
        game.score_label?,
        score.map_or("none yet".into(), |score| score.to_string())
    ))
}

pub(super) fn paint(mut screen: Screen) {
    let Some(((menu @ Menu::HowToPlay, _), game)) =
        screen.navigation.menu().zip(screen.navigation.game_in_view())
    else {
        return;
    };
    let text = if game.how_to_play.is_empty() { game.blurb } else { game.how_to_play };
    let (items, brush) = (screen.navigation.items(menu), screen.easel.brush());
    let width = MOST_WIDTH.min(screen.rect().width() - 20.0) - 68.0;
    let has_states = !screen.navigation.is_at_club() && !screen.navigation.is_in_cartridge();
    let shortcuts = SHORTCUTS.into_iter().skip(if has_states { 0 } else { 3 }).filter(|function| {
        function.shortcut().is_none_or(|action| screen.navigation.allows(action))
            && !screen.seating.is_touch()
    });
    let mut hints = Hint::for_game(&screen.seating, game.controls);
    hints.extend(
        shortcuts.filter_map(|function| Hint::bound(&screen.seating, function, &function.title())),
    );
    let best = best(&screen, &game).unwrap_or_default();

    let text_height = brush.text_size(text, theme::body(18.0), width).y + 10.0;
    let best_height = if best.is_empty() { 0.0 } else { 28.0 };
    let hints_height = help::height(&brush, width, &hints) - 8.0;
    let height = text_height + best_height + hints_height + panel::frame_height(items.len());
    let (room, is_dismissed) = panel::paint_frame(&screen, vec2(MOST_WIDTH, height), game.title);
    let top = room.min + vec2(18.0, 0.0);
    brush.paragraph(top, Align2::LEFT_TOP, text, theme::body(18.0), TEXT, width);
    brush.label(top + vec2(0.0, text_height), Align2::LEFT_TOP, &best, theme::mono(15.0), TEAL);
    let rows_top =
        (top.y + text_height + best_height + hints_height).min(room.bottom() - list::ROW_HEIGHT);
    let keys = Rect::from_min_size(
        top + vec2(0.0, text_height + best_height),
        vec2(width, hints_height + 8.0),
    );
    help::paint(&brush.clipped(room.with_max_y(rows_top)), keys, &hints);
    let spoken: Vec<_> = hints.iter().map(Hint::to_string).collect();
    screen.easel.say_note(&format!("{text} {best} {}", spoken.join(". ")));

    let line =
        |item: &crate::navigation::Item| Line { label: item.label().into(), ..Line::default() };
    list::paint_rows(
        &mut screen,
        room.with_min_y(rows_top),
        &items.iter().map(line).collect::<Vec<_>>(),
    );
    if is_dismissed {
        screen.send(MenuInput::Back);
    }
}
