//! Tests that play Loser Corps through its buttons and check its summary and its screen.

mod bots;
mod campaign;
mod cast;
mod damaged;
mod editing;
mod items;
mod maps;
mod movement;
mod multiplayer;
mod original;
mod own_levels;
mod races;
mod spoken;
mod warnings;

use arcade_devices::{Button, TickInput};
use arcade_machine::{Chance, FileBundle, Machine, Request, Setup};
use maps::MapBuilder;
use serde_json::{Value, json};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/loser_corps");
const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared");

/// Builds and loads a setup. `settings` holds `key=value` pairs, separated by spaces.
fn try_setup(settings: &str, files: &FileBundle) -> Result<Setup, String> {
    let mut setup = Setup::new(arcade_loser_corps::GAMES[0], 0);
    for (key, value) in settings.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        setup.set(key, value).map_err(|error| error.to_string())?;
    }
    setup.load(files).map(|()| setup).map_err(|error| error.to_string())
}

fn one_file(path: &str, bytes: impl Into<Vec<u8>>) -> FileBundle {
    let mut files = FileBundle::default();
    files.insert(path, bytes.into());
    files
}

/// Returns the text of a level in our own format, with `fields` before its rows.
fn level_text(fields: &str, rows: &[&str]) -> String {
    format!("(\nversion: 1,\n{fields}\nrows: {rows:#?},\n)")
}

fn random_input(chance: &mut Chance, input: &mut TickInput) {
    use Button::*;
    for seat in &mut input.seats {
        for button in [Left, Right, Up, Down, A, B, X] {
            if chance.below(if button == B { 4 } else { 24 }) == 0 {
                seat.held.set(button, !seat.held.contains(button));
            }
        }
    }
}

struct Game {
    machine: Machine,
    requests: Vec<Request>,
}

impl Game {
    fn open(settings: &str, files: &FileBundle) -> Self {
        Self { machine: Machine::new(try_setup(settings, files).unwrap()), requests: vec![] }
    }

    fn level(settings: &str, fields: &str, rows: &[&str]) -> Self {
        Self::open(
            &format!("map=test.ron {settings}"),
            &one_file("test.ron", level_text(fields, rows)),
        )
    }

    fn step(&mut self, input: &TickInput) {
        self.machine.tick(input);
        self.requests.extend_from_slice(self.machine.requests());
    }

    fn hold(&mut self, buttons: &[Button], ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.step(&TickInput::holding(buttons.iter().copied())));
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(&[], ticks)
    }

    fn tap(&mut self, button: Button) -> &mut Self {
        self.hold(&[button], 1).wait(1)
    }

    fn state(&self, key: &str) -> Value {
        self.machine.summary()[key].take()
    }

    /// Returns a number from the first player's summary.
    fn hero(&self, key: &str) -> i64 {
        self.state("players")[0][key].as_i64().unwrap()
    }

    fn actors(&self, kind: &str) -> Vec<Value> {
        self.state("actors")
            .as_array()
            .unwrap()
            .iter()
            .filter(|actor| actor["kind"] == kind)
            .cloned()
            .collect()
    }

    /// Returns a number from the summary of the first actor of a kind.
    fn actor(&self, kind: &str, key: &str) -> i64 {
        self.actors(kind)[0][key].as_i64().unwrap()
    }

    /// Holds `buttons` for `ticks`, and returns the value of `read` after each tick.
    fn watch<T>(&mut self, buttons: &[Button], ticks: u32, read: impl Fn(&Self) -> T) -> Vec<T> {
        (0..ticks).map(|_| read(self.hold(buttons, 1))).collect()
    }

    fn picture(&mut self, seat: usize) -> u64 {
        self.machine.draw();
        self.machine.devices(seat).screen.unwrap().pixel_hash()
    }
}
