//! The options that the main program starts the cabinet with.

use arcade_bridge::BoardSettings;
use arcade_machine::{Game, Replay, Setup};
use arcade_online::Link;

use crate::base::prelude::*;
use crate::features::club::{ClubOptions, StartHosting};
use crate::play::{Source, StartGame, record_game};

/// What the cabinet shows first, and the options that it runs with.
#[derive(Resource, Clone, Debug, Default)]
pub struct Launch {
    pub(super) source: Option<Source>,
    pub(super) record: bool,
    pub(super) kiosk: bool,
    pub(super) boards: Vec<BoardSettings>,
    pub(super) club: ClubOptions,
    pub(super) notice: Option<String>,
}

impl Launch {
    /// Starts on the launcher.
    pub fn launcher() -> Self {
        Self::default()
    }

    /// Starts on one game. With no `seed`, each start gets a random one. The setup's own seed is
    /// unused.
    pub fn game(setup: Setup, seed: Option<u64>) -> Self {
        Self { source: Some(Source::Game { setup, seed }), ..Self::launcher() }
    }

    /// Starts on a game whose setup is loaded already and needs no files, such as a cartridge from
    /// a link.
    pub fn loaded(setup: Setup) -> Self {
        Self { source: Some(Source::Loaded(setup)), ..Self::launcher() }
    }

    /// Starts by playing a replay.
    pub fn replay(replay: Replay) -> Self {
        Self { source: Some(Source::Replay(replay)), ..Self::launcher() }
    }

    /// Starts at a club: in the link's room if it has one, or else in `game`, or else in the lobby.
    pub fn club(link: Link, game: Option<Game>) -> Self {
        let club = ClubOptions { first_link: Some((link, game)), ..default() };
        Self { club, ..Self::launcher() }
    }

    /// Tells the player of a problem, such as why this is not what their link asked for.
    pub fn with_notice(self, notice: String) -> Self {
        Self { notice: Some(notice), ..self }
    }

    /// Lets the player host a club.
    pub fn with_hosting(self, start: StartHosting) -> Self {
        Self { club: ClubOptions { start_hosting: Some(start), ..self.club }, ..self }
    }

    /// Starts the club of [`Self::with_hosting`] at once. With `is_shared`, the local network can
    /// reach it.
    pub fn hosting_at_once(self, is_shared: bool) -> Self {
        Self {
            club: ClubOptions { hosts_at_start: true, shares_at_start: is_shared, ..self.club },
            ..self
        }
    }

    /// Sets whether to record the first game, until it is restarted or left.
    pub fn with_recording(self, record: bool) -> Self {
        Self { record, ..self }
    }

    /// Sets kiosk mode, for a public cabinet. A kiosk is fullscreen, has no way out through the
    /// menus, and goes back to the attract mode when it is left idle.
    pub fn with_kiosk(self, kiosk: bool) -> Self {
        Self { kiosk, ..self }
    }

    /// Sets boards to connect, besides those that the player has chosen before.
    pub fn with_boards(self, boards: Vec<BoardSettings>) -> Self {
        Self { boards, ..self }
    }
}

pub(super) fn open_first_game(
    launch: Res<Launch>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    launch.notice.iter().for_each(|notice| notices.post(notice.clone()));
    if let Some(source) = launch.source.clone() {
        commands.queue(StartGame(source));
    }
    if launch.record {
        commands.queue(|world: &mut World| run_once(world, record_game));
    }
}
