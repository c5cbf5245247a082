//! The games that a program offers.

use bevy_ecs::prelude::*;

use crate::file_kind::ron_kind;
use crate::{FileKind, Game, decode_text, unknown_name};

/// No game has the id that was asked for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnknownGame(String);

/// The registered games, in the launcher's order.
#[derive(Resource, Clone, Debug, Default)]
pub struct Catalog(Vec<Game>);

impl Catalog {
    /// Returns the listed games, leaving out the unlisted ones.
    pub fn games(&self) -> &[Game] {
        &self.0[..self.0.partition_point(|game| game.is_listed)]
    }

    /// Finds the game with this id, ignoring letter case.
    pub fn find(&self, id: &str) -> Result<Game, UnknownGame> {
        self.0.iter().find(|game| game.id.eq_ignore_ascii_case(id)).copied().ok_or_else(|| {
            UnknownGame(unknown_name("game", id, self.games().iter().map(|game| game.id)))
        })
    }

    /// Finds the game that reads a file, and the file's kind. Saves and replays give `None`, even
    /// though they may contain a game's files.
    pub fn recognize(&self, path: &str, bytes: &[u8]) -> Option<(Game, FileKind)> {
        let is_ron = decode_text(&bytes[..bytes.len().min(8)]).starts_with('(');
        if is_ron && ron_kind(bytes).is_some_and(|kind| !kind.ends_with("level")) {
            return None;
        }
        let kinds =
            self.0.iter().flat_map(|game| game.file_kinds.iter().map(move |kind| (*game, *kind)));
        kinds.into_iter().find(|(_, kind)| (kind.recognizes)(&path.to_lowercase(), bytes))
    }
}

impl FromIterator<Game> for Catalog {
    fn from_iter<I: IntoIterator<Item = Game>>(games: I) -> Self {
        let mut games: Vec<_> = games.into_iter().collect();
        games.sort_by_key(|game| !game.is_listed);
        Self(games)
    }
}
