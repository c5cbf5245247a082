//! What the club passes to everyone in a room: a level of the host's own, or a level or a cartridge
//! from the club's shelf.

use std::sync::OnceLock;

use arcade_machine::{Game, shorten};

use crate::protocol::{LEVEL_OPTION, Options, level_hash};
use crate::work::unpack_text;

/// The last level that the club has passed on.
#[derive(Default)]
pub(crate) struct SharedLevel {
    hash: String,
    /// The level's text, or `None` if it came damaged.
    text: Option<String>,
    title: OnceLock<String>,
}

impl SharedLevel {
    pub(crate) fn unpack(packed: &str) -> Self {
        Self { hash: level_hash(packed), text: unpack_text(packed), title: OnceLock::new() }
    }

    /// Returns the text of the level that a room's options name, or `None` if they name none.
    pub(crate) fn text_for(&self, options: &Options) -> Result<Option<&str>, String> {
        let Some(hash) = options.get(LEVEL_OPTION) else { return Ok(None) };
        let text = self.text.as_deref().filter(|_| *hash == self.hash);
        text.map(Some).ok_or("it did not arrive whole".into())
    }

    /// Returns the title of the level that a room's options name, or `None` if they name none.
    pub(crate) fn title_for(&self, game: Game, options: &Options) -> Option<&str> {
        let Ok(text) = self.text_for(options) else { return Some("missing") };
        let (kit, text) = game.levels.zip(text)?;
        let read_title = || (kit.open)(text).map(|draft| shorten(draft.title()));
        Some(self.title.get_or_init(|| read_title().unwrap_or("unreadable".into())))
    }
}
