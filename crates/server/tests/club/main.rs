//! A real club on loopback, met by players who speak its JSON and by real clients.

mod cheating;
mod clients;
mod crashes;
mod crowd;
mod limits;
mod matches;
mod members;
mod profemon;
mod rooms;
mod simon;
mod steps;
#[path = "../support/mod.rs"]
mod support;
mod visitor;
