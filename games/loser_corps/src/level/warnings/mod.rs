//! Finds what would spoil a level that is valid: no exit, a start over a pit, or an exit or a medal
//! that is out of reach.
//!
//! Two searches share the work. `bounds` allows more than a hero can do, so what it misses is surely
//! out of reach. `routes` makes real leaps, and what only it misses is reported as unsure.

mod bounds;
mod routes;

use std::collections::BTreeSet;

use arcade_devices::PixelRect;

use super::{Level, Object, Spawn, Style};
use crate::kinds::Behaviour;
use crate::physics::{Grid, QUARTER, Terrain};
use crate::routes::ground::{Landmarks, hero_at};

const MAX_WARNINGS: usize = 20;

/// Returns the warnings about one of our own levels, in a player's words.
pub(crate) fn find(level: &Level) -> Vec<String> {
    let doors: BTreeSet<_> = level.objects.iter().flat_map(|object| &object.targets).collect();
    let mut openings = Grid::default();
    openings.fill(doors.into_iter().map(|&door| ((), level.objects[door].opening)));
    let all_open = Terrain { blocks: &level.blocks, openings: &openings };
    let landmarks = Landmarks::of(level, all_open);

    let falling = level.spawns.iter().filter(|spawn| is_over_a_pit(spawn, level, &landmarks));
    let mut warnings: Vec<_> = falling
        .take(MAX_WARNINGS)
        .map(|spawn| {
            format!("The start at {} is over a pit.", name_tile(hero_at(spawn.at.0, spawn.at.1)))
        })
        .collect();
    let has_a_safe_start = warnings.len() < level.spawns.len();
    if level.style == Style::Arena {
        return warnings;
    }
    if exit_indices(level).is_empty() {
        warnings.push("There is no exit. Add one, or make the level an arena.".into());
    }
    if has_a_safe_start {
        warnings.extend(check_goals(level, all_open, &landmarks));
    }
    warnings
}

/// Returns a grid that finds the indices of the level's objects by where they are.
fn object_grid(level: &Level) -> Grid<usize> {
    let mut grid = Grid::default();
    grid.fill(level.objects.iter().map(|object| object.rect).enumerate());
    grid
}

/// Names the tile that something stands in, counting from 1.
fn name_tile(rect: PixelRect) -> String {
    let (column, row) = (rect.center().0 / QUARTER, (rect.bottom() - 1) / QUARTER);
    format!("row {}, column {}", row + 1, column + 1)
}

fn is_over_a_pit(spawn: &Spawn, level: &Level, landmarks: &Landmarks) -> bool {
    let fall = PixelRect { height: level.size.1, ..hero_at(spawn.at.0, spawn.at.1) };
    let mut rows = fall.y / QUARTER..level.size.1 / QUARTER;
    let catches = |object: &Object| {
        matches!(object.kind.behaviour(), Behaviour::Teleporter | Behaviour::Gust)
            || object.kind.behaviour().is_solid()
    };
    !rows.any(|row| level.blocks.is_quarter_solid(fall.x / QUARTER, row))
        && !landmarks.tracks.iter().any(|(_, track)| track.overlaps(fall))
        && !level.objects.iter().any(|object| catches(object) && object.rect.overlaps(fall))
}

fn exit_indices(level: &Level) -> Vec<usize> {
    let is_exit = |&index: &usize| level.objects[index].kind.behaviour() == Behaviour::Exit;
    (0..level.objects.len()).filter(is_exit).collect()
}

fn check_goals(level: &Level, all_open: Terrain, landmarks: &Landmarks) -> Vec<String> {
    let mut warnings = vec![];
    let possible = bounds::touchable_objects(level, landmarks);
    let found = routes::search(level, all_open, landmarks);
    // Any one exit will do, but each medal is a goal of its own.
    let medals = level.medals().map(|index| ("medal", vec![index]));
    for (what, objects) in [("exit", exit_indices(level))].into_iter().chain(medals) {
        let Some(&first) = objects.first() else { continue };
        let goal = match objects.len() {
            1 => format!("the {what} at {}", name_tile(level.objects[first].rect)),
            _ => format!("any {what}"),
        };
        if !objects.iter().any(|&index| possible[index]) {
            warnings.push(format!("A player cannot reach {goal}."));
        } else if !objects.iter().any(|&index| found.is_touched[index]) {
            let reason = match found.has_given_up {
                true => "The level is too large for it",
                false => "It does not know every trick, such as pushing blocks",
            };
            warnings.push(format!(
                "The search gave up on {goal}. {reason}, so play the level to be sure."
            ));
        }
    }
    warnings
}
