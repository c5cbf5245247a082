//! The state of one room and its match. It knows nothing of the game that is played. A match is
//! split into legs, and a new leg begins when a player leaves or rejoins.

use std::collections::BTreeSet;

use arcade_online::protocol::{
    Build, GAP_SECONDS, ItemId, LEVEL_OPTION, MAX_PACKED_LEVEL_BYTES, Options, Room, RoomSeat,
    level_hash,
};

use super::watching::Audience;
use crate::core::prelude::*;

const MAX_OPTIONS: usize = 16;
pub(super) const MAX_FIELD_BYTES: usize = 64;
/// How long a disconnected player keeps their seat while no packets are being relayed. It is long
/// because nobody is held up then, and a phone may be slow to reload.
const SEAT_KEPT_FOR: Millis = 90 * SECOND;

#[derive(Clone, Copy)]
struct SeatState {
    /// When the seat's last packet arrived or, outside a match, when its presence last changed.
    heard_at: Millis,
    has_state: bool,
    /// Whether the player found the room in the lobby's list.
    is_from_lobby: bool,
}

#[derive(Default)]
pub(crate) struct RoomState {
    pub(super) room: Room,
    /// The state of each seat, in the same order as `room.seats`.
    seat_states: Vec<SeatState>,
    /// The level that the host has shared, which the club passes on without reading it, or else the
    /// work of `item`. It is empty if there is neither.
    pub(super) level: String,
    /// The item of the shelf that the room plays.
    pub(super) item: Option<ItemId>,
    /// The members who have been invited here.
    pub(super) guests: BTreeSet<PlayerId>,
    /// The members whom the host has sent away.
    pub(super) sent_away: BTreeSet<PlayerId>,
    pub(super) audience: Audience,
    legs: u32,
    pub(super) seed: u64,
    /// The message that announces a new leg, until it has been sent to the players.
    pub(super) new_leg: Option<ToPlayer>,
}

impl RoomState {
    pub(super) fn new(room: Room) -> Self {
        Self { room, ..Self::default() }
    }

    pub(super) fn seat(
        &mut self,
        player: PlayerId,
        name: String,
        is_from_lobby: bool,
        now: Millis,
    ) {
        let seat = RoomSeat { player, name, presence: Presence::Here, build: None, is_out: false };
        self.room.seats.push(seat);
        self.seat_states.push(SeatState { heard_at: now, has_state: false, is_from_lobby });
    }

    pub(super) fn hear(&mut self, seat: usize, now: Millis) {
        self.seat_states[seat].heard_at = now;
    }

    pub(super) fn excuse_delay(&mut self, delay: Millis, now: Millis) {
        for seat_state in &mut self.seat_states {
            seat_state.heard_at = now.min(seat_state.heard_at + delay);
        }
    }

    pub(super) fn set_presence(&mut self, seat: usize, presence: Presence, now: Millis) {
        self.room.seats[seat].presence = presence;
        if self.room.leg.is_none() || self.playing().count() == 1 {
            self.hear(seat, now);
        }
    }

    /// Marks a player as back. Outside a match it also clears their build, because the new
    /// connection may come from another device with a different one.
    pub(super) fn reconnect(&mut self, seat: usize, now: Millis) {
        self.set_presence(seat, Presence::Here, now);
        if self.room.leg.is_none() {
            self.room.seats[seat].build = None;
        }
    }

    fn playing(&self) -> impl Iterator<Item = (&RoomSeat, &SeatState)> {
        self.room.seats.iter().zip(&self.seat_states).filter(|(seat, _)| !seat.is_out)
    }

    /// Lists the players who have been away for too long. Silence counts only in a match of two or
    /// more, because a lone player has nobody to send packets to.
    pub(super) fn missing(&self, now: Millis) -> impl Iterator<Item = PlayerId> {
        let is_relaying = self.room.leg.is_some() && self.playing().count() > 1;
        let gap = if is_relaying { Millis::from(GAP_SECONDS) * SECOND } else { SEAT_KEPT_FOR };
        self.playing()
            .filter(move |(seat, seat_state)| {
                (is_relaying || seat.presence == Presence::Gone) && now > seat_state.heard_at + gap
            })
            .map(|(seat, _)| seat.player)
    }

    /// Removes a player. During a match their seat stays, empty, and the others begin a new leg.
    pub(super) fn unseat(&mut self, seat: usize) {
        self.room.seats[seat].is_out = true;
        if self.room.leg.is_some() { self.ask_for_state() } else { self.end_match() }
    }

    fn check_host(&self, seat: usize) -> Result {
        match self.room.leg {
            Some(_) => deny("The match has started."),
            None if seat > 0 => deny("Only the room's host can do that."),
            None => Ok(()),
        }
    }

