//! What each row of the club's screens does.

use arcade_machine::{Game, Online, SettingKind};
use arcade_online::protocol::Invitation;
use arcade_online::{Credentials, Link};
use bevy::prelude::*;

use super::door::Door;
use super::hosting::Hosting;
use super::keyring::SignIn;
use super::{Errand, Page, Topic};
use crate::navigation::{Action, Menu, MenuInput, Nudge, stepped};
use crate::platform;
use crate::play::Opening;

#[derive(Clone)]
pub(super) enum Job {
    Nothing,
    Open(Page),
    Ask(Topic),
    Answer,
    SignIn(SignIn),
    /// At the club that is being called, with a token from another address.
    UseToken(String),
    Forget(String),
    Retry,
    LeaveClub,
    Host,
    Share,
    StopHosting,
    Locate,
    Browse(String),
    Copy(String),
    Play(Game),
    Accept(Invitation),
    Invite(i64, Game),
    /// The room's option at this index.
    StepOption(Game, usize),
    Start,
}

pub(super) fn work_rows(mut actions: MessageReader<Action>, opening: Res<Opening>, mut door: Door) {
    for &action in actions.read() {
        match (action, &mut door.visit.client) {
            (Action::LeaveClubGame, Some(client)) => client.leave(),
            (Action::EndMatch, Some(client)) => client.end_match(),
            (Action::ClubRow(row, nudge), _) => match (door.screen.jobs.get(row).cloned(), nudge) {
                (Some(job), Nudge::Accept) => door.work(job, 1, &opening),
                (
                    Some(job @ (Job::StepOption(..) | Job::Share | Job::Locate)),
                    Nudge::Step(step),
                ) => door.work(job, step, &opening),
                _ => {}
            },
            _ => {}
        }
    }
}

impl Door<'_> {
    fn work(&mut self, job: Job, step: i8, opening: &Opening) {
        match job {
            Job::Open(page) => {
                self.visit.is_newcomer &= page != Page::Token;
                self.navigation.open(Menu::Club(page));
            }
            Job::Ask(topic) => self.ask(topic, None),
            Job::Answer => self.answer(),
            Job::SignIn(SignIn { club, token, .. }) => match Link::parse(&club) {
                Ok(mut link) => {
                    link.token = Some(token);
                    self.go_to(link, None);
                }
                Err(error) => self.notices.post(format!("{error}.")),
            },
            Job::UseToken(token) => self.connect(Credentials::Token(token)),
            Job::Forget(token) => {
                self.keyring.edit(move |keyring| keyring.sign_ins.retain(|old| old.token != token));
                self.leave_club();
            }
            Job::Retry => {
                let credentials: Option<Credentials> =
                    self.visit.client.as_ref().map(|client| client.credentials().clone());
                credentials.into_iter().for_each(|credentials| self.connect(credentials));
            }
            Job::LeaveClub => self.leave_club(),
            Job::Host => self.host(opening),
            Job::Share => {
                let Some(hosting) = &mut self.visit.hosting else { return };
                match hosting.club.share(hosting.shared_at.is_none()) {
                    Ok(address) => hosting.shared_at = address,
                    Err(cause) => self.notices.post(format!("The club cannot be shared: {cause}.")),
                }
            }
            Job::StopHosting => {
                self.leave_club();
                self.visit.hosting = None;
            }
            Job::Locate => {
                self.visit.shares_location ^= true;
                platform::watch_location(self.visit.shares_location);
            }
            Job::Browse(link) => self.screen.errands.push(Errand::Open(link)),
            Job::Copy(text) => self.screen.errands.push(Errand::Copy(text)),
            job => self.work_at_club(job, step),
        }
    }

    fn work_at_club(&mut self, job: Job, step: i8) {
        let visit = &mut *self.visit;
        let Some(client) = &mut visit.client else { return };
        match job {
            Job::Play(game) => client.play(game),
            Job::Accept(Invitation { room: Some(code), .. }) => client.join_room(&code),
            Job::Accept(Invitation { game, .. }) => {
                self.catalog.find(&game).into_iter().for_each(|game| client.play(game))
            }
            Job::Invite(player, game) if client.room().is_some() => {
                client.invite(player, game);
                self.navigation.handle(MenuInput::Back);
            }
            Job::Invite(player, game) if matches!(game.online, Some(Online::Match { .. })) => {
                visit.guest = Some((player, game));
                client.play(game);
            }
            Job::Invite(player, game) => {
                client.invite(player, game);
                client.play(game);
            }
            Job::StepOption(Game { online: Some(Online::Match { options, .. }), .. }, index) => {
                let (SettingKind::Choice(choices), key) = (options[index].kind, options[index].key)
                else {
                    return;
                };
                let now = client
                    .room()
                    .and_then(|room| room.options.get(key))
                    .map_or(choices[0], String::as_str);
                let next = stepped(choices.iter().copied(), now, step).to_string();
                client.set_option(key, &next);
            }
            Job::Start => client.start_match(),
            _ => {}
        }
    }

    fn host(&mut self, opening: &Opening) {
        let Some(start) = opening.0.hosting else { return };
        match self.visit.hosting.take().map_or_else(|| Hosting::start(start), Ok) {
            Ok(hosting) => {
                self.go_to(hosting.link.clone(), None);
                self.visit.hosting = Some(hosting);
            }
            Err(cause) => self.notices.post(format!("The club cannot start: {cause}.")),
        }
    }

    fn leave_club(&mut self) {
        (self.visit.client, self.visit.destination) = (None, None);
        self.stop_locating();
        platform::remember_club(None);
        self.navigation.show_club(&[Page::Home]);
    }
}
