//! The shelf holds the cartridges that the player has added or written, in a file apart from the
//! save.

use std::collections::BTreeMap;
use std::io;

use arcade_cartridge::Cartridge;
use arcade_devices::Rgb;
use arcade_machine::{Setup, log_line, read_versioned, shorten};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::CartridgeId;
use crate::base::save::Save;
use crate::base::storage::{Format, ReadError, Store, Stored, to_ron};

/// The newest version of the shelf's format. Version 2 adds each entry's `id`. Version 3 adds
/// Breadboard cartridges and data files, and a shelf that has neither is still written as version 2.
const FORMAT_VERSION: u32 = 3;
const MAX_ENTRIES: usize = 256;
const MAX_BYTES: usize = 8 << 20;
/// The key of the setting through which a console's menu gets the shelf's cartridges.
const MENU_SETTING: &str = "cartridges";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    #[serde(default, skip_serializing_if = "CartridgeId::is_missing")]
    pub(crate) id: CartridgeId,
    /// The title that menus show. It is unique on the shelf.
    pub(crate) title: String,
    /// The path of the file that it was added from. While that exists, it is played instead of the
    /// copy.
    pub(super) origin: Option<String>,
    /// Whether the cartridge was edited in the arcade, so that this may be the only copy.
    pub(super) is_edited: bool,
    pub(crate) cartridge: Cartridge,
}

impl Entry {
    /// Makes an entry with the cartridge's own title, and the id that it had before it was added.
    pub(super) fn new(cartridge: Cartridge, origin: Option<String>) -> Self {
        let id = match &origin {
            Some(path) => CartridgeId::of_file(path),
            None => CartridgeId::of_contents(&cartridge),
        };
        Self { id, title: cartridge.title(), origin, is_edited: false, cartridge }
    }

    /// Says whether the oldest format of an exported save can hold this entry.
    pub(crate) fn fits_version_1(&self) -> bool {
        self.id.is_missing() && self.cartridge.is_plain_t3()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shelf(pub(super) Vec<Entry>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    cartridges: Vec<Entry>,
}

impl Format for Shelf {
    const FILE_NAME: &str = "cartridges.ron";
    const TITLE: &str = "Your shelf of cartridges";

    fn parse(bytes: &[u8], _: &dyn Store) -> Result<Self, ReadError> {
        let mut entries = read_versioned::<File>(bytes, FORMAT_VERSION)?.cartridges;
        for (entry, place) in entries.iter_mut().zip(0..).filter(|(entry, _)| entry.id.is_missing())
        {
            // The id comes from the title and position, so that every window computes the same one.
            entry.id = CartridgeId(xxh3_64_with_seed(entry.title.as_bytes(), place));
        }
        Ok(Self(entries))
    }

    fn to_text(&self, _: &dyn Store) -> io::Result<String> {
        let is_plain = self.0.iter().all(|entry| entry.cartridge.is_plain_t3());
        let version = if is_plain { 2 } else { FORMAT_VERSION };
        to_ron(&File { version, cartridges: self.0.clone() })
    }
}

impl Stored<Shelf> {
    /// Fails if `change` would take the shelf past a limit. A shelf that is past one may still
    /// shrink.
    pub(crate) fn check_room(&mut self, change: impl Fn(&mut Shelf)) -> Result<(), String> {
        self.refresh();
        let mut changed = self.get().clone();
        change(&mut changed);
        let has_too_many = changed.0.len() > MAX_ENTRIES.max(self.get().0.len());
        if has_too_many || changed.bytes() > MAX_BYTES.max(self.get().bytes()) {
            let megabytes = MAX_BYTES >> 20;
            return Err(format!(
                "the shelf holds {MAX_ENTRIES} cartridges and {megabytes} MiB; remove one"
            ));
        }
        Ok(())
    }

    /// Adds a cartridge from a file or a link, and returns the id of the entry that holds it.
    pub(super) fn take_in(
        &mut self,
        cartridge: Cartridge,
        origin: Option<String>,
    ) -> Result<CartridgeId, String> {
        let new = Entry::new(cartridge, origin);
        let offered = new.clone();
        let change = move |shelf: &mut Shelf| shelf.take_in(offered.clone());
        self.check_room(&change)?;
        self.edit(change);
        Ok(self.get().0.iter().find(|old| is_copy(old, &new)).map_or(new.id, |old| old.id))
    }
}

fn is_copy(old: &Entry, new: &Entry) -> bool {
    old.origin == new.origin && old.cartridge == new.cartridge
}

impl Shelf {
    /// Returns a change that adds each of `offered` that the shelf lacks. It never replaces an
    /// entry, so a cartridge may have another id here. So this also returns the key in the save
    /// that each cartridge's progress has here, by the key that it had.
    pub(crate) fn plan_import(
        &self,
        offered: &[Entry],
    ) -> (impl Fn(&mut Self) + Send + Sync + use<>, BTreeMap<String, String>) {
        let mut planned = self.clone();
        let mut new_keys = BTreeMap::new();
        for entry in offered {
            let id = if entry.id.is_missing() { CartridgeId::fresh() } else { entry.id };
            planned.add_if_new(&Entry { id, origin: None, is_edited: true, ..entry.clone() });
            new_keys
                .insert(entry.id.save_key(), planned.id_for_contents(&entry.cartridge).save_key());
        }
        let added = planned.0.split_off(self.0.len());
        (move |shelf: &mut Self| added.iter().for_each(|entry| shelf.add_if_new(entry)), new_keys)
    }

    fn add_if_new(&mut self, new: &Entry) {
        if self.0.iter().all(|old| old.cartridge != new.cartridge) {
            self.add(new.clone());
        }
    }

    pub(crate) fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// Returns the id of the cartridge in a file, which is its entry's if it has been added.
    pub(super) fn id_for_file(&self, path: &str) -> CartridgeId {
        let own = CartridgeId::of_file(path);
        let is_from_file =
            |entry: &&Entry| entry.origin.as_deref().map(CartridgeId::of_file) == Some(own);
        self.0.iter().find(is_from_file).map_or(own, |entry| entry.id)
    }

    /// Returns the id of a cartridge that has no file, which is its entry's if it has been added.
    pub(super) fn id_for_contents(&self, cartridge: &Cartridge) -> CartridgeId {
        let entry = self.0.iter().find(|entry| entry.cartridge == *cartridge);
        entry.map_or_else(|| self.free_id(CartridgeId::of_contents(cartridge)), |entry| entry.id)
    }

    /// Returns `wanted`, or the next id if an entry has that, as one does that was added and edited.
    fn free_id(&self, mut wanted: CartridgeId) -> CartridgeId {
        while self.entry(wanted).is_some() {
            wanted = wanted.next();
        }
        wanted
    }

    pub(crate) fn entry(&self, id: CartridgeId) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.id == id)
    }

