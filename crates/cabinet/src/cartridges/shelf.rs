//! The cartridges that the player has added or written. They are a file apart from the save.

use std::io;

use arcade_cartridge::Cartridge;
use arcade_devices::Rgb;
use arcade_machine::{Setup, VersionedError, log_line, read_versioned};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::notices::Notices;
use crate::save::{MAX_SAVE_BYTES, Saves, Store, keep_aside};

const FILE_NAME: &str = "cartridges.ron";
const FORMAT_VERSION: u32 = 1;
const MAX_ENTRIES: usize = 64;
/// A console that has this setting shows the shelf in its menu.
const MENU_SETTING: &str = "cartridges";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub(super) title: String,
    /// The file that it was added from, which is played in its place for as long as it is there.
    pub(super) origin: Option<String>,
    /// Written here, so that this may be the only copy.
    pub(super) is_edited: bool,
    pub(super) cartridge: Cartridge,
}

#[derive(Resource, Default)]
pub(crate) struct Shelf(pub(super) Vec<Entry>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    cartridges: Vec<Entry>,
}

pub(super) fn read(mut shelf: ResMut<Shelf>, saves: Res<Saves>, mut notices: ResMut<Notices>) {
    shelf.0 = load(saves.store(), &mut notices).ok().flatten().unwrap_or_default();
}

/// `Ok` means that it is safe to write: what could not be read has been moved.
fn load(store: &dyn Store, notices: &mut Notices) -> io::Result<Option<Vec<Entry>>> {
    let Some(bytes) = store.read(FILE_NAME)? else { return Ok(None) };
    let (kind, cause) = match read_versioned::<File>(&bytes, FORMAT_VERSION) {
        Ok(file) => return Ok(Some(file.cartridges)),
        Err(error @ VersionedError::Newer { .. }) => ("newer", error),
        Err(error) => ("damaged", error),
    };
    let kept_at = keep_aside(store, FILE_NAME, kind)?;
    notices.post(format!("Your cartridges cannot be read: {cause}. They are kept as {kept_at}."));
    Ok(None)
}

impl Shelf {
    pub(super) fn get(&self, title: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.title == title)
    }

    /// Reads afresh, since another window may have written. Past a limit nothing changes; with
    /// nowhere to write, the change holds until exit.
    pub(super) fn edit<T>(
        &mut self,
        store: &dyn Store,
        notices: &mut Notices,
        change: impl FnOnce(&mut Vec<Entry>) -> T,
    ) -> Result<T, String> {
        let (stored, readable) = match load(store, notices) {
            Ok(stored) => (stored, Ok(())),
            Err(error) => (None, Err(error)),
        };
        let mut file =
            File { version: FORMAT_VERSION, cartridges: stored.unwrap_or_else(|| self.0.clone()) };
        let count = file.cartridges.len();
        let value = change(&mut file.cartridges);
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        let text =
            ron::ser::to_string_pretty(&file, style).map_err(|error| error.to_string())? + "\n";
        let is_over = file.cartridges.len() > MAX_ENTRIES || text.len() > MAX_SAVE_BYTES;
        // One that was overfilled by hand can still be emptied.
        if is_over && file.cartridges.len() >= count {
            return Err(format!(
                "the shelf holds {MAX_ENTRIES} cartridges and {} MiB; remove one",
                MAX_SAVE_BYTES >> 20
            ));
        }
        self.0 = file.cartridges;
        if let Err(error) = readable.and_then(|()| store.write(FILE_NAME, &text)) {
            notices
                .post(format!("Your cartridges will not be kept: {error}. Export what you write."));
        }
        Ok(value)
    }

    /// What is on it, without the paths of this computer.
    pub(crate) fn export(&self) -> Vec<Entry> {
        self.0.iter().map(|entry| Entry { origin: None, ..entry.clone() }).collect()
    }

    /// Adds those that it lacks, and replaces none.
    pub(crate) fn import(
        &mut self,
        offered: Vec<Entry>,
        store: &dyn Store,
        notices: &mut Notices,
    ) -> Result<(), String> {
        self.edit(store, notices, |entries| {
            for Entry { cartridge, .. } in offered {
                if entries.iter().all(|entry| entry.cartridge != cartridge) {
                    add(entries, cartridge, None, true);
                }
            }
        })
    }

    /// Tells a console's menu of the titles and previews.
    pub(crate) fn stock(&self, setup: &mut Setup) {
        let line = |entry: &Entry| {
            let frames = entry.cartridge.header().frames.into_iter();
            let frames: Vec<_> = frames
                .map(|frame| {
                    (frame.millis, frame.leds.map(|Rgb(red, green, blue)| [red, green, blue]))
                })
                .collect();
            log_line(&serde_json::json!({ "title": entry.title, "frames": frames }))
        };
        if !self.0.is_empty() {
            // Most games have no such setting.
            let _ =
                setup.set(MENU_SETTING, &self.0.iter().map(line).collect::<Vec<_>>().join("\n"));
        }
    }
}

