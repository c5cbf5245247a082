//! Paints a card of the launcher, as a circuit board.

use bevy_egui::egui::{Align2, Color32, Rect, pos2, vec2};

use super::breadboard::{self, PITCH, RAIL_INSET};
use super::cards::{Card, CardKind};
use crate::base::paint::Brush;
use crate::base::paint::theme::{self, AMBER, CORAL, DESK, MUTED, TEAL, TEXT, WIRE_BLUE};

const CIRCUIT_BOARD: Color32 = Color32::from_rgb(24, 52, 62);
/// The colour of the cards that come from a club.
const CLUB_BOARD: Color32 = Color32::from_rgb(58, 36, 84);
const GOLD: Color32 = Color32::from_rgb(214, 174, 92);
/// A large card that is lower than this has no rows of pins.
const MIN_HEIGHT_FOR_PINS: f32 = 210.0;
const TITLE_HEIGHT: f32 = 30.0;
const FOOT_HEIGHT: f32 = 26.0;

/// Paints the bare board. `lift` goes from 0 to 1 as the card becomes the chosen one.
fn paint_board(brush: &Brush, slot: Rect, lift: f32, color: Color32) {
    let card = slot.expand(2.0 * lift);
    brush.shadow(card, 10.0, 4.0 + 5.0 * lift);
    if lift > 0.0 {
        brush.rect_filled(card.expand(4.0 * lift), 14.0, AMBER);
    }
    brush.slab(card, 10.0, theme::shade(color, 0.06 * lift), theme::shade(color, -0.4));
}

/// Paints a large card. Returns the area for its preview, and the line below its title.
pub(super) fn paint_large(brush: &Brush, slot: Rect, lift: f32, title: &str) -> (Rect, Rect) {
    paint_board(brush, slot, lift, CIRCUIT_BOARD);
    let has_pins = slot.height() >= MIN_HEIGHT_FOR_PINS;
    if has_pins {
        let each_side = (slot.width() / 2.0 / PITCH - 0.8) as i8;
        for pin in -each_side..=each_side {
            for y in [slot.top() + 9.0, slot.bottom() - 9.0] {
                let center = pos2(slot.center().x + f32::from(pin) * PITCH, y);
                brush.circle(center, 2.6, DESK, (1.8, GOLD));
            }
        }
    }
    let inside = slot.shrink2(vec2(7.0, if has_pins { 18.0 } else { 6.0 }));
    let (upper, foot) = inside.split_top_bottom_at_y(inside.bottom() - FOOT_HEIGHT);
    let (preview, heading) = upper.split_top_bottom_at_y(upper.bottom() - TITLE_HEIGHT);
    let dot = (inside.width() / arcade_devices::font::width(title) as f32 * 0.95).min(3.0);
    brush.centered_dots(
        heading.center() + vec2(0.0, 2.0),
        title,
        dot,
        TEXT.lerp_to_gamma(AMBER, lift),
    );
    (preview, foot)
}

/// Returns the words below a card's title, and their colour.
fn note_of(card: &Card, best: Option<String>) -> (String, Color32) {
    best.map_or_else(|| (card.byline.clone(), MUTED), |best| (best, TEAL))
}

pub(super) fn paint_note(brush: &Brush, foot: Rect, card: &Card, best: Option<String>) {
    let (note, color) = note_of(card, best);
    brush.fitted_label(
        foot.center(),
        Align2::CENTER_CENTER,
        &note,
        theme::mono(13.0),
        color,
        foot.width(),
    );
}

/// Paints the name of one of the games that share a large card.
pub(super) fn paint_chip(brush: &Brush, chip: Rect, title: &str, is_chosen: bool) {
    let (fill, ink) = if is_chosen { (AMBER, DESK) } else { (DESK, TEXT) };
    brush.rect_filled(chip.shrink(1.5), 7.0, fill);
    brush.fitted_label(
        chip.center(),
        Align2::CENTER_CENTER,
        title,
        theme::body(14.0),
        ink,
        chip.width() - 6.0,
    );
}

/// Paints a small card, and returns the area for its preview.
pub(super) fn paint_small(
    brush: &Brush,
    slot: Rect,
    lift: f32,
    card: &Card,
    best: Option<String>,
) -> Rect {
    let color = if matches!(card.kind, CardKind::AtClub(_)) { CLUB_BOARD } else { CIRCUIT_BOARD };
    paint_board(brush, slot, lift, color);
    let inside = slot.shrink(6.0);
    let sign = match card.kind {
        CardKind::GoOn => Some("→"),
        CardKind::MakeAGame => Some("+"),
        _ => None,
    };
    let picture_width = if sign.is_some() { 50.0 } else { inside.height() * 4.0 / 3.0 };
    let (picture, words) = inside.split_left_right_at_x(inside.left() + picture_width);
    if let Some(sign) = sign {
        brush.circle(picture.center(), 20.0, DESK, (2.0, TEAL));
        brush.centered_dots(picture.center(), sign, 3.0, TEAL);
    }
    let (note, note_color) = note_of(card, best);
    let middle = words.left_center() + vec2(9.0, 3.0);
    let width = words.width() - 11.0;
    let title_color = TEXT.lerp_to_gamma(AMBER, lift);
    brush.fitted_label(
        middle,
        Align2::LEFT_BOTTOM,
        &card.title,
        theme::body(20.0),
        title_color,
        width,
    );
    brush.fitted_label(
        middle + vec2(0.0, 2.0),
        Align2::LEFT_TOP,
        &note,
        theme::mono(13.0),
        note_color,
        width,
    );
    picture
}

/// Wires a large card to the board's upper power rails.
pub(super) fn paint_power_wires(brush: &Brush, board: Rect, card: Rect) {
    for (side, color) in [(-1.0, CORAL), (1.0, WIRE_BLUE)] {
        let x = |pins: f32| card.center().x + side * pins * PITCH;
        let rail = pos2(x(2.0), board.top() + RAIL_INSET + side * 6.0);
        let pin = pos2(x(5.0), card.top() + 9.0);
        breadboard::paint_wire(brush, rail, pin, vec2(side * 14.0, -12.0), color);
    }
}
