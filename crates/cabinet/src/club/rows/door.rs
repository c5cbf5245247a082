//! The screens on the way into a club.

use arcade_online::protocol::Reason;
use arcade_online::{ClubAddress, Credentials, Status};

use crate::club::keyring::SignIn;
use crate::club::{ClubScreen, Job, Keyring, Topic, Visit};
use crate::platform;

/// The socket's own words are for programmers, and a browser gives none.
fn explain_silence(club: &ClubAddress, cause: &str) -> String {
    if platform::is_https_page() && !club.is_secure() && !club.is_loopback() {
        format!("An HTTPS page may not call a plain club. Open {club} itself.")
    } else if cause.ends_with('.') {
        // A whole sentence is the club's own.
        format!("{cause} Trying again…")
    } else if cause.contains("certificate") {
        format!("The certificate of {club} is not trusted ({cause}). Trying again…")
    } else {
        format!(
            "No club answers at {club}\nIs it running, and can this device reach it? Trying again…"
        )
    }
}

impl ClubScreen {
    pub(super) fn show_question(&mut self) {
        let Some(question) = &self.question else { return };
        let (title, hint, _) = question.topic.words();
        (self.title, self.is_problem) = (title.into(), question.complaint.is_some());
        self.note = question.complaint.clone().unwrap_or(hint.into());
        self.add("OK", Job::Answer);
    }

    pub(super) fn show_door(&mut self, visit: &Visit, keyring: &Keyring, can_host: bool) {
        let Some((link, _)) = &visit.destination else {
            self.title = "Play together".into();
            self.note =
                "A club is a small server that friends share, from the desktop or a browser."
                    .into();
            for sign_in in keyring.sign_ins.clone() {
                let (label, club) =
                    (format!("{} at {}", sign_in.name, sign_in.club_name), sign_in.club.clone());
                self.add(label, Job::SignIn(sign_in)).detail = Some(club);
            }
            self.add("Join a club", Job::Ask(Topic::Address));
            if can_host && !self.is_kiosk {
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
                    (self.note, self.is_problem) = (explain_silence(&link.club, cause), true);
                }
                self.add("Stop trying", Job::LeaveClub);
                return;
            }
            None => {}
        }
        self.add("Choose a name", Job::Ask(Topic::Name));
        if !self.is_kiosk {
            for SignIn { name, club_name, club, token } in keyring.left_behind(&link.club) {
                let row =
                    self.add(format!("I am {name} of {club_name}"), Job::UseToken(token.clone()));
                row.detail = Some(format!("If it has moved here from {club}"));
            }
        }
        self.add("Sign in with a token", Job::Ask(Topic::Token));
        self.add("Another club", Job::LeaveClub);
    }
}
