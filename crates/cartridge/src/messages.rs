//! What passes between the arcade and its own interpreter, a line of JSON each. Both are always of
//! the same build.

use serde::{Deserialize, Serialize};

use crate::Cartridge;

/// The modules that the interpreter has, which hide any file of the same name.
pub const LIBRARY: &[&str] =
    &["t3", "math", "random", "urandom", "time", "utime", "micropython", "sys", "gc", "__future__"];
pub const MEMORY_LIMIT_BYTES: usize = 256 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Nothing of the cartridge runs until the first tick.
    Start { cartridge: Cartridge, seed: u64, rules: u32 },
    /// With a bit for each button that is held: left, right, up, down, A, B.
    Tick(u8),
    /// In place of a tick: only compile each module.
    Check,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    /// To [`Order::Start`]. The time limit runs from here.
    Ready,
    Tick(Outputs),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outputs {
    /// Red, green and blue, in the order of the chain.
    pub leds: [[u8; 3]; 9],
    pub pitch: u16,
    pub duty: u16,
    pub printed: String,
    pub status: Status,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Running,
    Ended,
    Failed(String),
}
