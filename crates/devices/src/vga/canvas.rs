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
            self.rows(area).for_each(|row| row.fill(color.byte()));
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
        let sources = pixels[(area.y - y) as usize * stride + left..].chunks(stride);
        let rows = self.rows(area).zip(sources.map(|row| &row[..width]));
        if style != BlitStyle::default() {
            rows.for_each(|(row, source)| overlay_styled(row, source, style));
        } else if coverage == Coverage::All {
            rows.for_each(|(row, source)| row.copy_from_slice(source));
        } else {
            rows.for_each(|(row, source)| overlay(row, source));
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
        let scale = i32::from(scale);
        for (dot_x, dot_y) in font::dots(text) {
            let left = x.saturating_add(dot_x.saturating_mul(scale));
            self.fill(PixelRect::new(left, y.saturating_add(dot_y * scale), scale, scale), color);
        }
    }

    fn rows(&mut self, area: PixelRect) -> impl Iterator<Item = &mut [u8]> {
        let stride = self.bounds.width as usize;
        self.pixels[area.y as usize * stride + area.x as usize..]
            .chunks_mut(stride)
            .take(area.height as usize)
            .map(move |row| &mut row[..area.width as usize])
    }
}

/// Written as a select, not a branch, so that it compiles to vector instructions.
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
