//! Turns one of the original's maps into a level.

use std::sync::Arc;

use arcade_devices::{PixelRect, Sheet, TileLayer};

use super::map::{Cell, MapFile, MapObject};
use crate::art::{Backdrop, Cast, Look, Scenery, Tile, TileGrid};
use crate::files::file_name;
use crate::kinds::{Behaviour, Kind};
use crate::level::{Fixtures, HERO_SIZE, Level, MAX_TITLE_CHARS, Object, Spawn, Style, Temper};
use crate::physics::{Blocks, CELL, Physics, QUARTER, thousandths};
use crate::sound::Tune;

const SECRET_BLOCK: i16 = 15;
/// The highest speed allowed. A faster body could pass through a block in one step.
const MAX_SPEED_THOUSANDTHS: i32 = 30_000;

/// Converts a map to a level. If `tiles` is `None`, the level uses our own art.
pub(crate) fn level_from(
    name: &str,
    map: &MapFile,
    cast: &Arc<Cast>,
    tiles: Option<Sheet>,
    backdrop: Option<Sheet>,
) -> Level {
    let mut blocks = Blocks::empty(map.columns, map.rows);
    map.cells.iter().enumerate().for_each(|(index, cell)| blocks.set_block(index, cell.block));
    let objects: Vec<_> =
        map.objects.iter().map(|object| convert(object, map, cast, &blocks)).collect();
    let grid = grid(map, &blocks, &objects);
    let file_name = file_name(name);
    let (look, tune) = match file_name {
        _ if matches!(map.tileset(name), "ice" | "penguin") => (Look::Ice, Tune::Ice),
        stem if stem.starts_with("clock") => (Look::Clock, Tune::Clock),
        _ => (Look::Castle, Tune::Castle),
    };
    let scenery = match tiles.filter(|tiles| (tiles.width(), tiles.height()) == (CELL, CELL)) {
        Some(tiles) => {
            let unless_hidden = |cell: &Cell| {
                if tiles.is_opaque(cell.front as usize) {
                    TileLayer::COVERED
                } else {
                    cell.back.max(-1) as u16
                }
            };
            let layer =
                |frames: Vec<u16>| TileLayer::new(tiles.clone(), map.columns as usize, frames);
            Scenery::new(
                backdrop.map_or(Backdrop::Black, Backdrop::Picture),
                vec![layer(map.cells.iter().map(unless_hidden).collect())],
                layer(map.cells.iter().map(|cell| cell.front as u16).collect()),
            )
        }
        None => grid.scenery(look, look.tiles(), None),
    };
    let mut spawns: Vec<_> = map
        .spawn_cells()
        .map(|(column, row, facing)| Spawn { at: standing_in(column, row), facing })
        .collect();
    if spawns.is_empty() {
        spawns.push(Spawn { at: standing_in(0, 0), facing: 1 });
    }
    let title = file_name.strip_suffix(".map").unwrap_or(file_name);
    Level {
        name: name.into(),
        title: title.chars().take(MAX_TITLE_CHARS).collect(),
        source: String::new(),
        course: String::new(),
        par: None,
        style: Style::Original,
        physics: physics(map),
        temper: Temper::ORIGINAL,
        size: (map.columns * CELL, map.rows * CELL),
        fixtures_behind: Fixtures::behind(&objects),
        fixtures_in_front: Fixtures::in_front(&objects),
        minimap: grid.minimap(),
        cast: paced(cast, map.ticks_per_frame),
        blocks,
        grid,
        spawns,
        objects,
        scenery,
        tune,
    }
}

/// Returns the cast with the original's sprites animated at the map's frame rate.
fn paced(cast: &Arc<Cast>, ticks_per_frame: u32) -> Arc<Cast> {
    let mut cast = cast.clone();
    if ticks_per_frame > 1 {
        let roles = Arc::make_mut(&mut cast).roles.iter_mut().filter(|role| role.is_original);
        roles
            .filter_map(|role| role.figure.as_mut())
            .for_each(|figure| figure.ticks_per_frame = ticks_per_frame);
    }
    cast
}

fn physics(map: &MapFile) -> Physics {
    let [jump, lift, gravity, top_speed, ground_steering, air_steering, ground_drag] =
        map.physics.map(|number| thousandths(number.clamp(0, MAX_SPEED_THOUSANDTHS)));
    Physics {
        top_speed,
        ground_steering,
        air_steering,
        ground_drag,
        air_drag: 0,
        wall_drag: ground_drag / 2,
        // The original moves a body before it adds gravity, and its maps rely on that full first
        // step. Adding gravity here gives the same step.
        jump: jump + gravity,
        lift: lift.min(gravity),
        gravity,
        top_fall: jump,
    }
}

