//! Makes a replay as a machine runs.

use arcade_devices::{MAX_SEATS, SeatInput, TickInput};

use super::{Replay, extend_digest};
use crate::script::{Change, Line};
use crate::{Machine, Script, Setup};

/// A replay that is being recorded.
#[derive(Clone, Debug)]
pub struct Recording {
    replay: Replay,
    seats: [SeatInput; MAX_SEATS],
}

/// A point in a [`Recording`] to go back to.
#[derive(Clone, Copy, Debug)]
pub struct RecordingMark {
    ticks: u32,
    lines: usize,
    digest: u64,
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

    /// Runs a tick that nobody will look at, and adds it.
    pub fn play_unseen(&mut self, input: &TickInput, machine: &mut Machine) {
        machine.tick(input);
        // The digest covers LEDs but not screens, so only a game with LEDs needs to be drawn.
        if machine.devices(0).matrix.is_some() {
            machine.draw();
        }
        self.push(input, machine);
    }

    /// Returns a mark for the current position, to rewind to later.
    pub fn mark(&self) -> RecordingMark {
        let Replay { ticks, ref script, digest, .. } = self.replay;
        RecordingMark { ticks, lines: script.0.len(), digest, seats: self.seats }
    }

    /// Discards everything after `mark`. Call it when the machine has been restored to that tick.
    pub fn rewind(&mut self, mark: RecordingMark) {
        self.replay.script.0.truncate(mark.lines);
        self.replay.ticks = mark.ticks;
        self.replay.digest = mark.digest;
        self.seats = mark.seats;
    }

    /// Returns the replay so far.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }
}
