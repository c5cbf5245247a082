//! Loads a cartridge's sprites, and draws them alone or as a map of tiles.

use std::ops::Range;

use arcade_cartridge::messages::{Shape, SpriteSource};
use arcade_devices::TileLayer;
use arcade_machine::SpriteFile;
use rustpython_vm::builtins::PyStr;
use rustpython_vm::{PyObjectRef, PyResult, TryFromObject, VirtualMachine};

use super::arguments::{Whole, wrong_type};
use super::geometry::Area;
use super::{SKETCH, add, bounds};
use crate::host;

/// The limits on all of a cartridge's sprites together. Each counts as its whole file.
const MAX_SPRITES: usize = 256;
const MAX_SPRITE_PIXELS: usize = 2048 * 2048;
/// The columns and rows of tiles that a board keeps as one block. The part of a map that is sent
/// is made of whole blocks, so that a board can use them again as the map scrolls.
const BLOCK_CELLS: (i64, i64) = (16, 8);

#[derive(Default)]
pub(super) struct Sprites {
    loaded: Vec<(SpriteSource, Size)>,
    pixels: usize,
}

#[derive(Clone, Copy)]
struct Size {
    width: i64,
    height: i64,
    frames: i64,
}

impl Sprites {
    /// Reads a new sprite, and returns its number.
    fn read(&mut self, source: &SpriteSource, bytes: &[u8]) -> Result<usize, String> {
        let too_many = || {
            format!(
                "it takes the sprites over the limit of {MAX_SPRITES}, or {} million pixels in all",
                MAX_SPRITE_PIXELS / 1_000_000
            )
        };
        if self.loaded.len() == MAX_SPRITES {
            return Err(too_many());
        }
        let file = SpriteFile::read(bytes)?;
        let frames = file.cut(source.width, source.height)?;
        if self.pixels + file.pixel_count() > MAX_SPRITE_PIXELS {
            return Err(too_many());
        }
        self.pixels += file.pixel_count();
        let size = Size {
            width: frames.width.into(),
            height: frames.height.into(),
            frames: frames.count() as i64,
        };
        self.loaded.push((source.clone(), size));
        Ok(self.loaded.len() - 1)
    }
}

/// Returns a sprite's number, width, height and frame count, or `None` if there is no such file.
/// Asking for the same one again is free.
pub(super) fn load(
    name: String,
    width: Option<Whole>,
    height: Option<Whole>,
    vm: &VirtualMachine,
) -> PyResult<Option<(usize, i64, i64, i64)>> {
    let Some((path, bytes)) = host::find_file(&name) else { return Ok(None) };
    let to_length = |Whole(length)| length.max(0) as u32;
    let source = SpriteSource { path, width: width.map(to_length), height: height.map(to_length) };
    let number = SKETCH.with_borrow_mut(|sketch| {
        if let Some(number) = sketch.sprites.loaded.iter().position(|(old, _)| *old == source) {
            return Ok(number);
        }
        let number = sketch.sprites.read(&source, &bytes);
        sketch.scene.new_sprites.extend(number.is_ok().then_some(source));
        number
    });
    let number = number.map_err(|cause| vm.new_value_error(format!("{name}: {cause}")))?;
    let size = size_of(number, vm)?;
    Ok(Some((number, size.width, size.height, size.frames)))
}

fn size_of(sprite: usize, vm: &VirtualMachine) -> PyResult<Size> {
    let size = SKETCH.with_borrow(|sketch| Some(sketch.sprites.loaded.get(sprite)?.1));
    size.ok_or_else(|| vm.new_value_error("there is no such sprite"))
}

fn checked_frame(frame: i64, size: Size, vm: &VirtualMachine) -> PyResult<u16> {
    if (0..size.frames).contains(&frame) {
        return Ok(frame as u16);
    }
    let last = size.frames - 1;
    Err(vm.new_index_error(format!("the sprite has no frame {frame}; its frames are 0 to {last}")))
}

pub(super) fn blit(
    sprite: usize,
    Whole(x): Whole,
    Whole(y): Whole,
    Whole(frame): Whole,
    is_flipped: bool,
    vm: &VirtualMachine,
) -> PyResult<()> {
    let size = size_of(sprite, vm)?;
    let frame = checked_frame(frame, size, vm)?;
    let area = Area { x, y, width: size.width, height: size.height };
    let Some(seen) = area.seen_in(bounds()) else { return Ok(()) };
    add(Shape::Blit { sprite, frame, x: x as i32, y: y as i32, is_flipped }, 1, seen, vm)
}

pub(super) fn tiles(
    sprite: usize,
    rows: PyObjectRef,
    Whole(x): Whole,
    Whole(y): Whole,
    vm: &VirtualMachine,
) -> PyResult<()> {
    let size = size_of(sprite, vm)?;
    let bounds = bounds();
    let columns = seen_cells(x, size.width, bounds.width, BLOCK_CELLS.0);
    let seen_rows = seen_cells(y, size.height, bounds.height, BLOCK_CELLS.1);
    let mut lines = vec![];
    for index in seen_rows.start..seen_rows.end.min(length(&rows, vm)?) {
        let row = rows.get_item(&index, vm)?;
        let cells = (columns.start..columns.end.min(length(&row, vm)?))
            .map(|column| read_cell(row.get_item(&column, vm)?, size, vm));
        lines.push(cells.collect::<PyResult<Vec<_>>>()?);
    }

    let widest = lines.iter().map(Vec::len).max().unwrap_or(0);
    lines.iter_mut().for_each(|line| line.resize(widest, TileLayer::EMPTY));
    let area = Area {
        x: x + columns.start as i64 * size.width,
        y: y + seen_rows.start as i64 * size.height,
        width: widest as i64 * size.width,
        height: lines.len() as i64 * size.height,
    };
    let Some(seen) = area.seen_in(bounds) else { return Ok(()) };
    let cells = lines.concat();
    let pieces = cells.len();
    let shape = Shape::Tiles { sprite, columns: widest, cells, x: area.x as i32, y: area.y as i32 };
    add(shape, pieces, seen, vm)
}

/// Returns the cells of one axis that lie in a block which can be seen.
fn seen_cells(origin: i64, cell_pixels: i64, display_pixels: i32, block: i64) -> Range<usize> {
    let block_at = |pixel: i64| (pixel - origin).div_euclid(cell_pixels * block);
    let first = block_at(0).max(0);
    let end = (block_at(i64::from(display_pixels) - 1) + 1).max(0);
    (first * block) as usize..(end * block) as usize
}

fn length(list: &PyObjectRef, vm: &VirtualMachine) -> PyResult<usize> {
    let length = list.length(vm).ok().filter(|_| list.downcast_ref::<PyStr>().is_none());
    let wanted = "a map is lists of frame numbers, such as [[0, 1], [1, 0]]";
    length.ok_or_else(|| wrong_type(wanted, list, vm))
}

fn read_cell(cell: PyObjectRef, size: Size, vm: &VirtualMachine) -> PyResult<u16> {
    match Option::<Whole>::try_from_object(vm, cell)? {
        None | Some(Whole(-1)) => Ok(TileLayer::EMPTY),
        Some(Whole(frame)) => checked_frame(frame, size, vm),
    }
}
