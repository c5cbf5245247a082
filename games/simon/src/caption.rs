//! The caption: the text and control hints shown beside the rings.

use std::cmp::Ordering;

use arcade_devices::{Button, TICKS_PER_SECOND};
use arcade_machine::prelude::*;
use arcade_machine::{SeatCaption, Wanted};

use crate::play::in_order;
use crate::results::{Results, Score};
use crate::ring::{Phase, Ring};
use crate::round::LAST_ROUND;
use crate::scream::{SCREAM_TICKS, Voice, loudness};

pub(crate) const IDLE: &[Control] =
    &[Control::new(&[Button::A], "Start"), Control::new(&[Button::B], "Challenge a friend")];
pub(crate) const PLAYING: &[Control] =
    &[Control::new(Button::DIGITS.split_at(1).1, "Type the digits")];
const ASKING: &[Control] =
    &[Control::new(&[Button::A], "Use the microphone"), Control::new(&[Button::B], "Mash buttons")];
const MASHING: &[Control] = &[Control::new(&[Button::A, Button::B], "Mash")];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Draw, write_caption);
}

fn write_caption(rings: Query<&Ring>, results: Res<Results>, mut caption: ResMut<Caption>) {
    let rings = in_order(rings);
    let controls = rings.iter().find_map(|ring| busy_controls(ring));
    let otherwise = if rings[0].phase == Phase::Idle { IDLE } else { &[] };
    caption.show("Simon", headline(&rings, results.best), controls.unwrap_or(otherwise));
    let has_guest = rings[1].phase != Phase::Idle || rings[1].score.is_some();
    caption.players = 1 + usize::from(has_guest);
    for (seat, ring) in caption.seats.iter_mut().zip(rings) {
        describe_seat(seat, ring);
    }
}

/// Returns the control hints for a ring that is playing or screaming. Returns `None` if the ring is
/// between games or has no use for a button just now.
pub(crate) fn busy_controls(ring: &Ring) -> Option<&'static [Control]> {
    match ring.phase {
        Phase::Ask => Some(ASKING),
        Phase::OpeningMic => Some(&ASKING[1..]),
        Phase::Scream(meter) => Some(if meter.voice == Voice::Buttons { MASHING } else { &[] }),
        Phase::Theme | Phase::Show | Phase::Answer(_) | Phase::Passed(_) => Some(PLAYING),
        Phase::Idle | Phase::Waiting | Phase::Ending | Phase::Woken | Phase::Cheer => None,
    }
}

pub(crate) fn describe_seat(seat: &mut SeatCaption, ring: &Ring) {
    seat.status = status(ring);
    seat.wanted = match ring.phase {
        Phase::Theme | Phase::Show | Phase::Answer(_) | Phase::Passed(_) => Wanted::Digits,
        Phase::OpeningMic => Wanted::Mic,
        Phase::Scream(meter) if meter.voice == Voice::Microphone => Wanted::Mic,
        _ => Wanted::Nothing,
    };
}

/// Returns the winner of the duel just played: 1 or 2, or 0 for a tie. Returns `None` unless both
/// rings have finished a duel.
pub(crate) fn duel_winner(rings: &[&Ring]) -> Option<u8> {
    let rank = |ring: &Ring| ring.score.filter(|_| ring.in_duel).map(Score::rank);
    Some(match rank(rings[0])?.cmp(&rank(rings[1])?) {
        Ordering::Greater => 1,
        Ordering::Less => 2,
        Ordering::Equal => 0,
    })
}

fn headline(rings: &[&Ring], best: Option<Score>) -> String {
    match (duel_winner(rings), best.filter(|best| best.level > 0)) {
        (Some(0), _) => "A dead heat!".into(),
        (Some(player), _) => format!("Player {player} wins the duel!"),
        (None, Some(best)) => format!("Record: level {} in {} s", best.level, best.seconds()),
        (None, None) => "No record yet".into(),
    }
}

fn status(ring: &Ring) -> String {
    let level = ring.rounds.level();
    let entered = ring.rounds.entered();
    let result = ring.score.map(|score| format!("Level {level} in {} s", score.seconds()));
    let round = level + 1;
    let result = result.unwrap_or_default();
    match ring.phase {
        Phase::Idle | Phase::Woken | Phase::Cheer => match (ring.score, ring.scream) {
            (_, Some(meter)) => format!("{result}. Loudness {} of 100!", loudness(meter.peak)),
            (Some(_), None) => result,
            (None, None) => "Count the blue lights, then type each number".into(),
        },
        Phase::Theme => "Get ready".into(),
        Phase::Show => format!("Round {round} of {LAST_ROUND}: count"),
        Phase::Answer(_) => format!("Round {round}: type digit {} of {round}", entered + 1),
        Phase::Passed(_) => format!("Round {level} passed"),
        Phase::Ending => match ring.rounds.expected() {
            Some(digit) => format!("It was {digit}. {result}"),
            None => format!("All ten! {result}"),
        },
        Phase::Waiting => result,
        Phase::Ask => "A record! Scream into the microphone? Only the peak level is kept.".into(),
        Phase::OpeningMic => "Waiting for the microphone".into(),
        Phase::Scream(meter) => {
            let seconds = (SCREAM_TICKS - ring.age).div_ceil(TICKS_PER_SECOND);
            match meter.voice {
                Voice::Microphone => format!("Scream! {seconds}"),
                Voice::Buttons if ring.lacks_mic => {
                    format!("No microphone, so mash the buttons! {seconds}")
                }
                Voice::Buttons => format!("Mash the buttons! {seconds}"),
            }
        }
    }
}
