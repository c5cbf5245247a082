//! The browser's side of cartridges. The editor is in HTML, which gives it a phone's keyboard and
//! the clipboard.

use wasm_bindgen::prelude::*;

use super::{Draft, Editor, EditorEvent};
use crate::base::platform;
use crate::base::storage::Stored;

#[wasm_bindgen(raw_module = "./editor.js")]
extern "C" {
    #[wasm_bindgen(js_name = showEditor)]
    fn show(cartridge: Option<String>);
    #[wasm_bindgen(js_name = onLeaving)]
    fn on_leaving(keep: JsValue);
    #[wasm_bindgen(js_name = showOutput)]
    pub(crate) fn show_output(printed: &str, error: Option<&str>);
    #[wasm_bindgen(js_name = takeEditorEvents)]
    fn take_events() -> Vec<String>;
}

#[wasm_bindgen(raw_module = "./interpreters.js")]
extern "C" {
    #[wasm_bindgen(js_name = prepareInterpreter)]
    pub(crate) fn prepare_interpreter();
}

/// Does nothing, since in a browser only the editor shows what a cartridge prints.
pub(crate) fn print(_: &str) {}

/// Opens the page's editor, or brings it up to date.
pub(crate) fn show_editor(editor: &Editor, is_hidden: bool) {
    let cartridge = &editor.draft.typed;
    let is_sprite =
        |path: &&String| [".pix", ".png"].iter().any(|it| path.to_lowercase().ends_with(it));
    let view = serde_json::json!({
        "id": editor.draft.id.save_key(),
        "title": editor.title,
        "kind": if cartridge.breadboard().is_some() { "breadboard" } else { "t3" },
        "main": cartridge.main,
        "modules": cartridge.modules,
        "sprites": cartridge.data.keys().filter(is_sprite).collect::<Vec<_>>(),
        "isHidden": is_hidden,
    });
    show(Some(view.to_string()));
}

pub(crate) fn close_editor() {
    show(None);
}

/// Has the page's editor save `draft`, with the latest typing, when the page is reloaded, closed or
/// hidden. The cabinet gets no more frames then, so it cannot save the draft itself.
pub(crate) fn keep_when_leaving(draft: &Draft) {
    let mut draft = draft.clone();
    let keep = move |modules: String| {
        if let Ok(modules) = serde_json::from_str(&modules) {
            draft.typed.modules = modules;
            // A failure is ignored, since the page is going away and cannot show it.
            let _ = draft.keep(&mut Stored::open(platform::store()));
        }
    };
    on_leaving(Closure::<dyn FnMut(String)>::new(keep).into_js_value());
}

pub(crate) fn take_editor_events() -> Vec<EditorEvent> {
    take_events().iter().filter_map(|event| serde_json::from_str(event).ok()).collect()
}
