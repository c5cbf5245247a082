//! Finds the scores in a replay.

use std::collections::BTreeMap;

use arcade_devices::InputEvent;

use super::{Recording, Replay, Shortening};
use crate::script::Change;
use crate::{Machine, Request, Score, ScoreKeeper, SettingError};

/// Why a replay's scores do not count. Each message is a phrase for the player.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoringError {
    /// The player had help somewhere in it.
    #[error("it was rewound, slowed or loaded from a saved state")]
    Assisted,
    /// Its digest is wrong.
    #[error("it does not play as it was recorded, so it was edited or damaged")]
    Doctored,
    /// The game failed, for this reason.
    #[error("the game stopped: {0}")]
    Failed(String),
    /// The caller gave up.
    #[error("it takes too long to check")]
    TooSlow,
}

/// A score, and a replay that ends as it is made.
#[derive(Clone, Debug)]
pub struct RecordedScore {
    /// The score. Its ticks are those of `replay`.
    pub score: Score,
    /// The replay.
    pub replay: Replay,
}

impl Replay {
    /// Returns whether the run was rewound, slowed or loaded from a state at any point.
    pub fn is_assisted(&self) -> bool {
        use InputEvent::{Rewound, Slowed};
        let mut changes = self.script.0.iter().map(|line| &line.change);
        changes.any(|change| matches!(change, Change::Event(Rewound(_) | Slowed(true))))
    }

    /// Plays the whole replay, checks it, and returns its best score in each table. `is_late` is
    /// asked after each tick whether to give up.
    pub fn best_scores(
        &self,
        is_late: impl Fn() -> bool,
    ) -> Result<Vec<RecordedScore>, ScoringError> {
        self.play_for_scores(Some(self.digest), is_late)
    }

    /// Does as [`Self::best_scores`] for a replay whose settings have changed since it was recorded,
    /// so that it need not match its digest.
    pub fn best_scores_as_it_now_plays(
        &self,
        is_late: impl Fn() -> bool,
    ) -> Result<Vec<RecordedScore>, ScoringError> {
        self.play_for_scores(None, is_late)
    }

    /// Returns the same inputs with these settings back at their defaults. It may play otherwise.
    pub fn without_settings(&self, keys: &[&str]) -> Result<Self, SettingError> {
        let mut replay = self.clone();
        keys.iter().for_each(|key| replay.setup.unset(key));
        replay.setup.load(&self.setup.files().cloned().unwrap_or_default())?;
        Ok(replay)
    }

    fn play_for_scores(
        &self,
        digest: Option<u64>,
        is_late: impl Fn() -> bool,
    ) -> Result<Vec<RecordedScore>, ScoringError> {
        if self.is_assisted() {
            return Err(ScoringError::Assisted);
        }
        let mut machine = Machine::new(self.setup.clone());
        let mut recording = Recording::new(self.setup.clone());
        let mut keeper = ScoreKeeper::default();
        let mut inputs = self.inputs();
        let mut bests = BTreeMap::new();
        for _ in 0..self.ticks {
            recording.play_unseen(&inputs.next_input(), &mut machine);
            for request in machine.requests() {
                if let Request::Fail(cause) = request {
                    return Err(ScoringError::Failed(cause.clone()));
                }
            }
            if let Some(score) = keeper.watch(&machine)
                && bests.get(&score.table_key()).is_none_or(|(best, _)| score.beats(best))
            {
                bests.insert(score.table_key(), (score, recording.mark()));
            }
            if is_late() {
                return Err(ScoringError::TooSlow);
            }
        }
        if digest.is_some_and(|digest| digest != recording.replay().digest) {
            return Err(ScoringError::Doctored);
        }
        let cut = |(score, mark)| {
            let mut recording = recording.clone();
            recording.rewind(mark);
            Shortening::new(RecordedScore { score, replay: recording.replay().clone() }).finish()
        };
        Ok(bests.into_values().map(cut).collect())
    }
}
