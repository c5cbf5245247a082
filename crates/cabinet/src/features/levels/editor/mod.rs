//! The level editor: a page over the whole window, on which a level is drawn and tried out.
//!
//! The painter queues an [`Action`](actions::Action) or a [`LevelPen`](pen::LevelPen) for what the player does. The
//! game makes each edit to the level's text, and each finished change goes straight to the shelf.

mod actions;
mod forms;
mod paint;
mod pen;
mod state;

use arcade_machine::{Cell, Game};
use bevy::ecs::system::SystemParam;

use super::{LEVELS, LevelShelf, open_draft};
use crate::base::input::Function;
use crate::base::prelude::*;
pub(super) use forms::take_dropped_picture;
#[cfg(test)]
pub(crate) use pen::LevelPen;
use state::LevelEditor;

pub(crate) const EDITOR: Page =
    Page { has_own_painter: true, closes_on_outside_click: false, ..Page::new("Level editor") };

/// Plays the level from the pointer in the editor, and goes back to the editor in the game.
pub(crate) const EDIT_LEVEL: Shortcut = Shortcut {
    name: "edit-level",
    title: "Level editor: edit, try",
    order: 51,
    key: KeyCode::F7,
    pad_button: None,
    works_in_kiosk: false,
    action: |world| act(world, |editing| editing.switch_between_editing_and_playing()),
};

pub(super) fn plugin(app: &mut App) {
    let act = (state::check_when_still, forms::take_picked_picture);
    app.init_resource::<OpenLevel>()
        .add_shortcut(&EDIT_LEVEL)
        .add_plugins((actions::plugin, forms::plugin))
        .add_systems(Update, act.chain().in_set(CabinetSystems::Act))
        .add_painter(PaintSystems::Editor, paint::paint);
}

/// The level that was edited last. It stays while that level is tried out, and so does its history.
#[derive(Resource, Default)]
pub(crate) struct OpenLevel(Option<LevelEditor>);

impl OpenLevel {
    /// Returns the shelf's id for the level, while the editor is showing.
    pub(crate) fn shown_id(&self, menus: &Menus) -> Option<u64> {
        self.0.as_ref().filter(|_| menus.contains(EDITOR)).map(|editor| editor.id)
    }
}

/// The system parameters that the editor's commands share.
#[derive(SystemParam)]
struct Editing<'w, 's> {
    open: ResMut<'w, OpenLevel>,
    shelf: LevelShelf<'w, 's>,
    seating: Res<'w, Seating>,
}

/// Returns the label of the key that switches between editing and playing, unless fingers are in use.
fn key_label(seating: &Seating) -> Option<String> {
    seating.common_label(Function::Shortcut(&EDIT_LEVEL)).filter(|_| !seating.is_touch())
}

/// Runs `action`, and shows its error as a notice.
fn act(world: &mut World, action: impl FnOnce(&mut Editing) -> Result<(), String>) {
    with_param::<Editing>(world, |editing| {
        if let Err(problem) = action(editing) {
            editing.shelf.notices.post(problem);
        }
    });
}

/// Opens the editor on a level. Without an `id`, the level joins the shelf when it is first changed.
pub(super) fn open(world: &mut World, game: Game, text: &str, id: Option<u64>) {
    act(world, |editing| editing.open_level(game, text, id));
}

/// Opens the editor on a level of the shelf, if there is one with this id.
pub(crate) fn open_from_shelf(world: &mut World, id: u64) {
    act(world, |editing| match editing.shelf.find(id) {
        Some((game, level)) => editing.open_level(game, &level.text, Some(id)),
        None => Ok(()),
    });
}

impl Editing<'_, '_> {
    fn open_level(&mut self, game: Game, text: &str, id: Option<u64>) -> Result<(), String> {
        let draft =
            open_draft(game, text).map_err(|cause| format!("It cannot be opened: {cause}."))?;
        self.open.0 = Some(LevelEditor::new(game, draft, id));
        self.show();
        Ok(())
    }

    fn show(&mut self) {
        self.shelf.notices.clear_news();
        self.shelf.navigation.menus.close_all();
        self.shelf.navigation.menus.open(EDITOR);
    }

    /// Plays the level, from `cell` if one is given.
    fn try_level(&mut self, cell: Option<Cell>) -> Result<(), String> {
        let Some(editor) = &mut self.open.0 else { return Ok(()) };
        editor.commit(&mut self.shelf)?;
        let start = cell.and_then(|cell| editor.draft.start_at(cell));
        self.shelf.play(editor.game, editor.id, &*editor.draft, start)?;
        editor.was_tried = true;
        self.shelf.notices.clear();
        let way_back = match key_label(&self.seating) {
            Some(key) => format!("{key} goes back to the editor."),
            None => "To go back, choose Edit this level in the menu.".into(),
        };
        self.shelf.notices.flash(way_back);
        Ok(())
    }

    fn switch_between_editing_and_playing(&mut self) -> Result<(), String> {
        let menus = &self.shelf.navigation.menus;
        if menus.top() == Some(EDITOR) {
            let pointed_at = self.open.0.as_ref().and_then(|editor| editor.pointed_at);
            return self.try_level(pointed_at);
        }
        let is_busy = menus.contains(EDITOR) || menus.is_asking();
        let Some(machine) = self.shelf.machine().filter(|_| !is_busy) else { return Ok(()) };
        let game = machine.setup().game();
        let Some(played) = machine.level() else {
            if menus.top().is_none() {
                self.shelf.navigation.menus.open(LEVELS);
            }
            return Ok(());
        };
        let text = played.text.to_string();
        let is_built_in = played.is_built_in;
        // Two levels can have the same text, so the one that was started last comes first.
        let started = self.shelf.state.started;
        let is_played = |other: &str| other.trim() == text.trim();
        let is_being_tried = |it: &LevelEditor| it.id == started && is_played(it.draft.text());
        if self.open.0.as_ref().is_some_and(is_being_tried) {
            self.show();
            return Ok(());
        }
        let levels = self.shelf.levels.get();
        let shelved = levels.find(started).filter(|level| is_played(&level.text));
        match shelved.or_else(|| levels.with_text(&text)).filter(|_| !is_built_in).cloned() {
            Some(level) => self.open_level(game, &level.text, Some(level.id)),
            None => self.open_level(game, &text, None),
        }
    }
}
