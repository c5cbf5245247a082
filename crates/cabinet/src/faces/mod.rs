//! How each console looks. A face belongs to a console, never to a game.

mod leds;
mod t3;
mod vga;

use arcade_devices::{Button, Buttons, LedMatrix};
use arcade_machine::Console;
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Children, Entity, Query};
use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::{Color32, Rect, Vec2};

use crate::monitor::Monitor;
use crate::ui::{Brush, WHOLE_TEXTURE};
pub(crate) use vga::best_fit;

/// Finds what a machine's seats show.
#[derive(SystemParam)]
pub(crate) struct Displays<'w, 's> {
    seats: Query<'w, 's, &'static Children>,
    matrices: Query<'w, 's, &'static LedMatrix>,
    monitors: Query<'w, 's, &'static Monitor>,
}

impl Displays<'_, '_> {
    fn matrix(&self, machine: Entity) -> Option<&LedMatrix> {
        self.matrices.iter_many(self.seats.get(machine).ok()?).next()
    }

    /// In the order of the seats.
    pub(crate) fn monitors(&self, machine: Entity) -> Vec<&Monitor> {
        self.monitors.iter_many(self.seats.get(machine).into_iter().flatten()).collect()
    }

    /// Paints a machine's console as large as `stage` allows, with `held` pushed in.
    pub(crate) fn paint_console(
        &self,
        brush: &Brush,
        stage: Rect,
        machine: Entity,
        console: Console,
        held: Buttons,
        may_fill: bool,
    ) -> Face {
        match (console, self.matrix(machine)) {
            (Console::T3, Some(matrix)) => t3::paint(brush, stage, matrix, held),
            _ => Face {
                outline: vga::paint(brush, stage, &self.monitors(machine), may_fill),
                buttons: vec![],
            },
        }
    }

    /// Paints a machine's first display alone.
    pub(crate) fn paint_preview(&self, brush: &Brush, room: Rect, machine: Entity) {
        if let Some(Monitor { picture, .. }) = self.monitors(machine).first() {
            let rect = Rect::from_center_size(
                room.center(),
                picture.size * (room.size() / picture.size).min_elem(),
            );
            brush.add(
                RectShape::filled(rect, 6.0, Color32::WHITE)
                    .with_texture(picture.id, WHOLE_TEXTURE),
            );
        } else if let Some(matrix) = self.matrix(machine) {
            leds::paint(
                brush,
                Rect::from_center_size(room.center(), Vec2::splat(room.size().min_elem())),
                matrix,
            );
        }
    }
}

/// Where a console ended up on the screen.
pub(crate) struct Face {
    pub(crate) outline: Rect,
    /// The buttons that can be clicked.
    pub(crate) buttons: Vec<(Button, Rect)>,
}
