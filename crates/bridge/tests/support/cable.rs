//! A serial cable in simulated time: paced to its baud, as noisy as asked, and able to be pulled.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use arcade_bridge::{Failure, Port, PortOpener, PortRequest};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// The PC's end is a [`PortOpener`]; the board's end is [`State::advance`] and [`State::reply`].
#[derive(Clone)]
pub struct Cable(Arc<Mutex<State>>);

pub struct State {
    /// Bytes in each thousand, either way, that are changed or dropped.
    pub damage_per_mille: u32,
    /// What the port reports, while this is set.
    pub failure: Option<Failure>,
    /// The system takes no bytes.
    pub is_blocked: bool,
    /// The board's baud. A port opened at another carries only noise.
    pub baud: u32,
    /// Each opening, and when it was.
    pub opened: Vec<(Duration, PortRequest)>,
    /// All that the PC has written.
    pub written: Vec<u8>,
    /// What the system has not taken.
    pub backlog: usize,
    now: Duration,
    chance: ChaCha8Rng,
    /// Each byte with the time at which it arrives.
    to_board: VecDeque<(Duration, u8)>,
    to_pc: VecDeque<(Duration, u8)>,
}

impl Cable {
    pub fn new(baud: u32, seed: u64) -> Self {
        Self(Arc::new(Mutex::new(State {
            damage_per_mille: 0,
            failure: None,
            is_blocked: false,
            baud,
            opened: vec![],
            written: vec![],
            backlog: 0,
            now: Duration::ZERO,
            chance: ChaCha8Rng::seed_from_u64(seed),
            to_board: VecDeque::new(),
            to_pc: VecDeque::new(),
        })))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }
}

impl State {
    /// Moves the clock on, and gives the bytes that have reached the board.
    pub fn advance(&mut self, now: Duration) -> Vec<u8> {
        self.now = now;
        arrived(&mut self.to_board, now)
    }

    /// Sends bytes from the board.
    pub fn reply(&mut self, bytes: &[u8]) {
        self.carry(bytes, |state| &mut state.to_pc);
    }

    fn carry(&mut self, bytes: &[u8], way: fn(&mut Self) -> &mut VecDeque<(Duration, u8)>) {
        let is_in_tune = self.opened.last().is_some_and(|open| open.1.baud == self.baud);
        let byte_time = Duration::from_secs(10) / self.baud;
        let mut at = way(self).back().map_or(Duration::ZERO, |last| last.0).max(self.now);
        for &byte in bytes {
            at += byte_time;
            let [other, drops, ..] = self.chance.next_u32().to_le_bytes();
            let byte = match self.chance.next_u32() % 1000 < self.damage_per_mille {
                _ if !is_in_tune => other | 0x80,
                true if drops & 1 == 1 => continue,
                true => byte ^ other.max(1),
                false => byte,
            };
            way(self).push_back((at, byte));
        }
    }
}

fn arrived(line: &mut VecDeque<(Duration, u8)>, now: Duration) -> Vec<u8> {
    let count = line.partition_point(|byte| byte.0 <= now);
    line.drain(..count).map(|byte| byte.1).collect()
}

impl PortOpener for Cable {
    fn open(&self, request: &PortRequest) -> Box<dyn Port> {
        let mut state = self.state();
        let now = state.now;
        state.opened.push((now, request.clone()));
        state.to_pc.clear();
        state.backlog = 0;
        Box::new(self.clone())
    }
}

impl Port for Cable {
    fn read(&mut self, into: &mut Vec<u8>) -> Result<(), Failure> {
        let state = &mut *self.state();
        state.failure.clone().map_or(Ok(()), Err)?;
        into.extend(arrived(&mut state.to_pc, state.now));
        Ok(())
    }

    fn write(&mut self, bytes: &[u8]) {
        let mut state = self.state();
        state.written.extend(bytes);
        if state.is_blocked {
            state.backlog += bytes.len();
        } else {
            state.carry(bytes, |state| &mut state.to_board);
        }
    }

    fn backlog(&self) -> usize {
        self.state().backlog
    }
}
