//! Turns exact button presses into those of imperfect fingers.

use std::ops::Range;

use arcade_devices::{Button, Buttons};
use arcade_machine::Chance;

const MOST_TICKS_EARLY: usize = 2;
const MOST_TICKS_LATE: usize = 4;
/// One press in this many is left out.
const DROPPED_PRESS_ODDS: u32 = 30;
/// One try in this many has a press that the run does not have.
const WRONG_PRESS_ODDS: u32 = 5;
const WRONG_PRESS_TICKS: usize = 6;
const WRONG_BUTTONS: [Button; 3] = [Button::Left, Button::Right, Button::A];

/// Returns a copy of `recorded`, which has the buttons held on each tick, with random mistakes.
pub fn add_to(recorded: &[Buttons], chance: &mut Chance) -> Vec<Buttons> {
    let mut played = vec![Buttons::default(); recorded.len()];
    for &button in Button::ALL {
        for press in presses_of(button, recorded) {
            // A button may be down before the stretch starts, or still down after it ends.
            let is_already_down = press.start == 0;
            let stays_down = press.end == recorded.len();
            if !is_already_down && chance.below(DROPPED_PRESS_ODDS) == 0 {
                continue;
            }
            let start = if is_already_down { 0 } else { mistime(press.start, chance) };
            let end = if stays_down { press.end } else { mistime(press.end, chance) };
            hold(button, start..end.max(start + 1), &mut played);
        }
    }
    if chance.below(WRONG_PRESS_ODDS) == 0 {
        let button = WRONG_BUTTONS[random_below(WRONG_BUTTONS.len(), chance)];
        let start = random_below(recorded.len(), chance);
        hold(button, start..start + WRONG_PRESS_TICKS, &mut played);
    }
    played
}

/// Returns the ticks that each press of `button` lasts.
fn presses_of(button: Button, recorded: &[Buttons]) -> Vec<Range<usize>> {
    let mut presses = Vec::<Range<usize>>::new();
    for tick in (0..recorded.len()).filter(|&tick| recorded[tick].contains(button)) {
        match presses.last_mut() {
            Some(press) if press.end == tick => press.end += 1,
            _ => presses.push(tick..tick + 1),
        }
    }
    presses
}

/// Returns a tick that is a little before or after `tick`, or `tick` itself.
fn mistime(tick: usize, chance: &mut Chance) -> usize {
    let choices = MOST_TICKS_EARLY + 1 + MOST_TICKS_LATE;
    (tick + random_below(choices, chance)).saturating_sub(MOST_TICKS_EARLY)
}

fn hold(button: Button, ticks: Range<usize>, played: &mut [Buttons]) {
    for held in played.iter_mut().take(ticks.end).skip(ticks.start) {
        held.set(button, true);
    }
}

fn random_below(bound: usize, chance: &mut Chance) -> usize {
    chance.below(bound as u32) as usize
}
