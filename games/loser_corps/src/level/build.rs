//! Turns a level file's rows of characters into a level.

use arcade_devices::{PixelRect, TICKS_PER_SECOND, TileLayer};
use arcade_machine::Cell;

use super::file::{Fault, LevelFile, Part};
use super::legend::{self, Entry, Symbol};
use super::own_art::OwnArt;
use super::{Fixtures, HERO_SIZE, Level, MAX_OBJECTS, MAX_TITLE_CHARS, Object, Spawn, Style};
use crate::art::{Look, Tile, TileGrid};
use crate::kinds::{Behaviour, Gift};
use crate::physics::{Blocks, Physics, QUARTER};
use crate::sound::Tune;

pub(super) const NO_TITLE: &str = "Untitled";
pub(super) const MAX_TILES_ACROSS: usize = 2048;
const MAX_TILES: usize = 1 << 19;
/// The most doors that one lever works.
pub(super) const MAX_TARGETS: usize = 64;
const MAX_MEDALS: usize = 8;
pub(super) const MAX_TEXT_CHARS: usize = 240;
/// The number of hidden copies of the last row, which make a pit deep enough to fall out of sight.
const PIT_ROWS: i32 = 3;

/// An object together with its legend entry, before its target has been looked up.
pub(super) struct Placed {
    pub(super) symbol: char,
    pub(super) entry: Entry,
    pub(super) object: Object,
}

impl Placed {
    /// Returns the cell of the object's character, or of a door's first one.
    pub(super) fn cell(&self) -> Cell {
        (self.object.opening.x / QUARTER, self.object.opening.y / QUARTER)
    }
}

/// What a level's rows hold.
pub(super) struct Layout {
    pub(super) grid: TileGrid,
    /// The frame of the decoration in each tile.
    pub(super) trimmings: Vec<u16>,
    pub(super) spawns: Vec<Spawn>,
    /// The cell of each of the spawns.
    pub(super) spawn_cells: Vec<Cell>,
    pub(super) placed: Vec<Placed>,
}

/// Reads a level's characters, which `symbols` gives row by row.
pub(super) fn lay_out(
    (columns, rows): (i32, i32),
    symbols: impl Iterator<Item = char>,
    meaning: impl Fn(char) -> Option<Symbol>,
    is_arena: bool,
) -> Result<Layout, Fault> {
    let mut tiles = vec![None; (columns * rows) as usize];
    let mut trimmings = vec![TileLayer::EMPTY; tiles.len()];
    let mut spawns = vec![];
    let mut spawn_cells = vec![];
    let mut placed = vec![];
    for (index, symbol) in symbols.enumerate() {
        let x = index as i32 % columns;
        let y = index as i32 / columns;
        let fault = |cause| Fault(Part::Row(y as usize), format!("column {}: {cause}", x + 1));
        let tile = PixelRect::new(x * QUARTER, y * QUARTER, QUARTER, QUARTER);
        match meaning(symbol).ok_or_else(|| fault(format!("{symbol:?} is not in the legend")))? {
            Symbol::Tile(kind) => tiles[index] = Some(kind),
            Symbol::Trimming(frame) => trimmings[index] = frame,
            Symbol::Spawn => {
                let facing = if is_arena && x > columns / 2 { -1 } else { 1 };
                spawns.push(Spawn { at: standing_in(tile), facing });
                spawn_cells.push((x, y));
            }
            Symbol::Object(_) if placed.len() == MAX_OBJECTS => {
                return Err(fault(format!("a level holds at most {MAX_OBJECTS} objects")));
            }
            Symbol::Object(entry) => place(&mut placed, symbol, entry, tile, is_arena),
        }
    }
    let grid = fill_in_behind_objects(columns, &tiles);
    Ok(Layout { grid, trimmings, spawns, spawn_cells, placed })
}

pub(super) fn build(
    name: &str,
    source: String,
    file: &LevelFile,
    art: &OwnArt,
) -> Result<Level, Fault> {
    let (columns, rows) = measure(file)?;
    let symbols = file.rows.iter().flat_map(|row| row.chars());
    let meaning = |symbol| match file.legend.get(&symbol) {
        Some(entry) => Some(Symbol::Object(entry.clone())),
        None => legend::standard(symbol),
    };
    let Layout { grid, trimmings, spawns, placed, .. } =
        lay_out((columns, rows), symbols, meaning, file.arena)?;
    if spawns.is_empty() {
        return Err(Fault(Part::Field("rows"), "there is no @ for the player to start at".into()));
    }
    let objects = link(&placed)?;
    let usual_tune = match file.look {
        _ if file.arena => Tune::Arena,
        Look::Castle => Tune::Castle,
        Look::Ice => Tune::Ice,
        Look::Clock => Tune::Clock,
    };
    let level = Level {
        name: name.into(),
        title: if file.title.is_empty() { NO_TITLE.into() } else { file.title.clone() },
        source,
        course: file.course(),
        par: (file.par > 0).then(|| u32::from(file.par) * TICKS_PER_SECOND),
        style: if file.arena { Style::Arena } else { Style::Mission },
        physics: file.physics.over(Physics::CAMPAIGN),
        temper: file.enemies,
        size: (columns * QUARTER, rows * QUARTER),
        blocks: blocks(&grid, &objects),
        scenery: grid.scenery(file.look, &art.tiles(file.look), Some(trimmings)),
        fixtures_behind: Fixtures::behind(&objects),
        fixtures_in_front: Fixtures::in_front(&objects),
        minimap: grid.minimap(),
        cast: art.cast(),
        tune: file.tune.unwrap_or(usual_tune),
        grid,
        spawns,
        objects,
    };
    check(&level).map(|()| level)
}

