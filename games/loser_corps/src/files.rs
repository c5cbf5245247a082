//! The files that `arcade play` and `arcade inspect` hand to this game, and the levels that
//! players make in the arcade.

use arcade_machine::prelude::*;
use arcade_machine::{FileKind, Files, LevelKit, MAX_LEVEL_BYTES, PlayedLevel, decode_text};
use serde_json::{Value, json};

use crate::level::{self, Style};
use crate::options::LEVEL;
use crate::original::{KindsFile, MapFile, Sprite};
use crate::pack::Pack;
use crate::physics::QUARTER;
use crate::play::Stage;
use crate::screens::Screen;

pub(crate) const FILE_KINDS: &[FileKind] = &[
    FileKind::new(
        "map",
        |name, bytes| name.ends_with(".map") || bytes.starts_with(b"MAP"),
        inspect_map,
    )
    .played_by("map"),
    FileKind::new("level", is_level, inspect_level).played_by("map"),
    FileKind::new(
        "sprite",
        |name, _| name.ends_with(".spr") || name.ends_with(".spr.gz"),
        inspect_sprite,
    ),
    FileKind::new("kinds", |name, _| name.ends_with("npcs.dat"), inspect_kinds),
];

pub(crate) const LEVEL_KIT: LevelKit = LevelKit {
    setting: LEVEL,
    built_in_setting: "map",
    file_kind: "level",
    extension: "ron",
    starter: include_str!("../../../assets/loser_corps/starter.ron"),
    open: level::editing::open,
    gather: level::gather,
    being_played,
};

fn being_played(world: &World) -> Option<PlayedLevel<'_>> {
    let stage = world.resource::<Stage>();
    let pack = world.resource::<Pack>();
    let is_in_level = world.resource::<Screen>().shows_level();
    let index = stage.next.map(|entry| entry.level).or(is_in_level.then_some(stage.level))?;
    let level = Some(&pack.levels[index]).filter(|level| level.style != Style::Original)?;
    Some(PlayedLevel { text: &level.source, is_built_in: pack.is_built_in(index) })
}

/// Returns a path's last part, with either kind of slash as the separator.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Returns whether a name read from a file is safe to use as a path. It must not lead out of its
/// folder, or into a hidden one.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let is_plain =
        |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
    name.len() < 200 && name.split('/').all(is_plain) && !name.contains(char::is_control)
}

/// Returns whether a file is a level. Replays are RON too and may also end in `.ron`, so a file
/// with a `game:` field is ruled out.
fn is_level(name: &str, bytes: &[u8]) -> bool {
    let text = decode_text(&bytes[..bytes.len().min(MAX_LEVEL_BYTES)]);
    let starts_a_line = |field| text.lines().any(|line| line.trim_start().starts_with(field));
    (name.ends_with(".ron") || starts_a_line("rows:")) && !starts_a_line("game:")
}

fn inspect_map(path: &str, bytes: &[u8], _: &mut Files) -> Result<Value, String> {
    let map = MapFile::parse(bytes)?;
    Ok(json!({
        "version": map.version,
        "comment": map.comment,
        "width": map.columns,
        "height": map.rows,
        "scenery": map.scenery,
        "tileset": map.tileset(path),
        "objects": map.objects.len(),
        "spawn_points": map.spawn_cells().count(),
    }))
}

fn inspect_level(path: &str, bytes: &[u8], files: &mut Files) -> Result<Value, String> {
    let level = level::parse(path, bytes, Some(files))?;
    Ok(json!({
        "title": level.title,
        "arena": level.style == Style::Arena,
        "width": level.size.0 / QUARTER,
        "height": level.size.1 / QUARTER,
        "objects": level.objects.len(),
        "medals": level.medals().count(),
        "spawn_points": level.spawns.len(),
        "warnings": level::warnings::find(&level),
    }))
}

fn inspect_sprite(_: &str, bytes: &[u8], _: &mut Files) -> Result<Value, String> {
    Sprite::parse(bytes).map(|Sprite { width, height, frames, .. }| json!({ "width": width, "height": height, "frames": frames }))
}

fn inspect_kinds(_: &str, bytes: &[u8], _: &mut Files) -> Result<Value, String> {
    KindsFile::parse(bytes).map(|file| json!({ "records": file.len() }))
}
