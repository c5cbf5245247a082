//! All that passes between a Profeball and the referee, here or at a club. Professors go by their
//! number in the directory, so no card's UID travels back.

use arcade_devices::Moment;
use serde::{Deserialize, Serialize};

use crate::rules::{Fighter, Happening};

/// From a Profeball.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ask {
    Hello,
    /// A card was held to the reader.
    Scan(String),
    /// A professor's card was scanned on the campus.
    Meet(usize),
    Broadcast,
    Listen,
    Accept {
        game: u32,
    },
    /// At a club: which of those who accepted the offer is to play.
    Confirm {
        taker: u32,
    },
    Challenge {
        rung: usize,
    },
    Choose {
        professor: usize,
    },
    /// The turn is named, so that a move that is late or sent twice cannot play the next.
    Move {
        turn: u8,
        slot: usize,
    },
    /// Ends whatever offer, listening, watching or game is open. At a club it forfeits a battle.
    Leave,
    /// At a club: the battles that can be watched.
    Battles,
    Watch {
        game: u32,
    },
    /// At a club: the player's latest battles.
    History,
}

/// To a Profeball.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Progress(Progress),
    Scanned(Scan),
    Offers(Vec<Offer>),
    Refused(Refusal),
    Paired {
        game: u32,
        opponent: Opponent,
    },
    /// The player's side comes first, here and in every beat.
    Started {
        professors: [usize; 2],
        fighters: [Fighter; 2],
    },
    OpponentMoved,
    /// `won` is set on the last turn.
    Turn {
        beats: Vec<Beat>,
        won: Option<bool>,
    },
    /// The rest come only from a club. These have accepted the player's offer.
    Takers(Vec<Offer>),
    Battles(Vec<Offer>),
    History(Vec<Offer>),
    /// The time left in which to choose or to move.
    Clock {
        seconds: u16,
    },
    /// A battle has ended without a last turn.
    Ended {
        won: Option<bool>,
        ending: Ending,
    },
    /// Begins every connection, and watching.
    Standing(Standing),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// With the last battle's number, whether it was won, and how it ended.
    Free {
        last: Option<(u32, Option<bool>, Ending)>,
    },
    Selecting {
        game: u32,
        opponent: Opponent,
        chosen: Option<usize>,
    },
    Fighting {
        game: u32,
        opponent: Opponent,
        professors: [usize; 2],
        fighters: [Fighter; 2],
        turn: u8,
        has_moved: [bool; 2],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Fainted,
    Forfeit,
    /// The turn timer ran out twice in a row.
    Timeout,
    /// Nobody won: it never began, both went away, or the roster changed.
    Cancelled,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Oldest first.
    pub captures: Vec<Capture>,
    pub rungs_won: usize,
}

impl Progress {
    pub fn capture_of(&self, professor: usize) -> Option<&Capture> {
        self.captures.iter().find(|capture| capture.professor == professor)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Capture {
    pub professor: usize,
    pub at: Option<Moment>,
    pub place: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scan {
    Captured(Capture),
    /// With the first capture.
    Repeated(Capture),
    Unknown,
}

/// A row of a list, and the number by which it is chosen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub id: u32,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    NoProfemon,
    NotCaptured,
    Locked,
    NobodyListened,
    OfferGone,
    OpponentLeft,
    WalksDoNotCount,
    BattleOver,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Computer {
        rung: usize,
    },
    /// At the other ball of this machine.
    Player {
        name: String,
    },
    /// At a club.
    Member {
        name: String,
    },
    /// The player only watches these two.
    Watched {
        names: [String; 2],
    },
}

/// One happening of a turn, as one player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beat {
    /// 0 for the player and 1 for the opponent.
    pub(crate) side: usize,
    pub(crate) happening: Happening,
    /// Both sides after it.
    pub(crate) fighters: [Fighter; 2],
}
