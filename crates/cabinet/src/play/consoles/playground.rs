//! Paints a Circuit Playground and its TV remote for each player.

use std::f32::consts::TAU;

use arcade_devices::{Button, Buttons, LedMatrix, Rgb};
use arcade_machine::{Console, Wanted};
use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, Vec2, vec2};

use super::casing::{BACKLIGHT, Casing, places};
use super::stage::{STATUS_HEIGHT, StageRoom};
use super::{Description, Displays, Face, Pose, TouchLayout, best_fit, leds, square_in};
use crate::base::paint::theme::{self, AMBER, CORAL, DESK, MUTED, TEAL, TEXT};
use crate::base::paint::{Brush, MARGIN};

pub(super) const DESCRIPTION: Description = Description {
    console: Console::CircuitPlayground,
    paint,
    paint_preview,
    place,
    status_gaps: [6.0; 2],
    touch_layout: Some(TouchLayout { has_keypad: true, is_gamepad: false }),
    is_monitor: false,
};

/// The size of one player's board and remote, with a line of text below them.
const SIZE: Vec2 = vec2(640.0, 470.0);
const BOARD_AT: Vec2 = vec2(-100.0, -38.0);
const RADIUS: f32 = 190.0;
const REMOTE_AT: Vec2 = vec2(205.0, -38.0);
const REMOTE: Vec2 = vec2(176.0, 380.0);

const BOARD: Color32 = Color32::from_rgb(30, 32, 40);
const GOLD: Color32 = Color32::from_rgb(214, 174, 92);
const METAL: Color32 = Color32::from_rgb(168, 174, 186);
const PLASTIC: Color32 = Color32::from_rgb(206, 210, 220);
const KEY: Color32 = Color32::from_rgb(58, 63, 82);

fn place(room: &StageRoom) -> Rect {
    if room.is_flanked {
        room.inside(4.0, STATUS_HEIGHT - 16.0, room.side_width)
    } else {
        room.inside(104.0, room.footer_height + 54.0, MARGIN / 2.0)
    }
}

fn paint(brush: &Brush, stage: Rect, Displays { matrices, .. }: &Displays, pose: &Pose) -> Face {
    let count = pose.caption.players.min(matrices.len());
    let (size, board_at) = match pose.may_omit_controls {
        true => (vec2(2.0 * RADIUS + 30.0, SIZE.y), BOARD_AT * Vec2::Y),
        false => (SIZE, BOARD_AT),
    };
    let (scale, columns) = best_fit(stage.size(), size, count, true);
    let faces = places(stage, size * scale, count, columns).enumerate().map(|(seat, center)| {
        let mut casing = Casing::new(brush, center, scale, seat, pose.held[seat]);
        let words = &pose.caption.seats[seat];
        brush.glow(casing.rect(board_at, Vec2::splat(RADIUS * 3.6)), BACKLIGHT);
        casing.paint_board(board_at, matrices[seat], words.wanted == Wanted::Mic);
        for (button, side, color) in
            [(Button::A, -1.0, CORAL), (Button::B, 1.0, theme::shade(TEAL, -0.2))]
        {
            let at = board_at + vec2(side * 62.0, 0.0);
            casing.slab(at, Vec2::splat(54.0), 6.0, METAL, -0.4);
            let top =
                casing.paint_button(button, at + vec2(0.0, 2.0), Vec2::splat(42.0), 21.0, color);
            casing.print(top, button.name(), 2.6, TEXT);
        }
        let name = if count > 1 { format!("P{}", seat + 1) } else { "TV".into() };
        if !pose.may_omit_controls {
            let chosen = pose.remotes.chosen(seat).filter(|_| words.wanted == Wanted::Digits);
            casing.paint_remote(&name, chosen);
        }
        let at = casing.point(vec2(0.0, 174.0));
        let font = theme::body((24.0 * scale).clamp(15.0, 26.0).round());
        let own_width = if columns == 1 { stage.width() } else { size.x * scale };
        let width = own_width.min(SIZE.x * scale) - 20.0;
        let status = brush.paragraph(at, Align2::CENTER_TOP, &words.status, font, AMBER, width);
        let mut face = casing.into_face(size);
        // With a long name on a phone, the seat's status takes a third line. The outline grows to
        // hold it, so that the game's status line goes below.
        face.outline.extend_with_y(status.bottom());
        face
    });
    Face::join(faces, stage)
}

fn paint_preview(brush: &Brush, room: Rect, displays: &Displays) {
    let Some(matrix) = displays.matrices.first() else { return };
    let square = square_in(room);
    Casing::new(brush, square.center(), square.width() / RADIUS / 2.0, 0, Buttons::default())
        .paint_board(Vec2::ZERO, matrix, false);
}

