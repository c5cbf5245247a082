//! The attract mode: one game's demo, as large as if it were being played.

use arcade_machine::Machine;
use bevy::prelude::{Entity, Query, Res};
use bevy_egui::egui::{Align2, Rect, Sense, vec2};

use super::theme::{self, AMBER, TEAL, TEXT};
use super::{MARGIN, Screen, how_to_play};
use crate::controls::Remotes;
use crate::faces::{Displays, Pose};
use crate::play::Preview;

pub(super) fn paint(
    screen: Screen,
    previews: Query<(Entity, &Preview, &Machine)>,
    (displays, remotes): (Displays, Res<Remotes>),
) {
    let is_shown =
        |(_, preview, _): &(_, &Preview, _)| Some(preview.card) == screen.navigation.attraction;
    let Some((entity, _, machine)) = previews.iter().find(is_shown) else { return };
    let (rect, brush, game) = (screen.rect(), screen.easel.brush(), machine.setup().game());
    let stage = Rect::from_min_max(rect.min + vec2(14.0, 84.0), rect.max - vec2(14.0, 96.0));
    let pose = Pose {
        caption: machine.caption(),
        held: Default::default(),
        remotes: &remotes,
        card: "",
        may_fill: true,
        has_touch_pad: false,
    };
    displays.paint_console(&brush, stage, entity, game.console, &pose);
    let top = rect.center_top() + vec2(0.0, MARGIN - 6.0);
    brush.dot_text(top, Align2::CENTER_TOP, game.title, 5.0, AMBER);
    let has_best = screen.best_score(&game).is_some();
    let note = how_to_play::best(&screen, &game).filter(|_| has_best).unwrap_or(game.blurb.into());
    let (at, width) = (stage.center_bottom() + vec2(0.0, 34.0), stage.width());
    brush.paragraph(at, Align2::CENTER_CENTER, &note, theme::body(18.0), TEAL, width);
    let call = if screen.seating.is_touch() { "Touch to play" } else { "Press any button" };
    brush.dot_text(rect.center_bottom() - vec2(0.0, 16.0), Align2::CENTER_BOTTOM, call, 3.0, TEXT);
    // The touch that ends it must not land on a card.
    screen.easel.sense(rect, "attraction", Sense::click());
    screen.easel.say_title("Demo");
    screen.easel.say_note(game.title);
    screen.easel.say_status(call);
}
