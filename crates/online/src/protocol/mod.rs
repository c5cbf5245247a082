//! The messages between a player and a club: one JSON object in each WebSocket text message.
//!
//! These types are shared with the server. The contract is the JSON, which may gain fields and
//! message types. Every reader ignores unknown fields, and clients also ignore unknown types.

mod room;
mod shelf;

use std::collections::BTreeMap;

use arcade_devices::TICKS_PER_SECOND;
use arcade_machine::{Game, ScoreTable};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

pub use room::{Build, ListedRoom, Room, RoomSeat};
pub use shelf::{ItemId, MAX_PACKED_WORK_BYTES, OwnItem, Review, ShelfItem, VersionId};

pub const PROTOCOL_VERSION: u32 = 1;
/// The size limit for a message from a player. The largest message is a match's history.
pub const MAX_MESSAGE_BYTES: usize = 256 << 10;
pub const MAX_NAME_CHARS: usize = 16;
/// How long a match waits for a player before it goes on without them.
pub const GAP_SECONDS: u32 = 20;

/// The size limit for the level that a room's host shares, once it is packed.
pub const MAX_PACKED_LEVEL_BYTES: usize = 60_000;
/// The key of the room option that names the shared level, by a hash of its packed text.
pub const LEVEL_OPTION: &str = "level";

/// The size limit for a replay that is sent for its score, once it is packed.
pub const MAX_PACKED_REPLAY_BYTES: usize = 250_000;
/// The longest replay that a club takes a score from.
pub const MAX_SCORED_MINUTES: u32 = 60;
pub const MAX_SCORED_TICKS: u32 = MAX_SCORED_MINUTES * 60 * TICKS_PER_SECOND;

pub type PlayerId = i64;
pub type Options = BTreeMap<String, String>;

/// Returns the value of [`LEVEL_OPTION`] that names a packed level.
pub fn level_hash(packed: &str) -> String {
    format!("{:016x}", xxh3_64(packed.as_bytes()))
}

/// A message from a player to the club.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToClub {
    /// Opens the conversation. It has either a token to sign in with, or a name to join with.
    Hello {
        protocol: u32,
        token: Option<String>,
        name: Option<String>,
        join_code: Option<String>,
        /// A newcomer's secret, with which they can join again if the welcome is lost.
        join_key: Option<String>,
    },
    Ping {
        stamp: u32,
    },
    Presence {
        presence: Presence,
    },
    /// Sets the location that is recorded with the player's later captures.
    Locate {
        location: Option<Location>,
    },
    /// Opens a refereed game. `is_fresh` is false when play has gone on without a break, and only
    /// the connection is new.
    Enter {
        game: String,
        is_fresh: bool,
    },
    /// Sends a message to the referee of the game that was entered.
    Tell {
        message: Value,
    },
    /// Leaves the current game or room.
    Leave,
    /// Invites a player to the sender's room if that room is for this game, or else to the game.
    Invite {
        player: PlayerId,
        game: String,
    },
    /// Takes up an invitation to the refereed game that the sender has just entered.
    AcceptInvitation {
        player: PlayerId,
    },
    /// Opens a room. With a `version`, the room plays that cartridge or level from the shelf.
    OpenRoom {
        game: String,
        capacity: usize,
        version: Option<VersionId>,
    },
    /// Enters a room. If it is in a match and `may_watch` is set, the sender watches that instead.
    JoinRoom {
        code: String,
        #[serde(default)]
        may_watch: bool,
        /// Whether the sender found the room in the lobby's list, and so must not be sent a level
        /// of its host's own.
        #[serde(default)]
        is_from_lobby: bool,
    },
    /// Sends a player out of the sender's room, for good.
    SendAway {
        player: PlayerId,
    },
    WatchRoom {
        code: String,
        #[serde(default)]
        is_from_lobby: bool,
    },
    /// Gives the watchers the match's confirmed inputs, from the tick `from` on.
    Inputs {
        leg: u32,
        from: u32,
        inputs: String,
    },
    /// Offers a packed replay for the club's tables. The club answers with a verdict.
    SendReplay {
        replay: String,
        /// Whether a cartridge's saved data has been taken out, so that it may not match its digest.
        #[serde(default)]
        had_saved_data: bool,
    },
    GetTables,
    /// Asks for the replay of a row in the tables.
    GetReplay {
        row: u64,
    },
    /// Offers a packed cartridge or level for the shelf. The club answers with a verdict.
    Publish {
        game: String,
        work: String,
    },
    /// Takes one of the sender's items off the shelf.
    Withdraw {
        item: ItemId,
    },
    /// Asks for an approved cartridge or level.
    GetWork {
        version: VersionId,
    },
    SetOptions {
        options: Options,
    },
    /// Gives the room a level of the host's own, packed, and names it in the room's options. An
    /// empty one takes it away.
    ShareLevel {
        level: String,
    },
    /// Reports the sender's build for these options, so that the club can compare builds.
    Ready {
        options: Options,
        build: Build,
    },
    Start,
    EndMatch {
        leg: u32,
    },
    /// Asks for a new leg, because the sender has no machine for this one.
    Rejoin {
        leg: u32,
    },
    /// Supplies the match's confirmed inputs, from which the next leg continues.
    State {
        leg: u32,
        state: String,
    },
    /// Asks the club to forward rollback packets, each to the seat that is given with it.
    Relay {
        leg: u32,
        packets: Vec<(usize, String)>,
    },
}

