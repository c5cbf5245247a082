//! Where the player is, and how the menus answer. Keys, pads and the mouse all end up here.

mod action;
mod menu;

use arcade_machine::{Catalog, Console, Game};
use bevy::prelude::*;

use crate::boards::Page;
use crate::controls::{Function, Layout};
use crate::play::Source;
use crate::save::Preference;
use crate::{CabinetSystems, cartridges, club};
pub(crate) use action::{Action, MenuInput, Nudge, ReplayOrder};
pub(crate) use menu::{Item, Menu};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(Update, quit.in_set(CabinetSystems::Act));
}

#[derive(Resource, Debug)]
pub(crate) struct Navigation {
    pub(crate) selected_card: usize,
    cards: Vec<Game>,
    /// The game that is open, though it may be paused. With none the launcher shows.
    game: Option<Game>,
    is_replay: bool,
    /// Whether that game is being played at a club.
    is_at_club: bool,
    pub(crate) may_end_match: bool,
    /// How many rows the open page of the Devices screen or the club's has.
    rows: usize,
    /// The open menus, innermost last, each with the index of its focused item.
    menus: Vec<(Menu, usize)>,
    /// The controls that the Controls screen shows, and the function that waits for a press.
    pub(crate) layout: Layout,
    pub(crate) rebinding: Option<Function>,
    /// The card whose game the launcher is showing off, in place of its cards.
    pub(crate) attraction: Option<usize>,
    pub(crate) is_kiosk: bool,
}

impl Navigation {
    pub(crate) fn new(catalog: &Catalog, source: Option<&Source>, is_kiosk: bool) -> Self {
        let (cards, game) = (catalog.games().to_vec(), source.map(Source::game));
        let selected_card =
            cards.iter().position(|card| Some(card.id) == game.map(|game| game.id)).unwrap_or(0);
        Self {
            selected_card,
            cards,
            game,
            is_replay: matches!(source, Some(Source::Replay(_))),
            is_at_club: false,
            may_end_match: false,
            rows: 0,
            menus: vec![],
            layout: Layout::Keys,
            rebinding: None,
            attraction: None,
            is_kiosk,
        }
    }

    /// The game that is open, or else the launcher's chosen one.
    pub(crate) fn game_in_view(&self) -> Option<Game> {
        self.game.or_else(|| self.cards.get(self.selected_card).copied())
    }

    pub(crate) fn is_in_game(&self) -> bool {
        self.game.is_some()
    }

    /// Whether the game is ticking and has the buttons.
    pub(crate) fn is_playing(&self) -> bool {
        self.is_in_game() && self.menus.is_empty()
    }

    /// Whether that game is being played, and not watched.
    pub(crate) fn is_live(&self) -> bool {
        self.is_playing() && !self.is_replay
    }

    /// The menu on top, and its focused item.
    pub(crate) fn menu(&self) -> Option<(Menu, Item)> {
        self.menus.last().map(|&(menu, focus)| {
            (menu, self.items(menu).get(focus).copied().unwrap_or(Item::Back))
        })
    }

    /// The page of the Devices screen that is on top, if one is.
    pub(crate) fn devices_page(&self) -> Option<Page> {
        match self.menus.last()? {
            &(Menu::Devices(page), _) => Some(page),
            _ => None,
        }
    }

    /// Whether a game is open that is played on this computer alone.
    pub(crate) fn is_in_own_game(&self) -> bool {
        self.is_in_game() && !self.is_replay && !self.is_at_club
    }

    pub(crate) fn is_in_cartridge(&self) -> bool {
        self.game.is_some_and(|game| game.id == arcade_cartridge::GAME_ID)
    }

    /// Whether a game of the T3's is being played on this computer.
    pub(crate) fn is_on_t3(&self) -> bool {
        self.game.is_some_and(|game| game.console == Console::T3) && self.is_in_own_game()
    }

    /// In place of any other, and of any menus.
    pub(crate) fn show_game(&mut self, game: Game) {
        self.show_launcher();
        self.game = Some(game);
    }

    pub(crate) fn show_replay(&mut self, game: Game) {
        self.show_game(game);
        self.is_replay = true;
    }

    pub(crate) fn is_at_club(&self) -> bool {
        self.is_at_club
    }

    /// The club's page that is on top, if one is.
    pub(crate) fn club_page(&self) -> Option<club::Page> {
        match self.menus.last()? {
            &(Menu::Club(page), _) => Some(page),
            _ => None,
        }
    }

    /// Whether the menu on top has a field that takes the keyboard.
    pub(crate) fn is_asking_for_text(&self) -> bool {
        let asking =
            [Menu::Club(club::Page::Question), Menu::Cartridges(cartridges::Page::Renaming)];
        self.menus.last().is_some_and(|(menu, _)| asking.contains(menu))
    }

    pub(crate) fn has_club_page(&self, page: club::Page) -> bool {
        self.menus.iter().any(|&(menu, _)| menu == Menu::Club(page))
    }

    /// In place of any game and menus.
    pub(crate) fn show_club(&mut self, pages: &[club::Page]) {
        self.show_launcher();
        pages.iter().for_each(|&page| self.open(Menu::Club(page)));
    }

    /// A menu over a match stays open as the match goes from leg to leg.
    pub(crate) fn show_club_game(&mut self, game: Game) {
        self.menus.retain(|_| self.is_at_club);
        (self.game, self.is_replay, self.is_at_club) = (Some(game), false, true);
    }

