//! Keeps the builder's environment out of RustPython 0.5.
//!
//! The build script of `rustpython-vm` 0.5 copies every environment variable into the compiled
//! interpreter, and Cargo has no setting that hides variables from a build script. The first thing
//! that the script does is to call `glob::glob`, and nothing else in the arcade uses that crate. So
//! the workspace's `Cargo.toml` puts this crate in its place, and the call starts the script again
//! with an empty environment.
//!
//! RustPython 0.6 has no such fault. Delete this crate on moving to it, which needs Rust 1.96.

#![deny(missing_docs, unsafe_code)]

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, Command};
use std::{env, io, iter};

/// The second run is started inside its output folder, so that it need not know that folder's path.
const CURRENT_FOLDER: &str = ".";

/// Runs the calling build script again with an empty environment, and exits with its result.
///
/// The second run finds no files. The script wants them only to watch them for changes, and a
/// published crate's files never change.
pub fn glob(_pattern: &str) -> io::Result<iter::Empty<io::Result<PathBuf>>> {
    let out_dir = variable("OUT_DIR")?;
    if out_dir == CURRENT_FOLDER {
        return Ok(iter::empty());
    }
    if variable("CARGO_PKG_NAME")? != "rustpython-vm" {
        return Err(io::Error::other(
            "patches/glob is not the real glob; it is only for RustPython",
        ));
    }
    let status = Command::new(env::current_exe()?)
        .current_dir(out_dir)
        .env_clear()
        .env("OUT_DIR", CURRENT_FOLDER)
        .env("TARGET", variable("TARGET")?)
        // With no PATH at all the script would still find Git, and record the builder's branch.
        .env("PATH", CURRENT_FOLDER)
        .status()?;
    process::exit(status.code().unwrap_or(1))
}

fn variable(name: &str) -> io::Result<OsString> {
    env::var_os(name).ok_or_else(|| io::Error::other(format!("Cargo did not set {name}")))
}
