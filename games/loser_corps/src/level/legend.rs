//! What each character of a level's rows stands for.

use std::sync::Arc;

use serde::Deserialize;

use crate::art::{Tile, TileGrid};
use crate::kinds::Kind;

/// An object, as a legend describes it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub(super) kind: KindName,
    #[serde(default)]
    pub(super) reversed: bool,
    pub(super) respawn: Option<i16>,
    pub(super) range: Option<u8>,
    pub(super) duration: Option<i16>,
    pub(super) vulnerability: Option<u16>,
    pub(super) target: Option<char>,
    /// It is shared, since an entry is copied for each tile that uses it.
    pub(super) text: Option<Arc<str>>,
}

impl Entry {
    /// Creates an entry that has nothing but its kind.
    pub(super) fn plain(kind: Kind) -> Self {
        Self {
            kind: KindName(kind),
            reversed: false,
            respawn: None,
            range: None,
            duration: None,
            vulnerability: None,
            target: None,
            text: None,
        }
    }

    /// Writes the entry's kind and direction as RON. A standard character has nothing else.
    pub(super) fn to_plain_ron(&self) -> String {
        let direction = if self.reversed { ", reversed: true" } else { "" };
        format!("(kind: {:?}{direction})", self.kind.0.facts().name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct KindName(pub(super) Kind);

impl TryFrom<String> for KindName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Kind::named(&name.to_lowercase()).map(Self).ok_or_else(|| {
            arcade_machine::unknown_name("kind", &name, Kind::all().map(|kind| kind.facts().name))
        })
    }
}

pub(super) enum Symbol {
    Tile(Tile),
    /// A decoration in front of the wall, as a frame of the tile sheet.
    Trimming(u16),
    Spawn,
    Object(Entry),
}

/// The objects that need no legend entry, and whether each is reversed.
const STANDARD_OBJECTS: [(char, &str, bool); 25] = [
    ('E', "exit", false),
    ('F', "checkpoint", false),
    ('*', "medal", false),
    ('+', "energy", false),
    ('T', "energy-tank", false),
    ('P', "power-up", false),
    ('I', "invincibility", false),
    ('V', "shadow", false),
    ('^', "spikes", false),
    ('~', "scenario/water", false),
    ('&', "scenario/moss", false),
    ('>', "gust", false),
    ('<', "gust", true),
    ('t', "torch", false),
    ('e', "scenario/eyes", false),
    ('B', "pushblock", false),
    ('a', "anvil", false),
    ('c', "cannon", true),
    ('g', "ghost/chaser", true),
    ('k', "ghost/walker", true),
    ('o', "orange", true),
    ('h', "loser-shadow", true),
    ('m', "meat/ball", false),
    ('M', "meat/lord", false),
    ('s', "snail", true),
];

pub(super) fn standard(symbol: char) -> Option<Symbol> {
    Some(match symbol {
        '.' | ' ' => Symbol::Tile(Tile::Sky),
        ':' => Symbol::Tile(Tile::Wall),
        'w' => Symbol::Tile(Tile::Window),
        'b' => Symbol::Tile(Tile::Ornament),
        '#' => Symbol::Tile(Tile::Ground),
        '%' => Symbol::Tile(Tile::Secret),
        '|' => Symbol::Trimming(TileGrid::PILLAR),
        ',' => Symbol::Trimming(TileGrid::TUFT),
        '@' => Symbol::Spawn,
        _ => {
            let &(_, name, reversed) = STANDARD_OBJECTS.iter().find(|object| object.0 == symbol)?;
            Symbol::Object(Entry { reversed, ..Entry::plain(Kind::named(name)?) })
        }
    })
}
