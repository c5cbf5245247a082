//! The backdrop and the tiles.

use arcade_devices::{BlitStyle, PixelRect, TileLayer, VgaFramebuffer};

use super::View;
use crate::art::Backdrop;
use crate::play::Here;

/// The far layer travels only this far over a whole level, so that its moon never shows twice.
const FAR_TRAVEL: i32 = 128;

pub(super) fn draw_behind(screen: &mut VgaFramebuffer, view: View, here: &Here) {
    let (level, port) = (here.level(), view.port);
    let (left, top) = (port.x - view.offset.0, port.y - view.offset.1);
    let share = |travel: i32, at: i32, room: i32| {
        (i64::from(travel) * i64::from(at) / i64::from(room.max(1))) as i32
    };
    match &level.scenery.backdrop {
        Backdrop::Black => {}
        Backdrop::Layers(layers) => draw_layers(
            screen,
            layers,
            port,
            share(FAR_TRAVEL, left, level.size.0.max(2048)),
            left / 4,
        ),
        Backdrop::Picture(picture) => {
            let x = share(picture.width() - port.width, left, level.size.0 - port.width);
            let y = share(picture.height() - port.height, top, level.size.1 - port.height);
            screen.blit(picture, 0, port.x - x, port.y - y, BlitStyle::default());
        }
    }
    level.scenery.back.iter().for_each(|layer| screen.tiles(layer, view.offset.0, view.offset.1));
}

pub(super) fn draw_in_front(screen: &mut VgaFramebuffer, view: View, here: &Here) {
    screen.tiles(&here.level().scenery.front, view.offset.0, view.offset.1);
}

/// Our two backdrop layers, each scrolled so far to the left.
pub(super) fn draw_layers(
    screen: &mut VgaFramebuffer,
    layers: &[TileLayer; 2],
    port: PixelRect,
    far: i32,
    near: i32,
) {
    let y = port.y + (port.height - 240) * 2 / 3;
    for (layer, scroll) in layers.iter().zip([far, near]) {
        screen.tiles(layer, port.x - scroll.rem_euclid(Backdrop::REPEAT), y);
    }
}
