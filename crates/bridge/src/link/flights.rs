//! The packets that have been sent and not yet answered.

use std::collections::VecDeque;
use std::time::Duration;

use super::outbox::Mark;
use crate::wire::line_time;

/// Well under 256, so that a sequence number names one packet.
const MAX_FLIGHTS: usize = 100;
/// How long a board may take to answer, beyond the time on the line.
const PATIENCE: Duration = Duration::from_millis(45);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cargo {
    /// A `show` whose LEDs differ from the last one's.
    NewPicture,
    OtherShow,
    Data,
}

pub(super) struct Flight {
    pub(super) sequence: u8,
    pub(super) cargo: Cargo,
    pub(super) left_at: Duration,
    pub(super) mark: Mark,
    /// Its share of the window: its length on the wire, or 0 once it is given up for lost.
    pub(super) bytes: usize,
}

pub(super) struct Flights {
    window: usize,
    baud: u32,
    flights: VecDeque<Flight>,
    last_answer: Duration,
}

impl Flights {
    pub(super) fn new(window: usize, baud: u32) -> Self {
        Self { window, baud, flights: VecDeque::new(), last_answer: Duration::ZERO }
    }

    /// One packet always fits, whatever window a board claims.
    pub(super) fn has_room(&self, bytes: usize) -> bool {
        let is_roomy = self.bytes() + bytes <= self.window && self.flights.len() < MAX_FLIGHTS;
        is_roomy || self.bytes() == 0
    }

    pub(super) fn shows(&self) -> usize {
        self.awaited().filter(|flight| flight.cargo != Cargo::Data).count()
    }

    pub(super) fn push(&mut self, flight: Flight) {
        if self.flights.len() == MAX_FLIGHTS {
            self.flights.pop_front();
        }
        self.flights.push_back(flight);
    }

    /// Removes the packet that was answered, which comes last, and all before it.
    pub(super) fn land(&mut self, now: Duration, sequence: u8) -> Vec<Flight> {
        let Some(at) = self.flights.iter().position(|flight| flight.sequence == sequence) else {
            return vec![];
        };
        self.last_answer = now;
        self.flights.drain(..=at).collect()
    }

    /// Frees the window if an answer is overdue, and says whether it was. A late one still counts.
    pub(super) fn give_up_if_overdue(&mut self, now: Duration) -> bool {
        let Some(since) = self.awaited().next().map(|oldest| oldest.left_at) else { return false };
        let is_overdue =
            now > since.max(self.last_answer) + line_time(self.bytes(), self.baud) + PATIENCE;
        if is_overdue {
            self.flights.iter_mut().for_each(|flight| flight.bytes = 0);
        }
        is_overdue
    }

    fn awaited(&self) -> impl Iterator<Item = &Flight> {
        self.flights.iter().filter(|flight| flight.bytes > 0)
    }

    fn bytes(&self) -> usize {
        self.flights.iter().map(|flight| flight.bytes).sum()
    }
}
