//! A room, as its players and the lobby see it.

use serde::{Deserialize, Serialize};

use super::{Options, PlayerId, Presence};

/// A room in the lobby's list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedRoom {
    pub code: String,
    pub game: String,
    pub shelf_title: Option<String>,
    /// The players' names, with the host's first.
    pub players: Vec<String>,
    pub capacity: usize,
    pub is_in_match: bool,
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
    /// Whether a peer should send [`super::ToClub::State`].
    pub wants_state: bool,
    /// The title of the cartridge or level from the club's shelf that is played here, if one is.
    /// Only the club sets it.
    #[serde(default)]
    pub shelf_title: Option<String>,
    /// How many members are watching the match.
    #[serde(default)]
    pub watchers: usize,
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
