//! Hands the player the files that a game exports, and its replay.

use std::io;

use arcade_machine::Machine;
use bevy::prelude::*;

use super::saved_view::saved_machine;
use super::{Session, Source};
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
        let (name, bytes) = match (action, &session.source, session.recording()) {
            (Action::Export(index), Source::Game { setup, .. }, _) => {
                let export = game.exports[index];
                let saved = saved_machine(setup, saves.get()).map_err(io::Error::other);
                (
                    export.file_name.into(),
                    saved.map(|saved| saved.export(export.name).unwrap_or_default()),
                )
            }
            (Action::SaveReplay, _, Some(recording)) => {
                let text = recording.replay().to_shared().and_then(|shared| shared.to_text());
                (
                    files::name_for(game, "replay"),
                    text.map(String::into_bytes).map_err(io::Error::other),
                )
            }
            _ => continue,
        };
        files::hand_out(&name, bytes, saves.store(), &mut notices);
    }
}
