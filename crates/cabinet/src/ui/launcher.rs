//! The launcher: a row of game cards, plugged into a breadboard like modules.

use arcade_devices::Button;
use arcade_machine::{Catalog, Game};
use bevy::prelude::{Entity, Query, Res};
use bevy_egui::egui::{self, Align2, Color32, Id, Pos2, Rect, Response, Vec2, pos2, vec2};

use super::breadboard::{self, PITCH, RAIL_INSET};
use super::help::{self, Hint};
use super::theme::{self, AMBER, CORAL, MUTED, TEAL, TEXT, WIRE_BLUE};
use super::{Brush, Easel, MARGIN, Screen};
use crate::club::ClubScreen;
use crate::faces::Displays;
use crate::navigation::{Action, MenuInput};
use crate::play::Preview;

const CARD: Vec2 = vec2(14.0 * PITCH, 250.0);
const CARD_STEP: f32 = 15.0 * PITCH;
const BOARD_HEIGHT: f32 = 376.0;
const CIRCUIT_BOARD: Color32 = Color32::from_rgb(24, 52, 62);
const GOLD: Color32 = Color32::from_rgb(214, 174, 92);

pub(super) fn paint(
    mut screen: Screen,
    (catalog, club): (Res<Catalog>, Res<ClubScreen>),
    previews: Query<(Entity, &Preview)>,
    displays: Displays,
) {
    let (games, selected) = (catalog.games(), screen.navigation.selected_card);
    if screen.navigation.is_in_game() || games.is_empty() {
        return;
    }
    let (rect, easel) = (screen.rect(), &*screen.easel);
    let brush = easel.brush();
    paint_logo(&brush, rect);

    let board = Rect::from_center_size(
        rect.center() - vec2(0.0, 16.0),
        vec2(rect.width() + 20.0, BOARD_HEIGHT),
    );
    let row_left = scrolled_row_left(&easel.context, rect, games.len(), selected);
    breadboard::paint(&brush, board, row_left);
    let mut pointed = None;
    for (entity, &Preview { card: index, .. }) in &previews {
        let slot = Rect::from_min_size(
            pos2(row_left + index as f32 * CARD_STEP, board.center().y - CARD.y / 2.0),
            CARD,
        );
        let response = easel.clickable(slot, ("card", index));
        if easel.is_pointed_at(&response) {
            pointed = Some((index, response.clicked()));
        }
        let lift =
            easel.context.animate_bool_with_time(Id::new(("lift", index)), index == selected, 0.12);
        let best = screen.saves.get().best_scores.get(games[index].id).copied();
        let window = paint_card(&brush, slot, lift, &games[index], best);
        displays.paint_preview(&brush, window, entity, games[index].console);
        if index == selected {
            paint_power_wires(&brush, board, slot.expand(5.0 * lift));
        }
    }

    let overhangs =
        [(-1_i8, row_left < rect.left()), (1, row_left + row_width(games.len()) > rect.right())];
    for (way, _) in overhangs.into_iter().filter(|&(_, overhangs)| overhangs) {
        let center =
            pos2(rect.center().x + f32::from(way) * (rect.width() / 2.0 - 26.0), board.center().y);
        brush.circle(center, 20.0, theme::PANEL, (2.0, AMBER));
        brush.dot_text(center, Align2::CENTER_CENTER, if way < 0 { "←" } else { "→" }, 3.0, AMBER);
        if easel
            .clickable(Rect::from_center_size(center, Vec2::splat(48.0)), ("more", way))
            .clicked()
        {
            pointed =
                Some((selected.saturating_add_signed(way.into()).min(games.len() - 1), false));
        }
    }

    let (blurb_at, width) =
        (pos2(rect.center().x, board.bottom() + 30.0), rect.width() - 2.0 * MARGIN);
    brush.paragraph(
        blurb_at,
        Align2::CENTER_TOP,
        games[selected].blurb,
        theme::body(21.0),
        TEXT,
        width,
    );
    if screen.navigation.menu().is_some() {
        return;
    }
    let hints = [
        Hint::buttons(&screen.seating, &[Button::Left, Button::Right], "Choose"),
        Hint::buttons(&screen.seating, &[Button::A], "Play"),
        Hint::buttons(&screen.seating, &[Button::X], "Play together"),
        Hint::pause(&screen.seating, "Settings"),
    ];
    help::paint(&brush, rect, &hints);

    let club =
        club.summary.as_ref().map_or("Play together".into(), |summary| format!("Club: {summary}"));
    let club = paint_tag(easel, board.right_top() - vec2(MARGIN + 10.0, 6.0), &club);
    if paint_tag(easel, club.rect.left_center() - vec2(10.0, 0.0), "Make a game").clicked() {
        screen.actions.write(Action::Edit);
    } else if club.clicked() {
        screen.send(MenuInput::PlayTogether);
    } else if let Some((index, is_clicked)) = pointed {
        screen.navigation.selected_card = index;
        if is_clicked {
            screen.send(MenuInput::Accept);
        }
    }
}

