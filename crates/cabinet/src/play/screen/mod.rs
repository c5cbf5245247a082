//! The screen of a game being played or watched: its console, its caption and its controls.

mod touch_pad;
mod transport;

use arcade_devices::Button;
use arcade_machine::{Catalog, Machine, Venue};
use bevy_egui::egui::{self, Align2, CursorIcon, PointerButton, Rect, pos2, vec2};

use super::consoles::stage::{self, Needs, Stage};
use super::consoles::{self, DisplayFinder, Face, Pose};
use super::{BestScores, RunningGame, Viewer};
use crate::base::input::{CardEntry, Flip, Remotes, Switch, TouchTargets};
use crate::base::paint::help::{self, Hint};
use crate::base::paint::theme::{self, AMBER, TEAL, TEXT};
use crate::base::paint::{MARGIN, notices};
use crate::base::prelude::*;
use touch_pad::TouchPad;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameLayout>()
        .init_resource::<NetworkStatus>()
        .init_resource::<ScoreToBeat>()
        .add_systems(OnEnter(Screen::Launcher), |mut score: ResMut<ScoreToBeat>| score.0 = None)
        .add_painter(PaintSystems::Screen, paint);
}

/// How the game's screen was last laid out, for whatever is painted over it.
#[derive(Resource, Default)]
pub(crate) struct GameLayout {
    /// Whether the title and help are beside the console.
    pub(crate) is_flanked: bool,
    /// Whether the toolbar's buttons are stacked vertically, because there is room only at the
    /// side.
    pub(crate) has_upright_toolbar: bool,
    /// Whether the game runs beside its editor, where Start does not leave it. The editor sets this.
    pub(crate) is_beside_editor: bool,
}

/// The words about a high score that the player is racing, which are shown until they leave.
#[derive(Resource, Default)]
pub(crate) struct ScoreToBeat(pub(crate) Option<String>);

/// The network status that an online game's screen shows. The feature that runs the game sets it.
#[derive(Resource, Default)]
pub(crate) struct NetworkStatus {
    pub(crate) pings: String,
    /// Why play is held up, if it is.
    pub(crate) hold_up: Option<String>,
    /// Whether the player is only watching the match.
    pub(crate) is_watching: bool,
}

fn paint(
    mut canvas: Canvas,
    current: Single<(Entity, &RunningGame, &Machine, Option<&Viewer>)>,
    catalog: Res<Catalog>,
    saves: Res<Saves>,
    scores: BestScores,
    network: Res<NetworkStatus>,
    to_beat: Res<ScoreToBeat>,
    displays: DisplayFinder,
    remotes: Res<Remotes>,
    mut card_entry: ResMut<CardEntry>,
    mut layout: ResMut<GameLayout>,
    mut targets: ResMut<TouchTargets>,
    mut flips: MessageWriter<Flip>,
    mut clicked_button: Local<Option<(usize, Button)>>,
    mut touched_seat: Local<usize>,
) {
    let (entity, running, machine, viewer) = *current;
    let rect = canvas.rect();
    let brush = canvas.easel.brush();
    let caption = machine.caption();
    let label = machine.setup().label();
    let console = consoles::describe(label.console);
    let is_touch = canvas.seating.is_touch();
    let is_watching = network.is_watching && canvas.navigation.is_online();
    let touch_layout =
        console.touch_layout.filter(|_| is_touch && viewer.is_none() && !is_watching);
    let pad = touch_layout.map(|layout| TouchPad::new(rect, layout));
    let mut room = pad.as_ref().map_or(rect, |pad| pad.room);
    let mut hints = match is_touch {
        false if is_watching => vec![Hint::pause(&canvas.seating, "Menu")],
        false => hints(&canvas.seating, viewer, machine, layout.is_beside_editor),
        // A touch pad labels its buttons, but a console's own buttons need the help.
        true if pad.is_none() && viewer.is_none() && !is_watching => {
            room.max.y -= if rect.height() > rect.width() { touch_pad::FOOT } else { 0.0 };
            Hint::for_game(&canvas.seating, caption.controls)
        }
        true => vec![],
    };
    room.max.y -= viewer.map_or(0.0, |_| transport::HEIGHT);

    let displays = displays.of(entity);
    let may_fill = saves.get().monitor.fill;
    let monitor_scale = |stage: Rect| {
        let pixels = stage.size() * brush.pixels_per_point();
        let size = displays.monitors.first()?.picture.size_vec2();
        Some(consoles::fit_monitors(pixels, size, displays.monitors.len(), may_fill).0)
    };
    let needs = Needs {
        console,
        // Players who share one display need room for only one console.
        players: caption.players.min(machine.seats()),
        footer_height: help::height(&brush, rect.width() - MARGIN, &hints),
        // A replay's help may be hidden, since its bar has the same controls.
        is_help_spare: viewer.is_some(),
        monitor_scale: &monitor_scale,
    };
    let stage = stage::arrange(rect, room, &needs);
    layout.is_flanked = stage.is_flanked;
    layout.has_upright_toolbar = stage.is_flanked && pad.is_none();
    let pose = Pose {
        caption,
        held: running.shown_buttons,
        remotes: &remotes,
        card: &card_entry.text(),
        may_fill,
        may_omit_controls: pad.is_some() || (is_touch && is_watching),
    };
    let face = (console.paint)(&brush, stage.console, &displays, &pose);

    let sets_records = !running.has_gone_back && machine.assistance().allows_records();
    let note = match viewer {
        Some(viewer) => transport::describe(viewer, machine),
        None if canvas.navigation.is_online() => network.pings.clone(),
        None if running.is_rewinding => "Rewinding".into(),
        None if !sets_records => "Sets no records".into(),
        None => (to_beat.0.clone())
            .or_else(|| scores.describe(&catalog.find(caption.scored_game?).ok()?))
            .or_else(|| scores.describe_key(running.score_key.as_ref()?))
            .unwrap_or_default(),
    };
    hints.retain(|_| stage.has_help && canvas.navigation.is_playing());
    paint_words(&canvas, room, &stage, &face, machine, &note, &hints);
    let hold_up = network.hold_up.as_ref().filter(|_| canvas.navigation.is_online());
    let own_status = &caption.seats[0].status;
    let status = if caption.status.is_empty() { &caption.spoken } else { &caption.status };
    canvas.easel.say_title(&label.title);
    canvas.easel.say_note(if own_status.is_empty() { &note } else { own_status });
    canvas.easel.say_status(hold_up.unwrap_or(status));
    if let Some(hold_up) = hold_up {
        notices::paint_card(&brush, rect, rect.center().y - 30.0, hold_up, AMBER);
    }

    let is_live = canvas.navigation.is_live();
    let buttons = if is_live { &face.buttons[..] } else { &[] };
    flips.write_batch(click_buttons(&canvas.easel.context, buttons, &mut clicked_button));
    if is_live {
        let (seat, entry) = (&mut touched_seat, &mut card_entry);
        *targets = touch_pad::paint(&canvas, pad.as_ref(), &face, running, machine, seat, entry);
    }
    if let Some(viewer) = viewer {
        let bar = rect.with_min_y(room.bottom() - 6.0);
        if let Some(control) = transport::paint(&canvas.easel, bar, viewer, machine) {
            canvas.commands.queue(control);
        }
    }
}

