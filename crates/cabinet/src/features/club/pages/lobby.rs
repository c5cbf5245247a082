//! The lobby, and the pages that open from it.

use arcade_machine::{Catalog, Game, Online};
use arcade_online::protocol::{ListedRoom, Member};
use arcade_online::{Client, Credentials};

use super::{
    Listing, MEMBER, MORE, OWNER, SHELF, STOPPING, TOKEN, asking_row, browsing_row, client_row,
    copying_row, row,
};
use crate::base::menu;
use crate::base::prelude::*;
use crate::features::club::{Club, ClubConnection, host, sign_in};

const WITHHELD: &str = "This page is on plain HTTP, so the browser withholds the microphone, your location, serial ports and offline use. All else works.";
const ABOUT_LOCATION: &str = "Your location goes only to this club, only with your captures, and only while its switch is on.";
const ABOUT_THE_TOKEN: &str = "Whoever has this is you. Keep its link in your notes: it signs you in on another device, or here if the club moves or this device forgets you.";

pub(super) fn list_lobby(listing: &mut Listing) {
    listing.show_link("Friends open this link", "");
    let Listing { page, client, connection, catalog, pings, .. } = listing;
    page.title = client.club_name().into();
    let name = client.me().map_or("", |me| &me.name);
    let warning = if host::is_insecure_page() { format!("\n{WITHHELD}") } else { String::new() };
    page.set_note(format!("You are {name}. {} here. {pings}.{warning}", client.count_here()));

    for invitation in client.invitations() {
        let title = catalog.find(&invitation.game).map_or("", |game| invitation.title(game));
        let [accepted, declined] = [invitation.clone(), invitation.clone()];
        let from = &invitation.from;
        page.add(
            client_row(format!("» {from} invites you"), move |it| it.accept(&accepted))
                .with_text(title),
        );
        page.add(client_row(format!("Say no to {from}"), move |it| it.decline(&declined)));
    }
    for game in online_games(catalog) {
        let verb = if is_match(game) { "open a room" } else { "play" };
        page.add(client_row(game.title, move |client| client.play(game)).with_text(verb));
    }
    page.rows.extend(client.rooms().iter().filter_map(|room| room_row(room, catalog)));
    let shelf = Row::new("The club's shelf").opens(SHELF);
    page.add(shelf.with_text(client.shelf().len().to_string()));
    page.add(Row::link(menu::HIGH_SCORES));
    page.add(asking_row("Join a room by its code", &sign_in::ROOM_CODE));
    if let Some(hosting) = connection.hosting_at(client.address()) {
        let share = Row::new("Share on this network").with_switch(hosting.shared_at.is_some());
        let toggle = |world: &mut World, _| with_param::<Club>(world, |club| club.toggle_sharing());
        page.add(share.on_step(toggle).hidden_in_kiosk());
    }
    if connection.is_newcomer {
        page.add(token_row("Keep your sign-in link"));
    }
    page.add(Row::new("More").opens(MORE));
    for member in client.others() {
        let id = member.id;
        let label = format!("{} {}", if member.is_here { '●' } else { '○' }, member.name);
        let open = row(label, move |club| {
            club.connection.chosen_member = id;
            club.navigation.menus.open(MEMBER);
        });
        page.add(open.with_text(whereabouts(member, catalog)));
    }
}

pub(super) fn list_more(listing: &mut Listing) {
    let link = listing.show_link("Friends open this link", "");
    let Listing { page, client, connection, .. } = listing;
    page.title = "More".into();
    page.add(copying_row("Copy the link", link).hidden_in_kiosk());
    page.add(browsing_row("Scoreboard page", scoreboard_link(client)).hidden_in_kiosk());
    page.add(token_row("Your token"));
    if platform::IS_DESKTOP {
        page.set_note("Captures made on the desktop keep no location.");
    } else if host::is_insecure_page() {
        page.set_note(WITHHELD);
    } else {
        page.set_note(ABOUT_LOCATION);
        let is_on = connection.shares_location;
        let switch = Row::new("Captures keep my location").with_switch(is_on);
        page.add(switch.on_step(move |world, _| {
            world.non_send_mut::<ClubConnection>().shares_location = !is_on;
            host::watch_location(!is_on);
        }));
    }
    if connection.hosting_at(client.address()).is_some() {
        page.add(Row::new("Owner's page").opens(OWNER).hidden_in_kiosk());
        page.add(Row::new("Stop hosting").opens(STOPPING).hidden_in_kiosk());
    }
    page.add(row("Leave the club", |club| club.leave()));
}

