//! One line of a menu: its label, and its text, switch or level.

use bevy_egui::egui::{Align2, Rect, Sense, vec2};

use super::theme::{self, AMBER, DESK, OUTLINE, RAISED, TEAL, TEXT};
use super::{Brush, Easel, Screen};
use crate::save::{MAX_VOLUME, Shown};

/// Gives the room that the value has left for the label.
pub(super) fn paint_item(
    screen: &Screen,
    row: Rect,
    (label, value): (&str, Option<Shown>),
    is_focused: bool,
) -> Rect {
    let brush = screen.easel.brush();
    if is_focused {
        brush.slab(row, 10.0, RAISED, AMBER);
    }
    let value_width = match value {
        Some(Shown::Level(volume)) => {
            paint_volume(&brush, volume_bar(row), volume, screen.saves.get().muted);
            volume_bar(row).width()
        }
        Some(Shown::Switch(is_on)) => {
            paint_switch(&brush, row, is_on);
            88.0
        }
        Some(Shown::Text(text)) => {
            let (at, font) = (row.right_center() - vec2(16.0, 0.0), theme::mono(15.0));
            let label_width = brush.text_width(label, theme::body(21.0));
            let most = (row.width() - 42.0 - label_width).max(row.width() / 2.0);
            brush.fitted_label(at, Align2::RIGHT_CENTER, &text, font, TEAL, most).width() + 8.0
        }
        None => 0.0,
    };
    let room = row.with_max_x(row.right() - value_width);
    paint_label(&brush, room, label, is_focused);
    room
}

pub(super) fn paint_label(brush: &Brush, room: Rect, label: &str, is_focused: bool) {
    let (at, width) = (room.left_center() + vec2(18.0, 0.0), room.width() - 34.0);
    let color = if is_focused { AMBER } else { TEXT };
    brush.fitted_label(at, Align2::LEFT_CENTER, label, theme::body(21.0), color, width);
}

fn volume_bar(row: Rect) -> Rect {
    Align2::RIGHT_CENTER.anchor_size(
        row.right_center() - vec2(16.0, 0.0),
        vec2((row.width() / 2.0).min(190.0), 22.0),
    )
}

pub(super) fn dragged_volume(easel: &Easel, row: Rect) -> Option<u8> {
    let bar = volume_bar(row);
    let response = easel.sense(bar.expand(10.0), "volume", Sense::click_and_drag());
    let x = response.interact_pointer_pos()?.x;
    let steps = ((x - bar.left()) / bar.width() * f32::from(MAX_VOLUME)).ceil();
    Some((steps as u8).min(MAX_VOLUME))
}

/// An LED bar graph.
fn paint_volume(brush: &Brush, bar: Rect, volume: u8, is_muted: bool) {
    let step = bar.width() / f32::from(MAX_VOLUME);
    for index in 0..MAX_VOLUME {
        let segment = Rect::from_min_size(
            bar.min + vec2(f32::from(index) * step + 4.0, 0.0),
            vec2(step - 4.0, bar.height()),
        );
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
    brush.label(
        track.left_center() - vec2(10.0, 0.0),
        Align2::RIGHT_CENTER,
        state,
        theme::mono(14.0),
        theme::MUTED,
    );
}
