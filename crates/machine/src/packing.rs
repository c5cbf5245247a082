//! Packs bytes into short text that is safe in a link: deflated, and then in URL-safe Base64.

use std::io::Read;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::read::{ZlibDecoder, ZlibEncoder};

/// The limit on a link's length. Browsers accept longer links, but few other programs do.
pub const MAX_LINK_BYTES: usize = 60_000;

/// Packs `bytes` into letters, digits, `-` and `_`.
pub fn pack(bytes: &[u8]) -> String {
    let mut deflated = vec![];
    ZlibEncoder::new(bytes, Compression::best())
        .read_to_end(&mut deflated)
        .expect("reading from memory cannot fail");
    BASE64_URL_SAFE_NO_PAD.encode(deflated)
}

/// Reverses [`pack`]. It returns `None` for text that is damaged, or that would unpack to more than
/// `max_bytes`. What an email may add is ignored: spaces, line breaks, padding and a full stop.
pub fn unpack(text: &str, max_bytes: usize) -> Option<Vec<u8>> {
    let text: String = text.split_whitespace().collect();
    let deflated = BASE64_URL_SAFE_NO_PAD.decode(text.trim_end_matches(['=', '.'])).ok()?;
    let mut bytes = vec![];
    ZlibDecoder::new(&deflated[..]).take(max_bytes as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= max_bytes).then_some(bytes)
}

/// Passes `link` on, unless it is over [`MAX_LINK_BYTES`]. The error is a phrase for the player.
pub fn check_link(link: String) -> Result<String, String> {
    if link.len() > MAX_LINK_BYTES {
        return Err(format!("its link would be over the limit of {MAX_LINK_BYTES} characters"));
    }
    Ok(link)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_text_within_the_limit_unpacks() {
        let bytes: Vec<u8> = (0..=255).collect();
        let text = pack(&bytes);
        assert_eq!(unpack(&format!("{}\r\n {}.", &text[..9], &text[9..]), 256), Some(bytes));
        assert_eq!(unpack(&text, 255), None);
        for length in 0..text.len() {
            assert_eq!(unpack(&text[..length], 256), None, "{length}");
        }
    }
}