/// A button on the board's top edge, which ends at `right`.
fn paint_tag(easel: &Easel, right: Pos2, text: &str) -> Response {
    let brush = easel.brush();
    let tag = Align2::RIGHT_CENTER
        .anchor_size(right, vec2(brush.text_width(text, theme::body(18.0)) + 36.0, 38.0));
    let response = easel.clickable(tag, text);
    brush.shadow(tag, 19.0, 4.0);
    brush.slab(tag, 19.0, if response.hovered() { theme::RAISED } else { theme::PANEL }, TEAL);
    brush.label(tag.center(), Align2::CENTER_CENTER, text, theme::body(18.0), TEXT);
    response
}

fn paint_logo(brush: &Brush, rect: Rect) {
    let is_wide = rect.width() >= 860.0;
    let (corner, dot) =
        (rect.left_top() + vec2(MARGIN, MARGIN + 2.0), if is_wide { 5.0 } else { 3.5 });
    let first = brush.dot_text(corner, Align2::LEFT_TOP, "Breadboard", dot, TEXT);
    let next = if is_wide {
        first.right_top() + vec2(26.0, 0.0)
    } else {
        first.left_bottom() + vec2(0.0, 8.0)
    };
    let second = brush.dot_text(next, Align2::LEFT_TOP, "Arcade", dot, AMBER);
    brush.glow(second.expand2(vec2(70.0, 44.0)), theme::shade(AMBER, -0.72));
}

fn row_width(cards: usize) -> f32 {
    (cards - 1) as f32 * CARD_STEP + CARD.x
}

/// Centres the row if it fits. Otherwise scrolls just far enough to show the selected card and
/// a little of its neighbours, which lets a mouse reach them.
fn scrolled_row_left(context: &egui::Context, rect: Rect, cards: usize, selected: usize) -> f32 {
    let (id, width) = (Id::new("row"), row_width(cards));
    if width + 2.0 * MARGIN <= rect.width() {
        return rect.center().x - width / 2.0;
    }
    let (offset, peek) = (selected as f32 * CARD_STEP, 84.0);
    let left = context.data(|data| data.get_temp::<f32>(id)).unwrap_or(MARGIN);
    let left = left.max(peek - offset).min(rect.width() - peek - CARD.x - offset);
    let left = left.min(MARGIN).max(rect.width() - MARGIN - width);
    context.data_mut(|data| data.insert_temp(id, left));
    context.animate_value_with_time(id, left, 0.15)
}

/// Gives the room left for the preview.
fn paint_card(brush: &Brush, slot: Rect, lift: f32, game: &Game, best: Option<u32>) -> Rect {
    let card = slot.expand(5.0 * lift);
    brush.shadow(card, 10.0, 4.0 + 5.0 * lift);
    if lift > 0.0 {
        brush.rect_filled(card.expand(4.0 * lift), 14.0, AMBER);
    }
    brush.slab(
        card,
        10.0,
        theme::shade(CIRCUIT_BOARD, 0.06 * lift),
        theme::shade(CIRCUIT_BOARD, -0.4),
    );
    for pin in 1..14_u8 {
        for y in [card.top() + 10.0, card.bottom() - 10.0] {
            let center = pos2(slot.left() + f32::from(pin) * PITCH, y);
            brush.circle(center, 2.6, theme::DESK, (1.8, GOLD));
        }
    }
    let x = card.center().x;
    let title_color = TEXT.lerp_to_gamma(AMBER, lift);
    let dot = (CARD.x / arcade_devices::font::width(game.title) as f32 * 0.92).min(3.0);
    brush.dot_text(
        pos2(x, slot.top() + 190.0),
        Align2::CENTER_CENTER,
        game.title,
        dot,
        title_color,
    );
    let (note, color) = match (game.score_label, best) {
        (Some(label), Some(best)) => (format!("{label}: {best}"), TEAL),
        _ => (format!("{} console", game.console.name()), MUTED),
    };
    brush.label(
        pos2(x, slot.top() + 218.0),
        Align2::CENTER_CENTER,
        &note,
        theme::mono(13.0),
        color,
    );
    Rect::from_center_size(pos2(x, slot.top() + 96.0), vec2(CARD.x - 16.0, 140.0))
}

fn paint_power_wires(brush: &Brush, board: Rect, card: Rect) {
    let pin_x = |pin: f32| card.center().x + pin * PITCH;
    let plus =
        (pos2(pin_x(-3.0), board.top() + RAIL_INSET - 6.0), pos2(pin_x(-6.0), card.top() + 10.0));
    breadboard::paint_wire(brush, plus.0, plus.1, vec2(-22.0, -16.0), CORAL);
    let minus = (
        pos2(pin_x(3.0), board.bottom() - RAIL_INSET + 6.0),
        pos2(pin_x(6.0), card.bottom() - 10.0),
    );
    breadboard::paint_wire(brush, minus.0, minus.1, vec2(22.0, 16.0), WIRE_BLUE);
}
