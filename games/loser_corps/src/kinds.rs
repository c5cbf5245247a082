//! Every kind of object: its names, what it does and how it looks in our art.

use serde::{Deserialize, Serialize};

use crate::art::Pic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behaviour {
    Cannon,
    Chaser,
    Walker,
    Runner,
    /// Breeds enemies of the named kind.
    Breeder(&'static str),
    Crawler {
        starves: bool,
    },
    Champion,
    Anvil,
    /// A platform that travels along this (x, y) axis.
    Platform(i32, i32),
    PushBlock,
    Pickup(Gift),
    Teleporter,
    Doorway,
    /// A door that slides in this (x, y) direction to open.
    Door(i32, i32),
    Lever,
    Star,
    Poison,
    Spikes,
    Wind,
    Gust,
    Eyes,
    Sign,
    Checkpoint,
    Exit,
    Decoration,
}

/// What a pickup gives the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Gift {
    Energy,
    Tank,
    Invincibility,
    Invisibility,
    Power,
    Medal,
}

/// The fixed properties of one kind of object.
pub(crate) struct KindFacts {
    /// The kind's name, as the original's files and a level's legend write it.
    pub(crate) name: &'static str,
    /// The kind's numeric code in the original's maps, or 0 if it has none.
    code: i16,
    pub(crate) behaviour: Behaviour,
    /// The sprite sheet, the animation's first frame, and its number of frames. A kind with `None`
    /// is invisible.
    pub(crate) picture: Option<(Pic, u8, u8)>,
    pub(crate) size: (i32, i32),
    /// The size used in an original map when `npcs.dat` is absent. Those maps are laid out in whole
    /// 64-pixel cells.
    pub(crate) size_in_cells: (i32, i32),
}

const fn kind(name: &'static str, code: i16, behaviour: Behaviour, size: (i32, i32)) -> KindFacts {
    KindFacts { name, code, behaviour, picture: None, size, size_in_cells: size }
}

impl KindFacts {
    const fn drawn(self, pic: Pic, first: u8, count: u8) -> Self {
        Self { picture: Some((pic, first, count)), ..self }
    }

    const fn in_cells(self, width: i32, height: i32) -> Self {
        Self { size_in_cells: (width, height), ..self }
    }
}

const TILE: (i32, i32) = (32, 32);
const ICON: (i32, i32) = (24, 24);

