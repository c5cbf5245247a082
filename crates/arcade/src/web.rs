//! What the page calls.

use arcade_cabinet::{Launch, LocalFiles};
use arcade_machine::{FileBundle, Replay, Setup};
use arcade_online::Link;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::games::catalog;

/// Starts the cabinet on the canvas `#arcade`: in the game with this id, or else in the launcher.
/// With a `link` to a club it goes there, unless the game is not one that is played online.
#[wasm_bindgen]
pub fn start(game: Option<String>, link: Option<String>) -> Result<(), JsError> {
    let game = game.map(|id| catalog().find(&id)).transpose()?;
    let launch = match (game, link.filter(|_| game.is_none_or(|game| game.online.is_some()))) {
        (game, Some(link)) => Launch::club(Link::parse(&link)?, game),
        (Some(game), None) => Launch::game(Setup::new(game, 0), None),
        (None, None) => Launch::launcher(),
    };
    arcade_cabinet::run(catalog(), launch)?;
    Ok(())
}

/// Plays a replay file without showing it, checks its digest, and gives the final state hash.
#[wasm_bindgen(js_name = verifyReplay)]
pub fn verify_replay(file: &[u8]) -> Result<String, JsError> {
    Ok(format!("{:016x}", Replay::parse(file, &catalog())?.verify()?.state_hash()))
}

/// Takes the files of a folder that the player has picked. Each path starts with the folder's name.
#[wasm_bindgen(js_name = receiveFolder)]
pub fn receive_folder(paths: Vec<String>, contents: Vec<Uint8Array>) {
    let mut files = FileBundle::default();
    paths.iter().zip(contents).for_each(|(path, bytes)| files.insert(path, bytes.to_vec()));
    let name = paths.first().and_then(|path| path.split('/').next()).unwrap_or_default();
    LocalFiles::receive_folder(name.into(), files);
}
