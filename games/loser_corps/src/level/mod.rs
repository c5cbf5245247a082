//! A level as the game plays it, whichever kind of file it came from.

mod build;
pub(crate) mod editing;
mod file;
mod fixtures;
mod legend;
mod own_art;
mod source;
pub(crate) mod warnings;

use std::sync::Arc;

use arcade_devices::{PixelRect, Sheet};
use serde::Deserialize;

use crate::art::{Cast, Scenery, TileGrid};
use crate::kinds::{Behaviour, Gift, Kind};
use crate::physics::{Blocks, Physics};
use crate::sound::Tune;
pub(crate) use file::{gather, parse};
pub(crate) use fixtures::Fixtures;

/// The width and height of a player's box.
pub(crate) const HERO_SIZE: (i32, i32) = (32, 36);
pub(crate) const MAX_OBJECTS: usize = 8192;
pub(crate) const MAX_TITLE_CHARS: usize = 22;

#[derive(Debug)]
pub(crate) struct Level {
    /// The name by which `--set map=` and exits refer to the level.
    pub(crate) name: String,
    pub(crate) title: String,
    /// The level's whole text, with its art inside. It is empty for an original map.
    pub(crate) source: String,
    /// The id under which runs of the level are kept. An edit that could change a run changes it.
    pub(crate) course: String,
    /// A good time for the level, in ticks.
    pub(crate) par: Option<u32>,
    pub(crate) style: Style,
    pub(crate) physics: Physics,
    pub(crate) temper: Temper,
    /// The width and height in pixels. In our own levels, anyone who drops below the bottom has
    /// fallen into a pit.
    pub(crate) size: (i32, i32),
    pub(crate) blocks: Blocks,
    pub(crate) grid: TileGrid,
    /// The points where players start. There is always at least one.
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) objects: Vec<Object>,
    pub(crate) fixtures_behind: Fixtures,
    pub(crate) fixtures_in_front: Fixtures,
    pub(crate) scenery: Scenery,
    pub(crate) minimap: Option<Sheet>,
    pub(crate) cast: Arc<Cast>,
    pub(crate) tune: Tune,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A level in our format that is finished by reaching an exit.
    Mission,
    /// A level in our format for deathmatch.
    Arena,
    /// A map from the original game.
    Original,
}

/// How dangerous the enemies are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Temper {
    pub(crate) reload_ticks: u16,
    pub(crate) sight_percent: u16,
    pub(crate) speed_percent: u16,
    /// The percentage that scales the damage of enemies' shots and draining.
    pub(crate) harm_percent: u16,
    /// How long an anvil shakes before it drops.
    pub(crate) warning_ticks: u16,
}

impl Temper {
    pub(crate) const ORIGINAL: Self = Self {
        reload_ticks: 11,
        sight_percent: 100,
        speed_percent: 100,
        harm_percent: 100,
        warning_ticks: 0,
    };
}

impl Default for Temper {
    /// Returns the values for our own levels, in which no enemy shoots from off the screen and a
    /// shot can be jumped over.
    fn default() -> Self {
        Self {
            reload_ticks: 80,
            sight_percent: 55,
            speed_percent: 60,
            harm_percent: 300,
            warning_ticks: 26,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spawn {
    /// The top left of the player's box.
    pub(crate) at: (i32, i32),
    pub(crate) facing: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub(crate) kind: Kind,
    pub(crate) rect: PixelRect,
    /// The direction that it faces: -1 for left, or up for a platform, and 1 otherwise.
    pub(crate) facing: i32,
    /// The seconds until it respawns. A negative value means never.
    pub(crate) respawn_seconds: i32,
    /// A platform's range in pixels (0 is no limit), or a wind's direction and strength.
    pub(crate) level: i32,
    /// How long its effect lasts in seconds, or for a hazard the ticks between hits. A negative
    /// value means for ever, or that the hazard is harmless.
    pub(crate) duration: i32,
    pub(crate) vulnerability_percent: i32,
    /// The indices of the doors that it opens.
    pub(crate) targets: Vec<usize>,
    /// A sign's words, or the map that an exit leads to.
    pub(crate) text: Option<String>,
    /// Where a teleporter or doorway puts a player.
    pub(crate) destination: Option<(i32, i32)>,
    /// The area that stops being solid when this door is open.
    pub(crate) opening: PixelRect,
}

impl Object {
    pub(crate) fn is_door(&self) -> bool {
        self.kind.behaviour().is_door()
    }
}

impl Level {
    /// Returns the indices of the objects that are medals.
    pub(crate) fn medals(&self) -> impl Iterator<Item = usize> {
        let is_medal = |object: &Object| object.kind.behaviour() == Behaviour::Pickup(Gift::Medal);
        self.objects
            .iter()
            .enumerate()
            .filter(move |(_, object)| is_medal(object))
            .map(|(index, _)| index)
    }

    /// Returns the names of the maps that this level's exits lead to.
    pub(crate) fn exits(&self) -> impl Iterator<Item = &str> {
        let leads_away = |object: &&Object| {
            matches!(object.kind.behaviour(), Behaviour::Teleporter | Behaviour::Doorway)
        };
        self.objects.iter().filter(leads_away).filter_map(|object| object.text.as_deref())
    }

    /// Returns whether several players play this level as a deathmatch by default.
    pub(crate) fn is_for_deathmatch(&self) -> bool {
        self.style == Style::Arena || self.style == Style::Original && self.exits().next().is_none()
    }
}
