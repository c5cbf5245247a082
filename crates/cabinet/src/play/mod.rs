//! The second floor, which runs the open game's machine, paints its console and plays its sound.

mod best_scores;
pub(crate) mod club_requests;
pub(crate) mod consoles;
mod flashes;
pub(crate) mod ghosts;
mod host_events;
mod local;
mod mirror;
mod monitor;
mod outcome;
mod reload;
mod requests;
mod running_game;
pub(crate) mod screen;
pub(crate) mod setups;
pub(crate) mod sound;
pub(crate) mod states;
mod switch;
mod timeline;
mod viewer;
pub(crate) mod volume;

use bevy::prelude::*;

pub(crate) use best_scores::BestScores;
pub use outcome::Outcome;
pub(crate) use outcome::SharedOutcome;
pub(crate) use running_game::{Featured, RunningGame, Source};
pub(crate) use switch::{
    PreparingGame, StartGame, StartOnlineGame, close_game, leave_game, record_game, restart_game,
    restart_row,
};
pub(crate) use viewer::{REPLAY_OVER, ReplayControl, Viewer};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SharedOutcome>().add_plugins((
        best_scores::plugin,
        ghosts::plugin,
        local::plugin,
        club_requests::plugin,
        mirror::plugin,
        monitor::plugin,
        reload::plugin,
        running_game::plugin,
        screen::plugin,
        states::plugin,
        viewer::plugin,
        volume::plugin,
    ));
}
