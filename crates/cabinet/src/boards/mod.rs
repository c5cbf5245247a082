//! Real boards: which ports the player has chosen, and what each board shows.

mod choices;
mod outputs;
mod page;
mod ports;
mod rows;

use bevy::prelude::*;

use crate::CabinetSystems;
pub(crate) use choices::{Choice, Choices};
pub(crate) use page::{DevicesScreen, Page};
pub(crate) use ports::{PortList, Ports};

pub(super) fn plugin(app: &mut App) {
    let tend = (
        page::work_rows,
        page::learn_remote,
        ports::refresh,
        choices::doubt_lookalikes,
        choices::connect,
        choices::report_failures,
        page::list_rows,
    );
    app.init_resource::<DevicesScreen>()
        .add_systems(Startup, (choices::restore, outputs::spawn_signs))
        .add_systems(Update, tend.chain().in_set(CabinetSystems::Act))
        .add_systems(
            Update,
            (outputs::choose_devices, outputs::set_switches).in_set(CabinetSystems::Output),
        );
}
