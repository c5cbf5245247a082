//! The menus, pairing and notices.

use arcade_devices::{PixelRect, TICKS_PER_SECOND};

use super::WIDTH;
use super::pen::*;
use crate::art::{ART, Icon};
use crate::ball::{BATTLE_MENU, Ball, MAIN_MENU};
use crate::referee::{LADDER, OFFER_TICKS, Offer, Refusal};
use crate::roster::Directory;

const CHOOSE: &str = "↑↓ choose   Push: open";

pub(super) fn tally(ball: &Ball, directory: &Directory) -> String {
    format!("{}/{}", ball.progress.captures.len(), directory.professors())
}

/// Four rows, each with an icon, a name and a note.
fn icon_rows(pen: &mut Pen, names: [&str; 4], details: [(Option<Icon>, &str); 4], cursor: usize) {
    for (index, (name, (icon, note))) in names.into_iter().zip(details).enumerate() {
        let (top, is_chosen) = (13 + index as i32 * 26, index == cursor);
        if is_chosen {
            pen.panel(PixelRect::new(1, top, WIDTH - 2, 26), BLUE, GOLD);
        }
        match icon {
            Some(icon) => pen.sprite(&ART.icons, icon as usize, 4, top + 1),
            None => pen.sprite(&ART.ball, 0, 4, top + 1),
        }
        pen.text(name, 33, top + 4, if is_chosen { GOLD } else { WHITE });
        pen.text(note, 33, top + 14, if is_chosen { SKY } else { GREY });
    }
}

pub(super) fn main(pen: &mut Pen, ball: &Ball, directory: &Directory, cursor: usize) {
    let title =
        if ball.progress.rungs_won == LADDER.len() { "PROFEMON ★ Tenured" } else { "PROFEMON" };
    pen.page(title, &tally(ball, directory), CHOOSE);
    let details = [
        (Some(Icon::Card), "Scan a real card"),
        (Some(Icon::Campus), "No cards? Go looking"),
        (Some(Icon::Album), "Who you have met"),
        (Some(Icon::Battle), "Computer or friend"),
    ];
    icon_rows(pen, MAIN_MENU, details, cursor);
}

pub(super) fn battle(pen: &mut Pen, cursor: usize) {
    pen.page("Battle", "", CHOOSE);
    let details = [
        (Some(Icon::Battle), "Climb to the Provost"),
        (Some(Icon::Radio), "Challenge a friend"),
        (Some(Icon::Radio), "Take up a challenge"),
        (None, "To the main menu"),
    ];
    icon_rows(pen, BATTLE_MENU, details, cursor);
}

pub(super) fn ladder(pen: &mut Pen, ball: &Ball, cursor: usize) {
    pen.page("Opponents", "", "↑↓ choose   Push: fight");
    let names = LADDER.iter().map(|rung| rung.name).chain(["Back"]);
    for (index, name) in names.enumerate() {
        let area = PixelRect::new(1, 14 + index as i32 * 15, WIDTH - 2, 15);
        let (state, color) = match index {
            _ if index == LADDER.len() => ("", WHITE),
            _ if index < ball.progress.rungs_won => ("★ beaten", WHITE),
            _ if index == ball.progress.rungs_won => ("", WHITE),
            _ => ("locked", GREY),
        };
        pen.row(area, name, 5, index == cursor, color);
        pen.text_to(state, WIDTH - 4, area.y + 4, if color == WHITE { GREEN } else { GREY });
    }
    pen.fill(4, 91, WIDTH - 8, 1, BLUE);
    pen.paragraph(LADDER.get(cursor).map_or("", |rung| rung.boast), 95, 2, SKY);
}

/// A mast with dots that travel away from it or, `inward`, toward it.
fn radio(pen: &mut Pen, top: i32, age: u32, inward: bool) {
    pen.sprite(&ART.icons, Icon::Radio as usize, WIDTH / 2 - 12, top);
    let step = (age / 10 % 4) as i32;
    let reach = 20 + 10 * if inward { 3 - step } else { step };
    for side in [-1, 1] {
        pen.fill(WIDTH / 2 + side * reach - 1, top + 2, 2, 14, SKY);
    }
}

pub(super) fn broadcasting(pen: &mut Pen, age: u32) {
    pen.page("Broadcast", "", "Push: cancel");
    radio(pen, 22, age, false);
    let left = OFFER_TICKS.saturating_sub(age);
    pen.headline(&left.div_ceil(TICKS_PER_SECOND).to_string(), 56, GOLD);
    pen.paragraph("Offering a game. Your friend chooses Listen.", 84, 2, WHITE);
}

pub(super) fn listening(pen: &mut Pen, offers: &[Offer], cursor: usize, age: u32) {
    pen.page(
        "Listen",
        "",
        if offers.is_empty() { "Push: back" } else { "↑↓ choose   Push: accept" },
    );
    radio(pen, 18, age, true);
    let prompt = if offers.is_empty() {
        "No offers yet. Your friend chooses Broadcast."
    } else {
        "A challenge from:"
    };
    pen.paragraph(prompt, 48, 2, WHITE);
    for (index, name) in offers.iter().map(|offer| offer.name.as_str()).chain(["Back"]).enumerate()
    {
        pen.row(
            PixelRect::new(30, 74 + index as i32 * 16, 100, 15),
            name,
            6,
            index == cursor,
            WHITE,
        );
    }
}

pub(super) fn notice(pen: &mut Pen, refusal: Refusal) {
    let (title, text) = match refusal {
        Refusal::NoProfemon => (
            "No Profemon",
            "You need a Profemon to battle. Scan a card, or find one on the campus.",
        ),
        Refusal::NotCaptured => ("Not yours", "You have not captured that professor."),
        Refusal::Locked => ("Locked", "Beat the opponent before this one first."),
        Refusal::NobodyListened => ("No answer", "Nobody took your offer in ten seconds."),
        Refusal::OfferGone => ("Too late", "That offer has run out."),
        Refusal::OpponentLeft => ("Alone", "The other player left."),
    };
    pen.page(title, "", "Push: back");
    pen.sprite(&ART.ball, 1, WIDTH / 2 - 12, 28);
    pen.paragraph(text, 62, 4, WHITE);
}
