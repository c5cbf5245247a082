//! The platform layer for a browser. Saves go to local storage, and the web page controls
//! fullscreen and sound.

use std::any::Any;
use std::collections::BTreeSet;
use std::io;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arcade_machine::{FileBundle, FileSource};
use bevy::window::Window;
use bevy_egui::egui::Context;
use wasm_bindgen::prelude::*;
use web_sys::{Document, Storage};

use crate::base::storage::Store;

pub(crate) const IS_DESKTOP: bool = false;

#[wasm_bindgen(raw_module = "./download.js")]
extern "C" {
    fn download(name: &str, bytes: &[u8]);
}

#[wasm_bindgen(raw_module = "./narration.js")]
extern "C" {
    pub(crate) fn narrate(json: &str);
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = prefersTouch)]
    pub(crate) fn prefers_touch() -> bool;
    #[wasm_bindgen(js_name = hasFullscreen)]
    pub(crate) fn has_fullscreen() -> bool;
    #[wasm_bindgen(js_name = showFailure)]
    pub(crate) fn show_failure(cause: &str);
    #[wasm_bindgen(js_name = askToKeepStorage)]
    fn ask_to_keep_storage();
    #[wasm_bindgen(js_name = pageAddress)]
    fn own_address() -> String;
    #[wasm_bindgen(js_name = openLink)]
    fn open_in_tab(link: &str);
    #[wasm_bindgen(js_name = isHidden)]
    pub(crate) fn is_hidden() -> bool;
}

#[wasm_bindgen(raw_module = "./canvas.js")]
extern "C" {
    #[wasm_bindgen(js_name = hasGraphics)]
    pub(crate) fn has_graphics() -> bool;
    #[wasm_bindgen(js_name = takeGraphicsLoss)]
    pub(crate) fn take_graphics_loss() -> bool;
}

#[wasm_bindgen(raw_module = "./address.js")]
extern "C" {
    #[wasm_bindgen(js_name = showPlace)]
    pub(crate) fn show_place(json: &str);
    #[wasm_bindgen(js_name = placeBeforeReload)]
    pub(crate) fn place_before_reload() -> String;
    #[wasm_bindgen(js_name = takeBackPress)]
    pub(crate) fn take_back_press() -> bool;
}

#[wasm_bindgen(raw_module = "./folder.js")]
extern "C" {
    /// Opens a file picker. `input` is the id of one of the page's file inputs.
    fn pick(input: &str, title: &str);
}

#[wasm_bindgen(raw_module = "./drop.js")]
extern "C" {
    #[wasm_bindgen(js_name = takeDropped)]
    pub(crate) fn take_dropped() -> Vec<String>;
}

#[wasm_bindgen(raw_module = "./question.js")]
extern "C" {
    pub(crate) fn ask(title: &str, hint: &str, text: &str, max_chars: usize, is_complaint: bool);
    #[wasm_bindgen(js_name = closeQuestion)]
    pub(crate) fn close_question();
    /// Returns the form's answer, which is empty if the question was cancelled.
    #[wasm_bindgen(js_name = takeAnswer)]
    pub(crate) fn take_answer() -> Option<String>;
    #[wasm_bindgen(js_name = copyText)]
    fn copy_text(text: &str);
    /// Returns whether a text has reached the clipboard since the last call.
    #[wasm_bindgen(js_name = takeCopied)]
    pub(crate) fn take_copied() -> bool;
}

/// Returns the base address for links to games. In a browser it is always this page's own.
pub(crate) fn page_address(_server: Option<&str>) -> String {
    own_address()
}

pub(crate) fn open_link(_: &Context, link: String) {
    open_in_tab(&link);
}

/// Starts to copy `text`. If the browser refuses, the page shows it to be copied by hand.
pub(crate) fn copy(_: &Context, text: &str) {
    copy_text(text);
}

/// Returns the size that the page has for the canvas, so that even the first frame fits it.
pub(crate) fn first_window_size() -> (u32, u32) {
    let room = document().and_then(|document| document.query_selector("main").ok()?);
    let (width, height) = room.map_or((0, 0), |room| (room.client_width(), room.client_height()));
    (width.max(320) as u32, height.max(240) as u32)
}

/// Does nothing, since the browser paces the frames itself.
pub(crate) fn wait(_: Duration) {}

pub(crate) fn store() -> Arc<dyn Store> {
    Arc::new(LocalStorage)
}

/// Says whether the page has started its audio, which needs a gesture from the player. Sounds that
/// were sent earlier would queue up.
pub(crate) fn is_sound_allowed() -> bool {
    audio_state().as_deref() == Some("running")
}

/// Says whether the browser has Web Audio. Without it, opening an audio output would panic.
pub(crate) fn has_sound_system() -> bool {
    audio_state().is_some()
}

