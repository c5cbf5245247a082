//! Keeps the browser's address and history in sync with where the player is, so that Back leaves a
//! game and a reload returns to it.

use arcade_cartridge::Cartridge;
use arcade_machine::{Machine, level_to_link};
use serde::{Deserialize, Serialize};

use crate::base::menu;
use crate::base::prelude::*;
use crate::features::cartridges::{CartridgeId, CartridgeState, Cartridges, Shelf};
use crate::features::levels::editor::{self, OpenLevel};
use crate::play::{RunningGame, leave_game};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownPlace>()
        .add_systems(PostStartup, resume_after_reload)
        .add_systems(Update, go_back.in_set(CabinetSystems::Navigate))
        .add_systems(Update, show_place.in_set(CabinetSystems::Output));
}

/// Where the player is. The page keeps it with the tab's history, in `address.js`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Place {
    is_in_game: bool,
    /// The id of a game that is played on this computer.
    game: Option<String>,
    /// The part after the `#` of the link to a level, or to a cartridge that is not on the shelf.
    link: Option<String>,
    /// The id of the cartridge's shelf entry, or of the entry that it will get once it is edited.
    cartridge: Option<CartridgeId>,
    is_editing: bool,
    /// The id of the level that the level editor shows.
    edited_level: Option<u64>,
}

/// The place that was last sent to the page.
#[derive(Resource, Default)]
struct ShownPlace(Place);

fn resume_after_reload(mut cartridges: Cartridges, mut commands: Commands) {
    let place: Place = serde_json::from_str(&platform::place_before_reload()).unwrap_or_default();
    cartridges.resume(place.cartridge, place.is_editing);
    if let Some(id) = place.edited_level {
        commands.queue(move |world: &mut World| editor::open_from_shelf(world, id));
    }
}

fn go_back(mut navigation: Navigation, mut shown: ResMut<ShownPlace>, mut commands: Commands) {
    if !platform::take_back_press() {
        return;
    }
    // The browser's history is now at the launcher's entry.
    shown.0 = Place::default();
    if !navigation.is_online() {
        commands.queue(leave_game);
    } else if navigation.is_playing() {
        // A stray swipe must not forfeit a game against someone else.
        navigation.menus.open(menu::PAUSE);
    }
}

fn show_place(
    navigation: Navigation,
    state: Res<CartridgeState>,
    shelf: Res<Stored<Shelf>>,
    level: Res<OpenLevel>,
    machine: Option<Single<Ref<Machine>, With<RunningGame>>>,
    mut shown: ResMut<ShownPlace>,
) {
    let is_editing = state.editor.is_some();
    let mut place = Place { is_in_game: navigation.is_in_game(), is_editing, ..default() };
    place.edited_level = level.shown_id(&navigation.menus);
    if let Some(machine) = machine.filter(|_| navigation.screen() == Screen::LocalGame) {
        match Cartridge::of(machine.setup()) {
            None => {
                let game = machine.setup().game();
                place.link = match machine.setup().level_text() {
                    Some(text) if machine.is_added() => level_to_link("", game, text).ok(),
                    Some(_) => shown.0.link.clone(),
                    None => None,
                };
                place.game = place.link.is_none().then(|| game.id.into());
            }
            Some(cartridge) => {
                place.cartridge = state.playing;
                place.link = match state.playing.and_then(|id| shelf.get().entry(id)) {
                    Some(_) => None,
                    None if machine.is_added() => cartridge.to_link("").ok(),
                    None => shown.0.link.clone(),
                };
            }
        }
    }
    if shown.0 != place {
        platform::show_place(&serde_json::json!(place).to_string());
        shown.0 = place;
    }
}
