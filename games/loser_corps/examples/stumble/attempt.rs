//! Plays some buttons, and sees what becomes of the hero.

use arcade_devices::{Buttons, TickInput};
use arcade_machine::Machine;
use serde_json::Value;

use crate::support::number;

const TANK_ENERGY: i64 = 100;
/// The game's summary is slow to make, so the hero is looked at only this often.
const LOOK_TICKS: usize = 10;

/// What became of the hero in one try.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub has_died: bool,
    pub energy_lost: i64,
}

/// Holds each of `buttons` for one tick, and then puts the machine back as it was.
pub fn attempt(machine: &mut Machine, buttons: &[Buttons]) -> Outcome {
    let start = machine.snapshot();
    let mut outcome = Outcome::default();
    let mut energy_before = total_energy(&machine.summary());
    for between_looks in buttons.chunks(LOOK_TICKS) {
        for held in between_looks {
            machine.tick(&TickInput::holding(held.iter()));
        }
        let state = machine.summary();
        let energy = total_energy(&state);
        // Energy that is picked up later does not make up for a wound.
        outcome.energy_lost += (energy_before - energy).max(0);
        outcome.has_died = number(&state["players"][0], "deaths") > 0;
        energy_before = energy;
        if outcome.has_died || state["screen"] != "playing" {
            break;
        }
    }
    machine.restore(&start).expect("the snapshot is this machine's own");
    outcome
}

fn total_energy(state: &Value) -> i64 {
    let hero = &state["players"][0];
    number(hero, "energy") + TANK_ENERGY * number(hero, "tanks")
}
