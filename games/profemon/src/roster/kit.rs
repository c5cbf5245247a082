//! A roster with the files beside it: gathered from a folder, and stored whole once imported.

use std::collections::BTreeMap;

use arcade_machine::{Files, decode_text, log_line, read_log, shorten};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::moves::Moves;
use super::portrait;
use super::professors::{self, Professor};
use super::table::MAX_TABLE_BYTES;

const MOVES_FILE: &str = "moves.csv";

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Kit {
    roster: String,
    moves: Option<String>,
    /// Reduced and in Base64, by the cell that names each.
    portraits: BTreeMap<String, String>,
}

/// A path's folder and its last part.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once(['/', '\\']).unwrap_or((".", path))
}

/// The stored form is the file's name, and then the kit as one versioned line.
pub(crate) fn import(paths: &[String], files: &mut Files) -> Result<String, String> {
    let is_companion = |path: &str| {
        let name = split(path).1.to_lowercase();
        name == MOVES_FILE || [".png", ".jpg", ".jpeg"].iter().any(|ending| name.ends_with(ending))
    };
    match paths.iter().filter(|path| !is_companion(path)).collect::<Vec<_>>()[..] {
        [path] => {
            let name = split(path).1.replace(char::is_whitespace, " ");
            Ok(format!("{name}\n{}", log_line(&Kit::gather(path, files)?.0)))
        }
        _ => Err("Pick one roster, with its moves.csv and portraits if it has any".into()),
    }
}

impl Kit {
    pub(super) fn gather(path: &str, files: &mut Files) -> Result<(Self, Vec<Professor>), String> {
        let (folder, name) = split(path);
        let roster = read_table(path, files)?;
        let moves = locate(folder, MOVES_FILE, files)?.filter(|moves| split(moves).1 != name);
        let moves = moves.map(|path| read_table(&path, files)).transpose()?;
        let mut portraits = BTreeMap::new();
        let professors = professors::read(&roster, &read_moves(moves.as_deref())?, |cell| {
            let missing = || format!("there is no file {:?} beside the roster", shorten(cell));
            let path = locate(folder, cell, files)?.ok_or_else(missing)?;
            let reduced = files.read_reduced(&path, portrait::reduce);
            let reduced = reduced
                .map_err(|cause| format!("{:?}: {cause}", shorten(cell)))?
                .ok_or_else(missing)?;
            portraits.insert(cell.to_string(), BASE64_STANDARD.encode(&reduced));
            portrait::sheet(&reduced)
        });
        let professors = professors.map_err(|cause| format!("{name}: {cause}"))?;
        Ok((Self { roster, moves, portraits }, professors))
    }

    pub(super) fn reopen(stored: &str) -> Result<Vec<Professor>, String> {
        let kit: Self = read_log(stored)
            .last()
            .ok_or("The imported roster is damaged, or from a newer arcade")?;
        professors::read(&kit.roster, &read_moves(kit.moves.as_deref())?, |cell| {
            let reduced =
                kit.portraits.get(cell).and_then(|text| BASE64_STANDARD.decode(text).ok());
            portrait::sheet(&reduced.unwrap_or_default())
        })
    }
}

fn read_moves(text: Option<&str>) -> Result<Moves, String> {
    let own =
        text.map(Moves::read).transpose().map_err(|cause| format!("{MOVES_FILE}: {cause}"))?;
    Ok(own.unwrap_or_default().over_built_in())
}

pub(super) fn read_table(path: &str, files: &mut Files) -> Result<String, String> {
    let name = split(path).1;
    match files.read(path)?.ok_or_else(|| format!("there is no file {path}"))? {
        bytes if bytes.len() > MAX_TABLE_BYTES => {
            Err(format!("{name} is over the limit of {} MiB", MAX_TABLE_BYTES >> 20))
        }
        bytes if bytes.starts_with(b"PK\x03\x04") => {
            Err(format!("{name} is a workbook; save it as \"CSV UTF-8\""))
        }
        bytes => Ok(decode_text(&bytes).into_owned()),
    }
}

/// Finds `wanted` in or below `folder`, in any letter case. Going by listings keeps a stranger's
/// roster from naming a file elsewhere. A browser's picker drops folders, so the bare name also counts.
fn locate(folder: &str, wanted: &str, files: &mut Files) -> Result<Option<String>, String> {
    'spellings: for spelling in [wanted, split(wanted).1] {
        let mut path = format!("{folder}/");
        for part in spelling
            .replace('\\', "/")
            .split_inclusive('/')
            .filter(|part| !matches!(*part, "./" | "../"))
        {
            let parent = if path == "/" { &path } else { path.trim_end_matches('/') };
            let alike = files.find(parent, |name| same_name(name, part))?;
            match alike.iter().find(|name| *name == part).or(alike.first()) {
                Some(name) => path += name,
                None => continue 'spellings,
            }
        }
        return Ok(Some(path));
    }
    Ok(None)
}

/// macOS stores an accent apart from its letter.
fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase().nfc().eq(b.to_lowercase().nfc())
}
