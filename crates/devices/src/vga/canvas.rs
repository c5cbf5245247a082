//! Clipped writes to a block of pixels.

use super::sheet::Coverage;
use super::{BlitStyle, PixelRect, Sheet, TileLayer, VgaColor};
use crate::font;

const CLEAR: u8 = VgaColor::TRANSPARENT.byte();

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Canvas {
    pub(super) bounds: PixelRect,
    /// Always inside `bounds`, which is what makes every index below valid.
    clip: PixelRect,
    pub(super) pixels: Vec<u8>,
}

impl Canvas {
    pub(super) fn new(width: u16, height: u16) -> Self {
        let bounds = PixelRect::new(0, 0, width.into(), height.into());
        Self { bounds, clip: bounds, pixels: vec![0; usize::from(width) * usize::from(height)] }
    }

    pub(super) fn clip(&mut self, area: PixelRect) {
        self.clip = area.intersect(self.bounds).unwrap_or_default();
    }

    pub(super) fn fill(&mut self, area: PixelRect, color: VgaColor) {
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
        let coverage = sheet.coverage(frame);
        let target = PixelRect::new(x, y, sheet.width(), sheet.height()).intersect(self.clip);
        let (Some(area), Some(pixels), Coverage::Some | Coverage::All) =
            (target, sheet.frame(frame), coverage)
        else {
            return;
        };
        let (stride, width) = (sheet.width() as usize, area.width as usize);
        let skipped = (area.x - x) as usize;
        let left = if style.mirrored { stride - skipped - width } else { skipped };
        let source = &pixels[(area.y - y) as usize * stride + left..];
        let is_opaque = coverage == Coverage::All;
        // With a width known at compile time, a row is a few vector moves and no call.
        match width {
            _ if style != BlitStyle::default() => {
                self.for_each_row(area, source, stride, |row, source| {
                    overlay_styled(row, source, style)
                })
            }
            16 => self.copy_rows::<16>(area, source, stride, is_opaque),
            32 => self.copy_rows::<32>(area, source, stride, is_opaque),
            64 => self.copy_rows::<64>(area, source, stride, is_opaque),
            _ if is_opaque => self.for_each_row(area, source, stride, <[u8]>::copy_from_slice),
            _ => self.for_each_row(area, source, stride, overlay),
        }
    }

    pub(super) fn tiles(&mut self, layer: &TileLayer, x: i32, y: i32) {
        let (sheet, columns) = (layer.sheet(), layer.columns());
        let visible = |origin: i32, start: i32, length: i32, size: i32, count: usize| {
            let (origin, size) = (i64::from(origin), i64::from(size));
            let first = (i64::from(start) - origin).div_euclid(size).max(0);
            let last = (i64::from(start + length - 1) - origin).div_euclid(size);
            (first..=last.min(count as i64 - 1))
                .map(move |cell| (cell as usize, (origin + cell * size) as i32))
        };
        let (clip, rows) = (self.clip, layer.cells().len() / columns);
        for (row, top) in visible(y, clip.y, clip.height, sheet.height(), rows) {
            for (column, left) in visible(x, clip.x, clip.width, sheet.width(), columns) {
                let frame = layer.cells()[row * columns + column];
                self.blit(sheet, frame.into(), left, top, BlitStyle::default());
            }
        }
    }

    pub(super) fn text(&mut self, text: &str, x: i32, y: i32, scale: u8, color: VgaColor) {
        let (scale, stride) = (i32::from(scale), self.bounds.width as usize);
        for (glyph, column) in font::glyphs(text).zip(0..) {
            let left = x.saturating_add((font::WIDTH * scale).saturating_mul(column));
            let cell = PixelRect::new(left, y, font::WIDTH, font::HEIGHT);
            let is_plain = scale == 1 && cell.intersect(self.clip) == Some(cell);
            for (mut bits, row) in glyph.into_iter().zip(0..) {
                while bits != 0 {
                    let dot = bits.trailing_zeros() as i32;
                    bits &= bits - 1;
                    if is_plain {
                        self.pixels[(y + row) as usize * stride + (left + dot) as usize] =
                            color.byte();
                    } else {
                        self.fill(
                            PixelRect::new(left, y, scale, scale).moved(dot * scale, row * scale),
                            color,
                        );
                    }
                }
            }
        }
    }

    fn copy_rows<const WIDTH: usize>(
        &mut self,
        area: PixelRect,
        source: &[u8],
        stride: usize,
        is_opaque: bool,
    ) {
        let area = PixelRect { width: WIDTH as i32, ..area };
        if is_opaque {
            self.for_each_row(area, source, stride, <[u8]>::copy_from_slice);
        } else {
            self.for_each_row(area, source, stride, overlay);
        }
    }

    /// Pairs each row of `area` with the same length of `source`, whose rows are `stride` apart.
    #[inline(always)]
    fn for_each_row(
        &mut self,
        area: PixelRect,
        source: &[u8],
        stride: usize,
        paint: impl Fn(&mut [u8], &[u8]),
    ) {
        let (own_stride, width) = (self.bounds.width as usize, area.width as usize);
        let target = &mut self.pixels[area.y as usize * own_stride + area.x as usize..];
        for row in 0..area.height as usize {
            paint(&mut target[row * own_stride..][..width], &source[row * stride..][..width]);
        }
    }
}

/// Written as a select, not a branch, so that it compiles to vector instructions.
#[inline(always)]
fn overlay(row: &mut [u8], source: &[u8]) {
    for (under, &over) in row.iter_mut().zip(source) {
        let keep = u8::from(over == CLEAR).wrapping_neg();
        *under = *under & keep | over & !keep;
    }
}

fn overlay_styled(row: &mut [u8], source: &[u8], style: BlitStyle) {
    let paint = |(under, &over): (&mut u8, &u8)| {
        if over != CLEAR {
            *under = style.silhouette.map_or(over, VgaColor::byte);
        }
    };
    if style.mirrored {
        row.iter_mut().zip(source.iter().rev()).for_each(paint);
    } else {
        row.iter_mut().zip(source).for_each(paint);
    }
}
