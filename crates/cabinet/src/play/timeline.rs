//! A game's history: a replay of all of it, and snapshots of the last half minute for rewinding.

use std::collections::VecDeque;

use arcade_devices::{TICKS_PER_SECOND, TickInput};
use arcade_machine::{
    MAX_REPLAY_TICKS, Machine, Recording, RecordingMark, RunRecorder, ScoreKeeper, Snapshot,
};

use super::SharedOutcome;

/// The ticks between snapshots. Rewinding goes back one snapshot a tick, so this is also its speed.
const SNAPSHOT_EVERY_TICKS: u32 = 2;
const MAX_SNAPSHOTS: usize = (30 * TICKS_PER_SECOND / SNAPSHOT_EVERY_TICKS) as usize;
const MAX_SNAPSHOT_BYTES: usize = 32 << 20;

pub(super) struct Timeline {
    pub(super) recording: Recording,
    pub(super) runs: RunRecorder,
    pub(super) scores: ScoreKeeper,
    recent: VecDeque<(Snapshot, RecordingMark)>,
    recent_bytes: usize,
    /// Where to leave the replay when this timeline ends, if the program has asked for it.
    pub(super) report_to: Option<SharedOutcome>,
}

impl Drop for Timeline {
    fn drop(&mut self) {
        if let Some(outcome) = &self.report_to {
            outcome.lock().replay = Some(self.recording.replay().clone());
        }
    }
}

impl Timeline {
    pub(super) fn new(recording: Recording) -> Self {
        Self {
            recording,
            runs: RunRecorder::default(),
            scores: ScoreKeeper::default(),
            recent: VecDeque::new(),
            recent_bytes: 0,
            report_to: None,
        }
    }

    /// Takes a snapshot for rewinding, if one is due. Call this before each tick.
    pub(super) fn remember(&mut self, machine: &Machine) {
        if !machine.has_snapshots() || !machine.ticks().is_multiple_of(SNAPSHOT_EVERY_TICKS) {
            return;
        }
        let snapshot = machine.snapshot();
        self.recent_bytes += snapshot.size();
        self.recent.push_back((snapshot, self.recording.mark()));
        while self.recent.len() > MAX_SNAPSHOTS || self.recent_bytes > MAX_SNAPSHOT_BYTES {
            self.recent_bytes -= self.recent.pop_front().map_or(0, |(old, _)| old.size());
        }
    }

    /// Adds a tick to the recording. Call this after the tick has been drawn. Recording stops one
    /// tick past the replay limit, which is enough for the replay to be refused as too long.
    pub(super) fn record(&mut self, input: &TickInput, machine: &Machine) {
        if self.recording.replay().ticks() <= MAX_REPLAY_TICKS {
            self.recording.push(input, machine);
        }
    }

    /// Goes back by up to `steps` snapshots, and says whether it has gone back at all.
    pub(super) fn rewind(&mut self, machine: &mut Machine, steps: u32) -> bool {
        let step_back = |_| {
            let (snapshot, mark) = self.recent.pop_back()?;
            self.recent_bytes -= snapshot.size();
            machine.restore(&snapshot).ok().map(|()| self.recording.rewind(mark))
        };
        (0..steps).map_while(step_back).count() > 0
    }
}
