//! The parts of a club that every game shares. They reach a game only through [`Referee`].

pub(crate) mod chat;
mod checks;
pub(crate) mod clock;
mod club;
mod database;
mod delays;
mod dispatch;
mod error;
pub(crate) mod hub;
pub(crate) mod listener;
pub(crate) mod members;
pub(crate) mod pages;
pub(crate) mod referee;
pub(crate) mod secrets;
pub(crate) mod settings;
mod shelf;
pub(crate) mod site;
pub(crate) mod socket;
mod stalls;
mod store;
pub(crate) mod tables;
mod transaction;

/// What nearly every file of the server needs, and all that a simple referee does.
pub(crate) mod prelude {
    pub(crate) use std::sync::Arc;

    pub(crate) use arcade_online::protocol::{PlayerId, Presence, Reason, ToPlayer};
    pub(crate) use rusqlite::Connection;
    pub(crate) use serde::Deserialize;
    pub(crate) use serde_json::{Value, json};

    pub(crate) use super::clock::{self, Millis, SECOND};
    pub(crate) use super::club::Club;
    pub(crate) use super::database::queries::Queries;
    pub(crate) use super::error::{Error, Result, StartResult, deny, malformed, refuse};
    pub(crate) use super::pages::http::{HttpError, HttpResult};
    pub(crate) use super::referee::Referee;
    pub(crate) use super::transaction::Transaction;
    pub(crate) use super::{secrets, settings};
}
