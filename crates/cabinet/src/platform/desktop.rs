//! The desktop: saves in a folder, and a window that can go fullscreen and close.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::{env, fs};

use bevy::window::{MonitorSelection, Window, WindowMode};

use crate::save::{MAX_SAVE_BYTES, Store};

pub(crate) const IS_DESKTOP: bool = true;

pub(crate) fn store() -> Box<dyn Store> {
    let chosen = env::var_os("ARCADE_DATA_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::data_dir()?.join("breadboard-arcade"));
    Box::new(Folder(chosen.map(PathBuf::from).or_else(usual)))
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
        let mut bytes = vec![];
        match fs::File::open(self.path()?.join(name)) {
            Ok(file) => {
                file.take(MAX_SAVE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| Some(bytes))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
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
