//! The screen of a game being played or watched: its console, its caption and its controls.

use arcade_devices::Button;
use arcade_machine::{Catalog, Console, Machine, Venue};
use bevy::prelude::{Entity, Local, MessageWriter, Res, ResMut, Single};
use bevy_egui::egui::{self, Align2, CursorIcon, PointerButton, Rect, pos2, vec2};

use super::help::{self, Hint};
use super::sound_sign::{self, SoundSign};
use super::stage::{self, Needs, Stage};
use super::theme::{self, AMBER, TEAL, TEXT};
use super::toolbar::Upright;
use super::touch_pad::{self, TouchPad};
use super::{MARGIN, Screen, how_to_play, transport};
use crate::club::ClubScreen;
use crate::controls::{CardEntry, Flip, Remotes, Seating, Switch, TouchTargets};
use crate::faces::{self, Displays, Face, Pose};
use crate::navigation::Action;
use crate::play::{Session, Viewer};

#[derive(Default)]
pub(super) struct Memory {
    clicked_button: Option<(usize, Button)>,
    /// Players who share a phone pass its controls round.
    touched_seat: usize,
    sound_sign: SoundSign,
}

pub(super) fn paint(
    mut screen: Screen,
    (catalog, club): (Res<Catalog>, Res<ClubScreen>),
    current: Single<(Entity, &Session, &Machine, Option<&Viewer>)>,
    (displays, remotes, mut card_entry): (Displays, Res<Remotes>, ResMut<CardEntry>),
    (mut upright, mut targets): (ResMut<Upright>, ResMut<TouchTargets>),
    mut memory: Local<Memory>,
    mut flips: MessageWriter<Flip>,
) {
    if !screen.navigation.is_in_game() {
        return;
    }
    let (entity, session, machine, viewer) = *current;
    let (rect, brush, caption) = (screen.rect(), screen.easel.brush(), machine.caption());
    let (game, is_touch) = (session.source.game(), screen.seating.is_touch());
    let pad = TouchPad::for_console(rect, game.console).filter(|_| is_touch && viewer.is_none());
    let mut room = pad.as_ref().map_or(rect, |pad| pad.room);
    let mut hints = match is_touch {
        false => hints(&screen.seating, viewer, machine),
        // A pad says what its buttons do, and a console's own buttons cannot.
        true if pad.is_none() && viewer.is_none() => {
            room.max.y -= if rect.height() > rect.width() { touch_pad::FOOT } else { 0.0 };
            Hint::for_game(&screen.seating, caption.controls)
        }
        true => vec![],
    };
    room.max.y -= viewer.map_or(0.0, |_| transport::HEIGHT);

    let (monitors, may_fill) = (displays.monitors(entity), screen.saves.get().monitor.fill);
    let monitor_scale = |stage: Rect| {
        let (pixels, size) =
            (stage.size() * brush.pixels_per_point(), monitors.first()?.picture.size_vec2());
        Some(faces::best_fit(pixels, size, monitors.len(), may_fill).0)
    };
    let needs = Needs {
        console: game.console,
        players: caption.players,
        footer_height: help::height(&brush, rect.width() - MARGIN, &hints),
        // A replay's bar has the same controls.
        is_help_spare: viewer.is_some(),
        monitor_scale: &monitor_scale,
    };
    let stage = stage::arrange(rect, room, &needs);
    upright.0 = stage.is_flanked && pad.is_none();
    let pose = Pose {
        caption,
        held: session.shown_buttons,
        remotes: &remotes,
        card: &card_entry.text(),
        may_fill,
        has_touch_pad: pad.is_some(),
    };
    let face = displays.paint_console(&brush, stage.console, entity, game.console, &pose);

    let note = match viewer {
        Some(viewer) => transport::describe(viewer, machine),
        None if screen.navigation.is_at_club() => club.pings.clone(),
        None if session.is_rewinding => "Rewinding".into(),
        None if !session.allows_records(machine) => "Sets no records".into(),
        None => (caption.scored_game)
            .and_then(|id| catalog.find(id).ok())
            .filter(|game| screen.best_score(game).is_some())
            .and_then(|game| how_to_play::best(&screen, &game))
            .unwrap_or_default(),
    };
    hints.retain(|_| stage.has_help && screen.navigation.is_playing());
    paint_words(&screen, room, &stage, &face, machine, &note, &hints);
    let hold_up = club.hold_up.as_ref().filter(|_| screen.navigation.is_at_club());
    screen.easel.say_title(game.title);
    screen.easel.say_note(if caption.seats[0].status.is_empty() {
        &note
    } else {
        &caption.seats[0].status
    });
    screen.easel.say_status(hold_up.unwrap_or(&caption.status));
    if let Some(hold_up) = hold_up {
        super::notices::paint_card(&brush, rect, rect.center().y - 30.0, hold_up, AMBER);
    }
    if screen.saves.get().comfort.sound_sign {
        let tones = if session.is_silent { Default::default() } else { session.shown_tones };
        memory.sound_sign.paint(&brush, sound_sign::place(rect, &stage, &upright), tones);
    }

    let is_live = screen.navigation.is_live();
    let buttons = if is_live { &face.buttons[..] } else { &[] };
    flips.write_batch(click_buttons(&screen.easel.context, buttons, &mut memory.clicked_button));
    if is_live {
        let changed = (&mut memory.touched_seat, &mut *card_entry);
        *targets = touch_pad::paint(&screen, pad.as_ref(), &face, (session, machine), changed);
    }
    if let Some(viewer) = viewer {
        let order =
            transport::paint(&screen.easel, rect.with_min_y(room.bottom() - 6.0), viewer, machine);
        screen.actions.write_batch(order.map(Action::Replay));
    }
}