/// Returns the direction to a point on the rim, given in twelfths of a turn anticlockwise from the
/// top.
fn toward(twelfths: f32) -> Vec2 {
    Vec2::angled(-TAU / 4.0 - twelfths / 12.0 * TAU)
}

impl Casing<'_> {
    fn paint_board(&self, at: Vec2, matrix: &LedMatrix, is_listening: bool) {
        let (brush, scale) = (self.brush, self.scale);
        let disc = self.rect(at, Vec2::splat(2.0 * RADIUS));
        brush.shadow(disc, disc.width() / 2.0, 12.0 * scale);
        self.ring(at, RADIUS, BOARD, 2.0, theme::shade(BOARD, 0.25));
        for pad in
            (0..7_u8).flat_map(|pad| [1.0, -1.0].map(|side| side * (0.95 + f32::from(pad) * 0.683)))
        {
            self.ring(at + toward(pad) * 172.0, 9.0, DESK, 7.0, GOLD);
        }
        let part = |offset, size, color| self.fill(at + offset, size, 4.0, color);
        part(vec2(0.0, -170.0), vec2(54.0, 44.0), METAL);
        part(vec2(0.0, 164.0), vec2(50.0, 46.0), Color32::from_gray(12));
        part(Vec2::ZERO, Vec2::splat(40.0), Color32::from_gray(12));
        part(vec2(-30.0, 66.0), Vec2::splat(36.0), KEY);
        self.disc(at + vec2(-30.0, 66.0), 6.0, DESK);
        let microphone = self.rect(at + vec2(32.0, 66.0), vec2(22.0, 28.0));
        brush.rect_filled(microphone, 4.0 * scale, if is_listening { CORAL } else { GOLD });
        brush.circle_filled(microphone.center(), 3.5 * scale, DESK);
        if is_listening {
            brush.glow(microphone.expand(40.0 * scale), CORAL);
        }

        // As on the real board, five LEDs go down the left and five up the right, clear of the
        // sockets.
        let lamp = |index: usize| {
            let twelfths = (index + 1 + index * 2 / matrix.leds().len()) as f32;
            self.rect(at + toward(twelfths) * 130.0, Vec2::splat(40.0))
        };
        for (index, &led) in matrix.leds().iter().enumerate() {
            brush.rect_filled(lamp(index), 6.0 * scale, Color32::from_gray(84));
            brush.frosted(lamp(index).shrink(3.0 * scale), 17.0 * scale, leds::led_color(led));
        }
        for (index, &led) in matrix.leds().iter().enumerate().filter(|(_, led)| **led != Rgb::OFF) {
            leds::paint_glow(brush, lamp(index).expand(8.0 * scale), led);
        }
        for (index, &led) in matrix.leds().iter().enumerate() {
            super::marks::paint(brush, lamp(index), led);
        }
    }

    fn paint_remote(&mut self, name: &str, chosen: Option<u8>) {
        let (brush, scale, body) = (self.brush, self.scale, self.rect(REMOTE_AT, REMOTE));
        let is_sending = self.held.iter().any(|button| button.digit().is_some());
        let emitter = REMOTE_AT - vec2(0.0, REMOTE.y / 2.0);
        self.disc(emitter, 11.0, theme::shade(CORAL, if is_sending { 0.3 } else { -0.6 }));
        brush.shadow(body, 34.0 * scale, 12.0 * scale);
        brush.slab(body, 34.0 * scale, PLASTIC, theme::shade(PLASTIC, 0.5));
        self.print(self.point(REMOTE_AT - vec2(0.0, 146.0)), name, 3.6, KEY);
        for (digit, &button) in (0_u8..).zip(Button::DIGITS) {
            let place = if digit == 0 { 10 } else { digit - 1 };
            let at = REMOTE_AT
                + vec2(f32::from(place % 3) - 1.0, f32::from(place / 3)) * vec2(53.0, 58.0)
                - vec2(0.0, 78.0);
            let color = if chosen == Some(digit) { theme::shade(AMBER, -0.35) } else { KEY };
            let top = self.paint_button(button, at, vec2(44.0, 44.0), 12.0, color);
            self.print(top, &digit.to_string(), 3.0, TEXT);
            if chosen == Some(digit) {
                let frame = self.rect(at - vec2(0.0, 1.0), vec2(48.0, 54.0));
                brush.rect_stroke(frame, 14.0 * scale, (3.0 * scale, CORAL), StrokeKind::Middle);
            }
        }
        for rib in [146.0, 156.0, 166.0] {
            self.fill(REMOTE_AT + vec2(0.0, rib), vec2(80.0, 3.0), 1.5, MUTED);
        }
    }
}