/// A message from the club to a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToPlayer {
    Welcome {
        player: PlayerId,
        name: String,
        club: String,
        /// The new member's token. It is sent only on joining.
        token: Option<String>,
        /// A game that the player is in the middle of.
        resume: Option<String>,
        /// Whether the club has tables, a shelf and shared levels. One that has not would hang up on
        /// the messages about them.
        #[serde(default)]
        has_shelf: bool,
    },
    Refused {
        reason: Reason,
        text: String,
    },
    Pong {
        stamp: u32,
    },
    /// Gives the club's new name.
    Renamed {
        club: String,
    },
    /// Lists the members, with those who are connected first, and the rooms. A large club's lists
    /// are truncated.
    Lobby {
        members: Vec<Member>,
        here: usize,
        #[serde(default)]
        rooms: Vec<ListedRoom>,
    },
    Invited(Invitation),
    /// Says that a room to which the player was invited has closed.
    RoomClosed {
        code: String,
    },
    /// Starts watching a leg from the match's first tick, or with no `room` ends the watching.
    Watching {
        room: Option<Room>,
        seed: u64,
    },
    /// Asks a room's host to send all of the match's inputs, for a new watcher.
    SendInputs {
        leg: u32,
    },
    /// Passes the host's inputs on to a watcher.
    Inputs {
        leg: u32,
        from: u32,
        inputs: String,
    },
    /// Answers a replay or a work that was offered.
    Verdict {
        is_accepted: bool,
        text: String,
    },
    Tables {
        tables: Vec<ScoreTable>,
    },
    Replay {
        row: u64,
        replay: String,
    },
    /// Lists the shelf. It is sent after every change, and after a welcome unless it is empty.
    Shelf {
        items: Vec<ShelfItem>,
    },
    /// Lists what the player has published. It is sent when [`Self::Shelf`] would be.
    OwnItems {
        items: Vec<OwnItem>,
    },
    Work {
        version: VersionId,
        game: String,
        work: String,
    },
    News {
        text: String,
    },
    /// Confirms entry to a refereed game. It is sent again if the briefing changes.
    Entered {
        game: String,
        briefing: String,
    },
    /// Carries a message from the game's referee.
    Told {
        game: String,
        message: Value,
    },
    /// Describes the player's room. It is sent after every change and every welcome.
    Room {
        room: Option<Room>,
    },
    /// Passes on the level that the room's host has shared, or what the room plays from the shelf.
    /// It comes before any room that names it.
    Level {
        level: String,
    },
    /// Starts a match, or continues one from `state`. Each leg is one rollback session.
    Leg {
        leg: u32,
        seed: u64,
        room: Room,
        state: Option<String>,
    },
    Relay {
        leg: u32,
        from: usize,
        packet: String,
    },
}

/// The reason that the club refused a connection or a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Protocol,
    JoinCode,
    Name,
    Token,
    /// The player has signed in on another device.
    Replaced,
    Full,
    TooLarge,
    TooFast,
    Malformed,
    /// The request is understood but not allowed just now. The connection stays open.
    #[serde(other)]
    Denied,
}

/// Whether a player is playing, has paused, has hidden the page or is disconnected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    #[default]
    Here,
    Paused,
    Hidden,
    #[serde(other)]
    Gone,
}

impl Presence {
    /// Returns a phrase that describes this presence and can follow the player's name.
    pub fn explain(self) -> &'static str {
        match self {
            Self::Here => "is back",
            Self::Paused => "has paused",
            Self::Hidden => "has switched to another tab",
            Self::Gone => "has lost the connection, or is reloading",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub latitude: f64,
    pub longitude: f64,
}

impl Location {
    pub fn is_on_earth(self) -> bool {
        self.latitude.abs() <= 90.0 && self.longitude.abs() <= 180.0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: String,
    pub is_here: bool,
    /// The id of the game that they are in.
    pub game: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invitation {
    /// The name of the member who invites.
    pub from: String,
    /// That member's id, if they are waiting to play now. A challenge has none.
    pub player: Option<PlayerId>,
    pub game: String,
    pub room: Option<String>,
    /// The room's [`Room::shelf_title`].
    pub shelf_title: Option<String>,
}

impl Invitation {
    /// Returns the name of what will be played, given the invitation's game.
    pub fn title(&self, game: Game) -> &str {
        self.shelf_title.as_deref().unwrap_or(game.title)
    }
}
