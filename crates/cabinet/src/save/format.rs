//! What is saved, as it is written in RON.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::boards::Choice;
use crate::comfort::Comfort;
use crate::controls::Remaps;
use crate::monitor::MonitorSettings;

pub(super) const FORMAT_VERSION: u32 = 1;
pub(crate) const MAX_VOLUME: u8 = 10;

/// Unknown fields are refused, because dropping them at the next write would lose them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Save {
    version: u32,
    pub(crate) volume: u8,
    pub(crate) muted: bool,
    pub(crate) fullscreen: bool,
    pub(crate) monitor: MonitorSettings,
    /// By game id.
    pub(crate) best_scores: BTreeMap<String, u32>,
    /// By game family, then by key.
    pub(crate) game_settings: BTreeMap<String, BTreeMap<String, String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) boards: Vec<Choice>,
    #[serde(skip_serializing_if = "Remaps::is_empty")]
    pub(crate) controls: Remaps,
    #[serde(skip_serializing_if = "Comfort::is_default")]
    pub(crate) comfort: Comfort,
}

impl Default for Save {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            volume: 6,
            muted: false,
            fullscreen: false,
            monitor: MonitorSettings::default(),
            best_scores: BTreeMap::new(),
            game_settings: BTreeMap::new(),
            boards: vec![],
            controls: Remaps::new(),
            comfort: Comfort::default(),
        }
    }
}

impl Save {
    pub(crate) fn offer_score(&mut self, game: &str, score: u32) {
        let best = self.best_scores.entry(game.into()).or_default();
        *best = score.max(*best);
    }

    /// From 0 to [`MAX_VOLUME`], whatever the file says.
    pub(crate) fn volume(&self) -> u8 {
        self.volume.min(MAX_VOLUME)
    }
}
