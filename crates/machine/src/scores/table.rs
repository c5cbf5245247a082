//! A table of high scores.

use arcade_devices::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

/// What a table's scores count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    /// Points, of which more is better.
    Points,
    /// The time to finish, in ticks, of which fewer is better.
    Ticks,
}

impl Measure {
    /// Returns a number by which scores sort with the best first.
    pub fn order(self, score: i64) -> i64 {
        match self {
            // This reverses the order, and unlike a minus sign it cannot overflow.
            Self::Points => !score,
            Self::Ticks => score,
        }
    }

    /// Formats a score for people. A time has minutes, seconds and hundredths.
    pub fn describe(self, score: i64) -> String {
        let per_second = i64::from(TICKS_PER_SECOND);
        let seconds = score / per_second;
        let hundredths = score % per_second * 100 / per_second;
        match self {
            Self::Points => score.to_string(),
            Self::Ticks => format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60),
        }
    }
}

/// The best scores in one game, level or cartridge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreTable {
    /// What tells this table from the others.
    pub key: String,
    /// The id of the game.
    pub game: String,
    /// The name of the game, level or cartridge.
    pub title: String,
    /// What the scores count.
    pub measure: Measure,
    /// The rows, best first.
    pub rows: Vec<ScoreRow>,
}

/// One score in a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreRow {
    /// The number by which its replay is found.
    pub id: u64,
    /// The player's name or initials.
    pub player: String,
    /// The points, or the ticks.
    pub score: i64,
    /// The tick of the replay at which this attempt begins.
    pub from_tick: u32,
}

impl ScoreTable {
    /// Returns the index that `score` would take. Of equal scores, the earlier one stays ahead.
    pub fn index_for(&self, score: i64) -> usize {
        let order = |score| self.measure.order(score);
        self.rows.iter().take_while(|row| order(row.score) <= order(score)).count()
    }

    /// Adds a row, in place of any with the same id, and keeps the best `max_rows`.
    pub fn offer(&mut self, row: ScoreRow, max_rows: usize) {
        self.rows.retain(|old| old.id != row.id);
        self.rows.insert(self.index_for(row.score), row);
        self.rows.truncate(max_rows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Offers each pair of an id and a score, and returns the ids that remain in a table of three.
    fn ranked(measure: Measure, offers: &[(u64, i64)]) -> Vec<u64> {
        let (key, game, title) = Default::default();
        let mut table = ScoreTable { key, game, title, measure, rows: vec![] };
        for &(id, score) in offers {
            table.offer(ScoreRow { id, player: String::new(), score, from_tick: 0 }, 3);
        }
        table.rows.iter().map(|row| row.id).collect()
    }

    #[test]
    fn more_points_and_fewer_ticks_come_first_and_a_tie_goes_to_the_earlier() {
        let offers = [(1, 5), (2, i64::MAX), (3, 5), (4, i64::MIN)];
        assert_eq!(ranked(Measure::Points, &offers), [2, 1, 3]);
        assert_eq!(ranked(Measure::Ticks, &offers), [4, 1, 3]);
    }

    #[test]
    fn a_score_that_grows_keeps_its_one_row() {
        assert_eq!(ranked(Measure::Points, &[(1, 2), (2, 1), (2, 3)]), [2, 1]);
    }

    #[test]
    fn a_time_shows_minutes_seconds_and_hundredths() {
        assert_eq!(Measure::Ticks.describe(61 * 60 + 3), "1:01.05");
    }
}
