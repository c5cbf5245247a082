//! The platform layer for the desktop. Saves go to a folder, and the window can go fullscreen and
//! close.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use arcade_machine::{FileSource, MAX_CONTENT_BYTES};
use bevy::window::{MonitorSelection, Window, WindowMode};
use bevy_egui::egui::{Context, OpenUrl};

use super::folder::{Folder, read_up_to, usual_folder};
use crate::base::storage::Store;

pub(crate) const IS_DESKTOP: bool = true;
/// The address at which `arcade serve` serves the web page by default.
const OWN_PAGE: &str = "http://127.0.0.1:8642/";

static HAS_COPIED: AtomicBool = AtomicBool::new(false);

pub(crate) fn store() -> Arc<dyn Store> {
    Arc::new(Folder(data_folder()))
}

/// Returns the folder for saves: `ARCADE_DATA_DIR`, or else the platform's usual one, if any.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = env::var_os("ARCADE_DATA_DIR").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(usual_folder)
}

/// Returns the base address for links to games: `ARCADE_PAGE`, or else `server`, or else this
/// computer.
pub(crate) fn page_address(server: Option<&str>) -> String {
    env::var("ARCADE_PAGE").unwrap_or_else(|_| server.unwrap_or(OWN_PAGE).into())
}

pub(crate) fn open_link(context: &Context, link: String) {
    context.open_url(OpenUrl::new_tab(link));
}

pub(crate) fn copy(context: &Context, text: &str) {
    context.copy_text(text.into());
    HAS_COPIED.store(true, Ordering::Relaxed);
}

/// Returns whether a text has been copied since the last call.
pub(crate) fn take_copied() -> bool {
    HAS_COPIED.swap(false, Ordering::Relaxed)
}

/// Does nothing, since the cabinet paints a question itself on the desktop.
pub(crate) fn ask(_title: &str, _hint: &str, _text: &str, _max_chars: usize, _is_complaint: bool) {}

pub(crate) fn close_question() {}

pub(crate) fn take_answer() -> Option<String> {
    None
}

/// Returns nothing, since Bevy reports dropped files on the desktop.
pub(crate) fn take_dropped() -> Vec<String> {
    vec![]
}

/// Returns false, since a window that is out of sight still gets frames.
pub(crate) fn is_hidden() -> bool {
    false
}

pub(crate) fn has_sound_system() -> bool {
    true
}

pub(crate) fn is_sound_allowed() -> bool {
    true
}

pub(crate) fn prefers_touch() -> bool {
    false
}

/// Does nothing, since a window has no address.
pub(crate) fn show_place(_json: &str) {}

pub(crate) fn place_before_reload() -> String {
    String::new()
}

pub(crate) fn take_back_press() -> bool {
    false
}

/// Does nothing, since the program reports the failure after the window has closed.
pub(crate) fn show_failure(_cause: &str) {}

/// Returns false, since wgpu itself reports a lost graphics device on the desktop.
pub(crate) fn take_graphics_loss() -> bool {
    false
}

pub(crate) fn has_graphics() -> bool {
    true
}

pub(crate) fn wait(duration: Duration) {
    std::thread::sleep(duration);
}

/// Does nothing, since screen readers use AccessKit on the desktop.
pub(crate) fn narrate(_json: &str) {}

pub(crate) fn first_window_size() -> (u32, u32) {
    (1280, 720)
}

pub(crate) fn has_fullscreen() -> bool {
    true
}

pub(crate) fn is_fullscreen(window: &Window) -> bool {
    window.mode != WindowMode::Windowed
}

pub(crate) fn set_fullscreen(window: &mut Window, fullscreen: bool) {
    let whole_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    window.mode = if fullscreen { whole_screen } else { WindowMode::Windowed };
}

/// The player's own files. On the desktop, these are read straight from the disk.
pub struct LocalFiles;

impl FileSource for LocalFiles {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        let is_inside_a_file = Path::new(path).parent().is_some_and(Path::is_file);
        if Path::new(path).is_dir() || is_inside_a_file {
            Ok(None)
        } else {
            read_up_to(Path::new(path), MAX_CONTENT_BYTES)
        }
    }

    fn is_link(&self, path: &str) -> bool {
        Path::new(path).is_symlink()
    }

    fn list(&self, folder: &str) -> io::Result<BTreeSet<String>> {
        if !Path::new(folder).is_dir() {
            return Ok(BTreeSet::new());
        }
        let name = |entry: fs::DirEntry| {
            entry.file_name().to_string_lossy().into_owned()
                + if entry.path().is_dir() { "/" } else { "" }
        };
        fs::read_dir(folder)?.map(|entry| entry.map(name)).collect()
    }
}

/// Each file's modification time and size, which are compared to notice when a file is saved.
pub(crate) type FileStamps = Vec<Option<(SystemTime, u64)>>;

pub(crate) fn stamp_files<'a>(paths: impl Iterator<Item = &'a str>) -> FileStamps {
    paths
        .map(|path| fs::metadata(path).and_then(|facts| Ok((facts.modified()?, facts.len()))).ok())
        .collect()
}

/// The system's dialog for choosing a folder or files. The arcade keeps running while it is open.
pub(crate) struct Dialog(Arc<OnceLock<Vec<String>>>);

impl Dialog {
    pub(crate) fn folder(title: &str) -> Self {
        let picked = rfd::AsyncFileDialog::new().set_title(title).pick_folder();
        Self::open(async { picked.await.into_iter().collect() })
    }

    pub(crate) fn files(title: &str) -> Self {
        let picked = rfd::AsyncFileDialog::new().set_title(title).pick_files();
        Self::open(async { picked.await.unwrap_or_default() })
    }

    fn open(picked: impl Future<Output = Vec<rfd::FileHandle>> + Send + 'static) -> Self {
        let answer = Arc::new(OnceLock::new());
        let slot = answer.clone();
        let path = |file: &rfd::FileHandle| file.path().to_string_lossy().into_owned();
        std::thread::spawn(move || {
            slot.set(bevy::tasks::block_on(picked).iter().map(path).collect())
        });
        Self(answer)
    }

    /// Returns the chosen paths, or `None` while the dialog is open. Cancelling gives an empty
    /// list.
    pub(crate) fn answer(&self) -> Option<Vec<String>> {
        self.0.get().cloned()
    }
}
