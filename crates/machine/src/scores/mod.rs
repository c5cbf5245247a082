//! High scores: noticing them in play, finding them in a replay, and the tables that hold them.
//!
//! This computer's tables and a club's are both built from these parts. A game needs no code for
//! either, beyond reporting its score or its [`crate::Lap`].

mod keeper;
mod table;

pub use keeper::{Course, Score, ScoreKeeper};
pub use table::{Measure, ScoreRow, ScoreTable};
