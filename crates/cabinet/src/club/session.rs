//! Acts on what the club says, and runs the machine that it sets going.

use arcade_devices::TickInput;
use arcade_machine::Machine;
use arcade_online::protocol::Presence;
use arcade_online::{Credentials, Event};
use bevy::prelude::*;

use super::door::Door;
use super::keyring::SignIn;
use super::{Page, Visit};
use crate::controls::{GameButtons, GameEvents};
use crate::navigation::Navigation;
use crate::platform;
use crate::play::{Session, Source};

const KEEP_YOUR_LINK: &str =
    "Welcome! Keep your sign-in link, from the lobby. It is your way back in.";

pub(super) fn follow_club(
    mut commands: Commands,
    time: Res<Time<Real>>,
    sessions: Query<Entity, With<Session>>,
    mut door: Door,
) {
    // Of several starts and stops in one frame, only the last is seen.
    let mut next = None;
    for event in
        door.visit.client.as_mut().map(|client| client.poll(time.elapsed())).unwrap_or_default()
    {
        match event {
            Event::Welcomed => door.arrive(),
            Event::Play(machine) => {
                if !door.navigation.is_at_club() {
                    door.notices.clear_news();
                }
                next = Some(Some(*machine));
            }
            Event::Stop => next = Some(None),
            Event::News(text) => door.notices.confirm(text),
            Event::Problem(text) => {
                // The room that was meant for a guest may be what failed.
                door.visit.guest = None;
                door.notices.post(text)
            }
            _ => {}
        }
    }
    if next.as_ref().is_some_and(|next| next.is_some() || door.navigation.is_at_club()) {
        sessions.iter().for_each(|session| commands.entity(session).despawn());
        match next.flatten() {
            Some(mut machine) => {
                let game = machine.setup().game();
                machine.draw();
                commands.spawn((Session::new(Source::Club(game)), machine));
                door.navigation.show_club_game(game);
            }
            None => door.navigation.show_club(&[Page::Home]),
        }
    }
    door.keep_in_step();
}

impl Door<'_> {
    fn arrive(&mut self) {
        let visit = &mut *self.visit;
        let (Some(client), Some((link, game))) = (&mut visit.client, &mut visit.destination) else {
            return;
        };
        if let (Credentials::Token(token), Some(me)) = (client.credentials(), client.me()) {
            let (club, club_name) = (link.club.to_string(), client.club_name().into());
            // A kiosk shows nobody's token.
            let is_known = self.keyring.get().sign_ins.iter().any(|old| old.token == *token);
            if visit.is_newcomer && !is_known && !self.navigation.is_kiosk {
                self.notices.confirm(KEEP_YOUR_LINK.into());
            }
            let new = SignIn { club, club_name, name: me.name.clone(), token: token.clone() };
            self.keyring.edit(move |keyring| keyring.keep(new.clone()));
        }
        platform::remember_club(Some(&link.club.to_string()));
        match (link.room.take(), game.take()) {
            (Some(code), _) => client.join_room(&code),
            (None, Some(game)) => client.play(game),
            (None, None) => {}
        }
    }

    fn keep_in_step(&mut self) {
        let visit = &mut *self.visit;
        let Some(client) = &mut visit.client else { return };
        let is_paused =
            self.navigation.is_at_club() && !self.navigation.is_playing() && !client.is_in_match();
        client.presence().set(match (platform::is_hidden(), is_paused) {
            (true, _) => Presence::Hidden,
            (_, true) => Presence::Paused,
            _ => Presence::Here,
        });
        match platform::location() {
            Ok(location) => client.locate(location.filter(|_| visit.shares_location)),
            Err(cause) => {
                visit.shares_location = false;
                platform::watch_location(false);
                self.notices.post(format!("Your captures will keep no location: {cause}."));
            }
        }
        if let Some((guest, game)) = visit.guest.take_if(|_| client.room().is_some()) {
            client.invite(guest, game);
        }
        self.navigation.may_end_match = client.is_in_match() && client.is_host();
        match (client.room().is_some(), self.navigation.has_club_page(Page::Room)) {
            _ if self.navigation.is_in_game() => {}
            (true, false) => self.navigation.show_club(&[Page::Home, Page::Room]),
            (false, true) => self.navigation.show_club(&[Page::Home]),
            _ => {}
        }
    }
}

pub(super) fn run_machine(
    time: Res<Time<Real>>,
    (navigation, mut visit): (Res<Navigation>, NonSendMut<Visit>),
    (mut buttons, mut events): (ResMut<GameButtons>, ResMut<GameEvents>),
    current: Single<(&mut Session, &mut Machine)>,
) {
    let (mut session, mut machine) = current.into_inner();
    let Some(client) = visit.client.as_mut().filter(|_| navigation.is_at_club()) else { return };
    // The others cannot be made to wait while this player is in a menu.
    let is_running = navigation.is_playing() || client.is_in_match();
    let due = session.ticks_due(is_running, time.delta(), 100);
    for tick in 0..due {
        let mut input =
            TickInput::holding(buttons.0[0].next_tick().iter().filter(|_| navigation.is_playing()));
        input.events = std::mem::take(&mut events.0);
        client.tick(&mut machine, input.clone());
        session.show_tick(tick, &input, &machine);
    }
    if due > 0 {
        client.flush();
        machine.draw();
    }
}
