//! Copies each machine's devices onto child entities, one a seat, for everything else to read.

use arcade_devices::{Piezo, Seat, VgaFramebuffer};
use arcade_machine::Machine;
use bevy::prelude::*;

use super::Session;
use crate::CabinetSystems;
use crate::comfort::Steadier;
use crate::monitor::Monitor;
use crate::save::Saves;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_seats, copy_devices).chain().in_set(CabinetSystems::MirrorDevices),
    );
}

fn spawn_seats(mut commands: Commands, machines: Query<(Entity, &Machine, Option<&Children>)>) {
    for (entity, machine, seats) in &machines {
        for seat in seats.map_or(0, |seats| seats.len())..machine.seats() {
            commands.spawn((Seat(seat), Steadier::default(), ChildOf(entity)));
        }
    }
}

fn copy_devices(
    mut commands: Commands,
    (time, saves): (Res<Time<Real>>, Res<Saves>),
    machines: Query<(&Machine, Option<&Session>), Or<(Changed<Machine>, With<Session>)>>,
    changed: Query<(), Changed<Machine>>,
    mut seats: Query<(Entity, &Seat, &ChildOf, &mut Steadier)>,
) {
    for (entity, seat, parent, mut steadier) in &mut seats {
        let Ok((machine, session)) = machines.get(parent.parent()) else { continue };
        let (devices, mut entity) = (machine.devices(seat.0), commands.entity(entity));
        // A preview is silent, on a board too.
        if let Some((piezo, session)) = devices.piezo.zip(session) {
            entity.insert(if session.is_silent { Piezo::default() } else { piezo.clone() });
        }
        if !changed.contains(parent.parent()) {
            continue;
        }
        if let Some(mut matrix) = devices.matrix.cloned() {
            if saves.get().comfort.reduced_flashing {
                steadier.calm_leds(matrix.leds_mut(), time.elapsed());
            }
            entity.insert(matrix);
        }
        match devices.screen.filter(|screen| screen.is_in_use()) {
            Some(screen) => entity.insert(screen.clone()),
            None => entity.remove::<(VgaFramebuffer, Monitor)>(),
        };
    }
}
