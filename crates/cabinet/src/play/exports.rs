//! Hands the player the files that a game exports, and its replay.

use std::io;

use arcade_machine::Machine;
use bevy::prelude::*;

use super::Session;
use crate::navigation::Action;
use crate::notices::Notices;
use crate::save::Saves;
use crate::{CabinetSystems, files};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, export.in_set(CabinetSystems::Act));
}

fn export(
    mut actions: MessageReader<Action>,
    current: Single<(&Session, &Machine)>,
    saves: Res<Saves>,
    mut notices: ResMut<Notices>,
) {
    let (session, machine) = *current;
    let game = machine.setup().game();
    for &action in actions.read() {
        let (name, bytes) = match (action, session.recording()) {
            (Action::Export(index), _) => {
                let export = game.exports[index];
                (export.file_name.into(), Ok(machine.export(export.name).unwrap_or_default()))
            }
            (Action::SaveReplay, Some(recording)) => {
                let text = recording.replay().to_text().map_err(io::Error::other);
                (files::name_for(game, "replay"), text.map(String::into_bytes))
            }
            _ => continue,
        };
        files::hand_out(&name, bytes, &saves, &mut notices);
    }
}
