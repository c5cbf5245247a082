//! A level as a link: `#level=`, and then a version, the game's id and the packed text, with dots
//! between them. A browser sends that part of a link to no server.

use super::MAX_LEVEL_BYTES;
use crate::{Catalog, FileBundle, Game, Setup, check_link, pack, unpack};

const KEY: &str = "#level=";
const VERSION: u32 = 1;

/// Returns a link to the arcade's `page` that holds the whole level.
pub fn level_to_link(page: &str, game: Game, text: &str) -> Result<String, String> {
    check_link(format!("{page}{}", level_to_fragment(game, text)))
}

/// Returns the part of a level's link from the `#` on, however long it is.
pub fn level_to_fragment(game: Game, text: &str) -> String {
    format!("{KEY}{VERSION}.{}.{}", game.id, pack(text.as_bytes()))
}

/// Returns the setup that plays a link's level, or `None` if it is not a level's link. An error is
/// a phrase for the player.
pub fn level_from_link(link: &str, catalog: &Catalog) -> Option<Result<Setup, String>> {
    let fragment: String = link.split_once(KEY)?.1.split_whitespace().collect();
    Some(read_fragment(&fragment, catalog))
}

fn read_fragment(fragment: &str, catalog: &Catalog) -> Result<Setup, String> {
    const DAMAGED: &str = "the level's link is damaged or cut off";
    let (version, rest) = fragment.split_once('.').ok_or(DAMAGED)?;
    if version.parse::<u32>().map_err(|_| DAMAGED)? > VERSION {
        return Err("the level's link is from a newer arcade".into());
    }
    let (game, packed) = rest.split_once('.').ok_or(DAMAGED)?;
    let game = catalog.find(game).map_err(|error| error.to_string())?;
    let bytes = unpack(packed, MAX_LEVEL_BYTES).ok_or(DAMAGED)?;
    let text = String::from_utf8(bytes).map_err(|_| DAMAGED)?;
    let mut setup = Setup::for_level(game, &text).map_err(|error| error.to_string())?;
    setup.load(&FileBundle::default()).map_err(|error| error.to_string())?;
    Ok(setup)
}
