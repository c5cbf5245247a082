//! A level's backdrop, tiles and minimap, and how our own are made from a plain grid.

use std::sync::LazyLock;

use arcade_devices::{Sheet, TileLayer, VgaColor};
use serde::Deserialize;

use super::Pic;

/// The side of the tiles that backdrops are cut into. Equal tiles are stored once, to fit the
/// board's memory.
const BACKDROP_TILE: usize = 16;
const MINIMAP_PIXELS_PER_TILE: i32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Look {
    #[default]
    Castle,
    Ice,
    Clock,
}

#[derive(Clone, Debug)]
pub(crate) enum Backdrop {
    Black,
    /// A far layer and a near layer. Each repeats every [`Backdrop::REPEAT`] pixels.
    Layers(&'static [TileLayer; 2]),
    /// One picture, which scrolls so that its edges line up with the level's.
    Picture(Sheet),
}

impl Backdrop {
    pub(crate) const REPEAT: i32 = 256;
}

#[derive(Clone, Debug)]
pub(crate) struct Scenery {
    pub(crate) backdrop: Backdrop,
    /// The tile layers that are drawn behind all sprites.
    pub(crate) back: Vec<TileLayer>,
    /// The tile layer that is drawn in front of all sprites.
    pub(crate) front: TileLayer,
    hidden: Vec<bool>,
}

impl Scenery {
    /// Creates scenery, and works out where its tiles hide its backdrop.
    pub(crate) fn new(backdrop: Backdrop, back: Vec<TileLayer>, front: TileLayer) -> Self {
        let is_opaque =
            |layer: &TileLayer, cell: usize| layer.sheet().is_opaque(layer.cells()[cell].into());
        let is_hidden = |cell| back.iter().chain([&front]).any(|layer| is_opaque(layer, cell));
        let hidden = (0..front.cells().len()).map(is_hidden).collect();
        Self { backdrop, back, front, hidden }
    }

    /// Returns whether each tile in a row hides the backdrop. A row outside the level is empty.
    pub(crate) fn hidden_in_row(&self, row: i32) -> &[bool] {
        let columns = self.front.columns();
        let start = usize::try_from(row).ok().map(|row| row * columns);
        start.and_then(|start| self.hidden.get(start..start + columns)).unwrap_or_default()
    }
}

/// What fills a 32x32 tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tile {
    Sky,
    Wall,
    Window,
    Ornament,
    Ground,
    /// Looks like ground, but is not solid.
    Secret,
}

