//! Gives files to the player: in the data folder on the desktop, and as downloads in a browser.

use std::io;

use arcade_machine::Game;

use super::notices::Notices;
use super::storage::Store;

/// Names a file after a game, such as `t3-dice.png`.
pub(crate) fn name_for(game: Game, extension: &str) -> String {
    format!("{}.{extension}", game.id.replace('/', "-"))
}

/// Makes the start of a file's name from any title, such as `my-level` from "My Level!".
pub(crate) fn stem_for(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
    if stem.is_empty() { "untitled".into() } else { stem }
}

/// Gives the player a file, and tells them where it went or why it did not.
pub(crate) fn hand_out(
    name: &str,
    bytes: io::Result<Vec<u8>>,
    store: &dyn Store,
    notices: &mut Notices,
) {
    match bytes.and_then(|bytes| store.hand_out(name, &bytes)) {
        Ok(place) => notices.confirm(format!("Saved as {place}.")),
        Err(error) => notices.post(format!("{name} cannot be saved: {error}.")),
    }
}