fn standing_in(column: i32, row: i32) -> (i32, i32) {
    (column * CELL + (CELL - HERO_SIZE.0) / 2, (row + 1) * CELL - HERO_SIZE.1)
}

fn convert(object: &MapObject, map: &MapFile, cast: &Cast, blocks: &Blocks) -> Object {
    let (kind, words) = match object {
        MapObject::Thing(kind, words) => (*kind, words.map(i32::from)),
        MapObject::Text(_) => {
            (Kind::named("text").unwrap_or(Kind::ENERGY), [0, 0, 0, 0, 0, 0, 0, -1, 0])
        }
    };
    let [_, x, y, direction, respawn_seconds, level, duration, target, vulnerability_percent] =
        words;
    let behaviour = kind.behaviour();
    let role = cast.role(kind);
    let rect = PixelRect::new(x, y, role.size.0, role.size.1);
    let (text, target_rect) = match map.objects.get(target as usize) {
        Some(MapObject::Text(text)) => (Some(text.clone()), None),
        Some(&MapObject::Thing(kind, [_, x, y, ..])) => (
            None,
            Some(PixelRect::new(
                x.into(),
                y.into(),
                cast.role(kind).size.0,
                cast.role(kind).size.1,
            )),
        ),
        None => (None, None),
    };
    let destination = target_rect.map(|target| match behaviour {
        Behaviour::Doorway => standing_in((target.x + QUARTER) / CELL, (target.y + QUARTER) / CELL),
        _ => (target.x, target.y),
    });
    let inside_map = |(x, y): (i32, i32)| {
        (x.clamp(0, map.columns * CELL - HERO_SIZE.0), y.clamp(0, map.rows * CELL - HERO_SIZE.1))
    };
    let (center_x, center_y) = target_rect.unwrap_or(rect).center();
    let opening = PixelRect::new(center_x / CELL * CELL, center_y / CELL * CELL, CELL, CELL);
    let is_door_in_our_art = matches!(behaviour, Behaviour::Door(..)) && !role.is_original;
    let is_reversed = match behaviour {
        Behaviour::Platform(dx, _) => dx != 0 && direction < 0,
        _ => direction == 3,
    };
    Object {
        kind,
        rect: if is_door_in_our_art { solid_part(opening, blocks).unwrap_or(rect) } else { rect },
        facing: if is_reversed { -1 } else { 1 },
        respawn_seconds,
        level: if matches!(behaviour, Behaviour::Platform(..)) {
            level.max(0) * CELL
        } else {
            level
        },
        duration,
        vulnerability_percent: vulnerability_percent.max(0),
        targets: target_rect.map(|_| target as usize).into_iter().collect(),
        text,
        destination: destination.map(inside_map),
        opening,
    }
}

/// Returns the smallest box that holds all of a cell's solid quarters.
fn solid_part(cell: PixelRect, blocks: &Blocks) -> Option<PixelRect> {
    let quarters =
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (cell.x / QUARTER + x, cell.y / QUARTER + y));
    let solid = || quarters.into_iter().filter(|&(x, y)| blocks.is_quarter_solid(x, y));
    let left = solid().map(|(x, _)| x).min()?;
    let right = solid().map(|(x, _)| x).max()?;
    let top = solid().next()?.1;
    let bottom = solid().next_back()?.1;
    Some(PixelRect::new(
        left * QUARTER,
        top * QUARTER,
        (right - left + 1) * QUARTER,
        (bottom - top + 1) * QUARTER,
    ))
}

fn grid(map: &MapFile, blocks: &Blocks, objects: &[Object]) -> TileGrid {
    let columns = map.columns * 2;
    let tile = |at: i32| match (at % columns, at / columns) {
        (x, y) if blocks.is_quarter_solid(x, y) => Tile::Ground,
        (x, y) if map.cells[(y / 2 * map.columns + x / 2) as usize].block == SECRET_BLOCK => {
            Tile::Secret
        }
        _ => Tile::Sky,
    };
    let mut tiles: Vec<_> = (0..columns * map.rows * 2).map(tile).collect();
    let whole_map = PixelRect::new(0, 0, map.columns * CELL, map.rows * CELL);
    let doors = objects.iter().filter(|object| object.is_door());
    for cell in doors.filter_map(|door| door.opening.intersect(whole_map)) {
        let first = (cell.y / QUARTER * columns + cell.x / QUARTER) as usize;
        [0, 1, columns as usize, columns as usize + 1]
            .into_iter()
            .for_each(|offset| tiles[first + offset] = Tile::Sky);
    }
    TileGrid { columns, tiles }
}
