//! Merges an exported save into the player's own.

use std::io;

use arcade_machine::{Catalog, Game, Replay, Setting, SettingKind, Setup};

use super::Bundle;
use crate::base::levels::Levels;
use crate::base::save::{Save, Saves};
use crate::base::storage::{Format, Store, Stored, free_name};
use crate::features::cartridges::Shelf;
use crate::features::scores::HighScores;
use crate::play::ghosts::BestRuns;
use crate::play::states::state_name;

/// A limit that is well above what the arcade itself keeps.
const MAX_LEVELS_OR_RUNS: usize = 2000;

/// The player's files that an exported save carries.
pub(crate) struct StoredFiles<'a> {
    pub(crate) saves: &'a mut Saves,
    pub(crate) cartridges: &'a mut Stored<Shelf>,
    pub(crate) levels: &'a mut Stored<Levels>,
    pub(crate) best_runs: &'a mut Stored<BestRuns>,
    pub(crate) scores: &'a mut Stored<HighScores>,
}

/// Why an import did not happen in full.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// The import was refused, and nothing has changed.
    #[error("{0}")]
    Refused(String),
    /// Some parts of the import could not be written.
    #[error("its {} could not be stored: {cause}", unstored.join(" and its "))]
    Unstored {
        /// The parts that were written, such as "cartridges".
        stored: Vec<String>,
        /// The parts that could not be written.
        unstored: Vec<String>,
        /// The store's error message.
        cause: String,
    },
}

impl From<String> for ImportError {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

impl Bundle {
    /// Returns the ids of the games whose save states this import replaces.
    pub(crate) fn games_with_states(&self) -> Vec<String> {
        self.states.keys().cloned().collect()
    }

    /// Merges the bundle's scores, progress, cartridges and levels with the player's, and replaces
    /// their settings and save states. Whatever is replaced is backed up first.
    pub(crate) fn import(
        mut self,
        StoredFiles { saves, cartridges: shelf, levels, best_runs, scores }: StoredFiles,
        catalog: &Catalog,
    ) -> Result<(), ImportError> {
        let states = self.check(catalog)?;
        shelf.refresh();
        let (add_cartridges, new_keys) = shelf.get().plan_import(&self.cartridges);
        self.save.move_progress(&new_keys);
        self.high_scores.iter_mut().for_each(|scores| scores.rename_tables(&new_keys));
        shelf.check_room(&add_cartridges)?;
        levels.refresh();
        levels.get().check_room(|levels| levels.join(&self.levels))?;
        // An empty edit writes any pending changes and moves a damaged save aside, before the
        // backup.
        saves.edit(|_| {});
        let backed_up = match saves.write_failure() {
            Some(cause) => Err(io::Error::other(cause)),
            None => back_up(saves.store(), &states, &self.files_of_records()),
        };
        backed_up
            .map_err(|error| format!("your own save cannot be copied aside first: {error}"))?;

        let mut failures = vec![];
        for (name, text) in &states {
            let written = saves.store().write(name, text);
            failures.push((name.clone(), written.err().map(|error| error.to_string())));
        }
        if !self.cartridges.is_empty() {
            shelf.edit(add_cartridges);
            failures.push(("cartridges".into(), shelf.write_failure().map(String::from)));
        }
        if !self.levels.is_empty() {
            levels.edit(move |levels| levels.join(&self.levels));
            failures.push(("levels".into(), levels.write_failure().map(String::from)));
        }
        if !self.best_runs.is_empty() {
            best_runs.edit(move |best| self.best_runs.iter().for_each(|run| best.offer(run)));
            failures.push(("best runs".into(), best_runs.write_failure().map(String::from)));
        }
        if let Some(theirs) = self.high_scores {
            scores.edit(move |scores| scores.join(&theirs));
            failures.push(("high scores".into(), scores.write_failure().map(String::from)));
        }
        let catalog = catalog.clone();
        saves.edit(move |save| join(save, &self.save, &catalog));
        failures.push(("scores and settings".into(), saves.write_failure().map(String::from)));
        report(failures)
    }

