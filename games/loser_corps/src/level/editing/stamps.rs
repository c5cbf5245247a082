//! What the editor offers to put in a level, and what it calls each thing.

use arcade_machine::Stamp;

use super::Draft;
use super::picture::{self, Mark};
use crate::art::{Pic, Tile, TileGrid};
use crate::kinds::{Behaviour, Kind};
use crate::level::legend::{self, Entry, Symbol};

/// What a stamp puts in a cell.
#[derive(Clone, Copy)]
pub(super) enum Makes {
    /// A character that needs no legend entry.
    Standard(char),
    /// An object of the kind with this name.
    Kind(&'static str),
}

const GROUPS: [(&str, &[(&str, Makes)]); 5] = {
    use Makes::{Kind, Standard};
    [
        (
            "Tiles",
            &[
                ("Ground", Standard('#')),
                ("Sky", Standard('.')),
                ("Wall", Standard(':')),
                ("Secret", Standard('%')),
                ("Window", Standard('w')),
                ("Ornament", Standard('b')),
                ("Pillar", Standard('|')),
                ("Decoration", Standard(',')),
                ("Torch", Standard('t')),
                ("Eyes", Standard('e')),
                ("Statue", Kind("scenario/statue")),
                ("Cloud", Kind("scenario/parallax")),
            ],
        ),
        (
            "Ways",
            &[
                ("Start", Standard('@')),
                ("Exit", Standard('E')),
                ("Flag", Standard('F')),
                ("Door", Kind("door/up")),
                ("Hatch", Kind("door/left")),
                ("Lever", Kind("lever/down")),
                ("Star", Kind("lever/star")),
                ("Teleporter", Kind("tele/teleporter")),
                ("Doorway", Kind("tele/door")),
                ("Platform", Kind("platform/horizontal")),
                ("Lift", Kind("platform/vertical")),
                ("Push block", Standard('B')),
            ],
        ),
        (
            "Enemies",
            &[
                ("Snail", Standard('s')),
                ("Knight", Standard('k')),
                ("Cannon", Standard('c')),
                ("Orange", Standard('o')),
                ("Shadow", Standard('h')),
                ("Ghost", Standard('g')),
                ("Meatball", Standard('m')),
                ("Meat lord", Standard('M')),
                ("Champion", Kind("champion")),
            ],
        ),
        (
            "Dangers",
            &[
                ("Spikes", Standard('^')),
                ("Water", Standard('~')),
                ("Moss", Standard('&')),
                ("Anvil", Standard('a')),
                ("Gust to the right", Standard('>')),
                ("Gust to the left", Standard('<')),
            ],
        ),
        (
            "Extras",
            &[
                ("Medal", Standard('*')),
                ("Energy", Standard('+')),
                ("Energy tank", Standard('T')),
                ("Power-up", Standard('P')),
                ("Invincibility", Standard('I')),
                ("Invisibility", Standard('V')),
                ("Sign", Kind("info/text")),
                ("Arrow left", Kind("info/arrow-left")),
                ("Arrow right", Kind("info/arrow-right")),
                ("Arrow up", Kind("info/arrow-up")),
                ("Arrow down", Kind("info/arrow-down")),
            ],
        ),
    ]
};

impl Makes {
    fn meaning(self) -> Option<Symbol> {
        match self {
            Self::Standard(symbol) => legend::standard(symbol),
            Self::Kind(name) => Kind::named(name).map(Entry::plain).map(Symbol::Object),
        }
    }

    /// Returns whether a stroke puts down only one.
    pub(super) fn is_single(self) -> bool {
        use Behaviour::*;
        match self.meaning() {
            Some(Symbol::Tile(_) | Symbol::Trimming(_)) => false,
            Some(Symbol::Object(entry)) => {
                !matches!(entry.kind.0.behaviour(), Door(..) | Poison | Spikes | Gust)
            }
            Some(Symbol::Spawn) | None => true,
        }
    }
}

fn all() -> impl Iterator<Item = (&'static str, Makes)> + Clone {
    GROUPS.into_iter().flat_map(|(_, stamps)| stamps.iter().copied())
}

pub(super) fn find(name: &str) -> Option<Makes> {
    all().find(|&(own, _)| own == name).map(|(_, makes)| makes)
}

/// Lists the kinds that do the same job as `kind`, and differ only in their style.
pub(super) fn styles_of(kind: Kind) -> impl Iterator<Item = Kind> {
    use Behaviour::*;
    let behaviour = kind.behaviour();
    let is_alike = move |other: &Kind| match behaviour {
        Door(..) => other.behaviour().is_door(),
        Lever | Star | Teleporter | Sign => other.behaviour() == behaviour,
        Decoration if kind.facts().picture.is_some() => {
            other.behaviour() == behaviour && other.facts().picture.is_some()
        }
        _ => *other == kind,
    };
    Kind::all().filter(is_alike)
}

/// Names what a character stands for in a level.
pub(super) fn name_of(symbol: char, draft: &Draft) -> String {
    let name = match draft.legend.0.get(&symbol) {
        Some(entry) => entry.as_ref().map(name_of_entry),
        None if symbol == ' ' => Some("Sky"),
        None => all()
            .find(|(_, makes)| matches!(*makes, Makes::Standard(own) if own == symbol))
            .map(|(name, _)| name),
    };
    name.map_or_else(|| format!("{symbol:?}, which is not understood"), String::from)
}

/// Returns the name of the stamp that is most like an entry, or else the name of its kind.
fn name_of_entry(entry: &Entry) -> &'static str {
    let kind = entry.kind.0;
    let made = all().filter_map(|(name, makes)| match makes.meaning()? {
        Symbol::Object(made) => Some((name, made)),
        _ => None,
    });
    let alike = made.filter(|(_, made)| styles_of(kind).any(|style| style == made.kind.0));
    let nearest =
        alike.min_by_key(|(_, made)| (made.kind.0 != kind, made.reversed != entry.reversed));
    nearest.map_or(kind.facts().name, |(name, _)| name)
}

pub(super) fn list(draft: &Draft) -> Vec<Stamp> {
    let tiles = draft.art.tiles(draft.look);
    let tile = |frame: u16| (tiles.clone(), usize::from(frame));
    let stamp = |group, &(name, makes): &(&'static str, Makes)| {
        let (sheet, frame) = match makes.meaning()? {
            Symbol::Tile(Tile::Sky) => (Pic::Marks.sheet().clone(), Mark::Sky as usize),
            Symbol::Tile(Tile::Ground) => tile(TileGrid::GROUND_TOP),
            Symbol::Tile(Tile::Secret) => tile(TileGrid::CRACKED),
            Symbol::Tile(Tile::Wall) => tile(TileGrid::WALL),
            Symbol::Tile(Tile::Window) => tile(TileGrid::WINDOW),
            Symbol::Tile(Tile::Ornament) => tile(TileGrid::ORNAMENT),
            Symbol::Trimming(frame) => tile(frame),
            Symbol::Spawn => (draft.art.hero(), 0),
            Symbol::Object(entry) => picture::icon_of(entry.kind.0),
        };
        Some(Stamp { group, name, sheet, frame, is_single: makes.is_single() })
    };
    let groups = GROUPS.into_iter();
    groups
        .flat_map(|(group, stamps)| stamps.iter().filter_map(move |it| stamp(group, it)))
        .collect()
}
