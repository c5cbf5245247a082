//! The machines that the cabinet runs: the game being played, or the launcher's previews.

mod exports;
mod host_events;
mod mirror;
mod options;
mod previews;
mod reload;
mod requests;
mod running;
mod saved_view;
mod session;
mod setups;
mod states;
mod timeline;
mod viewer;

use arcade_machine::{Game, Replay, Setup};
use bevy::prelude::*;

use crate::Launch;
pub(crate) use previews::Preview;
pub(crate) use saved_view::SavedView;
pub(crate) use session::{NextSession, Session, switch_session};
pub(crate) use setups::complete;
pub(crate) use states::{QuickStates, state_name};
pub(crate) use viewer::Viewer;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        exports::plugin,
        mirror::plugin,
        options::plugin,
        previews::plugin,
        reload::plugin,
        running::plugin,
        saved_view::plugin,
        session::plugin,
        states::plugin,
        viewer::plugin,
    ));
}

/// What a session starts from, and restarts from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Game {
        setup: Setup,
        seed: Option<u64>,
    },
    /// It is not loaded again, so it needs no files.
    Loaded(Setup),
    Replay(Replay),
    /// The club starts it and runs it.
    Club(Game),
}

impl Source {
    pub(crate) fn game(&self) -> Game {
        match self {
            Self::Game { setup, .. } | Self::Loaded(setup) => setup.game(),
            Self::Replay(replay) => replay.setup().game(),
            Self::Club(game) => *game,
        }
    }
}

/// What the program asked the cabinet to open on.
#[derive(Resource)]
pub(crate) struct Opening(pub(crate) Launch);
