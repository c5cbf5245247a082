//! Keeps the player's best run on each course, and gives the open game its ghost.

use std::io;

use arcade_machine::{Ghost, Machine, Measure, Run, read_versioned};
use serde::{Deserialize, Serialize};

use super::RunningGame;
use crate::base::levels::{Levels, MAX_LEVELS, OwnLevel};
use crate::base::prelude::*;
use crate::base::storage::{self, Format, ReadError, Store, to_ron};

const FORMAT_VERSION: u32 = 1;
/// How many runs are kept of levels that are neither built in nor on the shelf, such as a level
/// from a link, or one that has been edited since.
const MAX_LOOSE_RUNS: usize = MAX_LEVELS;

pub(super) fn plugin(app: &mut App) {
    let give = give_ghost.run_if(in_state(Screen::LocalGame));
    app.add_plugins(storage::plugin::<BestRuns>)
        .init_resource::<RacedRuns>()
        .add_systems(OnEnter(Screen::Launcher), |mut raced: ResMut<RacedRuns>| raced.0.clear())
        .add_systems(Update, give.in_set(CabinetSystems::Act));
}

/// The contents of `ghosts.ron`. The run that was set last is at the end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct BestRuns(pub(crate) Vec<Run>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RunsFile {
    version: u32,
    runs: Vec<Run>,
}

/// Runs from a replay, which are raced in place of the player's own until they leave the game.
#[derive(Resource, Default)]
pub(crate) struct RacedRuns(pub(crate) Vec<Run>);

impl Format for BestRuns {
    const FILE_NAME: &str = "ghosts.ron";
    const TITLE: &str = "Your file of best runs";

    fn parse(bytes: &[u8], _: &dyn Store) -> Result<Self, ReadError> {
        Ok(Self(read_versioned::<RunsFile>(bytes, FORMAT_VERSION)?.runs))
    }

    fn to_text(&self, _: &dyn Store) -> io::Result<String> {
        to_ron(&RunsFile { version: FORMAT_VERSION, runs: self.0.clone() })
    }
}

impl BestRuns {
    pub(crate) fn on(&self, game: &str, course: &str) -> Option<&Run> {
        quickest(&self.0, game, course)
    }

    /// Formats a level's best time, if it has been finished.
    pub(crate) fn describe_best_on(&self, level: &OwnLevel) -> Option<String> {
        Some(Measure::Ticks.describe(self.on(&level.game, level.course.as_ref()?)?.ticks.into()))
    }

    /// Keeps `run` if it is the quickest on its course.
    pub(crate) fn offer(&mut self, run: &Run) {
        let best = self.on(&run.game, &run.course);
        if run.ticks > 0 && best.is_none_or(|best| run.ticks < best.ticks) {
            self.0.retain(|old| old.game != run.game || old.course != run.course);
            self.0.push(run.clone());
        }
    }

    /// Forgets the oldest runs of loose levels, if there are too many.
    fn forget_loose(&mut self, shelved_courses: &[String]) {
        let is_loose = |run: &Run| !run.is_built_in && !shelved_courses.contains(&run.course);
        let loose_count = self.0.iter().filter(|run| is_loose(run)).count();
        let mut excess = loose_count.saturating_sub(MAX_LOOSE_RUNS);
        self.0.retain(|run| {
            let is_forgotten = excess > 0 && is_loose(run);
            excess -= usize::from(is_forgotten);
            !is_forgotten
        });
    }
}

/// Stores a run that the player has just finished, if it is their best.
pub(super) fn keep(run: Run, best_runs: &mut Stored<BestRuns>, levels: &Levels) {
    let shelved: Vec<_> = levels.0.iter().filter_map(|level| level.course.clone()).collect();
    best_runs.edit(move |runs| {
        runs.offer(&run);
        runs.forget_loose(&shelved);
    });
}

fn quickest<'a>(runs: &'a [Run], game: &str, course: &str) -> Option<&'a Run> {
    runs.iter().filter(|run| run.game == game && run.course == course).min_by_key(|run| run.ticks)
}

fn give_ghost(
    best_runs: Res<Stored<BestRuns>>,
    raced: Res<RacedRuns>,
    mut machine: Single<&mut Machine, With<RunningGame>>,
) {
    // A finished run keeps its ghost, so that the result is compared with the old best.
    let Some(lap) = machine.lap().filter(|lap| !lap.is_finished) else { return };
    let game = machine.setup().game().id;
    let wanted = match quickest(&raced.0, game, lap.course) {
        Some(run) => Some((run, false)),
        None => best_runs.get().on(game, lap.course).map(|run| (run, true)),
    };
    if machine.ghost().map(|ghost| (&ghost.run, ghost.is_own_best)) != wanted {
        machine.set_ghost(wanted.map(|(run, is_own_best)| Ghost::new(run.clone(), is_own_best)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_oldest_runs_of_loose_levels_are_forgotten() {
        let run = |number: usize| {
            let fields = format!("course: \"{number}\", is_built_in: {}", number == 0);
            ron::from_str(&format!("(game: \"g\", {fields}, ticks: 9, flags: {{}}, path: \"\")"))
        };
        let mut runs = BestRuns((0..MAX_LOOSE_RUNS + 4).map(|it| run(it).unwrap()).collect());
        runs.forget_loose(&["2".into()]);
        let oldest: Vec<_> = runs.0.iter().take(3).map(|run| run.course.as_str()).collect();
        assert_eq!((oldest, runs.0.len()), (vec!["0", "2", "4"], MAX_LOOSE_RUNS + 2));
    }
}
