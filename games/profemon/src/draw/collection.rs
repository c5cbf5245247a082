//! A professor's page, in the collection and when picking one for a battle.

use super::capture::when;
use super::pen::*;
use super::{WIDTH, words};
use crate::ball::{Ball, COLLECTION_PAGES};
use crate::campus::CAMPUS;
use crate::referee::Opponent;
use crate::roster::{Directory, Profile};
use crate::rules::{Element, Matchup, Move, Stat};

pub(super) const TITLE: &str = "Collection";
pub(super) const PAGE_TITLES: [&str; COLLECTION_PAGES] =
    ["Collection: stats", "Collection: moves", "Collection: met"];
pub(super) const NOT_CAPTURED: &str = "Not captured. Last seen:";
pub(super) const CAPTURED_AT: &str = "Captured at";
pub(super) const READY: &str = "Ready. Waiting for the other player.";
const BESIDE: i32 = 56;
const BELOW: i32 = 70;
/// The value of a stat that fills its bar.
const FULL_BAR: i32 = 150;

fn heading(pen: &mut Pen, profile: &Profile) {
    pen.framed_portrait(profile, 3, 16, None);
    pen.label(&profile.name, BESIDE, 15, GOLD);
    pen.type_icon(profile.build.element, BESIDE, 36);
    pen.text(profile.build.element.name(), BESIDE + 11, 36, WHITE);
    pen.label(&profile.subject, BESIDE, 48, SKY);
}

/// Returns each stat's label and value, in the order in which they are shown.
pub(super) fn stat_rows(profile: &Profile) -> [(&'static str, u16); 6] {
    let others = Stat::ALL.map(|stat| (stat.label(), profile.build.stats[stat as usize]));
    let [atk, def, spatk, spdef, spd] = others;
    [("HP", profile.build.hp), spd, atk, def, spatk, spdef]
}

fn stats(pen: &mut Pen, profile: &Profile) {
    for ((label, value), index) in stat_rows(profile).into_iter().zip(0..) {
        let x = 4 + index % 2 * 79;
        let y = BELOW + index / 2 * 15;
        pen.text(label, x, y, WHITE);
        pen.text_to(&value.to_string(), x + 74, y, GOLD);
        pen.fill(x, y + 9, 73, 3, BLUE);
        pen.fill(x, y + 9, (73 * i32::from(value) / FULL_BAR).clamp(1, 73), 3, GREEN);
    }
}

/// Draws a move's type, name and power, from `x` to the right edge.
pub(super) fn move_line(
    pen: &mut Pen,
    profile: &Profile,
    slot: usize,
    (x, y): (i32, i32),
    target: Option<Element>,
) {
    let Move { element, power, .. } = profile.build.moves[slot];
    pen.type_icon(element, x, y);
    pen.text(&profile.move_names[slot], x + 9, y, WHITE);
    let color = match target.map(|target| element.against(target)) {
        _ if power == 0 => return pen.text_to("★", WIDTH - 1, y, SKY),
        Some(Matchup::Strong) => GREEN,
        Some(Matchup::Weak) => ROSE,
        _ => GREY,
    };
    pen.text_to(&power.to_string(), WIDTH - 1, y, color);
}

pub(super) fn album(
    pen: &mut Pen,
    ball: &Ball,
    directory: &Directory,
    professor: usize,
    page: usize,
) {
    let profile = &directory[professor];
    let corner = format!("{}/{}", professor + 1, directory.professors());
    let Some(capture) = ball.progress.capture_of(professor) else {
        pen.page(TITLE, &corner, "←→ browse   Push: back");
        pen.framed_portrait(profile, (WIDTH - PORTRAIT) / 2, 20, Some(NAVY));
        pen.centered(NOT_CAPTURED, 82, WHITE);
        return pen.centered(CAMPUS.spot_of(professor).name, 94, GOLD);
    };
    pen.page(PAGE_TITLES[page], &corner, "←→ who ↑↓ page Push: back");
    heading(pen, profile);
    match page {
        0 => stats(pen, profile),
        1 => (0..4).for_each(|slot| {
            move_line(pen, profile, slot, (4, BELOW + 2 + slot as i32 * 11), None)
        }),
        _ => {
            pen.centered(CAPTURED_AT, BELOW + 5, WHITE);
            pen.centered(&capture.place, BELOW + 18, GOLD);
            pen.centered(&when(capture), BELOW + 30, SKY);
        }
    }
}

pub(super) fn selection(
    pen: &mut Pen,
    ball: &Ball,
    directory: &Directory,
    opponent: &Opponent,
    cursor: usize,
    is_chosen: bool,
) {
    let Some(capture) = ball.progress.captures.get(cursor) else { return };
    let profile = &directory[capture.professor];
    let corner = format!("{}/{}", cursor + 1, ball.progress.captures.len());
    let hint = if is_chosen { "↓ leave" } else { "←→ who ↓ leave Push: pick" };
    pen.page(&words::versus(opponent), &corner, hint);
    heading(pen, profile);
    if is_chosen {
        pen.paragraph(READY, BELOW + 12, 2, GREEN);
    } else {
        stats(pen, profile);
    }
}
