//! The five seconds after a record.

use arcade_devices::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

pub(crate) const SCREAM_TICKS: u32 = 5 * TICKS_PER_SECOND;

/// With the fall below, ten presses a second hold about three quarters of the meter.
const LEVEL_PER_PRESS: u16 = 6000;
/// The meter loses this fraction of its level on each tick.
const FALL_DIVISOR: u16 = 32;

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Voice {
    Microphone,
    Buttons,
}

impl Voice {
    /// As exports spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Microphone => "microphone",
            Self::Buttons => "buttons",
        }
    }
}

/// A level meter that remembers nothing but its peak.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Meter {
    pub(crate) voice: Voice,
    pub(crate) level: u16,
    pub(crate) peak: u16,
}

impl Meter {
    pub(crate) fn new(voice: Voice) -> Self {
        Self { voice, level: 0, peak: 0 }
    }

    /// One tick, with the microphone's level if it gave one and whether any button was pressed.
    pub(crate) fn advance(&mut self, heard: Option<u16>, is_pressed: bool) {
        let fallen = self.level - self.level.div_ceil(FALL_DIVISOR);
        self.level = match self.voice {
            Voice::Microphone => fallen.max(heard.unwrap_or(0)),
            // One a tick, or a forearm laid on the keyboard would beat any thumb.
            Voice::Buttons => fallen.saturating_add(if is_pressed { LEVEL_PER_PRESS } else { 0 }),
        };
        self.peak = self.peak.max(self.level);
    }
}

/// A level from 0 to 100. The square root gives a quiet voice some of the ring.
pub fn loudness(level: u16) -> u32 {
    (u32::from(level) * 10_000 / u32::from(u16::MAX)).isqrt()
}
