//! Paints the panel: 16x16 LEDs in a frame, above a strip of buttons.

use arcade_devices::{Button, LedLayout, LedMatrix, Rgb};
use arcade_machine::Console;
use bevy_egui::egui::{Color32, Mesh, Rect, Vec2, vec2};

use super::casing::{BACKLIGHT, Casing, DIRECTIONS};
use super::stage::{STATUS_HEIGHT, StageRoom};
use super::{Description, Displays, Face, Pose, TouchLayout, marks, square_in};
use crate::base::paint::theme::{self, AMBER, CORAL, TEAL, TEXT};
use crate::base::paint::{Brush, MARGIN};

pub(super) const DESCRIPTION: Description = Description {
    console: Console::Panel,
    paint,
    paint_preview,
    place,
    status_gaps: [12.0, 8.0],
    touch_layout: Some(TouchLayout { has_keypad: false, is_gamepad: false }),
    is_monitor: false,
};

/// The sizes of the LEDs' square and of its frame, in the console's own units.
const LEDS: f32 = 400.0;
const FRAME: f32 = 432.0;
/// The height of the strip of buttons, which is left out when there are touch controls.
const STRIP: f32 = 96.0;

const WOOD: Color32 = Color32::from_rgb(176, 124, 76);
const BEZEL: Color32 = Color32::from_rgb(9, 10, 14);
const UNLIT: Color32 = Color32::from_rgb(24, 26, 32);
const KEY: Color32 = Color32::from_rgb(58, 63, 82);

fn place(room: &StageRoom) -> Rect {
    if room.is_flanked {
        return room.inside(8.0, STATUS_HEIGHT - 16.0, room.side_width);
    }
    // In a wide window, the top of the frame fits between the title and the toolbar.
    let top = if room.rect.width() > room.rect.height() + 400.0 { 24.0 } else { 96.0 };
    room.inside(top, room.footer_height + 48.0, MARGIN / 2.0)
}

fn paint_preview(brush: &Brush, room: Rect, displays: &Displays) {
    if let Some(matrix) = displays.matrices.first() {
        paint_leds(brush, square_in(room), matrix);
    }
}

fn paint(brush: &Brush, stage: Rect, displays: &Displays, pose: &Pose) -> Face {
    let Some(matrix) = displays.matrices.first() else { return Face::without_buttons(stage) };
    let strip = if pose.may_omit_controls { 0.0 } else { STRIP };
    let size = vec2(FRAME, FRAME + strip);
    let scale = (stage.size() / size).min_elem();
    let mut casing = Casing::new(brush, stage.center(), scale, 0, pose.held[0]);
    let body = casing.rect(Vec2::ZERO, size);
    brush.glow(body.expand(160.0 * scale), BACKLIGHT);
    brush.shadow(body, 18.0 * scale, 14.0 * scale);
    casing.slab(Vec2::ZERO, size, 18.0, WOOD, 0.3);
    paint_leds(brush, casing.rect(vec2(0.0, -strip / 2.0), Vec2::splat(LEDS)), matrix);
    if !pose.may_omit_controls {
        casing.paint_strip(vec2(0.0, FRAME / 2.0 - 6.0));
    }
    casing.into_face(size)
}

/// Paints the LEDs as one mesh of flat squares, since a glow for each of 256 would slow a computer
/// with no graphics card.
fn paint_leds(brush: &Brush, square: Rect, matrix: &LedMatrix) {
    let LedLayout::Grid { columns, .. } = matrix.layout() else { return };
    brush.rect_filled(square, square.width() * 0.015, BEZEL);
    let inside = square.shrink(square.width() * 0.015);
    let pitch = inside.width() / f32::from(columns);
    let cells = matrix.leds().iter().enumerate().map(|(index, &led)| {
        let place =
            vec2((index % usize::from(columns)) as f32, (index / usize::from(columns)) as f32);
        (Rect::from_min_size(inside.min + place * pitch, Vec2::splat(pitch)), led)
    });
    let mut mesh = Mesh::default();
    for (cell, led) in cells.clone() {
        let [red, green, blue] = led.on_screen();
        let color = if led == Rgb::OFF { UNLIT } else { Color32::from_rgb(red, green, blue) };
        if led != Rgb::OFF {
            mesh.add_colored_rect(cell, theme::shade(color, -0.7));
        }
        mesh.add_colored_rect(cell.shrink(pitch * 0.09), color);
    }
    brush.add(mesh);
    cells.for_each(|(cell, led)| marks::paint(brush, cell, led));
}

impl Casing<'_> {
    fn paint_strip(&mut self, middle: Vec2) {
        for (button, direction) in DIRECTIONS {
            let at = middle + vec2(-140.0, 0.0) + direction * vec2(38.0, 21.0);
            let top = self.paint_button(button, at, vec2(32.0, 32.0), 8.0, KEY);
            let corners = [
                direction * 7.0,
                (direction.rot90() - direction) * 6.0,
                (direction.rot90() + direction) * -6.0,
            ];
            self.brush.polygon(corners.map(|corner| top + corner * self.scale), TEXT);
        }
        for (button, x, color) in
            [(Button::A, 104.0, CORAL), (Button::B, 168.0, theme::shade(TEAL, -0.2))]
        {
            let top =
                self.paint_button(button, middle + vec2(x, 0.0), Vec2::splat(50.0), 25.0, color);
            self.print(top, button.name(), 2.8, TEXT);
        }
        self.print(self.point(middle), "Panel", 2.6, theme::shade(AMBER, -0.75));
    }
}