    /// Names the files in which the bundle's records may take the place of the player's.
    fn files_of_records(&self) -> Vec<&'static str> {
        let runs = (!self.best_runs.is_empty()).then_some(BestRuns::FILE_NAME);
        runs.into_iter().chain(self.high_scores.as_ref().map(|_| HighScores::FILE_NAME)).collect()
    }

    /// Validates the bundle, and returns the file name and text of each of its save states.
    fn check(&self, catalog: &Catalog) -> Result<Vec<(String, String)>, String> {
        let tables = self.high_scores.as_ref().map_or(0, |scores| scores.tables.len());
        if self.levels.len().max(self.best_runs.len()).max(tables) > MAX_LEVELS_OR_RUNS {
            return Err(format!(
                "it is over the limit of {MAX_LEVELS_OR_RUNS} levels, best runs or tables of scores"
            ));
        }
        for (family, settings) in &self.save.game_settings {
            for (key, value) in settings {
                if let Some((game, _)) = find_setting(catalog, family, key) {
                    Setup::new(game, 0).set(key, value).map_err(|error| error.to_string())?;
                }
            }
        }
        let name_state = |(id, text): (&String, &String)| {
            let replay = Replay::parse(text.as_bytes(), catalog);
            let replay = replay.map_err(|error| format!("in the state of {id}, {error}"))?;
            Ok((state_name(replay.setup().game()), text.clone()))
        };
        self.states.iter().map(name_state).collect()
    }
}

/// Makes the import's result from `parts`, which holds each part's name and its write error, if
/// any.
fn report(parts: Vec<(String, Option<String>)>) -> Result<(), ImportError> {
    let Some(cause) = parts.iter().find_map(|(_, failure)| failure.clone()) else { return Ok(()) };
    let names = |has_failed| {
        let matching = parts.iter().filter(|(_, failure)| failure.is_some() == has_failed);
        matching.map(|(name, _)| name.clone()).collect()
    };
    Err(ImportError::Unstored { stored: names(false), unstored: names(true), cause })
}

/// Backs up the save, each save state that one of `states` would replace, and the files that
/// `others` names.
fn back_up(store: &dyn Store, states: &[(String, String)], others: &[&str]) -> io::Result<()> {
    let _lock = store.lock()?;
    let replacements = states.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    let merged = [Save::FILE_NAME].into_iter().chain(others.iter().copied()).map(|name| (name, ""));
    for (name, replacement) in replacements.chain(merged) {
        if let Some(old) = store.read(name)?.filter(|old| old != replacement.as_bytes()) {
            let copy = free_name(store, name, "before-import")?;
            store.write(&copy, &arcade_machine::decode_text(&old))?;
        }
    }
    Ok(())
}

fn find_setting(catalog: &Catalog, family: &str, key: &str) -> Option<(Game, &'static Setting)> {
    let mut games = catalog.games().iter().filter(|game| game.family() == family);
    games.find_map(|game| Some((*game, game.settings.iter().find(|setting| setting.key == key)?)))
}

fn join(ours: &mut Save, theirs: &Save, catalog: &Catalog) {
    ours.volume = theirs.volume;
    ours.muted = theirs.muted;
    ours.monitor = theirs.monitor;
    ours.comfort = theirs.comfort;
    ours.controls = theirs.controls.clone();
    for (game, &score) in &theirs.best_scores {
        ours.offer_score(game, score);
    }
    for (family, settings) in &theirs.game_settings {
        for (key, offered) in settings.iter().filter(|(_, offered)| !offered.is_empty()) {
            let setting = find_setting(catalog, family, key).map(|(_, setting)| setting);
            if setting.is_some_and(|setting| setting.kind == SettingKind::Folder) {
                continue;
            }
            let kept = ours.setting_mut(family, key);
            match setting {
                Some(setting) => *kept = setting.merge(kept, offered, true),
                None if kept.is_empty() => kept.clone_from(offered),
                None => {}
            }
        }
    }
}
