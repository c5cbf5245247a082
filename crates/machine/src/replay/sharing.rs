//! Prepares a replay for sharing. It keeps what playback needs, and removes details of the player's
//! computer.

use arcade_devices::InputEvent;

use super::{Recording, Replay, ReplayError};
use crate::script::Change;
use crate::{FileBundle, Machine, SettingKind, Setup};

const SEPARATORS: [char; 2] = ['/', '\\'];

impl Replay {
    /// Returns a copy that is safe to share. Folders are stripped from paths, saved data is cut
    /// down to what play needs, and the game's [placeholders](crate::Game::with_disguise) replace
    /// private data.
    pub fn to_shared(&self) -> Result<Self, ReplayError> {
        let mut replay = match self.setup.game().disguise {
            Some(disguise) => disguise(self).map_err(ReplayError::Setting)?,
            None => self.clone(),
        };
        replay.setup = without_folders(replay.setup.for_play());
        Ok(replay)
    }

    /// Plays the same inputs on another `setup` and returns the new recording. `replace` may change
    /// each event.
    pub fn restaged(&self, setup: Setup, mut replace: impl FnMut(&mut InputEvent)) -> Self {
        let mut script = self.script.clone();
        for line in &mut script.0 {
            if let Change::Event(event) = &mut line.change {
                replace(event);
            }
        }
        if setup.settings == self.setup.settings && script == self.script {
            return self.clone();
        }

        let mut machine = Machine::new(setup.clone());
        let mut recording = Recording::new(setup);
        let mut player = script.play();
        for _ in 0..self.ticks {
            recording.play_unseen(&player.next_input(), &mut machine);
        }
        recording.replay().clone()
    }
}

/// Cuts from each path in the settings as many leading folders as the game can do without.
fn without_folders(mut setup: Setup) -> Setup {
    let settings = setup.game().settings;
    // Folders go first, since a file that another setting names may lie inside one.
    for setting in settings.iter().filter(|setting| setting.kind == SettingKind::Folder) {
        let folder = setup.get(setting.key).to_string();
        if !folder.is_empty() {
            setup = relocated(&setup, &folder, setting.key).unwrap_or(setup);
        }
    }
    for setting in settings.iter().filter(|setting| setting.kind == SettingKind::Text) {
        let path = setup.get(setting.key).trim_end_matches(SEPARATORS).to_string();
        let mut folders = path.rmatch_indices(SEPARATORS).map(|(end, _)| &path[..end]);
        setup = folders.find_map(|folder| relocated(&setup, folder, ".")).unwrap_or(setup);
    }
    setup
}

/// Returns the setup with the folder `from` renamed to `to`, or `None` unless the game then reads
/// exactly the same files.
fn relocated(setup: &Setup, from: &str, to: &str) -> Option<Setup> {
    let rename = |path: &str| match path.strip_prefix(from) {
        Some("") if !from.is_empty() => to.to_string(),
        Some(rest) if rest.starts_with(SEPARATORS) => format!("{to}/{}", &rest[1..]),
        _ => path.to_string(),
    };
    let old = setup.files()?;
    // Leave a setting alone if it only looks like a path, and no file was read from there.
    old.files.keys().chain(old.folders.keys()).find(|path| rename(path) != **path)?;
    let files = old.files.iter().map(|(path, bytes)| (rename(path), bytes.clone()));
    let folders = old.folders.iter().map(|(path, names)| (rename(path), names.clone()));
    let renamed = FileBundle { files: files.collect(), folders: folders.collect() };

    let mut moved = setup.clone();
    moved.settings.values_mut().for_each(|value| *value = rename(value));
    moved.load(&renamed).ok()?;
    let is_whole = renamed.files.len() == old.files.len() && moved.files()?.files == renamed.files;
    is_whole.then_some(moved)
}
