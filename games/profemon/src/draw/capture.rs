//! Holding a card to the reader, and the answer.

use arcade_devices::Moment;

use super::WIDTH;
use super::pen::*;
use crate::art::{ART, Icon};
use crate::ball::SCAN_TICKS;
use crate::referee::{Capture, Scan};
use crate::roster::Directory;

pub(super) const TITLE: &str = "Capture";
pub(super) const PROMPT: &str = "Hold a professor's card to the reader.";
pub(super) const READING: &str = "Reading...";
pub(super) const NO_OWNER: &str = "No professor has the card";
const BALL_LEFT: i32 = WIDTH / 2 - 12;

pub(super) fn reader(pen: &mut Pen, age: u32) {
    pen.page(TITLE, "", "Push: back");
    let sway = (age / 4 % 24).abs_diff(12) as i32;
    pen.sprite(&ART.icons, Icon::Card as usize, 38 + sway, 34);
    pen.sprite(&ART.ball, 0, 88, 32);
    pen.paragraph(PROMPT, 76, 2, WHITE);
}

pub(super) fn scanning(pen: &mut Pen, age: u32) {
    pen.page(TITLE, "", "");
    let frame = if age + 8 >= SCAN_TICKS { 3 } else { [1, 2, 0, 0][age as usize / 5 % 4] };
    pen.sprite(&ART.ball, frame, BALL_LEFT + [0, -2, 2, 0][frame], 44);
    pen.text(&READING[..7 + (age as usize / 20).min(3)], 52, 82, WHITE);
}

pub(super) fn when(capture: &Capture) -> String {
    capture.at.map_or("Time unknown".into(), Moment::local)
}

pub(super) fn answer_title(scan: &Scan) -> &'static str {
    match scan {
        Scan::Captured(_) => "Captured!",
        Scan::Repeated(_) => "Already captured",
        Scan::Unknown => "Unknown card",
    }
}

pub(super) fn answer(
    pen: &mut Pen,
    directory: &Directory,
    scan: &Scan,
    card: Option<&str>,
    age: u32,
) {
    pen.page(answer_title(scan), "", "Push: back");
    let capture = match scan {
        Scan::Captured(capture) | Scan::Repeated(capture) => capture,
        Scan::Unknown => {
            pen.sprite(&ART.mystery, 0, (WIDTH - PORTRAIT) / 2, 14);
            pen.centered(NO_OWNER, 68, WHITE);
            return pen.paragraph(card.unwrap_or_default(), 82, 3, ROSE);
        }
    };
    let profile = &directory[capture.professor];
    let is_new = matches!(scan, Scan::Captured(_));
    pen.framed_portrait(profile, (WIDTH - PORTRAIT) / 2, 17, (is_new && age < 8).then_some(WHITE));
    if is_new {
        pen.sparkles(16, age);
    }
    pen.paragraph(&profile.name, 71, 2, if is_new { GOLD } else { WHITE });
    pen.centered(&capture.place, 95, SKY);
    pen.centered(&when(capture), 105, SKY);
}
