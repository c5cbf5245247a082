//! What cartridges need of the desktop. The cabinet paints the editor itself, and Bevy reports drops.

use std::io::{self, Write};

use arcade_cartridge::Cartridge;

use crate::cartridges::{Draft, EditorEvent};

/// Where `arcade serve` has the page.
const OWN_PAGE: &str = "http://127.0.0.1:8642/";

/// What a cartridge's link leads to: `ARCADE_PAGE`, or else the club that the player is at.
pub(crate) fn page_address(club: Option<&str>) -> String {
    std::env::var("ARCADE_PAGE").unwrap_or_else(|_| club.unwrap_or(OWN_PAGE).into())
}

pub(crate) fn print(text: &str) {
    // A stranger's text must not drive the terminal, which may also have gone.
    let _ = write!(io::stderr(), "{}", arcade_machine::printable(text));
}

pub(crate) fn take_dropped() -> Vec<String> {
    vec![]
}

pub(crate) fn show_editor(_: Option<&Cartridge>) {}

/// A window has a last frame, in which the editor is closed as usual.
pub(crate) fn keep_when_leaving(_: &Draft) {}

pub(crate) fn show_output(_: &str, _: Option<&str>) {}

pub(crate) fn take_editor_events() -> Vec<EditorEvent> {
    vec![]
}
