//! Paints what is above the launcher's board: the logo and the buttons.

use bevy_egui::egui::{Align2, Rect, vec2};

use crate::base::paint::theme::{self, AMBER, TEXT};
use crate::base::paint::{Easel, MARGIN};
use crate::base::prelude::*;
use crate::features::scores::SHOW_SCORES;
use crate::shell::how_to_play::HELP;

type OnClick = fn(&mut World);

pub(super) fn paint_logo(brush: &Brush, rect: Rect) {
    // On a narrower screen, a larger logo would run into the toolbar's four buttons.
    let is_tight = rect.height() < 600.0 || rect.width() < 470.0;
    let is_wide = rect.width() >= 860.0 && !is_tight;
    let (corner, dot) = match (is_wide, is_tight) {
        (_, true) => (vec2(16.0, 26.0), 2.2),
        (true, _) => (vec2(MARGIN, MARGIN + 2.0), 5.0),
        _ => (vec2(MARGIN, MARGIN - 4.0), 3.0),
    };
    let corner = rect.left_top() + corner;
    let first = brush.dot_text(corner, Align2::LEFT_TOP, "Breadboard", dot, TEXT);
    let next = if is_wide {
        first.right_top() + vec2(26.0, 0.0)
    } else {
        first.left_bottom() + vec2(0.0, 8.0)
    };
    let second = brush.dot_text(next, Align2::LEFT_TOP, "Arcade", dot, AMBER);
    brush.glow(second.expand2(vec2(70.0, 44.0)), theme::shade(AMBER, -0.72));
}

/// Paints the buttons at the right of `room`, and returns the action of the one that was clicked.
/// `club` is a few words about the club that the player is at.
pub(super) fn paint_buttons(easel: &Easel, room: Rect, club: Option<String>) -> Option<OnClick> {
    const MAX_STEP: f32 = 156.0;
    let club = club.map_or("Play together".into(), |summary| format!("Club: {summary}"));
    let buttons: [(&str, OnClick); 3] = [
        (&club, |world| MenuInput::Extra.apply(world)),
        ("High scores", SHOW_SCORES.action),
        ("How to play", HELP.action),
    ];
    let step = (room.width() / buttons.len() as f32).min(MAX_STEP);
    let mut clicked = None;
    for (place, (text, action)) in buttons.into_iter().enumerate() {
        let right = room.right_center() - vec2(place as f32 * step + 3.0, 0.0);
        let button = Align2::RIGHT_CENTER.anchor_size(right, vec2(step - 6.0, room.height()));
        clicked = clicked.or(easel.button(button, text, text).clicked().then_some(action));
    }
    clicked
}
