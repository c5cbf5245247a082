//! The level that is being edited, with its history, and what the editor shows of it.

use std::time::Duration;

use arcade_devices::DrawCommand;
use arcade_machine::{Cell, Edit, Game, LevelDraft, Stamp};

use super::pen::{Stroke, Tool};
use super::{LevelShelf, OpenLevel, open_draft};
use crate::base::history::History;
use crate::base::levels::{Levels, OwnLevel};
use crate::base::platform::Dialog;
use crate::base::prelude::*;
use crate::base::storage::fresh_id;

/// How long a level must stay unchanged before it is checked, since that can hold up a frame.
const STILL_BEFORE_CHECK: Duration = Duration::from_millis(500);

pub(super) struct LevelEditor {
    pub(super) game: Game,
    /// The id that the level has on the shelf, or will have.
    pub(super) id: u64,
    /// The id that it gets instead if another window changes it too.
    spare_id: u64,
    /// The level's text as it was last put on the shelf.
    shelved: Option<String>,
    /// The level as it is shown. During a stroke it is newer than the history's present version.
    pub(super) draft: Box<dyn LevelDraft>,
    pub(super) history: History<String>,
    pub(super) picture: Vec<DrawCommand>,
    pub(super) links: Vec<(Cell, Cell)>,
    pub(super) stamps: Vec<Stamp>,
    /// What is wrong with the level, or `None` if it has changed since it was last checked.
    pub(super) problems: Option<Vec<String>>,
    since_change: Duration,
    pub(super) was_tried: bool,
    pub(super) tool: Tool,
    /// The index of the chosen stamp.
    pub(super) stamp: usize,
    pub(super) stroke: Option<Stroke>,
    /// The cell that the mouse is over, or that a finger is on.
    pub(super) pointed_at: Option<Cell>,
    /// The first end of a link, once it has been tapped.
    pub(super) link_from: Option<Cell>,
    /// The part of the level that is shown. It is `None` until the editor is first painted.
    pub(super) view: Option<View>,
    /// The cell that the page of properties is about, or `None` for the whole level.
    pub(super) subject: Option<Cell>,
    /// The name of the picture that the page of art is about.
    pub(super) picture_name: &'static str,
    pub(super) dialog: Option<Dialog>,
}

#[derive(Clone, Copy)]
pub(super) struct View {
    /// The point of the level that is in the middle, in the level's pixels.
    pub(super) center: Vec2,
    /// The size in the window of one of the level's pixels.
    pub(super) zoom: f32,
}

impl LevelEditor {
    pub(super) fn new(game: Game, draft: Box<dyn LevelDraft>, id: Option<u64>) -> Self {
        Self {
            game,
            id: id.unwrap_or_else(fresh_id),
            spare_id: fresh_id(),
            shelved: id.map(|_| draft.text().into()),
            history: History::new(draft.text().into()),
            picture: draft.picture(),
            links: draft.links(),
            stamps: draft.stamps(),
            draft,
            problems: None,
            since_change: Duration::ZERO,
            was_tried: false,
            tool: Tool::Draw,
            stamp: 0,
            stroke: None,
            pointed_at: None,
            link_from: None,
            view: None,
            subject: None,
            picture_name: "",
            dialog: None,
        }
    }

    /// Makes an edit, which is not part of the history until [`Self::commit`]. An error is a sentence
    /// for the player.
    pub(super) fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        self.set_text(&self.draft.edited(edit)?)
    }

    fn set_text(&mut self, text: &str) -> Result<(), String> {
        if text != self.draft.text() {
            let draft = open_draft(self.game, text);
            self.draft = draft.map_err(|cause| format!("That cannot be done: {cause}."))?;
            self.picture = self.draft.picture();
            self.links = self.draft.links();
            self.stamps = self.draft.stamps();
            self.problems = None;
            self.since_change = Duration::ZERO;
        }
        Ok(())
    }

    /// Returns whether the level has been neither changed nor tried since the editor opened it.
    pub(super) fn is_untouched(&self) -> bool {
        !self.was_tried && self.history.previous().or(self.history.following()).is_none()
    }

    /// Drops the edits that have not been committed.
    pub(super) fn revert(&mut self) -> Result<(), String> {
        self.stroke = None;
        self.link_from = None;
        self.set_text(&self.history.present().clone())
    }

    /// Makes one step of the history from the edits so far, and stores the level.
    pub(super) fn commit(&mut self, shelf: &mut LevelShelf) -> Result<(), String> {
        self.stroke = None;
        if self.draft.text() == self.history.present() {
            return Ok(());
        }
        self.write_to_shelf(shelf).or_else(|problem| self.revert().and(Err(problem)))?;
        self.history.record(self.draft.text().into());
        Ok(())
    }

    /// Moves through the history with `step`, and stores the version that it comes to.
    pub(super) fn step_history(
        &mut self,
        shelf: &mut LevelShelf,
        step: fn(&mut History<String>),
    ) -> Result<(), String> {
        let before = self.history.present().clone();
        step(&mut self.history);
        self.revert()?;
        if *self.history.present() == before { Ok(()) } else { self.write_to_shelf(shelf) }
    }

    fn write_to_shelf(&mut self, shelf: &mut LevelShelf) -> Result<(), String> {
        let level = OwnLevel::new(self.id, self.game, &*self.draft);
        let before = self.shelved.clone();
        let spare_id = self.spare_id;
        let put = move |levels: &mut Levels| levels.put(level.clone(), before.as_deref(), spare_id);
        let room = shelf.levels.get().check_room(&put);
        room.map_err(|cause| format!("That change cannot be kept: {cause}."))?;
        shelf.levels.edit(put);
        self.shelved = Some(self.draft.text().into());
        if shelf.levels.get().find(spare_id).is_some() {
            self.id = std::mem::replace(&mut self.spare_id, fresh_id());
            let news = "Another window has changed this level, so you are now editing a copy.";
            shelf.notices.confirm(news.into());
        }
        Ok(())
    }
}

pub(super) fn check_when_still(time: Res<Time<Real>>, mut open: ResMut<OpenLevel>) {
    let Some(editor) = open.0.as_mut().filter(|editor| editor.problems.is_none()) else { return };
    editor.since_change += time.delta();
    if editor.since_change >= STILL_BEFORE_CHECK && editor.stroke.is_none() {
        editor.problems = Some(match editor.draft.check() {
            Ok(()) => editor.draft.warnings(),
            Err(problem) => vec![problem],
        });
    }
}
