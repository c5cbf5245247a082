//! Settings that make every game easier to see, to hear or to keep up with.

mod flashes;

use serde::{Deserialize, Serialize};

use crate::navigation::stepped;
pub(crate) use flashes::Steadier;

const SPEED_PERCENTS: [u32; 4] = [25, 50, 75, 100];
const SCALE_PERCENTS: [u32; 5] = [75, 100, 115, 130, 150];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Comfort {
    /// Each lit LED wears a shape for its hue.
    pub(crate) color_marks: bool,
    pub(crate) reduced_flashing: bool,
    pub(crate) sound_sign: bool,
    speed_percent: u32,
    scale_percent: u32,
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            color_marks: false,
            reduced_flashing: false,
            sound_sign: false,
            speed_percent: 100,
            scale_percent: 100,
        }
    }
}

impl Comfort {
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// Within the menu's range, whatever the file says.
    pub(crate) fn speed_percent(&self) -> u32 {
        self.speed_percent.clamp(SPEED_PERCENTS[0], 100)
    }

    /// Within the menu's range, whatever the file says.
    pub(crate) fn scale_percent(&self) -> u32 {
        self.scale_percent.clamp(SCALE_PERCENTS[0], SCALE_PERCENTS[SCALE_PERCENTS.len() - 1])
    }

    pub(crate) fn step_speed(&mut self, step: i8) {
        self.speed_percent = stepped(SPEED_PERCENTS, self.speed_percent(), step);
    }

    pub(crate) fn step_scale(&mut self, step: i8) {
        self.scale_percent = stepped(SCALE_PERCENTS, self.scale_percent(), step);
    }
}
