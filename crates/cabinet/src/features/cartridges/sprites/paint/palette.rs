//! Paints the 64 colours and transparency, for the player to choose from.

use arcade_devices::VgaColor;
use bevy_egui::egui::{Color32, Rect, Stroke, StrokeKind};

use super::super::actions::Action;
use super::super::drawing::Ink;
use super::super::state::SpriteEditor;
use super::picture::{self, CHECKER_SIDE};
use crate::base::paint::Canvas;
use crate::base::paint::theme::{CORAL, OUTLINE};
use crate::base::paint::workbench::cells;

const SHADES: usize = 5;
const TRANSPARENT: u16 = 0xfff;
/// The greys and then the hues, each from dark to light. The three digits are red, green and blue.
const FAMILIES: [[u16; SHADES]; 13] = [
    [TRANSPARENT, 0x000, 0x111, 0x222, 0x333],
    [0x100, 0x200, 0x300, 0x311, 0x322],
    [0x211, 0x210, 0x310, 0x320, 0x321],
    [0x110, 0x220, 0x221, 0x330, 0x331],
    [0x120, 0x130, 0x230, 0x231, 0x332],
    [0x010, 0x020, 0x121, 0x030, 0x131],
    [0x021, 0x031, 0x032, 0x132, 0x232],
    [0x011, 0x022, 0x122, 0x033, 0x133],
    [0x012, 0x013, 0x023, 0x123, 0x233],
    [0x001, 0x002, 0x003, 0x112, 0x113],
    [0x102, 0x103, 0x203, 0x213, 0x223],
    [0x101, 0x202, 0x303, 0x212, 0x313],
    [0x201, 0x301, 0x302, 0x312, 0x323],
];

fn ink_of(digits: u16) -> Ink {
    let [red, green, blue] = [8, 4, 0].map(|shift| (digits >> shift & 0xf) as u8);
    (digits != TRANSPARENT).then_some(VgaColor::new(red, green, blue))
}

/// Paints each family of colours as a column if `room` is wide, and as a row if it is tall.
pub(super) fn paint(canvas: &mut Canvas, sprite: &SpriteEditor, room: Rect) {
    let is_wide = room.width() > room.height();
    let (columns, rows) = if is_wide { (FAMILIES.len(), SHADES) } else { (SHADES, FAMILIES.len()) };
    let brush = canvas.easel.brush();
    let mut chosen = None;
    for (index, cell) in cells(room, columns, rows, 0.0).into_iter().enumerate() {
        let (row, column) = (index / columns, index % columns);
        let digits = if is_wide { FAMILIES[column][row] } else { FAMILIES[row][column] };
        let (ink, swatch) = (ink_of(digits), cell.shrink(1.5));
        let label = if let Some(color) = ink {
            brush.rect_filled(swatch, 0.0, picture::color32(color));
            format!("Colour {digits:03x}")
        } else {
            picture::paint_checkerboard(&brush, swatch, CHECKER_SIDE);
            brush.line_segment([swatch.left_bottom(), swatch.right_top()], Stroke::new(2.0, CORAL));
            "Transparent".to_string()
        };
        let response = canvas.easel.clickable(cell, ("ink", digits), &label);
        let rim = if response.hovered() { Color32::WHITE } else { OUTLINE };
        brush.rect_stroke(swatch, 0.0, Stroke::new(1.0, rim), StrokeKind::Inside);
        if response.clicked() {
            canvas.commands.queue(Action::UseInk(ink));
        }
        if ink == sprite.ink {
            chosen = Some(swatch);
        }
    }
    // The mark is both black and white, so that it shows on every colour.
    if let Some(swatch) = chosen {
        brush.rect_stroke(swatch, 0.0, Stroke::new(3.0, Color32::BLACK), StrokeKind::Inside);
        brush.rect_stroke(swatch, 0.0, Stroke::new(3.0, Color32::WHITE), StrokeKind::Outside);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_is_offered_once_and_so_is_transparency() {
        let inks = FAMILIES.into_iter().flatten().map(ink_of);
        let mut bytes: Vec<_> = inks.map(|ink| ink.map_or(64, VgaColor::byte)).collect();
        bytes.sort();
        assert_eq!(bytes, (0..=64).collect::<Vec<u8>>());
    }
}
