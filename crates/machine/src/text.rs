//! Reading the text files that users keep.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The largest inputs file or replay that is read.
pub const MAX_TEXT_BYTES: usize = 32 << 20;

/// The text of a file: UTF-8, or UTF-16 where a byte-order mark says so.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Why a versioned RON file cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VersionedError {
    /// A later release wrote it.
    #[error("it is from a newer arcade (format {found}; this one reads up to {newest})")]
    Newer {
        /// The file's version.
        found: u32,
        /// The newest version that can be read.
        newest: u32,
    },
    /// There is nothing in it.
    #[error("it is an empty file")]
    Empty,
    /// It stops before its closing bracket.
    #[error("it is cut off at line {0}")]
    CutOff(usize),
    /// Anything else, with its line.
    #[error("line {line}: {cause}")]
    Damaged {
        /// Counted from 1.
        line: usize,
        /// What the RON reader expected.
        cause: String,
    },
}

/// Reads a RON struct, without a name, whose `version` field is at most `newest`.
pub fn read_versioned<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, VersionedError> {
    #[derive(Deserialize)]
    #[serde(rename = "File")]
    struct Header {
        version: std::num::NonZeroU32,
    }

    let text = decode_text(bytes);
    if text.trim().is_empty() {
        return Err(VersionedError::Empty);
    }
    let ron =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let explain = |error: ron::error::SpannedError| {
        let code =
            text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
        if code.is_some_and(|line| line.starts_with('(')) && !text.trim_end().ends_with(')') {
            let last_line = text.trim_end().lines().count();
            let is_open_string = error.code == ron::Error::ExpectedStringEnd;
            if is_open_string || error.span.end.line >= last_line {
                return VersionedError::CutOff(last_line);
            }
        }
        VersionedError::Damaged { line: error.span.end.line, cause: error.code.to_string() }
    };
    // The version comes first, since a newer file may have any fields.
    let found = ron.from_str::<Header>(&text).map_err(explain)?.version.get();
    if found > newest {
        return Err(VersionedError::Newer { found, newest });
    }
    ron.from_str(&text).map_err(explain)
}
