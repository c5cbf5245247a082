//! The attract mode: one game's demo, as large as if it were being played.

use arcade_machine::Machine;
use bevy_egui::egui::{Align2, Rect, Sense, vec2};

use super::launcher::Preview;
use crate::base::input::Remotes;
use crate::base::paint::MARGIN;
use crate::base::paint::theme::{self, AMBER, TEAL, TEXT};
use crate::base::prelude::*;
use crate::base::screen::Slide;
use crate::play::BestScores;
use crate::play::consoles::{self, DisplayFinder, Pose};

pub(super) fn plugin(app: &mut App) {
    app.add_painter(PaintSystems::Screen, paint);
}

fn paint(
    canvas: Canvas,
    previews: Query<(Entity, &Preview, &Machine)>,
    displays: DisplayFinder,
    remotes: Res<Remotes>,
    scores: BestScores,
) {
    let is_shown = |(_, preview, _): &(_, &Preview, _)| {
        Screen::Attract(Slide::Demo(preview.card)) == canvas.navigation.screen()
    };
    let Some((entity, _, machine)) = previews.iter().find(is_shown) else { return };
    let brush = canvas.easel.brush();
    let game = machine.setup().game();
    let stage = paint_frame(&canvas, game.title);
    let pose = Pose {
        caption: machine.caption(),
        held: Default::default(),
        remotes: &remotes,
        card: "",
        may_fill: true,
        may_omit_controls: false,
    };
    (consoles::describe(game.console).paint)(&brush, stage, &displays.of(entity), &pose);
    let note = scores.describe(&game).unwrap_or(game.blurb.into());
    let (at, width) = (stage.center_bottom() + vec2(0.0, 34.0), stage.width());
    brush.paragraph(at, Align2::CENTER_CENTER, &note, theme::body(18.0), TEAL, width);
}

/// Paints a slide's title and the call to play, and returns the room between them.
pub(super) fn paint_frame(canvas: &Canvas, title: &str) -> Rect {
    let rect = canvas.rect();
    let brush = canvas.easel.brush();
    let dot = ((rect.width() - MARGIN) / arcade_devices::font::width(title).max(1) as f32).min(5.0);
    brush.dot_text(
        rect.center_top() + vec2(0.0, MARGIN - 6.0),
        Align2::CENTER_TOP,
        title,
        dot,
        AMBER,
    );
    let call = if canvas.seating.is_touch() { "Touch to play" } else { "Press any button" };
    brush.dot_text(rect.center_bottom() - vec2(0.0, 16.0), Align2::CENTER_BOTTOM, call, 3.0, TEXT);
    // This catches the touch that ends the attract mode, so that it does not land on a game's card.
    canvas.easel.sense(rect, "attraction", Sense::click());
    canvas.easel.say_title("Demo");
    canvas.easel.say_note(title);
    canvas.easel.say_status(call);
    Rect::from_min_max(rect.min + vec2(14.0, 84.0), rect.max - vec2(14.0, 96.0))
}
