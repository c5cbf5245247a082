//! Plays the T3's Python cartridges, as a game like any other.
//!
//! A cartridge is a stranger's code, so the interpreter is not here. It runs behind a [`Runner`],
//! where it can be stopped from outside.

mod cartridge;
mod gather;
mod header;
mod link;
#[doc(hidden)]
pub mod messages;
mod play;
mod runner;

use arcade_machine::prelude::*;
use arcade_machine::{Console, FileKind, Game, Setting};

pub use cartridge::Cartridge;
pub use header::{Frame, Header};
pub use play::plugin;
#[cfg(not(target_arch = "wasm32"))]
pub use runner::{ChildProcess, check};
pub use runner::{Heard, Runner};

/// The id of [`game`].
pub const GAME_ID: &str = "cartridge";
const RULES_VERSION: u32 = 2;
const FILE_SETTING: &str = "file";
const SETTINGS: &[Setting] =
    &[Setting::text(FILE_SETTING, "A cartridge's .py file, or its package's folder")];
const FILE_KINDS: &[FileKind] =
    &[FileKind::new("cartridge", gather::recognize, gather::inspect).played_by(FILE_SETTING)];

/// The game that plays any cartridge. Its `build` calls [`plugin`] with the program's own runner.
pub const fn game(build: fn(&mut App)) -> Game {
    Game::new(GAME_ID, "Cartridge", Console::T3, build)
        // Rules 2 sign `time.ticks_diff`, and refuse a source that is not UTF-8.
        .with_rules_version(RULES_VERSION)
        .with_settings(SETTINGS)
        .with_loader(gather::load, FILE_KINDS)
        .unlisted()
}
