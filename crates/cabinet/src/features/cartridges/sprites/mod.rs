//! The sprite editor: a page over the whole window, on which a cartridge's pictures are drawn.
//!
//! The painter only reads the [`SpriteEditor`], and queues an [`Action`](actions::Action) or a
//! [`SpritePen`](pen::SpritePen) for what the player does. Each finished change goes straight to the code
//! editor's draft.

mod actions;
mod drawing;
mod import;
mod names;
mod paint;
mod pen;
mod png;
mod questions;
mod state;
#[cfg(test)]
mod tests;

use arcade_devices::{Pix, PixFrame};
use bevy::ecs::system::SystemParam;

use super::{CartridgeState, Editor};
use crate::base::prelude::*;
pub(crate) use import::take_dropped_picture;
#[cfg(test)]
pub(crate) use pen::SpritePen;
use state::SpriteEditor;

pub(crate) const SPRITES: Page =
    Page { has_own_painter: true, closes_on_outside_click: false, ..Page::new("Sprite editor") };

const NEW_SPRITE_SIDE: u16 = 8;

pub(super) fn plugin(app: &mut App) {
    let act = (close_when_left, import::take_picked_pictures);
    app.init_resource::<OpenSprite>()
        .add_plugins((actions::plugin, questions::plugin))
        .add_systems(Update, act.chain().in_set(CabinetSystems::Act))
        .add_painter(PaintSystems::Menu, paint::paint);
}

/// The sprite editor's state, while it is open.
#[derive(Resource, Default)]
struct OpenSprite(Option<SpriteEditor>);

/// The system parameters that the sprite editor's commands share.
#[derive(SystemParam)]
struct Sprites<'w> {
    open: ResMut<'w, OpenSprite>,
    asked_size: ResMut<'w, questions::AskedSize>,
    cartridges: ResMut<'w, CartridgeState>,
    menus: ResMut<'w, Menus>,
    notices: ResMut<'w, Notices>,
}

/// Runs `action`, and shows its error as a notice.
fn act(world: &mut World, action: impl FnOnce(&mut Sprites) -> Result<(), String>) {
    with_param::<Sprites>(world, |sprites| {
        if let Err(problem) = action(sprites) {
            sprites.notices.post(problem);
        }
    });
}

/// Opens the sprite editor on one of the draft's data files.
pub(super) fn open(world: &mut World, path: &str) {
    act(world, |sprites| sprites.open_file(path));
}

/// Adds a blank sprite to the draft, opens it, and asks what it should be called.
pub(super) fn create(world: &mut World) {
    act(world, |sprites| {
        let Some(editor) = &mut sprites.cartridges.editor else { return Ok(()) };
        let path = names::free_path(&editor.draft.typed, "sprite");
        let pixels = vec![None; usize::from(NEW_SPRITE_SIDE * NEW_SPRITE_SIDE)];
        let frame = PixFrame { name: String::new(), pixels };
        let text = Pix::new(NEW_SPRITE_SIDE, NEW_SPRITE_SIDE, vec![frame]).to_string();
        editor
            .set_data(&path, Some(text.into_bytes()))
            .map_err(|cause| format!("There is no room for another sprite: {cause}."))?;
        sprites.open_file(&path)?;
        sprites.ask_for_name();
        Ok(())
    });
}

impl Sprites<'_> {
    /// Returns the sprite editor and the code editor, if both are open.
    fn editors(&mut self) -> Option<(&mut SpriteEditor, &mut Editor)> {
        self.open.0.as_mut().zip(self.cartridges.editor.as_mut())
    }

    fn open_file(&mut self, path: &str) -> Result<(), String> {
        let Some(editor) = &self.cartridges.editor else { return Ok(()) };
        let sprite = SpriteEditor::open(&editor.draft.typed, path)
            .map_err(|cause| format!("{path} cannot be opened: {cause}."))?;
        self.close();
        self.open.0 = Some(sprite);
        self.menus.open(SPRITES);
        Ok(())
    }

    /// Closes the page, with any others that are over it.
    fn close(&mut self) {
        self.open.0 = None;
        while self.menus.contains(SPRITES) {
            self.menus.close_top();
        }
    }
}

/// Closes the sprite editor if something else has closed its page or the code editor.
fn close_when_left(mut sprites: Sprites) {
    let is_left = !sprites.menus.contains(SPRITES) || sprites.cartridges.editor.is_none();
    if sprites.open.0.is_some() && is_left {
        sprites.close();
    }
}
