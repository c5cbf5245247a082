//! Handles the club's events, reports the player's presence to it, and runs the game that it
//! starts.

use arcade_devices::TickInput;
use arcade_machine::Machine;
use arcade_online::protocol::Presence;
use arcade_online::{Client, Event};

use super::pages::{HOME, ROOM};
use super::{Club, ClubConnection, host};
use crate::base::input::{GameButtons, GameEvents};
use crate::base::links::Links;
use crate::base::prelude::*;
use crate::play::club_requests::{ClubReplay, ClubScores};
use crate::play::screen::NetworkStatus;
use crate::play::{RunningGame, StartOnlineGame};

pub(super) fn handle_events(
    time: Res<Time<Real>>,
    mut club: Club,
    mut replays: MessageWriter<ClubReplay>,
) {
    let Some(client) = &mut club.connection.client else { return };
    // Of several starts and stops in one frame, only the last is shown.
    let mut next_machine = None;
    let mut has_stopped = false;
    for event in client.poll(time.elapsed()) {
        match event {
            Event::Welcomed => club.arrive(),
            Event::Play(machine) => {
                if !club.navigation.is_online() {
                    club.notices.clear_news();
                }
                next_machine = Some(*machine);
            }
            Event::Stop => {
                next_machine = None;
                has_stopped = true;
            }
            Event::News(text) | Event::Accepted(text) => club.notices.confirm(text),
            Event::Tables(tables) => club.scores.tables = tables,
            Event::Replay(row, replay) => _ = replays.write(ClubReplay { row, replay: *replay }),
            Event::Problem(text) => {
                // The failure may be that of opening a room, so the invitation that waits for one
                // is dropped.
                club.connection.guest = None;
                club.notices.post(text);
            }
        }
    }
    if let Some(machine) = next_machine {
        // A menu over a match stays open when the match goes on in a new machine.
        if !club.navigation.is_online() {
            club.navigation.menus.close_all();
        }
        club.commands.queue(StartOnlineGame(machine));
    } else if has_stopped && club.navigation.is_online() {
        club.show_home();
    }
}

/// Reports the player's presence and location, and opens or closes the room's page as needed.
pub(super) fn report_to_club(mut club: Club) {
    let connection = &mut *club.connection;
    let Some(client) = &mut connection.client else { return };
    let is_paused =
        club.navigation.is_online() && !club.navigation.is_playing() && !client.is_in_match();
    client.presence().set(match (platform::is_hidden(), is_paused) {
        (true, _) => Presence::Hidden,
        (_, true) => Presence::Paused,
        _ => Presence::Here,
    });
    match host::location() {
        Ok(location) => client.locate(location.filter(|_| connection.shares_location)),
        Err(cause) => {
            connection.shares_location = false;
            host::watch_location(false);
            club.notices.post(format!("Your captures will keep no location: {cause}."));
        }
    }
    let is_in_room = client.room().is_some();
    if let Some((guest, game)) = connection.guest.take_if(|_| is_in_room) {
        client.invite(guest, game);
    }
    if !club.navigation.is_in_game() && is_in_room != club.navigation.menus.contains(ROOM) {
        club.navigation.menus.close_all();
        club.navigation.menus.open(HOME);
        if is_in_room {
            club.navigation.menus.open(ROOM);
        }
    }
}

/// Copies the connection's status and the club's address to the resources that lower floors read.
pub(super) fn publish_status(
    connection: NonSend<ClubConnection>,
    mut network: ResMut<NetworkStatus>,
    mut links: ResMut<Links>,
    mut scores: ResMut<ClubScores>,
) {
    let client = connection.signed_in();
    if scores.is_signed_in != client.is_some() {
        *scores = ClubScores { is_signed_in: client.is_some(), ..default() };
    }
    client.inspect(|client| client.club_name().clone_into(&mut scores.club_name));
    network.is_watching = client.and_then(Client::watched_room).is_some();
    network.hold_up = client.and_then(Client::hold_up);
    network.pings = client.map(describe_pings).unwrap_or_default();
    links.server = client
        .map(|client| connection.public_address(client).unwrap_or(client.address().to_string()));
}

fn describe_pings(client: &Client) -> String {
    let millis = |ping: Option<std::time::Duration>| {
        ping.map_or("…".into(), |ping| format!("{} ms", ping.as_millis()))
    };
    if let Some(room) = client.watched_room() {
        let heading =
            if client.is_waiting_for_seat() { "Watching until the next match" } else { "Watching" };
        let seats = room.seats.iter().zip(1..).filter(|(seat, _)| !seat.is_out);
        let names = seats.map(|(seat, number)| format!("\nP{number} {}", seat.name));
        return names.fold(heading.into(), |text, name| text + &name);
    }
    let peers = client.pings().into_iter();
    let mut lines: Vec<_> =
        peers.map(|(seat, name, ping)| format!("P{} {name} {}", seat + 1, millis(ping))).collect();
    let watchers = client.room().map(|room| room.watchers).filter(|&count| count > 0);
    lines.extend(watchers.map(|count| format!("{count} watching")));
    if lines.is_empty() { format!("Ping {}", millis(client.ping())) } else { lines.join("\n") }
}

pub(super) fn run_machine(
    time: Res<Time<Real>>,
    navigation: Navigation,
    mut connection: NonSendMut<ClubConnection>,
    mut buttons: ResMut<GameButtons>,
    mut events: ResMut<GameEvents>,
    current: Single<(&mut RunningGame, &mut Machine)>,
) {
    let (mut running, mut machine) = current.into_inner();
    let Some(client) = &mut connection.client else { return };
    // A match keeps running while this player is in a menu, so that the others need not wait.
    let is_running = navigation.is_playing() || client.is_in_match();
    let due = running.ticks_due(is_running, time.delta(), 100);
    for tick in 0..due {
        let held = buttons.0[0].next_tick();
        let has_controls = navigation.is_playing() && client.watched_room().is_none();
        let mut input = TickInput::holding(held.iter().filter(|_| has_controls));
        input.events = std::mem::take(&mut events.0);
        client.tick(&mut machine, input.clone());
        running.show_tick(tick == 0, &input, &machine);
    }
    if due > 0 {
        client.flush();
        machine.draw();
    }
}