fn audio_state() -> Option<String> {
    document()?.document_element()?.get_attribute("data-audio")
}

/// Says whether the page is fullscreen. It asks the document, because Bevy is not told when Escape
/// leaves fullscreen.
pub(crate) fn is_fullscreen(_: &Window) -> bool {
    document().is_some_and(|document| document.fullscreen_element().is_some())
}

pub(crate) fn set_fullscreen(_: &mut Window, fullscreen: bool) {
    let Some(document) = document() else { return };
    if !fullscreen {
        document.exit_fullscreen();
    } else if let Some(Err(error)) =
        document.document_element().map(|page| page.request_fullscreen())
    {
        bevy::log::warn!("The browser refused fullscreen: {error:?}");
    }
}

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// The store in the browser's local storage. Its writes are atomic and synchronous, so closing the
/// page loses nothing.
struct LocalStorage;

/// Returns the storage key for `name`. It has a prefix because the site's pages share one storage.
fn key(name: &str) -> String {
    format!("breadboard-arcade/{name}")
}

fn with_storage<T>(action: impl FnOnce(Storage) -> Result<T, JsValue>) -> io::Result<T> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    let storage = storage.ok_or_else(|| io::Error::other("the browser blocks storage"))?;
    action(storage).map_err(|_| io::Error::other("the browser's storage is full or blocked"))
}

impl Store for LocalStorage {
    /// Takes no lock, because this code cannot wait for a browser's locks. That is safe enough,
    /// since a change is read and written in one step of the page, and a player uses one tab at a
    /// time.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    fn has(&self, name: &str) -> io::Result<bool> {
        with_storage(|storage| Ok(storage.get_item(&key(name))?.is_some()))
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        with_storage(|storage| Ok(storage.get_item(&key(name))?.map(String::into_bytes)))
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        ask_to_keep_storage();
        with_storage(|storage| storage.set_item(&key(name), text))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        with_storage(|storage| {
            storage.set_item(&key(to), &storage.get_item(&key(from))?.unwrap_or_default())?;
            storage.remove_item(&key(from))
        })
    }

    fn hand_out(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        download(name, bytes);
        Ok(format!("{name}, in your downloads"))
    }

    fn locate(&self, name: &str) -> String {
        format!("{} in the browser's storage", key(name))
    }
}

/// A placeholder for file timestamps. A page has only copies of files, and those never change.
pub(crate) type FileStamps = Vec<()>;

pub(crate) fn stamp_files<'a>(_: impl Iterator<Item = &'a str>) -> FileStamps {
    vec![]
}

/// The files of the folder that the player picked last, and the folder's name until a `Dialog` has
/// returned it.
static PICKED: Mutex<(Option<FileBundle>, Option<String>)> = Mutex::new((None, None));

fn picked() -> MutexGuard<'static, (Option<FileBundle>, Option<String>)> {
    PICKED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The player's own files. In a browser, these are only the files that they have picked.
pub struct LocalFiles;

impl LocalFiles {
    /// Takes the files of the folder that the player picked, whose paths start with `name`.
    pub fn receive_folder(name: String, files: FileBundle) {
        *picked() = (Some(files), Some(name));
    }
}

impl FileSource for LocalFiles {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        picked().0.as_ref().map_or(Ok(None), |files| files.read(path))
    }

    fn list(&self, folder: &str) -> io::Result<BTreeSet<String>> {
        picked().0.as_ref().map_or(Ok(BTreeSet::new()), |files| files.list(folder))
    }
}

/// A file or folder picker that uses one of the page's file inputs. The page delivers the result
/// through [`LocalFiles::receive_folder`].
pub(crate) struct Dialog {
    wants_files: bool,
    number: u32,
}

/// The number of the newest dialog. A cancelled one is never told so, and must not take its answer.
static NEWEST_DIALOG: AtomicU32 = AtomicU32::new(0);

impl Dialog {
    pub(crate) fn folder(title: &str) -> Self {
        Self::open("folder", title, false)
    }

    pub(crate) fn files(title: &str) -> Self {
        Self::open("files", title, true)
    }

    fn open(input: &str, title: &str, wants_files: bool) -> Self {
        // Files that were dropped on the page earlier must not be taken as this dialog's answer.
        picked().1 = None;
        pick(input, title);
        Self { wants_files, number: NEWEST_DIALOG.fetch_add(1, Relaxed) + 1 }
    }

    pub(crate) fn answer(&self) -> Option<Vec<String>> {
        let (files, folder) = &mut *picked();
        let folder = folder.take_if(|_| self.number == NEWEST_DIALOG.load(Relaxed))?;
        let paths = files.as_ref()?.paths();
        Some(if self.wants_files { paths.map(String::from).collect() } else { vec![folder] })
    }
}
