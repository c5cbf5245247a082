//! What the club's screens need of a page. The card reader borrows their form.

use arcade_online::PresenceSender;
use arcade_online::protocol::{Location, Presence};
use bevy_egui::egui::Context;
use wasm_bindgen::prelude::*;

use crate::club::Question;

#[wasm_bindgen(raw_module = "./question.js")]
extern "C" {
    pub(crate) fn ask(
        title: &str,
        hint: &str,
        text: &str,
        most_characters: usize,
        is_complaint: bool,
    );
    #[wasm_bindgen(js_name = closeQuestion)]
    fn close_question();
    /// Empty if the question was cancelled.
    #[wasm_bindgen(js_name = takeAnswer)]
    pub(crate) fn take_answer() -> Option<String>;
    #[wasm_bindgen(js_name = copyText)]
    fn copy_text(text: &str) -> bool;
}

#[wasm_bindgen(raw_module = "./club.js")]
extern "C" {
    #[wasm_bindgen(js_name = openLink)]
    fn open_in_tab(link: &str);
    #[wasm_bindgen(js_name = onHiding)]
    fn on_hiding(report: JsValue);
    #[wasm_bindgen(js_name = isHidden)]
    pub(crate) fn is_hidden() -> bool;
    #[wasm_bindgen(js_name = isInsecurePage)]
    pub(crate) fn is_insecure_page() -> bool;
    #[wasm_bindgen(js_name = isHttpsPage)]
    pub(crate) fn is_https_page() -> bool;
    #[wasm_bindgen(js_name = rememberClub)]
    pub(crate) fn remember_club(address: Option<&str>);
}

#[wasm_bindgen(raw_module = "./location.js")]
extern "C" {
    #[wasm_bindgen(js_name = watchLocation)]
    pub(crate) fn watch_location(is_wanted: bool);
    #[wasm_bindgen(js_name = currentLocation)]
    fn coordinates() -> Option<Vec<f64>>;
    #[wasm_bindgen(js_name = locationFailure)]
    fn location_failure() -> Option<String>;
}

pub(crate) fn open_link(_: &Context, link: String) {
    open_in_tab(&link);
}

/// Says whether it is on the clipboard. Otherwise the page shows it, to be copied by hand.
pub(crate) fn copy(_: &Context, text: &str) -> bool {
    copy_text(text)
}

pub(crate) fn show_question(question: Option<&Question>) {
    let Some(Question { topic, complaint, text }) = question else { return close_question() };
    let (title, hint, most_characters) = topic.words();
    ask(title, complaint.as_deref().unwrap_or(hint), text, most_characters, complaint.is_some());
}

/// The next frame says when the page is back.
pub(crate) fn report_hiding_to(presence: PresenceSender) {
    on_hiding(Closure::<dyn Fn()>::new(move || presence.set(Presence::Hidden)).into_js_value());
}

pub(crate) fn location() -> Result<Option<Location>, String> {
    location_failure().map_or(Ok(()), Err)?;
    Ok(coordinates()
        .and_then(|pair| Some(Location { latitude: *pair.first()?, longitude: *pair.get(1)? })))
}
