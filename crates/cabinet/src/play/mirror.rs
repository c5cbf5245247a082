//! Copies each machine's devices onto child entities, one a seat, for everything else to read.

use arcade_devices::{LedMatrix, Seat, VgaFramebuffer};
use arcade_machine::Machine;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::CabinetSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_seats, copy_devices).chain().in_set(CabinetSystems::MirrorDevices),
    );
}

/// What one seat shows.
pub(crate) type SeatDisplays<'a> = (Option<&'a LedMatrix>, Option<&'a VgaFramebuffer>);

/// Finds a machine's displays.
#[derive(SystemParam)]
pub(crate) struct Displays<'w, 's> {
    machines: Query<'w, 's, &'static Children>,
    seats: Query<'w, 's, SeatDisplays<'static>>,
}

impl Displays<'_, '_> {
    /// In the order of the seats.
    pub(crate) fn of(&self, machine: Entity) -> impl Iterator<Item = SeatDisplays<'_>> {
        self.seats.iter_many(self.machines.get(machine).into_iter().flatten())
    }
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
    machines: Query<&Machine, Changed<Machine>>,
    seats: Query<(Entity, &Seat, &ChildOf)>,
) {
    for (entity, seat, parent) in &seats {
        let Ok(machine) = machines.get(parent.parent()) else { continue };
        let (devices, mut entity) = (machine.devices(seat.0), commands.entity(entity));
        if let Some(matrix) = devices.matrix {
            entity.insert(matrix.clone());
        }
        if let Some(screen) = devices.screen {
            entity.insert(screen.clone());
        }
        if let Some(piezo) = devices.piezo {
            entity.insert(piezo.clone());
        }
    }
}
