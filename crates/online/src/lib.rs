//! A player's side of a club: the connection, the lobby, rooms, rollback, the tables and the
//! shelf.
//!
//! It names no game. A host gives a [`Client`] the time and the player's input, and gets
//! [`Event`]s back, among them the machines to show.

mod client;
mod connection;
mod history;
mod link;
mod lockstep;
mod play;
#[doc(hidden)]
pub mod protocol;
mod rollback;
mod shared_level;
mod socket;
mod spectator;
mod vetting;
mod work;

pub use client::{Client, Event};
pub use connection::{Credentials, PresenceSender, Status};
pub use link::{ClubAddress, Link, LinkError};
pub use work::{Work, WorkFacts};

/// Rollback without a club around it, for the tests, the benchmark and the fuzz targets.
#[cfg(feature = "testing")]
pub mod testing {
    pub use crate::history::History;
    pub use crate::rollback::Rollback;
}
