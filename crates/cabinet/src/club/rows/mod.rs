//! What each of the club's screens says and lists.

mod door;
mod lobby;
mod room;

use arcade_machine::Catalog;
use arcade_online::{Client, Status};
use bevy::prelude::*;

use super::{ClubScreen, Job, Keyring, Page, Visit};
use crate::navigation::Navigation;
use crate::play::Opening;
use crate::save::Shown;
use crate::storage::Stored;
use crate::ui::Line;

pub(super) fn list_rows(
    (visit, catalog, opening): (NonSend<Visit>, Res<Catalog>, Res<Opening>),
    keyring: Res<Stored<Keyring>>,
    (mut screen, mut navigation): (ResMut<ClubScreen>, ResMut<Navigation>),
) {
    let screen = &mut *screen;
    screen.is_kiosk = navigation.is_kiosk;
    let member = visit
        .client
        .as_ref()
        .filter(|client| client.me().is_some() && !matches!(client.status(), Status::Refused(..)));
    screen.address =
        member.map(|client| public_address(client, &visit).unwrap_or(client.address().to_string()));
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
        (_, None) => screen.show_door(&visit, keyring.get(), opening.0.hosting.is_some()),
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
    let hosting = visit.hosting_at(client.address());
    let own = (!client.address().is_loopback()).then(|| client.address().to_string());
    hosting.and_then(|hosting| hosting.shared_at.clone()).or(own)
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
}
