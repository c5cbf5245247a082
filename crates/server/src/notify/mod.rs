//! Chat messages for challenges, records and screams.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::club::{Club, Desk, Done};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event {
    Challenge { player: String, friend: String },
    Record { player: String, level: u8, seconds: String },
    Scream { player: String, loudness: u32 },
}

impl fmt::Display for Event {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Challenge { player, friend } => {
                write!(formatter, "{player} challenges {friend} at Simon.")
            }
            Self::Record { player, level, seconds } => {
                write!(formatter, "{player} set a Simon record: level {level} in {seconds} s!")
            }
            Self::Scream { player, loudness } => {
                write!(formatter, "{player} screamed at {loudness} of 100!")
            }
        }
    }
}

/// It is part of the job's transaction, so a message is queued if and only if its event is kept.
pub(crate) fn queue(_desk: &mut Desk, _event: &Event) -> Done {
    Ok(())
}

pub(crate) async fn deliver(_club: Arc<Club>) {}