pub(super) fn check_size(columns: usize, rows: usize) -> Result<(i32, i32), Fault> {
    if columns == 0 || columns.max(rows) > MAX_TILES_ACROSS || columns * rows > MAX_TILES {
        let cause = format!(
            "it is {columns}x{rows} tiles; a level is 1 to {MAX_TILES_ACROSS} each way, and at most {MAX_TILES} in all"
        );
        return Err(Fault(Part::Field("rows"), cause));
    }
    Ok((columns as i32, rows as i32))
}

fn measure(file: &LevelFile) -> Result<(i32, i32), Fault> {
    let columns = file.rows.first().map_or(0, |row| row.chars().count());
    let size = check_size(columns, file.rows.len())?;
    match file
        .rows
        .iter()
        .map(|row| row.chars().count())
        .enumerate()
        .find(|&(_, length)| length != columns)
    {
        Some((row, length)) => Err(Fault(
            Part::Row(row),
            format!("this row has {length} tiles, and the first has {columns}"),
        )),
        None => Ok(size),
    }
}

/// Returns the top left of a player's box when they stand in `tile`.
pub(super) fn standing_in(tile: PixelRect) -> (i32, i32) {
    (tile.center().0 - HERO_SIZE.0 / 2, (tile.bottom() - HERO_SIZE.1).max(0))
}

fn place(placed: &mut Vec<Placed>, symbol: char, entry: Entry, tile: PixelRect, is_arena: bool) {
    use Behaviour::*;
    let kind = entry.kind.0;
    let behaviour = entry.kind.0.behaviour();
    // Adjacent door tiles in the direction that the door slides join into one door.
    if let Door(dx, _) = behaviour {
        let continues = |door: &&mut Placed| {
            let rect = door.object.rect;
            door.symbol == symbol
                && (tile.x, tile.y)
                    == if dx == 0 { (rect.x, rect.bottom()) } else { (rect.right(), rect.y) }
        };
        if let Some(Placed { object, .. }) = placed.iter_mut().rfind(continues) {
            object.rect.width = tile.right() - object.rect.x;
            object.rect.height = tile.bottom() - object.rect.y;
            object.opening = object.rect;
            return;
        }
    }
    let (width, height) = kind.facts().size;
    let rect = match behaviour {
        Platform(..) => PixelRect::new(tile.x, tile.y, width, height),
        Pickup(_) | Star => {
            PixelRect::new(tile.center().0 - width / 2, tile.center().1 - height / 2, width, height)
        }
        _ => PixelRect::new(tile.center().0 - width / 2, tile.bottom() - height, width, height),
    };
    let facing = if entry.reversed { -1 } else { 1 };
    let usual_duration = match behaviour {
        Door(..) => -1,
        Poison => 4,
        Eyes => 2,
        _ => 10,
    };
    let words = entry.text.as_deref().filter(|_| behaviour == Sign);
    let object = Object {
        kind,
        rect,
        facing,
        respawn_seconds: entry
            .respawn
            .map_or(if is_arena && behaviour != Pickup(Gift::Medal) { 15 } else { -1 }, i32::from),
        level: match behaviour {
            Platform(..) => i32::from(entry.range.unwrap_or(0)) * QUARTER,
            _ => facing * i32::from(entry.range.unwrap_or(2).min(16)),
        },
        duration: entry.duration.map_or(usual_duration, i32::from),
        vulnerability_percent: entry
            .vulnerability
            .map_or(if behaviour == Champion { 60 } else { 230 }, i32::from),
        targets: vec![],
        // One character too many is enough for the sign to be refused.
        text: words.map(|words| words.chars().take(MAX_TEXT_CHARS + 1).collect()),
        destination: None,
        opening: tile,
    };
    placed.push(Placed { symbol, entry, object });
}

