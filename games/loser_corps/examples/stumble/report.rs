//! Counts how the tries ended, and prints the totals and the worst places.

use std::cmp::Reverse;
use std::io::{self, Write};

use crate::attempt::Outcome;
use crate::support::Place;

const WORST_PLACES_SHOWN: usize = 5;

/// The results of all the tries at one stretch of the run.
pub struct Stretch {
    start: Place,
    tries: u32,
    deaths: u32,
    /// The tries that survived, but lost more energy than the recorded run does here.
    wounds: u32,
}

impl Stretch {
    /// Creates a stretch that has not been tried yet.
    pub fn starting_at(start: Place) -> Self {
        Self { start, tries: 0, deaths: 0, wounds: 0 }
    }

    /// Counts one try. `flawless` is how the same stretch goes without any mistakes.
    pub fn count(&mut self, outcome: Outcome, flawless: Outcome) {
        self.tries += 1;
        if outcome.has_died {
            self.deaths += 1;
        } else if outcome.energy_lost > flawless.energy_lost {
            self.wounds += 1;
        }
    }
}

/// Prints the totals of the whole run, and then the stretches where most tries died or got hurt.
pub fn print(stretches: &[Stretch]) -> io::Result<()> {
    let mut out = io::stdout();
    let tries = stretches.iter().map(|stretch| stretch.tries).sum();
    let deaths = stretches.iter().map(|stretch| stretch.deaths).sum();
    let wounds = stretches.iter().map(|stretch| stretch.wounds).sum();
    writeln!(
        out,
        "{tries} tries: {:.1}% died, and another {:.1}% got hurt",
        percent(deaths, tries),
        percent(wounds, tries)
    )?;

    let mut worst: Vec<_> =
        stretches.iter().filter(|stretch| stretch.deaths + stretch.wounds > 0).collect();
    worst.sort_by_key(|stretch| Reverse((stretch.deaths, stretch.wounds)));
    for stretch in worst.iter().take(WORST_PLACES_SHOWN) {
        writeln!(
            out,
            "from column {}, row {}: {:.0}% died, {:.0}% got hurt",
            stretch.start.column,
            stretch.start.row,
            percent(stretch.deaths, stretch.tries),
            percent(stretch.wounds, stretch.tries)
        )?;
    }
    Ok(())
}

fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole)
}
