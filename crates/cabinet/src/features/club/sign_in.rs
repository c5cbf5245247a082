//! Signs in to a club and out of it, asking the player for an address, name or token as needed.

use std::sync::Arc;

use arcade_machine::Game;
use arcade_online::protocol::{MAX_NAME_CHARS, Reason};
use arcade_online::{Client, Credentials, Link, Status};

use super::keyring::SignIn;
use super::{Club, HOME, host};
use crate::base::menu::Question;
use crate::base::prelude::*;

const MAX_LINK_CHARS: usize = 2048;
const KEEP_YOUR_LINK: &str =
    "Welcome! Keep your sign-in link, from the lobby. It is your way back in.";

/// Something that the player can be asked to type.
pub(super) struct Topic {
    title: &'static str,
    hint: &'static str,
    max_chars: usize,
    on_answer: fn(&mut Club, String),
}

pub(super) static ADDRESS: Topic = Topic {
    title: "Join a club",
    hint: "Type or paste the club's address, or a link that you were sent.",
    max_chars: MAX_LINK_CHARS,
    on_answer: |club, text| match Link::parse(&text) {
        Ok(link) => club.go_to(link, None),
        Err(error) => club.ask_with(&ADDRESS, text, Some(format!("{error}."))),
    },
};

pub(super) static NAME: Topic = Topic {
    title: "Your name",
    hint: "What should the others call you? If you are a member already, go back and sign in.",
    max_chars: MAX_NAME_CHARS,
    on_answer: |club, name| {
        let join_code = match club.connection.client.as_ref().map(Client::credentials) {
            Some(Credentials::Join { join_code, .. }) => join_code.clone(),
            _ => None,
        };
        club.connection.name = name;
        club.join(join_code);
    },
};

static JOIN_CODE: Topic = Topic {
    title: "Join code",
    hint: "Ask the club's owner for it.",
    max_chars: 64,
    on_answer: |club, code| club.join(Some(code)),
};

pub(super) static TOKEN: Topic = Topic {
    title: "Your token",
    hint: "Paste your sign-in link, or type the token. Both are under More in the lobby, on a device that is signed in.",
    max_chars: MAX_LINK_CHARS,
    on_answer: |club, text| match Link::parse(&text) {
        Ok(link) if link.token.is_some() => club.follow_sign_in_link(link),
        _ => club.connect(Credentials::Token(text)),
    },
};

pub(super) static ROOM_CODE: Topic = Topic {
    title: "Room code",
    hint: "Type the room's five letters, or paste its link.",
    max_chars: MAX_LINK_CHARS,
    on_answer: |club, text| {
        let code = Link::parse(&text).ok().and_then(|link| link.room).unwrap_or(text);
        club.connection.client.iter_mut().for_each(|client| client.join_or_watch(&code));
    },
};

impl Club<'_, '_> {
    /// Signs in with the link's token or the one kept for that club, or else asks for a new name.
    pub(super) fn go_to(&mut self, link: Link, game: Option<Game>) {
        self.keyring.refresh();
        let mut sign_ins = self.keyring.get().sign_ins.iter();
        let kept = sign_ins.find(|sign_in| sign_in.club == link.club.to_string());
        let token = link.token.clone().or(kept.map(|sign_in| sign_in.token.clone()));
        self.disconnect();
        self.connection.destination = Some((link, game));
        match token {
            Some(token) => self.connect(Credentials::Token(token)),
            None => self.ask(&NAME, None),
        }
    }

    pub(super) fn leave(&mut self) {
        self.disconnect();
        host::remember_club(None);
    }

    fn disconnect(&mut self) {
        self.connection.client = None;
        self.connection.destination = None;
        // Consent to share a location lasts for only one visit to one club.
        self.connection.shares_location = false;
        host::watch_location(false);
        self.show_home();
    }

