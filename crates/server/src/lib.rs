//! The club server: players, rooms, the referees of Simon and Profemon, its pages and its database.
//!
//! ```no_run
//! let server = arcade_server::Server::start(arcade_server::Config::new("my-club".into()))?;
//! println!("http://{}/", server.address());
//! server.wait();
//! # Ok::<(), arcade_server::ServerError>(())
//! ```

mod clock;
mod club;
mod database;
mod dispatch;
mod hub;
mod members;
mod notify;
mod pages;
mod profemon;
mod secrets;
mod server;
mod settings;
mod simon;
mod site;
mod socket;

pub use server::{Config, DEFAULT_PORT, Listening, Server, ServerError};
