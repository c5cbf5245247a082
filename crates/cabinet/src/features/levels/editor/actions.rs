//! What the editor's buttons do. Each is also a row of its page, for keys and screen readers.

use arcade_machine::Machine;

use super::forms::PROBLEMS;
use super::pen::Tool;
use super::state::LevelEditor;
use super::{EDITOR, Editing, OpenLevel, act};
use crate::base::history::History;
use crate::base::prelude::*;

const ZOOM_STEP: f32 = 1.5;
/// How far left or right scrolls the level, in the window's points.
const SCROLL_STEP: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EDITOR, list_rows);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    OpenProperties,
    Undo,
    Redo,
    Play,
    Done,
    UseTool(Tool),
    /// Chooses the stamp with this index.
    UseStamp(usize),
    ShowProblems,
    ZoomOut,
    ZoomIn,
    /// Scrolls left with -1, or right with 1.
    Scroll(i8),
    /// Takes back a stroke that has turned out to be the start of a two-finger gesture.
    CancelStroke,
}

/// A button's label, and what it does.
pub(super) type Control = (&'static str, Action);

pub(super) const BAR_CONTROLS: [Control; 5] = [
    ("Level", Action::OpenProperties),
    ("Undo", Action::Undo),
    ("Redo", Action::Redo),
    ("Play", Action::Play),
    ("Done", Action::Done),
];
pub(super) const TOOL_CONTROLS: [Control; 7] = [
    ("Draw", Action::UseTool(Tool::Draw)),
    ("Box", Action::UseTool(Tool::Box)),
    ("Erase", Action::UseTool(Tool::Erase)),
    ("Link", Action::UseTool(Tool::Link)),
    ("Change", Action::UseTool(Tool::Change)),
    ("Scroll", Action::UseTool(Tool::Scroll)),
    ("Try here", Action::UseTool(Tool::PlayHere)),
];
pub(super) const ZOOM_CONTROLS: [Control; 2] =
    [("Zoom out", Action::ZoomOut), ("Zoom in", Action::ZoomIn)];
pub(super) const CHECK_CONTROL: Control = ("Check the level", Action::ShowProblems);

impl LevelEditor {
    /// Lists a button for each group of stamps, which chooses the group's first stamp.
    pub(super) fn group_controls(&self) -> Vec<Control> {
        let mut groups: Vec<_> = (self.stamps.iter().enumerate())
            .map(|(index, stamp)| (stamp.group, Action::UseStamp(index)))
            .collect();
        groups.dedup_by_key(|(group, _)| *group);
        groups
    }

    /// Lists a button for each stamp in the chosen one's group.
    pub(super) fn stamp_controls(&self) -> Vec<Control> {
        let group = self.stamps[self.stamp].group;
        let in_group = self.stamps.iter().enumerate().filter(|(_, stamp)| stamp.group == group);
        in_group.map(|(index, stamp)| (stamp.name, Action::UseStamp(index))).collect()
    }
}

fn list_rows(mut page: ResMut<PageContent>, open: Res<OpenLevel>) {
    let Some(editor) = &open.0 else { return };
    let controls = (BAR_CONTROLS.into_iter().chain(TOOL_CONTROLS))
        .chain(editor.group_controls())
        .chain(editor.stamp_controls())
        .chain([CHECK_CONTROL])
        .chain(ZOOM_CONTROLS);
    for (label, action) in controls {
        let row = Row::new(label)
            .on_accept(move |world| action.apply(world))
            .on_step(|world, step| Action::Scroll(step).apply(world))
            .repeating();
        match action {
            Action::Done => page.back = row.at(Row::BACK_ORDER),
            _ => page.add(row),
        }
    }
}

impl Command for Action {
    type Out = ();

    fn apply(self, world: &mut World) {
        act(world, |editing| editing.carry_out(self));
    }
}

impl Editing<'_, '_> {
    fn carry_out(&mut self, action: Action) -> Result<(), String> {
        let Some(editor) = &mut self.open.0 else { return Ok(()) };
        match (action, &mut editor.view) {
            (Action::OpenProperties, _) => self.open_properties(None)?,
            (Action::Undo, _) => editor.step_history(&mut self.shelf, History::undo)?,
            (Action::Redo, _) => editor.step_history(&mut self.shelf, History::redo)?,
            (Action::Play, _) => self.try_level(None)?,
            (Action::Done, _) => {
                editor.commit(&mut self.shelf)?;
                let played = self.shelf.machine().and_then(Machine::level);
                let is_played =
                    played.is_some_and(|it| it.text.trim() == editor.draft.text().trim());
                // Someone who has only looked goes on with their run.
                if is_played && editor.is_untouched() {
                    self.shelf.navigation.menus.close_all();
                    return Ok(());
                }
                self.shelf.show_list(editor.game);
                if self.shelf.find(editor.id).is_some() {
                    self.shelf.open_page_of(editor.id);
                }
            }
            (Action::UseTool(tool), _) => {
                editor.tool = tool;
                editor.link_from = None;
            }
            (Action::UseStamp(index), _) => {
                editor.stamp = index;
                editor.link_from = None;
                if editor.tool != Tool::Box || editor.stamps[index].is_single {
                    editor.tool = Tool::Draw;
                }
            }
            (Action::ShowProblems, _) => self.shelf.navigation.menus.open(PROBLEMS),
            (Action::CancelStroke, _) => editor.revert()?,
            (Action::ZoomOut, Some(view)) => view.zoom /= ZOOM_STEP,
            (Action::ZoomIn, Some(view)) => view.zoom *= ZOOM_STEP,
            (Action::Scroll(step), Some(view)) => {
                view.center.x += f32::from(step) * SCROLL_STEP / view.zoom
            }
            (Action::ZoomOut | Action::ZoomIn | Action::Scroll(_), None) => {}
        }
        Ok(())
    }
}
