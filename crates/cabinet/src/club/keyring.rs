//! The player's tokens. They are apart from the save, which people pass around, and in JSON,
//! because a club's page for printed cards reads and writes them too.

use std::io;

use arcade_machine::decode_text;
use serde::{Deserialize, Serialize};

use crate::notices::Notices;
use crate::save::{Store, keep_aside};

const FILE_NAME: &str = "clubs.json";
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SignIn {
    /// Its address. A token is sent to no other.
    pub(super) club: String,
    pub(super) club_name: String,
    pub(super) name: String,
    pub(super) token: String,
}

#[derive(Serialize, Deserialize)]
struct Keyring {
    version: u32,
    /// The latest first.
    sign_ins: Vec<SignIn>,
}

/// `Ok` means that it is safe to write: what could not be read has been moved.
fn load(store: &dyn Store, notices: &mut Notices) -> io::Result<Vec<SignIn>> {
    let Some(bytes) = store.read(FILE_NAME)? else { return Ok(vec![]) };
    let text = decode_text(&bytes);
    let version = serde_json::from_str::<serde_json::Value>(&text)
        .ok()
        .and_then(|file| file["version"].as_u64());
    let (kind, cause) = match serde_json::from_str::<Keyring>(&text) {
        _ if version > Some(FORMAT_VERSION.into()) => {
            ("newer", "they are from a newer arcade".into())
        }
        Ok(keyring) => return Ok(keyring.sign_ins),
        Err(error) => ("damaged", error.to_string()),
    };
    let kept_at = keep_aside(store, FILE_NAME, kind)?;
    notices
        .post(format!("Your clubs' tokens cannot be read: {cause}. They are kept as {kept_at}."));
    Ok(vec![])
}

pub(super) fn read(store: &dyn Store, notices: &mut Notices) -> Vec<SignIn> {
    load(store, notices).unwrap_or_default()
}

/// Reads afresh, since another window or tab may have written. Gives what is now kept.
pub(super) fn edit(
    store: &dyn Store,
    notices: &mut Notices,
    change: impl FnOnce(&mut Vec<SignIn>),
) -> Vec<SignIn> {
    let (mut keyring, loaded) =
        (Keyring { version: FORMAT_VERSION, sign_ins: vec![] }, load(store, notices));
    let loaded = loaded.map(|sign_ins| keyring.sign_ins = sign_ins);
    change(&mut keyring.sign_ins);
    let written = loaded
        .and_then(|()| store.write(FILE_NAME, &(serde_json::to_string_pretty(&keyring)? + "\n")));
    if let Err(error) = written {
        notices.post(format!(
            "Your token cannot be kept: {error}. Write it down, from \"Your token\" in the lobby."
        ));
    }
    keyring.sign_ins
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Folder;

    const SAMPLE: &str = include_str!("../../samples/clubs-v1.json");

    #[test]
    fn a_version_1_keyring_opens_whole_and_a_bad_one_is_kept_aside() {
        let (folder, mut notices) = (tempfile::tempdir().unwrap(), Notices::default());
        let store = Folder(Some(folder.path().into()));
        store.write(FILE_NAME, &format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"))).unwrap();
        let [first, second] = &read(&store, &mut notices)[..] else { panic!() };
        assert_eq!((first.name.as_str(), second.club.as_str()), ("Zoë", "http://127.0.0.1:8642/"));
        edit(&store, &mut notices, |_| {});
        assert_eq!(store.read(FILE_NAME).unwrap().unwrap(), SAMPLE.as_bytes());
        for (text, kept_as) in
            [(&SAMPLE[..50], "clubs.damaged-1.json"), ("{\"version\": 2}", "clubs.newer-1.json")]
        {
            store.write(FILE_NAME, text).unwrap();
            edit(&store, &mut notices, |sign_ins| sign_ins.push(first.clone()));
            assert_eq!(store.read(kept_as).unwrap().unwrap(), text.as_bytes());
            assert!(notices.shown().last().unwrap().text.contains(kept_as));
        }
    }
}
