//! The player's sign-in tokens for clubs. They are kept apart from the save, which people share.
//! The file is JSON because a club's web page for printed cards reads and writes it too.

use std::collections::BTreeMap;
use std::io;

use arcade_machine::read_text;
use arcade_online::{Client, ClubAddress, Credentials, Link};
use serde::{Deserialize, Serialize};

use crate::base::platform;
use crate::base::storage::{Format, ReadError, Store, Stored};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SignIn {
    /// The club's address. The token is sent to no other, unless the player says the club has
    /// moved.
    pub(super) club: String,
    pub(super) club_name: String,
    pub(super) name: String,
    pub(super) token: String,
}

impl SignIn {
    /// Returns the sign-in of a client that its club has welcomed.
    pub(super) fn of(client: &Client) -> Option<Self> {
        let Credentials::Token(token) = client.credentials() else { return None };
        Some(Self {
            club: client.address().to_string(),
            club_name: client.club_name().into(),
            name: client.me()?.name.clone(),
            token: token.clone(),
        })
    }
}

/// Returns this computer's token for the member called `name` at `club`. With no name, it is that of
/// the member who signed in there last.
pub fn saved_token(club: &ClubAddress, name: Option<&str>) -> Option<String> {
    let keyring = Stored::<Keyring>::peek(&*platform::store()).ok()?;
    let is_named =
        |it: &SignIn| name.is_none_or(|name| name.trim().to_lowercase() == it.name.to_lowercase());
    let mut at_club = keyring.sign_ins.into_iter().filter(|it| it.club == club.to_string());
    at_club.find(is_named).map(|sign_in| sign_in.token)
}

/// Saves the token of a client that its club has welcomed. An error is a phrase for the player.
pub fn keep_sign_in(client: &Client) -> Result<(), String> {
    let new = SignIn::of(client).ok_or("the club has not answered")?;
    let mut keyring = Stored::<Keyring>::open(platform::store());
    keyring.edit(move |keyring| keyring.keep(new.clone()));
    keyring.write_failure().map_or(Ok(()), |cause| Err(cause.into()))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Keyring {
    version: u32,
    /// The saved sign-ins, with the latest first.
    pub(super) sign_ins: Vec<SignIn>,
    /// The secret key of each join request that has not been answered, keyed by the club's address.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    join_keys: BTreeMap<String, String>,
}

impl Default for Keyring {
    fn default() -> Self {
        Self { version: FORMAT_VERSION, sign_ins: vec![], join_keys: BTreeMap::new() }
    }
}

impl Format for Keyring {
    const FILE_NAME: &str = "clubs.json";
    const TITLE: &str = "Your list of clubs' tokens";

    fn parse(bytes: &[u8], _: &dyn Store) -> Result<Self, ReadError> {
        let damaged = |error: &dyn std::error::Error| ReadError::Damaged(error.to_string());
        let text = read_text(bytes).map_err(|error| damaged(&error))?;
        let file: serde_json::Value =
            serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        if file["version"].as_u64() > Some(FORMAT_VERSION.into()) {
            return Err(ReadError::Newer("it is from a newer arcade".into()));
        }
        serde_json::from_value(file).map_err(|error| damaged(&error))
    }

    fn to_text(&self, _: &dyn Store) -> io::Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }
}

impl Stored<Keyring> {
    /// Returns the secret key for joining `club`. The same key is used until the club answers, so
    /// that a retry completes the first attempt.
    pub(super) fn join_key(&mut self, club: String) -> String {
        let (address, fresh) = (club.clone(), Credentials::new_join_key());
        self.edit(move |keyring| {
            keyring.join_keys.entry(address.clone()).or_insert_with(|| fresh.clone());
        });
        self.get().join_keys[&club].clone()
    }
}

impl Keyring {
    /// Returns the sign-ins for clubs that may since have moved to `address`.
    pub(super) fn left_behind(&self, address: &ClubAddress) -> impl Iterator<Item = &SignIn> {
        self.sign_ins.iter().filter(move |sign_in| {
            Link::parse(&sign_in.club).is_ok_and(|old| address.may_have_moved_from(&old.club))
        })
    }

    /// Saves a sign-in, replacing the same member's older one. Another member's token for that club
    /// stays, since it may be their only copy.
    pub(super) fn keep(&mut self, new: SignIn) {
        self.join_keys.remove(&new.club);
        self.sign_ins
            .retain(|old| old.club != new.club || old.name != new.name && old.token != new.token);
        self.sign_ins.insert(0, new);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::storage::tests::{Flaky, check_kept_aside, open};

    const SAMPLE: &str = include_str!("../../../samples/clubs-v1.json");

    #[test]
    fn a_version_1_keyring_opens_whole_and_a_bad_one_is_kept_aside() {
        let store = Flaky::new();
        store
            .write(Keyring::FILE_NAME, &format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")))
            .unwrap();
        let keyring = open::<Keyring>(&store);
        let [first, second] = &keyring.get().sign_ins[..] else { panic!() };
        assert_eq!((first.name.as_str(), second.club.as_str()), ("Zoë", "http://127.0.0.1:8642/"));
        assert_eq!(keyring.get().to_text(&*store).unwrap(), SAMPLE);
        check_kept_aside::<Keyring>(&SAMPLE.as_bytes()[..50], "clubs.damaged-1.json", "line 5");
        check_kept_aside::<Keyring>(b"{\"version\": 2}", "clubs.newer-1.json", "newer");
    }

    #[test]
    fn a_join_key_is_for_one_club_and_outlasts_the_arcade_until_it_is_answered() {
        let store = Flaky::new();
        let key_for = |club: &str| open::<Keyring>(&store).join_key(club.into());
        let first = key_for("a");
        assert!(key_for("a") == first && key_for("b") != first);
        let [club, club_name, name, token] = ["a", "A", "Ann", "T"].map(String::from);
        let answer = SignIn { club, club_name, name, token };
        open::<Keyring>(&store).edit(move |keyring| keyring.keep(answer.clone()));
        assert_ne!(key_for("a"), first);
    }
}
