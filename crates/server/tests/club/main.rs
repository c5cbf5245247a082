//! Tests a real club on loopback, with players who send raw JSON and with real clients.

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
mod watching;
