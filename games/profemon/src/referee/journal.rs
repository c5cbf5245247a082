//! What is saved: captures, by card so that they outlast a change of roster, and victories.

use arcade_devices::Moment;
use arcade_machine::read_log;
use serde::{Deserialize, Serialize};

use super::{Capture, LADDER, Progress};
use crate::roster::Roster;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Entry {
    /// `walked` is set for a card scanned on the campus, not at a reader. Players count from 1.
    Capture {
        card: String,
        name: String,
        player: usize,
        at: Option<Moment>,
        place: String,
        walked: bool,
    },
    /// The first win against an opponent, counted from 0.
    Victory { rung: usize, at: Option<Moment> },
}

/// A capture whose card is not in this roster stays in the journal, unseen.
pub(super) fn progress(journal: &str, roster: &Roster) -> Progress {
    let cards: Vec<_> = roster.cards.iter().map(ToString::to_string).collect();
    let mut progress = Progress::default();
    for entry in read_log(journal) {
        match entry {
            Entry::Capture { card, at, place, .. } => {
                let professor = cards.iter().position(|known| *known == card);
                let professor =
                    professor.filter(|&professor| progress.capture_of(professor).is_none());
                progress.captures.extend(professor.map(|professor| Capture {
                    professor,
                    at,
                    place,
                }));
            }
            Entry::Victory { rung, .. } => {
                progress.rungs_won =
                    progress.rungs_won.max(rung.saturating_add(1).min(LADDER.len()))
            }
        }
    }
    progress
}
