//! Plays Python cartridges, as a game like any other. There are two kinds: a T3 cartridge has
//! tasks, as on the real console, and a [`Breadboard`] cartridge has `update` and `draw`.
//!
//! A cartridge is untrusted code, so the interpreter is not in this crate. It runs behind a
//! [`Runner`], where it can be stopped from outside.

mod breadboard;
mod cartridge;
mod data_files;
mod gather;
mod header;
mod link;
#[doc(hidden)]
pub mod messages;
mod play;
mod runner;

use arcade_machine::prelude::*;
use arcade_machine::{Console, FileKind, Game, Label, Online, Setting};

pub use breadboard::{Breadboard, Display};
pub use cartridge::Cartridge;
pub use header::{Frame, Header};
pub use play::{BUTTON_HELP, plugin};
#[cfg(not(target_arch = "wasm32"))]
pub use runner::{ChildProcess, check};
pub use runner::{Received, Runner};

/// The id of [`game`].
pub const GAME_ID: &str = "cartridge";
/// The setting that holds the path of the cartridge's file.
pub const FILE_SETTING: &str = "file";
/// The settings that hold what a cartridge keeps from one run to the next.
pub const KEPT_SETTINGS: [&str; 2] = [SAVED_SETTING, WRITTEN_SETTING];
const SAVED_SETTING: &str = "saved";
const WRITTEN_SETTING: &str = "written";
const DATA_SETTING: &str = "data";
/// The limit on each kept setting. It leaves room for the Base64 and the names of written files.
const MAX_KEPT_BYTES: usize = 64 << 10;

/// The newest rules. Version 2 makes `time.ticks_diff` signed, and refuses source that is not UTF-8.
/// Version 3 adds Breadboard cartridges, data files and MicroPython's library.
pub const RULES_VERSION: u32 = 3;
const SETTINGS: &[Setting] = &[
    Setting::text(FILE_SETTING, "A cartridge's .py file, or its package's folder"),
    Setting::choice(
        DATA_SETTING,
        "Which of the data files beside it belong to it",
        &["named", "all"],
    ),
    Setting::text(SAVED_SETTING, "What `saved` starts with, as a JSON object")
        .with_max_bytes(MAX_KEPT_BYTES),
    Setting::text(WRITTEN_SETTING, "The files that it has written, as JSON with Base64 contents")
        .with_max_bytes(MAX_KEPT_BYTES),
];
const FILE_KINDS: &[FileKind] =
    &[FileKind::new("cartridge", gather::recognize, gather::inspect).played_by(FILE_SETTING)];

/// Returns the game that plays any cartridge. `build` must call [`plugin`] with the program's own
/// runner.
pub const fn game(build: fn(&mut App)) -> Game {
    Game::new(GAME_ID, "Cartridge", Console::T3, build)
        .with_rules_version(RULES_VERSION)
        .with_settings(SETTINGS)
        .with_loader(gather::load, FILE_KINDS)
        .with_label(label)
        .with_online(Online::Match { seats: arcade_devices::MAX_SEATS, options: &[], content: &[] })
        .unlisted()
}

fn label(setup: &Setup) -> Option<Label> {
    let header = Breadboard::of(setup)?;
    Some(Label { title: header.title, console: header.console })
}
