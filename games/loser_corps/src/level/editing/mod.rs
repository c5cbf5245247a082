//! A level as the arcade's editor sees it. Unlike a level that is played, it may be unfinished, and
//! may hold things that this version does not know.

mod picture;
mod properties;
mod revision;
mod stamps;
mod strokes;

use std::collections::BTreeMap;

use arcade_devices::{DrawCommand, PixelRect};
use arcade_machine::{Cell, Edit, LevelDraft, MAX_LEVEL_BYTES, Property, Stamp};

use super::build::{self, Layout};
use super::file::{self, Fault};
use super::legend::{self, Entry, Symbol};
use super::own_art::OwnArt;
use super::source::{self, Source};
use super::{HERO_SIZE, Level, Style, warnings};
use crate::art::Look;
use crate::kinds::{Behaviour, Kind};
use crate::physics::{QUARTER, Terrain};
use revision::Revision;

const SKY: char = '.';
/// An invisible kind that stands in for whatever the editor does not understand.
const UNKNOWN_KIND: &str = "text";

struct Draft {
    text: String,
    title: String,
    look: Look,
    is_arena: bool,
    /// The rows, all as long as the longest.
    rows: Vec<Vec<char>>,
    legend: Legend,
    art: OwnArt,
    layout: Layout,
}

/// The level's own characters. An entry that cannot be read is `None`.
struct Legend(BTreeMap<char, Option<Entry>>);

impl Legend {
    /// Returns what a character stands for, or `None` if that is not known.
    fn meaning(&self, symbol: char) -> Option<Symbol> {
        match self.0.get(&symbol) {
            Some(entry) => entry.clone().map(Symbol::Object),
            None => legend::standard(symbol),
        }
    }
}

/// Opens a level for editing. It needs only to be RON, and to have rows.
pub(crate) fn open(text: &str) -> Result<Box<dyn LevelDraft>, String> {
    if text.len() > MAX_LEVEL_BYTES {
        return Err(file::over_the_limit());
    }
    let level = Source::of(text)?;
    let rows: Vec<String> =
        level.field("rows").and_then(source::read).ok_or("it has no list of rows")?;
    let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let size = build::check_size(columns, rows.len()).map_err(|Fault(_, cause)| cause)?;
    let pad = |row: &String| row.chars().chain(std::iter::repeat(SKY)).take(columns).collect();
    let rows: Vec<Vec<_>> = rows.iter().map(pad).collect();

    let entries = Source::of(level.field("legend").unwrap_or("{}"))?;
    let read_entry = |(index, part): (usize, &source::Part)| {
        Some((source::read(&part.key)?, source::read(entries.value(index))))
    };
    let legend = Legend(entries.parts.iter().enumerate().filter_map(read_entry).collect());
    let is_arena = level.field("arena").and_then(source::read).unwrap_or(false);
    let unknown = Kind::named(UNKNOWN_KIND).map(Entry::plain);
    let meaning = |symbol| legend.meaning(symbol).or_else(|| unknown.clone().map(Symbol::Object));
    let symbols = rows.iter().flatten().copied();
    let layout =
        build::lay_out(size, symbols, meaning, is_arena).map_err(|Fault(_, cause)| cause)?;
    let title: Option<String> = level.field("title").and_then(source::read);
    Ok(Box::new(Draft {
        text: text.into(),
        title: title.filter(|title| !title.is_empty()).unwrap_or(build::NO_TITLE.into()),
        look: level.field("look").and_then(source::read).unwrap_or_default(),
        art: OwnArt::of(text).unwrap_or_default(),
        is_arena,
        rows,
        legend,
        layout,
    }))
}

impl Draft {
    fn symbol_at(&self, (column, row): Cell) -> Option<char> {
        self.rows.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }

    /// Returns the object whose character is in a cell.
    fn entry_at(&self, cell: Cell) -> Option<Entry> {
        match self.legend.meaning(self.symbol_at(cell)?)? {
            Symbol::Object(entry) => Some(entry),
            _ => None,
        }
    }

    /// Returns the cell that a player means by pointing at `cell`. If that holds only scenery, it
    /// is the cell of any tall or wide object that reaches over it.
    fn object_cell(&self, cell: Cell) -> Cell {
        let middle =
            PixelRect::new(cell.0 * QUARTER, cell.1 * QUARTER, QUARTER, QUARTER).grown(-12);
        let mut over = self.layout.placed.iter().filter(|it| it.object.rect.overlaps(middle));
        match over.next() {
            Some(placed) if self.entry_at(cell).is_none() => placed.cell(),
            _ => cell,
        }
    }

