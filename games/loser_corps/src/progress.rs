//! Best times and medals. The host keeps them as a setting: `gatehouse:1840:5 dungeon:2911:0`.

use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use crate::options::PROGRESS;

pub(super) fn plugin(app: &mut App) {
    let saved = app.world().resource::<Setup>().get(PROGRESS);
    app.insert_state_resource(Progress(saved.split_whitespace().map(String::from).collect()));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) ticks: u32,
    /// One bit a medal, in reading order.
    pub(crate) medals: u8,
}

/// The entries stay text, so that one this version does not understand is kept as it is.
#[derive(Resource, Serialize, Deserialize)]
pub(crate) struct Progress(Vec<String>);

impl Progress {
    pub(crate) fn record(&self, level: &str) -> Option<Record> {
        self.0.iter().find_map(|entry| parse_entry(entry, level))
    }

    /// Keeps the better time and every medal, and asks the host to save them.
    pub(crate) fn add(&mut self, level: &str, run: Record, requests: &mut Requests) {
        let best = self.record(level).unwrap_or(run);
        self.0.retain(|entry| parse_entry(entry, level).is_none());
        self.0.push(format!("{level}:{}:{}", run.ticks.min(best.ticks), run.medals | best.medals));
        requests.send(Request::Remember { key: PROGRESS, value: self.0.join(" ") });
    }
}

fn parse_entry(entry: &str, level: &str) -> Option<Record> {
    let (ticks, medals) = entry.strip_prefix(level)?.strip_prefix(':')?.split_once(':')?;
    Some(Record { ticks: ticks.parse().ok()?, medals: medals.parse().ok()? })
}
