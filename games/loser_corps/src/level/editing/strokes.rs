//! The edits that are made by pointing: stamping, erasing and linking.

use arcade_machine::Cell;

use super::revision::Revision;
use super::stamps::{self, Makes};
use super::{SKY, needs_link};
use crate::art::Tile;
use crate::kinds::{Behaviour, Kind};
use crate::level::legend::{self, Entry, Symbol};
use crate::level::source;

const START: char = '@';
const NEW_SIGN: &str = r#"(kind: "info/text", text: "Hello!")"#;

fn neighbours((column, row): Cell) -> [Cell; 4] {
    [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)]
}

impl Revision<'_> {
    pub(super) fn stamp(&mut self, name: &str, cells: &[Cell]) -> Result<(), String> {
        let draft = self.draft;
        let makes = stamps::find(name).ok_or_else(|| format!("There is no {name}."))?;
        let inside = cells.iter().copied().filter(|&cell| draft.symbol_at(cell).is_some());
        let cells: Vec<_> = inside.take(if makes.is_single() { 1 } else { usize::MAX }).collect();
        if cells.is_empty() {
            return Ok(());
        }
        let symbol = match makes {
            Makes::Standard(symbol) if !draft.legend.0.contains_key(&symbol) => symbol,
            Makes::Standard(symbol) => match legend::standard(symbol) {
                Some(Symbol::Object(entry)) => self.symbol_for(entry, &cells)?,
                _ => return Err(format!("This level's legend gives {symbol:?} another meaning.")),
            },
            Makes::Kind(kind) => {
                let kind = Kind::named(kind).ok_or_else(|| format!("There is no {kind}."))?;
                self.symbol_for(Entry::plain(kind), &cells)?
            }
        };
        // An arena has many starts, but in any other level a new start replaces the old one.
        if let ([old], START, false) = (&draft.layout.spawn_cells[..], symbol, draft.is_arena) {
            self.put(*old, self.behind(*old));
        }
        cells.into_iter().for_each(|cell| self.put(cell, symbol));
        Ok(())
    }

    /// Chooses the character for a new object in `cells`, and adds it to the legend if need be.
    fn symbol_for(&mut self, entry: Entry, cells: &[Cell]) -> Result<char, String> {
        let draft = self.draft;
        let behaviour = entry.kind.0.behaviour();
        let shared = if behaviour.is_door() {
            // A piece that touches a door of its kind becomes part of that door.
            let mut near =
                cells.iter().flat_map(|&cell| neighbours(cell).into_iter().chain([cell]));
            let is_same =
                |&cell: &Cell| draft.entry_at(cell).is_some_and(|it| it.kind == entry.kind);
            near.find(is_same).and_then(|cell| draft.symbol_at(cell))
        } else if needs_link(behaviour) {
            None
        } else {
            let mut entries = draft.legend.0.iter();
            entries.find(|(_, known)| known.as_ref() == Some(&entry)).map(|(&symbol, _)| symbol)
        };
        match shared {
            Some(symbol) => Ok(symbol),
            None if behaviour == Behaviour::Sign => self.add_entry(NEW_SIGN),
            None => self.add_entry(&entry.to_plain_ron()),
        }
    }

    pub(super) fn erase(&mut self, cells: &[Cell]) {
        for &cell in cells {
            self.put(cell, self.behind(cell));
        }
    }

    /// Returns the character of what shows in a cell once its front layer is gone.
    fn behind(&self, cell: Cell) -> char {
        let tile_at = |(column, row): Cell| self.draft.layout.grid.at(column, row);
        let is_wall = |tile| matches!(tile, Tile::Wall | Tile::Window | Tile::Ornament);
        let meaning = self.draft.symbol_at(cell).and_then(|it| self.draft.legend.meaning(it));
        match (meaning, tile_at(cell)) {
            (Some(Symbol::Tile(Tile::Ground | Tile::Secret)), _) => {
                if neighbours(cell).map(tile_at).into_iter().any(is_wall) { ':' } else { SKY }
            }
            (Some(Symbol::Tile(Tile::Wall)), _) | (_, Tile::Sky) => SKY,
            (_, Tile::Secret) => '%',
            _ => ':',
        }
    }

    pub(super) fn link(&mut self, from: Cell, to: Cell) -> Result<(), String> {
        use Behaviour::*;
        let behaviour_at = |cell| self.draft.entry_at(cell).map(|entry| entry.kind.0.behaviour());
        let is_free = match self.draft.symbol_at(to).and_then(|it| self.draft.legend.meaning(it)) {
            Some(Symbol::Tile(tile)) => tile != Tile::Ground,
            _ => false,
        };
        let target = match (behaviour_at(from), behaviour_at(to)) {
            // People link in either direction.
            (Some(Door(..)), Some(Lever | Star | Champion)) => return self.link(to, from),
            (Some(Door(..)), Some(Door(..))) => return self.join_doors(from, to),
            (Some(Lever | Star | Champion), Some(Door(..))) => self.single_out(to)?,
            (Some(Lever | Star | Champion), _) => return Err("Link it to a door.".into()),
            (Some(Teleporter | Doorway), Some(_)) if from != to => self.single_out(to)?,
            (Some(Teleporter | Doorway), None) if is_free => {
                let symbol = self.add_entry(r#"(kind: "tele/target")"#)?;
                self.put(to, symbol);
                symbol
            }
            (Some(Teleporter | Doorway), _) => return Err("Link it to a free place.".into()),
            _ => {
                return Err("Link a lever, a star or the champion to a door, or a teleporter or \
                            a doorway to the place that it leads to."
                    .into());
            }
        };
        let symbol = self.single_out(from)?;
        self.set_entry_field(symbol, "target", &source::quote(&target))
    }

    /// Gives the door in `second` the character of the door in `first`, so that they open together.
    fn join_doors(&mut self, first: Cell, second: Cell) -> Result<(), String> {
        let draft = self.draft;
        if draft.entry_at(first).map(|it| it.kind) != draft.entry_at(second).map(|it| it.kind) {
            return Err("Only doors of one style can open together.".into());
        }
        let Some((kept, gone)) = draft.symbol_at(first).zip(draft.symbol_at(second)) else {
            return Ok(());
        };
        for symbol in self.rows.iter_mut().flatten().filter(|symbol| **symbol == gone) {
            *symbol = kept;
        }
        self.retarget(&[gone].into(), &source::quote(&kept))
    }
}
