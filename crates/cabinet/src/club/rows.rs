//! What each of the club's screens says and lists.

use arcade_machine::{Catalog, Game, Online, SettingKind};
use arcade_online::protocol::{Member, Presence, Reason, Room};
use arcade_online::{Client, Credentials, Status};
use bevy::prelude::*;

use super::{ClubScreen, Job, Page, Topic, Visit};
use crate::navigation::Navigation;
use crate::platform;
use crate::play::Opening;
use crate::save::Shown;
use crate::ui::Line;

const WITHHELD: &str = "This page is on plain HTTP, so the browser withholds the microphone, your location, serial ports and offline use. All else works.";

pub(super) fn list_rows(
    (visit, catalog, opening): (NonSend<Visit>, Res<Catalog>, Res<Opening>),
    (mut screen, mut navigation): (ResMut<ClubScreen>, ResMut<Navigation>),
) {
    let screen = &mut *screen;
    let member = visit
        .client
        .as_ref()
        .filter(|client| client.me().is_some() && !matches!(client.status(), Status::Refused(..)));
    screen.hold_up = member.and_then(Client::hold_up);
    screen.pings = member.map(pings).unwrap_or_default();
    screen.summary = member.map(|client| match client.invitations().len() {
        0 => format!("{} here", client.count_here()),
        1 => "1 invitation".into(),
        count => format!("{count} invitations"),
    });
    let Some(page) = navigation.club_page() else { return };
    let (old_title, old_lines) =
        (std::mem::take(&mut screen.title), std::mem::take(&mut screen.lines));
    (screen.note, screen.is_problem, screen.jobs, screen.card) = default();
    match (page, member) {
        (Page::Question, _) => screen.show_question(),
        (_, None) => screen.show_door(&visit, opening.0.hosting.is_some()),
        (Page::Home, Some(client)) => screen.show_lobby(client, &visit, &catalog),
        (Page::Member(id), Some(client)) => screen.show_member(client, id, &catalog),
        (Page::More, Some(client)) => screen.show_more(client, &visit),
        (Page::Token, Some(client)) => screen.show_token(client, &visit),
        (Page::Room | Page::Guests, Some(client)) => {
            let room = client.room().and_then(|room| Some((room, catalog.find(&room.game).ok()?)));
            match room {
                Some((room, game)) if page == Page::Room => {
                    screen.show_room(client, &visit, room, game)
                }
                Some((_, game)) => screen.show_guests(client, game),
                None => {}
            }
        }
    }
    if let Some(hold_up) = screen.hold_up.clone().filter(|_| page != Page::Question) {
        (screen.note, screen.is_problem) = (hold_up, true);
    }
    let (same_page, is_same) =
        (screen.shown_page.replace(page) == Some(page), old_title == screen.title);
    // Invitations and members come and go, and must not slide another row under the focus.
    let followed = |focus: usize| match old_lines.get(focus) {
        Some(old) => screen.lines.iter().position(|line| line.label == old.label).unwrap_or(focus),
        None => screen.lines.len(),
    };
    let focus = navigation.focused_index();
    navigation.set_rows(screen.lines.len());
    if same_page {
        navigation.focus(if is_same { followed(focus) } else { 0 });
    }
}

fn pings(client: &Client) -> String {
    let millis = |ping: Option<std::time::Duration>| {
        ping.map_or("…".into(), |ping| format!("{} ms", ping.as_millis()))
    };
    match &client.pings()[..] {
        [] => format!("Ping {}", millis(client.ping())),
        peers => peers
            .iter()
            .map(|(seat, name, ping)| format!("P{} {name} {}", seat + 1, millis(*ping)))
            .collect::<Vec<_>>()
            .join("\n"),
    }
}

/// The address to give to others, which for a hosted club is not the one in use here.
fn public_address(client: &Client, visit: &Visit) -> Option<String> {
    let hosting = visit.hosting.as_ref().filter(|hosting| hosting.is_at(client.address()));
    let own = (!client.address().is_loopback()).then(|| client.address().to_string());
    hosting.and_then(|hosting| hosting.shared_at.clone()).or(own)
}

