//! The screens that a Profeball can show.

use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use super::fight::Fight;
use crate::referee::{Ask, Ending, Offer, Opponent, Refusal, Scan};
use crate::roster;

pub(crate) const MAIN_MENU: [&str; 4] = ["Capture", "Campus", "Collection", "Battle"];
pub(crate) const COLLECTION_PAGES: usize = 3;
/// How long the ball rocks before it shows a scan's result.
pub(crate) const SCAN_TICKS: u32 = 64;

/// The line of the main menu that the cursor is on when a ball is switched on.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct OpeningLine(pub(crate) usize);

impl OpeningLine {
    const CAPTURE: Self = Self(0);
    const CAMPUS: Self = Self(1);

    /// Chooses Campus, which needs no card. A player with a roster of their own has its cards, and
    /// so starts on Capture.
    pub(super) fn of(setup: &Setup) -> Self {
        let has_cards = setup.venue().is_none() && roster::is_players_own(setup);
        if has_cards || setup.rules_version() < 3 { Self::CAPTURE } else { Self::CAMPUS }
    }
}

/// A row of the Battle menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BattleChoice {
    Computer,
    Broadcast,
    Open(List),
    Back,
}

impl BattleChoice {
    pub(crate) fn menu(is_at_club: bool) -> &'static [Self] {
        use BattleChoice::*;
        match is_at_club {
            true => &[
                Computer,
                Broadcast,
                Open(List::Offers),
                Open(List::Battles),
                Open(List::History),
                Back,
            ],
            false => &[Computer, Broadcast, Open(List::Offers), Back],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum List {
    Offers,
    /// The players who have accepted this player's offer.
    Takers,
    Battles,
    History,
}

impl List {
    /// Returns the request that fills this list, if it needs one.
    pub(super) fn ask(self) -> Option<Ask> {
        match self {
            Self::Offers => Some(Ask::Listen),
            Self::Takers => None,
            Self::Battles => Some(Ask::Battles),
            Self::History => Some(Ask::History),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Screen {
    #[default]
    Off,
    Menu {
        cursor: usize,
    },
    Reader,
    /// A scan is in progress. `card` is the text from the reader, or `None` on the campus.
    Scanning {
        card: Option<String>,
        ask: Ask,
        answer: Option<Scan>,
    },
    Scanned {
        card: Option<String>,
        answer: Scan,
    },
    Campus,
    LeaveCampus {
        cursor: usize,
    },
    Collection {
        professor: usize,
        page: usize,
    },
    BattleMenu {
        cursor: usize,
    },
    /// The list of computer opponents. The row below the last opponent is Back.
    Ladder {
        cursor: usize,
    },
    Broadcasting,
    /// A list of players or battles. The row below the last entry is Back.
    List {
        list: List,
        rows: Vec<Offer>,
        cursor: usize,
    },
    /// The player has accepted an offer at a club, and waits for its maker to confirm.
    Joining {
        name: String,
    },
    Notice(Refusal),
    /// The player picks a professor for a battle. `cursor` is an index into the captures.
    Selection {
        opponent: Opponent,
        cursor: usize,
        is_chosen: bool,
    },
    Battle(Box<Fight>),
    Outcome {
        opponent: Opponent,
        professor: usize,
        won: bool,
        ending: Ending,
    },
}

impl Screen {
    pub(super) fn list(list: List) -> Self {
        Self::List { list, rows: vec![], cursor: 0 }
    }

    /// Returns the screen's name in traces.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Menu { .. } => "menu",
            Self::Reader => "reader",
            Self::Scanning { .. } => "scanning",
            Self::Scanned { answer: Scan::Captured(_), .. } => "captured",
            Self::Scanned { answer: Scan::Repeated(_), .. } => "repeated",
            Self::Scanned { answer: Scan::Unknown, .. } => "unknown",
            Self::Campus => "campus",
            Self::LeaveCampus { .. } => "leave-campus",
            Self::Collection { .. } => "collection",
            Self::BattleMenu { .. } => "battle-menu",
            Self::Ladder { .. } => "ladder",
            Self::Broadcasting => "broadcast",
            Self::List { list: List::Offers, .. } => "listen",
            Self::List { list: List::Takers, .. } => "confirm",
            Self::List { list: List::Battles, .. } => "watch",
            Self::List { list: List::History, .. } => "history",
            Self::Joining { .. } => "joining",
            Self::Notice(_) => "notice",
            Self::Selection { .. } => "selection",
            Self::Battle(_) => "battle",
            Self::Outcome { won: true, .. } => "won",
            Self::Outcome { won: false, .. } => "lost",
        }
    }

    /// Returns whether this screen is for playing alone.
    pub(crate) fn is_solitary(&self) -> bool {
        matches!(self, Self::Reader | Self::Campus | Self::Collection { .. } | Self::Ladder { .. })
    }

    /// Returns whether a card can be read on this screen, which is so wherever a scan would
    /// interrupt nothing.
    pub(crate) fn takes_cards(&self) -> bool {
        self.is_solitary()
            || matches!(
                self,
                Self::Menu { .. }
                    | Self::LeaveCampus { .. }
                    | Self::Outcome { .. }
                    | Self::BattleMenu { .. }
                    | Self::Scanned { .. }
                    | Self::Notice(_)
            )
    }
}
