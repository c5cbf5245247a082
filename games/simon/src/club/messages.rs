//! All that passes between a ring and the club.

use arcade_devices::Moment;
use serde::{Deserialize, Serialize};

use super::{Key, Score, Voice};

/// From a ring.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Solo,
    Daily,
    Challenge {
        friend: i64,
    },
    Accept {
        challenge: i64,
    },
    Decline {
        challenge: i64,
    },
    /// The keys so far, from which a reloaded page goes on.
    Keys {
        attempt: i64,
        keys: Vec<Key>,
    },
    /// The whole replay, and the result that the ring showed.
    Finish {
        attempt: i64,
        keys: Vec<Key>,
        score: Score,
    },
    Scream {
        attempt: i64,
        peak: u16,
        voice: Voice,
    },
}

/// To a ring.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Standing(Box<Standing>),
    /// Those who are here come first. The player is among them.
    Friends(Vec<Friend>),
    Board(Board),
    /// Somebody's record or scream.
    News(String),
}

/// How things stand for one player. It is sent whole after every change and on every connection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub player: i64,
    pub attempt: Option<Attempt>,
    /// Of the last attempt that was finished.
    pub verdict: Option<Verdict>,
    /// The oldest that is waiting for an answer, and who made it.
    pub challenge: Option<(i64, String)>,
    /// The latest that the player has started.
    pub duel: Option<Duel>,
    pub has_played_daily: bool,
    pub record: Option<(String, Score)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Solo,
    Duel,
    Daily,
    /// The daily sequence again, which is never ranked.
    Practice,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub id: i64,
    pub kind: Kind,
    /// Under 2^53, so that JavaScript reads it whole.
    pub seed: u64,
    pub keys: Vec<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub attempt: i64,
    pub score: Score,
    /// Why the result is not ranked, if it is not.
    pub unranked: Option<String>,
    pub is_record: bool,
    pub has_scream: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duel {
    /// The player's own attempt.
    pub attempt: i64,
    pub rival: Friend,
    pub is_declined: bool,
    pub own_score: Option<Score>,
    /// The last round that the rival has passed, once they have accepted.
    pub rival_level: Option<u8>,
    pub rival_score: Option<Score>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Friend {
    pub id: i64,
    pub name: String,
    pub is_here: bool,
}

/// Ranked results.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// Each player's best, best first.
    pub best: Vec<Row>,
    /// Oldest first.
    pub latest: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub player: i64,
    pub name: String,
    pub score: Score,
    pub scream: Option<u16>,
    pub at: Option<Moment>,
}
