//! A player's side of a club: the connection, the lobby, rooms and rollback.
//!
//! It names no game. A host gives a [`Client`] the time and the player's input, and gets
//! [`Event`]s back, among them the machines to show.

mod client;
mod connection;
mod history;
mod link;
mod play;
#[doc(hidden)]
pub mod protocol;
mod rollback;
mod socket;
mod vetting;

pub use client::{Client, Event};
pub use connection::{Credentials, PresenceSender, Status};
#[doc(hidden)]
pub use history::History;
pub use link::{ClubAddress, Link, LinkError};
#[doc(hidden)]
pub use rollback::Rollback;
