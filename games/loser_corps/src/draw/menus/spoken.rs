//! Puts the menus and results into words for a screen reader.

use std::fmt::{self, Write};

use arcade_machine::Viewer;
use arcade_machine::prelude::*;

use super::results::{self, MADE_IT, NEW_BEST, REMATCH_HINT, Winner};
use super::{Label, level_label, shelf_name, way_out};
use crate::draw::ink::{SEAT_NAMES, Time};
use crate::pack::{Campaign, Pack};
use crate::play::{Player, Stage};
use crate::progress::{Progress, Record};
use crate::screens::{Choice, Menu, Screen};

/// The text that is being written, and the state that it describes.
struct Speech<'a> {
    out: &'a mut String,
    stage: &'a Stage,
    pack: &'a Pack,
    progress: &'a Progress,
    way_out: &'static str,
}

/// Writes the caption's spoken line. It stays empty during play.
pub(in crate::draw) fn speak(
    showing: Res<Screen>,
    stage: Res<Stage>,
    pack: Res<Pack>,
    progress: Res<Progress>,
    viewer: Res<Viewer>,
    players: Query<&Player>,
    mut caption: ResMut<Caption>,
) {
    let mut speech = Speech {
        out: &mut caption.spoken,
        stage: &stage,
        pack: &pack,
        progress: &progress,
        way_out: way_out(&viewer),
    };
    // Writing to a `String` cannot fail.
    let _ = match *showing {
        Screen::Menu(menu, line) => speech.say_menu(menu, line),
        Screen::Result { .. } if stage.is_deathmatch => speech.say_standings(&players),
        Screen::Result { is_best, .. } => speech.say_result(is_best),
        Screen::Ending { .. } => speech.say_ending(),
        Screen::Playing | Screen::Finishing => Ok(()),
    };
}

impl Speech<'_> {
    fn say_menu(&mut self, menu: Menu, line: usize) -> fmt::Result {
        let name = match menu {
            Menu::Title => "Title",
            Menu::Levels(shelf) => shelf_name(shelf),
            Menu::Pause => "Pause",
        };
        write!(self.out, "{name} menu: ")?;
        let choices = menu.choices(self.pack, self.progress, self.stage);
        // A loaded save can take a line away, and then a press acts on the last one.
        match choices.get(line).or(choices.last()) {
            Some(&Choice::Level(index)) => self.say_level(index),
            Some(&choice) => {
                write!(self.out, "{}", Label { choice, stage: self.stage, way_out: self.way_out })
            }
            None => Ok(()),
        }
    }

    fn say_level(&mut self, index: usize) -> fmt::Result {
        let level = &self.pack.levels[index];
        write!(self.out, "{}", level_label(level))?;
        if Choice::Level(index).is_locked(self.pack, self.progress) {
            return write!(self.out, ", locked");
        }
        match self.progress.record(&level.name).filter(Record::has_time) {
            Some(best) => write!(self.out, ", best time {:#}", Time(best.ticks)),
            None => Ok(()),
        }
    }

    fn say_result(&mut self, is_best: bool) -> fmt::Result {
        let level = &self.pack.levels[self.stage.level];
        write!(self.out, "{MADE_IT} {}. Time {:#}. ", level.title, Time(self.stage.ticks))?;
        if is_best {
            write!(self.out, "{NEW_BEST} ")?;
        }
        let medals = level.medals().count();
        if medals > 0 {
            write!(self.out, "Medals {} of {medals}. ", self.stage.medals.count_ones())?;
        }
        self.say_buttons(results::onward_hint(self.pack, self.stage))
    }

    fn say_standings(&mut self, players: &Query<&Player>) -> fmt::Result {
        let standings = results::standings(players.iter());
        write!(self.out, "{} ", Winner::of(&standings))?;
        for (score, seat) in standings {
            write!(self.out, "{} {score}. ", SEAT_NAMES[seat])?;
        }
        self.say_buttons(REMATCH_HINT)
    }

    fn say_buttons(&mut self, jump_hint: &str) -> fmt::Result {
        write!(self.out, "{jump_hint}. Fire: {}.", self.way_out)
    }

    fn say_ending(&mut self) -> fmt::Result {
        let campaign = self.pack.campaign_of(self.stage.level).unwrap_or(Campaign::First);
        let (epilogue, last_words) = results::ending_words(self.pack, campaign);
        write!(self.out, "{epilogue} {last_words}")
    }
}
