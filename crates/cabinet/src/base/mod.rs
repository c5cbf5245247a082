//! The lowest floor: storage, input, menus and painting. It depends on no game and no feature.

pub(crate) mod display;
pub(crate) mod files;
pub(crate) mod history;
pub(crate) mod input;
pub(crate) mod levels;
pub(crate) mod links;
pub(crate) mod menu;
pub(crate) mod notices;
mod one_shot;
pub(crate) mod paint;
pub(crate) mod platform;
pub(crate) mod save;
pub(crate) mod screen;
pub(crate) mod storage;

/// What nearly every file of the cabinet needs, with Bevy's own prelude.
pub(crate) mod prelude {
    pub(crate) use bevy::prelude::*;

    pub(crate) use super::input::{Seating, Shortcut, ShortcutApp};
    pub(crate) use super::menu::{MenuInput, Menus, Page, PageContent, Row, Value, stepped};
    pub(crate) use super::notices::Notices;
    pub(crate) use super::one_shot::{run_once, with_param};
    pub(crate) use super::paint::{Brush, Canvas, PaintApp, PaintSystems};
    pub(crate) use super::save::{Save, Saves};
    pub(crate) use super::screen::{Navigation, Screen};
    pub(crate) use super::storage::Stored;
    pub(crate) use super::{CabinetSystems, platform};
}

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    use CabinetSystems::*;
    let frame =
        (FindPlayers, ReadControls, Route, Navigate, Act, RunMachines, Mirror, ListRows, Output);
    app.configure_sets(Update, frame.chain()).add_plugins((
        input::plugin,
        links::plugin,
        menu::plugin,
        notices::plugin,
        screen::plugin,
        storage::plugin::<levels::Levels>,
        storage::plugin::<save::Save>,
    ));
}

/// The steps of one frame, in order. The screen is painted after all of them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CabinetSystems {
    /// Works out the number of players, and which boards they have.
    FindPlayers,
    /// Turns the events of keys, gamepads, fingers and boards into `Flip`s.
    ReadControls,
    /// Sends each press to the game or to the menus.
    Route,
    /// Changes the screen or menu without a press, for example when the arcade is left idle.
    Navigate,
    /// Does the features' own work.
    Act,
    /// Runs the ticks of the open game, or of the launcher's previews.
    RunMachines,
    /// Copies the state of the machines' LEDs, screens and piezos to where other systems read it.
    Mirror,
    /// Lists the rows of the open menu page.
    ListRows,
    /// Sends sound and pictures to the speakers, the boards and files.
    Output,
}
