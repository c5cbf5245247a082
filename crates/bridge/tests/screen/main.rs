//! The screen stream and its three decoders. Those tests that need MicroPython or a C++ compiler
//! are ignored by `cargo test` and run by `cargo xtask test`.

mod codec;
mod python;
mod runs;
mod scenes;
