//! The format of an exported save, which carries a player's data between the desktop and a browser.

use std::collections::BTreeMap;
use std::io;

use arcade_machine::{
    Catalog, FileSource, Game, MAX_CONTENT_BYTES, Replay, Run, SettingKind, VersionedError,
    read_versioned,
};
use serde::{Deserialize, Serialize};

use super::StoredFiles;
use crate::base::levels::OwnLevel;
use crate::base::platform::LocalFiles;
use crate::base::save::Save;
use crate::base::storage::{Format, to_ron};
use crate::features::cartridges::ShelfEntry;
use crate::features::scores::HighScores;
use crate::play::states::state_name;

/// The newest version of the format. Version 2 adds Breadboard cartridges, data files, and the ids
/// that tie a cartridge to its progress. Version 3 adds levels, best runs and high scores. A save is written in
/// the oldest version that can hold it.
const FORMAT_VERSION: u32 = 3;

/// An exported save. It leaves out clubs' tokens, which are secret, and settings that apply to only
/// one computer.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bundle {
    version: u32,
    pub(crate) save: Save,
    pub(super) cartridges: Vec<ShelfEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) levels: Vec<OwnLevel>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) best_runs: Vec<Run>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) high_scores: Option<HighScores>,
    /// The save states, each as the text of a replay, keyed by game id.
    pub(super) states: BTreeMap<String, String>,
    /// The titles of the games whose states were left out because they hold the player's own files.
    #[serde(skip)]
    pub(crate) states_left_out: Vec<&'static str>,
}

impl Bundle {
    fn of(save: Save) -> Self {
        Self {
            version: 1,
            save,
            cartridges: vec![],
            levels: vec![],
            best_runs: vec![],
            high_scores: None,
            states: BTreeMap::new(),
            states_left_out: vec![],
        }
    }

    /// Collects the player's data for export. Data that was imported from files, such as a roster,
    /// is included only if `with_imports` is true.
    pub(crate) fn gather(
        StoredFiles { saves, cartridges, levels, best_runs, scores }: &StoredFiles,
        catalog: &Catalog,
        with_imports: bool,
    ) -> Self {
        let mut bundle = Self::of(saves.get().clone());
        bundle.cartridges = cartridges.get().export(saves.get());
        bundle.levels = levels.get().0.clone();
        bundle.best_runs = best_runs.get().0.clone();
        let scores = Some(scores.get()).filter(|scores| !scores.tables.is_empty());
        bundle.high_scores = scores.map(|scores| scores.to_shared(catalog));
        if !bundle.levels.is_empty() || !bundle.best_runs.is_empty() || scores.is_some() {
            bundle.version = 3;
        } else if !bundle.cartridges.iter().all(ShelfEntry::fits_version_1) {
            bundle.version = 2;
        }
        bundle.save.older_lines.clear();
        bundle.save.boards.clear();
        bundle.save.fullscreen = false;
        for &game in catalog.games() {
            bundle.drop_private_settings(game, with_imports);
            let Ok(Some(state)) = saves.store().read(&state_name(game)) else { continue };
            match shared_state(state, catalog, with_imports) {
                Some(text) => drop(bundle.states.insert(game.id.into(), text)),
                None => bundle.states_left_out.push(game.title),
            }
        }
        bundle
    }

    fn drop_private_settings(&mut self, game: Game, with_imports: bool) {
        let Some(saved) = self.save.game_settings.get_mut(game.family()) else { return };
        for setting in game.settings {
            if with_imports && setting.kind != SettingKind::Folder {
                continue;
            }
            let public = saved.remove(setting.key).and_then(|value| setting.for_others(&value));
            saved.extend(public.map(|value| (setting.key.into(), value)));
        }
    }

    /// Returns a warning to show before importing, if part of the save could not be read.
    pub(crate) fn warning(&self) -> Option<String> {
        self.save.warning()
    }

    pub(crate) fn to_bytes(&self) -> io::Result<Vec<u8>> {
        to_ron(self).map(String::into_bytes)
    }

    /// Reads the file at `path`, which may also be a plain `save.ron` from a data folder.
    pub(crate) fn parse(path: &str, bytes: &[u8]) -> Result<Self, String> {
        const WANTED: &str = "and what is wanted is the file that \"Export your save\" writes";
        let read_beside = |name: &str| {
            LocalFiles.read(&std::path::Path::new(path).with_file_name(name).to_string_lossy())
        };
        match read_versioned(bytes, FORMAT_VERSION) {
            Err(VersionedError::OtherKind(kind)) => Err(format!("it is {kind}, {WANTED}")),
            _ if bytes.len() > MAX_CONTENT_BYTES => {
                Err(format!("it is over the limit of {} MiB", MAX_CONTENT_BYTES >> 20))
            }
            Ok(bundle) => Ok(bundle),
            Err(error) => match error.unless_other_kind(bytes, "exported save") {
                VersionedError::OtherKind(kind) if kind != "a save" => {
                    Err(format!("it is {kind}, {WANTED}"))
                }
                VersionedError::OtherKind(_) => {
                    Save::read(bytes, read_beside).map(Self::of).map_err(|error| error.to_string())
                }
                error => {
                    Save::read(bytes, read_beside).map(Self::of).map_err(|_| error.to_string())
                }
            },
        }
    }
}

/// Returns a stored state in a form that is safe to share, or `None` if it needs private data to
/// play.
fn shared_state(state: Vec<u8>, catalog: &Catalog, with_imports: bool) -> Option<String> {
    let replay = Replay::parse(&state, catalog).ok()?;
    let setup = replay.setup();
    let has_files = setup.files().is_some_and(|files| files.paths().next().is_some());
    let is_withheld =
        |kind| kind == SettingKind::Folder || kind == SettingKind::Import && !with_imports;
    let mut private_settings =
        setup.game().settings.iter().filter(|setting| is_withheld(setting.kind));
    if has_files || private_settings.any(|setting| !setup.get(setting.key).is_empty()) {
        return None;
    }
    // If the roster is exported too, a state keeps its real card numbers so they can still be
    // scanned.
    let shared = if with_imports {
        replay.to_text()
    } else {
        replay.to_shared().and_then(|shared| shared.to_text())
    };
    let is_unchanged = shared.as_ref().ok() == replay.to_text().as_ref().ok();
    if is_unchanged { String::from_utf8(state).ok() } else { shared.ok() }
}
