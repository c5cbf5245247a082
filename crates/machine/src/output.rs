//! What a game tells its host, besides its devices.

use std::fmt::{Display, Write};

use arcade_devices::{Button, MAX_SEATS};
use bevy_ecs::prelude::*;

/// What some buttons do, for the on-screen help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Control {
    /// The buttons.
    pub buttons: &'static [Button],
    /// What they do, in a word or three.
    pub action: &'static str,
}

impl Control {
    /// Creates a help entry that says `buttons` do `action`.
    pub const fn new(buttons: &'static [Button], action: &'static str) -> Self {
        Self { buttons, action }
    }
}

/// What a seat is waiting for, besides its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wanted {
    /// The seat needs only its buttons.
    #[default]
    Nothing,
    /// The seat is waiting for number keys.
    Digits,
    /// The seat is waiting for a card, scanned or typed.
    Card,
    /// The seat is waiting for the microphone's level, with the player's consent. The microphone is
    /// open at no other time.
    Mic,
}

/// The part of a [`Caption`] that belongs to one seat.
#[derive(Clone, Debug, Default)]
pub struct SeatCaption {
    /// What is going on at this seat, in a line.
    pub status: String,
    /// What the seat is waiting for.
    pub wanted: Wanted,
}

/// Text for a host to show beside the console. A real board has nowhere to show it, so a game must
/// be playable without it.
#[derive(Resource, Clone, Debug, Default)]
pub struct Caption {
    /// The game or screen that is showing.
    pub title: &'static str,
    /// What is going on, in a line.
    pub status: String,
    /// What the screen shows that a screen reader should say, such as a menu's chosen line. It is
    /// never painted.
    pub spoken: String,
    /// What the buttons do now.
    pub controls: &'static [Control],
    /// The id of the game whose best score is worth showing now.
    pub scored_game: Option<&'static str>,
    /// How many seats have a player, and so need controls of their own. In a match at a club,
    /// the machine sets this to 1.
    pub players: usize,
    /// Whether presses are secret, so that no console may be shown with a button pushed in.
    pub hides_buttons: bool,
    /// The caption of each seat, for games with a console at each seat.
    pub seats: [SeatCaption; MAX_SEATS],
}

impl Caption {
    /// Replaces the whole caption, reusing the status's memory.
    pub fn show(
        &mut self,
        title: &'static str,
        status: impl Display,
        controls: &'static [Control],
    ) {
        self.title = title;
        self.controls = controls;
        self.scored_game = None;
        self.players = 1;
        self.hides_buttons = false;
        for seat in &mut self.seats {
            seat.status.clear();
            seat.wanted = Wanted::Nothing;
        }
        self.spoken.clear();
        self.status.clear();
        // Writing to a `String` cannot fail.
        let _ = write!(self.status, "{status}");
    }
}

/// Something that a game asks of its host. Hosts ignore the requests of replays and previews.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Save `score` if it is the highest so far.
    Score {
        /// The id of the game that was scored in.
        game: &'static str,
        /// Higher is better.
        score: u32,
    },
    /// Save a setting, so that games of this family start with it from now on.
    Remember {
        /// The key of one of the game's settings.
        key: &'static str,
        /// The setting's new value.
        value: String,
    },
    /// Add a line to a remembered [`crate::Setting::log`].
    Append {
        /// The key of one of the game's log settings.
        key: &'static str,
        /// The line to add, made by [`crate::log_line`].
        line: String,
    },
    /// Send this JSON to the game's referee at the club. It is lost if the connection is down, so a
    /// referee sends the current state at the start of each connection.
    Send(String),
    /// The match is over, and its players go back to their room.
    EndMatch,
    /// Show this text to the game's author. Unlike most requests, it also applies in a replay.
    Print(String),
    /// Tell the game's author of a likely mistake. This also applies in a replay.
    Hint(String),
    /// Report that the game has stopped for this reason. This also applies in a replay.
    Fail(String),
    /// Go back to the console's menu.
    Exit,
    /// Play the cartridge with this title.
    OpenCartridge(String),
    /// Show the list of the player's own levels for this game.
    OpenLevels,
    /// Save a setting for the cartridge that is being played, and for no other.
    KeepForCartridge {
        /// The key of one of the game's settings.
        key: &'static str,
        /// The setting's new value.
        value: String,
    },
    /// The cartridge's run is over, with this score if it gave one.
    GameOver(Option<i64>),
}

/// The requests of the current tick. The machine empties it before the next.
#[derive(Resource, Debug, Default)]
pub struct Requests(pub(crate) Vec<Request>);

impl Requests {
    /// Asks the host for something.
    pub fn send(&mut self, request: Request) {
        self.0.push(request);
    }
}
