//! Paints a glyph of the font eight pixels at a time.

use super::VgaColor;
use super::rows::Strip;
use crate::font::{self, Glyph};

const ROW_PATTERNS: usize = 1 << font::WIDTH;
const WORD_PIXELS: usize = size_of::<u64>();

/// Returns the masks for each pattern of dots that a row can have. A lit pixel is a byte of ones.
const fn row_masks<const SCALE: usize>() -> [[u64; SCALE]; ROW_PATTERNS] {
    let mut masks = [[0; SCALE]; ROW_PATTERNS];
    let row_pixels = SCALE * WORD_PIXELS;
    let mut index = 0;
    while index < ROW_PATTERNS * row_pixels {
        let pattern = index / row_pixels;
        let pixel = index % row_pixels;
        if pattern >> (pixel / SCALE) & 1 == 1 {
            masks[pattern][pixel / WORD_PIXELS] |= 0xff << (8 * (pixel % WORD_PIXELS));
        }
        index += 1;
    }
    masks
}

/// Paints `glyph` with dots of `SCALE` pixels. It writes back `2 * SCALE` pixels to the right of the
/// glyph unchanged, so those must exist.
pub(super) fn paint<const SCALE: usize>(target: Strip<&mut [u8]>, glyph: Glyph, color: VgaColor) {
    let masks: &[_; ROW_PATTERNS] = const { &row_masks::<SCALE>() };
    let ink = u64::from_le_bytes([color.byte(); WORD_PIXELS]);
    for (row, pattern) in glyph.into_iter().enumerate().filter(|&(_, pattern)| pattern != 0) {
        for line in row * SCALE..(row + 1) * SCALE {
            let pixels = &mut target.pixels[line * target.stride..][..SCALE * WORD_PIXELS];
            let (words, _) = pixels.as_chunks_mut();
            for (word, mask) in words.iter_mut().zip(masks[usize::from(pattern) % ROW_PATTERNS]) {
                *word = (u64::from_le_bytes(*word) & !mask | ink & mask).to_le_bytes();
            }
        }
    }
}