    fn to_level(&self) -> Result<Level, String> {
        super::parse("", self.text.as_bytes(), None)
    }
}

/// Returns whether a level cannot be played until this kind of object has a target.
fn needs_link(behaviour: Behaviour) -> bool {
    use Behaviour::*;
    matches!(behaviour, Lever | Star | Teleporter | Doorway)
}

impl LevelDraft for Draft {
    fn text(&self) -> &str {
        &self.text
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn course(&self) -> Option<String> {
        let level = self.to_level().ok().filter(|level| level.style == Style::Mission)?;
        Some(level.course)
    }

    fn size(&self) -> (i32, i32) {
        (self.layout.grid.columns, self.layout.grid.rows())
    }

    fn cell_side(&self) -> i32 {
        QUARTER
    }

    fn picture(&self) -> Vec<DrawCommand> {
        picture::draw(self)
    }

    fn stamps(&self) -> Vec<Stamp> {
        stamps::list(self)
    }

    fn links(&self) -> Vec<(Cell, Cell)> {
        let mut with_symbol = BTreeMap::<char, Vec<&build::Placed>>::new();
        for placed in &self.layout.placed {
            with_symbol.entry(placed.symbol).or_default().push(placed);
        }
        let mut links = vec![];
        for from in &self.layout.placed {
            let Some(targets) = from.entry.target.and_then(|it| with_symbol.get(&it)) else {
                continue;
            };
            // A lever works every door with its character, but a teleporter leads to the first place.
            let count = if targets[0].object.is_door() { build::MAX_TARGETS } else { 1 };
            links.extend(targets.iter().take(count).map(|to| (from.cell(), to.cell())));
        }
        links
    }

    fn name_at(&self, cell: Cell) -> String {
        let symbol = self.symbol_at(self.object_cell(cell));
        symbol.map_or_else(String::new, |symbol| stamps::name_of(symbol, self))
    }

    fn properties(&self, cell: Option<Cell>) -> Vec<Property> {
        match cell {
            Some(cell) => properties::of_object(self, self.object_cell(cell)),
            None => properties::of_level(self),
        }
    }

    fn edited(&self, edit: &Edit) -> Result<String, String> {
        let mut revision = Revision::of(self)?;
        match edit {
            Edit::Stamp(name, cells) => revision.stamp(name, cells)?,
            Edit::Erase(cells) => revision.erase(cells),
            &Edit::Link(from, to) => revision.link(self.object_cell(from), self.object_cell(to))?,
            Edit::Set(Some(cell), name, value) => {
                revision.set_on_object(self.object_cell(*cell), name, value)?
            }
            Edit::Set(None, name, value) => revision.set_on_level(name, value)?,
            Edit::SetPicture(name, bytes) => revision.set_picture(name, bytes.as_deref())?,
        }
        revision.finish()
    }

    fn check(&self) -> Result<(), String> {
        let is_unlinked = |placed: &&build::Placed| {
            needs_link(placed.object.kind.behaviour()) && placed.entry.target.is_none()
        };
        if let Some(placed) = self.layout.placed.iter().find(is_unlinked) {
            let (column, row) = placed.cell();
            return Err(format!(
                "The {} at row {}, column {} is not linked to anything yet.",
                stamps::name_of(placed.symbol, self).to_lowercase(),
                row + 1,
                column + 1
            ));
        }
        if self.layout.spawns.is_empty() {
            return Err("There is no start.".into());
        }
        self.to_level().map(drop).map_err(|cause| format!("In the level's file, {cause}."))
    }

    fn warnings(&self) -> Vec<String> {
        self.to_level().map(|level| warnings::find(&level)).unwrap_or_default()
    }

    fn start_at(&self, cell: Cell) -> Option<(&'static str, String)> {
        self.symbol_at(cell)?;
        let level = self.to_level().ok()?;
        let terrain = Terrain::shut(&level.blocks);
        let place = |row| PixelRect::new(cell.0 * QUARTER, row * QUARTER, QUARTER, QUARTER);
        let mut starts = (0..=cell.1).rev().map(|row| build::standing_in(place(row)));
        let (x, y) = starts
            .find(|&(x, y)| !terrain.is_blocked(PixelRect::new(x, y, HERO_SIZE.0, HERO_SIZE.1)))?;
        Some(("start", format!("{x},{y}")))
    }
}