    pub(super) fn connect(&mut self, credentials: Credentials) {
        self.connection.is_newcomer = matches!(credentials, Credentials::Join { .. });
        let Some((link, _)) = &self.connection.destination else { return };
        let client = Client::new(self.catalog.clone(), link.club.clone(), credentials);
        host::report_hiding_to(client.presence().clone());
        self.connection.client = Some(client);
        self.connection.has_seen_refusal = false;
    }

    fn join(&mut self, join_code: Option<String>) {
        let Some((link, _)) = &self.connection.destination else { return };
        let join_key = self.keyring.join_key(link.club.to_string());
        self.connect(Credentials::Join { name: self.connection.name.clone(), join_code, join_key });
    }

    /// Signs in with a pasted link. If the link is from before the current club's address changed,
    /// its token is still valid and is used at the new address.
    fn follow_sign_in_link(&mut self, link: Link) {
        let here = self.connection.destination.as_ref().map(|(here, _)| &here.club);
        let has_moved = here.is_some_and(|here| here.may_have_moved_from(&link.club));
        match link.token.clone().filter(|_| has_moved) {
            Some(token) => self.connect(Credentials::Token(token)),
            None => self.go_to(link, None),
        }
    }

    /// Keeps the token that the club has accepted, and opens the room or game that was asked for.
    pub(super) fn arrive(&mut self) {
        let connection = &mut *self.connection;
        let Some(client) = &mut connection.client else { return };
        let Some((link, game)) = &mut connection.destination else { return };
        if let Some(new) = SignIn::of(client) {
            let is_known = self.keyring.get().sign_ins.iter().any(|old| old.token == new.token);
            // A kiosk shows nobody's token, so it has no link to offer.
            if connection.is_newcomer && !is_known && !self.navigation.is_kiosk() {
                self.notices.confirm(KEEP_YOUR_LINK.into());
            }
            self.keyring.edit(move |keyring| keyring.keep(new.clone()));
        }
        host::remember_club(Some(&link.club.to_string()));
        if let Some(row) = link.score_row.take() {
            // The tables say where in the replay the score's attempt begins.
            client.refresh_tables();
            client.fetch_replay(row);
        }
        match (link.room.take(), game.take()) {
            (Some(code), _) => client.join_or_watch(&code),
            (None, Some(game)) => client.play(game),
            (None, None) => {}
        }
    }

    /// Opens a question. `complaint` says what was wrong with the last answer.
    pub(super) fn ask(&mut self, topic: &'static Topic, complaint: Option<String>) {
        let text = if topic.title == NAME.title { &self.connection.name } else { "" };
        self.ask_with(topic, text.into(), complaint);
    }

    fn ask_with(&mut self, topic: &'static Topic, text: String, complaint: Option<String>) {
        let last_complaint = complaint.clone();
        let on_answer = move |world: &mut World, answer: String| {
            with_param::<Club>(world, |club| match answer.is_empty() {
                true => club.ask_with(topic, answer, last_complaint.clone()),
                false => (topic.on_answer)(club, answer),
            })
        };
        let question = Question {
            title: topic.title,
            is_complaint: complaint.is_some(),
            hint: complaint.unwrap_or(topic.hint.into()),
            text,
            max_chars: topic.max_chars,
            on_answer: Arc::new(on_answer),
        };
        self.navigation.menus.ask(HOME, question);
    }
}

pub(super) fn follow_opening_link(mut club: Club) {
    if let Some((link, game)) = club.options.first_link.clone() {
        club.go_to(link, game);
    }
}

/// Tells the player once that the club has refused them, and asks again for a refused name or code.
pub(super) fn follow_refusal(mut club: Club) {
    let status = club.connection.client.as_ref().map(|client| client.status().clone());
    let Some(Status::Refused(reason, text)) = status else { return };
    if std::mem::replace(&mut club.connection.has_seen_refusal, true) {
        return;
    }
    if !club.navigation.menus.is_in(HOME) {
        return club.notices.post(text);
    }
    club.show_home();
    match reason {
        Reason::Name => club.ask(&NAME, Some(text)),
        Reason::JoinCode => club.ask(&JOIN_CODE, Some(text)),
        _ => {}
    }
}
