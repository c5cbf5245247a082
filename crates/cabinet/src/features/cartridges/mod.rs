//! Python cartridges: the shelf that keeps them, starting and leaving them, and the editors.

mod built_in;
mod draft;
mod editor;
#[cfg(not(target_arch = "wasm32"))]
mod editor_panel;
mod ending;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod host;
mod id;
mod launch;
mod pages;
mod progress;
mod shelf;
pub(crate) mod sprites;

use arcade_cartridge::{Breadboard, Cartridge, FILE_SETTING};
use arcade_machine::{Catalog, Console, Game, Machine};
use bevy::ecs::system::SystemParam;

use crate::base::links::Links;
use crate::base::platform::Dialog;
use crate::base::prelude::*;
use crate::base::storage;
use crate::play::screen::GameLayout;
use crate::play::{PreparingGame, RunningGame, Source};
use draft::Draft;
pub(crate) use editor::{Editor, EditorEvent};
pub(crate) use id::CartridgeId;
pub(crate) use pages::EDIT;
#[cfg(test)]
pub(crate) use pages::{CARTRIDGE, SHELF};
pub(crate) use shelf::{Entry as ShelfEntry, Shelf};
pub(crate) use sprites::take_dropped_picture;

pub(super) fn plugin(app: &mut App) {
    let act = (
        launch::take_picked_files,
        launch::play_for_others,
        launch::follow_requests,
        launch::watch_stopped_cartridge,
        editor::handle_events,
        report_editor,
    );
    app.add_plugins(storage::plugin::<Shelf>)
        .add_plugins((ending::plugin, pages::plugin, progress::plugin, sprites::plugin))
        .init_resource::<CartridgeState>()
        .add_observer(stock_menu)
        .add_systems(Update, act.chain().in_set(CabinetSystems::Act))
        .add_systems(Last, editor::save_on_exit);
    // A browser's code editor is part of the page.
    #[cfg(not(target_arch = "wasm32"))]
    app.add_plugins(editor_panel::plugin);
}

/// Which cartridge is being played, written or looked at.
#[derive(Resource, Default)]
pub(crate) struct CartridgeState {
    pub(crate) editor: Option<Editor>,
    /// The end of what the running cartridge has printed.
    pub(crate) output: String,
    /// The error that stopped the cartridge.
    pub(crate) error: Option<String>,
    /// The shelf's entry for the cartridge that was started last.
    pub(crate) playing: Option<CartridgeId>,
    /// The last cartridge that was played without being on the shelf, such as one from a link.
    last_loose: Option<Cartridge>,
    stopped: Option<launch::StoppedCartridge>,
    /// The cartridge that the menu's pages are about.
    chosen: Option<Chosen>,
    /// The dialog in which files are being picked for the shelf.
    dialog: Option<Dialog>,
}

/// A cartridge that the player has selected.
#[derive(Clone)]
enum Chosen {
    /// A shelf entry. Its source is looked up when it is needed, so that it is never out of date.
    OnShelf(CartridgeId),
    /// A cartridge that is not on the shelf, such as an example.
    Loose(Cartridge),
}

/// The system parameters that the cartridge systems and menu rows share.
#[derive(SystemParam)]
pub(crate) struct Cartridges<'w, 's> {
    state: ResMut<'w, CartridgeState>,
    shelf: ResMut<'w, Stored<Shelf>>,
    catalog: Res<'w, Catalog>,
    navigation: Navigation<'w>,
    notices: ResMut<'w, Notices>,
    links: ResMut<'w, Links>,
    running: Query<'w, 's, (&'static RunningGame, &'static Machine)>,
    commands: Commands<'w, 's>,
}

impl Cartridges<'_, '_> {
    /// Returns the game that plays cartridges.
    fn game(&self) -> Result<Game, String> {
        let found = self.catalog.find(arcade_cartridge::GAME_ID);
        found.map_err(|_| "this arcade plays no cartridges".into())
    }

    /// Returns the cartridge that is being played or watched, if one is.
    fn running_cartridge(&self) -> Option<&Cartridge> {
        Cartridge::of(self.running.single().ok()?.1.setup())
    }

    /// Returns the path of the cartridge that is being played, if it is played from a file.
    fn running_file(&self) -> Option<String> {
        let Source::Game { setup, .. } = &self.running.single().ok()?.0.source else { return None };
        let path = std::path::absolute(setup.get(FILE_SETTING)).ok()?;
        Some(path.to_string_lossy().into())
    }

    /// Says whether a game that belongs in the T3's menu is being played on this computer.
    fn is_on_t3(&self) -> bool {
        let Ok(setup) = self.running.single().map(|(_, machine)| machine.setup()) else {
            return false;
        };
        let is_t3_game = setup.game().console == Console::T3 && Breadboard::of(setup).is_none();
        is_t3_game && self.navigation.screen() == Screen::LocalGame
    }

    fn entry_of(&self, chosen: &Chosen) -> Option<&ShelfEntry> {
        match *chosen {
            Chosen::OnShelf(id) => self.shelf.get().entry(id),
            Chosen::Loose(_) => None,
        }
    }

    /// Returns the newest source. For an entry with a file of its own, that is the file's.
    fn source_of(&self, chosen: &Chosen) -> Option<Cartridge> {
        if let Chosen::Loose(cartridge) = chosen {
            return Some(cartridge.clone());
        }
        let entry = self.entry_of(chosen)?;
        let on_disk = self.origin_of(entry);
        Some(on_disk.as_ref().and_then(Cartridge::of).unwrap_or(&entry.cartridge).clone())
    }

    fn copy_link(&mut self, cartridge: &Cartridge) {
        match cartridge.to_link(&self.links.page_address()) {
            Ok(link) => self.links.to_copy.push(link),
            Err(cause) => {
                self.notices.post(format!("{} cannot be shared: {cause}.", cartridge.title()))
            }
        }
    }
}

fn report_editor(state: Res<CartridgeState>, mut layout: ResMut<GameLayout>) {
    layout.is_beside_editor = state.editor.is_some();
}

fn stock_menu(mut game: On<PreparingGame>, shelf: Res<Stored<Shelf>>) {
    shelf.get().stock(&mut game.setup);
}
