//! The save: settings, best scores and each game's progress.

mod bundle;
mod format;
mod import;
mod long_logs;
mod preference;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use crate::navigation::Action;
use crate::storage::Stored;
use crate::{CabinetSystems, storage};
pub(crate) use bundle::Bundle;
pub(crate) use format::{MAX_VOLUME, Save};
pub use import::ImportError;
pub(crate) use preference::{Preference, Shown};

pub(crate) type Saves = Stored<Save>;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(storage::plugin::<Save>)
        .add_systems(Update, change_settings.in_set(CabinetSystems::Act));
}

fn change_settings(mut actions: MessageReader<Action>, mut saves: ResMut<Saves>) {
    for &action in actions.read() {
        match action {
            Action::SetVolume(volume) => saves.edit(move |save| {
                save.volume = volume;
                save.muted = false;
            }),
            Action::Step(preference, step) => saves.edit(move |save| preference.step(save, step)),
            _ => {}
        }
    }
}