impl Tile {
    pub(crate) fn looks_solid(self) -> bool {
        matches!(self, Self::Ground | Self::Secret)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TileGrid {
    pub(crate) columns: i32,
    pub(crate) tiles: Vec<Tile>,
}

impl TileGrid {
    pub(crate) const GROUND_TOP: u16 = 1;
    pub(crate) const CRACKED: u16 = 20;
    pub(crate) const WALL: u16 = 21;
    pub(crate) const WINDOW: u16 = 24;
    pub(crate) const ORNAMENT: u16 = 25;
    pub(crate) const PILLAR: u16 = 26;
    pub(crate) const TUFT: u16 = 27;

    pub(crate) fn rows(&self) -> i32 {
        self.tiles.len() as i32 / self.columns
    }

    /// Returns the tiles of a row. A row outside the grid is empty.
    pub(crate) fn row(&self, y: i32) -> &[Tile] {
        let columns = self.columns as usize;
        let start = usize::try_from(y).ok().map(|y| y * columns);
        start.and_then(|start| self.tiles.get(start..start + columns)).unwrap_or_default()
    }

    /// Returns the tile at a column and a row. Everything outside the grid is ground.
    pub(crate) fn at(&self, x: i32, y: i32) -> Tile {
        let is_inside = (0..self.columns).contains(&x) && (0..self.rows()).contains(&y);
        if is_inside { self.tiles[(y * self.columns + x) as usize] } else { Tile::Ground }
    }

    /// Builds the grid's layers from `tiles`, before the backdrop of `look`. `trimmings` has a frame
    /// for each tile, which is drawn in front of the wall.
    pub(crate) fn scenery(
        &self,
        look: Look,
        tiles: &Sheet,
        trimmings: Option<Vec<u16>>,
    ) -> Scenery {
        let layer = |cells: Vec<u16>| TileLayer::new(tiles.clone(), self.columns as usize, cells);
        let places = || (0..self.rows()).flat_map(|y| (0..self.columns).map(move |x| (x, y)));
        let walls = layer(places().map(|(x, y)| self.wall_frame(x, y)).collect());
        Scenery::new(
            Backdrop::Layers(look.backdrop()),
            [walls].into_iter().chain(trimmings.map(layer)).collect(),
            layer(places().map(|(x, y)| self.ground_frame(x, y)).collect()),
        )
    }

    /// Draws the minimap. Secret passages show as ground, as they do on the original's.
    pub(crate) fn minimap(&self) -> Option<Sheet> {
        let scale = MINIMAP_PIXELS_PER_TILE;
        let width = self.columns * scale;
        let height = self.rows() * scale;
        let color = |at: i32| match self.at(at % width / scale, at / width / scale).looks_solid() {
            true => VgaColor::new(1, 2, 2),
            false => VgaColor::new(0, 0, 1),
        };
        Sheet::new(width as u16, height as u16, (0..width * height).map(color)).ok()
    }

    fn wall_frame(&self, x: i32, y: i32) -> u16 {
        match self.at(x, y) {
            Tile::Wall => variant(x, y, Self::WALL, [22, 23]),
            Tile::Secret => Self::WALL,
            Tile::Window => Self::WINDOW,
            Tile::Ornament => Self::ORNAMENT,
            Tile::Sky | Tile::Ground => TileLayer::EMPTY,
        }
    }

    fn ground_frame(&self, x: i32, y: i32) -> u16 {
        let sides = [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().enumerate();
        let exposed = sides
            .map(|(bit, (dx, dy))| u16::from(!self.at(x + dx, y + dy).looks_solid()) << bit)
            .sum();
        match (self.at(x, y), exposed) {
            (Tile::Secret, 0) => Self::CRACKED,
            (Tile::Ground, 0) => variant(x, y, 0, [16, 17]),
            (Tile::Ground | Tile::Secret, 1) => variant(x, y, Self::GROUND_TOP, [18, 19]),
            (Tile::Ground | Tile::Secret, _) => exposed,
            _ => TileLayer::EMPTY,
        }
    }
}

/// Returns the `usual` frame, or for about one tile in six one of the `others`. The choice depends
/// only on the position.
fn variant(x: i32, y: i32, usual: u16, others: [u16; 2]) -> u16 {
    let scrambled = (x as u32 ^ (y as u32) << 11).wrapping_mul(0x9e37_79b9);
    let draw = (scrambled ^ scrambled >> 15).wrapping_mul(0x85eb_ca6b) >> 16;
    others.get(draw as usize % 12).copied().unwrap_or(usual)
}

impl Look {
    pub(crate) fn tiles(self) -> &'static Sheet {
        [Pic::CastleTiles, Pic::IceTiles, Pic::ClockTiles][self as usize].sheet()
    }

    pub(crate) fn backdrop(self) -> &'static [TileLayer; 2] {
        static LAYERS: [LazyLock<[TileLayer; 2]>; 3] = [
            LazyLock::new(|| [Pic::CastleFar, Pic::CastleNear].map(cut_into_tiles)),
            LazyLock::new(|| [Pic::IceFar, Pic::IceNear].map(cut_into_tiles)),
            LazyLock::new(|| [Pic::ClockFar, Pic::ClockNear].map(cut_into_tiles)),
        ];
        &LAYERS[self as usize]
    }
}

/// Cuts a backdrop into a tile layer. The picture is repeated three times, so that it covers the
/// screen at any offset within one repeat.
fn cut_into_tiles(pic: Pic) -> TileLayer {
    let width = pic.sheet().width() as usize;
    let pixels = pic.sheet().frame(0).unwrap_or_default();
    let mut distinct = Vec::<Vec<u8>>::new();
    let mut cells = vec![];
    for band in pixels.chunks(width * BACKDROP_TILE) {
        let row = (0..width).step_by(BACKDROP_TILE).map(|x| {
            let tile: Vec<u8> =
                band.chunks(width).flat_map(|line| &line[x..x + BACKDROP_TILE]).copied().collect();
            distinct.iter().position(|known| *known == tile).unwrap_or_else(|| {
                distinct.push(tile);
                distinct.len() - 1
            }) as u16
        });
        cells.extend(row.collect::<Vec<_>>().repeat(3));
    }
    let size = BACKDROP_TILE as u16;
    let colors = distinct.concat().into_iter().map(VgaColor::from_byte);
    let sheet = Sheet::new(size, size, colors).expect("a backdrop is a whole number of tiles");
    TileLayer::new(sheet, 3 * width / BACKDROP_TILE, cells).with_bands()
}
