//! A card's UID, however it is written.

use std::fmt;

use arcade_machine::shorten;

const UID_LENGTHS: [usize; 3] = [4, 7, 10];
/// What most USB readers type for a card.
const READER_DIGITS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Card {
    Uid(Vec<u8>),
    /// Readers differ in byte order, so their number is never turned into a UID.
    ReaderNumber(String),
}

impl Card {
    /// A spreadsheet saves the reader's number 0012345678 as 12345678, which reads as a UID.
    pub(crate) fn is_short_for(&self, scanned: &Self) -> bool {
        matches!(scanned, Self::ReaderNumber(digits) if digits.strip_prefix("00") == Some(&self.to_string().replace(' ', "")))
    }
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        // Spreadsheet users write '0012 or ="0012" to keep leading zeros.
        let text = text.trim().trim_start_matches(['\'', '=']).trim_matches('"');
        if text.len() == READER_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Self::ReaderNumber(text.into()));
        }
        match uid_bytes(&text.to_lowercase()) {
            Some(bytes) if UID_LENGTHS.contains(&bytes.len()) => Ok(Self::Uid(bytes)),
            bytes => {
                let is_number = text.replace(',', ".").parse::<f64>().is_ok();
                let cause = match bytes {
                    _ if is_number => "; if a spreadsheet took it for a number, format the column as text and type it again".into(),
                    Some(bytes) => format!(", but this has {}", bytes.len()),
                    None => String::new(),
                };
                Err(format!(
                    "{:?} is no card: a UID is 4, 7 or 10 bytes in hex, like 0A 1B 2C 3D{cause}",
                    shorten(text)
                ))
            }
        }
    }
}

fn uid_bytes(text: &str) -> Option<Vec<u8>> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ':' | '-');
    let groups: Vec<_> = text.split(is_separator).filter(|group| !group.is_empty()).collect();
    let mut bytes = vec![];
    for group in &groups {
        let digits =
            group.strip_prefix("0x").unwrap_or(group).chars().map(|digit| digit.to_digit(16));
        let digits = digits.collect::<Option<Vec<_>>>()?;
        // Some sketches print 0A as A, which is clear only between separators.
        if digits.len() % 2 == 1 && (digits.len() > 1 || groups.len() == 1) {
            return None;
        }
        bytes.extend(
            digits.chunks(2).map(|pair| pair.iter().fold(0, |byte, digit| byte * 16 + digit) as u8),
        );
    }
    Some(bytes)
}

impl fmt::Display for Card {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Uid(bytes) => {
                let pairs: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
                formatter.write_str(&pairs.join(" "))
            }
            Self::ReaderNumber(digits) => formatter.write_str(digits),
        }
    }
}
