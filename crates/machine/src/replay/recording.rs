//! Makes a replay as a machine runs.

use arcade_devices::{MAX_SEATS, SeatInput, TickInput};

use super::{Replay, extend_digest};
use crate::script::{Change, Line};
use crate::{Machine, Script, Setup};

/// A replay in the making.
#[derive(Clone, Debug)]
pub struct Recording {
    replay: Replay,
    seats: [SeatInput; MAX_SEATS],
}

impl Recording {
    /// Starts recording a machine that has not ticked yet.
    pub fn new(setup: Setup) -> Self {
        let replay = Replay { setup, ticks: 0, script: Script::default(), digest: 0 };
        Self { replay, seats: TickInput::holding([]).seats }
    }

    /// Adds the tick that `machine` has just run with `input` and drawn.
    pub fn push(&mut self, input: &TickInput, machine: &Machine) {
        let Replay { ticks, script, digest, .. } = &mut self.replay;
        let mut write = |seat: usize, change: Change, seats: &mut [SeatInput; MAX_SEATS]| {
            // Any other line implies that its seat is taken.
            seats[seat].present = change != Change::Presence(false);
            script.0.push(Line { tick: *ticks, seat, change });
        };
        for (seat, event) in input.events.iter().filter(|(seat, _)| seat.0 < MAX_SEATS) {
            write(seat.0, Change::Event(event.clone()), &mut self.seats);
        }
        for (seat, now) in input.seats.into_iter().enumerate() {
            let before = self.seats[seat].held;
            for button in now.held.without(before).union(before.without(now.held)).iter() {
                write(seat, Change::Button(button, now.held.contains(button)), &mut self.seats);
            }
            if self.seats[seat].present != now.present {
                write(seat, Change::Presence(now.present), &mut self.seats);
            }
        }
        self.seats = input.seats;
        *ticks += 1;
        *digest = extend_digest(*digest, machine);
    }

    /// The replay so far.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }
}
