//! A machine's only source of randomness.

use bevy_ecs::prelude::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

/// The seeded generator. Replays depend on its exact draws, which `rand`'s ranges do not promise
/// to keep between versions, so the ranges are made here.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Chance(ChaCha8Rng);

impl Chance {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// A number from 0 up to but not including `bound`, each equally likely; 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        let bound = bound.max(1);
        let unbiased_draws = u32::MAX - u32::MAX % bound;
        loop {
            let draw = self.0.next_u32();
            if draw < unbiased_draws {
                return draw % bound;
            }
        }
    }

    /// One of `items`, each equally likely.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }
}
