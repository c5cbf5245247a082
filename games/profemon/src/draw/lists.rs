//! Pairing, and the lists of players and battles.

use arcade_devices::{PixelRect, TICKS_PER_SECOND};

use super::WIDTH;
use super::menus::BACK;
use super::pen::*;
use crate::art::{ART, Icon};
use crate::ball::List;
use crate::referee::{OFFER_TICKS, Offer};

pub(super) const BROADCAST_TITLE: &str = "Broadcast";
pub(super) const LISTEN_TITLE: &str = "Listen";
pub(super) const OFFERING: &str = "Offering a game. Your friend chooses Listen.";

/// The words around a list's rows.
pub(super) struct ListWords {
    pub(super) title: &'static str,
    /// What a push on a row does.
    verb: &'static str,
    pub(super) prompt: &'static str,
    /// The text that replaces the prompt while the list has no rows.
    pub(super) if_empty: &'static str,
}

impl ListWords {
    pub(super) fn of(list: List) -> Self {
        match list {
            List::Offers => Self {
                title: LISTEN_TITLE,
                verb: "accept",
                prompt: "A challenge from:",
                if_empty: "No offers yet. Your friend chooses Broadcast.",
            },
            List::Takers => Self {
                title: BROADCAST_TITLE,
                verb: "confirm",
                prompt: "Confirm your opponent:",
                if_empty: "They have gone. Another may come.",
            },
            List::Battles => Self {
                title: "Watch",
                verb: "watch",
                prompt: "Going on now:",
                if_empty: "Nobody is battling just now.",
            },
            List::History => Self {
                title: "History",
                verb: "back",
                prompt: "Your latest battles:",
                if_empty: "You have not battled here yet.",
            },
        }
    }
}

pub(super) fn joining_words(name: &str) -> String {
    format!("Waiting for {name} to confirm.")
}

/// Draws a radio mast with waves that travel away from it, or toward it if `inward` is set.
fn radio(pen: &mut Pen, top: i32, age: u32, inward: bool) {
    pen.sprite(&ART.icons, Icon::Radio as usize, WIDTH / 2 - 12, top);
    let step = (age / 10 % 4) as i32;
    let reach = 20 + 10 * if inward { 3 - step } else { step };
    for side in [-1, 1] {
        pen.fill(WIDTH / 2 + side * reach - 1, top + 2, 2, 14, SKY);
    }
}

pub(super) fn broadcasting(pen: &mut Pen, age: u32) {
    pen.page(BROADCAST_TITLE, "", "Push: cancel");
    radio(pen, 22, age, false);
    let left = OFFER_TICKS.saturating_sub(age);
    pen.headline(&left.div_ceil(TICKS_PER_SECOND).to_string(), 56, GOLD);
    pen.paragraph(OFFERING, 84, 2, WHITE);
}

pub(super) fn joining(pen: &mut Pen, name: &str, age: u32) {
    pen.page(LISTEN_TITLE, "", "Push: cancel");
    radio(pen, 26, age, false);
    pen.paragraph(&joining_words(name), 66, 3, WHITE);
}

pub(super) fn list(pen: &mut Pen, list: List, rows: &[Offer], cursor: usize, age: u32) {
    let ListWords { title, verb, prompt, if_empty } = ListWords::of(list);
    let corner = if cursor < rows.len() && rows.len() > 1 {
        format!("{}/{}", cursor + 1, rows.len())
    } else {
        String::new()
    };
    let hint = if cursor < rows.len() {
        format!("↑↓ choose   Push: {verb}")
    } else {
        "Push: back".into()
    };
    pen.page(title, &corner, &hint);
    // A short list leaves room for the mast.
    let (prompt_top, prompt_lines, rows_top, shown) =
        if rows.len() < 2 { (48, 2, 74, 2) } else { (17, 1, 28, 6) };
    if rows.len() < 2 {
        radio(pen, 18, age, true);
    }
    pen.paragraph(if rows.is_empty() { if_empty } else { prompt }, prompt_top, prompt_lines, WHITE);
    let names = rows.iter().map(|row| row.name.as_str()).chain([BACK]);
    let first = (cursor + 1).saturating_sub(shown);
    for ((index, name), place) in names.enumerate().skip(first).take(shown).zip(0..) {
        let area = PixelRect::new(1, rows_top + place * 14, WIDTH - 2, 14);
        pen.row(area, &fit(list, name), 4, index == cursor, WHITE);
    }
}

/// Shortens a row to fit the screen. In a battle's row, the first name is cut so that the second
/// still shows.
fn fit(list: List, row: &str) -> String {
    let room = COLUMNS - 1;
    let between = " v ";
    let whole = match row.split_once(between).filter(|_| list == List::Battles) {
        Some((first, second)) => {
            let for_names = room - between.len();
            let for_first = for_names - second.chars().count().min(for_names / 2);
            first.chars().take(for_first).collect::<String>() + between + second
        }
        None => row.into(),
    };
    whole.chars().take(room).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_of_a_battles_names_show_however_long() {
        for (row, shown) in [
            ("Maximiliana Ödön v Wolfgang Amadeus", "Maximiliana v Wolfgang Am"),
            ("Maximiliana Ödön v Bo", "Maximiliana Ödön v Bo"),
            ("Bo v Wolfgang Amadeus", "Bo v Wolfgang Amadeus"),
        ] {
            assert_eq!(fit(List::Battles, row), shown);
        }
    }
}
