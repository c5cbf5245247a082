//! What the `find_run` and `stumble` examples share.

use std::error::Error;

use arcade_machine::{FileBundle, Machine, Setup};
use serde_json::Value;

const TILE_PIXELS: i64 = 32;
const HERO_WIDTH_PIXELS: i64 = 32;
const HERO_HEIGHT_PIXELS: i64 = 36;

/// A tile of the level. Columns and rows count from 1, as in the warnings of `arcade inspect`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub column: i64,
    pub row: i64,
}

impl Place {
    /// Returns the tile that the hero's feet are in.
    pub fn of_hero(state: &Value) -> Self {
        let hero = &state["players"][0];
        Self {
            column: (number(hero, "x") + HERO_WIDTH_PIXELS / 2) / TILE_PIXELS + 1,
            row: (number(hero, "y") + HERO_HEIGHT_PIXELS - 1) / TILE_PIXELS + 1,
        }
    }
}

/// Starts a game for one player on the level in the file at `path`.
pub fn open_level(path: &str) -> Result<Machine, Box<dyn Error>> {
    let mut setup = Setup::new(arcade_loser_corps::GAMES[0], 0);
    let mut files = FileBundle::default();
    files.insert(path, read_file(path)?);
    setup.set("map", path)?;
    setup.load(&files)?;
    Ok(Machine::new(setup))
}

/// Reads a whole file. An error names the file.
pub fn read_file(path: &str) -> Result<Vec<u8>, String> {
    std::fs::read(path).map_err(|error| format!("cannot read {path}: {error}"))
}

/// Returns the number under `key` in a part of the game's summary, or 0 if there is none.
pub fn number(value: &Value, key: &str) -> i64 {
    value[key].as_i64().unwrap_or(0)
}