    pub(crate) fn back_label(&self) -> &'static str {
        if self.club_page() == Some(club::Page::Room) {
            "Leave the room"
        } else {
            Item::Back.label()
        }
    }

    pub(crate) fn focused_index(&self) -> usize {
        self.menus.last().map_or(0, |&(_, focus)| focus)
    }

    pub(crate) fn open(&mut self, menu: Menu) {
        self.menus.push((menu, 0));
    }

    pub(crate) fn close_menus(&mut self) {
        (self.menus, self.rebinding) = (vec![], None);
    }

    pub(crate) fn set_rows(&mut self, rows: usize) {
        self.rows = rows;
    }

    pub(crate) fn focus(&mut self, index: usize) {
        if let Some((_, focus)) = self.menus.last_mut() {
            *focus = index;
        }
    }

    pub(crate) fn show_launcher(&mut self) -> Action {
        (self.game, self.is_replay, self.is_at_club, self.attraction) = (None, false, false, None);
        self.close_menus();
        Action::Leave
    }

    pub(crate) fn handle(&mut self, input: MenuInput) -> Option<Action> {
        use MenuInput::*;
        // Whatever ends either of these does nothing else.
        if self.attraction.take().is_some() || self.rebinding.take().is_some() {
            return None;
        }
        let Some(&(menu, focus)) = self.menus.last() else {
            return self.handle_outside_menus(input);
        };
        let (items, step) = (self.items(menu), if input == Left { -1 } else { 1 });
        // Ports come and go under the focus.
        let focus = focus.min(items.len() - 1);
        match (input, items[focus]) {
            (HowToPlay, _) if menu == Menu::HowToPlay => drop(self.menus.pop()),
            (PlayTogether | HowToPlay, _) => {}
            (Up, _) => self.focus(wrap(focus, -1, items.len())),
            (Down, _) => self.focus(wrap(focus, 1, items.len())),
            (Back | Pause, _) if menu == Menu::ReplayOver => return Some(self.show_launcher()),
            (Back | Pause, _) | (Accept, Item::Back) if menu == Menu::Club(club::Page::Room) => {
                return Some(Action::LeaveClubGame);
            }
            (Back | Pause, _) | (Accept, Item::Resume | Item::Back | Item::LookBack) => {
                self.menus.truncate(self.menus.len() - 1)
            }
            (Accept, Item::Preference(Preference::Volume)) => {}
            (_, Item::Preference(preference)) => return Some(Action::Step(preference, step)),
            (_, Item::Option(index)) => return Some(Action::StepOption(index, step)),
            (_, Item::Row(row)) => {
                let action = match menu {
                    Menu::Club(_) => Action::ClubRow,
                    Menu::Cartridges(_) => Action::CartridgeRow,
                    _ => Action::Device,
                };
                return Some(action(
                    row,
                    if input == Accept { Nudge::Accept } else { Nudge::Step(step) },
                ));
            }
            (_, Item::Layout) => self.layout = stepped(Layout::all(), self.layout, step),
            (_, Item::Fullscreen) => return Some(Action::ToggleFullscreen),
            (Left | Right, _) => {}
            (Accept, Item::ClearOption(index)) => return Some(Action::ClearOption(index)),
            (Accept, Item::Export(index)) => return Some(Action::Export(index)),
            (Accept, Item::Open(menu)) => self.open(menu),
            (Accept, Item::Restart) => {
                self.menus.clear();
                return Some(Action::Restart);
            }
            (Accept, Item::Do(action, _)) => return Some(action),
            (Accept, Item::Binding(function)) => self.rebinding = Some(function),
            (Accept, Item::Play) => return self.play_selected(),
            (Accept, Item::Leave) if self.is_at_club => {
                self.show_club(&[club::Page::Home]);
                return Some(Action::LeaveClubGame);
            }
            (Accept, Item::Leave) => return Some(self.show_launcher()),
        }
        None
    }

    fn handle_outside_menus(&mut self, input: MenuInput) -> Option<Action> {
        use MenuInput::*;
        let step = if matches!(input, Left | Up) { -1 } else { 1 };
        match input {
            Pause => self.open(if self.is_in_game() { Menu::Pause } else { Menu::Settings }),
            HowToPlay => self.open(Menu::HowToPlay),
            Accept if self.is_replay => return Some(Action::Replay(ReplayOrder::PlayOrPause)),
            Left | Right if self.is_replay => return Some(Action::Replay(ReplayOrder::Skip(step))),
            Up | Down if self.is_replay => return Some(Action::Replay(ReplayOrder::Speed(-step))),
            _ if self.is_in_game() || self.cards.is_empty() => {}
            Left | Right | Up | Down => {
                self.selected_card = wrap(self.selected_card, step.into(), self.cards.len())
            }
            Accept => return self.play_selected(),
            PlayTogether => self.open(Menu::Club(club::Page::Home)),
            Back => {}
        }
        None
    }

    fn play_selected(&mut self) -> Option<Action> {
        self.show_game(*self.cards.get(self.selected_card)?);
        Some(Action::Play(self.selected_card))
    }
}

/// The value `step` places after `now`, going round; the first if `now` is not among `values`.
pub(crate) fn stepped<T: Copy + PartialEq>(
    values: impl IntoIterator<Item = T>,
    now: T,
    step: i8,
) -> T {
    let values: Vec<_> = values.into_iter().collect();
    let index = values.iter().position(|&value| value == now);
    values[index.map_or(0, |index| wrap(index, step.into(), values.len()))]
}

fn wrap(index: usize, step: isize, count: usize) -> usize {
    (index + count).wrapping_add_signed(step) % count
}

fn quit(mut actions: MessageReader<Action>, mut exit: MessageWriter<AppExit>) {
    if actions.read().any(|action| *action == Action::Quit) {
        exit.write(AppExit::Success);
    }
}
