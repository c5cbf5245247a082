//! The club server: players, rooms, the referees of Simon and Profemon, its pages and its database.
//!
//! ```no_run
//! let server = arcade_server::Server::start(arcade_server::Config::new("my-club".into()))?;
//! println!("http://{}/", server.address());
//! // The club runs on threads of its own, until `server` is dropped.
//! # Ok::<(), arcade_server::ServerError>(())
//! ```

mod clock;
mod club;
mod database;
mod delays;
mod dispatch;
mod hub;
mod listener;
mod members;
mod notify;
mod pages;
mod profemon;
mod pulse;
mod secrets;
mod server;
mod settings;
mod simon;
mod site;
mod socket;

pub use listener::Listening;
pub use server::{Config, DEFAULT_PORT, Server, ServerError};
