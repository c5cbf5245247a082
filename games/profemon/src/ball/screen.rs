//! The screens that a Profeball can show.

use serde::{Deserialize, Serialize};

use super::fight::Fight;
use crate::referee::{Offer, Opponent, Refusal, Scan};

pub(crate) const MAIN_MENU: [&str; 4] = ["Capture", "Campus", "Collection", "Battle"];
pub(crate) const BATTLE_MENU: [&str; 4] = ["Computer", "Broadcast", "Listen", "Back"];
pub(crate) const COLLECTION_PAGES: usize = 3;
/// The ball rocks for this long before it gives its answer.
pub(crate) const SCAN_TICKS: u32 = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Screen {
    #[default]
    Off,
    Menu {
        cursor: usize,
    },
    Reader,
    /// `card` is as the reader gave it; on the campus there is none.
    Scanning {
        card: Option<String>,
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
    /// The row below the last opponent goes back.
    Ladder {
        cursor: usize,
    },
    Broadcasting,
    /// The row below the last offer goes back.
    Listening {
        offers: Vec<Offer>,
        cursor: usize,
    },
    Notice(Refusal),
    /// `cursor` is a place in the captures.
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
    },
}

impl Screen {
    /// Its name in traces.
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
            Self::Listening { .. } => "listen",
            Self::Notice(_) => "notice",
            Self::Selection { .. } => "selection",
            Self::Battle(_) => "battle",
            Self::Outcome { won: true, .. } => "won",
            Self::Outcome { won: false, .. } => "lost",
        }
    }

    /// Whether it has no business with another player.
    pub(crate) fn is_solitary(&self) -> bool {
        matches!(self, Self::Reader | Self::Campus | Self::Collection { .. } | Self::Ladder { .. })
    }

    /// A card is read wherever that interrupts nothing.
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
