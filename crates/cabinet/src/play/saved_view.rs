//! What the menus show of the save. It is the same whatever the open game has been rewound to.

use std::collections::BTreeMap;

use arcade_machine::{Catalog, Game, Machine, Scoreboard, SettingError, Setup};
use bevy::prelude::*;

use super::{Session, Source, setups};
use crate::CabinetSystems;
use crate::navigation::{Menu, Navigation};
use crate::save::{Save, Saves};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SavedView>()
        .add_systems(Update, (count_progress, read_open_game).in_set(CabinetSystems::Output));
}

#[derive(Resource, Default)]
pub(crate) struct SavedView {
    /// What each game that has a [`Game::tally`] counts, by its id.
    tallies: BTreeMap<&'static str, u32>,
    /// The open game's settings, while a menu is open.
    pub(crate) setup: Option<Setup>,
    /// The open game's results, while its scoreboard is open.
    pub(crate) scoreboard: Option<Scoreboard>,
}

impl SavedView {
    pub(crate) fn best_score(&self, game: &Game, save: &Save) -> Option<u32> {
        match game.tally {
            Some(_) => self.tallies.get(game.id).copied().filter(|&count| count > 0),
            None => save.best_scores.get(game.id).copied(),
        }
    }
}

/// A machine that holds all that is saved, and has not been played.
pub(super) fn saved_machine(asked: &Setup, save: &Save) -> Result<Machine, SettingError> {
    setups::complete(asked, save, false).map(Machine::new)
}

fn count_progress(
    catalog: Res<Catalog>,
    saves: Res<Saves>,
    navigation: Res<Navigation>,
    mut view: ResMut<SavedView>,
    mut counted_revision: Local<Option<u64>>,
) {
    if navigation.is_playing()
        || counted_revision.replace(saves.revision()) == Some(saves.revision())
    {
        return;
    }
    for &game in catalog.games() {
        if let Some(tally) = game.tally {
            let saved = setups::with_remembered(&Setup::new(game, 0), saves.get(), true);
            view.tallies.insert(game.id, tally(&saved));
        }
    }
}

fn read_open_game(
    saves: Res<Saves>,
    navigation: Res<Navigation>,
    current: Option<Single<(Entity, &Session)>>,
    mut view: ResMut<SavedView>,
    mut read_for: Local<Option<(Menu, Entity, u64)>>,
) {
    let open = navigation.menu().map(|(menu, _)| menu).zip(current.as_deref());
    let wanted = open.map(|(menu, &(entity, _))| (menu, entity, saves.revision()));
    if std::mem::replace(&mut *read_for, wanted) == wanted {
        return;
    }
    view.setup = None;
    view.scoreboard = None;
    if let Some((menu, (_, Session { source: Source::Game { setup, .. }, .. }))) = open {
        view.setup = Some(setups::with_remembered(setup, saves.get(), true));
        if menu == Menu::Scoreboard {
            let machine = saved_machine(setup, saves.get());
            view.scoreboard = machine.ok().and_then(|machine| machine.scoreboard());
        }
    }
}
