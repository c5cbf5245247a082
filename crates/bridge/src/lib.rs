//! Plays the arcade's games on real boards, over a serial line.
pub mod screen;
