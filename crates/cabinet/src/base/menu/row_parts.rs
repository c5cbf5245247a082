//! Paints one row of a menu: its label, and its text, switch or volume.

use bevy_egui::egui::{Align2, Rect, Sense, Vec2, pos2, vec2};

use crate::base::paint::Easel;
use crate::base::paint::theme::{self, AMBER, DESK, MUTED, OUTLINE, RAISED, TEAL, TEXT};
use crate::base::prelude::*;
use crate::base::save::MAX_VOLUME;

/// Paints `row` in `area`. Returns Left or Right if one of its arrows has been clicked.
pub(super) fn paint_row(
    easel: &Easel,
    area: Rect,
    row: &Row,
    is_focused: bool,
) -> Option<MenuInput> {
    let brush = easel.brush();
    if is_focused {
        brush.slab(area, 10.0, RAISED, AMBER);
    }
    let color = if is_focused { AMBER } else { TEXT };
    if let Some(detail) = &row.detail {
        let width = area.width() - paint_value(&brush, area, row, "") - 34.0;
        let top = area.left_top() + vec2(18.0, 2.0);
        brush.fitted_label(top, Align2::LEFT_TOP, &row.label, theme::body(17.0), color, width);
        let bottom = area.left_bottom() + vec2(18.0, -3.0);
        brush.fitted_label(bottom, Align2::LEFT_BOTTOM, detail, theme::body(14.0), MUTED, width);
        return None;
    }
    let (value_width, clicked) = match &row.value {
        Some(Value::Text(text)) if row.has_arrows => paint_choice(easel, area, &row.label, text),
        _ => (paint_value(&brush, area, row, &row.label), None),
    };
    let at = area.left_center() + vec2(18.0, 0.0);
    let width = area.width() - value_width - 34.0;
    brush.fitted_label(at, Align2::LEFT_CENTER, &row.label, theme::body(21.0), color, width);
    clicked
}

/// Paints the row's value, leaving room for `label` if it can. Returns the width that it took.
fn paint_value(brush: &Brush, area: Rect, row: &Row, label: &str) -> f32 {
    match &row.value {
        &Some(Value::Volume { level, is_muted }) => {
            paint_volume(brush, volume_bar(area), level, is_muted);
            volume_bar(area).width()
        }
        &Some(Value::Switch(is_on)) => {
            paint_switch(brush, area, is_on);
            88.0
        }
        Some(Value::Text(text)) => {
            let at = area.right_center() - vec2(16.0, 0.0);
            let label_width = brush.text_width(label, theme::body(21.0));
            let width = (area.width() - 42.0 - label_width).max(area.width() / 2.0);
            let font = theme::mono(15.0);
            brush.fitted_label(at, Align2::RIGHT_CENTER, text, font, TEAL, width).width() + 8.0
        }
        None => 0.0,
    }
}

/// Paints `text` between two arrows. Returns the width used, and any arrow that was clicked.
fn paint_choice(easel: &Easel, area: Rect, label: &str, text: &str) -> (f32, Option<MenuInput>) {
    let brush = easel.brush();
    let half_width = brush.text_width(text, theme::mono(15.0)).max(88.0) / 2.0 + 20.0;
    let middle = pos2(area.right() - half_width - 22.0, area.center().y);
    brush.centered_label(middle, text, theme::mono(15.0), TEAL);
    let mut clicked = None;
    let ways = [(-1.0, "←", "Previous", MenuInput::Left), (1.0, "→", "Next", MenuInput::Right)];
    for (side, arrow, word, input) in ways {
        let at = middle + vec2(side * half_width, 0.0);
        brush.centered_dots(at, arrow, 2.0, MUTED);
        let reach = Rect::from_center_size(at, Vec2::splat(36.0));
        let response = easel.clickable(reach, (label, arrow), &format!("{word} {label}"));
        clicked = clicked.or(response.clicked().then_some(input));
    }
    (2.0 * half_width + 18.0, clicked)
}

fn volume_bar(row: Rect) -> Rect {
    let size = vec2((row.width() / 2.0).min(190.0), 22.0);
    Align2::RIGHT_CENTER.anchor_size(row.right_center() - vec2(16.0, 0.0), size)
}

pub(super) fn dragged_volume(easel: &Easel, row: Rect) -> Option<u8> {
    let bar = volume_bar(row);
    let response = easel.sense(bar.expand(10.0), "volume", Sense::click_and_drag());
    let x = response.interact_pointer_pos()?.x;
    let steps = ((x - bar.left()) / bar.width() * f32::from(MAX_VOLUME)).ceil();
    Some((steps as u8).min(MAX_VOLUME))
}

/// Paints the volume as an LED bar graph.
fn paint_volume(brush: &Brush, bar: Rect, volume: u8, is_muted: bool) {
    let step = bar.width() / f32::from(MAX_VOLUME);
    for index in 0..MAX_VOLUME {
        let corner = bar.min + vec2(f32::from(index) * step + 4.0, 0.0);
        let segment = Rect::from_min_size(corner, vec2(step - 4.0, bar.height()));
        let lit = if is_muted { OUTLINE } else { TEAL };
        brush.rect_filled(segment, 3.0, if index < volume { lit } else { DESK });
    }
}

fn paint_switch(brush: &Brush, row: Rect, is_on: bool) {
    let track =
        Align2::RIGHT_CENTER.anchor_size(row.right_center() - vec2(16.0, 0.0), vec2(50.0, 26.0));
    brush.rect_filled(track, 13.0, if is_on { TEAL } else { DESK });
    brush.circle_filled(track.center() + vec2(if is_on { 12.0 } else { -12.0 }, 0.0), 10.0, TEXT);
    let state = if is_on { "On" } else { "Off" };
    let at = track.left_center() - vec2(10.0, 0.0);
    brush.label(at, Align2::RIGHT_CENTER, state, theme::mono(14.0), MUTED);
}