fn hints(seating: &Seating, viewer: Option<&Viewer>, machine: &Machine) -> Vec<Hint> {
    if let Some(viewer) = viewer {
        return vec![
            Hint::buttons(seating, &[Button::A], transport::play_or_pause(viewer)),
            Hint::buttons(seating, &[Button::Left, Button::Right], "Seek"),
            Hint::buttons(seating, &[Button::Up, Button::Down], "Speed"),
            Hint::pause(seating, "Menu"),
        ];
    }
    let pause = match machine.setup().venue() {
        Some(Venue::Match(_)) => "Menu",
        _ if machine.setup().game().has_scoreboard() => "Pause, scoreboard",
        _ => "Pause",
    };
    let mut hints = Hint::for_game(seating, machine.caption().controls);
    hints.push(Hint::pause(seating, pause));
    hints
}

fn paint_words(
    screen: &Screen,
    room: Rect,
    stage: &Stage,
    face: &Face,
    machine: &Machine,
    note: &str,
    hints: &[Hint],
) {
    let (brush, caption, game) = (screen.easel.brush(), machine.caption(), machine.setup().game());
    let (window, title) =
        (screen.rect(), if caption.title.is_empty() { game.title } else { caption.title });
    let dot_for = |width: f32| (width / arcade_devices::font::width(title) as f32).min(4.0);
    let gap = match (game.console, stage.is_flanked) {
        (Console::T3, false) => 32.0,
        (Console::T3, true) => 18.0,
        _ => 6.0,
    };
    brush.paragraph(
        pos2(room.center().x, face.outline.bottom() + gap),
        Align2::CENTER_TOP,
        &caption.status,
        theme::body(if stage.is_flanked { 19.0 } else { 23.0 }),
        TEXT,
        stage.console.width(),
    );
    if stage.is_flanked {
        let right = face.outline.left().max(stage.console.left()) - 4.0;
        let column = Rect::from_min_max(window.min + vec2(12.0, 18.0), pos2(right, room.bottom()));
        let title = brush.dot_text(
            column.min,
            Align2::LEFT_TOP,
            title,
            dot_for(column.width() - 16.0).min(2.5),
            AMBER,
        );
        let at = title.left_bottom() + vec2(0.0, 8.0);
        // Too long for one line, it breaks after its label and not within its value.
        let is_long = brush.text_width(note, theme::mono(14.0)) > column.width();
        let note = note.replacen(": ", ":\n", is_long.into());
        brush.paragraph(at, Align2::LEFT_TOP, &note, theme::mono(14.0), TEAL, column.width());
        help::paint_column(&brush, column.with_min_y(at.y + 56.0), hints);
    } else {
        let corner = window.left_top() + vec2(MARGIN, MARGIN + 2.0);
        let title =
            brush.dot_text(corner, Align2::LEFT_TOP, title, dot_for(window.width() - 210.0), AMBER);
        let (below, font) = (title.left_bottom() + vec2(0.0, 10.0), theme::mono(14.0));
        let size = brush.text_size(note, font.clone(), f32::INFINITY);
        // A monitor can reach up to the title.
        if game.console == Console::Vga && Rect::from_min_size(below, size).intersects(face.outline)
        {
            let beside = title.right_center() + vec2(16.0, -4.0);
            brush.label(beside, Align2::LEFT_CENTER, note, font, TEAL);
        } else {
            brush.label(below, Align2::LEFT_TOP, note, font, TEAL);
        }
        help::paint(&brush, room.shrink2(vec2(MARGIN / 2.0, 0.0)), hints);
    }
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
    let events = context.input(|input| input.events.clone());
    // Egui also reports the first finger as a mouse, which would press the button twice.
    let is_finger = events.iter().any(|event| matches!(event, egui::Event::Touch { .. }));
    for event in events {
        let now = match event {
            egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                button_at(pos).filter(|_| pressed && !is_finger)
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
