//! Where the player is, and how the menus answer. Keys, pads and the mouse all end up here.

use arcade_machine::{Catalog, Console, Game, SettingKind};
use bevy::prelude::*;

use crate::boards::Page;
use crate::play::Source;
use crate::save::Preference;
use crate::{CabinetSystems, cartridges, club, platform};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Action>().add_systems(Update, quit.in_set(CabinetSystems::Act));
}

/// Something that the player asked for, which another part of the cabinet carries out.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Start the catalog's game at this index.
    Play(usize),
    Restart,
    Leave,
    /// Move a preference to its next value, or with -1 to the one before.
    Step(Preference, i8),
    /// The same for the game's setting at this index.
    StepOption(usize, i8),
    /// Empty the game's setting at this index.
    ClearOption(usize),
    /// Write the game's export at this index.
    Export(usize),
    /// Work the row at this index of the Devices screen.
    Device(usize, Nudge),
    /// The same for the club's screen.
    ClubRow(usize, Nudge),
    /// Or the room.
    LeaveClubGame,
    EndMatch,
    /// The same for the Cartridges screen.
    CartridgeRow(usize, Nudge),
    /// Open the editor on the cartridge being played, or with none the Cartridges screen.
    Edit,
    SetVolume(u8),
    ToggleFullscreen,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nudge {
    Accept,
    /// To the next value, or with -1 to the one before.
    Step(i8),
    /// The same, from a key that is being held.
    Repeated(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuInput {
    Left,
    Right,
    Up,
    Down,
    Accept,
    Back,
    /// Opens a menu, or closes the open one.
    Pause,
    /// From the launcher.
    PlayTogether,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    Pause,
    Settings,
    Monitor,
    GameOptions,
    Scoreboard,
    Devices(Page),
    Club(club::Page),
    Cartridges(cartridges::Page),
    ReplayOver,
}

impl Menu {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Pause => "Paused",
            Self::Settings => "Settings",
            Self::Monitor => "Monitor",
            Self::GameOptions => "Game options",
            Self::Scoreboard => "Scoreboard",
            Self::Devices(_) => "Devices",
            Self::Club(_) => "Play together",
            Self::Cartridges(_) => "Cartridges",
            Self::ReplayOver => "Replay over",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Resume,
    Restart,
    Leave,
    Open(Menu),
    Preference(Preference),
    /// The game's setting at this index.
    Option(usize),
    /// Forgets what the setting at this index imported.
    ClearOption(usize),
    /// The game's export at this index.
    Export(usize),
    /// The row at this index of the Devices screen or the club's.
    Row(usize),
    EndMatch,
    Edit,
    Fullscreen,
    Back,
    Quit,
}

impl Item {
    /// Empty for the items that take theirs from a game, the save or a board.
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Resume => "Resume",
            Self::Restart => "Restart",
            Self::Leave => "Leave",
            Self::Open(menu) => menu.title(),
            Self::ClearOption(_) => "Forget the import",
            Self::Fullscreen => "Fullscreen",
            Self::EndMatch => "End the match",
            Self::Edit => "Edit",
            Self::Back => "Back",
            Self::Quit => "Quit the arcade",
            Self::Preference(_) | Self::Option(_) | Self::Export(_) | Self::Row(_) => "",
        }
    }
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
}

