//! Getting into a club: the questions that it takes, and what their answers do.

use arcade_machine::{Catalog, Game};
use arcade_online::protocol::{MAX_NAME_CHARS, Reason};
use arcade_online::{Client, Credentials, Link, Status};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{ClubScreen, Keyring, Page, Visit};
use crate::navigation::{Menu, MenuInput, Navigation};
use crate::notices::Notices;
use crate::platform;
use crate::play::Opening;
use crate::storage::Stored;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Address,
    Name,
    JoinCode,
    Token,
    RoomCode,
}

impl Topic {
    /// Its title, what it asks, and the most characters that it takes.
    pub(crate) fn words(self) -> (&'static str, &'static str, usize) {
        match self {
            Self::Address => (
                "Join a club",
                "Type or paste the club's address, or a link that you were sent.",
                2048,
            ),
            Self::Name => (
                "Your name",
                "What should the others call you? If you are a member already, go back and sign in.",
                MAX_NAME_CHARS,
            ),
            Self::JoinCode => ("Join code", "Ask the club's owner for it.", 64),
            Self::Token => (
                "Your token",
                "Paste your sign-in link, or type the token. Both are under More in the lobby, on a device that is signed in.",
                2048,
            ),
            Self::RoomCode => {
                ("Room code", "Type the room's five letters, or paste its link.", 2048)
            }
        }
    }
}

pub(crate) struct Question {
    pub(crate) topic: Topic,
    /// What was wrong with the last answer.
    pub(crate) complaint: Option<String>,
    pub(crate) text: String,
}

/// What the club's systems work with.
#[derive(SystemParam)]
pub(super) struct Door<'w> {
    pub(super) visit: NonSendMut<'w, Visit>,
    pub(super) screen: ResMut<'w, ClubScreen>,
    pub(super) navigation: ResMut<'w, Navigation>,
    pub(super) notices: ResMut<'w, Notices>,
    pub(super) keyring: ResMut<'w, Stored<Keyring>>,
    pub(super) catalog: Res<'w, Catalog>,
}

impl Door<'_> {
    /// With the link's token, or the one kept for that club, or else as someone new.
    pub(super) fn go_to(&mut self, link: Link, game: Option<Game>) {
        self.keyring.refresh();
        let kept = self
            .keyring
            .get()
            .sign_ins
            .iter()
            .find(|sign_in| sign_in.club == link.club.to_string());
        let token = link.token.clone().or(kept.map(|sign_in| sign_in.token.clone()));
        (self.visit.destination, self.visit.client) = (Some((link, game)), None);
        self.stop_locating();
        self.navigation.show_club(&[Page::Home]);
        match token {
            Some(token) => self.connect(Credentials::Token(token)),
            None => self.ask(Topic::Name, None),
        }
    }

    /// Agreeing to a location holds for one visit to one club.
    pub(super) fn stop_locating(&mut self) {
        self.visit.shares_location = false;
        platform::watch_location(false);
    }

    pub(super) fn connect(&mut self, credentials: Credentials) {
        self.visit.is_newcomer = matches!(credentials, Credentials::Join { .. });
        let Some((link, _)) = &self.visit.destination else { return };
        let client = Client::new(self.catalog.clone(), link.club.clone(), credentials);
        platform::report_hiding_to(client.presence().clone());
        (self.visit.client, self.visit.has_seen_refusal) = (Some(client), false);
    }

    fn join(&mut self, join_code: Option<String>) {
        let Some((link, _)) = &self.visit.destination else { return };
        let join_key = self.keyring.join_key(link.club.to_string());
        self.connect(Credentials::Join { name: self.visit.name.clone(), join_code, join_key });
    }

    /// A link that was kept before the club's address changed still has the right token.
    fn follow_sign_in_link(&mut self, link: Link) {
        let here = self.visit.destination.as_ref().map(|(here, _)| &here.club);
        let has_moved = here.is_some_and(|here| here.may_have_moved_from(&link.club));
        match link.token.clone().filter(|_| has_moved) {
            Some(token) => self.connect(Credentials::Token(token)),
            None => self.go_to(link, None),
        }
    }

    pub(super) fn ask(&mut self, topic: Topic, complaint: Option<String>) {
        let text = if topic == Topic::Name { self.visit.name.clone() } else { String::new() };
        self.ask_again(Question { topic, complaint, text });
    }

    fn ask_again(&mut self, question: Question) {
        platform::show_question(Some(&question));
        self.screen.question = Some(question);
        self.navigation.open(Menu::Club(Page::Question));
    }

    pub(super) fn answer(&mut self) {
        let Some(question) =
            self.screen.question.take_if(|question| !question.text.trim().is_empty())
        else {
            return;
        };
        self.navigation.handle(MenuInput::Back);
        let (text, link) = (question.text.trim().to_string(), Link::parse(&question.text));
        match (question.topic, link) {
            (Topic::Address, Err(error)) => {
                self.ask_again(Question { complaint: Some(format!("{error}.")), ..question })
            }
            (Topic::Address, Ok(link)) => self.go_to(link, None),
            (Topic::Token, Ok(link)) if link.token.is_some() => self.follow_sign_in_link(link),
            (Topic::Token, _) => self.connect(Credentials::Token(text)),
            (Topic::Name, _) => {
                let join_code = match self.visit.client.as_ref().map(Client::credentials) {
                    Some(Credentials::Join { join_code, .. }) => join_code.clone(),
                    _ => None,
                };
                self.visit.name = text;
                self.join(join_code);
            }
            (Topic::JoinCode, _) => self.join(Some(text)),
            (Topic::RoomCode, link) => {
                let code = link.ok().and_then(|link| link.room).unwrap_or(text);
                self.visit.client.iter_mut().for_each(|client| client.join_room(&code));
            }
        }
    }
}

pub(super) fn follow_opening_link(opening: Res<Opening>, mut door: Door) {
    if let Some((link, game)) = opening.0.club.clone() {
        door.go_to(link, game);
    }
}

/// A page asks with a form of its own, which brings up a phone's keyboard.
pub(super) fn take_answer(mut door: Door) {
    let is_open = door.navigation.club_page() == Some(Page::Question);
    match (door.screen.question.as_mut(), platform::take_answer()) {
        (Some(_), _) if !is_open => {
            door.screen.question = None;
            platform::show_question(None);
        }
        (Some(question), Some(text)) if !text.trim().is_empty() => {
            question.text = text;
            door.answer();
        }
        (Some(_), Some(_)) => drop(door.navigation.handle(MenuInput::Back)),
        _ => {}
    }
}

pub(super) fn follow_refusals(mut door: Door) {
    let Some(Status::Refused(reason, text)) =
        door.visit.client.as_ref().map(|client| client.status().clone())
    else {
        return;
    };
    if std::mem::replace(&mut door.visit.has_seen_refusal, true) {
        return;
    } else if door.navigation.club_page().is_none() {
        return door.notices.post(text);
    }
    door.navigation.show_club(&[Page::Home]);
    match reason {
        Reason::Name => door.ask(Topic::Name, Some(text)),
        Reason::JoinCode => door.ask(Topic::JoinCode, Some(text)),
        _ => {}
    }
}
