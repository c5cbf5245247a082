//! Keeps a page's address and history in step with where the player is, so that Back leaves a game
//! and a reload returns to it.

use arcade_cartridge::Cartridge;
use arcade_machine::Machine;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cartridges::{Bench, CartridgeId, Shelf};
use crate::navigation::{Action, Menu, Navigation};
use crate::play::Session;
use crate::storage::Stored;
use crate::{CabinetSystems, platform};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .add_systems(Update, go_back.after(CabinetSystems::Route).before(CabinetSystems::Act))
        .add_systems(Update, show_place.in_set(CabinetSystems::Output));
}

/// Where the player is. The page keeps it with the tab's history, in `address.js`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Place {
    is_in_game: bool,
    /// The id of a game that is played on this computer.
    game: Option<String>,
    /// The `#cartridge=` part of the link of a cartridge that is not on the shelf.
    link: Option<String>,
    /// The cartridge's entry on the shelf, or the one that it gets when it is typed in.
    pub(crate) cartridge: Option<CartridgeId>,
    pub(crate) is_editing: bool,
}

/// What the page was told last.
#[derive(Resource, Default)]
struct Shown(Place);

fn go_back(
    (mut navigation, mut shown): (ResMut<Navigation>, ResMut<Shown>),
    mut actions: MessageWriter<Action>,
) {
    if !platform::take_back_press() {
        return;
    }
    // The page is at the launcher's entry now.
    shown.0 = Place::default();
    if !navigation.is_at_club() {
        actions.write(navigation.show_launcher());
    } else if navigation.menu().is_none() {
        // A stray swipe must not forfeit a game against someone else.
        navigation.open(Menu::Pause);
    }
}

fn show_place(
    (navigation, bench, shelf): (Res<Navigation>, Res<Bench>, Res<Stored<Shelf>>),
    machine: Option<Single<Ref<Machine>, With<Session>>>,
    mut shown: ResMut<Shown>,
) {
    let own_game = navigation.game_in_view().filter(|_| navigation.is_in_own_game());
    let is_cartridge = own_game.is_some() && navigation.is_in_cartridge();
    let cartridge = bench.playing.filter(|_| is_cartridge);
    let is_loose = is_cartridge && cartridge.is_none_or(|id| shelf.get().entry(id).is_none());
    let link = machine.filter(|_| is_loose).and_then(|machine| match machine.is_added() {
        true => Cartridge::of(machine.setup())?.to_link("").ok(),
        false => shown.0.link.clone(),
    });
    let place = Place {
        is_in_game: navigation.is_in_game(),
        game: own_game.filter(|_| !is_cartridge).map(|game| game.id.into()),
        link,
        cartridge,
        is_editing: bench.editor.is_some(),
    };
    if shown.0 != place {
        platform::show_place(&place);
        shown.0 = place;
    }
}
