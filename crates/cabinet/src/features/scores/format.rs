//! The file of this computer's high scores.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use arcade_machine::{Catalog, Replay, ScoreRow, ScoreTable, read_versioned};
use serde::{Deserialize, Serialize};

use crate::base::platform;
use crate::base::storage::{Format, ReadError, Store, to_ron};

const FORMAT_VERSION: u32 = 1;
pub(super) const MAX_ROWS: usize = 10;
/// The most tables. The one that has gone longest without a new score makes way for another.
const MAX_TABLES: usize = 1000;
/// The room for replays, of which the lowest rows' go first. A browser has about 5 MB in all.
const MAX_REPLAY_BYTES: usize = if platform::IS_DESKTOP { 4 << 20 } else { 1 << 19 };
/// What a row shows until somebody signs it.
pub(super) const UNSIGNED: &str = "???";

/// The contents of `scores.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HighScores {
    version: u32,
    /// The initials that were used last.
    pub(super) initials: String,
    /// The tables, with the one that has the newest score first.
    pub(crate) tables: Vec<ScoreTable>,
    /// The rows' replays, packed, by the id of the row.
    replays: BTreeMap<u64, String>,
}

impl Format for HighScores {
    const FILE_NAME: &str = "scores.ron";
    const TITLE: &str = "Your file of high scores";

    fn parse(bytes: &[u8], _: &dyn Store) -> Result<Self, ReadError> {
        Ok(read_versioned(bytes, FORMAT_VERSION)?)
    }

    fn to_text(&self, _: &dyn Store) -> io::Result<String> {
        to_ron(&Self { version: FORMAT_VERSION, ..self.clone() })
    }
}

impl HighScores {
    pub(super) fn table(&self, key: &str) -> Option<&ScoreTable> {
        self.tables.iter().find(|table| table.key == key)
    }

    /// Returns a row's table, and its index there.
    pub(super) fn locate(&self, row: u64) -> Option<(&ScoreTable, usize)> {
        let index_in = |table: &ScoreTable| table.rows.iter().position(|it| it.id == row);
        self.tables.iter().find_map(|table| Some((table, index_in(table)?)))
    }

    pub(super) fn has_replay(&self, row: u64) -> bool {
        self.replays.contains_key(&row)
    }

    /// Returns a row's replay. An error is a phrase for the player.
    pub(crate) fn replay(&self, row: u64, catalog: &Catalog) -> Result<Replay, String> {
        let packed = self.replays.get(&row).ok_or("its replay was too large to keep")?;
        Replay::from_packed(packed, catalog).map_err(|error| error.to_string())
    }

    /// Enters the rows of `table` in the table that has its key, with those of `replays` that are
    /// theirs. A row that is there already is updated, and keeps its initials.
    pub(super) fn enter(&mut self, table: &ScoreTable, replays: &BTreeMap<u64, String>) {
        let old = self.tables.extract_if(.., |old| old.key == table.key).next();
        let mut joined =
            ScoreTable { rows: old.map(|old| old.rows).unwrap_or_default(), ..table.clone() };
        for row in &table.rows {
            let known = joined.rows.iter().find(|known| known.id == row.id);
            if known.is_some_and(|known| {
                table.measure.order(known.score) <= table.measure.order(row.score)
            }) {
                continue;
            }
            let player = known.unwrap_or(row).player.clone();
            joined.offer(ScoreRow { player, ..row.clone() }, MAX_ROWS);
            self.replays.remove(&row.id);
            self.replays.extend(replays.get(&row.id).map(|replay| (row.id, replay.clone())));
        }
        self.tables.insert(0, joined);
    }

    /// Adds another computer's scores.
    pub(crate) fn join(&mut self, other: &Self) {
        other.tables.iter().rev().for_each(|table| self.enter(table, &other.replays));
        self.trim();
    }

    /// Gives each table whose key is in `new_keys` its new key.
    pub(crate) fn rename_tables(&mut self, new_keys: &BTreeMap<String, String>) {
        for table in &mut self.tables {
            table.key = new_keys.get(&table.key).unwrap_or(&table.key).clone();
        }
    }

    pub(super) fn sign(&mut self, rows: &[u64], initials: &str) {
        self.initials = initials.into();
        let all_rows = self.tables.iter_mut().flat_map(|table| &mut table.rows);
        all_rows.filter(|row| rows.contains(&row.id)).for_each(|row| row.player = initials.into());
    }

    pub(super) fn remove(&mut self, row: u64) {
        self.tables.iter_mut().for_each(|table| table.rows.retain(|it| it.id != row));
        self.trim();
    }

    /// Drops what is over the limits, and the replays of rows that have gone.
    pub(super) fn trim(&mut self) {
        self.tables.retain(|table| !table.rows.is_empty());
        self.tables.truncate(MAX_TABLES);
        let mut room = MAX_REPLAY_BYTES;
        let mut kept = BTreeSet::new();
        for index in 0..MAX_ROWS {
            for row in self.tables.iter().filter_map(|table| table.rows.get(index)) {
                let size = self.replays.get(&row.id).map_or(0, String::len);
                if let Some(left) = room.checked_sub(size) {
                    room = left;
                    kept.insert(row.id);
                }
            }
        }
        self.replays.retain(|row, _| kept.contains(row));
    }

    /// Returns a copy whose replays are safe to share.
    pub(crate) fn to_shared(&self, catalog: &Catalog) -> Self {
        let share = |&row: &u64| {
            let replay = self.replay(row, catalog).ok()?;
            Some((row, replay.to_shared().ok()?.to_packed().ok()?))
        };
        let replays = self.replays.keys().filter_map(share).collect();
        Self { version: FORMAT_VERSION, replays, ..self.clone() }
    }
}

#[cfg(test)]
mod tests {
    use arcade_machine::Measure;

    use super::*;

    #[test]
    fn the_lowest_rows_of_all_tables_lose_their_replays_first_and_keep_their_scores() {
        let mut scores = HighScores::default();
        for (key, ids) in [("old", [1, 2]), ("new", [3, 4])] {
            let row = |id| ScoreRow { id, player: "ADA".into(), score: id as i64, from_tick: 0 };
            let (game, title) = Default::default();
            let rows = ids.map(row).into();
            let table = ScoreTable { key: key.into(), game, title, measure: Measure::Points, rows };
            scores.enter(&table, &ids.map(|id| (id, "x".repeat(MAX_REPLAY_BYTES / 3))).into());
        }
        scores.trim();
        assert_eq!([1, 2, 3, 4].map(|row| scores.has_replay(row)), [false, true, true, true]);
        assert_eq!(scores.locate(1).map(|(table, index)| (&*table.key, index)), Some(("old", 1)));
    }
}
