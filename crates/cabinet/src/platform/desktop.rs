//! The desktop: saves in a folder, and a window that can go fullscreen and close.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;
use std::{env, fs};

use arcade_machine::{FileSource, MAX_CONTENT_BYTES};
use bevy::window::{MonitorSelection, Window, WindowMode};

use crate::save::{MAX_SAVE_BYTES, Store};

pub(crate) const IS_DESKTOP: bool = true;

pub(crate) fn store() -> Box<dyn Store> {
    let chosen = env::var_os("ARCADE_DATA_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::data_dir()?.join("breadboard-arcade"));
    Box::new(Folder(chosen.map(PathBuf::from).or_else(usual)))
}

pub(crate) fn has_sound_system() -> bool {
    true
}

pub(crate) fn is_sound_allowed() -> bool {
    true
}

pub(crate) fn is_fullscreen(window: &Window) -> bool {
    window.mode != WindowMode::Windowed
}

pub(crate) fn set_fullscreen(window: &mut Window, fullscreen: bool) {
    let whole_screen = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    window.mode = if fullscreen { whole_screen } else { WindowMode::Windowed };
}

/// The data folder, if the platform names one.
pub(crate) struct Folder(pub(crate) Option<PathBuf>);

impl Folder {
    fn path(&self) -> io::Result<&PathBuf> {
        self.0
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no data folder; set ARCADE_DATA_DIR"))
    }
}

impl Store for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        read_up_to(&self.path()?.join(name), MAX_SAVE_BYTES)
    }

    fn write(&self, name: &str, text: &str) -> io::Result<()> {
        let folder = self.path()?;
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(folder.join(name))?;
        Ok(())
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.path()?.join(from), self.path()?.join(to))
    }

    fn locate(&self, name: &str) -> String {
        self.0.clone().unwrap_or_default().join(name).display().to_string()
    }
}

/// Reads at most one byte past `limit`, which is enough to tell that the file is too large.
fn read_up_to(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = vec![];
    match fs::File::open(path) {
        Ok(file) => file.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// The player's own files: the disk on the desktop, and in a browser those that they have picked.
pub struct LocalFiles;

impl FileSource for LocalFiles {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        if Path::new(path).is_dir() {
            Ok(None)
        } else {
            read_up_to(Path::new(path), MAX_CONTENT_BYTES)
        }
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

/// Enough about some files to tell when one has been saved.
pub(crate) type FileStamps = Vec<Option<(SystemTime, u64)>>;

pub(crate) fn stamp_files<'a>(paths: impl Iterator<Item = &'a str>) -> FileStamps {
    paths
        .map(|path| fs::metadata(path).and_then(|facts| Ok((facts.modified()?, facts.len()))).ok())
        .collect()
}

/// The system's dialog for choosing a folder. The window goes on while it is open.
pub(crate) struct FolderDialog(Arc<OnceLock<Option<String>>>);

impl FolderDialog {
    pub(crate) fn open(title: &str) -> Self {
        let (answer, dialog) =
            (Arc::new(OnceLock::new()), rfd::AsyncFileDialog::new().set_title(title).pick_folder());
        let slot = answer.clone();
        std::thread::spawn(move || {
            slot.set(
                bevy::tasks::block_on(dialog)
                    .map(|folder| folder.path().to_string_lossy().into_owned()),
            )
        });
        Self(answer)
    }

    /// `None` until it closes; then the folder, unless it was cancelled.
    pub(crate) fn answer(&self) -> Option<Option<String>> {
        self.0.get().cloned()
    }
}
