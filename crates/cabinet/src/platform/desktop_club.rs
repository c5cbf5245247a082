//! What the club's screens need of the desktop. Most of it only a page has.

use arcade_online::PresenceSender;
use arcade_online::protocol::Location;
use bevy_egui::egui::{Context, OpenUrl};

use crate::club::Question;

pub(crate) fn open_link(context: &Context, link: String) {
    context.open_url(OpenUrl::new_tab(link));
}

/// Says whether it is on the clipboard.
pub(crate) fn copy(context: &Context, text: &str) -> bool {
    context.copy_text(text.into());
    true
}

/// The cabinet paints the question itself.
pub(crate) fn show_question(_: Option<&Question>) {}

pub(crate) fn ask(_: &str, _: &str, _: &str, _: usize, _: bool) {}

pub(crate) fn take_answer() -> Option<String> {
    None
}

/// A window that is out of sight still runs.
pub(crate) fn report_hiding_to(_: PresenceSender) {}

pub(crate) fn is_hidden() -> bool {
    false
}

pub(crate) fn is_insecure_page() -> bool {
    false
}

pub(crate) fn is_https_page() -> bool {
    false
}

pub(crate) fn remember_club(_: Option<&str>) {}

pub(crate) fn watch_location(_: bool) {}

pub(crate) fn location() -> Result<Option<Location>, String> {
    Ok(None)
}
