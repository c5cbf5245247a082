//! High scores: this computer's tables, signing them, and watching or racing any row of these
//! tables or of a club's.

mod format;
mod keeping;
mod opening;
mod pages;
mod racing;
mod signing;

use crate::base::prelude::*;
use crate::base::storage;
pub(crate) use format::HighScores;
pub(crate) use pages::SHOW_SCORES;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        storage::plugin::<HighScores>,
        keeping::plugin,
        opening::plugin,
        pages::plugin,
        racing::plugin,
        signing::plugin,
    ));
}
