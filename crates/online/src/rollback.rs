//! One leg of a match: a ggrs session that drives a machine. It does no I/O.
//!
//! A machine with no snapshots cannot be rolled back, so its session runs in lockstep: it guesses
//! nothing, and waits for every player's input.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arcade_devices::{Buttons, MAX_SEATS, SeatInput, TICKS_PER_SECOND, TickInput};
use arcade_machine::{Machine, Request, Snapshot};
use base64::prelude::{BASE64_STANDARD, Engine};
use ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType,
    SessionBuilder,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::history::History;
use crate::lockstep::{Lockstep, MAX_BACKLOG_TO_CATCH_UP};
use crate::vetting::PeerMessage;

/// How far a peer may predict before it waits. A packet crosses two players' connections to the
/// club, so with 150 ms round trips it takes nine ticks.
const MAX_PREDICTED_TICKS: usize = 12;
const INPUT_DELAY_TICKS: usize = 2;
/// The input delay in lockstep. Play slows down if a packet takes longer than this to reach a peer.
const LOCKSTEP_DELAY_TICKS: usize = 6;
/// The most ticks that may wait for a slow machine in lockstep. Past that, the match slows down.
const MAX_BACKLOG: usize = 8;
const COMPARE_EVERY_TICKS: u32 = 30;
/// A peer that is ahead skips one tick in this many, which is hard to notice.
const YIELD_EVERY_TICKS: u32 = 6;
/// The limit on messages queued from one peer between two ticks. Each may need a reply, and replies
/// count against this player's own rate limits at the club.
const MAX_WAITING_MESSAGES: usize = 32;
/// The number of past ticks that a player who is catching up replays in place of each new tick.
const CATCH_UP_TICKS: usize = 1000;
/// A disconnect timeout that never expires in practice. Only the club removes a player, so that all
/// peers agree on when it happens.
const NEVER: Duration = Duration::from_secs(30 * 24 * 3600);

/// The types that ggrs uses for a match. A peer's address is its seat.
struct Peers;

impl ggrs::Config for Peers {
    type Input = Buttons;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Arc<Snapshot>;
    type Address = usize;
}

/// The queues of ggrs messages, each with the seat that it is from or for.
#[derive(Default)]
struct Queues {
    incoming: Vec<(usize, Message)>,
    outgoing: Vec<(usize, Message)>,
}

/// An in-memory socket for ggrs. The client carries its messages to and from the club.
#[derive(Clone, Default)]
struct Socket(Arc<Mutex<Queues>>);

impl Socket {
    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ggrs::NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, seat: &usize) {
        self.queues().outgoing.push((*seat, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        std::mem::take(&mut self.queues().incoming)
    }
}

/// Returns how many past ticks a machine may be given in place of one new tick.
pub(crate) fn room_to_catch_up(machine: &Machine) -> usize {
    let most = if machine.has_snapshots() { CATCH_UP_TICKS } else { MAX_BACKLOG_TO_CATCH_UP };
    most.saturating_sub(machine.backlog())
}

fn encode(value: &impl Serialize) -> String {
    BASE64_STANDARD.encode(postcard::to_stdvec(value).unwrap_or_default())
}

fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    postcard::from_bytes(&BASE64_STANDARD.decode(text).ok()?).ok()
}

/// The rollback session for one leg of a match.
pub struct Rollback {
    session: P2PSession<Peers>,
    socket: Socket,
    /// The seats that are playing. A seat's index in this list is its ggrs player handle.
    seats: Vec<usize>,
    own_handle: usize,
    /// The machine's tick count at ggrs's frame 0.
    first_tick: u32,
    /// The inputs of earlier legs that the machine has yet to play.
    past: Box<dyn Iterator<Item = TickInput>>,
    /// The inputs that can no longer change, since the start of the match.
    confirmed: History,
    /// The inputs of the ticks after the confirmed ones, which may still be corrected.
    guessed_inputs: VecDeque<[SeatInput; MAX_SEATS]>,
    /// The tick count and hash of each state that is not yet confirmed.
    guessed_states: VecDeque<(u32, u64)>,
    /// The machine's tick count when the game asked for the match to end.
    ends_at: Option<u32>,
    /// The number of calls to `tick` for which this peer still slows down to let others catch up.
    yielding: u32,
    /// The seats that have stopped answering.
    silent: BTreeSet<usize>,
    /// The time at which the last ping was sent, on ggrs's clock.
    last_ping: Option<u128>,
    /// The seat whose state turned out to differ.
    pub desynced_from: Option<usize>,
    /// What runs the ticks, if the session is in lockstep.
    pub(crate) lockstep: Option<Lockstep>,
}

