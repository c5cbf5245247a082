//! The list of games.

use arcade_machine::Catalog;

/// Every game, in the launcher's order. A new game is one more entry here.
pub(crate) fn catalog() -> Catalog {
    [arcade_t3::GAMES, arcade_simon::GAMES, arcade_profemon::GAMES, arcade_loser_corps::GAMES]
        .concat()
        .into_iter()
        .collect()
}