impl Navigation {
    pub(crate) fn new(catalog: &Catalog, source: Option<&Source>) -> Self {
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
        }
    }

    pub(crate) fn is_in_game(&self) -> bool {
        self.game.is_some()
    }

    /// Whether the game is ticking and has the buttons.
    pub(crate) fn is_playing(&self) -> bool {
        self.is_in_game() && self.menus.is_empty()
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

    pub(crate) fn is_in_cartridge(&self) -> bool {
        self.game.is_some_and(|game| game.id == arcade_cartridge::GAME_ID)
    }

    /// Whether a game of the T3's is being played on this computer.
    pub(crate) fn is_on_t3(&self) -> bool {
        self.game.is_some_and(|game| game.console == Console::T3)
            && !self.is_replay
            && !self.is_at_club
    }

    /// In place of any other, and of any menus.
    pub(crate) fn show_game(&mut self, game: Game) {
        self.show_launcher();
        self.game = Some(game);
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

    pub(crate) fn items(&self, menu: Menu) -> Vec<Item> {
        use Preference::*;
        let played = self.game.filter(|_| !self.is_replay);
        // Options and exports are of the game on this computer.
        let own = played.filter(|_| !self.is_at_club);
        let settings = own.map_or(&[][..], |game| game.settings);
        let options = (0..settings.len()).filter(|&index| settings[index].menu_label.is_some());
        let options = options.flat_map(|index| {
            let is_import = settings[index].kind == SettingKind::Import;
            [Item::Option(index)].into_iter().chain(is_import.then_some(Item::ClearOption(index)))
        });
        let exports = (0..own.map_or(0, |game| game.exports.len())).map(Item::Export);
        let mut options = options.chain(exports.clone());
        let has_monitor = self.game.is_some_and(|game| game.console == Console::Vga);
        match menu {
            Menu::Pause => {
                let options = options.next().map(|_| Item::Open(Menu::GameOptions));
                let scoreboard =
                    played.filter(Game::has_scoreboard).map(|_| Item::Open(Menu::Scoreboard));
                let end_match = (self.is_at_club && self.may_end_match).then_some(Item::EndMatch);
                [Item::Resume]
                    .into_iter()
                    .chain((!self.is_at_club).then_some(Item::Restart))
                    .chain(end_match)
                    .chain(scoreboard)
                    .chain(options)
                    .chain([Item::Open(Menu::Settings)])
                    .chain(self.is_in_cartridge().then_some(Item::Edit))
                    .chain(
                        self.is_on_t3()
                            .then_some(Item::Open(Menu::Cartridges(cartridges::Page::Shelf))),
                    )
                    .chain([Item::Leave])
                    .collect()
            }
            Menu::Settings => {
                let monitor = has_monitor.then_some(Item::Open(Menu::Monitor));
                let quit = (platform::IS_DESKTOP && !self.is_in_game()).then_some(Item::Quit);
                let usual = [Item::Preference(Volume), Item::Preference(Sound), Item::Fullscreen];
                usual
                    .into_iter()
                    .chain(monitor)
                    .chain([Item::Open(Menu::Devices(Page::Ports)), Item::Back])
                    .chain(quit)
                    .collect()
            }
            Menu::Monitor => [Crt, Fill, Dac, SwappedRed, Buffering, FrameRate]
                .map(Item::Preference)
                .into_iter()
                .chain([Item::Back])
                .collect(),
            Menu::GameOptions => options.chain([Item::Back]).collect(),
            Menu::Scoreboard => [Item::Back].into_iter().chain(exports).collect(),
            Menu::Devices(_) | Menu::Club(_) | Menu::Cartridges(_) => {
                (0..self.rows).map(Item::Row).chain([Item::Back]).collect()
            }
            Menu::ReplayOver => vec![Item::Restart, Item::Leave],
        }
    }

    pub(crate) fn open(&mut self, menu: Menu) {
        self.menus.push((menu, 0));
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
        (self.game, self.is_replay, self.is_at_club, self.menus) = (None, false, false, vec![]);
        Action::Leave
    }

    pub(crate) fn handle(&mut self, input: MenuInput) -> Option<Action> {
        use MenuInput::*;
        let Some(&(menu, focus)) = self.menus.last() else {
            match input {
                Pause => self.open(if self.is_in_game() { Menu::Pause } else { Menu::Settings }),
                _ if self.is_in_game() || self.cards.is_empty() => {}
                Left | Up => self.selected_card = wrap(self.selected_card, -1, self.cards.len()),
                Right | Down => self.selected_card = wrap(self.selected_card, 1, self.cards.len()),
                Accept => {
                    self.game = Some(self.cards[self.selected_card]);
                    return Some(Action::Play(self.selected_card));
                }
                PlayTogether => self.open(Menu::Club(club::Page::Home)),
                Back => {}
            }
            return None;
        };
        let (items, step) = (self.items(menu), if input == Left { -1 } else { 1 });
        // Ports come and go under the focus.
        let focus = focus.min(items.len() - 1);
        match (input, items[focus]) {
            (PlayTogether, _) => {}
            (Up, _) => self.focus(wrap(focus, -1, items.len())),
            (Down, _) => self.focus(wrap(focus, 1, items.len())),
            (Back | Pause, _) if menu == Menu::ReplayOver => return Some(self.show_launcher()),
            (Back | Pause, _) | (Accept, Item::Back) if menu == Menu::Club(club::Page::Room) => {
                return Some(Action::LeaveClubGame);
            }
            (Back | Pause, _) | (Accept, Item::Resume | Item::Back) => {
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
            (_, Item::Fullscreen) => return Some(Action::ToggleFullscreen),
            (Left | Right, _) => {}
            (Accept, Item::ClearOption(index)) => return Some(Action::ClearOption(index)),
            (Accept, Item::Export(index)) => return Some(Action::Export(index)),
            (Accept, Item::Open(menu)) => self.open(menu),
            (Accept, Item::Restart) => {
                self.menus.clear();
                return Some(Action::Restart);
            }
            (Accept, Item::Edit) => return Some(Action::Edit),
            (Accept, Item::EndMatch) => return Some(Action::EndMatch),
            (Accept, Item::Leave) if self.is_at_club => {
                self.show_club(&[club::Page::Home]);
                return Some(Action::LeaveClubGame);
            }
            (Accept, Item::Leave) => return Some(self.show_launcher()),
            (Accept, Item::Quit) => return Some(Action::Quit),
        }
        None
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
