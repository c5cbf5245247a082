//! Puts each Profeball's screen into words for a screen reader.
//!
//! A reader says the whole line again whenever it changes, so countdowns and moving bars are left
//! out.

use std::fmt::{self, Write};

use arcade_machine::prelude::*;

use super::lists::ListWords;
use super::{battle, campus, capture, collection, lists, menus, outcome, words};
use crate::ball::{
    Ball, BattleChoice, Fight, List, MAIN_MENU, Screen, Stage, Way, in_order, residents,
};
use crate::campus::CAMPUS;
use crate::referee::{LADDER, Offer, Opponent, Scan};
use crate::roster::{Directory, Profile};

/// The text that is being written, and the ball that it describes.
struct Speech<'a> {
    out: &'a mut String,
    ball: &'a Ball,
    directory: &'a Directory,
}

/// Writes the caption's spoken line. While both balls are on, it names the player of each.
pub(crate) fn speak(directory: Res<Directory>, balls: Query<&Ball>, mut caption: ResMut<Caption>) {
    let [first, second] = in_order(balls)[..] else { return };
    let out = &mut caption.spoken;
    // Writing to a `String` cannot fail.
    let _ = say_balls(out, first, second, &directory);
}

fn say_balls(out: &mut String, first: &Ball, second: &Ball, directory: &Directory) -> fmt::Result {
    if matches!(second.screen, Screen::Off) {
        return Speech { out, ball: first, directory }.say_screen();
    }
    write!(out, "Player 1: ")?;
    Speech { out, ball: first, directory }.say_screen()?;
    write!(out, "\nPlayer 2: ")?;
    Speech { out, ball: second, directory }.say_screen()
}

