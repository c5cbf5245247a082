//! The list of games.

use arcade_machine::{Catalog, Game};

pub(crate) const CARTRIDGE: Game =
    arcade_cartridge::game(|app| arcade_cartridge::plugin(app, crate::interpreter::start));

/// Returns every game, in the launcher's order. To add a game, add an entry here.
pub(crate) fn catalog() -> Catalog {
    [
        arcade_loser_corps::GAMES,
        arcade_profemon::GAMES,
        arcade_simon::GAMES,
        arcade_t3::GAMES,
        &[CARTRIDGE],
    ]
    .concat()
    .into_iter()
    .collect()
}
