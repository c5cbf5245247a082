//! The player's cartridges as the menu lists them, each with a title and a preview.

use arcade_devices::{Rgb, TICKS_PER_SECOND};
use arcade_machine::prelude::*;
use arcade_machine::{Replay, Setting, SettingError, log_line, read_log};
use serde::Deserialize;

use crate::Picture;

pub(crate) const SHELF: Setting =
    Setting::log("cartridges", "The cartridges in the menu, which the arcade lists");
pub(crate) const OPEN_AT: Setting =
    Setting::text("menu", "Skips the splash, and chooses the cartridge with this title");

/// The LEDs around the edge of the display, in clockwise order.
const RING: [usize; 8] = [0, 1, 2, 5, 8, 7, 6, 3];
const CHASE_TICKS: u32 = 6;

#[derive(Deserialize)]
pub(crate) struct Cartridge {
    pub(crate) title: String,
    /// The preview's frames, each as a duration in milliseconds and nine RGB colours.
    frames: Vec<(u32, [[u8; 3]; 9])>,
}

/// The cartridges that the menu lists.
#[derive(Resource)]
pub(crate) struct Shelf(pub(crate) Vec<Cartridge>);

impl Shelf {
    pub(crate) fn read(setup: &Setup) -> Self {
        Self(read_log(setup.get(SHELF.key)).collect())
    }
}

/// Returns a copy of `replay` whose menu has as many cartridges, but neither their titles nor their
/// previews, which are the player's own business.
pub(crate) fn disguise(replay: &Replay) -> Result<Replay, SettingError> {
    let mut setup = replay.setup().clone();
    let shelf = Shelf::read(&setup).0;
    let stand_in = |place: usize| format!("Cartridge {}", place + 1);
    if setup.is_set(OPEN_AT.key) {
        let chosen = shelf.iter().position(|cartridge| cartridge.title == setup.get(OPEN_AT.key));
        setup.set(OPEN_AT.key, &chosen.map(stand_in).unwrap_or_default())?;
    }
    if setup.is_set(SHELF.key) {
        let line = |place| log_line(&serde_json::json!({ "title": stand_in(place), "frames": [] }));
        setup.set(SHELF.key, &(0..shelf.len()).map(line).collect::<Vec<_>>().join("\n"))?;
    }
    Ok(replay.restaged(setup, |_| {}))
}

impl Cartridge {
    /// Returns the picture that the looping preview shows after `ticks`.
    pub(crate) fn preview(&self, ticks: u32) -> Picture {
        let length: u64 = self.frames.iter().map(|&(millis, _)| u64::from(millis)).sum();
        let mut left = (u64::from(ticks) * 1000 / u64::from(TICKS_PER_SECOND))
            .checked_rem(length)
            .unwrap_or(0);
        let is_showing = |&&(millis, _): &&(u32, _)| {
            left.checked_sub(millis.into()).map(|rest| left = rest).is_none()
        };
        match self.frames.iter().find(is_showing).or(self.frames.first()) {
            Some((_, leds)) => leds.map(|[red, green, blue]| Rgb(red, green, blue)),
            None => self.stand_in(ticks),
        }
    }

    /// Draws the preview of a cartridge that has no frames: a light that circles the edge, in a
    /// colour derived from the title.
    fn stand_in(&self, ticks: u32) -> Picture {
        let mix = self
            .title
            .bytes()
            .fold(0_u32, |mix, byte| mix.wrapping_mul(31).wrapping_add(byte.into()))
            % 7
            + 1;
        let [red, green, blue] = [1, 2, 4].map(|bit| if mix & bit == 0 { 4 } else { 60 });
        let mut picture = [Rgb::OFF; 9];
        for behind in 0..3 {
            picture[RING[((ticks / CHASE_TICKS) % 8 + 8 - behind) as usize % 8]] =
                Rgb(red, green, blue).blend(Rgb::OFF, behind, 3);
        }
        picture
    }
}
