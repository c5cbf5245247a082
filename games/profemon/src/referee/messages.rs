//! All that passes between a Profeball and the referee. Professors go by their number in the
//! directory, so no card's UID travels back.

use arcade_devices::Moment;
use serde::{Deserialize, Serialize};

use crate::rules::{Fighter, Happening};

/// From a Profeball.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ask {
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
    Challenge {
        rung: usize,
    },
    Choose {
        professor: usize,
    },
    Move {
        slot: usize,
    },
    /// Ends whatever offer, listening or game is open.
    Leave,
}

/// To a Profeball.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reply {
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
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// Oldest first.
    pub(crate) captures: Vec<Capture>,
    pub(crate) rungs_won: usize,
}

impl Progress {
    pub(crate) fn capture_of(&self, professor: usize) -> Option<&Capture> {
        self.captures.iter().find(|capture| capture.professor == professor)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Capture {
    pub(crate) professor: usize,
    pub(crate) at: Option<Moment>,
    pub(crate) place: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scan {
    Captured(Capture),
    /// With the first capture.
    Repeated(Capture),
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) game: u32,
    pub(crate) name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Refusal {
    NoProfemon,
    NotCaptured,
    Locked,
    NobodyListened,
    OfferGone,
    OpponentLeft,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Opponent {
    Computer { rung: usize },
    Player { name: String },
}

/// One happening of a turn, as one player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Beat {
    /// 0 for the player and 1 for the opponent.
    pub(crate) side: usize,
    pub(crate) happening: Happening,
    /// Both sides after it.
    pub(crate) fighters: [Fighter; 2],
}
