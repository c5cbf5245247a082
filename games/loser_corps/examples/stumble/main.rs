//! Judges how hard a level is, by playing its recorded run with imperfect presses:
//! `cargo run --release --example stumble -- LEVEL.ron RUN.inputs [SEED]`.
//!
//! From many points along the run, it plays the next moments again and again with fresh mistakes.
//! It prints how many of those tries die or get hurt, and where. A try never corrects a mistake as
//! a person would, so use the figures to compare levels, and not to predict anybody's deaths.

mod attempt;
mod mistakes;
mod report;
#[path = "../support/mod.rs"]
mod support;

use std::error::Error;

use arcade_devices::{Buttons, TickInput};
use arcade_machine::{Chance, Machine, Script};

use attempt::attempt;
use report::Stretch;
use support::{Place, open_level, read_file};

const USAGE: &str = "usage: stumble LEVEL.ron RUN.inputs [SEED]";
/// The time from the start of one stretch of the run to the start of the next.
const SPACING_TICKS: usize = 30;
/// The length of a stretch, which is enough to miss a jump and fall into a pit.
const STRETCH_TICKS: usize = 90;
const TRIES_PER_STRETCH: usize = 40;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let mut machine = open_level(&arguments.next().ok_or(USAGE)?)?;
    let run = read_run(&arguments.next().ok_or(USAGE)?)?;
    let seed = arguments.next().map_or(Ok(0), |seed| seed.parse()).map_err(|_| USAGE)?;
    let mut chance = Chance::new(seed);

    let mut stretches = vec![];
    for start in (0..run.len()).step_by(SPACING_TICKS) {
        let recorded = &run[start..run.len().min(start + STRETCH_TICKS)];
        stretches.push(judge_stretch(&mut machine, recorded, &mut chance));
        for held in recorded.iter().take(SPACING_TICKS) {
            machine.tick(&TickInput::holding(held.iter()));
        }
    }
    let end = machine.summary();
    if end["screen"] != "result" || end["players"][0]["deaths"] != 0 {
        return Err("the run does not reach this level's exit without dying".into());
    }
    report::print(&stretches)?;
    Ok(())
}

/// Returns the buttons that an inputs file holds for player 1, on each of its ticks.
fn read_run(path: &str) -> Result<Vec<Buttons>, Box<dyn Error>> {
    let script = Script::parse(&read_file(path)?)?;
    let last_tick = script.last_tick().ok_or("the run presses no buttons")?;
    let mut player = script.play();
    Ok((0..=last_tick).map(|_| player.next_input().seats[0].held).collect())
}

/// Plays the `recorded` buttons many times with mistakes, and leaves the machine as it found it.
fn judge_stretch(machine: &mut Machine, recorded: &[Buttons], chance: &mut Chance) -> Stretch {
    let mut stretch = Stretch::starting_at(Place::of_hero(&machine.summary()));
    let flawless = attempt(machine, recorded);
    for _ in 0..TRIES_PER_STRETCH {
        let outcome = attempt(machine, &mistakes::add_to(recorded, chance));
        stretch.count(outcome, flawless);
    }
    stretch
}
