//! The art that a framebuffer draws: sheets of frames, and grids of tiles.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::VgaColor;

/// The pixels given for a sheet are not a whole number of frames.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{pixels} pixels do not make whole frames of {width}x{height}")]
pub struct SheetError {
    width: u16,
    height: u16,
    pixels: usize,
}

/// How many of a frame's pixels are opaque. This selects the fastest way to draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coverage {
    None,
    Some,
    All,
}

impl Coverage {
    fn of(pixels: &[u8]) -> Self {
        match pixels.iter().filter(|&&pixel| pixel == VgaColor::TRANSPARENT.byte()).count() {
            0 => Self::All,
            clear if clear == pixels.len() => Self::None,
            _ => Self::Some,
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
struct Frames {
    hash: u64,
    width: u16,
    height: u16,
    pixels: Vec<u8>,
    coverage: Vec<Coverage>,
}

/// Pictures of one size: a sprite's frames or a set of tiles. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet(Arc<Frames>);

impl Sheet {
    /// Cuts `pixels` into frames, each stored row by row. [`VgaColor::TRANSPARENT`] is not drawn.
    pub fn new(
        width: u16,
        height: u16,
        pixels: impl IntoIterator<Item = VgaColor>,
    ) -> Result<Self, SheetError> {
        let pixels: Vec<u8> = pixels.into_iter().map(VgaColor::byte).collect();
        let area = usize::from(width) * usize::from(height);
        if pixels.is_empty() || !pixels.len().is_multiple_of(area) {
            return Err(SheetError { width, height, pixels: pixels.len() });
        }
        let coverage = pixels.chunks(area).map(Coverage::of).collect();
        let hash = xxh3_64_with_seed(&pixels, u64::from(width) << 16 | u64::from(height));
        Ok(Self(Arc::new(Frames { hash, width, height, pixels, coverage })))
    }

    /// Returns a frame's width in pixels.
    pub fn width(&self) -> i32 {
        self.0.width.into()
    }

    /// Returns a frame's height in pixels.
    pub fn height(&self) -> i32 {
        self.0.height.into()
    }

    /// Returns how many frames there are.
    pub fn frames(&self) -> usize {
        self.0.coverage.len()
    }

    /// Returns a hash of the size and pixels, for use as a cache key.
    pub fn content_hash(&self) -> u64 {
        self.0.hash
    }

    /// Returns one frame's pixel bytes, row by row.
    pub fn frame(&self, frame: usize) -> Option<&[u8]> {
        let area = usize::from(self.0.width) * usize::from(self.0.height);
        (frame < self.frames()).then(|| &self.0.pixels[frame * area..][..area])
    }

    /// Returns whether a frame hides all that is behind it.
    #[inline]
    pub fn is_opaque(&self, frame: usize) -> bool {
        self.coverage(frame) == Coverage::All
    }

    #[inline]
    pub(super) fn coverage(&self, frame: usize) -> Coverage {
        self.0.coverage.get(frame).copied().unwrap_or(Coverage::None)
    }
}

/// A grid of a sheet's frames. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileLayer {
    sheet: Sheet,
    columns: usize,
    cells: Arc<[u16]>,
    /// The same picture as a few bands from top to bottom, if [`Self::with_bands`] has made them.
    pub(super) bands: Option<Arc<[Sheet]>>,
}

impl TileLayer {
    /// The value of a cell that shows nothing. Any number past the sheet's last frame does the
    /// same.
    pub const EMPTY: u16 = u16::MAX;
    /// The value of an empty cell that a later command in the same frame covers completely, so that
    /// it need not be cleared.
    pub const COVERED: u16 = u16::MAX - 1;

    /// Creates a grid whose `cells` are frame numbers, row by row.
    pub fn new(sheet: Sheet, columns: usize, cells: impl Into<Arc<[u16]>>) -> Self {
        Self { sheet, columns: columns.max(1), cells: cells.into(), bands: None }
    }

    /// Returns the same layer, made much quicker to draw by keeping a copy of all its pixels. It
    /// suits a backdrop of small tiles. A board is still sent the tiles.
    pub fn with_bands(self) -> Self {
        let rows: Vec<_> =
            self.cells.chunks_exact(self.columns).map(|row| self.join(row)).collect();
        // Rows that are drawn in the same way, such as all opaque ones, share a band.
        let bands = rows.chunk_by(|one, other| Coverage::of(one) == Coverage::of(other));
        let to_sheet = |rows: &[Vec<u8>]| {
            let width = u16::try_from(self.columns * self.sheet.width() as usize).ok()?;
            let height = u16::try_from(rows.len() * self.sheet.height() as usize).ok()?;
            Sheet::new(width, height, rows.concat().into_iter().map(VgaColor::from_byte)).ok()
        };
        Self { bands: bands.map(to_sheet).collect(), ..self }
    }

    /// Returns the pixels of some tiles that are side by side.
    fn join(&self, cells: &[u16]) -> Vec<u8> {
        let width = self.sheet.width() as usize;
        let mut pixels = vec![];
        for line in 0..self.sheet.height() as usize {
            for &cell in cells {
                match self.sheet.frame(cell.into()) {
                    Some(tile) => pixels.extend(&tile[line * width..][..width]),
                    None => pixels.resize(pixels.len() + width, VgaColor::TRANSPARENT.byte()),
                }
            }
        }
        pixels
    }

    /// Returns the sheet that holds the tiles.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Returns the number of cells in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Returns the frame numbers, row by row.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }
}
