//! The menus and notices.

use std::cmp::Ordering;

use arcade_devices::PixelRect;

use super::WIDTH;
use super::pen::*;
use crate::art::{ART, Icon};
use crate::ball::{Ball, BattleChoice, List, MAIN_MENU};
use crate::referee::{LADDER, Refusal};
use crate::roster::Directory;

const CHOOSE: &str = "↑↓ choose   Push: open";
const LOCKED: &str = "locked";
pub(super) const BACK: &str = "Back";
pub(super) const BATTLE_TITLE: &str = "Battle";
pub(super) const LADDER_TITLE: &str = "Opponents";
/// The icon and the note of each row of the main menu.
pub(super) const MAIN_DETAILS: [(Option<Icon>, &str); 4] = [
    (Some(Icon::Card), "Scan a real card"),
    (Some(Icon::Campus), "No cards? Go looking"),
    (Some(Icon::Album), "Who you have met"),
    (Some(Icon::Battle), "Computer or friend"),
];

pub(super) fn tally(ball: &Ball, directory: &Directory) -> String {
    format!("{}/{}", ball.progress.captures.len(), directory.professors())
}

/// Draws four menu rows, each with an icon, a name and a note.
fn icon_rows(pen: &mut Pen, names: [&str; 4], details: [(Option<Icon>, &str); 4], cursor: usize) {
    for (index, (name, (icon, note))) in names.into_iter().zip(details).enumerate() {
        let top = 13 + index as i32 * 26;
        let is_chosen = index == cursor;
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
    icon_rows(pen, MAIN_MENU, MAIN_DETAILS, cursor);
}

/// Returns the name, the icon and the note of a row of the Battle menu.
pub(super) fn battle_row(choice: BattleChoice) -> (&'static str, (Option<Icon>, &'static str)) {
    match choice {
        BattleChoice::Computer => ("Computer", (Some(Icon::Battle), "Climb to the Provost")),
        BattleChoice::Broadcast => ("Broadcast", (Some(Icon::Radio), "Challenge a friend")),
        BattleChoice::Open(List::Battles) => ("Watch", (Some(Icon::Battle), "Battles going on")),
        BattleChoice::Open(List::History) => {
            ("History", (Some(Icon::Album), "Your wins and losses"))
        }
        BattleChoice::Open(_) => ("Listen", (Some(Icon::Radio), "Take up a challenge")),
        BattleChoice::Back => (BACK, (None, "To the main menu")),
    }
}

pub(super) fn battle(pen: &mut Pen, ball: &Ball, cursor: usize) {
    let choices = BattleChoice::menu(ball.is_at_club);
    let corner =
        if ball.is_at_club { format!("{}/{}", cursor + 1, choices.len()) } else { String::new() };
    pen.page(BATTLE_TITLE, &corner, CHOOSE);
    let first = cursor.saturating_sub(2).min(choices.len() - 4);
    let rows = [0, 1, 2, 3].map(|row| battle_row(choices[first + row]));
    icon_rows(pen, rows.map(|row| row.0), rows.map(|row| row.1), cursor - first);
}

/// Returns the name on a row of the list of opponents, and whether they are beaten or locked.
pub(super) fn ladder_row(ball: &Ball, index: usize) -> (&'static str, &'static str) {
    let Some(rung) = LADDER.get(index) else { return (BACK, "") };
    let state = match index.cmp(&ball.progress.rungs_won) {
        Ordering::Less => "★ beaten",
        Ordering::Equal => "",
        Ordering::Greater => LOCKED,
    };
    (rung.name, state)
}

pub(super) fn ladder(pen: &mut Pen, ball: &Ball, cursor: usize) {
    pen.page(LADDER_TITLE, "", "↑↓ choose   Push: fight");
    for index in 0..=LADDER.len() {
        let area = PixelRect::new(1, 14 + index as i32 * 15, WIDTH - 2, 15);
        let (name, state) = ladder_row(ball, index);
        let color = if state == LOCKED { GREY } else { WHITE };
        pen.row(area, name, 5, index == cursor, color);
        pen.text_to(state, WIDTH - 4, area.y + 4, if color == WHITE { GREEN } else { GREY });
    }
    pen.fill(4, 91, WIDTH - 8, 1, BLUE);
    pen.paragraph(LADDER.get(cursor).map_or("", |rung| rung.boast), 95, 2, SKY);
}

/// Returns a notice's title and text.
pub(super) fn notice_words(refusal: Refusal) -> (&'static str, &'static str) {
    match refusal {
        Refusal::NoProfemon => (
            "No Profemon",
            "You need a Profemon to battle. Scan a card, or find one on the campus.",
        ),
        Refusal::NotCaptured => ("Not yours", "You have not captured that professor."),
        Refusal::Locked => ("Locked", "Beat the opponent before this one first."),
        Refusal::NobodyListened => ("No answer", "Nobody took your offer in ten seconds."),
        Refusal::OfferGone => ("Too late", "That offer has run out."),
        Refusal::OpponentLeft => ("Alone", "The other player left."),
        Refusal::WalksDoNotCount => {
            ("Cards only", "This club counts only real cards. Go and meet them!")
        }
        Refusal::BattleOver => ("No battle", "That battle is over, or was called off."),
    }
}

pub(super) fn notice(pen: &mut Pen, refusal: Refusal) {
    let (title, text) = notice_words(refusal);
    pen.page(title, "", "Push: back");
    pen.sprite(&ART.ball, 1, WIDTH / 2 - 12, 28);
    pen.paragraph(text, 62, 4, WHITE);
}
