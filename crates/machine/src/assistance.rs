//! Tracks whether the player has rewound or slowed the game, which rules out setting a record.

use arcade_devices::{InputEvent, TickInput};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Chance;

/// Whether the current attempt has been rewound, loaded or slowed. A host keeps no score from such
/// an attempt, and a game should announce no record for it.
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Assistance {
    is_assisted: bool,
    is_slowed: bool,
    /// The seed for the next attempt, which the last rewind supplied.
    next_seed: Option<u64>,
    /// Whether an attempt began on this tick. It is for the host, and is not part of the state.
    #[serde(skip)]
    has_just_started_afresh: bool,
}

impl Assistance {
    /// Returns whether the current attempt may set a record.
    pub fn allows_records(self) -> bool {
        !self.is_assisted
    }

    /// Returns whether the host has said that the game runs slower than usual.
    pub fn is_slowed(self) -> bool {
        self.is_slowed
    }

    /// Starts a new attempt, which may set records unless the game is still slowed, and reseeds
    /// `chance` after a rewind. Call it once nothing is left of earlier attempts. A game that never
    /// calls it sets no records after a rewind until it is restarted.
    pub fn start_afresh(&mut self, chance: &mut Chance) {
        self.is_assisted = self.is_slowed;
        self.has_just_started_afresh = true;
        if let Some(seed) = self.next_seed.take() {
            *chance = Chance::new(seed);
        }
    }

    pub(crate) fn has_just_started_afresh(self) -> bool {
        self.has_just_started_afresh
    }

    pub(crate) fn advance(&mut self, input: &TickInput) {
        self.has_just_started_afresh = false;
        for (_, event) in &input.events {
            match *event {
                InputEvent::Rewound(seed) => {
                    self.is_assisted = true;
                    self.next_seed = Some(seed);
                }
                InputEvent::Slowed(is_slowed) => {
                    self.is_assisted |= is_slowed;
                    self.is_slowed = is_slowed;
                }
                _ => {}
            }
        }
    }
}
