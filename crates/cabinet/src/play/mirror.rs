//! Copies each machine's devices onto child entities, one a seat, for everything else to read.

use arcade_devices::{Seat, VgaFramebuffer};
use arcade_machine::Machine;
use bevy::prelude::*;

use super::Session;
use crate::CabinetSystems;
use crate::monitor::Monitor;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_seats, copy_devices).chain().in_set(CabinetSystems::MirrorDevices),
    );
}

fn spawn_seats(mut commands: Commands, machines: Query<(Entity, &Machine), Added<Machine>>) {
    for (entity, machine) in &machines {
        for seat in 0..machine.seats() {
            commands.spawn((Seat(seat), ChildOf(entity)));
        }
    }
}

fn copy_devices(
    mut commands: Commands,
    machines: Query<(&Machine, Has<Session>), Changed<Machine>>,
    seats: Query<(Entity, &Seat, &ChildOf)>,
) {
    for (entity, seat, parent) in &seats {
        let Ok((machine, is_session)) = machines.get(parent.parent()) else { continue };
        let (devices, mut entity) = (machine.devices(seat.0), commands.entity(entity));
        if let Some(matrix) = devices.matrix {
            entity.insert(matrix.clone());
        }
        match devices.screen.filter(|screen| screen.is_in_use()) {
            Some(screen) => entity.insert(screen.clone()),
            None => entity.remove::<(VgaFramebuffer, Monitor)>(),
        };
        // A preview is silent, on a board too.
        if let Some(piezo) = devices.piezo.filter(|_| is_session) {
            entity.insert(piezo.clone());
        }
    }
}
