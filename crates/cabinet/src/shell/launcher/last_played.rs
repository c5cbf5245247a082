//! Remembers what was played last, so that the launcher can offer to go on with it.

use std::io;

use arcade_machine::{Catalog, Machine, Setup, read_versioned};
use serde::{Deserialize, Serialize};

use super::cards::{CardKind, Cards};
use crate::base::levels::Levels;
use crate::base::prelude::*;
use crate::base::storage::{self, Format, ReadError, Store, to_ron};
use crate::features::cartridges::{CartridgeId, CartridgeState};
use crate::play::{RunningGame, Source, StartGame};

const FORMAT_VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    let note = note_open_game.run_if(in_state(Screen::LocalGame));
    app.add_plugins(storage::plugin::<LastPlayed>)
        .add_systems(Update, note.in_set(CabinetSystems::Output));
}

/// The contents of `last-played.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LastPlayed {
    version: u32,
    played: Option<Played>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Played {
    Game { id: String, course: Option<Course> },
    Cartridge(CartridgeId),
    Level(u64),
}

/// The game's own level that was left unfinished, and the setting that starts it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Course {
    title: String,
    key: String,
    value: String,
}

impl Format for LastPlayed {
    const FILE_NAME: &str = "last-played.ron";
    const TITLE: &str = "The note of what you played last";

    fn parse(bytes: &[u8], _: &dyn Store) -> Result<Self, ReadError> {
        Ok(read_versioned(bytes, FORMAT_VERSION)?)
    }

    fn to_text(&self, _: &dyn Store) -> io::Result<String> {
        to_ron(&Self { version: FORMAT_VERSION, ..self.clone() })
    }
}

impl LastPlayed {
    pub(super) fn is_of(&self, card: CardKind) -> bool {
        match (&self.played, card) {
            (Some(Played::Game { id, .. }), CardKind::Game(game)) => id == game,
            (Some(Played::Cartridge(id)), CardKind::Cartridge(cartridge)) => *id == cartridge,
            (Some(Played::Level(id)), CardKind::Level(level)) => *id == level,
            _ => false,
        }
    }

    pub(super) fn course_title(&self) -> Option<&str> {
        let Played::Game { course, .. } = self.played.as_ref()? else { return None };
        Some(&course.as_ref()?.title)
    }

    /// Returns the setup that starts on the unfinished level, if there is one.
    fn course_setup(&self, catalog: &Catalog) -> Option<Setup> {
        let Played::Game { id, course: Some(course) } = self.played.as_ref()? else { return None };
        let mut setup = Setup::new(catalog.find(id).ok()?, 0);
        setup.set(&course.key, &course.value).ok().map(|()| setup)
    }
}

pub(super) fn go_on(world: &mut World) {
    let last = world.resource::<Stored<LastPlayed>>().get();
    let mut kinds = world.resource::<Cards>().0.iter().map(|card| card.kind);
    if let Some(setup) = last.course_setup(world.resource()) {
        StartGame(Source::Game { setup, seed: None }).apply(world);
    } else if let Some(kind) = kinds.find(|&kind| last.is_of(kind)) {
        kind.play(world);
    }
}

/// Returns what a machine is playing, unless it is something that has no card, such as a link.
fn identify(machine: &Machine, cartridge: Option<CartridgeId>, levels: &Levels) -> Option<Played> {
    let id = machine.setup().game().id;
    if id == arcade_cartridge::GAME_ID {
        return cartridge.map(Played::Cartridge);
    } else if let Some(level) = machine.level().filter(|level| !level.is_built_in) {
        return levels.with_text(level.text).map(|level| Played::Level(level.id));
    }
    let course = machine.lap().filter(|lap| !lap.is_finished).map(|lap| Course {
        title: lap.title.into(),
        key: lap.setting.0.into(),
        value: lap.setting.1.into(),
    });
    Some(Played::Game { id: id.into(), course })
}

fn note_open_game(
    machine: Single<&Machine, With<RunningGame>>,
    cartridges: Res<CartridgeState>,
    levels: Res<Stored<Levels>>,
    mut last: ResMut<Stored<LastPlayed>>,
    mut noted: Local<Option<Played>>,
) {
    let Some(played) = identify(&machine, cartridges.playing, levels.get()) else { return };
    // This compares with its own last note, or two windows would overwrite each other for ever.
    if noted.replace(played.clone()).as_ref() != Some(&played) {
        last.edit(move |last| last.played = Some(played.clone()));
    }
}
