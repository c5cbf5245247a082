//! A game's how-to-play card: what to do, its controls as they are bound now, and the best score.

use arcade_cartridge::Breadboard;
use arcade_machine::Machine;
use bevy::ecs::system::SystemParam;
use bevy_egui::egui::{Align2, Rect, vec2};

use super::launcher::{self, Card, CardKind, Cards, ChosenCard, Records};
use crate::base::input::Function;
use crate::base::links::Links;
use crate::base::menu::{self, list, panel};
use crate::base::paint::help::{self, Hint};
use crate::base::paint::theme::{self, TEAL, TEXT};
use crate::base::prelude::*;
use crate::features::sharing::{GIF, PICTURE};
use crate::play::RunningGame;
use crate::play::states::{LOAD_STATE, SAVE_STATE};

pub(crate) const HOW_TO_PLAY: Page =
    Page { has_own_painter: true, is_listed_on_boards: true, ..Page::new("How to play") };

pub(super) const HELP: Shortcut = Shortcut {
    name: "how-to-play",
    title: "How to play",
    order: 30,
    key: KeyCode::F1,
    pad_button: Some(GamepadButton::North),
    works_in_kiosk: true,
    action: |world| run_once(world, open_or_close),
};

const MOST_WIDTH: f32 = 680.0;

pub(super) fn plugin(app: &mut App) {
    app.add_shortcut(&HELP)
        .add_systems(menu::PAUSE, menu::link(HOW_TO_PLAY, 60))
        .add_systems(HOW_TO_PLAY, list_rows)
        .add_painter(PaintSystems::Menu, paint);
}

/// The game that the card is about: the open one, or else the launcher's chosen one.
#[derive(SystemParam)]
struct Subject<'w, 's> {
    machine: Option<Single<'w, 's, &'static Machine, With<RunningGame>>>,
    cards: Res<'w, Cards>,
    chosen: Res<'w, ChosenCard>,
}

impl Subject<'_, '_> {
    fn card(&self) -> Option<Card> {
        let Some(setup) = self.machine.as_ref().map(|machine| machine.setup()) else {
            return self.cards.0.get(self.chosen.0).cloned();
        };
        Some(match Breadboard::of(setup) {
            Some(header) => Card::of_cartridge(setup.game(), header),
            None => Card::of_game(setup.game()),
        })
    }
}

fn open_or_close(mut navigation: Navigation) {
    match navigation.menus.top() {
        Some(HOW_TO_PLAY) => navigation.menus.close_top(),
        None if !matches!(navigation.screen(), Screen::Attract(_)) => {
            navigation.menus.open(HOW_TO_PLAY)
        }
        _ => {}
    }
}

fn list_rows(mut page: ResMut<PageContent>, subject: Subject) {
    let Some(Card { title, game, kind, .. }) = subject.card() else { return };
    page.title = title;
    if subject.machine.is_none() {
        page.add(Row::new("Play").on_accept(launcher::play_chosen_game));
    }
    // A cartridge's link holds its source, and is copied from its own page.
    if !platform::IS_DESKTOP
        && game.id != arcade_cartridge::GAME_ID
        && kind == CardKind::Game(game.id)
    {
        page.add(Row::new("Copy its link").hidden_in_kiosk().on_accept(move |world| {
            let link = format!("{}?game={}", platform::page_address(None), game.id);
            world.resource_mut::<Links>().to_copy.push(link);
        }));
    }
}

fn paint(mut canvas: Canvas, subject: Subject, records: Records) {
    let Some(card) = canvas.shows_menu(HOW_TO_PLAY).then(|| subject.card()).flatten() else {
        return;
    };
    let text = if card.game.how_to_play.is_empty() { &card.blurb } else { card.game.how_to_play };
    let width = MOST_WIDTH.min(canvas.rect().width() - 20.0) - 68.0;
    let mut keys = vec![];
    if !canvas.navigation.is_online() && card.game.id != arcade_cartridge::GAME_ID {
        keys.push(Function::Rewind);
        keys.extend([&SAVE_STATE, &LOAD_STATE].map(Function::Shortcut));
    }
    if !canvas.navigation.is_kiosk() {
        keys.extend([&PICTURE, &GIF].map(Function::Shortcut));
    }
    let mut hints = Hint::for_game(&canvas.seating, card.controls);
    if !canvas.seating.is_touch() {
        hints
            .extend(keys.iter().filter_map(|&key| Hint::bound(&canvas.seating, key, &key.title())));
    }
    let best = card.best_score_or_none(&records).unwrap_or_default();

    let brush = canvas.easel.brush();
    let text_height = brush.text_size(text, theme::body(18.0), width).y + 10.0;
    let best_height = if best.is_empty() { 0.0 } else { 28.0 };
    let hints_height = help::height(&brush, width, &hints) - 8.0;
    let frame_height = panel::frame_height(canvas.content.rows.len());
    let height = text_height + best_height + hints_height + frame_height;
    let room = panel::paint_frame(&mut canvas, vec2(MOST_WIDTH, height));
    let brush = canvas.easel.brush();
    let top = room.min + vec2(18.0, 0.0);
    brush.paragraph(top, Align2::LEFT_TOP, text, theme::body(18.0), TEXT, width);
    brush.label(top + vec2(0.0, text_height), Align2::LEFT_TOP, &best, theme::mono(15.0), TEAL);
    let rows_top =
        (top.y + text_height + best_height + hints_height).min(room.bottom() - list::ROW_HEIGHT);
    let corner = top + vec2(0.0, text_height + best_height);
    let keys = Rect::from_min_size(corner, vec2(width, hints_height + 8.0));
    help::paint(&brush.clipped(room.with_max_y(rows_top)), keys, &hints);
    let spoken: Vec<_> = hints.iter().map(Hint::to_string).collect();
    canvas.easel.say_note(&format!("{text} {best} {}", spoken.join(". ")));
    list::paint_rows(&mut canvas, room.with_min_y(rows_top));
}
