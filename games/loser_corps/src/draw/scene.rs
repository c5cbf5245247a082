//! The backdrop and the tiles.

use arcade_devices::{BlitStyle, PixelRect, TileLayer, VgaFramebuffer};

use super::View;
use crate::art::{Backdrop, Pic, Scenery, Tile};
use crate::level::Style;
use crate::physics::QUARTER;
use crate::play::Here;

/// The most pixels that the far layer scrolls over a whole level, so that its moon never shows
/// twice.
const FAR_TRAVEL: i32 = 128;
const GLINT_CYCLE_FRAMES: usize = 60;

/// Draws the backdrop and the walls. `gaps` is only a list to work in, which saves allocating one.
pub(super) fn draw_behind(
    screen: &mut VgaFramebuffer,
    view: View,
    here: &Here,
    gaps: &mut Vec<PixelRect>,
) {
    let level = here.level();
    let port = view.port;
    let left = port.x - view.offset.0;
    let top = port.y - view.offset.1;
    let share = |travel: i32, at: i32, room: i32| {
        (i64::from(travel) * i64::from(at) / i64::from(room.max(1))) as i32
    };
    match &level.scenery.backdrop {
        Backdrop::Black => {}
        Backdrop::Layers(layers) => {
            let far = share(FAR_TRAVEL, left, level.size.0.max(2048));
            find_gaps(view, &level.scenery, gaps);
            draw_layers(screen, layers, port, [far, left / 4], gaps);
        }
        Backdrop::Picture(picture) => {
            let x = share(picture.width() - port.width, left, level.size.0 - port.width);
            let y = share(picture.height() - port.height, top, level.size.1 - port.height);
            screen.blit(picture, 0, port.x - x, port.y - y, BlitStyle::default());
        }
    }
    level.scenery.back.iter().for_each(|layer| screen.tiles(layer, view.offset.0, view.offset.1));
}

/// Fills `gaps` with the parts of the screen where no tile hides the backdrop.
fn find_gaps(view: View, scenery: &Scenery, gaps: &mut Vec<PixelRect>) {
    let shown = view.port.moved(-view.offset.0, -view.offset.1);
    let last_column = (shown.right() - 1).div_euclid(QUARTER);
    gaps.clear();
    for row in shown.y.div_euclid(QUARTER)..=(shown.bottom() - 1).div_euclid(QUARTER) {
        let hidden = scenery.hidden_in_row(row);
        let is_open =
            |column: i32| column <= last_column && hidden.get(column as usize) != Some(&true);
        let mut column = shown.x.div_euclid(QUARTER);
        while column <= last_column {
            let start = column;
            while is_open(column) {
                column += 1;
            }
            if column > start {
                let width = (column - start) * QUARTER;
                add_gap(
                    view.place(PixelRect::new(start * QUARTER, row * QUARTER, width, QUARTER)),
                    gaps,
                );
            }
            column += 1;
        }
    }
}

/// Adds a gap, or makes the one above it taller if that is just as wide.
fn add_gap(gap: PixelRect, gaps: &mut Vec<PixelRect>) {
    let is_above = |other: &&mut PixelRect| {
        (other.x, other.width, other.bottom()) == (gap.x, gap.width, gap.y)
    };
    match gaps.iter_mut().rfind(is_above) {
        Some(above) => above.height += gap.height,
        None => gaps.push(gap),
    }
}

pub(super) fn draw_in_front(screen: &mut VgaFramebuffer, view: View, here: &Here) {
    screen.tiles(&here.level().scenery.front, view.offset.0, view.offset.1);
    if here.level().style != Style::Original {
        draw_glints(screen, view, here);
    }
}

/// Makes secret passages twinkle now and then, as a hint to attentive players.
fn draw_glints(screen: &mut VgaFramebuffer, view: View, here: &Here) {
    let left = (view.port.x - view.offset.0) / QUARTER;
    let top = (view.port.y - view.offset.1) / QUARTER;
    let grid = &here.level().grid;
    for y in top..=top + view.port.height / QUARTER + 1 {
        let row = grid.row(y).get(left as usize..).unwrap_or_default();
        let shown = row.iter().zip(left..=left + view.port.width / QUARTER);
        for (_, x) in shown.filter(|(tile, _)| **tile == Tile::Secret) {
            draw_glint(screen, view, here, (x, y));
        }
    }
}

fn draw_glint(screen: &mut VgaFramebuffer, view: View, here: &Here, (x, y): (i32, i32)) {
    let frame = (here.now() as usize / 5 + (x * 17 + y * 29) as usize) % GLINT_CYCLE_FRAMES;
    if frame < Pic::Spark.sheet().frames() {
        screen.blit(
            Pic::Spark.sheet(),
            frame,
            x * QUARTER + 8 + view.offset.0,
            y * QUARTER + 8 + view.offset.1,
            BlitStyle::default(),
        );
    }
}

/// Draws the far and the near backdrop layer in `gaps`, each scrolled left by its own number of
/// pixels.
pub(super) fn draw_layers(
    screen: &mut VgaFramebuffer,
    layers: &[TileLayer; 2],
    port: PixelRect,
    scrolls: [i32; 2],
    gaps: &[PixelRect],
) {
    let y = port.y + (port.height - 240) * 2 / 3;
    for (layer, scroll) in layers.iter().zip(scrolls) {
        let x = port.x - scroll.rem_euclid(Backdrop::REPEAT);
        screen.tiles_through(layer, x, y, gaps.iter().copied());
    }
}
