//! Tokens, codes and seeds.

use std::io::{self, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

const OWNER_TOKEN_FILE: &str = "owner-token";
/// Crockford's, which has no letter that reads as a digit.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const TOKEN_GROUPS: usize = 5;

fn random() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}

/// Under 2^53, so that JavaScript and SQLite both hold it whole.
pub(crate) fn seed() -> i64 {
    (random() >> 11) as i64
}

pub(crate) fn word(alphabet: &[u8], length: usize) -> String {
    (0..length).map(|_| char::from(alphabet[(random() % alphabet.len() as u64) as usize])).collect()
}

/// 100 bits that can be typed, such as `7KQ2-M9XD-4TNB-0WZC-H6RA`.
pub(crate) fn token() -> String {
    [(); TOKEN_GROUPS].map(|()| word(ALPHABET, 4)).join("-")
}

/// A token or a join code as it is kept and compared, however it was typed. A token is too long to
/// guess, so a slow hash would add nothing.
pub(crate) fn hash(typed: &str) -> Vec<u8> {
    let letters = typed.chars().filter(|letter| !letter.is_whitespace() && *letter != '-');
    let plain =
        letters.collect::<String>().to_uppercase().replace('O', "0").replace(['I', 'L'], "1");
    Sha256::digest(plain).to_vec()
}

/// With whether it is new. It is a file, so that backups lack it and deleting it makes another.
pub(crate) fn owner_token(folder: &Path) -> io::Result<(String, bool)> {
    let path = folder.join(OWNER_TOKEN_FILE);
    match std::fs::read(&path).map(|bytes| arcade_machine::decode_text(&bytes).trim().to_string()) {
        Ok(kept) if kept.chars().any(char::is_alphanumeric) => return Ok((kept, false)),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    // A temporary file can be read only by its owner, and keeps that when it is renamed.
    let (mut file, token) = (tempfile::NamedTempFile::new_in(folder)?, token());
    writeln!(file, "{token}")?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok((token, true))
}
