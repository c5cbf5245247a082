//! The levels that can be played: the built-in ones, and any that the settings name.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use arcade_devices::{PixelRect, Sheet};
use arcade_machine::prelude::*;
use arcade_machine::{Files, Loaded, decode_text, unknown_name};
use serde::{Deserialize, Serialize};

use crate::art::Cast;
use crate::files::is_plain_name;
use crate::level::{self, HERO_SIZE, Level, Style};
use crate::options::{LEVEL, check_bots, parse_point};
use crate::original::{KindsFile, MapFile, Sprite, cast_from, level_from};
use crate::physics::Terrain;

const MAX_MAPS: usize = 128;
const MAX_SPRITE_PIXELS: usize = 64 << 20;

macro_rules! levels {
    ($($name:literal),*) => {
        [$(($name, include_bytes!(concat!("../../../assets/loser_corps/levels/", $name, ".ron")) as &[u8])),*]
    };
}

/// The built-in levels' names and files: the first campaign in order, the arenas, and then the
/// second campaign.
pub(crate) const LEVEL_FILES: &[(&str, &[u8])] = &levels![
    "gatehouse",
    "dungeon",
    "ramparts",
    "glacier",
    "caverns",
    "gears",
    "belfry",
    "champion",
    "courtyard",
    "rink",
    "workshop",
    "orbit",
    "hatches",
    "sprint",
    "foundry",
    "hush",
    "moon",
    "trapdoors",
    "gale",
    "moat",
    "rematch"
];

const FIRST_CAMPAIGN_LENGTH: usize = 8;
const ARENA_COUNT: usize = 5;
/// The number of built-in levels before version 3 of the rules.
const LEVELS_IN_OLD_RULES: usize = 11;