/// Looks up each object's target.
fn link(placed: &[Placed]) -> Result<Vec<Object>, Fault> {
    use Behaviour::*;
    let link_one = |Placed { symbol, entry, object }: &Placed| {
        let fault =
            |cause: String| Err(Fault(Part::Legend(*symbol), format!("{symbol:?} {cause}")));
        let is_target = |other: &(usize, &Placed)| Some(other.1.symbol) == entry.target;
        let mut targets = placed
            .iter()
            .enumerate()
            .take_while(|_| entry.target.is_some())
            .filter(is_target)
            .peekable();
        let mut object = object.clone();
        match (
            object.kind.behaviour(),
            entry.target,
            targets.peek().map(|(_, target)| &target.object),
        ) {
            (_, Some(target), None) => {
                return fault(format!("has the target {target:?}, which is nowhere in the rows"));
            }
            (Lever | Star | Teleporter | Doorway, None, _) => {
                return fault("needs a target".into());
            }
            (Teleporter | Doorway, _, Some(target)) => {
                object.destination = Some(standing_in(target.opening))
            }
            (Lever | Star | Champion, _, Some(target)) if target.is_door() => {
                object.targets = targets.map(|(index, _)| index).take(MAX_TARGETS).collect();
            }
            (_, _, Some(_)) => {
                return fault(
                    "cannot work its target: levers, stars and the champion work doors".into(),
                );
            }
            (Sign, ..)
                if object
                    .text
                    .as_ref()
                    .is_none_or(|text| text.chars().count() > MAX_TEXT_CHARS) =>
            {
                return fault(format!("needs a text of up to {MAX_TEXT_CHARS} characters"));
            }
            _ => {}
        }
        Ok(object)
    };
    placed.iter().map(link_one).collect()
}

/// Builds the tile grid. A tile that holds an object takes the background of the nearest tile
/// beside or above it.
fn fill_in_behind_objects(columns: i32, tiles: &[Option<Tile>]) -> TileGrid {
    let background = |x: i32, y: i32| {
        let at = |(x, y): (i32, i32)| {
            *tiles.get((y * columns + x) as usize).filter(|_| (0..columns).contains(&x))?
        };
        let beside = [at((x - 1, y)), at((x + 1, y))];
        if beside == [Some(Tile::Secret); 2] {
            return Tile::Secret;
        }
        let around = (1..=8).flat_map(|far| [(x - far, y), (x + far, y), (x, y - far)]);
        match around.filter_map(at).find(|tile| *tile != Tile::Ground) {
            Some(Tile::Sky) => Tile::Sky,
            _ => Tile::Wall,
        }
    };
    let tiles = tiles
        .iter()
        .zip(0..)
        .map(|(tile, at)| tile.unwrap_or_else(|| background(at % columns, at / columns)));
    TileGrid { columns, tiles: tiles.collect() }
}

fn blocks(grid: &TileGrid, objects: &[Object]) -> Blocks {
    let columns = (grid.columns + 1) / 2;
    let rows = (grid.rows() + PIT_ROWS + 1) / 2;
    let mut blocks = Blocks::empty(columns, rows);
    for (x, y) in (0..rows * 2).flat_map(|y| (0..columns * 2).map(move |x| (x, y))) {
        if grid.at(x, y.min(grid.rows() - 1)) == Tile::Ground {
            blocks.fill_quarter(x, y);
        }
    }
    for door in objects.iter().filter(|object| object.is_door()) {
        let area = door.opening;
        for y in area.y / QUARTER..area.bottom() / QUARTER {
            (area.x / QUARTER..area.right() / QUARTER).for_each(|x| blocks.fill_quarter(x, y));
        }
    }
    blocks
}

fn check(level: &Level) -> Result<(), Fault> {
    let temper = level.temper;
    let (part, cause) = if level.title.chars().count() > MAX_TITLE_CHARS {
        (Part::Field("title"), format!("a title has at most {MAX_TITLE_CHARS} characters"))
    } else if level.medals().count() > MAX_MEDALS {
        (Part::Field("rows"), format!("a level holds at most {MAX_MEDALS} medals"))
    } else if level.physics.lift >= level.physics.gravity {
        (Part::Field("physics"), "lift must be less than gravity, or a jump never ends".into())
    } else if temper.reload_ticks == 0
        || temper.speed_percent > 200
        || temper.sight_percent.max(temper.harm_percent) > 1000
    {
        (
            Part::Field("enemies"),
            "reload_ticks is at least 1, speed_percent at most 200, other percentages at most 1000"
                .into(),
        )
    } else if let Some(spawn) = level
        .spawns
        .iter()
        .find(|spawn| level.grid.at(spawn.at.0 / QUARTER, spawn.at.1 / QUARTER) == Tile::Ground)
    {
        (
            Part::Row((spawn.at.1 / QUARTER + 1) as usize),
            "a player is taller than a tile, so @ needs a free one above it".into(),
        )
    } else {
        return Ok(());
    };
    Err(Fault(part, cause))
}
