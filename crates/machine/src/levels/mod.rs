//! What a game offers so that players can make, keep and share levels for it.
//!
//! To a host, a level is one piece of text. The game alone knows what that text means.

mod draft;
mod link;

use bevy_ecs::world::World;

use crate::{FileSource, Files, Game, SettingError, Setup};
pub use draft::{Cell, Edit, LevelDraft, Property, PropertyKind, Stamp};
pub use link::{level_from_link, level_to_fragment, level_to_link};

/// The size limit for a level's text.
pub const MAX_LEVEL_BYTES: usize = 2 << 20;

/// A game's support for players' own levels; see [`Game::with_levels`].
#[derive(Debug)]
pub struct LevelKit {
    /// The key of the text setting that takes a whole level, and plays it.
    pub setting: &'static str,
    /// The key of the setting that chooses one of the game's own levels instead.
    pub built_in_setting: &'static str,
    /// The name of the [`crate::FileKind`] of a level's file.
    pub file_kind: &'static str,
    /// The ending of a level's file name, without the dot.
    pub extension: &'static str,
    /// The level that a player starts a new one from.
    pub starter: &'static str,
    /// Opens a level for editing, even if it cannot be played yet. An error is a phrase for the
    /// player.
    pub open: fn(&str) -> Result<Box<dyn LevelDraft>, String>,
    /// Reads a level's file, and returns its text with any files that it names put inside.
    pub gather: fn(&str, &mut Files) -> Result<String, String>,
    /// Returns the level that a machine is playing, or is about to play.
    pub being_played: fn(&World) -> Option<PlayedLevel<'_>>,
}

/// The level that a machine is playing.
#[derive(Clone, Copy, Debug)]
pub struct PlayedLevel<'a> {
    /// The level's whole text.
    pub text: &'a str,
    /// Whether it comes with the game.
    pub is_built_in: bool,
}

impl LevelKit {
    /// Calls [`Self::gather`] for the file at `path`.
    pub fn read(&self, path: &str, source: &dyn FileSource) -> Result<String, String> {
        (self.gather)(path, &mut Files::new(source))
    }
}

impl Setup {
    /// Creates a setup that plays the level `text`. It has not been loaded.
    pub fn for_level(game: Game, text: &str) -> Result<Self, SettingError> {
        let kit = game.levels.ok_or_else(|| format!("{} takes no levels", game.title))?;
        let mut setup = Self::new(game, 0);
        setup.set(kit.setting, text).map(|()| setup)
    }

    /// Returns the level's text, if this setup was made by [`Self::for_level`].
    pub fn level_text(&self) -> Option<&str> {
        Some(self.get(self.game().levels?.setting)).filter(|text| !text.is_empty())
    }
}
