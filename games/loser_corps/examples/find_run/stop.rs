//! The stops that a run is asked to make on its way to the exit.

use std::str::FromStr;

use serde_json::Value;

use crate::support::{Place, number};

const MAX_MEDALS: u8 = 8;
/// All places that are at least this far from a stop count as equally remote.
const FURTHEST_TILES: u64 = 100;

/// Something that the run must do before it goes on.
pub enum Stop {
    /// The run collects this medal, counted from 1 in reading order.
    Medal(u8),
    /// The run stands in this tile.
    Tile(Place),
}

impl Stop {
    /// Returns the bit that the game's summary has for this stop's medal, or 0 if it has no medal.
    pub fn medal_bit(&self) -> i64 {
        match self {
            Self::Medal(medal) => 1 << (medal - 1),
            Self::Tile(_) => 0,
        }
    }

    /// Returns 0 when the hero is at this stop's tile, and more the further away they are. It is
    /// always 0 for a medal, which the search looks for everywhere alike.
    pub fn remoteness(&self, state: &Value) -> u32 {
        let Self::Tile(place) = self else { return 0 };
        let hero = Place::of_hero(state);
        let tiles = hero.column.abs_diff(place.column).max(hero.row.abs_diff(place.row));
        tiles.min(FURTHEST_TILES).pow(2) as u32 / 8
    }

    /// Returns whether the stop has been made. The hero must also be alive and on the ground, so
    /// that the next search does not start in the middle of a fatal fall.
    pub fn is_made(&self, state: &Value) -> bool {
        let hero = &state["players"][0];
        let is_standing = hero["grounded"] == true && hero["deaths"] == 0;
        is_standing
            && match self {
                Self::Medal(_) => number(state, "medals") & self.medal_bit() != 0,
                Self::Tile(place) => Place::of_hero(state) == *place,
            }
    }
}

impl FromStr for Stop {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tile = |(column, row): (&str, &str)| {
            Some(Self::Tile(Place { column: column.parse().ok()?, row: row.parse().ok()? }))
        };
        let medal = text.parse().ok().filter(|medal| (1..=MAX_MEDALS).contains(medal));
        medal.map(Self::Medal).or_else(|| text.split_once(',').and_then(tile)).ok_or_else(|| {
            format!("{text} is neither a medal from 1 to {MAX_MEDALS} nor a COLUMN,ROW")
        })
    }
}
