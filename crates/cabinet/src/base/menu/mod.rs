//! The stack of open menu pages, and how it answers keys, pads, boards and the mouse alike.
//!
//! A [`Page`] is also the name of a Bevy schedule. While the page is on top, that schedule runs on
//! every frame and before every press, and its systems add [`Row`]s to the [`PageContent`]. A row
//! holds what it does. Any plugin may add rows to any page that it can name.
//! `docs/architecture.md` has an example.

mod field;
pub(crate) mod list;
mod page;
pub(crate) mod panel;
mod question;
mod row;
mod row_parts;

use super::prelude::*;
pub(crate) use page::{
    GAME_OVER, HIGH_SCORES, PAUSE, Page, PageContent, SAVE_AND_SHARE, SETTINGS, link,
};
pub(crate) use question::Question;
pub(crate) use row::{Row, Value};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menus>()
        .init_resource::<PageContent>()
        .add_systems(Update, page::list_rows.in_set(CabinetSystems::ListRows))
        .add_painter(PaintSystems::Menu, panel::paint_plain_page)
        .add_plugins(question::plugin);
}

#[derive(Resource, Default)]
pub(crate) struct Menus {
    /// The open pages, with the top one last. Each has the index of its focused row.
    stack: Vec<(Page, usize)>,
    pub(crate) question: Option<Question>,
    /// While this is set, the next press is sent as a `CapturedPress` and does nothing else.
    pub(crate) is_capturing_press: bool,
}

impl Menus {
    pub(crate) fn top(&self) -> Option<Page> {
        self.stack.last().map(|&(page, _)| page)
    }

    /// Says whether the top page is `page`, or another part of the same menu.
    pub(crate) fn is_in(&self, page: Page) -> bool {
        self.top().is_some_and(|top| top.title == page.title)
    }

    /// Says whether `page` is open, even if it is under another.
    pub(crate) fn contains(&self, page: Page) -> bool {
        self.stack.iter().any(|&(open, _)| open == page)
    }

    pub(crate) fn open(&mut self, page: Page) {
        self.stack.push((page, 0));
    }

    pub(crate) fn close_top(&mut self) {
        self.stack.pop();
    }

    pub(crate) fn close_all(&mut self) {
        self.stack.clear();
        self.is_capturing_press = false;
    }

    /// Returns the index of the top page's focused row.
    pub(crate) fn focus(&self) -> usize {
        self.stack.last().map_or(0, |&(_, focus)| focus)
    }

    fn set_focus(&mut self, index: usize) {
        if let Some((_, focus)) = self.stack.last_mut() {
            *focus = index;
        }
    }
}

/// What a press means to a menu. Queue one as a command to have the same effect as that press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuInput {
    Left,
    Right,
    Up,
    Down,
    Accept,
    Back,
    /// Opens a menu, or closes the top page.
    Pause,
    /// The third button, X. Only the launcher uses it.
    Extra,
}

impl MenuInput {
    /// Returns -1 for Left and Up, 1 for Right and Down, and `None` for the rest.
    pub(crate) fn step(self) -> Option<i8> {
        match self {
            Self::Left | Self::Up => Some(-1),
            Self::Right | Self::Down => Some(1),
            Self::Accept | Self::Back | Self::Pause | Self::Extra => None,
        }
    }
}

impl Command for MenuInput {
    type Out = ();

    fn apply(self, world: &mut World) {
        Press { input: self, is_repeat: false }.apply(world);
    }
}

/// A press for the menus. If no menu is open, it is triggered as an event for the screen to
/// observe.
#[derive(Event, Clone, Copy)]
pub(crate) struct Press {
    pub(crate) input: MenuInput,
    /// Whether it comes from a direction that is being held down.
    pub(crate) is_repeat: bool,
}

impl Command for Press {
    type Out = ();

    fn apply(self, world: &mut World) {
        let mut menus = world.resource_mut::<Menus>();
        if std::mem::take(&mut menus.is_capturing_press) {
            return;
        }
        if menus.top().is_none() {
            return world.trigger(self);
        }
        // An earlier press of this frame may have opened the page or changed its rows.
        page::list_rows(world);
        let focus = world.resource::<Menus>().focus();
        let PageContent { rows, back, .. } = world.resource();
        let step = self.input.step().unwrap_or_default();
        match self.input {
            MenuInput::Up | MenuInput::Down => {
                let next = stepped(0..rows.len(), focus, step);
                world.resource_mut::<Menus>().set_focus(next);
            }
            MenuInput::Left | MenuInput::Right if self.is_repeat && !rows[focus].repeats => {}
            MenuInput::Left | MenuInput::Right => rows[focus].clone().step(world, step),
            MenuInput::Accept => rows[focus].clone().accept(world),
            MenuInput::Back | MenuInput::Pause => back.clone().accept(world),
            MenuInput::Extra => {}
        }
    }
}

/// Returns the value `step` places after `now`, wrapping round at the ends. If `now` is not among
/// `values`, it returns the first.
pub(crate) fn stepped<T: Copy + PartialEq>(
    values: impl IntoIterator<Item = T>,
    now: T,
    step: i8,
) -> T {
    let values: Vec<_> = values.into_iter().collect();
    let next =
        |index: usize| (index + values.len()).wrapping_add_signed(step.into()) % values.len();
    values[values.iter().position(|&value| value == now).map_or(0, next)]
}
