//! The title, the lists of levels, and the pause map.

mod results;
mod spoken;

use std::fmt::{self, Display};

use arcade_devices::{BlitStyle, PixelRect, Seat, VgaColor, VgaFramebuffer};
use arcade_machine::prelude::*;
use arcade_machine::{Ghost, RacedGhost, Viewer};

use super::ink::{self, GOLD, GREY, Icon, SLATE, Time, WHITE};
use super::{ghost, hud, scene};
use crate::art::{Look, Pic, hero_sheet};
use crate::level::{Level, Style};
use crate::pack::{Campaign, Pack};
use crate::physics::Body;
use crate::play::{Here, Player, Stage};
use crate::progress::{Progress, Record};
use crate::screens::{Choice, Menu, Screen, Shelf};
pub(super) use spoken::speak;

const LINE_HEIGHT: i32 = 14;
const LEVELS_SHOWN: usize = 9;

/// The screen and the state that every menu needs in order to draw.
struct Page<'a> {
    screen: &'a mut VgaFramebuffer,
    here: &'a Here<'a>,
    pack: &'a Pack,
    progress: &'a Progress,
    ghost: Option<&'a Ghost>,
    now: u32,
    way_out: &'static str,
}

/// The words on a line of a menu. A list of levels names its levels with [`level_label`] instead.
struct Label<'a> {
    choice: Choice,
    stage: &'a Stage,
    way_out: &'static str,
}

impl Display for Label<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let players = self.stage.players;
        let rivals = self.stage.rivals.unwrap_or_default();
        match self.choice {
            Choice::Open(Shelf::Campaign(Campaign::First)) if players > 1 => {
                write!(out, "Co-op campaign")
            }
            Choice::Open(shelf) => write!(out, "{}", shelf_name(shelf)),
            Choice::Players => write!(out, "Players: {players}"),
            Choice::OwnLevels => write!(out, "Your levels"),
            Choice::Bots => write!(out, "Computer players: {}", rivals.count_beside(players)),
            Choice::Skill => write!(out, "Their skill: {}", rivals.skill.name()),
            Choice::Resume => write!(out, "Play on"),
            Choice::Retry => write!(out, "Start the level again"),
            Choice::Quit | Choice::Level(_) => write!(out, "Back to the {}", self.way_out),
        }
    }
}

pub(super) fn draw_menus(
    showing: Res<Screen>,
    clock: Res<Clock>,
    pack: Res<Pack>,
    progress: Res<Progress>,
    here: Here,
    viewer: Res<Viewer>,
    raced: Res<RacedGhost>,
    players: Query<(&Player, &Body)>,
    mut screens: Query<(&Seat, &mut VgaFramebuffer)>,
) {
    let seats = if showing.shows_level() && !here.options.shares_one_screen && viewer.0.is_none() {
        here.stage.views()
    } else {
        1
    };
    for (seat, mut screen) in screens.iter_mut().filter(|(seat, _)| seat.0 < seats) {
        let mut page = Page {
            screen: &mut screen,
            here: &here,
            pack: &pack,
            progress: &progress,
            ghost: ghost::in_this_run(&raced, &here),
            now: clock.now(),
            way_out: way_out(&viewer),
        };
        match *showing {
            Screen::Menu(Menu::Title, line) => page.draw_title(line),
            Screen::Menu(Menu::Levels(shelf), line) => page.draw_levels(shelf, line),
            Screen::Menu(Menu::Pause, line) => {
                page.draw_pause(line, viewer.0.unwrap_or(seat.0), &players)
            }
            Screen::Result { .. } if here.stage.is_deathmatch => page.draw_standings(&players),
            Screen::Result { is_best, .. } => page.draw_result(is_best, &players),
            Screen::Ending { age } => page.draw_ending(age),
            Screen::Playing | Screen::Finishing => {}
        }
    }
}

