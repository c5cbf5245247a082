//! How each console looks. A face belongs to a console, never to a game.

mod leds;
mod marks;
mod playground;
mod profeball;
mod shell;
mod t3;
mod vga;

use arcade_devices::{Button, Buttons, LedMatrix, MAX_SEATS};
use arcade_machine::{Caption, Console};
use bevy::ecs::system::SystemParam;
use bevy::prelude::{Children, Entity, Query};
use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::{Color32, Rect, Vec2};

use crate::controls::Remotes;
use crate::monitor::Monitor;
use crate::ui::{Brush, WHOLE_TEXTURE};
pub(crate) use leds::led_color;
pub(crate) use vga::best_fit;

/// Finds what a machine's seats show.
#[derive(SystemParam)]
pub(crate) struct Displays<'w, 's> {
    seats: Query<'w, 's, &'static Children>,
    matrices: Query<'w, 's, &'static LedMatrix>,
    monitors: Query<'w, 's, &'static Monitor>,
}

impl Displays<'_, '_> {
    /// In the order of the seats.
    fn matrices(&self, machine: Entity) -> Vec<&LedMatrix> {
        self.matrices.iter_many(self.seats.get(machine).into_iter().flatten()).collect()
    }

    /// In the order of the seats.
    pub(crate) fn monitors(&self, machine: Entity) -> Vec<&Monitor> {
        self.monitors.iter_many(self.seats.get(machine).into_iter().flatten()).collect()
    }

    /// Paints a machine's consoles as large as `stage` allows.
    pub(crate) fn paint_console(
        &self,
        brush: &Brush,
        stage: Rect,
        machine: Entity,
        console: Console,
        pose: &Pose,
    ) -> Face {
        let (matrices, monitors) = (self.matrices(machine), self.monitors(machine));
        match (console, &matrices[..]) {
            (Console::T3, [matrix, ..]) => t3::paint(brush, stage, matrix, pose.held[0]),
            (Console::CircuitPlayground, _) => playground::paint(brush, stage, &matrices, pose),
            (Console::Profeball, _) => profeball::paint(brush, stage, &monitors, pose),
            _ => Face {
                outline: vga::paint(brush, stage, &monitors, pose.may_fill),
                buttons: vec![],
            },
        }
    }

    /// Paints a machine's first display alone.
    pub(crate) fn paint_preview(
        &self,
        brush: &Brush,
        room: Rect,
        machine: Entity,
        console: Console,
    ) {
        if let Some(Monitor { picture, .. }) = self.monitors(machine).first() {
            let rect = Rect::from_center_size(
                room.center(),
                picture.size_vec2() * (room.size() / picture.size_vec2()).min_elem(),
            );
            brush.add(
                RectShape::filled(rect, 6.0, Color32::WHITE)
                    .with_texture(picture.id(), WHOLE_TEXTURE),
            );
        } else if let Some(matrix) = self.matrices(machine).first() {
            let square = Rect::from_center_size(room.center(), Vec2::splat(room.size().min_elem()));
            match console {
                Console::CircuitPlayground => playground::paint_preview(brush, square, matrix),
                _ => leds::paint(brush, square, matrix),
            }
        }
    }
}

/// What a face shows besides its displays.
pub(crate) struct Pose<'a> {
    pub(crate) caption: &'a Caption,
    /// The buttons that are pushed in, at each seat.
    pub(crate) held: [Buttons; MAX_SEATS],
    pub(crate) remotes: &'a Remotes,
    /// The card's number that is being typed.
    pub(crate) card: &'a str,
    /// Whether a screen may be scaled by other than a whole number.
    pub(crate) may_fill: bool,
    /// Whether the screen has larger controls of its own, so that a remote can be left out.
    pub(crate) has_touch_pad: bool,
}

/// Where the consoles ended up on the screen.
pub(crate) struct Face {
    pub(crate) outline: Rect,
    /// The buttons that can be clicked, each with its seat.
    pub(crate) buttons: Vec<((usize, Button), Rect)>,
}

impl Face {
    /// Several consoles as one, or `stage` if there are none.
    fn join(faces: impl Iterator<Item = Self>, stage: Rect) -> Self {
        let join = |a: Self, b: Self| Self {
            outline: a.outline.union(b.outline),
            buttons: [a.buttons, b.buttons].concat(),
        };
        faces.reduce(join).unwrap_or(Self { outline: stage, buttons: vec![] })
    }
}
