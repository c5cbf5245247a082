//! The round buttons in the top right corner, for the mouse or a finger.

use bevy::prelude::{Res, Resource};
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::theme::{AMBER, CORAL, OUTLINE, PANEL, RAISED, TEXT};
use super::{Brush, MARGIN, Screen};
use crate::navigation::{Action, MenuInput};
use crate::save::Preference;

const SIZE: f32 = 40.0;

/// Whether the game leaves room only at its side, so that the buttons go one below another.
#[derive(Resource, Default)]
pub(super) struct Upright(pub(super) bool);

pub(super) fn paint(mut screen: Screen, upright: Res<Upright>) {
    let along = if upright.0 && screen.navigation.is_in_game() { Vec2::Y } else { -Vec2::X };
    let menu_icon = if screen.navigation.is_in_game() { paint_pause } else { paint_sliders };
    let sound_icon = if screen.saves.get().muted { paint_muted } else { paint_loud };
    let mut tools: Vec<(fn(&Brush, Pos2, Color32), _, _)> = vec![
        (menu_icon, if screen.navigation.is_in_game() { "Menu" } else { "Settings" }, None),
        (paint_corners, "Fullscreen", Some(Action::ToggleFullscreen)),
        (
            sound_icon,
            if screen.saves.get().muted { "Sound, off" } else { "Sound, on" },
            Some(Action::Step(Preference::Sound, 1)),
        ),
    ];
    let is_shown = screen.navigation.attraction.is_none();
    tools.retain(|tool| is_shown && tool.2.is_none_or(|action| screen.navigation.allows(action)));
    for (index, (paint_icon, label, action)) in tools.into_iter().enumerate() {
        let offset = vec2(-MARGIN - SIZE / 2.0, MARGIN + SIZE / 2.0 - 2.0)
            + along * index as f32 * (SIZE + 8.0);
        let rect = Rect::from_center_size(screen.rect().right_top() + offset, Vec2::splat(SIZE));
        let (response, brush) = (
            screen.easel.clickable(rect.expand(4.0), ("tool", index), label),
            screen.easel.brush(),
        );
        let (fill, ink) = if response.hovered() { (RAISED, AMBER) } else { (PANEL, TEXT) };
        brush.circle(rect.center(), SIZE / 2.0, fill, (1.0, OUTLINE));
        paint_icon(&brush, rect.center(), ink);
        match action {
            _ if !response.clicked() => {}
            Some(action) => {
                screen.actions.write(action);
            }
            None => screen.send(MenuInput::Pause),
        }
    }
}

fn trace(brush: &Brush, center: Pos2, points: &[(f32, f32)], color: Color32) {
    brush.line(points.iter().map(|&(x, y)| center + vec2(x, y)).collect(), Stroke::new(2.0, color));
}

fn paint_pause(brush: &Brush, center: Pos2, color: Color32) {
    for x in [-4.0, 4.0] {
        brush.rect_filled(
            Rect::from_center_size(center + vec2(x, 0.0), vec2(4.5, 15.0)),
            1.0,
            color,
        );
    }
}

fn paint_sliders(brush: &Brush, center: Pos2, color: Color32) {
    for (knob, y) in [(3.0, -6.0), (-4.0, 0.0), (2.0, 6.0)] {
        trace(brush, center, &[(-9.0, y), (9.0, y)], color);
        brush.circle_filled(center + vec2(knob, y), 2.8, color);
    }
}

fn paint_corners(brush: &Brush, center: Pos2, color: Color32) {
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        trace(brush, center, &[(7.5 * x, 2.5 * y), (7.5 * x, 7.5 * y), (2.5 * x, 7.5 * y)], color);
    }
}

fn paint_speaker(brush: &Brush, center: Pos2, color: Color32) {
    let cone =
        [(-6.0, -3.0), (0.0, -8.0), (0.0, 8.0), (-6.0, 3.0)].map(|(x, y)| center + vec2(x, y));
    brush.add(Shape::convex_polygon(cone.into(), color, Stroke::NONE));
    brush.rect_filled(Rect::from_center_size(center - vec2(7.0, 0.0), vec2(6.0, 7.0)), 1.0, color);
}

fn paint_loud(brush: &Brush, center: Pos2, color: Color32) {
    paint_speaker(brush, center, color);
    trace(brush, center, &[(3.5, -3.5), (4.8, 0.0), (3.5, 3.5)], color);
    trace(brush, center, &[(6.5, -7.0), (9.0, -2.5), (9.0, 2.5), (6.5, 7.0)], color);
}

fn paint_muted(brush: &Brush, center: Pos2, color: Color32) {
    paint_speaker(brush, center, color);
    trace(brush, center, &[(3.5, -3.5), (10.5, 3.5)], CORAL);
    trace(brush, center, &[(3.5, 3.5), (10.5, -3.5)], CORAL);
}
