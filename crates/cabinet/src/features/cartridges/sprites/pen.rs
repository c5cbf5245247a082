//! The tools, and what they do as the mouse or a finger moves over the grid.

use super::act;
use super::state::SpriteEditor;
use crate::base::paint::pen::Pen;
use crate::base::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Pencil,
    Eraser,
    Fill,
    /// Takes the colour of a pixel, and then changes back to the pencil.
    Picker,
}

/// A command that passes a movement to the sprite editor. Each cell is one of the frame's pixels.
pub(crate) struct SpritePen(pub(crate) Pen);

/// A stroke that has begun and has not yet ended.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    tool: Tool,
    last_cell: IVec2,
}

impl Command for SpritePen {
    type Out = ();

    fn apply(self, world: &mut World) {
        act(world, |sprites| {
            let Some((sprite, editor)) = sprites.editors() else { return Ok(()) };
            match self.0 {
                Pen::Down(cell) => sprite.begin_stroke(sprite.tool, cell),
                Pen::DownErasing(cell) => sprite.begin_stroke(Tool::Eraser, cell),
                Pen::Move(cell) => sprite.continue_stroke(cell),
                Pen::Up => {
                    if sprite.stroke.is_some_and(|stroke| stroke.tool == Tool::Picker) {
                        sprite.tool = Tool::Pencil;
                    }
                    sprite.keep(editor)?;
                }
            }
            Ok(())
        });
    }
}

impl SpriteEditor {
    fn begin_stroke(&mut self, tool: Tool, cell: IVec2) {
        if !self.is_small_enough_to_draw() {
            return;
        }
        if tool == Tool::Fill {
            self.drawing.fill(cell, self.ink);
        }
        self.stroke = Some(Stroke { tool, last_cell: cell });
        self.continue_stroke(cell);
    }

    fn continue_stroke(&mut self, cell: IVec2) {
        let Some(stroke) = &mut self.stroke else { return };
        let from = std::mem::replace(&mut stroke.last_cell, cell);
        match stroke.tool {
            Tool::Pencil => self.drawing.draw_line(from, cell, self.ink),
            Tool::Eraser => self.drawing.draw_line(from, cell, None),
            Tool::Picker => self.ink = self.drawing.ink_at(cell).unwrap_or(self.ink),
            Tool::Fill => {}
        }
    }
}
