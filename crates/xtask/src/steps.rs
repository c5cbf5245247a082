//! Announces each step of a long command, and prints their times at the end.

use std::fmt::Write;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

pub(crate) struct Steps {
    started: Instant,
    finished: Mutex<Vec<FinishedStep>>,
}

struct FinishedStep {
    name: &'static str,
    time: Duration,
    has_passed: bool,
}

/// Runs a command that is made of steps, and prints their times whether or not it succeeds.
pub(crate) fn timed(command: impl FnOnce(&Steps) -> Result<()>) -> Result<()> {
    let steps = Steps { started: Instant::now(), finished: Mutex::default() };
    let result = command(&steps);
    let finished = steps.finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    eprint!("\n{}", table(&finished, steps.started.elapsed()));
    result
}

impl Steps {
    pub(crate) fn run<T>(&self, name: &'static str, step: impl FnOnce() -> Result<T>) -> Result<T> {
        eprintln!("\n[{}] {name}", minutes_and_seconds(self.started.elapsed()));
        let started = Instant::now();
        let result = step();
        let step = FinishedStep { name, time: started.elapsed(), has_passed: result.is_ok() };
        self.finished.lock().unwrap_or_else(PoisonError::into_inner).push(step);
        result
    }
}

fn table(steps: &[FinishedStep], total: Duration) -> String {
    let mut table = String::new();
    for step in steps {
        let verdict = if step.has_passed { "" } else { " (not passed)" };
        let _ = writeln!(table, "{:>6}  {}{verdict}", minutes_and_seconds(step.time), step.name);
    }
    let _ = writeln!(table, "{:>6}  in all", minutes_and_seconds(total));
    table
}

fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_gives_each_time_and_marks_the_step_that_failed() {
        let step = |name, seconds, has_passed| FinishedStep {
            name,
            time: Duration::from_secs(seconds),
            has_passed,
        };
        let steps = [step("Format", 3, true), step("Rust tests", 605, false)];
        assert_eq!(
            table(&steps, Duration::from_secs(608)),
            "  0:03  Format\n 10:05  Rust tests (not passed)\n 10:08  in all\n"
        );
    }
}
