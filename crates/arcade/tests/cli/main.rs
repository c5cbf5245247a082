//! Tests of the command line, which run the program as a user does.

#[cfg(unix)]
#[path = "../support/board.rs"]
mod board;
mod breadboard;
mod cartridges;
mod convert;
#[cfg(unix)]
mod devices;
mod failures;
mod outputs;
mod publish;
mod rosters;
mod saves;
mod secrets;
mod serve;
mod sharing;
mod wrong_files;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples");

/// An empty folder to run in, with no display.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arcade"));
        command
            .args(line.split_whitespace())
            .current_dir(&self.0)
            .env("ARCADE_DATA_DIR", self.path("data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(
            status.success() && stderr.is_empty(),
            "{line}: {}",
            String::from_utf8_lossy(&stderr)
        );
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    fn trace(&self, line: &str) -> Vec<Value> {
        self.run(&format!("{line} --trace"))
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    fn check_refused(&self, line: &str, expected: &[&str]) {
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "{line}: {}: {message}",
            output.status
        );
        assert!(expected.iter().all(|part| message.contains(part)), "{line}: {message}");
        assert!(!message.contains("panicked"), "{line}: {message}");
    }
}
