//! The shelf of levels that the player has made or been given. Its format is the same for any game.

use std::io;

use arcade_machine::{Catalog, FileBundle, Game, LevelDraft, Setup, read_versioned, shorten};
use serde::{Deserialize, Serialize};

use super::platform;
use super::storage::{Format, ReadError, Store, fresh_id, to_ron};

const FORMAT_VERSION: u32 = 1;
pub(crate) const MAX_LEVELS: usize = 200;
/// A browser gives the page about 5 MB in all, and levels must leave room there for the save.
const MAX_BYTES: usize = if platform::IS_DESKTOP { 8 << 20 } else { 2 << 20 };

/// One level on the shelf.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OwnLevel {
    /// A number that stays the same when the level is edited.
    pub(crate) id: u64,
    pub(crate) game: String,
    /// The title and the course are copied from the text, so that a list need not open each level.
    pub(crate) title: String,
    pub(crate) course: Option<String>,
    pub(crate) text: String,
}

impl OwnLevel {
    pub(crate) fn new(id: u64, game: Game, draft: &dyn LevelDraft) -> Self {
        Self {
            id,
            game: game.id.into(),
            title: shorten(draft.title()),
            course: draft.course(),
            text: draft.text().into(),
        }
    }

    /// Returns a loaded setup that plays the level. An error is a phrase for the player.
    pub(crate) fn setup(&self, catalog: &Catalog) -> Result<Setup, String> {
        let game = catalog.find(&self.game).map_err(|error| error.to_string())?;
        let mut setup = Setup::for_level(game, &self.text).map_err(|error| error.to_string())?;
        setup.load(&FileBundle::default()).map_err(|error| error.to_string())?;
        Ok(setup)
    }
}

/// The contents of `levels.ron`, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Levels(pub(crate) Vec<OwnLevel>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelsFile {
    version: u32,
    levels: Vec<OwnLevel>,
}

impl Format for Levels {
    const FILE_NAME: &str = "levels.ron";
    const TITLE: &str = "Your shelf of levels";

    fn parse(bytes: &[u8], _: &dyn Store) -> Result<Self, ReadError> {
        Ok(Self(read_versioned::<LevelsFile>(bytes, FORMAT_VERSION)?.levels))
    }

    fn to_text(&self, _: &dyn Store) -> io::Result<String> {
        to_ron(&LevelsFile { version: FORMAT_VERSION, levels: self.0.clone() })
    }
}

impl Levels {
    pub(crate) fn of(&self, game: Game) -> impl Iterator<Item = &OwnLevel> {
        self.0.iter().filter(move |level| level.game == game.id)
    }

    pub(crate) fn find(&self, id: u64) -> Option<&OwnLevel> {
        self.0.iter().find(|level| level.id == id)
    }

    /// Finds the level that has this text, apart from space at its ends.
    pub(crate) fn with_text(&self, text: &str) -> Option<&OwnLevel> {
        self.0.iter().find(|level| level.text.trim() == text.trim())
    }

    /// Stores a new version of a level, whose text was `before` when it was last stored. If another
    /// window has changed it since, both versions stay, and the new one gets `spare_id`.
    pub(crate) fn put(&mut self, level: OwnLevel, before: Option<&str>, spare_id: u64) {
        match self.0.iter_mut().find(|old| old.id == level.id) {
            Some(old) if before == Some(&old.text) || old.text == level.text => *old = level,
            Some(_) => {
                self.0.retain(|other| other.id != spare_id);
                self.0.push(OwnLevel { id: spare_id, ..level });
            }
            None => self.0.push(level),
        }
    }

    /// Adds those of `others` that are not on the shelf yet.
    pub(crate) fn join(&mut self, others: &[OwnLevel]) {
        for level in others {
            if self.with_text(&level.text).is_none() {
                self.put(level.clone(), None, fresh_id());
            }
        }
    }

    /// Fails if `change` would take the shelf over a limit. The error is a phrase for the player.
    pub(crate) fn check_room(&self, change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let size = |shelf: &Self| shelf.0.iter().map(|level| level.text.len()).sum::<usize>();
        let mut changed = self.clone();
        change(&mut changed);
        let has_too_many = changed.0.len() > MAX_LEVELS.max(self.0.len());
        if has_too_many || size(&changed) > MAX_BYTES.max(size(self)) {
            return Err(format!(
                "your levels would be over the limit of {MAX_LEVELS}, or of {} MiB in all",
                MAX_BYTES >> 20
            ));
        }
        Ok(())
    }
}
