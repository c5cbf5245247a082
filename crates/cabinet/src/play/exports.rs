//! Hands the player the files that a game exports.

use arcade_machine::Machine;
use bevy::prelude::*;

use super::Session;
use crate::CabinetSystems;
use crate::navigation::Action;
use crate::notices::Notices;
use crate::save::Saves;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, export.in_set(CabinetSystems::Act));
}

fn export(
    mut actions: MessageReader<Action>,
    machine: Single<&Machine, With<Session>>,
    saves: Res<Saves>,
    mut notices: ResMut<Notices>,
) {
    for action in actions.read() {
        let Action::Export(index) = *action else { continue };
        let export = machine.setup().game().exports[index];
        match saves
            .store()
            .hand_out(export.file_name, &machine.export(export.name).unwrap_or_default())
        {
            Ok(place) => notices.confirm(format!("Saved as {place}.")),
            Err(error) => notices.post(format!("{} cannot be saved: {error}.", export.file_name)),
        }
    }
}
