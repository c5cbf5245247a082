//! Notices the scores that a machine makes.

use super::Measure;
use crate::{Machine, Request};

/// A score that was made without rewinding or slowing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    /// The id of the game that was scored in.
    pub game: &'static str,
    /// The course that was finished, if the score is a time.
    pub course: Option<Course>,
    /// The points, or the ticks.
    pub value: i64,
    /// The tick on which the attempt began. A score that grows during one attempt is reported
    /// again, with the same tick.
    pub from_tick: u32,
}

/// The course of a finished [`crate::Lap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// The [`crate::Lap::course`].
    pub id: String,
    /// The [`crate::Lap::title`].
    pub title: String,
    /// The [`crate::Lap::setting`].
    pub setting: (&'static str, String),
}

impl Score {
    /// Returns what the score counts.
    pub fn measure(&self) -> Measure {
        if self.course.is_some() { Measure::Ticks } else { Measure::Points }
    }

    /// Returns a key that is the same for all scores of one game and course.
    pub fn table_key(&self) -> String {
        match &self.course {
            Some(course) => format!("{}:{}", self.game, course.id),
            None => self.game.into(),
        }
    }

    /// Returns whether this score is better than `other`, which must be of the same table.
    pub fn beats(&self, other: &Self) -> bool {
        self.measure().order(self.value) < self.measure().order(other.value)
    }
}

/// Watches a machine for scores.
#[derive(Clone, Debug, Default)]
pub struct ScoreKeeper {
    attempt_from_tick: u32,
    was_lap_finished: bool,
}

impl ScoreKeeper {
    /// Notes the tick that `machine` has just run, and returns the best score that it made.
    pub fn watch(&mut self, machine: &Machine) -> Option<Score> {
        let from_tick = self.attempt_from_tick;
        if machine.assistance().has_just_started_afresh() {
            self.attempt_from_tick = machine.ticks().saturating_sub(1);
        }
        let lap = machine.lap().filter(|lap| lap.is_finished);
        let was_lap_finished = std::mem::replace(&mut self.was_lap_finished, lap.is_some());
        if !machine.assistance().allows_records() {
            return None;
        }
        let own_game = machine.setup().game().id;
        if let Some(lap) = lap.filter(|_| !was_lap_finished) {
            let setting = (lap.setting.0, lap.setting.1.into());
            let course = Course { id: lap.course.into(), title: lap.title.into(), setting };
            let value = lap.ticks.into();
            return Some(Score { game: own_game, course: Some(course), value, from_tick });
        }
        let points = machine.requests().iter().filter_map(|request| match *request {
            Request::Score { game, score } => Some((score.into(), game)),
            Request::GameOver(score) => Some((score?, own_game)),
            _ => None,
        });
        points.max().map(|(value, game)| Score { game, course: None, value, from_tick })
    }
}
