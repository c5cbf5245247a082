//! Clipped writes to a block of pixels.

use super::rows::{self, Job, Strip};
use super::sheet::Coverage;
use super::{BlitStyle, PixelRect, Sheet, TileLayer, VgaColor, glyphs};
use crate::font;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Canvas {
    pub(super) bounds: PixelRect,
    /// The area that may be drawn to. It is always inside `bounds`, which keeps every index valid.
    clip: PixelRect,
    pub(super) pixels: Vec<u8>,
    /// Whether `pixels` still holds the previous frame. Clearing is deferred, because tiles usually
    /// cover most of it.
    pub(super) is_stale: bool,
}

impl Canvas {
    pub(super) fn new(width: u16, height: u16) -> Self {
        let bounds = PixelRect::new(0, 0, width.into(), height.into());
        Self {
            bounds,
            clip: bounds,
            is_stale: false,
            pixels: vec![0; usize::from(width) * usize::from(height)],
        }
    }

    pub(super) fn clear_if_stale(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.pixels.fill(VgaColor::BLACK.byte());
        }
    }

    pub(super) fn clip(&mut self, area: PixelRect) {
        self.clip = area.intersect(self.bounds).unwrap_or_default();
    }

    pub(super) fn fill(&mut self, area: PixelRect, color: VgaColor) {
        self.clear_if_stale();
        let Some(area) = area.intersect(self.clip) else { return };
        if area == self.bounds {
            self.pixels.fill(color.byte());
        } else {
            let stride = self.bounds.width as usize;
            let rows = self.pixels[area.y as usize * stride + area.x as usize..].chunks_mut(stride);
            rows.take(area.height as usize)
                .for_each(|row| row[..area.width as usize].fill(color.byte()));
        }
    }

    pub(super) fn blit(&mut self, sheet: &Sheet, frame: usize, x: i32, y: i32, style: BlitStyle) {
        self.clear_if_stale();
        let coverage = sheet.coverage(frame);
        let target = PixelRect::new(x, y, sheet.width(), sheet.height()).intersect(self.clip);
        let (Some(area), Some(pixels), Coverage::Some | Coverage::All) =
            (target, sheet.frame(frame), coverage)
        else {
            return;
        };
        let stride = sheet.width() as usize;
        let width = area.width as usize;
        let skipped = (area.x - x) as usize;
        let left = if style.mirrored { stride - skipped - width } else { skipped };
        let source = Strip { pixels: &pixels[(area.y - y) as usize * stride + left..], stride };
        let height = area.height as usize;
        let job = Job { width, height, is_opaque: coverage == Coverage::All, style };
        rows::paint(self.strip_at(area.x, area.y), source, job);
    }

    /// Returns the pixels from one inside the screen onwards.
    fn strip_at(&mut self, x: i32, y: i32) -> Strip<&mut [u8]> {
        let stride = self.bounds.width as usize;
        Strip { pixels: &mut self.pixels[y as usize * stride + x as usize..], stride }
    }

    /// Draws the parts of `layer` that are in `areas`. Later commands must cover all the rest of the
    /// clip area.
    pub(super) fn tiles(
        &mut self,
        layer: &TileLayer,
        x: i32,
        y: i32,
        areas: impl IntoIterator<Item = PixelRect>,
    ) {
        let clip = self.clip;
        let must_clear = self.is_stale && clip == self.bounds;
        self.is_stale &= !must_clear;
        self.clear_if_stale();
        for area in areas.into_iter().filter_map(|area| area.intersect(clip)) {
            self.clip = area;
            match &layer.bands {
                Some(bands) => self.clipped_bands(bands, x, y, must_clear),
                None => self.clipped_tiles(layer, x, y, must_clear),
            }
        }
        self.clip = clip;
    }

    /// Draws a layer's bands, one below another, as [`Self::clipped_tiles`] draws its tiles.
    fn clipped_bands(&mut self, bands: &[Sheet], x: i32, mut y: i32, must_clear: bool) {
        let is_covered = bands.first().is_some_and(|band| {
            let area = PixelRect::new(x, y, band.width(), band.height());
            band.is_opaque(0) && area.intersect(self.clip) == Some(self.clip)
        });
        if must_clear && !is_covered {
            self.fill(self.clip, VgaColor::BLACK);
        }
        for band in bands {
            self.blit(band, 0, x, y, BlitStyle::default());
            y = y.saturating_add(band.height());
        }
    }

    /// Draws `layer` in the clip area. With `must_clear`, what it does not cover there turns black.
    fn clipped_tiles(&mut self, layer: &TileLayer, x: i32, y: i32, must_clear: bool) {
        let sheet = layer.sheet();
        let columns = layer.columns();
        let visible = |origin: i32, start: i32, length: i32, size: i32, count: usize| {
            let cell_at =
                |pixel: i32| (i64::from(pixel) - i64::from(origin)).div_euclid(size.into());
            let clamped = |cell: i64| cell.clamp(0, count as i64) as usize;
            clamped(cell_at(start))..clamped(cell_at(start + length - 1) + 1)
        };
        let start_of = |origin: i32, cell: usize, size: i32| {
            (i64::from(origin) + cell as i64 * i64::from(size)) as i32
        };
        let clip = self.clip;
        let rows = layer.cells().len() / columns;
        let spans = |origin: i32, cells: usize, size: i32, start: i32, end: i32| {
            origin <= start && i64::from(origin) + cells as i64 * i64::from(size) >= end.into()
        };
        let clears_by_cell = must_clear
            && spans(x, columns, sheet.width(), clip.x, clip.right())
            && spans(y, rows, sheet.height(), clip.y, clip.bottom());
        if must_clear && !clears_by_cell {
            self.fill(clip, VgaColor::BLACK);
        }
        let shown_columns = visible(x, clip.x, clip.width, sheet.width(), columns);
        for row in visible(y, clip.y, clip.height, sheet.height(), rows) {
            let top = start_of(y, row, sheet.height());
            let frames = &layer.cells()[row * columns..][shown_columns.clone()];
            for (&frame, column) in frames.iter().zip(shown_columns.start..) {
                if frame == TileLayer::EMPTY && !clears_by_cell {
                    continue;
                }
                let left = start_of(x, column, sheet.width());
                if clears_by_cell && frame != TileLayer::COVERED && !sheet.is_opaque(frame.into()) {
                    self.fill(
                        PixelRect::new(left, top, sheet.width(), sheet.height()),
                        VgaColor::BLACK,
                    );
                }
                self.blit(sheet, frame.into(), left, top, BlitStyle::default());
            }
        }
    }

    pub(super) fn text(&mut self, text: &str, x: i32, y: i32, scale: u8, color: VgaColor) {
        self.clear_if_stale();
        let scale = i32::from(scale);
        for (glyph, column) in font::glyphs(text).zip(0..) {
            let left = x.saturating_add((font::WIDTH * scale).saturating_mul(column));
            let cell = PixelRect::new(left, y, font::WIDTH * scale, font::HEIGHT * scale);
            // The quick way writes back a few pixels past the glyph, so those must exist.
            let has_room = cell.right() <= self.bounds.width - 4;
            match scale {
                _ if !has_room || cell.intersect(self.clip) != Some(cell) => {
                    self.glyph_by_dots(glyph, cell, color)
                }
                1 => glyphs::paint::<1>(self.strip_at(left, y), glyph, color),
                2 => glyphs::paint::<2>(self.strip_at(left, y), glyph, color),
                _ => self.glyph_by_dots(glyph, cell, color),
            }
        }
    }

    /// Draws a glyph that fills `cell`, at any scale and through any clip area.
    fn glyph_by_dots(&mut self, glyph: font::Glyph, cell: PixelRect, color: VgaColor) {
        let scale = cell.height / font::HEIGHT;
        let first_dot = PixelRect { width: scale, height: scale, ..cell };
        for (mut bits, row) in glyph.into_iter().zip(0..) {
            while bits != 0 {
                self.fill(
                    first_dot.moved(bits.trailing_zeros() as i32 * scale, row * scale),
                    color,
                );
                bits &= bits - 1;
            }
        }
    }
}
