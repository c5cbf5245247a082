//! Our level format, in RON, and its limits.

use std::collections::BTreeMap;

use arcade_machine::{Files, MAX_LEVEL_BYTES, decode_text, read_text, read_versioned};
use serde::Deserialize;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::legend::Entry;
use super::own_art::{self, ArtFile, OwnArt};
use super::{Level, Temper, build};
use crate::art::Look;
use crate::physics::{PIXEL, Physics};
use crate::sound::Tune;

/// The newest version. Version 2 adds `par` and `art`.
const FORMAT_VERSION: u32 = 2;
pub(super) const MAX_SPEED_PIXELS: f32 = 30.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelFile {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    pub(super) title: String,
    #[serde(default)]
    pub(super) look: Look,
    #[serde(default)]
    pub(super) arena: bool,
    #[serde(default)]
    pub(super) tune: Option<Tune>,
    #[serde(default)]
    pub(super) physics: PhysicsFile,
    #[serde(default)]
    pub(super) enemies: Temper,
    #[serde(default)]
    pub(super) legend: BTreeMap<char, Entry>,
    pub(super) rows: Vec<String>,
    /// A good time in seconds, or 0 for none.
    #[serde(default)]
    pub(super) par: u16,
    #[serde(default)]
    art: ArtFile,
}

impl LevelFile {
    /// Returns a hash of all that can change a run, which leaves out words, art and music. Best
    /// times are stored under it, so the way that it is worked out must never change.
    pub(super) fn course(&self) -> String {
        let describe = |(symbol, entry): (&char, &Entry)| {
            let Entry { kind, reversed, respawn, range, duration, vulnerability, target, .. } =
                entry;
            let kind = kind.0.facts().name;
            json!([symbol, kind, reversed, respawn, range, duration, vulnerability, target])
        };
        let legend: Vec<_> = self.legend.iter().map(describe).collect();
        let physics = self.physics.over(Physics::CAMPAIGN);
        let steering = [physics.top_speed, physics.ground_steering, physics.air_steering];
        let drag = [physics.ground_drag, physics.air_drag, physics.wall_drag];
        let flight = [physics.jump, physics.lift, physics.gravity, physics.top_fall];
        let Temper { reload_ticks, sight_percent, speed_percent, harm_percent, warning_ticks } =
            self.enemies;
        let temper = [reload_ticks, sight_percent, speed_percent, harm_percent, warning_ticks];
        let all = json!([self.rows, legend, steering, drag, flight, temper]);
        format!("#{:016x}", xxh3_64(all.to_string().as_bytes()))
    }
}

/// A speed that the file gives in pixels a tick, converted to fixed point.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f32")]
struct Speed(i32);

impl TryFrom<f32> for Speed {
    type Error = String;

    fn try_from(pixels: f32) -> Result<Self, String> {
        match (0.0..=MAX_SPEED_PIXELS).contains(&pixels) {
            // Scaling by a power of two is exact, so every platform gets the same number.
            true => Ok(Self((pixels * PIXEL as f32) as i32)),
            false => Err(format!("{pixels} is not from 0 to {MAX_SPEED_PIXELS} pixels a tick")),
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PhysicsFile {
    top_speed: Option<Speed>,
    ground_steering: Option<Speed>,
    air_steering: Option<Speed>,
    ground_drag: Option<Speed>,
    air_drag: Option<Speed>,
    wall_drag: Option<Speed>,
    jump: Option<Speed>,
    lift: Option<Speed>,
    gravity: Option<Speed>,
    top_fall: Option<Speed>,
}

impl PhysicsFile {
    /// Returns `usual` with the values that the file gives put in its place.
    pub(super) fn over(&self, usual: Physics) -> Physics {
        let or = |speed: Option<Speed>, usual| speed.map_or(usual, |speed| speed.0);
        Physics {
            top_speed: or(self.top_speed, usual.top_speed),
            ground_steering: or(self.ground_steering, usual.ground_steering),
            air_steering: or(self.air_steering, usual.air_steering),
            ground_drag: or(self.ground_drag, usual.ground_drag),
            air_drag: or(self.air_drag, usual.air_drag),
            wall_drag: or(self.wall_drag, usual.wall_drag),
            jump: or(self.jump, usual.jump),
            lift: or(self.lift, usual.lift),
            gravity: or(self.gravity, usual.gravity),
            top_fall: or(self.top_fall, usual.top_fall),
        }
    }
}

/// An error in a level that parses as RON: the part of the file at fault, and a message.
pub(super) struct Fault(pub(super) Part, pub(super) String);

pub(super) enum Part {
    Row(usize),
    Legend(char),
    Field(&'static str),
}

/// Parses a level. `name` is its path, if it may name pictures in `files`. An error message starts
/// with the line number.
pub(crate) fn parse(name: &str, bytes: &[u8], files: Option<&mut Files>) -> Result<Level, String> {
    if bytes.len() > MAX_LEVEL_BYTES {
        return Err(over_the_limit());
    }
    let file: LevelFile = read_versioned(bytes, FORMAT_VERSION)
        .map_err(|error| error.unless_other_kind(bytes, "level").to_string())?;
    let text = decode_text(bytes);
    let build = || {
        if file.art.is_empty() {
            return build::build(name, text.to_string(), &file, &OwnArt::default());
        }
        let in_art = |cause| Fault(Part::Field("art"), cause);
        let source = match files {
            Some(files) => own_art::embed_files(&text, name, files).map_err(in_art)?,
            None => text.to_string(),
        };
        let art = OwnArt::of(&source).map_err(in_art)?;
        build::build(name, source, &file, &art)
    };
    build().map_err(|Fault(part, cause)| format!("line {}: {cause}", line_of(&text, part)))
}

/// Reads a level's file, and returns its text with the pictures that it names put inside. The level
/// need not be finished.
pub(crate) fn gather(path: &str, files: &mut Files) -> Result<String, String> {
    let bytes = files.read(path)?.ok_or("there is no such file")?;
    if bytes.len() > MAX_LEVEL_BYTES {
        return Err(over_the_limit());
    }
    let text = read_text(&bytes).map_err(|error| error.to_string())?;
    // If the editor cannot open it either, `parse` gives the clearer reason.
    if let Err(cause) = super::editing::open(&text) {
        return Err(parse(path, &bytes, None).err().unwrap_or(cause));
    }
    own_art::embed_files(&text, path, files)
}

pub(super) fn over_the_limit() -> String {
    format!("it is over the limit of {} MiB for a level", MAX_LEVEL_BYTES >> 20)
}

/// Finds the line number of a part by searching the text, since RON keeps no positions for values
/// that it has parsed.
fn line_of(text: &str, part: Part) -> usize {
    let code = || text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with("//"));
    let find = |key: &str| {
        let is_key =
            |line: &str| line.split(key).skip(1).any(|rest| rest.trim_start().starts_with(':'));
        code()
            .filter(|(line, _)| !line.trim_start().starts_with('"'))
            .find(|(line, _)| is_key(line))
            .map_or(1, |(_, number)| number)
    };
    match part {
        Part::Field(name) => find(name),
        Part::Legend(symbol) => find(&format!("'{symbol}'")),
        Part::Row(row) => {
            let start = find("rows");
            let from_rows = code().filter(|&(_, number)| number >= start);
            let from_rows = from_rows
                .map(|(line, number)| (line.rsplit("rows").next().unwrap_or(line), number));
            let mut quotes =
                from_rows.flat_map(|(line, number)| line.matches('"').map(move |_| number));
            quotes.nth(2 * row).unwrap_or(start)
        }
    }
}
