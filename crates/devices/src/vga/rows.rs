//! The inner loops of a blit, which take most of a frame's time.

use super::{BlitStyle, VgaColor};

const CLEAR: u8 = VgaColor::TRANSPARENT.byte();

/// Pixels that begin at the top left of an area, and the distance from one row to the next.
pub(super) struct Strip<Pixels> {
    pub(super) pixels: Pixels,
    pub(super) stride: usize,
}

/// What to paint of a source, and how.
#[derive(Clone, Copy)]
pub(super) struct Job {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Whether the source has no transparent pixels.
    pub(super) is_opaque: bool,
    pub(super) style: BlitStyle,
}

/// Paints an area of `source` onto `target`, using AVX2 if it is available.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub(super) fn paint(target: Strip<&mut [u8]>, source: Strip<&[u8]>, job: Job) {
    match job.width {
        32.. => paint_columns::<32>(target, source, job),
        16.. => paint_columns::<16>(target, source, job),
        8.. => paint_columns::<8>(target, source, job),
        4.. => paint_columns::<4>(target, source, job),
        _ => paint_columns::<1>(target, source, job),
    }
}

/// Paints the area in columns of `COLUMN` pixels. The width is known at compile time, so each row
/// is a few vector moves with no call. The last column may overlap the one before it, which is
/// harmless.
#[inline(always)]
fn paint_columns<const COLUMN: usize>(target: Strip<&mut [u8]>, source: Strip<&[u8]>, job: Job) {
    let last_start = job.width - COLUMN;
    for column in 0..job.width.div_ceil(COLUMN) {
        let start = last_start.min(column * COLUMN);
        let source_start = if job.style.mirrored { last_start - start } else { start };
        let target = Strip { pixels: &mut target.pixels[start..], ..target };
        let source = Strip { pixels: &source.pixels[source_start..], ..source };
        if job.style != BlitStyle::default() {
            for_each_row::<COLUMN>(target, source, job.height, |under, mut over| {
                if job.style.mirrored {
                    over.reverse();
                }
                let ink = job.style.silhouette.map_or(over, |color| [color.byte(); COLUMN]);
                overlay(under, over, ink)
            });
        } else if job.is_opaque {
            for_each_row::<COLUMN>(target, source, job.height, |_, over| over);
        } else {
            for_each_row::<COLUMN>(target, source, job.height, |under, over| {
                overlay(under, over, over)
            });
        }
    }
}

/// Replaces the first `COLUMN` pixels of each of the target's rows with a mix of those and the
/// source's. It works on copies, so the compiler knows that the rows do not alias.
#[inline(always)]
fn for_each_row<const COLUMN: usize>(
    target: Strip<&mut [u8]>,
    source: Strip<&[u8]>,
    height: usize,
    mix: impl Fn([u8; COLUMN], [u8; COLUMN]) -> [u8; COLUMN],
) {
    // These bounds let the compiler drop its own bounds checks from the loop.
    let last_target = target.pixels.len().checked_sub(COLUMN);
    let last_source = source.pixels.len().checked_sub(COLUMN);
    let Some((last_target, last_source)) = last_target.zip(last_source) else { return };
    let last_source = last_source.min(height.saturating_sub(1) * source.stride);
    let mut target_start = 0;
    let mut source_start = 0;
    while target_start <= last_target && source_start <= last_source {
        let under = target.pixels[target_start..].first_chunk_mut();
        if let Some((under, over)) = under.zip(source.pixels[source_start..].first_chunk()) {
            *under = mix(*under, *over);
        }
        target_start += target.stride;
        source_start += source.stride;
    }
}

/// Returns `under` with `ink` on it wherever `shape` is opaque. It uses a mask instead of a branch,
/// so that it compiles to vector instructions.
#[inline(always)]
fn overlay<const COLUMN: usize>(
    mut under: [u8; COLUMN],
    shape: [u8; COLUMN],
    ink: [u8; COLUMN],
) -> [u8; COLUMN] {
    for index in 0..COLUMN {
        let keep = u8::from(shape[index] == CLEAR).wrapping_neg();
        under[index] = under[index] & keep | ink[index] & !keep;
    }
    under
}
