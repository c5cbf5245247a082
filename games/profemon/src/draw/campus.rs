//! The campus, and its map.

use arcade_devices::{PixelRect, VgaColor};

use super::menus::tally;
use super::pen::*;
use super::{HEIGHT, WIDTH};
use crate::art::{ART, Mark};
use crate::ball::{Ball, Way, residents};
use crate::campus::{CAMPUS, Spot, TILE};
use crate::roster::Directory;

/// The part of the screen that shows the campus, between the title bar and the hint bar.
const VIEW: PixelRect = PixelRect::new(0, 12, WIDTH, HEIGHT - 23);
/// The distance in tiles within which the title bar shows a spot's name.
const NEAR: i32 = 4;
const MAP_SCALE: i32 = 3;
pub(super) const MAP_TITLE: &str = "Campus map";
pub(super) const MAP_ROWS: [&str; 2] = ["Walk on", "Leave"];

pub(super) fn walking(pen: &mut Pen, ball: &Ball, directory: &Directory) {
    let walker = &ball.walker;
    let residents = residents(&ball.progress, directory.professors());
    let is_wild = |professor| ball.progress.capture_of(professor).is_none();
    let (x, y) = walker.position();
    let left = VIEW.x - (x + (TILE - VIEW.width) / 2).clamp(0, CAMPUS.size.0 * TILE - VIEW.width);
    let top = VIEW.y - (y + (TILE - VIEW.height) / 2).clamp(0, CAMPUS.size.1 * TILE - VIEW.height);
    pen.0.tiles(&CAMPUS.layer, left, top);
    for &(spot, professor) in &residents {
        let figure =
            PixelRect::new(left + spot.cell.0 * TILE, top + spot.cell.1 * TILE, TILE, TILE);
        if figure.grown(TILE).overlaps(VIEW) {
            pen.sprite(&ART.staff, directory[professor].figure, figure.x, figure.y);
            if is_wild(professor) {
                pen.mark(Mark::Sparkle, figure.x, figure.y - 14 - (ball.age / 20 % 2) as i32 * 2);
            }
        }
    }
    let pose = [2, 4, 6, 0][walker.facing as usize] + usize::from(walker.pixels_to_go >= TILE / 2);
    pen.sprite(&ART.student, pose, left + x, top + y);

    let (place, hint) = bearings(ball, &residents);
    pen.bars(place, &tally(ball, directory), &hint);
}

/// Returns the name of the place where the player stands, and a hint of what to do there.
pub(super) fn bearings(ball: &Ball, residents: &[(&Spot, usize)]) -> (&'static str, String) {
    let walker = &ball.walker;
    let is_wild = |professor| ball.progress.capture_of(professor).is_none();
    let place = CAMPUS
        .spots
        .iter()
        .find(|spot| walker.distance_to(spot) <= NEAR)
        .map_or("Campus", |spot| spot.name);
    let wild = residents.iter().filter(|&&(_, professor)| is_wild(professor));
    let hint = match wild.min_by_key(|(spot, _)| walker.distance_to(spot)) {
        _ if walker.neighbour(residents).is_some() => "Push: scan their card".into(),
        Some((spot, _)) => {
            let offset = (spot.cell.0 - walker.cell.0, spot.cell.1 - walker.cell.1);
            let leads_there = |way: &Way| way.step().0 * offset.0 + way.step().1 * offset.1 > 0;
            let arrows: String = Way::ALL.into_iter().filter(leads_there).map(Way::arrow).collect();
            format!("Nearest {arrows:2}    Push: map")
        }
        None => "All found!    Push: map".into(),
    };
    (place, hint)
}

pub(super) fn leaving(pen: &mut Pen, ball: &Ball, directory: &Directory, cursor: usize) {
    pen.page(MAP_TITLE, &tally(ball, directory), "↑↓ choose   Push: go");
    let map = PixelRect::new(5, 31, CAMPUS.size.0 * MAP_SCALE, CAMPUS.size.1 * MAP_SCALE);
    pen.panel(map.grown(1), VgaColor::new(0, 1, 0), SKY);
    let mut dot = |(x, y): (i32, i32), run: i32, grow: i32, color| {
        let area = PixelRect::new(
            map.x + x * MAP_SCALE,
            map.y + y * MAP_SCALE,
            run * MAP_SCALE,
            MAP_SCALE,
        );
        pen.0.fill(area.grown(grow), color);
    };
    for y in 0..CAMPUS.size.1 {
        let cells: Vec<_> = (0..CAMPUS.size.0).map(|x| (x, y)).collect();
        let runs = cells.chunk_by(|&a, &b| CAMPUS.is_open(a) == CAMPUS.is_open(b));
        for run in runs.filter(|run| CAMPUS.is_open(run[0])) {
            dot(run[0], run.len() as i32, 0, VgaColor::new(1, 2, 1));
        }
    }
    for (spot, professor) in residents(&ball.progress, directory.professors()) {
        if ball.progress.capture_of(professor).is_none() {
            dot(spot.cell, 1, 1, BLACK);
            dot(spot.cell, 1, 0, GOLD);
        }
    }
    dot(ball.walker.cell, 1, 1, if ball.age % 30 < 15 { WHITE } else { BLACK });
    dot(ball.walker.cell, 1, 0, RED);
    for (index, name) in MAP_ROWS.into_iter().enumerate() {
        pen.row(
            PixelRect::new(101, 47 + index as i32 * 17, 56, 15),
            name,
            6,
            index == cursor,
            WHITE,
        );
    }
}