/// Gives its title. It replaces an earlier copy of the same file, but never what was written here.
pub(super) fn add(
    entries: &mut Vec<Entry>,
    cartridge: Cartridge,
    origin: Option<String>,
    is_edited: bool,
) -> String {
    let is_earlier_copy = |old: &Entry| {
        !is_edited && !old.is_edited && old.origin == origin && old.cartridge.main == cartridge.main
    };
    if let Some(old) = entries.iter_mut().find(|old| is_earlier_copy(old)) {
        old.cartridge = cartridge;
        return old.title.clone();
    }
    let name = arcade_machine::shorten(cartridge.name().trim());
    let mut titles =
        [name.clone()].into_iter().chain((2_u32..).map(|number| format!("{name} {number}")));
    let title =
        titles.find(|title| entries.iter().all(|entry| entry.title != *title)).unwrap_or_default();
    entries.push(Entry { title: title.clone(), origin, is_edited, cartridge });
    title
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Folder;

    const SAMPLE: &str = include_str!("../../samples/cartridges-v1.ron");

    #[test]
    fn a_version_1_shelf_opens_whole_and_a_bad_one_is_kept_aside() {
        let (folder, mut notices, mut shelf) =
            (tempfile::tempdir().unwrap(), Notices::default(), Shelf::default());
        let store = Folder(Some(folder.path().into()));
        store.write(FILE_NAME, &format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))).unwrap();
        shelf.edit(&store, &mut notices, |_| {}).unwrap();
        assert_eq!(shelf.get("cursor").unwrap().cartridge.modules.len(), 2);
        assert_eq!(String::from_utf8(store.read(FILE_NAME).unwrap().unwrap()).unwrap(), SAMPLE);
        for (text, kept_as) in [
            (&SAMPLE[..90], "cartridges.damaged-1.ron"),
            ("(version: 2)", "cartridges.newer-1.ron"),
        ] {
            store.write(FILE_NAME, text).unwrap();
            shelf.edit(&store, &mut notices, |_| {}).unwrap();
            assert_eq!(store.read(kept_as).unwrap().unwrap(), text.as_bytes());
        }
    }

    #[test]
    fn an_overfull_shelf_can_shrink_but_not_grow() {
        let (store, mut notices, mut shelf) = (Folder(None), Notices::default(), Shelf::default());
        let stock = |entries: &mut _| add(entries, Cartridge::new("snake", ""), None, true);
        (0..70).for_each(|_| drop(stock(&mut shelf.0)));
        assert!(shelf.edit(&store, &mut notices, stock).is_err());
        assert!(shelf.edit(&store, &mut notices, Vec::pop).is_ok());
        assert_eq!(shelf.0.len(), 69);
    }

    #[test]
    fn a_file_added_again_replaces_its_copy_but_not_what_was_written_here() {
        let (mut entries, snake) = (vec![], |source| Cartridge::new("snake", source));
        let titles = [("1", true), ("2", false), ("3", false), ("4", true)]
            .map(|(source, is_edited)| add(&mut entries, snake(source), None, is_edited));
        assert_eq!(titles, ["snake", "snake 2", "snake 2", "snake 3"]);
        assert_eq!(
            entries.into_iter().map(|entry| entry.cartridge).collect::<Vec<_>>(),
            ["1", "3", "4"].map(snake)
        );
    }
}
