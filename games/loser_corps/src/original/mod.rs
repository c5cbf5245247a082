//! Reads the original game's files, from a player's own copy. None of them ships with the arcade.

mod bytes;
mod cast;
mod kinds_file;
mod level;
mod map;
mod sprite;

pub(crate) use cast::cast_from;
pub(crate) use kinds_file::KindsFile;
pub(crate) use level::level_from;
pub(crate) use map::MapFile;
pub use sprite::Sprite;
