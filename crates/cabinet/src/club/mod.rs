//! Playing together: the visit to a club, its screens, and the games played there.

mod door;
mod hosting;
mod jobs;
mod keyring;
mod rows;
mod session;

use arcade_machine::Game;
use arcade_online::{Client, Link};
use bevy::prelude::*;

use crate::ui::Line;
use crate::{CabinetSystems, storage};
pub(crate) use door::{Question, Topic};
pub use hosting::{HostedClub, StartHosting};
use jobs::Job;
pub(crate) use keyring::Keyring;

pub(super) fn plugin(app: &mut App) {
    let tend = (
        jobs::work_rows,
        door::take_answer,
        session::follow_club,
        door::follow_refusals,
        rows::list_rows,
    );
    app.add_plugins(storage::plugin::<Keyring>)
        .init_resource::<ClubScreen>()
        .init_non_send::<Visit>()
        .add_systems(Startup, door::follow_opening_link)
        .add_systems(
            Update,
            tend.chain().in_set(CabinetSystems::Act).after(crate::play::switch_session),
        )
        .add_systems(Update, session::run_machine.in_set(CabinetSystems::RunMachines));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    /// The way in, or once in, the lobby.
    Home,
    Room,
    /// Whom to ask into the room.
    Guests,
    Member(i64),
    More,
    Token,
    Question,
}

/// A browser's socket cannot leave its thread, so neither can this.
#[derive(Default)]
pub(crate) struct Visit {
    pub(crate) client: Option<Client>,
    /// Where the player is going, with the room or game to open on arrival.
    destination: Option<(Link, Option<Game>)>,
    /// The name that was last tried, for when only the join code is missing.
    name: String,
    /// Whether the player has been asked about the client's refusal.
    has_seen_refusal: bool,
    /// The player has just joined, and has not yet looked at their sign-in link.
    is_newcomer: bool,
    hosting: Option<hosting::Hosting>,
    shares_location: bool,
    /// Whom to invite, once the room that is being opened is there.
    guest: Option<(i64, Game)>,
}

/// Something that only the screen can do.
pub(crate) enum Errand {
    Open(String),
    Copy(String),
}

#[derive(Resource, Default)]
pub(crate) struct ClubScreen {
    pub(crate) title: String,
    pub(crate) note: String,
    pub(crate) is_problem: bool,
    pub(crate) lines: Vec<Line>,
    /// What each line does.
    jobs: Vec<Job>,
    /// A link to show as a QR code, with a heading.
    pub(crate) card: Option<(String, String)>,
    pub(crate) question: Option<Question>,
    pub(crate) errands: Vec<Errand>,
    /// For the screen of a game: why it is held up, and the pings.
    pub(crate) hold_up: Option<String>,
    pub(crate) pings: String,
    /// The club's, while the player is in it.
    pub(crate) address: Option<String>,
    /// For the launcher's button.
    pub(crate) summary: Option<String>,
    shown_page: Option<Page>,
    /// Whether anyone may walk up to it, so that it must show no secret and no way out.
    is_kiosk: bool,
}
