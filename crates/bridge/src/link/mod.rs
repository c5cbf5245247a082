//! The PC's end of the protocol. It is given the time and the bytes, and does no I/O.

mod flights;
mod handshake;
mod outbox;
mod play;
mod session;

use std::time::Duration;

pub(crate) use handshake::Handshake;
pub(crate) use session::Session;

/// A little under a whole number of 60 Hz frames, so that rounding never costs one more.
const KEEP_ALIVE: Duration = Duration::from_millis(95);
