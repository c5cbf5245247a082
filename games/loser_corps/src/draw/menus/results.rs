//! A level's result, a match's standings, and the ending.

use std::fmt;

use arcade_devices::BlitStyle;
use arcade_machine::prelude::*;

use super::Page;
use crate::art::{Pic, hero_sheet};
use crate::draw::ghost::Gap;
use crate::draw::ink::{self, GOLD, GREY, SEAT_COLORS, SEAT_NAMES, Time, WHITE};
use crate::level::Style;
use crate::pack::{Campaign, Pack};
use crate::physics::Body;
use crate::play::{Player, Stage};
use crate::progress::Record;

pub(super) const MADE_IT: &str = "Made it!";
pub(super) const NEW_BEST: &str = "A new best!";
pub(super) const REMATCH_HINT: &str = "Jump: rematch";
const CHEER_FRAME: usize = 19;
const EPILOGUE: &str = "The great clock ticks again, and everybody gets a turn. The Loser Corps came last, as ever. This time the others waited.";
const REMATCH_EPILOGUE: &str = "The Champion asked for best of five, and then sat down. Somebody handed him a scarf. Coming second, he said, was not so bad.";
const LINE_HEIGHT: i32 = 12;

/// The seat that won a match, or `None` for a draw. It displays as the standings' headline.
#[derive(Clone, Copy)]
pub(super) struct Winner(Option<usize>);

impl Winner {
    pub(super) fn of(standings: &[(i32, usize)]) -> Self {
        match standings {
            [first, second, ..] if first.0 == second.0 => Self(None),
            _ => Self(standings.first().map(|&(_, seat)| seat)),
        }
    }
}

impl fmt::Display for Winner {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(seat) => write!(out, "{} wins!", SEAT_NAMES[seat]),
            None => write!(out, "A draw!"),
        }
    }
}

/// Returns each player's score and seat, with the highest score first.
pub(super) fn standings<'a>(players: impl Iterator<Item = &'a Player>) -> Vec<(i32, usize)> {
    let mut standings: Vec<_> = players.map(|player| (player.score, player.seat)).collect();
    standings.sort_unstable_by_key(|&(score, seat)| (-score, seat));
    standings
}

/// Says what the jump button does on a level's result.
pub(super) fn onward_hint(pack: &Pack, stage: &Stage) -> &'static str {
    if pack.campaign_of(stage.level).is_some() { "Jump: onward" } else { "Jump: again" }
}

/// Returns a campaign's epilogue, and the words that follow it.
pub(super) fn ending_words(pack: &Pack, campaign: Campaign) -> (&'static str, &'static str) {
    let has_rematch = !pack.campaign(Campaign::Rematch).is_empty();
    match campaign {
        Campaign::First if has_rematch => (EPILOGUE, "THE END? HE WANTS A REMATCH"),
        Campaign::First => (EPILOGUE, "THE END"),
        Campaign::Rematch => (REMATCH_EPILOGUE, "THE END"),
    }
}

