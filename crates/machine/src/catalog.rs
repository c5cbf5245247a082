//! The games that a program offers.

use bevy_ecs::prelude::*;

use crate::Game;
use crate::names::{nearest, shorten};

/// No game has the id that was asked for.
#[derive(Debug, thiserror::Error)]
#[error("unknown game {typed:?}; did you mean {nearest:?}?")]
pub struct UnknownGame {
    typed: String,
    nearest: &'static str,
}

/// The registered games, in the launcher's order.
#[derive(Resource, Clone, Debug)]
pub struct Catalog(Vec<Game>);

impl Catalog {
    /// Every game.
    pub fn games(&self) -> &[Game] {
        &self.0
    }

    /// The game with this id, in any letter case.
    pub fn find(&self, id: &str) -> Result<Game, UnknownGame> {
        self.0.iter().find(|game| game.id.eq_ignore_ascii_case(id)).copied().ok_or_else(|| {
            let nearest = nearest(id, self.0.iter().map(|game| game.id)).unwrap_or_default();
            UnknownGame { typed: shorten(id), nearest }
        })
    }
}

impl FromIterator<Game> for Catalog {
    fn from_iter<I: IntoIterator<Item = Game>>(games: I) -> Self {
        Self(games.into_iter().collect())
    }
}
