//! Keeps what a game asks to have kept.

use arcade_machine::{Machine, Request, SettingError, Setup};

use super::setups;
use crate::notices::Notices;
use crate::save::{Save, Saves};

pub(super) fn grant(machine: &Machine, saves: &mut Saves, notices: &mut Notices) {
    for request in machine.requests() {
        saves.edit(|save| match request {
            Request::Score { game, score } => save.offer_score(game, *score),
            Request::Remember { key, value } => setups::remember(save, machine.setup(), key, value),
            Request::Append { key, line } => {
                if let Err(error) = append(save, machine.setup(), key, line) {
                    notices.post(format!("This was not saved: {error}."));
                }
            }
            _ => {}
        });
    }
}

/// Adds to the log as it is saved now, which another window may have added to.
fn append(save: &mut Save, setup: &Setup, key: &str, line: &str) -> Result<(), SettingError> {
    let saved =
        save.game_settings.get(setup.game().family()).and_then(|settings| settings.get(key));
    let mut trial = Setup::new(setup.game(), 0);
    trial.set(key, &format!("{}\n{line}", saved.map_or("", String::as_str)))?;
    setups::remember(save, setup, key, trial.get(key));
    Ok(())
}
