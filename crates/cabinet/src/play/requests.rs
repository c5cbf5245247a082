//! Keeps what a game asks to have kept.

use arcade_machine::{Machine, Request, SettingError, Setup};

use super::setups;
use crate::notices::Notices;
use crate::save::{Save, Saves};

/// A run that was slowed or rewound is not `with_records`.
pub(super) fn grant(
    machine: &Machine,
    with_records: bool,
    saves: &mut Saves,
    notices: &mut Notices,
) {
    for request in machine.requests() {
        let (key, offered) = match request {
            Request::Score { game, score } if with_records => {
                saves.edit(|save| save.offer_score(game, *score));
                continue;
            }
            Request::Remember { key, value } | Request::Append { key, line: value } => (key, value),
            _ => continue,
        };
        saves.edit(|save| {
            let is_line = matches!(request, Request::Append { .. });
            if let Err(error) = keep(save, machine.setup(), key, offered, is_line, with_records) {
                notices.post(format!("This was not saved: {error}."));
            }
        });
    }
}

/// Joins it with the value as it is saved now, which another window may have changed.
fn keep(
    save: &mut Save,
    setup: &Setup,
    key: &str,
    offered: &str,
    is_line: bool,
    with_records: bool,
) -> Result<(), SettingError> {
    let game = setup.game();
    let kept = save.game_settings.get(game.family()).and_then(|settings| settings.get(key));
    let kept = kept.map_or("", String::as_str);
    let value = match game.settings.iter().find(|setting| setting.key == key) {
        _ if is_line && with_records => format!("{kept}\n{offered}"),
        Some(setting) => setting.merge(kept, offered, with_records),
        // Another game of the family has it.
        None => offered.into(),
    };
    let value = value.trim();
    if is_line {
        Setup::new(game, 0).set(key, value)?;
    }
    if value != kept {
        setups::remember(save, setup, key, value);
    }
    Ok(())
}
