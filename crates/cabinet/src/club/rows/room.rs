//! A room between matches.

use arcade_machine::{Game, Online, SettingKind};
use arcade_online::Client;
use arcade_online::protocol::{Member, Presence, Room};

use crate::club::{ClubScreen, Job, Page, Visit};

impl ClubScreen {
    pub(super) fn show_room(&mut self, client: &Client, visit: &Visit, room: &Room, game: Game) {
        let Some(Online::Match { options, .. }) = game.online else { return };
        self.title = format!("Room {}", room.code);
        let host = room.host().map_or("", |host| &host.name);
        let state = match (room.leg, room.obstacle()) {
            (Some(_), _) => "Going back into the match…".into(),
            (None, Some(obstacle)) => obstacle,
            (None, None) if client.is_host() => "Everyone is ready.".into(),
            (None, None) => format!("Waiting for {host} to start."),
        };
        self.note =
            format!("{}, for up to {}. {}.\n{state}", game.title, room.capacity, self.pings);
        let link = self.show_card(
            "Friends open this link",
            client,
            visit,
            &format!("?room={}", room.code),
        );
        if client.is_host() {
            self.add("Start the match", Job::Start);
        }
        for (seat, number) in room.seats.iter().zip(1..) {
            let state = match seat.presence {
                Presence::Hidden => "in another tab",
                Presence::Gone => "connection lost",
                _ if number == 1 => "host",
                _ => "ready",
            };
            self.add_with(format!("P{number} {}", seat.name), state, Job::Nothing);
        }
        for (index, option) in options.iter().enumerate() {
            let SettingKind::Choice([usual, ..]) = option.kind else { continue };
            let value = room.options.get(option.key).map_or(*usual, String::as_str);
            let job = if client.is_host() { Job::StepOption(game, index) } else { Job::Nothing };
            self.add_with(option.menu_label.unwrap_or(option.key), value, job).is_stepped =
                client.is_host();
        }
        self.add("Invite someone here", Job::Open(Page::Guests));
        self.add("Copy the link", Job::Copy(link));
    }

    pub(super) fn show_guests(&mut self, client: &Client, game: Game) {
        self.title = "Invite".into();
        let is_outside =
            |member: &&Member| client.room().is_some_and(|room| room.seat_of(member.id).is_none());
        for member in client.others().filter(|member| member.is_here).filter(is_outside) {
            self.add(&member.name, Job::Invite(member.id, game));
        }
        self.note = if self.lines.is_empty() {
            "Nobody else is here. Send them the room's link."
        } else {
            "Whom to ask in?"
        }
        .into();
    }
}
