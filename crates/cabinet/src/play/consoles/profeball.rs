//! Paints a Profeball around each player's screen.

use std::f32::consts::PI;

use arcade_devices::Button;
use arcade_machine::{Console, Wanted};
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Color32, Rect, Vec2, vec2};

use super::casing::{BACKLIGHT, Casing, DIRECTIONS, places};
use super::stage::StageRoom;
use super::{Description, Displays, Face, Pose, TouchLayout, best_fit, paint_first_screen};
use crate::base::paint::theme::{self, AMBER, CORAL, DESK, MUTED, TEAL, TEXT};
use crate::base::paint::{Brush, WHOLE_TEXTURE};
use crate::play::monitor::Monitor;

pub(super) const DESCRIPTION: Description = Description {
    console: Console::Profeball,
    paint,
    paint_preview: paint_first_screen,
    place,
    status_gaps: [6.0; 2],
    touch_layout: Some(TouchLayout { has_keypad: false, is_gamepad: false }),
    is_monitor: false,
};

/// The ball's size. It is in the pixels of the ball's screen, so a whole scale keeps those sharp.
const SIZE: Vec2 = vec2(228.0, 214.0);
/// The ball's size with its sides cropped up to the screen's frame.
const NARROW_SIZE: Vec2 = vec2(172.0, SIZE.y);
/// The ball's size with its joystick cropped, and its top cropped down to the card slot.
const LOW_SIZE: Vec2 = vec2(214.0, 176.0);
const RADIUS: f32 = 106.0;
const STICK_AT: Vec2 = vec2(0.0, 86.0);
/// How many characters of a card's number the slot shows.
const CARD_CHARS: usize = 29;

const UPPER: Color32 = Color32::from_rgb(32, 168, 164);
const LOWER: Color32 = Color32::from_rgb(244, 236, 218);
const DARK: Color32 = Color32::from_rgb(36, 40, 56);

fn place(room: &StageRoom) -> Rect {
    if room.is_flanked {
        room.between_sides()
    } else if room.players == 1 && room.rect.width() > room.rect.height() + 200.0 {
        // A single ball is round, so its top fits between the title and the toolbar.
        room.under_title().with_min_y(room.rect.top() + 8.0)
    } else {
        room.under_title()
    }
}

fn paint(brush: &Brush, stage: Rect, Displays { monitors, .. }: &Displays, pose: &Pose) -> Face {
    let points = brush.pixels_per_point();
    let (cell, scale, columns) =
        arrange(stage.size() * points, monitors.len(), pose.may_fill, pose.may_omit_controls);
    let scale = scale / points;
    let reader = pose.caption.seats.iter().position(|seat| seat.wanted == Wanted::Card);
    let faces =
        places(stage, cell * scale, monitors.len(), columns).enumerate().map(|(seat, center)| {
            // Balls that are too close together are clipped flat where they meet.
            let brush = brush.clipped(match seat {
                _ if cell != NARROW_SIZE || columns == 1 => Rect::EVERYTHING,
                0 => Rect::everything_left_of(stage.center().x - scale),
                _ => Rect::everything_right_of(stage.center().x + scale),
            });
            let mut casing =
                Casing::new(&brush, center.round_to_pixels(points), scale, seat, pose.held[seat]);
            casing.paint_ball(monitors[seat]);
            casing.paint_stick();
            match monitors.len() {
                _ if reader == Some(seat) => casing.paint_card_slot(pose.card),
                1 => casing.paint_badge("Profeball"),
                _ => casing.paint_badge(&format!("Player {}", seat + 1)),
            }
            casing.into_face(SIZE)
        });
    Face::join(faces, stage)
}

/// Lays out `count` balls in `room`. Returns each ball's size, the scale and the number of columns.
fn arrange(
    room: Vec2,
    count: usize,
    may_fill: bool,
    may_omit_controls: bool,
) -> (Vec2, f32, usize) {
    let [whole, narrow, low] = [SIZE, NARROW_SIZE, LOW_SIZE].map(|cell| {
        let (scale, columns) = best_fit(room, cell, count, may_fill);
        (cell, scale, columns)
    });
    let is_lone_and_upright = count == 1 && room.x < room.y / 1.3;
    let is_blurred = whole.1 < 1.0 && narrow.1 >= 1.0;
    if may_omit_controls && count == 1 && room.x > room.y && low.1 > whole.1 {
        low
    } else if is_lone_and_upright || is_blurred || narrow.1 >= 2.0 * whole.1 {
        narrow
    } else {
        whole
    }
}

