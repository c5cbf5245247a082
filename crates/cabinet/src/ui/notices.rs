//! The notices, over everything else.

use bevy::prelude::ResMut;
use bevy_egui::egui::{Align2, pos2, vec2};

use super::theme::{self, CORAL, PANEL, TEAL, TEXT};
use super::{MARGIN, Screen};
use crate::notices::Notices;

pub(super) fn paint(screen: Screen, mut notices: ResMut<Notices>) {
    let (rect, brush) = (screen.rect(), screen.easel.brush());
    let width = (rect.width() - 2.0 * MARGIN).min(720.0);
    let (mut top, mut dismissed) = (84.0, None);
    for (index, notice) in notices.shown().iter().enumerate() {
        let text = &notice.text;
        let height =
            brush.layout(text.into(), theme::body(16.0), TEXT, width - 32.0).size().y + 24.0;
        let card = Align2::CENTER_TOP.anchor_size(pos2(rect.center().x, top), vec2(width, height));
        brush.shadow(card, 10.0, 6.0);
        brush.slab(card, 10.0, PANEL, if notice.is_problem { CORAL } else { TEAL });
        brush.paragraph(
            card.min + vec2(16.0, 12.0),
            Align2::LEFT_TOP,
            text,
            theme::body(16.0),
            TEXT,
            width - 32.0,
        );
        if screen.easel.clickable(card, ("notice", index)).clicked() {
            dismissed = Some(index);
        }
        top += height + 8.0;
    }
    if let Some(index) = dismissed {
        notices.dismiss(index);
    }
}
