//! What the menus offer, and what choosing does.

use arcade_devices::{Button, Buttons, MAX_SEATS};
use arcade_machine::{Request, Requests};
use serde::{Deserialize, Serialize};

use super::Screen;
use crate::level::Style;
use crate::pack::{Campaign, Pack};
use crate::play::{LevelEntry, Rivals, Stage};
use crate::progress::Progress;
use crate::sound::{Effect, Jukebox};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Menu {
    Title,
    Levels(Shelf),
    Pause,
}

/// A list of levels that the title screen offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Shelf {
    Campaign(Campaign),
    Arenas,
    Originals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Open(Shelf),
    Players,
    OwnLevels,
    Bots,
    Skill,
    /// A level, as its index in the pack.
    Level(usize),
    Resume,
    Retry,
    Quit,
}

impl Choice {
    /// Returns whether this is a locked level. A campaign level unlocks when the one before it is
    /// finished.
    pub(crate) fn is_locked(self, pack: &Pack, progress: &Progress) -> bool {
        let Self::Level(index) = self else { return false };
        pack.prerequisite_of(index).is_some_and(|level| progress.record(&level.name).is_none())
    }
}

impl Menu {
    pub(crate) fn choices(self, pack: &Pack, progress: &Progress, stage: &Stage) -> Vec<Choice> {
        let levels = |shelf| {
            let is_on_shelf = move |index: &usize| match shelf {
                Shelf::Campaign(campaign) => pack.campaign(campaign).contains(index),
                Shelf::Arenas => pack.levels[*index].style == Style::Arena,
                Shelf::Originals => pack.levels[*index].style == Style::Original,
            };
            (0..pack.levels.len()).filter(is_on_shelf)
        };
        match self {
            Self::Title => {
                let [first, rematch] = [Campaign::First, Campaign::Rematch].map(Shelf::Campaign);
                let is_open = |&shelf: &Shelf| {
                    let first_level = levels(shelf).next().map(Choice::Level);
                    first_level.is_some_and(|level| !level.is_locked(pack, progress))
                };
                let shelves = [first, rematch, Shelf::Arenas, Shelf::Originals].into_iter();
                let shelves = shelves.filter(is_open).map(Choice::Open);
                let own_levels = pack.offers_own_levels.then_some(Choice::OwnLevels);
                shelves.chain([Choice::Players]).chain(own_levels).collect()
            }
            Self::Levels(Shelf::Arenas) if stage.rivals.is_some() => {
                let arenas = levels(Shelf::Arenas).map(Choice::Level);
                arenas.chain([Choice::Bots, Choice::Skill]).collect()
            }
            Self::Levels(shelf) => levels(shelf).map(Choice::Level).collect(),
            Self::Pause => vec![Choice::Resume, Choice::Retry, Choice::Quit],
        }
    }

    /// Handles this tick's presses, and returns the screen to show next.
    pub(super) fn answer(
        self,
        line: usize,
        pressed: Buttons,
        pack: &Pack,
        progress: &Progress,
        stage: &mut Stage,
        jukebox: &mut Jukebox,
        requests: &mut Requests,
    ) -> Screen {
        let Some(button) = pressed.iter().last() else { return Screen::Menu(self, line) };
        let choices = self.choices(pack, progress, stage);
        // The title screen loses a line if a loaded save has not opened the second campaign.
        let line = line.min(choices.len() - 1);
        jukebox.play(if matches!(button, Button::A | Button::Start) {
            Effect::Select
        } else {
            Effect::Cursor
        });
        let stay = Screen::Menu(self, line);
        match (button, choices[line]) {
            (Button::Up, _) => Screen::Menu(self, (line + choices.len() - 1) % choices.len()),
            (Button::Down, _) => Screen::Menu(self, (line + 1) % choices.len()),
            (Button::Left | Button::Right | Button::A, Choice::Players) => {
                let step = if button == Button::Left { MAX_SEATS - 1 } else { 1 };
                stage.players = (stage.players - 1 + step) % MAX_SEATS + 1;
                stage.chosen_players = stage.players;
                stay
            }
            (Button::Left | Button::Right | Button::A, choice @ (Choice::Bots | Choice::Skill)) => {
                change_rivals(choice, button != Button::Left, stage);
                stay
            }
            (Button::A | Button::Start, Choice::OwnLevels) => {
                requests.send(Request::OpenLevels);
                stay
            }
            (Button::B, _) if self == Self::Pause => Screen::Playing,
            (Button::B, _) if self != Self::Title => Screen::Menu(Self::Title, 0),
            (Button::A | Button::Start, choice) if !choice.is_locked(pack, progress) => {
                choose(choice, pack, progress, stage).unwrap_or(stay)
            }
            _ => stay,
        }
    }
}

/// Steps the number or the skill of the computer players, going round at the ends.
fn change_rivals(choice: Choice, is_up: bool, stage: &mut Stage) {
    let Some(rivals) = &mut stage.rivals else { return };
    let (least, most) = Rivals::room_beside(stage.players);
    let count = rivals.count_beside(stage.players);
    match (choice, is_up) {
        (Choice::Skill, _) => rivals.skill = rivals.skill.step(is_up),
        (_, true) => rivals.count = if count == most { least } else { count + 1 },
        (_, false) => rivals.count = if count == least { most } else { count - 1 },
    }
}

fn choose(choice: Choice, pack: &Pack, progress: &Progress, stage: &mut Stage) -> Option<Screen> {
    let entry = match choice {
        Choice::Open(shelf) => {
            if shelf == Shelf::Arenas && stage.rivals.is_none() {
                stage.players = stage.players.max(2);
            }
            let is_unfinished = |index: usize| progress.record(&pack.levels[index].name).is_none();
            let line = match shelf {
                Shelf::Campaign(campaign) => pack.campaign(campaign).position(is_unfinished),
                Shelf::Arenas | Shelf::Originals => None,
            };
            return Some(Screen::Menu(Menu::Levels(shelf), line.unwrap_or(0)));
        }
        Choice::Level(level) => {
            let rivals = stage.rivals.filter(|_| pack.levels[level].style == Style::Arena);
            let bots = rivals.map_or(0, |rivals| rivals.count_beside(stage.players));
            let is_deathmatch = stage.players + bots > 1 && pack.levels[level].is_for_deathmatch();
            LevelEntry::new(level, is_deathmatch).with_bots(bots)
        }
        Choice::Retry => LevelEntry::new(stage.level, stage.is_deathmatch).with_bots(stage.bots),
        Choice::Resume => return Some(Screen::Playing),
        Choice::Quit => return Some(Screen::Menu(Menu::Title, 0)),
        Choice::Players | Choice::OwnLevels | Choice::Bots | Choice::Skill => return None,
    };
    stage.next = Some(entry);
    Some(Screen::Playing)
}
