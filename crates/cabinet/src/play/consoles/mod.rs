//! How each console looks and is laid out. A console is one file here, with one [`Description`].

mod casing;
mod leds;
mod marks;
mod panel;
mod playground;
mod profeball;
pub(crate) mod stage;
mod t3;
mod vga;

use arcade_devices::{Button, Buttons, LedMatrix, MAX_SEATS};
use arcade_machine::{Caption, Console};
use bevy::ecs::system::SystemParam;
use bevy_egui::egui::epaint::RectShape;
use bevy_egui::egui::{Color32, Rect, Vec2};

use super::monitor::Monitor;
use crate::base::input::Remotes;
use crate::base::paint::WHOLE_TEXTURE;
use crate::base::prelude::*;
pub(super) use casing::DIRECTIONS;
pub(crate) use leds::led_color;
use stage::StageRoom;
use vga::best_fit;
pub(super) use vga::fit_monitors;

const CONSOLES: &[Description] = &[
    panel::DESCRIPTION,
    playground::DESCRIPTION,
    profeball::DESCRIPTION,
    t3::DESCRIPTION,
    vga::DESCRIPTION,
    // Add a new console's description here.
];

/// How the cabinet lays out and paints one kind of console.
pub(crate) struct Description {
    console: Console,
    /// Paints the players' consoles, as large as the given room allows.
    pub(crate) paint: fn(&Brush, Rect, &Displays, &Pose) -> Face,
    /// Paints the first display alone, for a card in the launcher.
    pub(crate) paint_preview: fn(&Brush, Rect, &Displays),
    /// Returns the part of the available room that the console should take.
    place: fn(&StageRoom) -> Rect,
    /// The gap above the status line. The first value is for when the title and help are above and
    /// below the console, and the second for when they are beside it.
    pub(super) status_gaps: [f32; 2],
    /// The on-screen touch controls, or `None` if the console's own buttons are large enough to
    /// touch.
    pub(super) touch_layout: Option<TouchLayout>,
    /// Whether the console is just a monitor. The Monitor settings then apply to it, and the rest
    /// of the screen makes way for a larger picture.
    pub(crate) is_monitor: bool,
}

#[derive(Clone, Copy)]
pub(super) struct TouchLayout {
    /// Whether a number keypad replaces the D-pad while the game's controls use no directions.
    pub(super) has_keypad: bool,
    /// Whether it is a full gamepad, with diagonals, X, Start, and buttons that a thumb can slide
    /// between.
    pub(super) is_gamepad: bool,
}

/// Returns a console's description, and panics if there is none. The cabinet calls this for every
/// game at startup, so a missing description is found at once.
pub(crate) fn describe(console: Console) -> &'static Description {
    let found = CONSOLES.iter().find(|description| description.console == console);
    found.unwrap_or_else(|| panic!("{} is not listed in `play/consoles`", console.name()))
}

/// A machine's LED matrices and screens, in the order of its seats.
pub(crate) struct Displays<'a> {
    matrices: Vec<&'a LedMatrix>,
    pub(super) monitors: Vec<&'a Monitor>,
}

/// Finds a machine's [`Displays`] among its children.
#[derive(SystemParam)]
pub(crate) struct DisplayFinder<'w, 's> {
    seats: Query<'w, 's, &'static Children>,
    matrices: Query<'w, 's, &'static LedMatrix>,
    monitors: Query<'w, 's, &'static Monitor>,
}

impl DisplayFinder<'_, '_> {
    pub(crate) fn of(&self, machine: Entity) -> Displays<'_> {
        let seats = || self.seats.get(machine).into_iter().flatten();
        Displays {
            matrices: self.matrices.iter_many(seats()).collect(),
            monitors: self.monitors.iter_many(seats()).collect(),
        }
    }
}

/// The state that is needed to paint a console, besides its displays.
pub(crate) struct Pose<'a> {
    pub(crate) caption: &'a Caption,
    /// The buttons that are pushed in, at each seat.
    pub(crate) held: [Buttons; MAX_SEATS],
    pub(crate) remotes: &'a Remotes,
    /// The card number that is being typed.
    pub(crate) card: &'a str,
    /// Whether a screen may be scaled by a factor that is not a whole number.
    pub(crate) may_fill: bool,
    /// Whether the console's own controls can be left out, because a touch pad replaces them or a
    /// phone is only watching.
    pub(crate) may_omit_controls: bool,
}

/// Where the consoles and their buttons were painted on the screen.
pub(crate) struct Face {
    pub(super) outline: Rect,
    /// The buttons that can be clicked, each with its seat.
    pub(super) buttons: Vec<((usize, Button), Rect)>,
}

impl Face {
    fn without_buttons(outline: Rect) -> Self {
        Self { outline, buttons: vec![] }
    }

    /// Joins several consoles into one face, which fills `stage` if there are none.
    fn join(faces: impl Iterator<Item = Self>, stage: Rect) -> Self {
        let join = |a: Self, b: Self| Self {
            outline: a.outline.union(b.outline),
            buttons: [a.buttons, b.buttons].concat(),
        };
        faces.reduce(join).unwrap_or(Self::without_buttons(stage))
    }
}

/// Paints the first screen as large as `room` allows. Consoles with a screen use it as their
/// preview.
fn paint_first_screen(brush: &Brush, room: Rect, displays: &Displays) {
    let Some(Monitor { picture, .. }) = displays.monitors.first() else { return };
    let size = picture.size_vec2() * (room.size() / picture.size_vec2()).min_elem();
    let shape = RectShape::filled(Rect::from_center_size(room.center(), size), 6.0, Color32::WHITE);
    brush.add(shape.with_texture(picture.id(), WHOLE_TEXTURE));
}

/// Returns the largest square in the middle of `room`.
fn square_in(room: Rect) -> Rect {
    Rect::from_center_size(room.center(), Vec2::splat(room.size().min_elem()))
}
