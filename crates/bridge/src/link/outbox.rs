//! The screen stream's bytes, kept until the board confirms them.

use std::collections::VecDeque;
use std::time::Duration;

/// Each loss halves the packets; at this level they are also sent several times.
const WORST_NOISE: u8 = 4;
const CLEAN_PACKETS_TO_RECOVER: u8 = 32;
const MIN_PIECE_BYTES: usize = 24;

/// Positions count bytes from the start of the session.
#[derive(Default)]
pub(super) struct Outbox {
    /// From `confirmed` on.
    bytes: VecDeque<u8>,
    confirmed: u64,
    sent: u64,
    /// Where each unconfirmed frame ends, and when it was encoded.
    frames: VecDeque<(u64, Duration)>,
    /// Counts rewinds, so that one loss is not acted on twice.
    pass: u32,
    noise: u8,
    clean_packets: u8,
}

/// How far the stream had been sent when a packet left.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    sent: u64,
    pass: u32,
}

impl Outbox {
    pub(super) fn is_all_sent(&self) -> bool {
        self.sent == self.end()
    }

    pub(super) fn is_very_noisy(&self) -> bool {
        self.noise == WORST_NOISE
    }

    pub(super) fn push_frame(&mut self, now: Duration, frame: Vec<u8>) {
        if !frame.is_empty() {
            self.bytes.extend(frame);
            self.frames.push_back((self.end(), now));
        }
    }

    /// Adds bytes that are no frame, if the board has confirmed all others.
    pub(super) fn fill_if_idle(&mut self, bytes: impl FnOnce() -> Vec<u8>) {
        if self.bytes.is_empty() {
            self.bytes.extend(bytes());
        }
    }

    /// The next bytes to send, at most `limit`, and their offset.
    pub(super) fn peek(&self, limit: usize) -> (u16, Vec<u8>) {
        let length = (limit >> self.noise).max(MIN_PIECE_BYTES);
        let unsent = self.bytes.range((self.sent - self.confirmed) as usize..);
        (self.sent as u16, unsent.take(length).copied().collect())
    }

    pub(super) fn advance(&mut self, bytes: usize) {
        self.sent += bytes as u64;
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { sent: self.sent, pass: self.pass }
    }

    /// Takes a report's offset, and gives the times at which the frames that it completes were encoded.
    pub(super) fn confirm(&mut self, offset: u16) -> Vec<Duration> {
        let bytes = usize::from(offset.wrapping_sub(self.confirmed as u16));
        if (1..=self.bytes.len()).contains(&bytes) {
            self.bytes.drain(..bytes);
            self.confirmed += bytes as u64;
            self.sent = self.sent.max(self.confirmed);
            self.clean_packets += 1;
            if self.clean_packets == CLEAN_PACKETS_TO_RECOVER {
                (self.noise, self.clean_packets) = (self.noise.saturating_sub(1), 0);
            }
        }
        let whole = self.frames.partition_point(|frame| frame.0 <= self.confirmed);
        self.frames.drain(..whole).map(|frame| frame.1).collect()
    }

    /// The packet that left at `mark` has been answered, so what is unconfirmed before it was lost.
    pub(super) fn resend_if_lost(&mut self, mark: Mark) {
        if mark.pass == self.pass && self.confirmed < mark.sent {
            self.sent = self.confirmed;
            self.pass = self.pass.wrapping_add(1);
            (self.noise, self.clean_packets) = (WORST_NOISE.min(self.noise + 1), 0);
        }
    }

    fn end(&self) -> u64 {
        self.confirmed + self.bytes.len() as u64
    }
}
