//! The top floor, which puts the features together and has the launcher, main menus and window.

mod address;
mod attract;
mod club_sign;
pub(crate) mod how_to_play;
pub(crate) mod idle;
mod launch;
pub(crate) mod launcher;
mod main_menus;
mod toolbar;
pub(crate) mod transfer;
mod window;

use std::sync::Arc;

use arcade_machine::Catalog;

use crate::base::prelude::*;
use crate::base::screen::Kiosk;
use crate::base::storage::{PlayersStore, Store};
use crate::features::boards::{self, NamedBoards, PortList, Ports};
use crate::features::microphone::{self, Microphones};
use crate::play::{Outcome, SharedOutcome, consoles};
use crate::{base, features, play};
pub use launch::Launch;
pub use window::WindowError;

/// Opens the window and returns when it closes. In a browser it returns at once, and the page
/// keeps the cabinet running.
pub fn run(catalog: Catalog, launch: Launch) -> Result<Outcome, WindowError> {
    let outcome = SharedOutcome::default();
    window::open(|app| {
        app.insert_resource(outcome.clone());
        app.insert_resource(Microphones(Box::new(microphone::open_microphone)));
        add_cabinet(app, catalog, launch, platform::store(), boards::system_ports());
        app.add_plugins((base::paint::plugin, play::sound::plugin));
    })?;
    Ok(std::mem::take(&mut outcome.lock()))
}

/// Adds all of the cabinet that needs no display or sound card. The tests run just this.
pub(crate) fn add_cabinet(
    app: &mut App,
    catalog: Catalog,
    launch: Launch,
    store: Arc<dyn Store>,
    ports: Arc<dyn Ports>,
) {
    // This panics at startup if a console has no description, and not later when its game is
    // chosen.
    catalog.games().iter().for_each(|game| _ = consoles::describe(game.console));
    app.insert_resource(catalog)
        .insert_resource(PlayersStore(store))
        .insert_resource(PortList::new(ports))
        .insert_resource(Kiosk(launch.kiosk))
        .insert_resource(NamedBoards(launch.boards.clone()))
        .insert_resource(launch.club.clone())
        .insert_resource(launch)
        .add_systems(Startup, launch::open_first_game)
        .add_plugins((base::plugin, play::plugin, features::plugin))
        .add_plugins((
            address::plugin,
            attract::plugin,
            club_sign::plugin,
            how_to_play::plugin,
            idle::plugin,
            launcher::plugin,
            main_menus::plugin,
            toolbar::plugin,
            transfer::plugin,
        ));
}
