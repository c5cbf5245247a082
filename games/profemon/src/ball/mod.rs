//! A Profeball's state, and the systems that feed it joystick input, cards and the referee's
//! replies.

mod fight;
mod replies;
mod screen;
mod steer;
mod stick;
mod walker;

use std::collections::VecDeque;

use arcade_devices::{InputEvent, Piezo, Seat};
use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use crate::referee::{Ask, Post, Progress};
use crate::roster::Directory;
use crate::sound::Sound;
use crate::{SEATS, TickSystems};
pub(crate) use fight::{ENTRANCE_TICKS, Fight, IMPACT_TICK, Stage};
pub(crate) use screen::{
    BattleChoice, COLLECTION_PAGES, List, MAIN_MENU, OpeningLine, SCAN_TICKS, Screen,
};
pub(crate) use stick::Way;
use stick::{Gesture, Stick};
use walker::Walker;
pub(crate) use walker::residents;

/// The most cards that can be queued. Nobody can scan this many by hand while one result shows.
const MAX_WAITING_CARDS: usize = 256;

#[derive(Component, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ball {
    pub(crate) seat: usize,
    pub(crate) screen: Screen,
    /// The number of ticks since the screen opened.
    pub(crate) age: u32,
    /// The captures and victories, as the referee last reported them.
    pub(crate) progress: Progress,
    pub(crate) walker: Walker,
    stick: Stick,
    /// Cards that were read while an earlier card was still being answered.
    waiting_cards: VecDeque<String>,
    /// The place in the captures of the professor last taken into battle.
    last_choice: usize,
    pub(crate) is_at_club: bool,
    /// The id of the current game, or of the last one.
    game: u32,
    /// The ticks left on a club's turn timer, if one is running.
    pub(crate) ticks_left: Option<u32>,
}

/// The messages that a ball sends, and the sound that it starts, on one tick.
#[derive(Default)]
struct TickOutput {
    asks: Vec<Ask>,
    sound: Option<Sound>,
}

pub(super) fn plugin(app: &mut App) {
    let is_at_club = app.world().resource::<Setup>().venue().is_some();
    let opening_line = OpeningLine::of(app.world().resource());
    for seat in 0..SEATS {
        let id = app.world_mut().resource_mut::<Ids>().fresh();
        app.world_mut().spawn((id, Ball { seat, is_at_club, ..Ball::default() }));
    }
    app.insert_resource(opening_line)
        .register_state_component::<Ball>()
        .add_systems(Tick, (steer_balls, switch_second_ball).chain().in_set(TickSystems::Joysticks))
        .add_systems(Tick, receive_replies.in_set(TickSystems::Replies));
}

/// Returns the balls sorted by seat.
pub(crate) fn in_order<B: std::ops::Deref<Target = Ball>>(
    balls: impl IntoIterator<Item = B>,
) -> Vec<B> {
    let mut balls: Vec<_> = balls.into_iter().collect();
    balls.sort_by_key(|ball| ball.seat);
    balls
}

impl TickOutput {
    fn send(self, seat: usize, post: &mut Post, piezos: &mut Query<(&Seat, &mut Piezo)>) {
        post.asks.extend(self.asks.into_iter().map(|ask| (seat, ask)));
        if let Some((sound, (_, mut piezo))) =
            self.sound.zip(piezos.iter_mut().find(|(at, _)| at.0 == seat))
        {
            piezo.play(&sound.riff());
        }
    }
}

fn steer_balls(
    inputs: Res<Inputs>,
    directory: Res<Directory>,
    opening_line: Res<OpeningLine>,
    mut post: ResMut<Post>,
    mut balls: Query<&mut Ball>,
    mut piezos: Query<(&Seat, &mut Piezo)>,
) {
    for mut ball in in_order(&mut balls) {
        let seat = ball.seat;
        let mut out = TickOutput::default();
        let mut gesture = ball.stick.read(inputs.held(seat), inputs.pressed(seat));
        for (_, event) in inputs.events().iter().filter(|(at, _)| at.0 == seat) {
            if let InputEvent::Card(card) = event
                && ball.waiting_cards.len() < MAX_WAITING_CARDS
            {
                ball.waiting_cards.push_back(card.clone());
            }
        }
        let is_touched = !inputs.pressed(seat).is_empty() || !ball.waiting_cards.is_empty();
        if matches!(ball.screen, Screen::Off) && (seat == 0 || is_touched && !ball.is_at_club) {
            ball.show(Screen::Menu { cursor: opening_line.0 });
            out.asks = vec![Ask::Hello];
            out.sound = Some(Sound::Boot);
            // The press that wakes the second ball does nothing else.
            gesture = if seat == 0 { gesture } else { Gesture::default() };
        }
        ball.read_card(&mut out);
        ball.steer(gesture, &directory, &mut out);
        out.send(seat, &mut post, &mut piezos);
    }
}

/// Switches the second ball on when the first looks for an opponent, and off when the first opens a
/// single-player screen.
fn switch_second_ball(mut post: ResMut<Post>, mut balls: Query<&mut Ball>) {
    let [first, second] = &mut in_order(&mut balls)[..] else { return };
    let is_idle = matches!(
        second.screen,
        Screen::Off
            | Screen::Menu { .. }
            | Screen::BattleMenu { .. }
            | Screen::Notice(_)
            | Screen::Outcome { .. }
    );
    let cursor = match first.screen {
        _ if first.age > 0 || !is_idle || first.is_at_club => return,
        Screen::Broadcasting => 2,
        Screen::List { .. } => 1,
        _ if first.screen.is_solitary() => return second.show(Screen::Off),
        _ => return,
    };
    second.show(Screen::BattleMenu { cursor });
    post.asks.push((second.seat, Ask::Hello));
}

fn receive_replies(
    mut post: ResMut<Post>,
    mut balls: Query<&mut Ball>,
    mut piezos: Query<(&Seat, &mut Piezo)>,
) {
    for (seat, reply) in std::mem::take(&mut post.replies) {
        let Some(mut ball) = balls.iter_mut().find(|ball| ball.seat == seat) else { continue };
        let mut out = TickOutput::default();
        ball.receive(reply, &mut out);
        out.send(seat, &mut post, &mut piezos);
    }
}

impl Ball {
    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.age = 0;
    }

    /// Starts scanning the next queued card, once the last card's result has shown for a moment.
    /// Drops the queue on a screen that takes no cards.
    fn read_card(&mut self, out: &mut TickOutput) {
        match self.screen {
            Screen::Scanning { .. } => {}
            Screen::Scanned { .. } if self.age < SCAN_TICKS => {}
            _ if !self.screen.takes_cards() => self.waiting_cards.clear(),
            _ => {
                if let Some(card) = self.waiting_cards.pop_front() {
                    self.show(Self::start_scan(Some(card.clone()), Ask::Scan(card), out));
                }
            }
        }
    }
}
