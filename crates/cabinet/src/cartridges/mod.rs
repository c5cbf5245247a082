//! Python cartridges: the shelf that keeps them, starting and leaving them, and the editor.

mod draft;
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
use crate::storage::{self, Stored};
pub(crate) use draft::Draft;
pub(crate) use editor::{Editor, EditorEvent};
pub(crate) use rows::{CartridgesScreen, MAX_TITLE_CHARS, Page};
pub(crate) use shelf::{CartridgeId, Entry as ShelfEntry, Shelf, import};

pub(super) fn plugin(app: &mut App) {
    let tend = (
        rows::work_rows,
        rows::take_new_title,
        launch::take_files,
        launch::follow_requests,
        launch::watch_last_files,
        editor::tend,
        rows::list_rows,
    );
    app.add_plugins(storage::plugin::<Shelf>)
        .init_resource::<Bench>()
        .init_resource::<CartridgesScreen>()
        .add_systems(
            Update,
            tend.chain().in_set(CabinetSystems::Act).before(crate::play::switch_session),
        )
        .add_systems(PostStartup, launch::resume_after_reload)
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
    /// The shelf's entry for the cartridge that was started last.
    pub(crate) playing: Option<CartridgeId>,
    /// The last one that was played without being on the shelf, such as one from a link.
    last_loose: Option<Cartridge>,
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

/// A cartridge that the player has pointed at.
#[derive(Clone)]
enum Chosen {
    /// Its source is looked up when it is needed, so that it is never an old one.
    OnShelf(CartridgeId),
    /// An example, or one that is played without having been added.
    Loose(Cartridge),
}

#[derive(SystemParam)]
struct Workshop<'w> {
    bench: ResMut<'w, Bench>,
    shelf: ResMut<'w, Stored<Shelf>>,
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

    fn entry_of(&self, chosen: &Chosen) -> Option<&ShelfEntry> {
        match *chosen {
            Chosen::OnShelf(id) => self.shelf.get().entry(id),
            Chosen::Loose(_) => None,
        }
    }

    /// The newest source: that of an entry's own file, for as long as it is there.
    fn source_of(&self, chosen: &Chosen) -> Option<Cartridge> {
        if let Chosen::Loose(cartridge) = chosen {
            return Some(cartridge.clone());
        }
        let entry = self.entry_of(chosen)?;
        let on_disk = self.origin_of(entry);
        Some(on_disk.as_ref().and_then(Cartridge::of).unwrap_or(&entry.cartridge).clone())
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
