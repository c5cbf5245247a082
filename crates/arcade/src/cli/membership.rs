//! What the commands that go to a club with no window share.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use arcade_online::{Client, Credentials, Link, Status};

use crate::games::catalog;

/// How long the first connection may take.
const PATIENCE: Duration = Duration::from_secs(5);

/// Tells the user something, on standard error.
pub(super) fn say(text: &str) {
    // The text may come from other players, so control codes must not reach the terminal.
    let _ = writeln!(io::stderr(), "{}", text.replace(char::is_control, " "));
}

/// Makes a client that signs in with the link's token, or else joins with `name`.
pub(super) fn connect(
    link: &Link,
    name: Option<String>,
    join_code: Option<String>,
) -> Result<Client> {
    let credentials = match (link.token.clone(), name) {
        (Some(token), None) => Credentials::Token(token),
        (None, Some(name)) => {
            Credentials::Join { name, join_code, join_key: Credentials::new_join_key() }
        }
        _ => bail!("give either --name to join the club, or a sign-in link that ends in #token=…"),
    };
    Ok(Client::new(catalog(), link.club.clone(), credentials))
}

/// Fails if the club has refused the client, or has still not answered at the time `now`.
pub(super) fn check_connection(client: &Client, now: Duration) -> Result<()> {
    match client.status() {
        Status::Refused(_, text) => bail!("{text}"),
        Status::Connecting(Some(cause)) if client.me().is_none() && now > PATIENCE => {
            bail!("cannot reach {}: {cause}", client.address())
        }
        _ => Ok(()),
    }
}