    pub(super) fn entry_mut(&mut self, id: CartridgeId) -> Option<&mut Entry> {
        self.0.iter_mut().find(|entry| entry.id == id)
    }

    pub(super) fn titled(&self, title: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.title == title)
    }

    /// Adds an entry. If its id is taken it gets another, and if its title is, a number after that.
    pub(super) fn add(&mut self, entry: Entry) {
        let id = self.free_id(entry.id);
        let title = self.free_title(&entry.title, id);
        self.0.push(Entry { id, title, ..entry });
    }

    /// Adds `new`, unless it is there already. It replaces only an unedited entry from the same
    /// local file, because different cartridges often have the same name.
    fn take_in(&mut self, new: Entry) {
        let is_same_file =
            |old: &Entry| new.origin.is_some() && old.origin == new.origin && !old.is_edited;
        if let Some(place) = self.0.iter().position(is_same_file) {
            // The entry follows the header when the title there is changed.
            if self.0[place].cartridge.title() != new.title {
                self.0[place].title = self.free_title(&new.title, self.0[place].id);
            }
            self.0[place].cartridge = new.cartridge;
        } else if !self.0.iter().any(|old| is_copy(old, &new)) {
            self.add(new);
        }
    }

    /// Changes an entry's title. A cartridge with no file of its own has its header changed too, and
    /// a lone module is renamed, so that its link and its export carry the new name.
    pub(super) fn rename(&mut self, id: CartridgeId, wanted: &str) {
        let title = self.free_title(wanted, id);
        let Some(entry) = self.entry_mut(id) else { return };
        let cartridge = &mut entry.cartridge;
        if entry.origin.is_none() {
            cartridge.set_title(&title);
            if cartridge.modules.len() == 1 && !cartridge.main.contains('/') {
                let name = title.replace(|letter: char| !letter.is_alphanumeric(), "_");
                let data = std::mem::take(&mut cartridge.data);
                *cartridge = Cartridge { data, ..Cartridge::new(&name, cartridge.source()) };
            }
        }
        entry.title = title;
    }

    pub(super) fn free_title(&self, wanted: &str, id: CartridgeId) -> String {
        let wanted = shorten(&wanted.split_whitespace().collect::<Vec<_>>().join(" "));
        let numbered = (2_u32..).map(|number| format!("{wanted} {number}"));
        let is_free = |title: &String| self.titled(title).is_none_or(|entry| entry.id == id);
        [wanted.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    fn bytes(&self) -> usize {
        self.0.iter().flat_map(|entry| entry.cartridge.files()).map(|(_, bytes)| bytes.len()).sum()
    }

    /// Returns the entries for an export of `save`, without this computer's paths. An entry keeps
    /// its id only if the save has progress under it.
    pub(crate) fn export(&self, save: &Save) -> Vec<Entry> {
        let bare = |entry: &Entry| {
            let id = if save.has_progress_of(entry.id) { entry.id } else { CartridgeId::default() };
            Entry { id, origin: None, ..entry.clone() }
        };
        self.0.iter().map(bare).collect()
    }

    /// Puts the titles and previews of the T3 cartridges into `setup`, for the T3's menu to show.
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
        let for_t3 = self.0.iter().filter(|entry| entry.cartridge.breadboard().is_none());
        let lines: Vec<_> = for_t3.map(line).collect();
        if !lines.is_empty() {
            // The error is ignored, since most games have no such setting.
            let _ = setup.set(MENU_SETTING, &lines.join("\n"));
        }
    }
}

#[cfg(test)]
mod tests;
