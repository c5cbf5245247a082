//! The page that is shown before sign-in. It lists clubs, or shows the attempt to connect or why
//! the club refused it.

use arcade_online::protocol::Reason;
use arcade_online::{ClubAddress, Credentials, Link, Status};

use super::{asking_row, row};
use crate::base::prelude::*;
use crate::features::club::keyring::{Keyring, SignIn};
use crate::features::club::{ClubConnection, ClubOptions, host, sign_in};

pub(super) fn list(
    page: &mut PageContent,
    connection: &ClubConnection,
    keyring: &Keyring,
    options: &ClubOptions,
) {
    let Some((link, _)) = &connection.destination else {
        return list_clubs(page, connection, keyring, options);
    };
    page.title = "Sign in".into();
    page.set_note(format!("You are invited to the club at {}", link.club));
    match connection.client.as_ref().map(|client| (client.status(), client.credentials().clone())) {
        Some((Status::Refused(Reason::Token, text), Credentials::Token(token))) => {
            page.set_problem(text);
            return list_after_wrong_token(page, token);
        }
        Some((Status::Refused(Reason::Name | Reason::JoinCode, text), _)) => page.set_problem(text),
        Some((Status::Refused(reason, text), credentials)) => {
            page.set_problem(text);
            let label = if *reason == Reason::Replaced { "Play here instead" } else { "Try again" };
            page.add(row(label, move |club| club.connect(credentials.clone())));
        }
        Some((status, _)) => {
            page.title = "Connecting".into();
            page.set_note(format!("Calling {}", link.club));
            if let Status::Connecting(Some(cause)) = status {
                page.set_problem(explain_silence(&link.club, cause));
            }
            return page.add(row("Stop trying", |club| club.leave()));
        }
        None => {}
    }
    page.add(asking_row("Choose a name", &sign_in::NAME));
    for sign_in in keyring.left_behind(&link.club) {
        let SignIn { name, club_name, club, token } = sign_in.clone();
        let label = format!("I am {name} of {club_name}");
        let row = row(label, move |club| club.connect(Credentials::Token(token.clone())));
        page.add(row.with_detail(format!("If it has moved here from {club}")).hidden_in_kiosk());
    }
    page.add(asking_row("Sign in with a token", &sign_in::TOKEN));
    page.add(row("Another club", |club| club.leave()));
}

/// Lists the clubs that the player has been to, and the ways to find another.
fn list_clubs(
    page: &mut PageContent,
    connection: &ClubConnection,
    keyring: &Keyring,
    options: &ClubOptions,
) {
    page.set_note("A club is a small server that friends share, from the desktop or a browser.");
    for SignIn { name, club_name, club: address, token } in keyring.sign_ins.clone() {
        let parsed = Link::parse(&address).map_err(|error| format!("{error}."));
        let row = row(format!("{name} at {club_name}"), move |club| match parsed.clone() {
            Ok(link) => club.go_to(Link { token: Some(token.clone()), ..link }, None),
            Err(problem) => club.notices.post(problem),
        });
        page.add(row.with_detail(address));
    }
    page.add(asking_row("Join a club", &sign_in::ADDRESS));
    if let Some(start) = options.start_hosting {
        let label =
            if connection.hosting.is_some() { "Back to your own club" } else { "Host a club" };
        let host = row(label, move |club| club.host(start));
        page.add(if connection.hosting.is_some() { host } else { host.hidden_in_kiosk() });
    }
}

fn list_after_wrong_token(page: &mut PageContent, token: String) {
    page.add(asking_row("Sign in with a token", &sign_in::TOKEN));
    page.add(asking_row("Join as someone new", &sign_in::NAME));
    page.add(row("Forget the old token", move |club| {
        let token = token.clone();
        club.keyring.edit(move |keyring| keyring.sign_ins.retain(|old| old.token != token));
        club.leave();
    }));
    page.add(row("Another club", |club| club.leave()));
}

/// Explains to the player why a club does not answer, since a socket's errors are too technical.
fn explain_silence(club: &ClubAddress, cause: &str) -> String {
    if host::is_https_page() && !club.is_secure() && !club.is_loopback() {
        format!("An HTTPS page may not call a plain club. Open {club} itself.")
    } else if cause.ends_with('.') {
        // A cause that is a whole sentence came from the club itself.
        format!("{cause} Trying again…")
    } else if cause.contains("certificate") {
        format!("The certificate of {club} is not trusted ({cause}). Trying again…")
    } else {
        format!(
            "No club answers at {club}\nIs it running, and can this device reach it? Trying again…"
        )
    }
}
