//! Lets members watch a match. The room's host sends its inputs, and the club passes them on.

use std::collections::BTreeSet;

use super::room_state::RoomState;
use super::rooms::room_code;
use super::{Hub, encode};
use crate::core::prelude::*;

const MAX_WATCHERS: usize = 32;
/// The least time between two requests for a whole match's inputs, so that watchers cannot make the
/// host go over its rate limit.
const ASK_EVERY: Millis = 2 * SECOND;
/// How often a host is asked before the new watchers are told that the match cannot be watched.
const MAX_REQUESTS: u32 = 15;

/// The members who are watching one room's match.
#[derive(Default)]
pub(super) struct Audience {
    pub(super) watchers: BTreeSet<PlayerId>,
    /// The watchers who have yet to get the match from its start.
    newcomers: BTreeSet<PlayerId>,
    next_request: Millis,
    unanswered_requests: u32,
}

impl Hub {
    pub(crate) fn watch_room(
        &mut self,
        player: PlayerId,
        typed: &str,
        is_from_lobby: bool,
    ) -> Result {
        let code = room_code(typed);
        let room_state = self.find_room(&code, player, is_from_lobby)?;
        let watchers = &room_state.audience.watchers;
        if room_state.room.leg.is_none() {
            return deny(format!("Room {code} is between matches."));
        } else if room_state.room.seat_of(player).is_some() {
            return deny("You are playing in that match.");
        } else if watchers.len() >= MAX_WATCHERS && !watchers.contains(&player) {
            return deny(format!("{MAX_WATCHERS} members are watching that match already."));
        }
        self.enter(player, None);
        self.watched_codes.insert(player, code.clone());
        self.change(&code, |room_state| room_state.audience.watchers.insert(player));
        self.start_watcher(&code, player);
        Ok(())
    }

    /// Sends a watcher all that they need to begin the current leg, apart from its inputs.
    fn start_watcher(&mut self, code: &str, player: PlayerId) {
        let Some(room_state) = self.rooms.get_mut(code) else { return };
        room_state.audience.newcomers.insert(player);
        let watching =
            ToPlayer::Watching { room: Some(room_state.room.clone()), seed: room_state.seed };
        self.send_level(code, player);
        self.send(player, &watching);
    }

    /// Starts a room's watchers again, because a new leg may not keep the old one's last inputs.
    pub(super) fn restart_watchers(&mut self, code: &str) {
        let watchers = self.rooms.get(code).map(|it| it.audience.watchers.clone());
        watchers.into_iter().flatten().for_each(|player| self.start_watcher(code, player));
    }

    /// Returns watchers to the lobby, because their match has ended.
    pub(super) fn dismiss(&mut self, audience: Audience) {
        for player in audience.watchers {
            self.watched_codes.remove(&player);
            self.send(player, &ToPlayer::Watching { room: None, seed: 0 });
        }
    }

    pub(super) fn stop_watching(&mut self, player: PlayerId) {
        if let Some(code) = self.watched_codes.remove(&player) {
            self.change(&code, |RoomState { audience, .. }| {
                audience.watchers.remove(&player);
                audience.newcomers.remove(&player);
            });
            self.send(player, &ToPlayer::Watching { room: None, seed: 0 });
        }
    }

    /// Tells each room's players how many are watching, and asks its host for what new watchers
    /// need. It runs on a timer, so that watchers who come and go cannot flood the players.
    pub(super) fn serve_watchers(&mut self, now: Millis) {
        let is_watched = |it: &&RoomState| it.room.watchers > 0 || !it.audience.watchers.is_empty();
        let codes: Vec<_> =
            self.rooms.values().filter(is_watched).map(|it| it.room.code.clone()).collect();
        for code in codes {
            self.change(&code, |it| it.room.watchers = it.audience.watchers.len());
            self.request_inputs(&code, now);
        }
    }

    fn request_inputs(&mut self, code: &str, now: Millis) {
        let Some(RoomState { room, audience, .. }) = self.rooms.get_mut(code) else { return };
        let Some((leg, host)) = room.leg.zip(room.host().map(|host| host.player)) else { return };
        if audience.newcomers.is_empty() || now < audience.next_request {
            return;
        }
        audience.next_request = now + ASK_EVERY;
        audience.unanswered_requests += 1;
        if audience.unanswered_requests <= MAX_REQUESTS {
            return self.send(host, &ToPlayer::SendInputs { leg });
        }
        audience.unanswered_requests = 0;
        for player in audience.newcomers.clone() {
            self.stop_watching(player);
            let text = "That match cannot be watched, because its host does not send it.".into();
            self.send(player, &ToPlayer::News { text });
        }
    }

    /// Passes a host's inputs on: a whole match to the new watchers, and the rest to the others.
    pub(crate) fn pass_inputs(&mut self, player: PlayerId, leg: u32, from: u32, inputs: String) {
        let room_state = self.codes.get(&player).and_then(|code| self.rooms.get_mut(code));
        let Some(RoomState { room, audience, .. }) = room_state else { return };
        if room.leg != Some(leg) || room.host().is_none_or(|host| host.player != player) {
            return;
        }
        if from == 0 {
            audience.unanswered_requests = 0;
        }
        let receivers = match from {
            0 => std::mem::take(&mut audience.newcomers),
            _ => &audience.watchers - &audience.newcomers,
        };
        let text = encode(&ToPlayer::Inputs { leg, from, inputs });
        for online in receivers.iter().filter_map(|watcher| self.online.get(watcher)) {
            online.outbox.send_text(text.clone());
        }
    }
}
