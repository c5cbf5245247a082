//! The screen of a game being played: its console, its caption and its controls.

use arcade_devices::Button;
use arcade_machine::{Catalog, Console, Machine};
use bevy::prelude::{Entity, Local, MessageWriter, Res, ResMut, Single};
use bevy_egui::egui::{self, Align2, CursorIcon, PointerButton, Rect, pos2, vec2};

use super::help::{self, Hint};
use super::theme::{self, AMBER, TEAL, TEXT};
use super::toolbar::Upright;
use super::{MARGIN, Screen};
use crate::club::ClubScreen;
use crate::controls::{CardEntry, Flip, Remotes, Switch};
use crate::faces::{self, Displays, Pose};
use crate::play::{Session, Source};

/// The least room beside a monitor in which the controls and the toolbar fit.
const SIDE_WIDTH: f32 = 140.0;

pub(super) fn paint(
    screen: Screen,
    (catalog, club): (Res<Catalog>, Res<ClubScreen>),
    current: Single<(Entity, &Session, &Machine)>,
    (displays, remotes, card_entry): (Displays, Res<Remotes>, Res<CardEntry>),
    mut upright: ResMut<Upright>,
    mut clicked_button: Local<Option<(usize, Button)>>,
    mut flips: MessageWriter<Flip>,
) {
    if !screen.navigation.is_in_game() {
        return;
    }
    let (entity, session, machine) = *current;
    let (rect, brush, caption) = (screen.rect(), screen.easel.brush(), machine.caption());
    let (is_replay, game) = (session.is_replay(), session.source.game());
    let mut hints =
        if is_replay { vec![] } else { Hint::for_game(&screen.seating, caption.controls) };
    let has_scores = game.has_scoreboard() && !is_replay;
    let is_live = matches!(machine.setup().venue(), Some(arcade_machine::Venue::Match(_)));
    let pause = if has_scores { "Pause, scoreboard" } else { "Pause" };
    hints.push(Hint::pause(&screen.seating, if is_live { "Menu" } else { pause }));

    // A monitor takes the window's whole height if that makes its picture larger.
    let (monitors, may_fill) = (displays.monitors(entity), screen.saves.get().monitor.fill);
    let between = |top: f32, bottom: f32, sides: f32| {
        Rect::from_min_max(rect.min + vec2(sides, top), rect.max - vec2(sides, bottom))
    };
    let (under_header, beside) = (
        between(76.0, help::height(&brush, rect, &hints) + 4.0, 0.0),
        between(0.0, 0.0, SIDE_WIDTH),
    );
    let scale = |stage: Rect| {
        monitors.first().map(|first| {
            faces::best_fit(
                stage.size() * brush.pixels_per_point(),
                first.picture.size,
                monitors.len(),
                may_fill,
            )
            .0
        })
    };
    upright.0 = game.console == Console::Vga && scale(beside) > scale(under_header);
    let stage = match game.console {
        Console::Vga if upright.0 => beside,
        Console::Vga => under_header,
        // One ball is round enough to rise between the title and the toolbar.
        Console::Profeball if caption.players == 1 && rect.width() > rect.height() + 200.0 => {
            Rect { min: rect.min + vec2(0.0, 8.0), ..under_header }
        }
        Console::Profeball => under_header,
        Console::CircuitPlayground => {
            between(104.0, rect.bottom() - under_header.bottom() + 50.0, MARGIN / 2.0)
        }
        // In a narrow window the status and the controls wrap onto more lines.
        _ => between(104.0, if rect.width() < 860.0 { 220.0 } else { 150.0 }, MARGIN / 2.0),
    };
    let pose = Pose {
        caption,
        held: session.shown_buttons,
        remotes: &remotes,
        card: &card_entry.text,
        may_fill,
    };
    let face = displays.paint_console(&brush, stage, entity, game.console, &pose);

    let note = if let Source::Replay(replay) = &session.source {
        Some(format!("Replay: tick {} of {}", machine.ticks(), replay.ticks()))
    } else if screen.navigation.is_at_club() {
        Some(club.pings.clone())
    } else {
        caption.scored_game.and_then(|id| {
            let best = screen.saves.get().best_scores.get(id)?;
            Some(format!("{}: {best}", catalog.find(id).ok()?.score_label?))
        })
    };
    let (note, shown_hints) =
        (note.unwrap_or_default(), if screen.navigation.is_playing() { &hints[..] } else { &[] });
    if upright.0 {
        let column = Rect::from_min_max(
            rect.min + vec2(12.0, 44.0),
            pos2(face.outline.left() - 4.0, rect.bottom() - MARGIN),
        );
        help::paint_column(&brush, column, shown_hints);
        brush.paragraph(
            column.left_bottom(),
            Align2::LEFT_BOTTOM,
            &note,
            theme::mono(14.0),
            TEAL,
            column.width(),
        );
    } else {
        let title = if caption.title.is_empty() { game.title } else { caption.title };
        let dot = ((rect.width() - 210.0) / arcade_devices::font::width(title) as f32).min(4.0);
        let title = brush.dot_text(
            rect.left_top() + vec2(MARGIN, MARGIN + 2.0),
            Align2::LEFT_TOP,
            title,
            dot,
            AMBER,
        );
        brush.label(
            title.left_bottom() + vec2(0.0, 10.0),
            Align2::LEFT_TOP,
            &note,
            theme::mono(14.0),
            TEAL,
        );
        let status_at = pos2(
            rect.center().x,
            face.outline.bottom() + if game.console == Console::T3 { 32.0 } else { 6.0 },
        );
        brush.paragraph(
            status_at,
            Align2::CENTER_TOP,
            &caption.status,
            theme::body(23.0),
            TEXT,
            stage.width(),
        );
        help::paint(&brush, rect, shown_hints);
    }
    if let Some(hold_up) = club.hold_up.as_ref().filter(|_| screen.navigation.is_at_club()) {
        super::notices::paint_card(&brush, rect, rect.center().y - 30.0, hold_up, AMBER);
    }
    let buttons =
        if screen.navigation.is_playing() && !is_replay { &face.buttons[..] } else { &[] };
    flips.write_batch(click_buttons(&screen.easel.context, buttons, &mut clicked_button));
}

/// Reads the pointer's events, not its state, so that a click within one frame still counts.
fn click_buttons(
    context: &egui::Context,
    buttons: &[((usize, Button), Rect)],
    clicked: &mut Option<(usize, Button)>,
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
        flips.extend(
            before.map(|(seat, button)| Flip { switch: Switch::Face(seat, button), down: false }),
        );
        flips.extend(
            now.map(|(seat, button)| Flip { switch: Switch::Face(seat, button), down: true }),
        );
    }
    flips
}