impl Rollback {
    /// Begins a leg that follows `past`. It must be given a machine on which no tick has run.
    pub fn new(past: History, seats: Vec<usize>, own_seat: usize) -> Result<Self, GgrsError> {
        let builder = SessionBuilder::new()
            .with_max_prediction_window(MAX_PREDICTED_TICKS)
            .with_input_delay(INPUT_DELAY_TICKS)
            .with_desync_detection_mode(DesyncDetection::On { interval: COMPARE_EVERY_TICKS });
        Self::start(builder, past, seats, own_seat)
    }

    /// Begins a leg as [`Self::new`] does, but in lockstep.
    pub(crate) fn in_lockstep(
        machine: &Machine,
        past: History,
        seats: Vec<usize>,
        own_seat: usize,
    ) -> Result<Self, GgrsError> {
        let builder = SessionBuilder::new()
            .with_max_prediction_window(0)
            .with_input_delay(LOCKSTEP_DELAY_TICKS);
        let lockstep = Some(Lockstep::new(machine));
        Ok(Self { lockstep, ..Self::start(builder, past, seats, own_seat)? })
    }

    fn start(
        builder: SessionBuilder<Peers>,
        past: History,
        seats: Vec<usize>,
        own_seat: usize,
    ) -> Result<Self, GgrsError> {
        let mut builder = builder
            .with_num_players(seats.len())?
            .with_fps(TICKS_PER_SECOND as usize)?
            .with_disconnect_timeout(NEVER);
        for (handle, &seat) in seats.iter().enumerate() {
            let player =
                if seat == own_seat { PlayerType::Local } else { PlayerType::Remote(seat) };
            builder = builder.add_player(player, handle)?;
        }
        let socket = Socket::default();
        Ok(Self {
            session: builder.start_p2p_session(socket.clone())?,
            socket,
            own_handle: seats.iter().position(|&seat| seat == own_seat).unwrap_or_default(),
            seats,
            first_tick: past.ticks(),
            past: Box::new(past.clone().into_inputs()),
            confirmed: past,
            guessed_inputs: VecDeque::new(),
            guessed_states: VecDeque::new(),
            ends_at: None,
            yielding: 0,
            silent: BTreeSet::new(),
            last_ping: None,
            desynced_from: None,
            lockstep: None,
        })
    }

    /// Queues a peer's packet for ggrs, dropping implausible or surplus messages. That is like
    /// packet loss, so an honest peer sends them again.
    pub fn receive(&mut self, from: usize, packet: &str) {
        let messages: Vec<Message> = decode(packet).unwrap_or_default();
        let mirrors: Vec<PeerMessage> = decode(packet).unwrap_or_default();
        let frame = self.session.current_frame();
        let plausible = (messages.into_iter().zip(mirrors))
            .filter(|(_, mirror)| mirror.is_plausible(frame, self.last_ping));
        let incoming = &mut self.socket.queues().incoming;
        incoming.extend(plausible.map(|(message, _)| (from, message)));
        // Keep the newest messages, since each holds all the inputs that are not yet acknowledged.
        let waiting = incoming.iter().filter(|(seat, _)| *seat == from).count();
        let surplus = waiting.saturating_sub(MAX_WAITING_MESSAGES);
        incoming.extract_if(.., |(seat, _)| *seat == from).take(surplus).for_each(drop);
    }

    /// Takes the outgoing messages, as one packet for each seat that has any.
    pub fn take_packets(&mut self) -> Vec<(usize, String)> {
        let outgoing = std::mem::take(&mut self.socket.queues().outgoing);
        let packet = |&seat: &usize| {
            let messages: Vec<_> =
                outgoing.iter().filter(|(to, _)| *to == seat).map(|(_, message)| message).collect();
            (!messages.is_empty()).then(|| (seat, encode(&messages)))
        };
        let packets: Vec<_> = self.seats.iter().filter_map(packet).collect();
        let sent =
            packets.iter().filter_map(|(_, packet)| decode::<Vec<PeerMessage>>(packet)).flatten();
        self.last_ping = sent.filter_map(|mirror| mirror.ping()).next_back().or(self.last_ping);
        packets
    }