#[rustfmt::skip]
const KINDS: &[KindFacts] = {
    use Behaviour::*;
    &[
        kind("energy", 2002, Pickup(Gift::Energy), ICON).drawn(Pic::Energy, 0, 4).in_cells(32, 32),
        kind("energy-tank", 2035, Pickup(Gift::Tank), ICON).drawn(Pic::Tank, 0, 2),
        kind("invincibility", 2003, Pickup(Gift::Invincibility), ICON).drawn(Pic::Shield, 0, 4).in_cells(32, 32),
        kind("shadow", 2005, Pickup(Gift::Invisibility), ICON).drawn(Pic::Potion, 0, 2).in_cells(32, 32),
        kind("power-up", 2004, Pickup(Gift::Power), ICON).drawn(Pic::PowerUp, 0, 4).in_cells(32, 32),
        kind("medal", 0, Pickup(Gift::Medal), ICON).drawn(Pic::Medal, 0, 4),

        kind("cannon", 1000, Cannon, (30, 30)).drawn(Pic::Cannon, 0, 1),
        kind("ghost/chaser", 1001, Chaser, (28, 28)).drawn(Pic::Chaser, 0, 4),
        kind("ghost/walker", 1007, Walker, (26, 38)).drawn(Pic::Walker, 0, 4),
        kind("orange", 1002, Runner, (26, 30)).drawn(Pic::Orange, 0, 4),
        kind("loser-shadow", 1003, Runner, (30, 36)).drawn(Pic::Shadow, 0, 4),
        kind("meat/ball", 1004, Breeder("meat/slug"), (22, 22)).drawn(Pic::Meatball, 0, 4),
        kind("meat/lord", 1005, Breeder("meat/ball"), (44, 44)).drawn(Pic::Meatlord, 0, 4).in_cells(24, 24),
        kind("meat/slug", 1006, Crawler { starves: true }, (22, 12)).drawn(Pic::Slug, 0, 4),
        kind("snail", 0, Crawler { starves: false }, (30, 24)).drawn(Pic::Snail, 0, 4),
        kind("champion", 0, Champion, (52, 64)).drawn(Pic::Champion, 0, 2),
        kind("anvil", 0, Anvil, (30, 32)).drawn(Pic::Anvil, 0, 2).in_cells(64, 32),
        kind("platform/horizontal", 0, Platform(1, 0), (64, 16)).drawn(Pic::Platform, 0, 2).in_cells(64, 64),
        kind("platform/vertical", 0, Platform(0, 1), (64, 16)).drawn(Pic::Platform, 0, 2).in_cells(64, 64),
        kind("pushblock", 0, PushBlock, (30, 32)).drawn(Pic::PushBlock, 0, 1).in_cells(62, 64),

        kind("tele/teleporter", 2000, Teleporter, TILE).drawn(Pic::Teleporter, 0, 4),
        kind("tele/teleporter-invisible", 2015, Teleporter, TILE),
        // The original paints its doorways into its tiles. Our tiles lack them, so this has a
        // picture.
        kind("tele/door", 2021, Doorway, (32, 48)).drawn(Pic::Doorway, 0, 1).in_cells(40, 54),
        kind("tele/target", 2001, Decoration, TILE),
        kind("route", 2006, Decoration, TILE),
        kind("text", 10000, Decoration, TILE),

        kind("door/up", 2009, Door(0, -1), TILE).drawn(Pic::Door, 0, 1),
        kind("door/down", 2010, Door(0, 1), TILE).drawn(Pic::Door, 0, 1),
        kind("door/left", 2011, Door(-1, 0), TILE).drawn(Pic::Door, 2, 1),
        kind("door/right", 2012, Door(1, 0), TILE).drawn(Pic::Door, 2, 1),
        kind("door/rock-up", 2029, Door(0, -1), TILE).drawn(Pic::Door, 1, 1),
        kind("door/rock-down", 2030, Door(0, 1), TILE).drawn(Pic::Door, 1, 1),
        kind("door/rock-left", 2031, Door(-1, 0), TILE).drawn(Pic::Door, 1, 1),
        kind("door/rock-right", 2032, Door(1, 0), TILE).drawn(Pic::Door, 1, 1),
        kind("door/plat-left", 2033, Door(-1, 0), TILE).drawn(Pic::Door, 2, 1),
        kind("door/plat-right", 2034, Door(1, 0), TILE).drawn(Pic::Door, 2, 1),
        kind("lever/down", 2017, Lever, TILE).drawn(Pic::Lever, 0, 2).in_cells(64, 32),
        kind("lever/top", 2018, Lever, TILE).drawn(Pic::Spindle, 0, 2).in_cells(64, 32),
        kind("lever/left", 2019, Lever, TILE).drawn(Pic::Spindle, 0, 2).in_cells(32, 64),
        kind("lever/right", 2020, Lever, TILE).drawn(Pic::Spindle, 0, 2).in_cells(32, 64),
        kind("lever/spindle", 0, Lever, TILE).drawn(Pic::Spindle, 0, 2).in_cells(64, 64),
        kind("lever/star", 2013, Star, ICON).drawn(Pic::Star, 0, 4).in_cells(32, 32),
        kind("lever/star-invisible", 2014, Star, TILE),

        kind("scenario/water", 2008, Poison, TILE).drawn(Pic::Water, 0, 4).in_cells(64, 32),
        kind("scenario/moss", 2016, Poison, (32, 16)).drawn(Pic::Moss, 0, 2).in_cells(64, 32),
        kind("spikes", 0, Spikes, (24, 10)).drawn(Pic::Spikes, 0, 1),
        kind("scenario/wind", 0, Wind, TILE).in_cells(64, 64),
        kind("gust", 0, Gust, TILE).drawn(Pic::Wind, 0, 4),
        kind("scenario/eyes", 2022, Eyes, TILE).drawn(Pic::Eyes, 0, 4).in_cells(64, 32),
        kind("info/text", 2023, Sign, TILE).drawn(Pic::Sign, 0, 1),
        kind("info/plaque", 0, Sign, TILE).drawn(Pic::Plaque, 0, 1),
        kind("checkpoint", 0, Checkpoint, (32, 96)).drawn(Pic::Checkpoint, 1, 4),
        kind("exit", 0, Exit, (16, 56)).drawn(Pic::Exit, 0, 4),

        kind("info/arrow-exit", 2024, Decoration, ICON).drawn(Pic::Arrows, 0, 1),
        kind("info/arrow-down", 2025, Decoration, ICON).drawn(Pic::Arrows, 1, 1),
        kind("info/arrow-up", 2026, Decoration, ICON).drawn(Pic::Arrows, 2, 1),
        kind("info/arrow-left", 2027, Decoration, ICON).drawn(Pic::Arrows, 3, 1),
        kind("info/arrow-right", 2028, Decoration, ICON).drawn(Pic::Arrows, 4, 1),
        kind("scenario/statue", 0, Decoration, TILE).drawn(Pic::Statue, 0, 1),
        kind("scenario/antenna", 0, Decoration, TILE).drawn(Pic::Antenna, 0, 2),
        kind("scenario/parallax", 0, Decoration, (64, 32)).drawn(Pic::Cloud, 0, 1),
        kind("torch", 0, Decoration, (16, 32)).drawn(Pic::Torch, 0, 4),
    ]
};

/// A kind of object, as an index into `KINDS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Kind(u8);

impl Kind {
    /// The energy pickup. The original also uses it for any code or name that it does not know.
    pub(crate) const ENERGY: Self = Self(0);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..KINDS.len() as u8).map(Self)
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::all().find(|kind| kind.facts().name == name)
    }

    pub(crate) fn with_code(code: i16) -> Option<Self> {
        Self::all().find(|kind| code != 0 && kind.facts().code == code)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn facts(self) -> &'static KindFacts {
        &KINDS[self.index()]
    }

    pub(crate) fn behaviour(self) -> Behaviour {
        self.facts().behaviour
    }
}

impl Behaviour {
    /// Returns whether this is an enemy, which has energy and so can be shot.
    pub(crate) fn is_enemy(self) -> bool {
        use Behaviour::*;
        matches!(self, Cannon | Chaser | Walker | Runner | Breeder(_) | Crawler { .. } | Champion)
    }

    pub(crate) fn is_door(self) -> bool {
        matches!(self, Self::Door(..))
    }

    pub(crate) fn is_solid(self) -> bool {
        matches!(self, Self::Cannon | Self::Anvil | Self::Platform(..) | Self::PushBlock)
    }
}
