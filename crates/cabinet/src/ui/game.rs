//! The screen of a game being played: its console, its caption and its controls.

use arcade_devices::Button;
use arcade_machine::{Catalog, Machine};
use bevy::prelude::{Entity, Local, MessageWriter, Res, Single};
use bevy_egui::egui::{self, Align2, CursorIcon, PointerButton, Rect, pos2, vec2};

use super::help::{self, Hint};
use super::theme::{self, AMBER, TEAL, TEXT};
use super::{MARGIN, Screen};
use crate::controls::{Flip, Function, Switch};
use crate::faces;
use crate::play::{Displays, Session, Source};

pub(super) fn paint(
    screen: Screen,
    catalog: Res<Catalog>,
    current: Single<(Entity, &Session, &Machine)>,
    displays: Displays,
    mut clicked_button: Local<Option<Button>>,
    mut flips: MessageWriter<Flip>,
) {
    if !screen.navigation.is_in_game {
        return;
    }
    let (entity, session, machine) = *current;
    let (rect, brush, caption) = (screen.rect(), screen.easel.brush(), machine.caption());
    let is_replay = matches!(session.source, Source::Replay(_));

    let title = if caption.title.is_empty() { session.source.game().title } else { caption.title };
    let title = brush.dot_text(
        rect.left_top() + vec2(MARGIN, MARGIN + 2.0),
        Align2::LEFT_TOP,
        title,
        4.0,
        AMBER,
    );
    let note = if let Source::Replay(replay) = &session.source {
        Some(format!("Replay: tick {} of {}", machine.ticks(), replay.ticks()))
    } else {
        caption.scored_game.and_then(|id| {
            let best = screen.saves.get().best_scores.get(id)?;
            Some(format!("{}: {best}", catalog.find(id).ok()?.score_label?))
        })
    };
    let note_at = title.left_bottom() + vec2(0.0, 10.0);
    brush.label(note_at, Align2::LEFT_TOP, &note.unwrap_or_default(), theme::mono(14.0), TEAL);

    let stage = Rect::from_min_max(
        rect.min + vec2(MARGIN / 2.0, 104.0),
        rect.max - vec2(MARGIN / 2.0, 150.0),
    );
    let seat = displays.of(entity).next().unwrap_or_default();
    let face = faces::paint_console(
        &brush,
        stage,
        session.source.game().console,
        seat,
        session.shown_buttons,
    );
    let status_at = pos2(rect.center().x, face.outline.bottom() + 32.0);
    brush.paragraph(
        status_at,
        Align2::CENTER_TOP,
        &caption.status,
        theme::body(23.0),
        TEXT,
        stage.width(),
    );

    if screen.navigation.is_playing() {
        let controls = caption.controls.iter().filter(|_| !is_replay);
        let mut hints: Vec<_> =
            controls.map(|control| Hint::buttons(control.buttons, control.action)).collect();
        hints.push(Hint::function(Function::Pause, "Pause"));
        help::paint(&brush, rect, &hints, *screen.controller);
    }
    let buttons =
        if screen.navigation.is_playing() && !is_replay { &face.buttons[..] } else { &[] };
    flips.write_batch(click_buttons(&screen.easel.context, buttons, &mut clicked_button));
}

/// Reads the pointer's events, not its state, so that a click within one frame still counts.
fn click_buttons(
    context: &egui::Context,
    buttons: &[(Button, Rect)],
    clicked: &mut Option<Button>,
) -> Vec<Flip> {
    let button_at =
        |point| buttons.iter().find(|(_, rect)| rect.contains(point)).map(|&(button, _)| button);
    if context.pointer_hover_pos().and_then(button_at).is_some() {
        context.set_cursor_icon(CursorIcon::PointingHand);
    }
    let mut flips = vec![];
    for event in context.input(|input| input.events.clone()) {
        let now = match event {
            egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                button_at(pos).filter(|_| pressed)
            }
            egui::Event::PointerGone => None,
            _ => continue,
        };
        let before = std::mem::replace(clicked, now);
        flips.extend(before.map(|button| Flip { switch: Switch::Face(button), down: false }));
        flips.extend(now.map(|button| Flip { switch: Switch::Face(button), down: true }));
    }
    flips
}