fn online_games(catalog: &Catalog) -> impl Iterator<Item = Game> {
    catalog.games().iter().copied().filter(|game| game.online.is_some())
}

fn whereabouts(member: &Member, catalog: &Catalog) -> &'static str {
    match member.game.as_ref().and_then(|id| catalog.find(id).ok()) {
        Some(game) => game.title,
        None if member.is_here => "here",
        None => "away",
    }
}

impl ClubScreen {
    fn add(&mut self, label: impl Into<String>, job: Job) -> &mut Line {
        self.jobs.push(job);
        self.lines.push(Line { label: label.into(), ..default() });
        self.lines.last_mut().expect("one has just been added")
    }

    fn add_with(
        &mut self,
        label: impl Into<String>,
        value: impl Into<String>,
        job: Job,
    ) -> &mut Line {
        let line = self.add(label, job);
        line.value = Some(Shown::Text(value.into()));
        line
    }

    /// Gives the link that it shows.
    fn show_card(&mut self, heading: &str, client: &Client, visit: &Visit, tail: &str) -> String {
        let public = public_address(client, visit);
        let heading = if public.is_some() { heading } else { "Only this computer can open" };
        let link = public.unwrap_or(client.address().to_string()) + tail;
        self.card = Some((heading.into(), link.clone()));
        link
    }

    fn show_question(&mut self) {
        let Some(question) = &self.question else { return };
        let (title, hint, _) = question.topic.words();
        (self.title, self.is_problem) = (title.into(), question.complaint.is_some());
        self.note = question.complaint.clone().unwrap_or(hint.into());
        self.add("OK", Job::Answer);
    }

    fn show_door(&mut self, visit: &Visit, can_host: bool) {
        let Some((link, _)) = &visit.destination else {
            self.title = "Play together".into();
            self.note =
                "A club is a small server that friends share, from the desktop or a browser."
                    .into();
            for sign_in in self.sign_ins.clone() {
                let (label, club) =
                    (format!("{} at {}", sign_in.name, sign_in.club_name), sign_in.club.clone());
                self.add(label, Job::SignIn(sign_in)).detail = Some(club);
            }
            self.add("Join a club", Job::Ask(Topic::Address));
            if can_host {
                self.add(
                    if visit.hosting.is_some() { "Back to your own club" } else { "Host a club" },
                    Job::Host,
                );
            }
            return;
        };
        (self.title, self.note) =
            ("Sign in".into(), format!("You are invited to the club at {}", link.club));
        match visit.client.as_ref().map(|client| (client.status(), client.credentials())) {
            Some((Status::Refused(reason, text), credentials)) => {
                (self.note, self.is_problem) = (text.clone(), true);
                match (reason, credentials) {
                    (Reason::Name | Reason::JoinCode, _) => {}
                    (Reason::Token, Credentials::Token(token)) => {
                        self.add("Sign in with a token", Job::Ask(Topic::Token));
                        self.add("Join as someone new", Job::Ask(Topic::Name));
                        self.add("Forget the old token", Job::Forget(token.clone()));
                        self.add("Another club", Job::LeaveClub);
                        return;
                    }
                    (Reason::Replaced, _) => _ = self.add("Play here instead", Job::Retry),
                    _ => _ = self.add("Try again", Job::Retry),
                }
            }
            Some((status, _)) => {
                (self.title, self.note) = ("Connecting".into(), format!("Calling {}", link.club));
                if let Status::Connecting(Some(cause)) = status {
                    let is_blocked = platform::is_https_page()
                        && !link.club.is_secure()
                        && !link.club.is_loopback();
                    let advice = if is_blocked {
                        "An HTTPS page may not call a plain club: open its own address."
                    } else {
                        "Trying again…"
                    };
                    (self.note, self.is_problem) =
                        (format!("{} cannot be reached ({cause}). {advice}", link.club), true);
                }
                self.add("Cancel", Job::LeaveClub);
                return;
            }
            None => {}
        }
        self.add("Choose a name", Job::Ask(Topic::Name));
        self.add("Sign in with a token", Job::Ask(Topic::Token));
        self.add("Another club", Job::LeaveClub);
    }