impl Casing<'_> {
    fn paint_ball(&self, monitor: &Monitor) {
        let brush = self.brush;
        brush.glow(self.rect(Vec2::ZERO, Vec2::splat(3.0 * RADIUS)), BACKLIGHT);
        self.disc(Vec2::ZERO, RADIUS, theme::shade(LOWER, -0.22));
        self.disc(vec2(-1.0, -2.0), RADIUS - 3.0, LOWER);
        for (radius, color) in [(RADIUS, theme::shade(UPPER, -0.25)), (RADIUS - 2.5, UPPER)] {
            let dome = (0..=48_u8)
                .map(|step| self.point(Vec2::angled(PI + f32::from(step) / 48.0 * PI) * radius));
            brush.polygon(dome, color);
        }
        brush.glow(self.rect(vec2(-40.0, -72.0), vec2(70.0, 44.0)), Color32::from_gray(130));
        self.fill(Vec2::ZERO, vec2(2.0 * RADIUS, 12.0), 2.0, AMBER);
        let size = monitor.picture.size_vec2();
        self.fill(Vec2::ZERO, size + Vec2::splat(7.0), 4.0, DARK);
        brush.image(
            monitor.picture.id(),
            self.rect(Vec2::ZERO, size),
            WHOLE_TEXTURE,
            Color32::WHITE,
        );
        for (side, hole) in
            [-1.0, 1.0].into_iter().flat_map(|side| (0..6_u8).map(move |hole| (side, hole)))
        {
            let at =
                vec2(side * (36.0 + f32::from(hole % 3) * 5.0), 77.0 + f32::from(hole / 3) * 5.0);
            self.disc(at, 1.2, theme::shade(LOWER, -0.5));
        }
    }

    fn paint_badge(&self, text: &str) {
        self.print(self.point(vec2(0.0, -84.0)), text, 1.3, TEXT);
    }

    fn paint_card_slot(&self, typed: &str) {
        let (brush, slot) = (self.brush, self.rect(vec2(0.0, -79.0), vec2(124.0, 15.0)));
        brush.slab(slot, 3.0 * self.scale, DESK, AMBER);
        let (text, color) = match typed {
            "" => ("or type its UID, then Enter".into(), MUTED),
            _ => (format!("{}_", &typed[typed.len().saturating_sub(CARD_CHARS)..]), TEAL),
        };
        let font = theme::mono((6.5 * self.scale).floor().max(1.0));
        brush.centered_label(slot.center(), &text, font, color);
    }

    /// Paints the joystick. Its knob is button A, and the well around it gives the four directions.
    fn paint_stick(&mut self) {
        let pushed = self.sense(Button::A, STICK_AT, Vec2::splat(14.0));
        let mut tilt = Vec2::ZERO;
        self.ring(STICK_AT, 16.5, DARK, 1.0, theme::shade(LOWER, -0.3));
        for (button, way) in DIRECTIONS {
            tilt += way * 5.0 * self.sense(button, STICK_AT + way * 14.0, Vec2::splat(14.0));
            let corners =
                [way * 15.0, way * 11.5 + way.rot90() * 2.8, way * 11.5 - way.rot90() * 2.8];
            self.brush.polygon(corners.map(|corner| self.point(STICK_AT + corner)), MUTED);
        }
        let knob = STICK_AT + tilt;
        let color = theme::shade(CORAL, -0.25 * pushed);
        self.ring(knob, 9.0 - pushed, color, 0.8, theme::shade(CORAL, -0.45));
        self.disc(knob - Vec2::splat(2.5), 2.5, theme::shade(CORAL, 0.4));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn balls_lose_their_sides_only_for_much_larger_screens() {
        assert_eq!(arrange(vec2(800.0, 470.0), 2, false, false), (NARROW_SIZE, 2.0, 2));
        assert_eq!(arrange(vec2(1280.0, 580.0), 2, false, false), (SIZE, 2.0, 2));
        assert_eq!(arrange(vec2(1920.0, 880.0), 2, false, false), (SIZE, 4.0, 2));
        assert_eq!(arrange(vec2(800.0, 470.0), 1, false, false), (SIZE, 2.0, 1));
        assert_eq!(arrange(vec2(390.0, 560.0), 1, false, false), (NARROW_SIZE, 2.0, 1));
    }

    #[test]
    fn a_sideways_phone_gets_the_largest_sharp_screens() {
        let between_thumbs = vec2(438.0, 360.0);
        assert_eq!(arrange(between_thumbs, 1, false, true), (LOW_SIZE, 2.0, 1));
        assert_eq!(arrange(between_thumbs * 3.0, 1, false, true), (LOW_SIZE, 6.0, 1));
        assert_eq!(arrange(between_thumbs, 2, false, true), (NARROW_SIZE, 1.0, 2));
        // Without a touch pad, the ball's own joystick must stay visible.
        assert_eq!(arrange(between_thumbs, 1, false, false), (SIZE, 1.0, 1));
    }
}
