//! The rules of a battle. They know nothing of screens, seats or files.

mod battle;
mod build;
mod computer;
mod element;
mod fighter;
#[cfg(test)]
mod tests;

pub(crate) use battle::{Battle, Happening, Impact, OVERTIME_AFTER};
pub(crate) use build::{Build, CERTAIN, Class, Condition, Effect, Move, Stat};
pub use computer::Strength;
pub(crate) use element::{Element, Matchup};
pub(crate) use fighter::Fighter;
