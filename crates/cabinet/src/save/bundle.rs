//! An exported save: all that a player would carry between the desktop and a browser.

use std::collections::BTreeMap;
use std::io;

use arcade_machine::{Catalog, Replay, SettingKind, Setup, read_versioned};
use serde::{Deserialize, Serialize};

use super::{MAX_SAVE_BYTES, SAVE_NAME, Save, Saves, format, free_name};
use crate::cartridges::{Shelf, ShelfEntry};
use crate::notices::Notices;
use crate::play::state_name;

const FORMAT_VERSION: u32 = 1;

/// It leaves out clubs' tokens, which are secrets, and what belongs to one computer.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Bundle {
    version: u32,
    save: Save,
    cartridges: Vec<ShelfEntry>,
    /// Replays, by game id.
    states: BTreeMap<String, String>,
}

impl Bundle {
    pub(crate) fn gather(saves: &Saves, shelf: &Shelf, catalog: &Catalog) -> Self {
        let state = |game| String::from_utf8(saves.store().read(&state_name(game)).ok()??).ok();
        let states =
            catalog.games().iter().filter_map(|&game| Some((game.id.into(), state(game)?)));
        let mut save = saves.get().clone();
        (save.boards, save.fullscreen) = Default::default();
        for game in catalog.games() {
            let folders =
                game.settings.iter().filter(|setting| setting.kind == SettingKind::Folder);
            if let Some(settings) = save.game_settings.get_mut(game.family()) {
                folders.for_each(|folder| drop(settings.remove(folder.key)));
            }
        }
        Self { version: FORMAT_VERSION, save, cartridges: shelf.export(), states: states.collect() }
    }

    pub(crate) fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let style = ron::ser::PrettyConfig::new().new_line("\n");
        let text = ron::ser::to_string_pretty(self, style).map_err(io::Error::other)?;
        Ok((text + "\n").into_bytes())
    }

    /// Also takes a plain `save.ron`, copied from a data folder.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let plain =
            |save| Self { version: FORMAT_VERSION, save, cartridges: vec![], states: [].into() };
        read_versioned(bytes, FORMAT_VERSION).or_else(|error| {
            read_versioned(bytes, format::FORMAT_VERSION).map(plain).map_err(|_| error.to_string())
        })
    }

    /// Joins scores, progress and cartridges with those that are here, and takes its settings and
    /// states. What those replace is kept aside. If any part is refused, nothing changes.
    pub(crate) fn import(
        self,
        saves: &mut Saves,
        shelf: &mut Shelf,
        catalog: &Catalog,
        notices: &mut Notices,
    ) -> Result<(), String> {
        let mut files = vec![];
        for (id, text) in &self.states {
            let replay = Replay::parse(text.as_bytes(), catalog);
            let game =
                replay.map_err(|error| format!("in the state of {id}, {error}"))?.setup().game();
            files.push((state_name(game), text));
        }
        saves.edit(|_| {});
        let joined = join(saves.get(), &self.save, catalog)?;
        if ron::to_string(&joined).is_ok_and(|text| text.len() > MAX_SAVE_BYTES * 3 / 4) {
            return Err(format!("the save would pass the limit of {} MiB", MAX_SAVE_BYTES >> 20));
        }
        if !self.cartridges.is_empty() {
            shelf.import(self.cartridges, saves.store(), notices)?;
        }
        let kept = files.iter().try_for_each(|(name, text)| {
            back_up(saves, name, text)?;
            saves.store().write(name, text)
        });
        if let Err(error) = kept.and_then(|()| back_up(saves, SAVE_NAME, "")) {
            notices.post(format!("Not all of it can be stored: {error}."));
        }
        saves.edit(|save| *save = joined);
        Ok(())
    }
}

fn back_up(saves: &Saves, name: &str, replacement: &str) -> io::Result<()> {
    let store = saves.store();
    let Some(old) = store.read(name)?.filter(|old| old != replacement.as_bytes()) else {
        return Ok(());
    };
    store.write(&free_name(store, name, "before-import")?, &String::from_utf8_lossy(&old))
}

fn join(ours: &Save, theirs: &Save, catalog: &Catalog) -> Result<Save, String> {
    let mut joined = ours.clone();
    (joined.volume, joined.muted, joined.monitor) = (theirs.volume, theirs.muted, theirs.monitor);
    joined.comfort = theirs.comfort;
    joined.controls.extend(theirs.controls.clone());
    theirs.best_scores.iter().for_each(|(game, &score)| joined.offer_score(game, score));
    for (family, settings) in &theirs.game_settings {
        let kept = joined.game_settings.entry(family.clone()).or_default();
        for (key, offered) in settings {
            let games = catalog.games().iter().filter(|game| game.family() == family);
            let mut known =
                games.flat_map(|game| game.settings.iter().map(move |setting| (game, setting)));
            let value = match known.find(|(_, setting)| setting.key == key) {
                Some((_, setting)) if setting.kind == SettingKind::Folder => continue,
                Some((&game, setting)) => {
                    let value =
                        setting.merge(kept.get(key).map_or("", String::as_str), offered, true);
                    Setup::new(game, 0).set(key, &value).map_err(|error| error.to_string())?;
                    value
                }
                None => kept.get(key).unwrap_or(offered).clone(),
            };
            kept.insert(key.clone(), value);
        }
    }
    Ok(joined)
}
