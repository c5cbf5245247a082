//! How each console looks. A face belongs to a console, never to a game.

mod leds;
mod t3;

use arcade_devices::{Button, Buttons};
use arcade_machine::Console;
use bevy_egui::egui::{Rect, Vec2};

use crate::play::SeatDisplays;
use crate::ui::Brush;

/// Where a console ended up on the screen.
pub(crate) struct Face {
    pub(crate) outline: Rect,
    /// The buttons that can be clicked.
    pub(crate) buttons: Vec<(Button, Rect)>,
}

/// Paints `console` as large as `stage` allows, with `held` pushed in.
pub(crate) fn paint_console(
    brush: &Brush,
    stage: Rect,
    console: Console,
    seat: SeatDisplays,
    held: Buttons,
) -> Face {
    match (console, seat) {
        (Console::T3, (Some(matrix), _)) => t3::paint(brush, stage, matrix, held),
        _ => {
            paint_preview(brush, stage, seat);
            Face { outline: stage, buttons: vec![] }
        }
    }
}

/// Paints a seat's display alone.
pub(crate) fn paint_preview(brush: &Brush, room: Rect, (matrix, _): SeatDisplays) {
    if let Some(matrix) = matrix {
        leds::paint(
            brush,
            Rect::from_center_size(room.center(), Vec2::splat(room.size().min_elem())),
            matrix,
        );
    }
}