pub(super) fn list_owner(Listing { page, qr_link, connection, .. }: &mut Listing) {
    let Some(link) = connection.hosting.as_ref().map(|it| it.club.owner_link()) else { return };
    qr_link.0 = Some(("For you alone, on this computer", link.clone()));
    page.title = "Owner's page".into();
    page.set_note("Whoever has this link runs the club. If no browser opens, paste it into one.");
    page.add(browsing_row("Open it in a browser", link.clone()));
    page.add(copying_row("Copy the link", link));
}

pub(super) fn list_stopping(Listing { page, client, .. }: &mut Listing) {
    page.title = "Stop hosting?".into();
    page.set_note(match client.count_here() - 1 {
        0 => "Nobody else is here. The club keeps its members, scores and shelf.".into(),
        others => format!("That disconnects {others} besides you, and ends every match."),
    });
    page.add(Row::closing("Keep hosting"));
    page.add(row("Stop the club", |club| {
        club.leave();
        club.connection.hosting = None;
    }));
}

pub(super) fn list_member(Listing { page, client, connection, catalog, .. }: &mut Listing) {
    let id = connection.chosen_member;
    let Some(member) = client.others().find(|member| member.id == id) else { return };
    page.title.clone_from(&member.name);
    page.set_note(match (member.is_here, &member.game) {
        (false, _) => "Away. A challenge can wait for them, but a battle needs them here.".into(),
        (true, Some(_)) => format!("In {}.", whereabouts(member, catalog)),
        (true, None) => "In the lobby.".into(),
    });
    for game in online_games(catalog).filter(|&game| member.is_here || !is_match(game)) {
        page.add(row(format!("Invite to {}", game.title), move |club| invite(club, id, game)));
    }
}

pub(super) fn list_token(listing: &mut Listing) {
    let Credentials::Token(token) = listing.client.credentials() else { return };
    let link = listing.show_link("Signs in as you", &format!("#token={token}"));
    listing.page.title = "Your token".into();
    listing.page.set_note(ABOUT_THE_TOKEN);
    listing.page.add(copying_row(token, token.clone()).with_detail("Select to copy"));
    listing.page.add(copying_row("Copy the sign-in link", link));
}

/// Starts `game` and invites a member to it. For a match, the invitation waits for the room.
fn invite(club: &mut Club, member: i64, game: Game) {
    let connection = &mut *club.connection;
    let Some(client) = &mut connection.client else { return };
    if is_match(game) {
        connection.guest = Some((member, game));
    } else {
        client.invite(member, game);
    }
    client.play(game);
}

/// Makes the row that joins a room or watches its match, unless this arcade lacks its game.
fn room_row(room: &ListedRoom, catalog: &Catalog) -> Option<Row> {
    let game = catalog.find(&room.game).ok()?;
    let title = room.shelf_title.as_deref().unwrap_or(game.title);
    let host = room.players.first()?;
    let code = room.code.clone();
    let row = match room.is_in_match {
        true => client_row(format!("Watch {host}"), move |client| client.watch(&code)),
        false => client_row(format!("Join {host}"), move |client| client.join_listed(&code)),
    };
    let seats = format!("{} of {}", room.players.len(), room.capacity);
    Some(row.with_detail(format!("{title}: {}", room.players.join(", "))).with_text(seats))
}

fn token_row(label: &str) -> Row {
    let open = row(label, |club| {
        club.connection.is_newcomer = false;
        club.navigation.menus.open(TOKEN);
    });
    open.hidden_in_kiosk()
}

fn online_games(catalog: &Catalog) -> impl Iterator<Item = Game> {
    catalog.games().iter().copied().filter(|game| game.online.is_some())
}

fn is_match(game: Game) -> bool {
    matches!(game.online, Some(Online::Match { .. }))
}

fn whereabouts(member: &Member, catalog: &Catalog) -> &'static str {
    match member.game.as_ref().and_then(|id| catalog.find(id).ok()) {
        Some(game) => game.title,
        None if member.is_here => "here",
        None => "away",
    }
}

/// Returns the link to the club's scoreboard. It carries the token, because a club with a join code
/// shows its scores only to members.
fn scoreboard_link(client: &Client) -> String {
    match client.credentials() {
        Credentials::Token(token) => format!("{}scores#token={token}", client.address()),
        Credentials::Join { .. } => format!("{}scores", client.address()),
    }
}
