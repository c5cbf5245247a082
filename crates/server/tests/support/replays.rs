//! Replays and works for tests to send.

#![allow(dead_code, reason = "each test program uses its own part of this")]

use arcade_cartridge::Cartridge;
use arcade_machine::{FileBundle, Machine, Recording, Script, Setup};
use arcade_online::Work;

use crate::support::catalog;

const REPEAT_DEMO: &str = include_str!("../../../../assets/t3/repeat.inputs");
/// The ticks in which Repeat's demo passes two rounds, and four.
pub const TWO_ROUNDS: u32 = 500;
pub const FOUR_ROUNDS: u32 = 1100;

/// Plays `inputs` with seed 0, and returns the text of the replay.
pub fn record(game: &str, settings: &[(&str, &str)], inputs: &str, ticks: u32) -> String {
    let mut setup = Setup::new(catalog().find(game).unwrap(), 0);
    settings.iter().for_each(|(key, value)| setup.set(key, value).unwrap());
    setup.load(&FileBundle::default()).unwrap();
    let mut machine = Machine::new(setup.clone());
    let mut recording = Recording::new(setup);
    let mut player = Script::parse(inputs.as_bytes()).unwrap().play();
    (0..ticks).for_each(|_| recording.play_unseen(&player.next_input(), &mut machine));
    recording.replay().to_text().unwrap()
}

/// Records Repeat's demo, with `more` inputs.
pub fn repeat(ticks: u32, more: &str) -> String {
    record("t3/repeat", &[], &format!("{REPEAT_DEMO}\n{more}"), ticks)
}

/// Records the whole demo of Repeat with these settings.
pub fn repeat_with(settings: &[(&str, &str)]) -> String {
    record("t3/repeat", settings, REPEAT_DEMO, FOUR_ROUNDS)
}

/// Returns a level whose exit is `distance` cells to the right of its start.
pub fn level(title: &str, distance: usize) -> String {
    let way = format!(".@{}E..", ".".repeat(distance));
    let [sky, ground] = [".", "#"].map(|cell| cell.repeat(way.len()));
    format!("(version: 1, title: {title:?}, rows: [{sky:?}, {way:?}, {ground:?}])")
}

/// Records a run to the exit of a level from [`level`], which begins after `wait` ticks.
pub fn run_through(level: &str, wait: u32) -> String {
    record("loser-corps", &[("level", level)], &format!("{wait} right down"), wait + 300)
}

pub fn cartridge(title: &str) -> Work {
    let source = format!("# Breadboard Cartridge\n# title: {title}\n# players: 2\n");
    let game = catalog().find("cartridge").unwrap();
    Work::of(&Cartridge::new("game", &source).setup(game).unwrap()).unwrap()
}