    /// Corrects any wrong predictions and runs one tick, unless it must wait for a peer. `confirm`
    /// is called with the tick count and hash of each state that has become final.
    pub fn tick(
        &mut self,
        machine: &mut Machine,
        held: Buttons,
        mut confirm: impl FnMut(u32, u64),
    ) {
        if let Some(lockstep) = &mut self.lockstep {
            lockstep.run_answered(machine);
        }
        if machine.ticks() < self.first_tick {
            return self.catch_up(machine);
        } else if machine.backlog() >= MAX_BACKLOG {
            return self.session.poll_remote_clients();
        }
        self.yielding = self.yielding.saturating_sub(1);
        if self.yielding % YIELD_EVERY_TICKS == 1 {
            return;
        }
        let requests = self
            .session
            .add_local_input(self.own_handle, held)
            .and_then(|()| self.session.advance_frame());
        // The only error is that the peers are still shaking hands.
        requests.into_iter().flatten().for_each(|request| self.carry_out(request, machine));
        let last_final = self.first_tick.saturating_add_signed(self.session.confirmed_frame() + 1);
        while let Some((ticks, hash)) =
            self.guessed_states.pop_front_if(|(ticks, _)| *ticks <= last_final)
        {
            confirm(ticks, hash);
            while self.confirmed.ticks() < ticks
                && let Some(inputs) = self.guessed_inputs.pop_front()
            {
                self.confirmed.push(inputs);
            }
        }
        for event in self.session.events() {
            match event {
                GgrsEvent::WaitRecommendation { skip_frames } => {
                    // The number depends on what the peer reports, so it is capped.
                    self.yielding = skip_frames.min(MAX_PREDICTED_TICKS as u32) * YIELD_EVERY_TICKS
                }
                GgrsEvent::NetworkInterrupted { addr, .. } => drop(self.silent.insert(addr)),
                GgrsEvent::NetworkResumed { addr } => drop(self.silent.remove(&addr)),
                GgrsEvent::DesyncDetected { addr, .. } | GgrsEvent::Disconnected { addr } => {
                    self.desynced_from = Some(addr)
                }
                _ => {}
            }
        }
    }

    /// Replays a batch of inputs from earlier legs, while still answering the peers.
    fn catch_up(&mut self, machine: &mut Machine) {
        self.session.poll_remote_clients();
        for _ in 0..room_to_catch_up(machine) {
            let Some(input) = self.past.next() else { return };
            self.advance(machine, &input);
        }
    }

    fn advance(&mut self, machine: &mut Machine, input: &TickInput) {
        if self.lockstep.is_some() {
            return machine.submit(input.clone());
        }
        machine.tick(input);
        if machine.requests().contains(&Request::EndMatch) {
            self.ends_at.get_or_insert(machine.ticks());
        }
    }

    fn carry_out(&mut self, request: GgrsRequest<Peers>, machine: &mut Machine) {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                let ticks = machine.ticks();
                let state = Arc::new(machine.snapshot());
                let hash = state.state_hash();
                cell.save(frame, Some(state), Some(hash.into()));
                self.guessed_states.retain(|(earlier, _)| *earlier < ticks);
                if ticks > self.confirmed.ticks() {
                    self.guessed_states.push_back((ticks, hash));
                }
            }
            GgrsRequest::LoadGameState { cell, .. } => {
                let state = cell.load().expect("ggrs loads only what it has had saved");
                machine.restore(&state).expect("it is this machine's own snapshot");
                self.ends_at.take_if(|ticks| *ticks > machine.ticks());
                let still_guessed = machine.ticks().saturating_sub(self.confirmed.ticks());
                self.guessed_inputs.truncate(still_guessed as usize);
            }
            GgrsRequest::AdvanceFrame { inputs } => {
                let mut input = TickInput::default();
                for (&seat, (held, _)) in self.seats.iter().zip(inputs) {
                    input.seats[seat] = SeatInput { present: true, held };
                }
                match self.lockstep {
                    Some(_) => self.confirmed.push(input.seats),
                    None => self.guessed_inputs.push_back(input.seats),
                }
                self.advance(machine, &input);
            }
        }
    }

    /// Returns the inputs that every peer has, or will have.
    pub fn confirmed(&self) -> &History {
        &self.confirmed
    }

    /// Returns whether the game has ended the match, on a tick that is confirmed.
    pub fn is_over(&self) -> bool {
        self.ends_at.is_some_and(|ticks| ticks <= self.confirmed.ticks())
            || self.lockstep.as_ref().is_some_and(|lockstep| lockstep.is_over)
    }

    /// Returns how many of this player's inputs the leg has used.
    pub(crate) fn inputs_used(&self) -> i32 {
        self.session.current_frame()
    }

    /// Returns whether the match is waiting for this seat, which has stopped answering.
    pub(crate) fn awaits(&self, seat: usize) -> bool {
        self.silent.contains(&seat)
    }

    pub(crate) fn is_starting(&self) -> bool {
        self.session.current_state() != ggrs::SessionState::Running
    }

    /// Returns the round-trip time to another seat, through the club.
    pub(crate) fn ping(&self, seat: usize) -> Option<Duration> {
        let stats =
            self.session.network_stats(self.seats.iter().position(|&other| other == seat)?).ok()?;
        Some(Duration::from_millis(stats.ping as u64))
    }
}
