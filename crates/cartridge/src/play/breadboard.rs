//! Plays a Breadboard cartridge, which draws a new picture on every tick and ends with a score.

use arcade_devices::{Button, LedMatrix, Piezo, TICKS_PER_SECOND, Tone, VgaFramebuffer};
use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::painter::Painter;
use super::{Answered, BUTTON_HELP, Interpreter, Stage, take_answer};
use crate::messages::Shape;
use crate::{Breadboard, Cartridge, Display};

/// How long the last picture stays before the host takes over. The pause also stops a player who is
/// still pressing buttons from starting again by accident.
const LAST_PICTURE_TICKS: u32 = TICKS_PER_SECOND;
/// The longest that a last tune can hold the host back.
const LAST_TUNE_TICKS: u32 = 5 * TICKS_PER_SECOND;

#[derive(Resource, Default, Serialize, Deserialize)]
struct Run {
    picture: Vec<Shape>,
    ticks_since_end: u32,
    has_asked_to_exit: bool,
}

#[derive(Resource)]
struct PlayerCount(usize);

pub(super) fn plugin(app: &mut App, header: &Breadboard) {
    match header.display {
        Display::Screen { width, height } => {
            app.add_seat((VgaFramebuffer::new(width, height), Piezo::default()))
        }
        Display::Leds(layout) => app.add_seat((LedMatrix::new(layout), Piezo::default())),
    };
    app.insert_resource(Painter::new(header.display))
        .insert_resource(PlayerCount(header.players))
        .insert_state_resource(Run::default())
        .set_summary(summarize)
        .add_systems(Tick, (apply_answer, ask_to_exit).chain().after(take_answer))
        .add_systems(Draw, (draw_on_screen, draw_on_leds, write_caption));
}

fn apply_answer(
    setup: Res<Setup>,
    stage: Res<Stage>,
    mut answered: ResMut<Answered>,
    mut run: ResMut<Run>,
    mut painter: ResMut<Painter>,
    mut requests: ResMut<Requests>,
    mut piezo: Single<&mut Piezo>,
) {
    let Some((outputs, cartridge)) = answered.0.take().zip(Cartridge::of(&setup)) else { return };
    for source in &outputs.scene.new_sprites {
        painter.add_sprite(cartridge, source);
    }
    if let Some(shapes) = outputs.scene.shapes {
        run.picture = shapes;
    }
    if let Some(riff) = &outputs.scene.sound {
        piezo.play(riff);
    }
    match *stage {
        Stage::Running => {}
        Stage::Ended { score } => requests.send(Request::GameOver(score)),
        Stage::Failed => piezo.sound(Tone::SILENCE),
    }
}

/// Hands over to the host when Start is pressed, or a little after the game is over. At a club it
/// ends the match instead, and Start does nothing.
fn ask_to_exit(
    setup: Res<Setup>,
    inputs: Res<Inputs>,
    stage: Res<Stage>,
    piezo: Single<&Piezo>,
    mut run: ResMut<Run>,
    mut requests: ResMut<Requests>,
) {
    if matches!(*stage, Stage::Ended { .. }) {
        run.ticks_since_end = run.ticks_since_end.saturating_add(1);
    }
    let wait = if piezo.is_playing() { LAST_TUNE_TICKS } else { LAST_PICTURE_TICKS };
    let is_due = run.ticks_since_end >= wait && !run.has_asked_to_exit;
    if setup.venue().is_some() {
        if is_due || *stage == Stage::Failed {
            requests.send(Request::EndMatch);
        }
    } else if is_due || inputs.pressed(0).contains(Button::Start) {
        run.has_asked_to_exit = run.ticks_since_end > 0;
        requests.send(Request::Exit);
    }
}

fn draw_on_screen(run: Res<Run>, painter: Res<Painter>, mut screen: Single<&mut VgaFramebuffer>) {
    // A screen with no commands counts as unused and is hidden, so a dark one gets this command.
    let bounds = screen.bounds();
    screen.clip(bounds);
    run.picture.iter().for_each(|shape| painter.draw_on_screen(shape, &mut screen));
}

fn draw_on_leds(run: Res<Run>, painter: Res<Painter>, mut matrix: Single<&mut LedMatrix>) {
    run.picture.iter().for_each(|shape| painter.draw_on_leds(shape, matrix.leds_mut()));
}

fn write_caption(
    stage: Res<Stage>,
    players: Res<PlayerCount>,
    interpreter: Res<Interpreter>,
    mut caption: ResMut<Caption>,
) {
    let status = match *stage {
        Stage::Failed => "It has stopped".into(),
        Stage::Ended { score: Some(score) } => format!("Game over. Score: {score}"),
        Stage::Ended { score: None } => "Game over".into(),
        Stage::Running if !interpreter.0.is_ready() => "Loading…".into(),
        Stage::Running => String::new(),
    };
    caption.show("", status, BUTTON_HELP);
    caption.players = players.0;
}

fn summarize(world: &World) -> Value {
    let mut summary = super::summarize(world);
    summary["score"] = match world.resource::<Stage>() {
        Stage::Ended { score } => json!(score),
        Stage::Running | Stage::Failed => Value::Null,
    };
    summary
}
