//! Chat messages for challenges, records and screams.

mod channel;
mod courier;
mod post;
mod queue;
mod wording;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use channel::{Channel, TELEGRAM_API};
pub(crate) use courier::deliver;
pub(crate) use queue::{queue, redirect, report};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event {
    Challenge { player: String, friend: String },
    Record { player: String, level: u8, seconds: String },
    Scream { player: String, loudness: u32 },
    Test,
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
            Self::Test => write!(formatter, "This is a test message from Breadboard Arcade."),
        }
    }
}
