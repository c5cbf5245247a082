//! The lobby, and the screens that open from it.

use arcade_machine::{Catalog, Game, Online};
use arcade_online::protocol::Member;
use arcade_online::{Client, Credentials};

use crate::club::{ClubScreen, Job, Page, Topic, Visit};
use crate::platform;
use crate::save::Shown;

const WITHHELD: &str = "This page is on plain HTTP, so the browser withholds the microphone, your location, serial ports and offline use. All else works.";

const ABOUT_THE_TOKEN: &str = "Whoever has this is you. Keep its link in your notes: it signs you in on another device, or here if the club moves or this device forgets you.";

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

/// With a join code, the page shows only to members. It takes the token out of its address.
fn scoreboard_link(client: &Client) -> String {
    match client.credentials() {
        Credentials::Token(token) => format!("{}scores#token={token}", client.address()),
        _ => format!("{}scores", client.address()),
    }
}

impl ClubScreen {
    pub(super) fn show_lobby(&mut self, client: &Client, visit: &Visit, catalog: &Catalog) {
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
                format!("» {} invites you", invitation.from),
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
        if let Some(hosting) = visit.hosting_at(client.address()) {
            self.add("Share on this network", Job::Share).value =
                Some(Shown::Switch(hosting.shared_at.is_some()));
        }
        if visit.is_newcomer && !self.is_kiosk {
            self.add("Keep your sign-in link", Job::Open(Page::Token));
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

    pub(super) fn show_more(&mut self, client: &Client, visit: &Visit) {
        self.title = "More".into();
        let link = self.show_card("Friends open this link", client, visit, "");
        self.note = "Your location goes only to this club, only with your captures, and only while its switch is on.".into();
        if !self.is_kiosk {
            self.add("Copy the link", Job::Copy(link));
            self.add("Scoreboard page", Job::Browse(scoreboard_link(client)));
            self.add("Your token", Job::Open(Page::Token));
        }
        match (platform::IS_DESKTOP, platform::is_insecure_page()) {
            (true, _) => self.note = "Captures made on the desktop keep no location.".into(),
            (_, true) => self.note = WITHHELD.into(),
            _ => {
                self.add("Captures keep my location", Job::Locate).value =
                    Some(Shown::Switch(visit.shares_location))
            }
        }
        if let Some(hosting) = visit.hosting_at(client.address()) {
            self.add("Owner's page", Job::Browse(hosting.club.owner_link()));
            self.add("Stop hosting", Job::StopHosting);
        }
        self.add("Leave the club", Job::LeaveClub);
    }

    pub(super) fn show_member(&mut self, client: &Client, id: i64, catalog: &Catalog) {
        let Some(member) = client.others().find(|member| member.id == id) else { return };
        self.title.clone_from(&member.name);
        self.note = match (member.is_here, &member.game) {
            (false, _) => {
                "Away. A challenge can wait for them, but a battle needs them here.".into()
            }
            (true, Some(_)) => format!("In {}.", whereabouts(member, catalog)),
            (true, None) => "In the lobby.".into(),
        };
        for game in online_games(catalog)
            .filter(|game| member.is_here || matches!(game.online, Some(Online::Refereed)))
        {
            self.add(format!("Invite to {}", game.title), Job::Invite(id, game));
        }
    }

    pub(super) fn show_token(&mut self, client: &Client, visit: &Visit) {
        let Credentials::Token(token) = client.credentials() else { return };
        self.title = "Your token".into();
        self.note = ABOUT_THE_TOKEN.into();
        let link = self.show_card("Signs in as you", client, visit, &format!("#token={token}"));
        self.add(token, Job::Copy(token.clone())).detail = Some("Select to copy".into());
        self.add("Copy the sign-in link", Job::Copy(link));
    }
}
