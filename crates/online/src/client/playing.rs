//! Runs the machine of the current online game.

use std::time::Duration;

use arcade_devices::{Buttons, InputEvent, Seat, TickInput};
use arcade_machine::{ButtonLatch, Game, Machine, Request};

use super::watching::{Feed, Watched};
use super::{Client, Event};
use crate::Status;
use crate::protocol::{GAP_SECONDS, Presence, RoomSeat, ToClub};
use crate::rollback::Rollback;

/// What the client is playing now.
pub(super) enum Playing {
    Nothing,
    /// A refereed game. It has no machine until the referee's briefing arrives.
    Refereed {
        game: Box<Game>,
        briefing: Option<String>,
        inbox: Vec<(Seat, InputEvent)>,
    },
    Match {
        leg: u32,
        rollback: Box<Rollback>,
        is_ending: bool,
        presses: Presses,
        feed: Feed,
    },
    /// Other players' match.
    Watching(Box<Watched>),
}

/// Buffers button presses, so that a tap is not lost during a match's frequent short waits.
#[derive(Default)]
pub(super) struct Presses {
    latch: ButtonLatch,
    /// The buttons that were offered for a tick that did not run. They are offered again.
    offered: Option<Buttons>,
}

impl Playing {
    pub(super) fn has_machine(&self) -> bool {
        !matches!(self, Self::Nothing | Self::Refereed { briefing: None, .. })
    }
}

impl Client {
    /// Returns whether a match is being played or watched. A match must keep ticking while a menu
    /// is open.
    pub fn is_in_match(&self) -> bool {
        matches!(self.playing, Playing::Match { .. } | Playing::Watching(_))
    }

    /// Tries to run one tick, without drawing, on the machine from the last [`Event::Play`]. The
    /// player's input is the first seat of `input`. A match may wait for a peer instead, or roll
    /// back to correct a prediction.
    pub fn tick(&mut self, machine: &mut Machine, mut input: TickInput) {
        match &mut self.playing {
            Playing::Nothing => {}
            Playing::Refereed { inbox, .. } => {
                input.events.append(inbox);
                machine.tick(&input);
                for request in machine.requests() {
                    if let Request::Send(json) = request
                        && let Ok(message) = serde_json::from_str(json)
                    {
                        self.send(ToClub::Tell { message });
                    }
                }
            }
            Playing::Match { rollback, presses: Presses { latch, offered }, .. } => {
                latch.report(input.seats[0].held);
                let held = offered.unwrap_or_else(|| latch.next_tick());
                let before = rollback.inputs_used();
                rollback.tick(machine, held, |_, _| {});
                *offered = (rollback.inputs_used() == before).then_some(held);
            }
            Playing::Watching(watched) => watched.spectator.tick(machine),
        }
    }

    /// Sends what this frame's ticks queued for the other players and the watchers. It also ends
    /// the match if the game is over or the peers' states differ.
    pub fn flush(&mut self) {
        self.report_lockstep_result();
        self.feed_watchers();
        self.stop_watching_at_end();
        let is_connected = *self.status() == Status::In;
        let Playing::Match { leg, rollback, is_ending, .. } = &mut self.playing else { return };
        let leg = *leg;
        let packets = rollback.take_packets();
        if !packets.is_empty() {
            self.connection.send(&ToClub::Relay { leg, packets });
        }
        let was_ending = std::mem::replace(
            is_ending,
            is_connected && (rollback.is_over() || rollback.desynced_from.is_some()),
        );
        if *is_ending && !was_ending {
            self.connection.send(&ToClub::EndMatch { leg });
            let other = rollback.desynced_from.and_then(|seat| self.room.as_ref()?.seats.get(seat));
            self.events.extend(other.map(|other| {
                Event::Problem(format!(
                    "Your game and {}'s came to differ, so the match has ended.",
                    other.name
                ))
            }));
        }
    }

    /// Sends the club the score of a cartridge's match, or tells the player why it has stopped.
    fn report_lockstep_result(&mut self) {
        let Playing::Match { rollback, .. } = &mut self.playing else { return };
        let Some(result) = rollback.lockstep.as_mut().and_then(|it| it.result.take()) else {
            return;
        };
        let sent = result.and_then(|replay| {
            self.send_replay(&replay).map_err(|cause| format!("The score was not sent: {cause}."))
        });
        self.events.extend(sent.err().map(Event::Problem));
    }

    /// Returns a message for the player if the match is waiting or the connection is lost.
    pub fn hold_up(&self) -> Option<String> {
        if self.me.is_some() && matches!(self.status(), Status::Connecting(_)) {
            return Some("The connection to the club is lost. Trying again…".into());
        }
        if let Playing::Watching(watched) = &self.playing {
            return watched
                .spectator
                .is_catching_up()
                .then(|| "Catching up with the match…".into());
        }
        let Playing::Match { rollback, .. } = &self.playing else { return None };
        let missing = self.peers().find_map(|(index, seat)| match seat.presence {
            Presence::Hidden | Presence::Gone => Some((seat, seat.presence.explain())),
            _ => rollback.awaits(index).then_some((seat, "is not answering")),
        });
        match missing {
            Some((seat, why)) => Some(format!(
                "{} {why}. The match waits for up to {GAP_SECONDS} seconds.",
                seat.name
            )),
            None => rollback.is_starting().then(|| "Getting everyone in step…".into()),
        }
    }

    /// Returns the seat, name and round-trip time of each other player in the match.
    pub fn pings(&self) -> Vec<(usize, &str, Option<Duration>)> {
        let Playing::Match { rollback, .. } = &self.playing else { return vec![] };
        self.peers()
            .map(|(index, seat)| (index, seat.name.as_str(), rollback.ping(index)))
            .collect()
    }

    fn peers(&self) -> impl Iterator<Item = (usize, &RoomSeat)> {
        let seats = self.room.iter().flat_map(|room| room.seats.iter().enumerate());
        seats.filter(|(_, seat)| !seat.is_out && Some(seat.player) != self.me().map(|me| me.id))
    }
}