impl Page<'_> {
    pub(super) fn draw_result(&mut self, is_best: bool, players: &Query<(&Player, &Body)>) {
        let level = self.here.level();
        let stage = &*self.here.stage;
        let panel = self.panel(38, 216, 164);
        self.centered(MADE_IT, panel.y + 10, 2, GOLD);
        self.centered(&level.title, panel.y + 31, 1, WHITE);
        let hero = match level.style {
            Style::Original => hero_sheet(0),
            _ => &level.cast.heroes[0].sheet,
        };
        let hop = (self.now / 15 % 2) as i32 * 3;
        let hero_x = panel.x + 36 - hero.width() / 2;
        self.screen.blit(hero, CHEER_FRAME, hero_x, panel.y + 56 - hop, BlitStyle::default());

        let x = panel.x + 72;
        let mut y = panel.y + 50;
        let mut write = |text: fmt::Arguments, color| {
            ink::write(self.screen, text, x, y, 1, color);
            y += LINE_HEIGHT;
        };
        write(format_args!("Time    {:#}", Time(stage.ticks)), WHITE);
        match self.progress.record(&level.name).filter(Record::has_time) {
            _ if is_best => write(format_args!("{NEW_BEST}"), GOLD),
            Some(best) => write(format_args!("Best    {:#}", Time(best.ticks)), GREY),
            None if level.style == Style::Original => {
                write(format_args!("No next map is here"), GREY)
            }
            None => {}
        }
        if let Some(par) = level.par {
            let gap = Gap { own: stage.ticks, theirs: par };
            write(format_args!("Par     {} {gap}", Time(par)), gap.color());
        }
        if let Some(ghost) = self.ghost {
            let gap = Gap { own: stage.ticks, theirs: ghost.run.ticks };
            write(format_args!("Ghost   {gap}"), gap.color());
        }
        let deaths: u32 = players.iter().map(|(player, _)| player.deaths).sum();
        write(format_args!("Tumbles {deaths}"), WHITE);
        if level.medals().next().is_some() {
            ink::write(self.screen, "Medals", x, y, 1, WHITE);
            ink::medals(self.screen, stage.medals, level.medals().count(), x + 48, y);
        }
        let onward = onward_hint(self.pack, stage);
        let way_out = self.way_out;
        self.centered(format_args!("{onward}    Fire: {way_out}"), panel.bottom() - 20, 1, GREY);
    }

    pub(super) fn draw_standings(&mut self, players: &Query<(&Player, &Body)>) {
        let standings = standings(players.iter().map(|(player, _)| player));
        let panel = self.panel(50, 216, 132);
        let winner = Winner::of(&standings);
        self.centered(winner, panel.y + 10, 2, winner.0.map_or(WHITE, |seat| SEAT_COLORS[seat]));
        for (&(score, seat), place) in standings.iter().zip(0..) {
            let x = self.center_x() + 48 * place - 24 * (standings.len() as i32 - 1);
            let frame = if score == standings[0].0 { CHEER_FRAME } else { 0 };
            self.screen.blit(hero_sheet(seat), frame, x - 20, panel.y + 38, BlitStyle::default());
            ink::write_centered(self.screen, score, x, panel.y + 84, 2, SEAT_COLORS[seat]);
        }
        let way_out = self.way_out;
        self.centered(
            format_args!("{REMATCH_HINT}    Fire: {way_out}"),
            panel.bottom() - 20,
            1,
            GREY,
        );
    }

    pub(super) fn draw_ending(&mut self, age: u32) {
        let left = self.center_x() - 160;
        self.screen.blit(Pic::Ending.sheet(), 0, left, 0, BlitStyle::default());
        for seat in 0..self.here.stage.players {
            let hop = ((age / 15 + seat as u32) % 2) as i32 * 3;
            self.screen.blit(
                hero_sheet(seat),
                CHEER_FRAME,
                left + 150 - 34 * seat as i32,
                103 - hop,
                BlitStyle::default(),
            );
        }
        let columns = (self.screen.bounds().width / 6 - 2) as usize;
        let mut letters = age as usize / 2;
        let campaign = self.pack.campaign_of(self.here.stage.level).unwrap_or(Campaign::First);
        let (epilogue, last_words) = ending_words(self.pack, campaign);
        for (line, row) in ink::wrap(epilogue, columns).zip(0..) {
            let x = self.center_x() - ink::width(line) / 2;
            self.screen.text(&line[..letters.min(line.len())], x, 167 + 10 * row, 1, WHITE);
            letters = letters.saturating_sub(line.len());
        }
        if letters > 0 {
            let campaign = self.pack.levels[self.pack.campaign(campaign)].iter();
            let records = campaign.clone().filter_map(|level| self.progress.record(&level.name));
            let records = records.filter(Record::has_time);
            let (ticks, medals) = records.fold((0_u32, 0), |sum, best| {
                (sum.0.saturating_add(best.ticks), sum.1 + best.medals.count_ones())
            });
            let all: usize = campaign.map(|level| level.medals().count()).sum();
            self.centered(last_words, 211, 1, GOLD);
            self.centered(
                format_args!("Best times {}   Medals {medals}/{all}", Time(ticks)),
                225,
                1,
                GREY,
            );
        }
    }
}
