//! Plays a match's confirmed inputs for someone who is watching it. It does no I/O.

use std::collections::VecDeque;

use arcade_devices::TickInput;
use arcade_machine::Machine;

use crate::history::{History, MAX_TICKS};
use crate::rollback::room_to_catch_up;

/// How far the picture stays behind the inputs, so that it moves smoothly between their messages.
const CUSHION_TICKS: u32 = 12;
/// How far the picture may fall behind before it is hurried on.
const MAX_LAG_TICKS: u32 = 60;

/// Some of the match's inputs were lost, so the watching must start again.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Gap;

#[derive(Default)]
pub(crate) struct Spectator {
    /// The inputs that have yet to be played, in the batches in which they came.
    waiting: VecDeque<Box<dyn Iterator<Item = TickInput>>>,
    received_ticks: u32,
    submitted_ticks: u32,
    played_ticks: u32,
    /// Whether it has run out of inputs, and is waiting for a whole cushion of them.
    is_refilling: bool,
    /// Whether the match has ended, so that no more inputs will come.
    pub(crate) has_ended: bool,
}

impl Spectator {
    /// Adds the inputs that start at the tick `from`. Those that it has already are skipped.
    pub(crate) fn receive(&mut self, from: u32, inputs: &History) -> Result<(), Gap> {
        let new = inputs.since(self.received_ticks.checked_sub(from).ok_or(Gap)?);
        if new.ticks() > 0 && self.received_ticks < MAX_TICKS {
            self.received_ticks += new.ticks();
            self.waiting.push_back(Box::new(new.into_inputs()));
        }
        Ok(())
    }

    /// Runs one tick, or none if it must wait, or many if it is far behind.
    pub(crate) fn tick(&mut self, machine: &mut Machine) {
        let waiting_ticks = self.received_ticks - self.submitted_ticks;
        self.is_refilling =
            waiting_ticks == 0 || self.is_refilling && waiting_ticks < CUSHION_TICKS;
        let due = match waiting_ticks {
            _ if self.is_refilling && !self.has_ended => 0,
            ..=MAX_LAG_TICKS => 1,
            _ => (waiting_ticks - CUSHION_TICKS) as usize,
        };
        for _ in 0..due.min(room_to_catch_up(machine)) {
            let Some(input) = self.next_input() else { break };
            machine.submit(input);
            self.submitted_ticks += 1;
        }
        while let Some(input) = machine.take_answered() {
            machine.tick(&input);
        }
        self.played_ticks = machine.ticks();
    }

    fn next_input(&mut self) -> Option<TickInput> {
        loop {
            if let Some(input) = self.waiting.front_mut()?.next() {
                return Some(input);
            }
            self.waiting.pop_front();
        }
    }

    /// Returns whether the picture is still far behind the match.
    pub(crate) fn is_catching_up(&self) -> bool {
        self.played_ticks == 0 || self.received_ticks - self.played_ticks > 2 * MAX_LAG_TICKS
    }

    /// Returns whether the match has ended, and all of it has been shown.
    pub(crate) fn is_over(&self) -> bool {
        self.has_ended && self.played_ticks == self.received_ticks
    }
}

#[cfg(test)]
mod tests {
    use arcade_machine::Setup;

    use super::*;

    fn history(ticks: u32) -> History {
        let mut history = History::default();
        (0..ticks).for_each(|_| history.push(Default::default()));
        history
    }

    #[test]
    fn a_latecomer_hurries_to_the_present_and_then_sees_every_tick_once() {
        let mut machine = Machine::new(Setup::new(arcade_loser_corps::GAMES[0], 0));
        let mut spectator = Spectator::default();
        spectator.receive(0, &history(1500)).unwrap();
        spectator.receive(1490, &history(16)).unwrap();
        assert_eq!(spectator.receive(1507, &history(6)), Err(Gap));

        let mut tick = |spectator: &mut Spectator| {
            spectator.tick(&mut machine);
            machine.ticks()
        };
        assert_eq!([(); 3].map(|()| tick(&mut spectator)), [1000, 1494, 1495]);
        spectator.has_ended = true;
        let last = (0..20).map(|_| tick(&mut spectator)).max();
        assert_eq!((last, spectator.is_over()), (Some(1506), true));
    }
}
