//! "Breadboard Arcade.exe", which is for double-clicking.
//!
//! `arcade.exe` must be a console program for its commands to print, so Windows gives it a console
//! window. This program has none, and starts the one beside it without one.

#![windows_subsystem = "windows"]

#[cfg(windows)]
fn main() {
    if let Err(cause) = run_arcade() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("Breadboard Arcade")
            .set_description(cause)
            .show();
    }
}

#[cfg(windows)]
fn run_arcade() -> Result<(), String> {
    use std::env;
    use std::os::windows::process::CommandExt;
    use std::process::Command;

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    const LINES_SHOWN: usize = 8;

    // A file that is dropped on the icon is played.
    let files: Vec<_> = env::args_os().skip(1).collect();
    let subcommand = (!files.is_empty()).then_some("play");
    let ended = env::current_exe().and_then(|launcher| {
        let mut arcade = Command::new(launcher.with_file_name("arcade.exe"));
        arcade.args(subcommand).args(files).creation_flags(CREATE_NO_WINDOW).output()
    });
    let ended = ended.map_err(|error| {
        format!("arcade.exe cannot be started: {error}\nUnpack the whole archive first.")
    })?;
    if ended.status.success() {
        return Ok(());
    }
    let complaints = String::from_utf8_lossy(&ended.stderr);
    let lines: Vec<_> = complaints.lines().collect();
    let last_words = lines[lines.len().saturating_sub(LINES_SHOWN)..].join("\n");
    Err(format!("The arcade has stopped ({}).\n{last_words}", ended.status))
}

#[cfg(not(windows))]
fn main() {
    eprintln!("This is for Windows. Here, run `arcade`.");
}
