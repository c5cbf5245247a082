//! A menu page's identity and look, and its current content.

use bevy::ecs::schedule::ScheduleLabel;

use crate::base::prelude::*;
use crate::base::screen::Kiosk;

/// The menu that opens over a game.
pub(crate) const PAUSE: Page = Page { is_listed_on_boards: true, ..Page::new("Paused") };
/// The menu that opens over the launcher, and from the pause menu.
pub(crate) const SETTINGS: Page = Page { has_values: true, ..Page::new("Settings") };
/// The page for saving or sharing something from the open game, such as a screenshot.
pub(crate) const SAVE_AND_SHARE: Page =
    Page { is_listed_on_boards: true, ..Page::new("Save and share") };
/// The page that follows a cartridge's run.
pub(crate) const GAME_OVER: Page = Page {
    has_own_painter: true,
    is_listed_on_boards: true,
    closes_on_outside_click: false,
    ..Page::new("Game over")
};
/// The list of the tables of high scores.
pub(crate) const HIGH_SCORES: Page =
    Page { has_own_painter: true, is_listed_on_boards: true, ..Page::new("High scores") };

/// Names a page, and says how it looks.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Page {
    pub(crate) title: &'static str,
    /// Tells apart the pages of one menu, which share a title.
    pub(crate) part: &'static str,
    /// Whether the help says that left and right change values.
    pub(crate) has_values: bool,
    /// Whether the page's own plugin paints it. Otherwise it is a plain list of rows.
    pub(crate) has_own_painter: bool,
    /// Whether the page asks the open [`super::Question`], and so takes the keyboard.
    pub(crate) is_question: bool,
    /// Whether the rows' labels are enough to use the page from a board's small screen.
    pub(crate) is_listed_on_boards: bool,
    /// Whether notices go at the bottom, because the top of the page must stay in view.
    pub(crate) has_notices_below: bool,
    pub(crate) dims_screen: bool,
    pub(crate) closes_on_outside_click: bool,
}

impl Page {
    pub(crate) const fn new(title: &'static str) -> Self {
        Self {
            title,
            part: "",
            has_values: false,
            has_own_painter: false,
            is_question: false,
            is_listed_on_boards: false,
            has_notices_below: false,
            dims_screen: true,
            closes_on_outside_click: true,
        }
    }

    /// Returns another page of the same menu, with the same look.
    pub(crate) const fn part(self, part: &'static str) -> Self {
        Self { part, ..self }
    }
}

/// What the top page holds. It is emptied and filled again whenever the page's schedule runs.
#[derive(Resource, Default)]
pub(crate) struct PageContent {
    /// The page that this was listed for, or `None` if no menu is open.
    pub(crate) page: Option<Page>,
    /// The heading. It starts as the page's title.
    pub(crate) title: String,
    /// A sentence or two above the rows.
    pub(crate) note: Option<String>,
    /// Whether the note tells of a problem.
    pub(crate) is_problem: bool,
    pub(crate) rows: Vec<Row>,
    /// Whether the focus stays with its row when others come and go, instead of at its position.
    pub(crate) focus_follows_row: bool,
    /// The row that B and Esc activate. It starts as "Back", and is added after the other rows.
    pub(crate) back: Row,
}

impl PageContent {
    pub(crate) fn add(&mut self, row: Row) {
        self.rows.push(row);
    }

    pub(crate) fn set_note(&mut self, note: impl Into<String>) {
        self.note = Some(note.into());
    }

    /// Shows a problem in place of the note.
    pub(crate) fn set_problem(&mut self, problem: impl Into<String>) {
        self.set_note(problem);
        self.is_problem = true;
    }
}

/// Returns a system that adds a row which opens `target`. See [`Row::at`] for `order`.
pub(crate) fn link(target: Page, order: u8) -> impl Fn(ResMut<PageContent>) {
    move |mut page| page.add(Row::link(target).at(order))
}

/// Fills the [`PageContent`] for the top page.
pub(super) fn list_rows(world: &mut World) {
    let old = std::mem::take(&mut *world.resource_mut::<PageContent>());
    let Some(page) = world.resource::<Menus>().top() else { return };
    let back = Row::closing("Back").at(Row::BACK_ORDER);
    let title = page.title.into();
    world.insert_resource(PageContent { page: Some(page), title, back, ..default() });
    if page.is_question {
        super::question::list_rows(world);
    } else {
        world.run_schedule(page);
    }

    let is_kiosk = world.resource::<Kiosk>().0;
    let old_focus = world.resource::<Menus>().focus();
    let content = world.resource_mut::<PageContent>().into_inner();
    content.rows.retain(|row| !(is_kiosk && row.is_hidden_in_kiosk));
    content.rows.push(content.back.clone());
    content.rows.sort_by_key(|row| row.order);
    let focus = follow_focus(&old, content, old_focus).min(content.rows.len() - 1);
    world.resource_mut::<Menus>().set_focus(focus);
}

/// Returns the new index of the focus. If it follows its row, that row is found by its label.
fn follow_focus(old: &PageContent, new: &PageContent, focus: usize) -> usize {
    let follows = new.focus_follows_row && old.page == new.page;
    let Some(focused) = old.rows.get(focus).filter(|_| follows) else { return focus };
    if old.title != new.title {
        return 0;
    }
    let alike = (0..new.rows.len()).filter(|&index| new.rows[index].label == focused.label);
    alike.min_by_key(|index| index.abs_diff(focus)).unwrap_or(focus)
}
