//! The club's pages and chat messages, through a real server.

#[path = "../support/mod.rs"]
mod support;

mod cards;
mod chat;
mod http;
mod mock;
mod owner;
mod play;
mod rosters;
mod scores;
mod storage;
