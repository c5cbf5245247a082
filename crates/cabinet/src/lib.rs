//! What a player sees and hears: the launcher, the consoles' faces, menus, sound and saves.
//!
//! The cabinet names no game. All that it knows comes from the [`Catalog`]. It has four floors, and
//! each imports only those below it:
//!
//! | Floor | Holds |
//! |---|---|
//! | `shell` | the launcher, the main menus and the window; it puts the features together |
//! | `features` | boards, clubs, cartridges and more; none imports another |
//! | `play` | the open game: its ticks, its console and its sound |
//! | `base` | storage, input, the menu stack and painting |

mod base;
mod features;
mod play;
mod shell;
#[cfg(test)]
mod tests;

use arcade_bridge::BoardSettings;
use arcade_machine::{Catalog, Setup};

pub use base::platform::LocalFiles;
#[cfg(not(target_arch = "wasm32"))]
pub use base::platform::data_folder;
use base::save::Saves;
use base::storage::Stored;
use base::{platform, storage};
pub use features::club::{HostedClub, StartHosting, keep_sign_in, saved_token};
pub use play::Outcome;
pub use shell::transfer::ImportError;
use shell::transfer::{Bundle, StoredFiles};
pub use shell::{Launch, WindowError, run};

/// Closes the window as if the player had, so that typing is kept and a hosted club stops cleanly.
#[cfg(not(target_arch = "wasm32"))]
pub fn close() {
    bevy::app::TerminalCtrlCHandlerPlugin::gracefully_exit();
}

/// Returns the saved settings of the board on `port`, or else the defaults.
pub fn saved_board(port: &str) -> BoardSettings {
    // An unreadable save is ignored here, since the window reports it when it opens.
    let save = Saves::peek(&*platform::store()).unwrap_or_default();
    let saved = save.boards.iter().find(|choice| choice.settings.port == port);
    saved.map_or_else(|| BoardSettings::new(port, None), |choice| choice.settings.clone())
}

/// Returns `setup` with the player's saved settings and progress applied, and its files loaded. An
/// error is a message for the player. `warn` is told of any part of the save that could not be
/// read.
pub fn with_saved_settings(setup: &Setup, warn: impl FnMut(String)) -> Result<Setup, String> {
    let save = Saves::peek(&*platform::store())?;
    storage::Format::warning(&save).into_iter().for_each(warn);
    play::setups::complete(setup, &save, false).map_err(|error| error.to_string())
}

/// Merges the exported save that was read from `path` into the player's own. `warn` is told of any
/// file that could not be read.
pub fn import_save(
    path: &str,
    bytes: &[u8],
    catalog: &Catalog,
    warn: impl FnMut(String),
) -> Result<(), ImportError> {
    let bundle = Bundle::parse(path, bytes)?;
    let files = StoredFiles {
        saves: &mut Stored::open(platform::store()),
        cartridges: &mut Stored::open(platform::store()),
        levels: &mut Stored::open(platform::store()),
        best_runs: &mut Stored::open(platform::store()),
        scores: &mut Stored::open(platform::store()),
    };
    [
        files.saves.take_problems(),
        files.cartridges.take_problems(),
        files.levels.take_problems(),
        files.best_runs.take_problems(),
        files.scores.take_problems(),
    ]
    .into_iter()
    .flatten()
    .chain(bundle.warning())
    .for_each(warn);
    bundle.import(files, catalog)
}
