//! Keeps each cartridge's best score, its `saved` and the files that it writes. They are in the
//! save, under a key of that cartridge's own.

use std::collections::BTreeMap;
use std::time::Duration;

use arcade_cartridge::{Cartridge, FILE_SETTING, GAME_ID, KEPT_SETTINGS};
use arcade_machine::{Machine, Request};

use super::{CartridgeId, CartridgeState, Shelf};
use crate::base::prelude::*;
use crate::play::{PreparingGame, RunningGame};

/// The least time between two writes, since a cartridge may change `saved` on every tick.
const WRITE_EVERY: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    // This runs straight after the ticks, so that leaving the game cannot lose what they asked for.
    let keep = (note_requests, write_when_due).chain().in_set(CabinetSystems::Mirror);
    app.init_resource::<Progress>()
        .add_observer(give_kept_data)
        .add_systems(Update, keep)
        .add_systems(Last, write_before_exit);
}

#[derive(Resource, Default)]
pub(super) struct Progress {
    /// The key in the save of the cartridge that was started last.
    key: String,
    unwritten: BTreeMap<&'static str, String>,
    next_write: Duration,
    /// The result of that cartridge's run, once the game is over.
    pub(super) result: Option<GameResult>,
}

#[derive(Clone, Copy)]
pub(super) struct GameResult {
    pub(super) score: Option<i64>,
    /// The best score from before this run.
    pub(super) old_best: Option<u32>,
    pub(super) is_record: bool,
}

impl Progress {
    fn write(&mut self, saves: &mut Saves) {
        let values = std::mem::take(&mut self.unwritten);
        let key = self.key.clone();
        if !values.is_empty() {
            saves.edit(move |save| {
                for (setting, value) in &values {
                    save.setting_mut(&key, setting).clone_from(value);
                }
            });
        }
    }

    fn end_game(&mut self, score: Option<i64>, may_set_record: bool, saves: &mut Saves) {
        saves.refresh();
        let old_best = saves.get().best_scores.get(&self.key).copied();
        let counted = score.and_then(|score| u32::try_from(score).ok()).filter(|_| may_set_record);
        if let Some(score) = counted {
            let key = self.key.clone();
            saves.edit(move |save| save.offer_score(&key, score));
        }
        self.result = Some(GameResult { score, old_best, is_record: counted > old_best });
    }
}

impl Save {
    pub(super) fn has_progress_of(&self, id: CartridgeId) -> bool {
        let key = id.save_key();
        self.best_scores.contains_key(&key) || self.game_settings.contains_key(&key)
    }

    /// Moves the progress under each key in `new_keys` to its new key.
    pub(crate) fn move_progress(&mut self, new_keys: &BTreeMap<String, String>) {
        rename_keys(&mut self.best_scores, new_keys);
        rename_keys(&mut self.game_settings, new_keys);
    }

    pub(super) fn forget_progress_of(&mut self, id: CartridgeId) {
        self.best_scores.remove(&id.save_key());
        self.game_settings.remove(&id.save_key());
    }
}

fn rename_keys<T>(map: &mut BTreeMap<String, T>, new_keys: &BTreeMap<String, String>) {
    let taken = new_keys.iter().filter_map(|(old, new)| Some((new.clone(), map.remove(old)?)));
    let taken: Vec<_> = taken.collect();
    map.extend(taken);
}

/// Starts a cartridge with what it kept last time, unless the command line has said otherwise.
fn give_kept_data(
    mut game: On<PreparingGame>,
    state: Res<CartridgeState>,
    shelf: Res<Stored<Shelf>>,
    mut progress: ResMut<Progress>,
    mut saves: ResMut<Saves>,
) {
    progress.write(&mut saves);
    let PreparingGame { setup, reads_files } = &mut *game;
    if setup.game().id != GAME_ID {
        return;
    }
    let id = state.playing.unwrap_or_else(|| match Cartridge::of(setup) {
        Some(cartridge) if !*reads_files => shelf.get().id_for_contents(cartridge),
        _ => shelf.get().id_for_file(setup.get(FILE_SETTING)),
    });
    progress.key = id.save_key();
    progress.result = None;
    saves.refresh();
    let Some(kept) = saves.get().game_settings.get(&progress.key) else { return };
    for key in KEPT_SETTINGS {
        if let Some(value) = kept.get(key).filter(|_| !setup.is_set(key))
            && let Err(error) = setup.set(key, value)
        {
            warn!("The save has a setting that is ignored: {error}");
        }
    }
}

fn note_requests(
    current: Single<(&mut RunningGame, &Machine)>,
    mut progress: ResMut<Progress>,
    mut saves: ResMut<Saves>,
) {
    let (mut running, machine) = current.into_inner();
    if running.is_replay() || machine.setup().game().id != GAME_ID {
        return;
    }
    running.score_key.get_or_insert_with(|| progress.key.clone());
    for request in &running.requests {
        match request {
            Request::KeepForCartridge { key, value } => {
                progress.unwritten.insert(*key, value.clone());
            }
            &Request::GameOver(score) => {
                progress.end_game(score, machine.assistance().allows_records(), &mut saves);
            }
            _ => {}
        }
    }
}

fn write_when_due(
    time: Res<Time<Real>>,
    navigation: Navigation,
    mut progress: ResMut<Progress>,
    mut saves: ResMut<Saves>,
) {
    let has_stopped = !navigation.is_playing() || progress.result.is_some();
    let is_due = has_stopped || time.elapsed() >= progress.next_write;
    if is_due && !progress.unwritten.is_empty() {
        progress.next_write = time.elapsed() + WRITE_EVERY;
        progress.write(&mut saves);
    }
}

fn write_before_exit(
    mut exits: MessageReader<AppExit>,
    mut progress: ResMut<Progress>,
    mut saves: ResMut<Saves>,
) {
    if exits.read().count() > 0 {
        progress.write(&mut saves);
    }
}
