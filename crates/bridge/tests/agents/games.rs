//! Whole games
