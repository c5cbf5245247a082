//! The messages between a player and a club: one JSON object in each WebSocket text message.
//!
//! These types are shared with the server. The contract is the JSON, which may gain fields and
//! message types. Every reader ignores unknown fields, and clients also ignore unknown types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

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
    OpenRoom {
        game: String,
        capacity: usize,
    },
    JoinRoom {
        code: String,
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
    },
    Refused {
        reason: Reason,
        text: String,
    },
    Pong {
        stamp: u32,
    },
    /// Lists the members, with those who are connected first. A large club's list is truncated.
    Lobby {
        members: Vec<Member>,
        here: usize,
    },
    Invited(Invitation),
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
    /// Passes on the level that the room's host has shared. It comes before any room that names it.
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
    pub from: String,
    pub game: String,
    pub room: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub code: String,
    pub game: String,
    pub capacity: usize,
    pub options: Options,
    pub seats: Vec<RoomSeat>,
    /// The number of the current leg, or `None` between matches.
    pub leg: Option<u32>,
    /// Whether a peer should send [`ToClub::State`].
    pub wants_state: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSeat {
    pub player: PlayerId,
    pub name: String,
    pub presence: Presence,
    pub build: Option<Build>,
    /// Whether the match has continued without this player.
    pub is_out: bool,
}

/// A fingerprint of a player's copy of a game. Peers can play together only if theirs are equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    pub version: String,
    pub content: String,
}

impl Room {
    pub fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.player == player && !seat.is_out)
    }

    /// Returns the seats whose players are still in the room.
    pub fn playing(&self) -> impl Iterator<Item = &RoomSeat> {
        self.seats.iter().filter(|seat| !seat.is_out)
    }

    /// Returns the room's host: the player who has been in the room longest.
    pub fn host(&self) -> Option<&RoomSeat> {
        self.playing().next()
    }

    /// Returns the reason that a match cannot start, or `None` if it can.
    pub fn obstacle(&self) -> Option<String> {
        let [host, _, ..] = &self.seats[..] else {
            return Some("It takes at least two players.".into());
        };
        self.seats.iter().find_map(|RoomSeat { name, presence, build, .. }| {
            match (build, &host.build) {
                _ if matches!(presence, Presence::Gone | Presence::Hidden) => {
                    Some(format!("{name} {}.", presence.explain()))
                }
                (Some(own), Some(first)) if own.version != first.version => Some(format!(
                    "{name} has version {}, and {} has {}. Update, or play on the club's own page.",
                    own.version, host.name, first.version
                )),
                (Some(own), Some(first)) if own != first => {
                    Some(format!("{name}'s copy of the game differs from {}'s.", host.name))
                }
                (None, _) => Some(format!("{name} is not ready yet.")),
                _ => None,
            }
        })
    }
}
