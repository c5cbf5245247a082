//! Keeps `save.ron` small however long its logs grow, by moving their older lines to files beside it.
//!
//! Such a file is named by its contents and written before the save that lists it. So it never
//! changes, a crash loses nothing, and an older copy of the save still finds its own lines.

use std::collections::BTreeMap;
use std::io;

use arcade_machine::decode_text;
use xxhash_rust::xxh3::xxh3_64;

use crate::storage::{ReadError, Store};

/// A part ends with the first line that takes it past this.
const PART_BYTES: usize = 64 << 10;

/// By game family, then by key.
type Settings = BTreeMap<String, BTreeMap<String, String>>;
/// The files that hold the start of each long log, oldest first: by game family, then by key.
pub(super) type OlderLines = BTreeMap<String, BTreeMap<String, Vec<String>>>;

/// Leaves only the newest lines in `settings`, and says where the rest are.
pub(super) fn move_out(settings: &mut Settings, store: &dyn Store) -> io::Result<OlderLines> {
    let mut older = OlderLines::new();
    for (family, values) in settings {
        for (key, value) in values {
            let mut rest = value.as_str();
            while let Some((part, after)) = split_off_part(rest) {
                let name = format!("log-{:016x}.txt", xxh3_64(part.as_bytes()));
                if !store.has(&name)? {
                    store.write(&name, part)?;
                }
                older.entry(family.clone()).or_default().entry(key.clone()).or_default().push(name);
                rest = after;
            }
            *value = rest.into();
        }
    }
    Ok(older)
}

fn split_off_part(log: &str) -> Option<(&str, &str)> {
    let line_left = log.as_bytes().get(PART_BYTES..)?.iter().position(|&byte| byte == b'\n')?;
    Some(log.split_at(PART_BYTES + line_left + 1))
}

/// Makes each log in `settings` whole again.
pub(super) fn bring_back(
    older: OlderLines,
    settings: &mut Settings,
    read: impl Fn(&str) -> io::Result<Option<Vec<u8>>>,
) -> Result<(), ReadError> {
    for (family, logs) in older {
        for (key, names) in logs {
            let mut lines = String::new();
            for name in names {
                let part = if is_part_name(&name) { read(&name)? } else { None };
                let missing = || format!("its older results are in {name}, which is not beside it");
                lines += &decode_text(&part.ok_or_else(|| ReadError::Damaged(missing()))?);
            }
            let newest = settings.entry(family.clone()).or_default().entry(key).or_default();
            newest.insert_str(0, &lines);
        }
    }
    Ok(())
}

/// A stranger's save must not name any other file.
fn is_part_name(name: &str) -> bool {
    let hash = name.strip_prefix("log-").and_then(|rest| rest.strip_suffix(".txt"));
    hash.is_some_and(|hash| hash.bytes().all(|digit| digit.is_ascii_hexdigit()))
}
