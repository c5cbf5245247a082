//! Python cartridges: the shelf that keeps them, starting and leaving them, and the editor.

mod editor;
mod launch;
mod rows;
mod shelf;

use arcade_cartridge::Cartridge;
use arcade_machine::{Catalog, Game, Machine, Request};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::CabinetSystems;
use crate::club::ClubScreen;
use crate::navigation::Navigation;
use crate::notices::Notices;
use crate::play::NextSession;
use crate::save::Saves;
pub(crate) use editor::{Editor, EditorEvent};
pub(crate) use rows::{CartridgesScreen, Page};
pub(crate) use shelf::{Entry as ShelfEntry, Shelf};

pub(super) fn plugin(app: &mut App) {
    let tend = (
        rows::work_rows,
        launch::take_files,
        launch::follow_requests,
        launch::watch_last_files,
        editor::tend,
        rows::list_rows,
    );
    app.init_resource::<Shelf>()
        .init_resource::<Bench>()
        .init_resource::<CartridgesScreen>()
        .add_systems(PreStartup, shelf::read)
        .add_systems(
            Update,
            tend.chain().in_set(CabinetSystems::Act).before(crate::play::switch_session),
        )
        .add_systems(Last, editor::save_on_exit);
}

/// What is being played or written.
#[derive(Resource, Default)]
pub(crate) struct Bench {
    /// Those of this frame's ticks that are about cartridges.
    requests: Vec<Request>,
    pub(crate) editor: Option<Editor>,
    /// The end of what the cartridge has printed, and the error that stopped it.
    pub(crate) output: String,
    pub(crate) error: Option<String>,
    /// On the shelf, of the cartridge that was started last.
    title: Option<String>,
    /// A cartridge from the disk that has stopped, to start again when it is saved.
    last_files: Option<launch::LastFiles>,
}

impl Bench {
    /// Takes what the tick that has just run asks about cartridges.
    pub(crate) fn hear(&mut self, machine: &Machine) {
        use Request::{Exit, Fail, OpenCartridge, Print};
        let is_ours =
            |request: &&Request| matches!(request, Print(_) | Fail(_) | Exit | OpenCartridge(_));
        self.requests.extend(machine.requests().iter().filter(is_ours).cloned());
    }
}

#[derive(SystemParam)]
struct Workshop<'w> {
    bench: ResMut<'w, Bench>,
    shelf: ResMut<'w, Shelf>,
    saves: Res<'w, Saves>,
    catalog: Res<'w, Catalog>,
    navigation: ResMut<'w, Navigation>,
    notices: ResMut<'w, Notices>,
    next: ResMut<'w, NextSession>,
    club: ResMut<'w, ClubScreen>,
}

impl Workshop<'_> {
    fn game(&self) -> Result<Game, String> {
        self.catalog
            .find(arcade_cartridge::GAME_ID)
            .map_err(|_| "this arcade plays no cartridges".into())
    }

    fn share(&mut self, cartridge: &Cartridge) {
        let page = crate::platform::page_address(self.club.address.as_deref());
        match cartridge.to_link(&page) {
            Ok(link) => self.club.errands.push(crate::club::Errand::Copy(link)),
            Err(cause) => {
                self.notices.post(format!("{} cannot be shared: {cause}.", cartridge.name()))
            }
        }
    }
}
