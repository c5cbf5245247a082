//! Keeps settings and best scores, and never destroys a save that it cannot read.

mod bundle;
mod format;
mod preference;
#[cfg(test)]
mod tests;

use std::io;

use arcade_machine::{VersionedError, read_versioned};
use bevy::prelude::*;

use crate::CabinetSystems;
use crate::navigation::Action;
use crate::notices::Notices;
pub(crate) use bundle::Bundle;
use format::FORMAT_VERSION;
pub(crate) use format::{MAX_VOLUME, Save};
pub(crate) use preference::{Preference, Shown};

pub(crate) const MAX_SAVE_BYTES: usize = 4 << 20;
const SAVE_NAME: &str = "save.ron";
const MAX_KEPT_ASIDE: u32 = 1000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, change_settings.in_set(CabinetSystems::Act))
        .add_systems(Update, post_problems.in_set(CabinetSystems::Output));
}

/// Somewhere to keep named texts.
pub(crate) trait Store: Send + Sync {
    /// `None` if nothing has that name.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// Replaces the text whole or not at all.
    fn write(&self, name: &str, text: &str) -> io::Result<()>;
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    /// Gives the player a file, never in place of another. Says where it went.
    fn hand_out(&self, name: &str, bytes: &[u8]) -> io::Result<String>;
    /// Where a player would find `name`.
    fn locate(&self, name: &str) -> String;
}

#[derive(Resource)]
pub(crate) struct Saves {
    save: Save,
    store: Box<dyn Store>,
    /// The store lacks something that `save` has. Also keeps a failure from being reported twice.
    is_failing: bool,
    problems: Vec<String>,
}

impl Saves {
    pub(crate) fn open(store: Box<dyn Store>) -> Self {
        let mut saves = Self { save: Save::default(), store, is_failing: false, problems: vec![] };
        match saves.load() {
            Ok(stored) => saves.save = stored.unwrap_or_default(),
            Err(error) => saves.report_failure(&error),
        }
        saves
    }

    pub(crate) fn get(&self) -> &Save {
        &self.save
    }

    pub(crate) fn store(&self) -> &dyn Store {
        &*self.store
    }

    pub(crate) fn take_problems(&mut self) -> Vec<String> {
        std::mem::take(&mut self.problems)
    }

    /// Changes the save and stores it at once. If that fails, the change still holds until exit.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Save)) {
        // Another window or tab may have written since.
        let stored = self.load();
        if let Ok(Some(stored)) = &stored {
            self.adopt(stored);
        }
        change(&mut self.save);
        let written = stored.and_then(|stored| {
            if stored.as_ref() == Some(&self.save) {
                return Ok(());
            }
            let text =
                ron::ser::to_string_pretty(&self.save, default()).map_err(io::Error::other)?;
            self.store.write(SAVE_NAME, &(text + "\n"))
        });
        match written {
            Ok(()) => self.is_failing = false,
            Err(error) => self.report_failure(&error),
        }
    }

    fn adopt(&mut self, stored: &Save) {
        let ours = std::mem::replace(&mut self.save, stored.clone());
        for (game, score) in ours.best_scores {
            self.save.offer_score(&game, score);
        }
        if self.is_failing {
            (self.save.volume, self.save.muted, self.save.monitor) =
                (ours.volume, ours.muted, ours.monitor);
            (self.save.controls, self.save.comfort) = (ours.controls, ours.comfort);
            for (family, settings) in ours.game_settings {
                self.save.game_settings.entry(family).or_default().extend(settings);
            }
        }
    }

    /// Reads the store. `Ok` means that it is safe to write: what could not be read has been moved.
    fn load(&mut self) -> io::Result<Option<Save>> {
        let Some(bytes) = self.store.read(SAVE_NAME)? else { return Ok(None) };
        let (kind, cause) = if bytes.len() > MAX_SAVE_BYTES {
            ("damaged", format!("it is over the limit of {} MiB", MAX_SAVE_BYTES >> 20))
        } else {
            match read_versioned(&bytes, FORMAT_VERSION) {
                Ok(save) => return Ok(Some(save)),
                Err(error @ VersionedError::Newer { .. }) => ("newer", error.to_string()),
                Err(error) => ("damaged", error.to_string()),
            }
        };
        let kept_at = keep_aside(self.store(), SAVE_NAME, kind).map_err(|error| {
            io::Error::other(format!("the save cannot be read ({cause}) or moved aside ({error})"))
        })?;
        self.problems.push(format!("Your save cannot be read: {cause}. It is kept as {kept_at}."));
        Ok(None)
    }

    fn report_failure(&mut self, error: &io::Error) {
        if !std::mem::replace(&mut self.is_failing, true) {
            let place = self.store.locate(SAVE_NAME);
            self.problems
                .push(format!("Scores and settings will not be kept in {place}: {error}."));
        }
    }
}

/// Moves a file that cannot be read out of harm's way, and says where to.
pub(crate) fn keep_aside(store: &dyn Store, name: &str, kind: &str) -> io::Result<String> {
    let aside = free_name(store, name, kind)?;
    store.rename(name, &aside).map(|()| store.locate(&aside))
}

fn free_name(store: &dyn Store, name: &str, kind: &str) -> io::Result<String> {
    for number in 1..=MAX_KEPT_ASIDE {
        let aside = name.replacen('.', &format!(".{kind}-{number}."), 1);
        if store.read(&aside)?.is_none() {
            return Ok(aside);
        }
    }
    Err(io::Error::other("too many are kept aside already"))
}

fn change_settings(mut actions: MessageReader<Action>, mut saves: ResMut<Saves>) {
    for &action in actions.read() {
        match action {
            Action::SetVolume(volume) => {
                saves.edit(|save| (save.volume, save.muted) = (volume, false))
            }
            Action::Step(preference, step) => saves.edit(|save| preference.step(save, step)),
            _ => {}
        }
    }
}

fn post_problems(mut saves: ResMut<Saves>, mut notices: ResMut<Notices>) {
    saves.take_problems().into_iter().for_each(|problem| notices.post(problem));
}
