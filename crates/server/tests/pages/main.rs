//! The club's pages and chat messages, through a real server.

#[path = "../support/history.rs"]
mod history;
#[path = "../support/replays.rs"]
mod replays;
#[path = "../support/mod.rs"]
mod support;

mod access;
mod cards;
mod chat;
mod delays;
mod http;
mod mock;
mod owner;
mod play;
mod rosters;
mod scores;
mod shelf;
mod storage;
mod tables;