fn hints(
    seating: &Seating,
    viewer: Option<&Viewer>,
    machine: &Machine,
    is_beside_editor: bool,
) -> Vec<Hint> {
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
    let mut controls = machine.caption().controls.to_vec();
    controls.retain(|control| !(is_beside_editor && control.buttons == [Button::Start]));
    let mut hints = Hint::for_game(seating, &controls);
    hints.push(Hint::pause(seating, pause));
    hints
}

fn paint_words(
    canvas: &Canvas,
    room: Rect,
    stage: &Stage,
    face: &Face,
    machine: &Machine,
    note: &str,
    hints: &[Hint],
) {
    let brush = canvas.easel.brush();
    let caption = machine.caption();
    let label = machine.setup().label();
    let window = canvas.rect();
    let title = if caption.title.is_empty() { &label.title } else { caption.title };
    let dot_for = |width: f32| (width / arcade_devices::font::width(title) as f32).min(4.0);
    let console = consoles::describe(label.console);
    let gap = console.status_gaps[usize::from(stage.is_flanked)];
    let below = pos2(room.center().x, face.outline.bottom() + gap);
    let font = theme::body(if stage.is_flanked { 19.0 } else { 23.0 });
    brush.paragraph(below, Align2::CENTER_TOP, &caption.status, font, TEXT, stage.console.width());
    if stage.is_flanked {
        let right = face.outline.left().max(stage.console.left()) - 4.0;
        let column = Rect::from_min_max(window.min + vec2(12.0, 18.0), pos2(right, room.bottom()));
        let dot = dot_for(column.width() - 16.0).min(2.5);
        let title = brush.dot_text(column.min, Align2::LEFT_TOP, title, dot, AMBER);
        let at = title.left_bottom() + vec2(0.0, 8.0);
        // A note that is too long for one line breaks after its label, and not within its value.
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
        // If the monitor reaches up to the title, the note goes beside the title instead of below
        // it.
        if console.is_monitor && Rect::from_min_size(below, size).intersects(face.outline) {
            let beside = title.right_center() + vec2(16.0, -4.0);
            brush.label(beside, Align2::LEFT_CENTER, note, font, TEAL);
        } else {
            brush.label(below, Align2::LEFT_TOP, note, font, TEAL);
        }
        help::paint(&brush, room.shrink2(vec2(MARGIN / 2.0, 0.0)), hints);
    }
}

/// Turns mouse clicks on the console's buttons into flips. It reads the pointer's events and not
/// its state, so that a press and release within one frame still count.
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