impl Speech<'_> {
    fn say_screen(&mut self) -> fmt::Result {
        let ball = self.ball;
        match &ball.screen {
            Screen::Off => Ok(()),
            Screen::Menu { cursor } => {
                let (_, note) = menus::MAIN_DETAILS[*cursor];
                write!(self.out, "Main menu: {}. {note}", MAIN_MENU[*cursor])
            }
            Screen::BattleMenu { cursor } => {
                let choice = BattleChoice::menu(ball.is_at_club).get(*cursor);
                let Some(&choice) = choice else { return Ok(()) };
                let (name, (_, note)) = menus::battle_row(choice);
                write!(self.out, "{} menu: {name}. {note}", menus::BATTLE_TITLE)
            }
            Screen::Ladder { cursor } => self.say_ladder(*cursor),
            Screen::Broadcasting => {
                write!(self.out, "{}: {}", lists::BROADCAST_TITLE, lists::OFFERING)
            }
            Screen::List { list, rows, cursor } => self.say_list(*list, rows, *cursor),
            Screen::Joining { name } => {
                write!(self.out, "{}: {}", lists::LISTEN_TITLE, lists::joining_words(name))
            }
            Screen::Notice(refusal) => {
                let (title, text) = menus::notice_words(*refusal);
                write!(self.out, "{title}: {text}")
            }
            Screen::Reader => write!(self.out, "{}: {}", capture::TITLE, capture::PROMPT),
            Screen::Scanning { .. } => write!(self.out, "{}: {}", capture::TITLE, capture::READING),
            Screen::Scanned { card, answer } => self.say_answer(answer, card.as_deref()),
            Screen::Campus => {
                let residents = residents(&ball.progress, self.directory.professors());
                let (place, hint) = campus::bearings(ball, &residents);
                write!(self.out, "{place}.")?;
                // The hint is padded with spaces to line up on the screen.
                hint.split_whitespace().try_for_each(|word| write!(self.out, " {word}"))
            }
            Screen::LeaveCampus { cursor } => {
                write!(self.out, "{}: {}", campus::MAP_TITLE, campus::MAP_ROWS[*cursor])
            }
            Screen::Collection { professor, page } => self.say_album(*professor, *page),
            Screen::Selection { opponent, cursor, is_chosen } => {
                self.say_selection(opponent, *cursor, *is_chosen)
            }
            Screen::Battle(fight) => self.say_fight(fight),
            Screen::Outcome { opponent, won, ending, .. } => {
                let (headline, text) = outcome::verdict(opponent, *won, *ending);
                let stop = if headline.ends_with('!') { "" } else { "." };
                write!(self.out, "{headline}{stop} {text}")
            }
        }
    }

    fn say_ladder(&mut self, cursor: usize) -> fmt::Result {
        let (name, state) = menus::ladder_row(self.ball, cursor);
        write!(self.out, "{}: {name}", menus::LADDER_TITLE)?;
        self.add_detail(state.trim_start_matches("★ "))?;
        LADDER.get(cursor).map_or(Ok(()), |rung| write!(self.out, ". {}", rung.boast))
    }

    fn say_list(&mut self, list: List, rows: &[Offer], cursor: usize) -> fmt::Result {
        let ListWords { title, prompt, if_empty, .. } = ListWords::of(list);
        match rows.get(cursor) {
            Some(row) => {
                write!(self.out, "{title}: {prompt} {}, {} of {}", row.name, cursor + 1, rows.len())
            }
            None if rows.is_empty() => write!(self.out, "{title}: {if_empty} {}", menus::BACK),
            None => write!(self.out, "{title}: {}", menus::BACK),
        }
    }

    fn say_answer(&mut self, scan: &Scan, card: Option<&str>) -> fmt::Result {
        let title = capture::answer_title(scan);
        let name = |professor: usize| &self.directory[professor].name;
        match scan {
            Scan::Captured(capture) => write!(self.out, "{title} {}", name(capture.professor)),
            Scan::Repeated(capture) => write!(self.out, "{title}: {}", name(capture.professor)),
            Scan::Unknown => {
                write!(self.out, "{title}: {} {}", capture::NO_OWNER, card.unwrap_or_default())
            }
        }
    }

    fn say_album(&mut self, professor: usize, page: usize) -> fmt::Result {
        let capture = self.ball.progress.capture_of(professor);
        let title = capture.map_or(collection::TITLE, |_| collection::PAGE_TITLES[page]);
        write!(self.out, "{title}, {} of {}. ", professor + 1, self.directory.professors())?;
        let Some(capture) = capture else {
            let spot = CAMPUS.spot_of(professor).name;
            return write!(self.out, "{} {spot}", collection::NOT_CAPTURED);
        };
        let profile = &self.directory[professor];
        self.say_heading(profile)?;
        match page {
            0 => self.say_stats(profile),
            1 => self.say_moves(profile),
            _ => {
                let when = capture::when(capture);
                write!(self.out, " {} {}, {when}", collection::CAPTURED_AT, capture.place)
            }
        }
    }

    fn say_selection(
        &mut self,
        opponent: &Opponent,
        cursor: usize,
        is_chosen: bool,
    ) -> fmt::Result {
        let captures = &self.ball.progress.captures;
        let Some(capture) = captures.get(cursor) else { return Ok(()) };
        if is_chosen {
            return write!(self.out, "{}", collection::READY);
        }
        let versus = words::versus(opponent);
        write!(self.out, "Pick a professor {versus}, {} of {}. ", cursor + 1, captures.len())?;
        let profile = &self.directory[capture.professor];
        self.say_heading(profile)?;
        self.say_stats(profile)
    }

    fn say_heading(&mut self, profile: &Profile) -> fmt::Result {
        write!(self.out, "{}, {}", profile.name, profile.build.element.name())?;
        self.add_detail(&profile.subject)?;
        write!(self.out, ".")
    }

    fn say_stats(&mut self, profile: &Profile) -> fmt::Result {
        let mut rows = collection::stat_rows(profile).into_iter();
        rows.try_for_each(|(label, value)| write!(self.out, " {label} {value}."))
    }

    fn say_moves(&mut self, profile: &Profile) -> fmt::Result {
        let mut moves = Way::ALL.into_iter().zip(&profile.move_names);
        moves.try_for_each(|(way, name)| write!(self.out, " {}: {name}.", way.name()))
    }

    fn say_fight(&mut self, fight: &Fight) -> fmt::Result {
        if let Some(is_sure) = fight.forfeit {
            let row = battle::FORFEIT_ROWS[usize::from(is_sure)];
            return write!(self.out, "{} {row}", battle::FORFEIT_QUESTION);
        }
        let profiles = fight.profiles(self.directory);
        match &fight.stage {
            Stage::Entrance => write!(self.out, "{}", battle::entrance_words(fight, profiles[1])),
            Stage::Picking { pointed: Some(slot) } if !fight.is_secret() => {
                self.say_pointed_move(profiles, *slot)
            }
            Stage::Picking { .. } => {
                write!(self.out, "{}.", battle::turn_note(fight))?;
                for (profile, fighter) in profiles.into_iter().zip(fight.fighters) {
                    write!(self.out, " {} has {} HP.", profile.name, fighter.hp)?;
                }
                self.say_moves(profiles[0])
            }
            Stage::Waiting => match &fight.opponent {
                Opponent::Computer { .. } => Ok(()),
                Opponent::Watched { names } => {
                    write!(self.out, "{}", battle::choosing_words(names))
                }
                _ => write!(self.out, "{}", battle::LOCKED_IN),
            },
            Stage::Watching(beat) => {
                // The sequel is said at once, since adding it later would repeat the first part.
                let (text, sequel) = words::beat(beat, profiles[beat.side]);
                let stop = if text.ends_with(['.', '!']) { "" } else { "." };
                let space = if sequel.is_empty() { "" } else { " " };
                write!(self.out, "{text}{stop}{space}{sequel}")
            }
        }
    }

    fn say_pointed_move(&mut self, [own, foe]: [&Profile; 2], slot: usize) -> fmt::Result {
        let details = &own.build.moves[slot];
        let way = Way::ALL[slot].name();
        write!(self.out, "{way}: {}, {}", own.move_names[slot], details.element.name())?;
        if details.power > 0 {
            write!(self.out, ", power {}", details.power)?;
        }
        write!(self.out, ", hits {}", words::percent(details.hit_rate))?;
        let (matchup, _) = battle::matchup(details, foe);
        self.add_detail(matchup)?;
        self.add_detail(&words::effect(details))
    }

    /// Adds a comma and `detail`, unless it is empty.
    fn add_detail(&mut self, detail: &str) -> fmt::Result {
        if detail.is_empty() { Ok(()) } else { write!(self.out, ", {detail}") }
    }
}
