//! All the buttons that have been pressed in a match.
//!
//! A player who comes back catches up by playing them again. Peers never exchange snapshots: a
//! forged one could hold a state that crashes the game, while any buttons are safe to press.

use std::io::Read;
use std::iter;

use arcade_devices::{MAX_SEATS, SeatInput, TICKS_PER_SECOND, TickInput};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};

use crate::protocol::MAX_MESSAGE_BYTES;

/// The longest history that can be sent. A longer match ends when a player leaves or reloads.
pub(crate) const MAX_TICKS: u32 = 4 * 60 * 60 * TICKS_PER_SECOND;
/// The limit on an encoded history. It leaves room for the rest of the message.
const MAX_ENCODED_BYTES: usize = MAX_MESSAGE_BYTES - 1024;
const MAX_UNPACKED_BYTES: u64 = 4 << 20;

/// One seat's input, and the number of ticks in a row for which it stayed the same.
type Run = (SeatInput, u32);

/// Every seat's input since the start of a match, run-length encoded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    seats: [Vec<Run>; MAX_SEATS],
    ticks: u32,
}

impl History {
    /// Returns how many ticks have been played.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub(crate) fn push(&mut self, inputs: [SeatInput; MAX_SEATS]) {
        self.ticks += 1;
        for (runs, input) in self.seats.iter_mut().zip(inputs) {
            match runs.last_mut() {
                Some((last, ticks)) if *last == input => *ticks += 1,
                _ => runs.push((input, 1)),
            }
        }
    }

    /// Returns the part from `tick` on. It costs no more than that part is long.
    pub(crate) fn since(&self, tick: u32) -> Self {
        let ticks = self.ticks.saturating_sub(tick);
        let last_runs = |runs: &Vec<Run>| {
            let mut wanted = ticks;
            let take = |&(input, length): &Run| {
                let taken = length.min(wanted);
                wanted -= taken;
                (taken > 0).then_some((input, taken))
            };
            let mut last: Vec<_> = runs.iter().rev().map_while(take).collect();
            last.reverse();
            last
        };
        Self { seats: self.seats.each_ref().map(last_runs), ticks }
    }

    /// Returns each tick's input, from the first.
    pub fn into_inputs(self) -> impl Iterator<Item = TickInput> {
        let mut seats = self.seats.map(|runs| {
            runs.into_iter().flat_map(|(input, ticks)| iter::repeat_n(input, ticks as usize))
        });
        (0..self.ticks).map(move |_| TickInput {
            seats: seats.each_mut().map(|seat| seat.next().unwrap_or_default()),
            ..TickInput::default()
        })
    }

    /// Encodes the history as text for a message. Returns `None` if the match is too long to send.
    pub(crate) fn encode(&self) -> Option<String> {
        let plain = postcard::to_stdvec(&self.seats).ok()?;
        let mut packed = vec![];
        DeflateEncoder::new(&plain[..], Compression::default()).read_to_end(&mut packed).ok()?;
        let text = BASE64_STANDARD.encode(packed);
        (self.ticks <= MAX_TICKS && text.len() <= MAX_ENCODED_BYTES).then_some(text)
    }

    /// Decodes a history from a peer. Returns `None` for anything that `encode` would not write.
    pub(crate) fn decode(text: &str) -> Option<Self> {
        let packed = BASE64_STANDARD.decode(text).ok()?;
        let mut plain = vec![];
        DeflateDecoder::new(&packed[..]).take(MAX_UNPACKED_BYTES).read_to_end(&mut plain).ok()?;
        let seats: [Vec<Run>; MAX_SEATS] = postcard::from_bytes(&plain).ok()?;
        let length = |runs: &Vec<Run>| runs.iter().map(|&(_, ticks)| u64::from(ticks)).sum::<u64>();
        let ticks = u32::try_from(length(&seats[0])).ok().filter(|&ticks| ticks <= MAX_TICKS)?;
        let is_even = seats.iter().all(|runs| length(runs) == u64::from(ticks));
        is_even.then_some(Self { seats, ticks })
    }
}

#[cfg(test)]
mod tests {
    use arcade_devices::Button;
    use arcade_machine::Chance;

    use super::*;

    /// Simulates four players who each change their buttons about five times a second.
    fn busy_match(minutes: u32) -> (History, Vec<[SeatInput; MAX_SEATS]>) {
        let (mut history, mut chance) = (History::default(), Chance::new(1));
        let mut inputs = vec![];
        let mut seats = [SeatInput { present: true, held: Default::default() }; MAX_SEATS];
        for _ in 0..minutes * 60 * TICKS_PER_SECOND {
            for seat in &mut seats {
                if chance.below(12) == 0 {
                    let button = Button::ALL[chance.below(6) as usize];
                    seat.held.set(button, !seat.held.contains(button));
                }
            }
            history.push(seats);
            inputs.push(seats);
        }
        (history, inputs)
    }

    #[test]
    fn an_hour_of_busy_play_fits_in_a_message_and_comes_back_whole() {
        let (history, inputs) = busy_match(60);
        let received = History::decode(&history.encode().unwrap()).unwrap();
        assert!(received.into_inputs().map(|input| input.seats).eq(inputs));
    }

    #[test]
    fn the_part_since_any_tick_has_just_those_inputs() {
        let (history, inputs) = busy_match(1);
        for tick in [0, 1, 1234, 3599, 3600] {
            let part = history.since(tick).into_inputs().map(|input| input.seats);
            assert!(part.eq(inputs[tick as usize..].iter().copied()), "{tick}");
        }
    }

    #[test]
    fn a_history_that_is_too_long_is_not_sent() {
        assert_eq!(busy_match(200).0.encode(), None);
    }

    #[test]
    fn a_forged_history_is_refused_without_being_played() {
        let forge = |lengths: [u32; MAX_SEATS]| {
            let seats = lengths.map(|ticks| vec![(SeatInput::default(), ticks); 2]);
            History { seats, ticks: 0 }.encode().unwrap()
        };
        assert_eq!(History::decode(&forge([30; 4])).unwrap().ticks(), 60);
        for text in
            [&forge([u32::MAX; 4]), &forge([MAX_TICKS; 4]), &forge([3, 3, 3, 9]), "", "AAAA", "?"]
        {
            assert_eq!(History::decode(text), None);
        }
    }
}
