//! One room, and the legs of its match. It knows nothing of the game.

use arcade_online::protocol::{
    Build, GAP_SECONDS, Options, PlayerId, Presence, Room, RoomSeat, ToPlayer,
};

use crate::clock::{Millis, SECOND};
use crate::club::{Done, deny};
use crate::secrets;

const MAX_OPTIONS: usize = 16;
pub(super) const MAX_WORD_BYTES: usize = 64;
/// Between matches nobody is held up, and a phone may be slow to reload.
const WAITING_GAP: Millis = 90 * SECOND;

#[derive(Clone, Copy)]
struct Watch {
    /// In a match, its last packet; otherwise when its presence changed.
    heard_at: Millis,
    has_state: bool,
}

#[derive(Default)]
pub(crate) struct Table {
    pub(super) room: Room,
    /// One for each seat.
    watches: Vec<Watch>,
    legs: u32,
    seed: u64,
    /// A leg that the players have yet to be told of.
    pub(super) new_leg: Option<ToPlayer>,
}

impl Table {
    pub(super) fn new(room: Room) -> Self {
        Self { room, ..Self::default() }
    }

    pub(super) fn seat(&mut self, player: PlayerId, name: String, now: Millis) {
        self.room.seats.push(RoomSeat {
            player,
            name,
            presence: Presence::Here,
            build: None,
            is_out: false,
        });
        self.watches.push(Watch { heard_at: now, has_state: false });
    }

    pub(super) fn hear(&mut self, seat: usize, now: Millis) {
        self.watches[seat].heard_at = now;
    }

    pub(super) fn excuse_delay(&mut self, delay: Millis, now: Millis) {
        for watch in &mut self.watches {
            watch.heard_at = now.min(watch.heard_at + delay);
        }
    }

    pub(super) fn set_presence(&mut self, seat: usize, presence: Presence, now: Millis) {
        self.room.seats[seat].presence = presence;
        if self.room.leg.is_none() || self.playing().count() == 1 {
            self.hear(seat, now);
        }
    }

    /// A new connection may be another device's, with another build.
    pub(super) fn reconnect(&mut self, seat: usize, now: Millis) {
        self.set_presence(seat, Presence::Here, now);
        if self.room.leg.is_none() {
            self.room.seats[seat].build = None;
        }
    }

    fn playing(&self) -> impl Iterator<Item = (&RoomSeat, &Watch)> {
        self.room.seats.iter().zip(&self.watches).filter(|(seat, _)| !seat.is_out)
    }

    /// Those who have been away for too long. A lone player has nobody to send packets to.
    pub(super) fn missing(&self, now: Millis) -> impl Iterator<Item = PlayerId> {
        let is_relaying = self.room.leg.is_some() && self.playing().count() > 1;
        let gap = if is_relaying { Millis::from(GAP_SECONDS) * SECOND } else { WAITING_GAP };
        self.playing()
            .filter(move |(seat, watch)| {
                (is_relaying || seat.presence == Presence::Gone) && now > watch.heard_at + gap
            })
            .map(|(seat, _)| seat.player)
    }

    /// During a match the seat stays, empty, and the rest begin a new leg.
    pub(super) fn unseat(&mut self, seat: usize) {
        self.room.seats[seat].is_out = true;
        if self.room.leg.is_some() { self.ask_for_state() } else { self.end_match() }
    }

    fn check_host(&self, seat: usize) -> Done {
        match self.room.leg {
            Some(_) => deny("The match has started."),
            None if seat > 0 => deny("Only the room's host can do that."),
            None => Ok(()),
        }
    }

    pub(crate) fn set_options(&mut self, seat: usize, options: Options) -> Done {
        self.check_host(seat)?;
        if options.len() > MAX_OPTIONS
            || options.iter().any(|(key, value)| key.len().max(value.len()) > MAX_WORD_BYTES)
        {
            return deny(format!(
                "A room has at most {MAX_OPTIONS} options, of {MAX_WORD_BYTES} bytes each."
            ));
        }
        self.room.options = options;
        self.room.seats.iter_mut().for_each(|seat| seat.build = None);
        Ok(())
    }

    pub(crate) fn ready(&mut self, seat: usize, options: &Options, build: Build) -> Done {
        if build.version.len().max(build.content.len()) > MAX_WORD_BYTES {
            return deny(format!("A build is named in at most {MAX_WORD_BYTES} bytes."));
        }
        if self.room.leg.is_none() && *options == self.room.options {
            self.room.seats[seat].build = Some(build);
        }
        Ok(())
    }

    pub(crate) fn start(&mut self, seat: usize, now: Millis) -> Done {
        self.check_host(seat)?;
        self.room.obstacle().map_or(Ok(()), deny)?;
        self.watches.iter_mut().for_each(|watch| watch.heard_at = now);
        self.seed = secrets::seed() as u64;
        self.begin_leg(None);
        Ok(())
    }

    pub(crate) fn rejoin(&mut self, seat: usize, now: Millis) {
        self.watches[seat] = Watch { heard_at: now, has_state: false };
        self.ask_for_state();
    }

    fn ask_for_state(&mut self) {
        self.room.wants_state = true;
        if !self.playing().any(|(_, watch)| watch.has_state) {
            self.end_match();
        }
    }

    /// The first answer stands. Whoever has asked for a state cannot also give it.
    pub(crate) fn go_on_from(&mut self, seat: usize, state: String) {
        if self.room.wants_state && self.watches[seat].has_state {
            self.begin_leg(Some(state));
        }
    }

    fn begin_leg(&mut self, state: Option<String>) {
        self.legs += 1;
        (self.room.leg, self.room.wants_state) = (Some(self.legs), false);
        self.watches.iter_mut().for_each(|watch| watch.has_state = true);
        self.new_leg =
            Some(ToPlayer::Leg { leg: self.legs, seed: self.seed, room: self.room.clone(), state });
    }

    pub(crate) fn end_match(&mut self) {
        (self.room.leg, self.room.wants_state) = (None, false);
        (self.room.seats, self.watches) =
            self.playing().map(|(seat, watch)| (seat.clone(), *watch)).unzip();
    }
}
