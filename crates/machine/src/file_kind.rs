//! Describes a file's kind in plain words, for error messages about the wrong kind of file.

use infer::MatcherType;

use crate::decode_text;

/// The number of bytes at the start of a file that are examined.
const OPENING_BYTES: usize = 4096;

/// The arcade's own kinds of file, each with the start of a line that identifies it.
const RON_KINDS: [(&str, &str); 8] = [
    ("save:", "an exported save"),
    ("volume:", "a save"),
    ("cartridges:", "a shelf of cartridges"),
    ("levels:", "a shelf of levels"),
    ("runs:", "a file of best runs"),
    ("game:", "a replay"),
    ("chip:", "a board file"),
    ("rows:", "a level"),
];

/// Other kinds of text that players may mistake for the arcade's own.
const TEXT_KINDS: [(&str, &str); 6] = [
    ("<map ", "a map from the Tiled editor"),
    ("\"tiledversion\"", "a map from the Tiled editor"),
    ("size ", "a sprite sheet in text (.pix)"),
    ("def ", "a Python program"),
    ("<", "an XML or HTML page"),
    ("{", "JSON"),
];

/// Describes a file's kind in a phrase that can follow "it is", such as "a GIF picture".
pub fn describe_file(bytes: &[u8]) -> String {
    describe_binary(bytes).unwrap_or_else(|| {
        let otherwise = if bytes.is_empty() { "an empty file" } else { "plain text" };
        ron_kind(bytes).or_else(|| kind_by_line(bytes, &TEXT_KINDS)).unwrap_or(otherwise).into()
    })
}

/// Names the kind of one of the arcade's own RON files.
pub(crate) fn ron_kind(bytes: &[u8]) -> Option<&'static str> {
    kind_by_line(bytes, &RON_KINDS)
}

/// Returns the first of `kinds` whose marker starts a line near the top of the file.
fn kind_by_line(bytes: &[u8], kinds: &[(&str, &'static str)]) -> Option<&'static str> {
    let opening = decode_text(&bytes[..bytes.len().min(OPENING_BYTES)]);
    let starts_a_line = |start| opening.lines().any(|line| line.trim_start().starts_with(start));
    kinds.iter().find(|(start, _)| starts_a_line(*start)).map(|(_, kind)| *kind)
}

/// Names the kind of a file that is not text. Gives `None` for text.
pub(crate) fn describe_binary(bytes: &[u8]) -> Option<String> {
    let opening = decode_text(&bytes[..bytes.len().min(OPENING_BYTES)]);
    // Some formats have a two-letter signature, which a text file could also start with.
    if !opening.contains('\0') && !opening.starts_with("%PDF") {
        return None;
    }
    let Some(kind) = infer::get(bytes) else { return Some("a file of an unknown kind".into()) };
    let name = match kind.extension() {
        "jpg" => "JPEG".into(),
        "heif" => "HEIC".into(),
        ending => ending.to_uppercase(),
    };
    let family = match kind.matcher_type() {
        MatcherType::Image => "picture",
        MatcherType::Audio => "sound",
        MatcherType::Video => "video",
        MatcherType::Doc | MatcherType::Book => "document",
        _ => "file",
    };
    let article = if name.starts_with(['A', 'E', 'I', 'M', 'O', 'X']) { "an" } else { "a" };
    Some(format!("{article} {name} {family}"))
}