static OURS: LazyLock<Vec<Arc<Level>>> = LazyLock::new(|| {
    let parse = |&(name, bytes): &(&str, &[u8])| {
        let level =
            level::parse(name, bytes, None).unwrap_or_else(|error| panic!("{name}.ron: {error}"));
        Arc::new(Level { course: name.into(), ..level })
    };
    LEVEL_FILES.iter().map(parse).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Campaign {
    First,
    /// The second campaign, which opens when the first is finished.
    Rematch,
}

#[derive(Resource, Clone, Debug)]
pub(crate) struct Pack {
    /// The built-in levels, followed by any that were read from files.
    pub(crate) levels: Vec<Arc<Level>>,
    /// The index of the level that the `map` or the `level` setting names.
    pub(crate) chosen: Option<usize>,
    built_in_count: usize,
    /// Whether the title screen leads to the player's own levels.
    pub(crate) offers_own_levels: bool,
}

impl Pack {
    /// Returns the built-in levels that the setup's rules have.
    pub(crate) fn built_in(setup: &Setup) -> Self {
        let has_rules_3 = setup.rules_version() >= 3;
        let built_in_count = if has_rules_3 { OURS.len() } else { LEVELS_IN_OLD_RULES };
        let levels = OURS[..built_in_count].into();
        Self { levels, chosen: None, built_in_count, offers_own_levels: has_rules_3 }
    }

    pub(crate) fn is_built_in(&self, index: usize) -> bool {
        index < self.built_in_count
    }

    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        self.levels.iter().position(|level| level.name.eq_ignore_ascii_case(name))
    }

    /// Returns the index of the original map with this name, which is how exits refer to maps.
    pub(crate) fn find_original(&self, name: &str) -> Option<usize> {
        self.levels.iter().position(|level| level.style == Style::Original && level.name == name)
    }

    /// Returns the indices of a campaign's levels.
    pub(crate) fn campaign(&self, campaign: Campaign) -> Range<usize> {
        match campaign {
            Campaign::First => 0..FIRST_CAMPAIGN_LENGTH,
            Campaign::Rematch => FIRST_CAMPAIGN_LENGTH + ARENA_COUNT..self.built_in_count,
        }
    }

    pub(crate) fn campaign_of(&self, index: usize) -> Option<Campaign> {
        let mut campaigns = [Campaign::First, Campaign::Rematch].into_iter();
        campaigns.find(|&campaign| self.campaign(campaign).contains(&index))
    }

    /// Returns the level that must be finished to unlock this one, if any.
    pub(crate) fn prerequisite_of(&self, index: usize) -> Option<&Level> {
        self.campaign_of(index)?;
        let mut earlier = self.levels[..index].iter().rev();
        earlier.find(|level| level.style == Style::Mission).map(|level| &**level)
    }
}

pub(crate) fn load(setup: &Setup, files: &mut Files) -> Result<Loaded, String> {
    let map = setup.get("map");
    let data = setup.get("data");
    let pack = Pack::built_in(setup);
    let mut loader = Loader { files, data, pack, sprites: BTreeMap::new(), cast: None };
    if !data.is_empty() && !loader.has_data()? {
        // People often pick the game's own folder rather than the `data` folder inside it.
        let inner = format!("{data}/data");
        loader.data = &inner;
        if !loader.has_data()? {
            return Err(format!(
                "{data} is not a copy of the original game's data: it has no npcs.dat, maps or 16bpp"
            ));
        }
        return loader.load(map, setup);
    }
    loader.load(map, setup)
}

struct Loader<'a, 'source> {
    files: &'a mut Files<'source>,
    data: &'a str,
    pack: Pack,
    sprites: BTreeMap<String, Option<Sheet>>,
    cast: Option<Arc<Cast>>,
}

impl Loader<'_, '_> {
    fn has_data(&mut self) -> Result<bool, String> {
        let is_original = |name: &str| matches!(name, "npcs.dat" | "maps/" | "16bpp/");
        Ok(!self.files.find(self.data, is_original)?.is_empty())
    }

    fn load(mut self, map: &str, setup: &Setup) -> Result<Loaded, String> {
        let own_text = setup.get(LEVEL);
        if !own_text.is_empty() {
            if !map.is_empty() {
                return Err("set either map or level, and not both".into());
            }
            // The text may come from a stranger, so it gets no access to files.
            let level =
                level::parse(LEVEL, own_text.as_bytes(), None).map_err(in_file("the level"))?;
            self.pack.chosen = Some(self.pack.levels.len());
            self.pack.levels.push(Arc::new(level));
        } else if map.is_empty() {
            for name in self.original_names()? {
                self.add_original(&format!("{}/maps", self.data), &name)?;
            }
        } else {
            self.pack.chosen = Some(self.choose(map, setup.rules_version())?);
        }
        check_start(setup, &self.pack)?;
        check_bots(setup, self.pack.chosen.map(|index| &*self.pack.levels[index]))?;
        Ok(Arc::new(self.pack))
    }

    /// Loads the level that `map` names, and every map that its exits reach. Returns its index.
    fn choose(&mut self, map: &str, rules: u32) -> Result<usize, String> {
        let first = self.pack.levels.len();
        let mut folder = format!("{}/maps", self.data);
        let name = map.strip_suffix(".map").unwrap_or(map);
        if let Some(index) = self.pack.find(map) {
            return Ok(index);
        } else if let Some(bytes) = self.files.read(map)? {
            let is_map = bytes.starts_with(b"MAP") || map.to_lowercase().ends_with(".map");
            let level = if is_map {
                self.read_original(map, map, &bytes)?
            } else if rules == 1 {
                // A replay under version 1 of the rules may hold a level that is not UTF-8.
                level::parse(map, decode_text(&bytes).as_bytes(), None).map_err(in_file(map))?
            } else {
                level::parse(map, &bytes, Some(self.files)).map_err(in_file(map))?
            };
            self.pack.levels.push(Arc::new(level));
            if self.data.is_empty() {
                let path = map.replace('\\', "/");
                let inside_maps = path.rfind("maps/").map(|at| at + "maps".len());
                folder =
                    inside_maps.or(path.rfind('/')).map_or(".".into(), |end| path[..end].into());
            }
        } else if self.data.is_empty() || !self.add_original(&folder, name)? {
            return Err(self.explain_missing(map)?);
        }
        // Load every map that exits can reach, since no file is read once play has begun.
        let mut next = first;
        while let Some(level) = self.pack.levels.get(next).cloned() {
            for exit in level.exits().filter(|exit| is_plain_name(exit)) {
                self.add_original(&folder, exit)?;
            }
            next += 1;
        }
        Ok(first)
    }

    fn explain_missing(&mut self, map: &str) -> Result<String, String> {
        let originals = self.original_names()?;
        let names = self.pack.levels.iter().map(|level| &level.name).chain(&originals);
        Ok(match map.contains('.') {
            true => format!("cannot read {map}: there is no such file"),
            false => unknown_name("map", map, names.map(String::as_str)),
        })
    }

    /// Lists the maps in the copy's `maps` folder and one level below it, named as exits name them.
    fn original_names(&mut self) -> Result<Vec<String>, String> {
        if self.data.is_empty() {
            return Ok(vec![]);
        }
        let is_wanted = |name: &str| name.ends_with(".map") || name.ends_with('/');
        let mut paths = self.files.find(&format!("{}/maps", self.data), is_wanted)?;
        for folder in
            paths.clone().into_iter().filter(|name| name.ends_with('/') && !name.starts_with('.'))
        {
            let names = self
                .files
                .find(&format!("{}/maps/{}", self.data, folder.trim_end_matches('/')), is_wanted)?;
            paths.extend(names.into_iter().map(|name| folder.clone() + &name));
        }
        Ok(paths
            .iter()
            .filter_map(|path| path.strip_suffix(".map"))
            .filter(|name| is_plain_name(name))
            .map(String::from)
            .collect())
    }

    /// Adds an original map to the pack, unless it is already there. Returns whether the map
    /// exists.
    fn add_original(&mut self, folder: &str, name: &str) -> Result<bool, String> {
        if self.pack.find_original(name).is_some() {
            return Ok(true);
        }
        let path = format!("{folder}/{name}.map");
        let Some(bytes) = self.files.read(&path)? else { return Ok(false) };
        if self.pack.levels.len() >= self.pack.built_in_count + MAX_MAPS {
            return Err(format!("{folder} has more than the limit of {MAX_MAPS} maps"));
        }
        let level = self.read_original(name, &path, &bytes)?;
        self.pack.levels.push(Arc::new(level));
        Ok(true)
    }

    fn read_original(&mut self, name: &str, path: &str, bytes: &[u8]) -> Result<Level, String> {
        let map = MapFile::parse(bytes).map_err(in_file(path))?;
        let tiles = self.sprite(&format!("tiles/{}", map.tileset(name)))?;
        let backdrop = map
            .backdrop()
            .map(|backdrop| self.sprite(&format!("parallax/{backdrop}")))
            .transpose()?;
        Ok(level_from(name, &map, &self.cast()?, tiles, backdrop.flatten()))
    }

    fn cast(&mut self) -> Result<Arc<Cast>, String> {
        if let Some(cast) = &self.cast {
            return Ok(cast.clone());
        }
        let path = format!("{}/npcs.dat", self.data);
        let cast = match if self.data.is_empty() { None } else { self.files.read(&path)? } {
            Some(bytes) => {
                cast_from(&KindsFile::parse(&bytes).map_err(in_file(&path))?, &mut |name| {
                    self.sprite(name)
                })?
            }
            None => Cast::ours_in_cells(),
        };
        Ok(self.cast.insert(Arc::new(cast)).clone())
    }

    fn sprite(&mut self, name: &str) -> Result<Option<Sheet>, String> {
        if self.data.is_empty() || !is_plain_name(name) {
            return Ok(None);
        }
        if let Some(known) = self.sprites.get(name) {
            return Ok(known.clone());
        }
        let mut sheet = None;
        for path in
            ["spr", "spr.gz"].map(|extension| format!("{}/16bpp/{name}.{extension}", self.data))
        {
            if let Some(bytes) = self.files.read(&path)? {
                sheet = Some(
                    Sprite::parse(&bytes)
                        .and_then(|sprite| sprite.sheet())
                        .map_err(in_file(&path))?,
                );
                break;
            }
        }
        self.sprites.insert(name.into(), sheet.clone());
        let pixels = |sheet: &Sheet| sheet.frames() * (sheet.width() * sheet.height()) as usize;
        if self.sprites.values().flatten().map(pixels).sum::<usize>() > MAX_SPRITE_PIXELS {
            return Err(format!(
                "the sprites of {} are over the limit of {MAX_SPRITE_PIXELS} pixels",
                self.data
            ));
        }
        Ok(sheet)
    }
}

fn in_file(path: &str) -> impl Fn(String) -> String {
    move |cause| format!("{path}: {cause}")
}

fn check_start(setup: &Setup, pack: &Pack) -> Result<(), String> {
    let text = setup.get("start");
    if text.is_empty() {
        return Ok(());
    }
    let (x, y) =
        parse_point(text).ok_or("setting \"start\" takes X,Y in whole pixels, such as 64,284")?;
    let level = &pack.levels[pack.chosen.ok_or("setting \"start\" needs a map")?];
    if !(0..level.size.0).contains(&x) || !(0..level.size.1).contains(&y) {
        return Err(format!(
            "start {x},{y} is outside the map, which is {}x{} pixels",
            level.size.0, level.size.1
        ));
    }
    let terrain = Terrain::shut(&level.blocks);
    if setup.get("physics") != "port"
        && terrain.is_blocked(PixelRect::new(x, y, HERO_SIZE.0, HERO_SIZE.1))
    {
        return Err(format!("start {x},{y} is inside a wall"));
    }
    Ok(())
}
