//! The screen that shows how a battle ended.

use super::battle::condition_mark;
use super::pen::*;
use super::{WIDTH, words};
use crate::art::ART;
use crate::referee::{Ending, FINAL_RUNG, LADDER, Opponent};
use crate::roster::Profile;
use crate::rules::Condition;

pub(super) fn outcome(
    pen: &mut Pen,
    profile: &Profile,
    opponent: &Opponent,
    (won, ending): (bool, Ending),
    age: u32,
) {
    let is_watched = matches!(opponent, Opponent::Watched { .. });
    let title = if is_watched { "Watch".into() } else { words::versus(opponent) };
    pen.page(&title, "", "Push: menu");
    let (headline, text) = verdict(opponent, won, ending);
    let won = won || is_watched;
    pen.headline(headline, 18, if won { GOLD } else { ROSE });
    let hop = if won { (age / 3 % 8).abs_diff(4) as i32 } else { 4 };
    pen.portrait(profile, (WIDTH - PORTRAIT) / 2, 37 + hop, None);
    if won {
        pen.sparkles(38, age);
    } else {
        pen.sprite(&ART.marks, condition_mark(Condition::Stressed, age), 96, 38);
    }
    pen.paragraph(&text, 95, 2, WHITE);
}

/// Returns the headline, and the sentence below it.
pub(super) fn verdict(opponent: &Opponent, won: bool, ending: Ending) -> (&'static str, String) {
    match (won, opponent) {
        (_, Opponent::Watched { names }) => {
            ("IT'S OVER", format!("{} wins.", names[usize::from(!won)]))
        }
        (true, _) if ending == Ending::Forfeit => ("YOU WIN!", "They forfeited.".into()),
        (true, _) if ending == Ending::Timeout => ("YOU WIN!", "They ran out of time.".into()),
        (false, _) if ending == Ending::Forfeit => ("YOU LOSE", "You forfeited.".into()),
        (false, _) if ending == Ending::Timeout => ("YOU LOSE", "You ran out of time.".into()),
        (true, Opponent::Computer { rung: FINAL_RUNG }) => {
            ("TENURE!", "The Provost gives in. The campus is yours!".into())
        }
        (true, Opponent::Computer { rung }) => {
            ("YOU WIN!", format!("{} awaits.", LADDER[rung + 1].name))
        }
        (true, _) => ("YOU WIN!", "Passed with distinction.".into()),
        (false, _) => ("YOU LOSE", "There is always the resit.".into()),
    }
}
