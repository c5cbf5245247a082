//! The controls, shown as keycaps along the bottom of the screen.

use arcade_devices::Button;
use bevy_egui::egui::{Align2, Pos2, Rect, pos2, vec2};

use super::theme::{self, MUTED, OUTLINE, RAISED, TEXT};
use super::{Brush, MARGIN};
use crate::controls::{Controller, Function};

const ROW_HEIGHT: f32 = 36.0;
const HINT_GAP: f32 = 24.0;
const CAP_SIZE: f32 = 26.0;

/// Some keys, and what they do.
pub(super) struct Hint {
    functions: Vec<Function>,
    action: &'static str,
}

impl Hint {
    pub(super) fn buttons(buttons: &[Button], action: &'static str) -> Self {
        Self { functions: buttons.iter().copied().map(Function::Console).collect(), action }
    }

    pub(super) fn function(function: Function, action: &'static str) -> Self {
        Self { functions: vec![function], action }
    }

    fn labels(&self, controller: Controller) -> impl Iterator<Item = &'static str> {
        self.functions.iter().filter_map(move |function| function.label(controller))
    }

    fn width(&self, brush: &Brush, controller: Controller) -> f32 {
        let caps: f32 = self.labels(controller).map(|label| cap_width(brush, label) + 4.0).sum();
        caps + 4.0 + brush.text_width(self.action, theme::body(16.0))
    }

    fn paint(&self, brush: &Brush, mut at: Pos2, controller: Controller) {
        for label in self.labels(controller) {
            let cap = Align2::LEFT_CENTER.anchor_size(at, vec2(cap_width(brush, label), CAP_SIZE));
            let radius = if controller == Controller::Gamepad { CAP_SIZE / 2.0 } else { 5.0 };
            brush.rect_filled(cap.translate(vec2(0.0, 3.0)), radius, theme::shade(RAISED, -0.3));
            brush.slab(cap, radius, RAISED, OUTLINE);
            if label.is_ascii() {
                brush.label(cap.center(), Align2::CENTER_CENTER, label, theme::mono(14.0), TEXT);
            } else {
                brush.dot_text(cap.center(), Align2::CENTER_CENTER, label, 2.0, TEXT);
            }
            at.x += cap.width() + 4.0;
        }
        brush.label(
            at + vec2(4.0, 0.0),
            Align2::LEFT_CENTER,
            self.action,
            theme::body(16.0),
            MUTED,
        );
    }
}

fn cap_width(brush: &Brush, label: &str) -> f32 {
    (brush.text_width(label, theme::mono(14.0)) + 14.0).max(CAP_SIZE)
}

/// Paints `hints` in centred rows at the bottom of `rect`.
pub(super) fn paint(brush: &Brush, rect: Rect, hints: &[Hint], controller: Controller) {
    let mut rows: Vec<(f32, Vec<(f32, &Hint)>)> = vec![];
    for hint in hints {
        let width = hint.width(brush, controller);
        match rows.last_mut() {
            Some((used, row)) if *used + HINT_GAP + width <= rect.width() - MARGIN => {
                row.push((*used + HINT_GAP, hint));
                *used += HINT_GAP + width;
            }
            _ => rows.push((width, vec![(0.0, hint)])),
        }
    }
    for (index, (width, row)) in rows.iter().rev().enumerate() {
        let y = rect.bottom() - 32.0 - index as f32 * ROW_HEIGHT;
        for (offset, hint) in row {
            hint.paint(brush, pos2(rect.center().x - width / 2.0 + offset, y), controller);
        }
    }
}
