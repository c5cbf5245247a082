//! The interpreter that runs one T3 cartridge: RustPython, with the library in `runtime/`.
//!
//! It is meant to be killed. The desktop runs it in a child process and a page in a Worker, and
//! `arcade_cartridge` keeps watch on it.

mod host;
mod math;
#[cfg(not(target_arch = "wasm32"))]
mod process;
mod session;

use std::alloc::System;

use cap::Cap;

#[cfg(not(target_arch = "wasm32"))]
pub use process::serve;
#[doc(hidden)]
pub use session::Session;

/// It has no limit until a cartridge starts, so the rest of a program is not held to one.
#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);