impl Page<'_> {
    fn center_x(&self) -> i32 {
        self.screen.bounds().center().0
    }

    fn centered(&mut self, text: impl Display, y: i32, scale: u8, color: VgaColor) {
        let x = self.center_x();
        ink::write_centered(self.screen, text, x, y, scale, color);
    }

    fn panel(&mut self, y: i32, width: i32, height: i32) -> PixelRect {
        let panel = PixelRect::new(self.center_x() - width / 2, y, width, height);
        ink::panel(self.screen, panel);
        panel
    }

    /// Draws the menus' background, in which the heroes run along a rampart.
    fn draw_parade(&mut self, heroes: usize) {
        let bounds = self.screen.bounds();
        let scroll = (self.now % (1 << 20)) as i32;
        scene::draw_layers(
            self.screen,
            Look::Castle.backdrop(),
            bounds,
            [0, scroll / 2],
            &[bounds],
        );
        for x in (-(scroll * 2 % 32)..bounds.width).step_by(32) {
            self.screen.blit(Look::Castle.tiles(), 1, x, 216, BlitStyle::default());
        }
        for seat in 0..heroes {
            let x = self.center_x() - 38 - 36 * seat as i32 + 18 * heroes as i32;
            self.screen.blit(
                hero_sheet(seat),
                2 + (scroll as usize / 5 + 2 * seat) % 6,
                x,
                176,
                BlitStyle::default(),
            );
        }
    }

    fn choices(&self, menu: Menu) -> Vec<Choice> {
        menu.choices(self.pack, self.progress, &self.here.stage)
    }

    fn draw_choices(&mut self, menu: Menu, chosen: usize, top: i32) {
        for (line, choice) in self.choices(menu).into_iter().enumerate() {
            let y = top + line as i32 * LINE_HEIGHT;
            if line == chosen {
                self.screen.fill(PixelRect::new(self.center_x() - 70, y - 3, 140, 13), SLATE);
            }
            self.draw_choice(choice, y, line == chosen);
        }
    }

    fn draw_choice(&mut self, choice: Choice, y: i32, is_chosen: bool) {
        let label = Label { choice, stage: &self.here.stage, way_out: self.way_out };
        let color = if is_chosen { GOLD } else { WHITE };
        if matches!(choice, Choice::Players | Choice::Bots | Choice::Skill) {
            self.centered(format_args!("← {label} →"), y, 1, color);
        } else {
            self.centered(label, y, 1, color);
        }
    }

    fn draw_title(&mut self, line: usize) {
        self.draw_parade(self.here.stage.players);
        let logo = Pic::Logo.sheet();
        self.screen.blit(logo, 0, self.center_x() - logo.width() / 2, 10, BlitStyle::default());
        let height = self.choices(Menu::Title).len() as i32 * LINE_HEIGHT + 11;
        // A long menu covers a little of the logo's tail, and not the heroes.
        let panel = self.panel((176 - height).clamp(92, 104), 152, height);
        self.draw_choices(Menu::Title, line, panel.y + 9);
    }

    fn draw_levels(&mut self, shelf: Shelf, chosen: usize) {
        let rivals = self.here.stage.rivals.filter(|_| shelf == Shelf::Arenas);
        let people = self.here.stage.players;
        self.draw_parade(people + rivals.map_or(0, |rivals| rivals.count_beside(people)));
        self.centered(shelf_name(shelf), 10, 2, GOLD);
        let choices = self.choices(Menu::Levels(shelf));
        let chosen_level = match choices.get(chosen) {
            Some(&Choice::Level(index)) => Some(&self.pack.levels[index]),
            _ => None,
        };
        let first =
            chosen.saturating_sub(LEVELS_SHOWN / 2).min(choices.len().saturating_sub(LEVELS_SHOWN));
        let panel = self.panel(34, 232, choices.len().min(LEVELS_SHOWN) as i32 * LINE_HEIGHT + 11);
        for (line, choice) in choices.into_iter().enumerate().skip(first).take(LEVELS_SHOWN) {
            let y = panel.y + 9 + (line - first) as i32 * LINE_HEIGHT;
            if line == chosen {
                self.screen.fill(PixelRect::new(panel.x + 6, y - 3, panel.width - 12, 13), SLATE);
            }
            let Choice::Level(index) = choice else {
                self.draw_choice(choice, y, line == chosen);
                continue;
            };
            let level = &self.pack.levels[index];
            let is_locked = choice.is_locked(self.pack, self.progress);
            let color = if is_locked {
                GREY
            } else if line == chosen {
                GOLD
            } else {
                WHITE
            };
            ink::write(
                self.screen,
                ink::wrap(level_label(level), 35).next().unwrap_or_default(),
                panel.x + 10,
                y,
                1,
                color,
            );
            if is_locked {
                ink::icon(self.screen, Icon::Lock, panel.right() - 19, y);
            } else if matches!(shelf, Shelf::Campaign(_)) {
                let record = self.progress.record(&level.name);
                ink::medals(
                    self.screen,
                    record.map_or(0, |record| record.medals),
                    level.medals().count(),
                    panel.right() - 37,
                    y,
                );
                if let Some(record) = record.filter(Record::has_time) {
                    let time = format!("{:#}", Time(record.ticks));
                    let is_under_par = level.par.is_some_and(|par| record.ticks <= par);
                    let color = if is_under_par { ink::GREEN } else { color };
                    ink::write(
                        self.screen,
                        &time,
                        panel.right() - 43 - ink::width(&time),
                        y,
                        1,
                        color,
                    );
                }
            }
        }
        if let Some(par) = chosen_level.and_then(|level| level.par) {
            self.centered(format_args!("Par {}", Time(par)), panel.bottom() + 5, 1, WHITE);
        }
        if shelf == Shelf::Arenas {
            let options = *self.here.options;
            let y = panel.bottom() + 10;
            self.centered(
                format_args!(
                    "First to {} points, or best in {} min",
                    options.points, options.minutes
                ),
                y,
                1,
                WHITE,
            );
            self.centered("A kill earns one; a death costs one", y + 12, 1, GREY);
        }
    }

    fn draw_pause(&mut self, line: usize, seat: usize, players: &Query<(&Player, &Body)>) {
        let level = self.here.level();
        let bounds = self.screen.bounds();
        let height = level.minimap.as_ref().map_or(0, |map| map.height().min(128));
        let panel = self.panel(80 - height / 2, bounds.width - 16, height + 84);
        self.centered(&level.title, panel.y + 10, 1, GOLD);
        self.draw_choices(Menu::Pause, line, panel.bottom() - 46);
        let center = players
            .iter()
            .find(|(player, _)| player.seat == seat)
            .map_or((0, 0), |(_, body)| body.rect.center());
        let shown = players
            .iter()
            .filter(|(player, _)| player.seat == seat || !self.here.stage.is_deathmatch);
        hud::draw_minimap(
            self.screen,
            PixelRect::new(panel.x + 8, panel.y + 25, panel.width - 16, height),
            level,
            center,
            shown,
        );
    }
}

/// Returns the name of the place that leaving a level leads to: "title", or "room" at a club.
fn way_out(viewer: &Viewer) -> &'static str {
    if viewer.0.is_some() { "room" } else { "title" }
}

fn level_label(level: &Level) -> &str {
    if level.style == Style::Original { &level.name } else { &level.title }
}

fn shelf_name(shelf: Shelf) -> &'static str {
    match shelf {
        Shelf::Campaign(Campaign::First) => "Campaign",
        Shelf::Campaign(Campaign::Rematch) => "The Rematch",
        Shelf::Arenas => "Deathmatch",
        Shelf::Originals => "Original maps",
    }
}
