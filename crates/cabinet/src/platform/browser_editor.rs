//! What cartridges need of a page: its editor, which has a phone's keyboard and the clipboard, and
//! its dropped files.

use arcade_cartridge::Cartridge;
use wasm_bindgen::prelude::*;

use crate::cartridges::EditorEvent;

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    #[wasm_bindgen(js_name = showEditor)]
    fn show(cartridge: Option<String>);
    #[wasm_bindgen(js_name = showOutput)]
    pub(crate) fn show_output(printed: &str, error: Option<&str>);
    #[wasm_bindgen(js_name = takeEditorEvents)]
    fn take_events() -> Vec<String>;
    #[wasm_bindgen(js_name = pageAddress)]
    fn own_address() -> String;
}

#[wasm_bindgen(raw_module = "./drop.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeDropped)]
    pub(crate) fn take_dropped() -> Vec<String>;
}

pub(crate) fn page_address(_: Option<&str>) -> String {
    own_address()
}

/// Only the editor shows it.
pub(crate) fn print(_: &str) {}

pub(crate) fn show_editor(cartridge: Option<&Cartridge>) {
    show(cartridge.map(|cartridge| serde_json::json!(cartridge).to_string()));
}

pub(crate) fn take_editor_events() -> Vec<EditorEvent> {
    take_events().iter().filter_map(|event| serde_json::from_str(event).ok()).collect()
}