    fn show_lobby(&mut self, client: &Client, visit: &Visit, catalog: &Catalog) {
        let name = client.me().map_or("", |me| &me.name);
        self.title = client.club_name().into();
        self.note = format!("You are {name}. {} here. {}.", client.count_here(), self.pings);
        if platform::is_insecure_page() {
            self.note += &format!("\n{WITHHELD}");
        }
        self.show_card("Friends open this link", client, visit, "");
        for invitation in client.invitations() {
            let title = catalog.find(&invitation.game).map_or("", |game| game.title);
            self.add_with(
                format!("★ {} invites you", invitation.from),
                title,
                Job::Accept(invitation.clone()),
            );
        }
        for game in online_games(catalog) {
            let is_match = matches!(game.online, Some(Online::Match { .. }));
            self.add_with(
                game.title,
                if is_match { "open a room" } else { "play" },
                Job::Play(game),
            );
        }
        self.add("Join a room by its code", Job::Ask(Topic::RoomCode));
        let hosting = visit.hosting.as_ref().filter(|hosting| hosting.is_at(client.address()));
        if let Some(hosting) = hosting {
            self.add("Share on this network", Job::Share).value =
                Some(Shown::Switch(hosting.shared_at.is_some()));
        }
        self.add("More", Job::Open(Page::More));
        for member in client.others() {
            self.add_with(
                format!("{} {}", if member.is_here { '●' } else { '○' }, member.name),
                whereabouts(member, catalog),
                Job::Open(Page::Member(member.id)),
            );
        }
    }

    fn show_more(&mut self, client: &Client, visit: &Visit) {
        self.title = "More".into();
        let link = self.show_card("Friends open this link", client, visit, "");
        self.note = "Your location goes only to this club, only with your captures, and only while its switch is on.".into();
        self.add("Copy the link", Job::Copy(link));
        self.add("Scoreboard page", Job::Browse(format!("{}scores", client.address())));
        self.add("Your token", Job::Open(Page::Token));
        match (platform::IS_DESKTOP, platform::is_insecure_page()) {
            (true, _) => self.note = "Captures made on the desktop keep no location.".into(),
            (_, true) => self.note = WITHHELD.into(),
            _ => {
                self.add("Captures keep my location", Job::Locate).value =
                    Some(Shown::Switch(visit.shares_location))
            }
        }
        if let Some(hosting) =
            visit.hosting.as_ref().filter(|hosting| hosting.is_at(client.address()))
        {
            self.add("Owner's page", Job::Browse(hosting.club.owner_link()));
            self.add("Stop hosting", Job::StopHosting);
        }
        self.add("Leave the club", Job::LeaveClub);
    }

    fn show_member(&mut self, client: &Client, id: i64, catalog: &Catalog) {
        let Some(member) = client.others().find(|member| member.id == id) else { return };
        self.title.clone_from(&member.name);
        self.note = match (member.is_here, &member.game) {
            (false, _) => "Away. A challenge in a game that keeps them will wait.".into(),
            (true, Some(_)) => format!("In {}.", whereabouts(member, catalog)),
            (true, None) => "In the lobby.".into(),
        };
        for game in online_games(catalog)
            .filter(|game| member.is_here || matches!(game.online, Some(Online::Refereed)))
        {
            self.add(format!("Invite to {}", game.title), Job::Invite(id, game));
        }
    }

    fn show_token(&mut self, client: &Client, visit: &Visit) {
        let Credentials::Token(token) = client.credentials() else { return };
        self.title = "Your token".into();
        self.note =
            "Whoever has this is you. Scan or type it on another device to play there.".into();
        let link = self.show_card("Signs in as you", client, visit, &format!("#token={token}"));
        self.add(token, Job::Copy(token.clone())).detail = Some("Select to copy".into());
        self.add("Copy the sign-in link", Job::Copy(link));
    }

    fn show_room(&mut self, client: &Client, visit: &Visit, room: &Room, game: Game) {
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

    fn show_guests(&mut self, client: &Client, game: Game) {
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