    pub(crate) fn set_options(&mut self, seat: usize, options: Options) -> Result {
        self.check_host(seat)?;
        if options.len() > MAX_OPTIONS
            || options.iter().any(|(key, value)| key.len().max(value.len()) > MAX_FIELD_BYTES)
        {
            return deny(format!(
                "A room has at most {MAX_OPTIONS} options, of {MAX_FIELD_BYTES} bytes each."
            ));
        }
        self.room.options = options;
        self.room.seats.iter_mut().for_each(|seat| seat.build = None);
        Ok(())
    }

    pub(super) fn set_level(&mut self, seat: usize, level: String) -> Result {
        self.check_host(seat)?;
        if self.item.is_some() {
            return deny("This room plays something from the club's shelf.");
        } else if level.len() > MAX_PACKED_LEVEL_BYTES {
            return deny(format!("A room's level is at most {MAX_PACKED_LEVEL_BYTES} bytes."));
        }
        let stranger = self.playing().skip(1).find(|(_, seat_state)| seat_state.is_from_lobby);
        if let Some((RoomSeat { name, .. }, _)) = stranger.filter(|_| !level.is_empty()) {
            return deny(format!(
                "{name} came in from the lobby, where only approved levels are played. Publish your \
                 level, or choose it in a new room and invite them there."
            ));
        }
        self.level = level;
        Ok(())
    }

    /// Returns whether the lobby lists the room. It does not if the room has a level of its host's
    /// own, since the owner has not approved that level.
    pub(super) fn is_listed(&self) -> bool {
        self.level.is_empty() || self.item.is_some()
    }

    /// Keeps another player who is in the room from coming back to it.
    pub(super) fn bar(&mut self, seat: usize, player: PlayerId) -> Result {
        self.check_host(seat)?;
        if self.room.seat_of(player).is_none_or(|other| other == seat) {
            return deny("They are not in your room.");
        }
        self.sent_away.insert(player);
        Ok(())
    }

    /// Makes the room's options name its level, or none. Everyone must then get ready again.
    pub(super) fn name_level(&mut self) {
        self.room.options.remove(LEVEL_OPTION);
        if !self.level.is_empty() {
            self.room.options.insert(LEVEL_OPTION.into(), level_hash(&self.level));
        }
        self.room.seats.iter_mut().for_each(|seat| seat.build = None);
    }

    pub(crate) fn ready(&mut self, seat: usize, options: &Options, build: Build) -> Result {
        if build.version.len().max(build.content.len()) > MAX_FIELD_BYTES {
            return deny(format!("A build is named in at most {MAX_FIELD_BYTES} bytes."));
        }
        if self.room.leg.is_none() && *options == self.room.options {
            self.room.seats[seat].build = Some(build);
        }
        Ok(())
    }

    pub(crate) fn start(&mut self, seat: usize, now: Millis) -> Result {
        self.check_host(seat)?;
        self.room.obstacle().map_or(Ok(()), deny)?;
        self.seat_states.iter_mut().for_each(|seat_state| seat_state.heard_at = now);
        self.seed = secrets::seed() as u64;
        self.begin_leg(None);
        Ok(())
    }

    pub(crate) fn rejoin(&mut self, seat: usize, now: Millis) {
        self.hear(seat, now);
        self.seat_states[seat].has_state = false;
        self.ask_for_state();
    }

    fn ask_for_state(&mut self) {
        self.room.wants_state = true;
        if !self.playing().any(|(_, seat_state)| seat_state.has_state) {
            self.end_match();
        }
    }

    /// Begins a new leg from the game state that a player has sent. Only the first state to arrive
    /// is used, and a player who has asked for a state cannot supply it.
    pub(crate) fn continue_from(&mut self, seat: usize, state: String) {
        if self.room.wants_state && self.seat_states[seat].has_state {
            self.begin_leg(Some(state));
        }
    }

    fn begin_leg(&mut self, state: Option<String>) {
        self.legs += 1;
        self.room.leg = Some(self.legs);
        self.room.wants_state = false;
        self.seat_states.iter_mut().for_each(|seat_state| seat_state.has_state = true);
        self.new_leg =
            Some(ToPlayer::Leg { leg: self.legs, seed: self.seed, room: self.room.clone(), state });
    }

    pub(crate) fn end_match(&mut self) {
        self.room.leg = None;
        self.room.wants_state = false;
        let (seats, seat_states) =
            self.playing().map(|(seat, seat_state)| (seat.clone(), *seat_state)).unzip();
        self.room.seats = seats;
        self.seat_states = seat_states;
    }
}
