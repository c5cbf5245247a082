//! The desktop's side of cartridges. Most of it does nothing, since the cabinet paints the editor.

use std::io::{self, Write};

use super::{Draft, Editor, EditorEvent};

pub(crate) fn print(text: &str) {
    // The text is untrusted, so its control characters must not reach the terminal. Errors are
    // ignored, since the terminal may have closed.
    let _ = write!(io::stderr(), "{}", arcade_machine::printable(text));
}

/// Does nothing, since the desktop's interpreter is part of the program.
pub(crate) fn prepare_interpreter() {}

pub(crate) fn show_editor(_: &Editor, _is_hidden: bool) {}

pub(crate) fn close_editor() {}

/// Does nothing, since a closing window gets a last frame in which the editor saves as usual.
pub(crate) fn keep_when_leaving(_: &Draft) {}

pub(crate) fn show_output(_: &str, _: Option<&str>) {}

pub(crate) fn take_editor_events() -> Vec<EditorEvent> {
    vec![]
}
