//! Best times and medals. The host keeps them as a setting: `gatehouse:1840:5 dungeon:2911:0`.

use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use crate::options::PROGRESS;
use crate::pack::LEVEL_FILES;

pub(super) fn plugin(app: &mut App) {
    let saved = app.world().resource::<Setup>().get(PROGRESS);
    app.insert_state_resource(Progress::read(saved));
}

pub(crate) fn follow_save(inputs: Res<Inputs>, mut progress: ResMut<Progress>) {
    if let Some(saved) = inputs.saved(PROGRESS) {
        *progress = Progress::read(saved);
    }
}

/// Counts the medals of both campaigns.
pub(crate) fn count_medals(setup: &Setup) -> u32 {
    let progress = Progress::read(setup.get(PROGRESS));
    let records = LEVEL_FILES.iter().filter_map(|(level, _)| progress.record(level));
    records.map(|record| record.medals.count_ones()).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) ticks: u32,
    /// One bit for each medal found, in the order of the level's rows and columns.
    pub(crate) medals: u8,
}

impl Record {
    /// The record of a level finished in a run that sets no records. It still unlocks the next
    /// level.
    pub(crate) const PASSED: Self = Self { ticks: u32::MAX, medals: 0 };

    pub(crate) fn has_time(&self) -> bool {
        self.ticks != Self::PASSED.ticks
    }
}

/// The saved records, with one entry for each level. The entries stay as text, so that one which
/// this version does not understand is kept unchanged.
#[derive(Resource, Serialize, Deserialize)]
pub(crate) struct Progress(Vec<String>);

impl Progress {
    fn read(saved: &str) -> Self {
        Self(saved.split_whitespace().map(String::from).collect())
    }

    pub(crate) fn record(&self, level: &str) -> Option<Record> {
        self.0.iter().find_map(|entry| parse_entry(entry, level))
    }

    /// Keeps the better time and every medal, and asks the host to save them.
    pub(crate) fn add(&mut self, level: &str, run: Record, requests: &mut Requests) {
        self.keep_best(level, run);
        requests.send(Request::Remember { key: PROGRESS, value: self.0.join(" ") });
    }

    fn keep_best(&mut self, level: &str, run: Record) {
        let best = self.record(level).unwrap_or(run);
        self.0.retain(|entry| parse_entry(entry, level).is_none());
        self.0.push(format!("{level}:{}:{}", run.ticks.min(best.ticks), run.medals | best.medals));
    }
}

/// Merges two saved values, keeping each level's best. Without `with_records`, the offered entries
/// only unlock levels.
pub(crate) fn merge(kept: &str, offered: &str, with_records: bool) -> String {
    let mut progress = Progress::read(kept);
    for entry in offered.split_whitespace() {
        let level = entry.split(':').next().unwrap_or_default();
        match parse_entry(entry, level) {
            Some(run) => progress.keep_best(level, if with_records { run } else { Record::PASSED }),
            None if progress.0.iter().any(|known| known == entry) => {}
            None => progress.0.push(entry.into()),
        }
    }
    progress.0.join(" ")
}

fn parse_entry(entry: &str, level: &str) -> Option<Record> {
    let (ticks, medals) = entry.strip_prefix(level)?.strip_prefix(':')?.split_once(':')?;
    Some(Record { ticks: ticks.parse().ok()?, medals: medals.parse().ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merging_keeps_the_best_of_both_and_an_assisted_run_only_opens_levels() {
        let (kept, offered) = ("a:100:1 later?", "a:90:4 b:50:7 later?");
        assert_eq!(merge(kept, offered, true), "later? a:90:5 b:50:7");
        let assisted = merge(kept, offered, false);
        assert_eq!(assisted, "later? a:100:1 b:4294967295:0");
        assert_eq!(merge(&assisted, "b:70:2", true), "later? a:100:1 b:70:2");
    }
}
