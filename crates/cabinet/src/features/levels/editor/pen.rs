//! The tools, and what they do as the mouse or a finger moves over the level.

use arcade_machine::{Cell, Edit};

use super::state::LevelEditor;
use super::{Editing, act};
use crate::base::paint::pen::Pen;
use crate::base::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Draw,
    Box,
    Erase,
    Link,
    Change,
    Scroll,
    PlayHere,
}

impl Tool {
    /// Returns a sentence that says how the tool is used.
    pub(super) fn help(self) -> &'static str {
        match self {
            Self::Draw => "Tap or drag to draw.",
            Self::Box => "Drag to fill a box.",
            Self::Erase => "Tap or drag to erase.",
            Self::Link => "Drag from a lever to its door, or from a teleporter to a place.",
            Self::Change => "Tap a sign, an enemy or a platform to change it.",
            Self::Scroll => "Drag to move round the level.",
            Self::PlayHere => "Tap the place to play from.",
        }
    }
}

/// A stroke that has begun and has not yet ended.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) tool: Tool,
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Stroke {
    /// Returns the top left and the bottom right cell of the box that the stroke spans.
    pub(super) fn corners(self) -> (IVec2, IVec2) {
        let (first, last) = (IVec2::from(self.first), IVec2::from(self.last));
        (first.min(last), first.max(last))
    }
}

/// A command that passes a movement to the level editor.
pub(crate) struct LevelPen(pub(crate) Pen);

impl Command for LevelPen {
    type Out = ();

    fn apply(self, world: &mut World) {
        act(world, |editing| {
            let Some(editor) = &mut editing.open.0 else { return Ok(()) };
            match self.0 {
                Pen::Down(cell) => editor.begin_stroke(editor.tool, cell.into()),
                Pen::DownErasing(cell) => editor.begin_stroke(Tool::Erase, cell.into()),
                Pen::Move(cell) => editor.continue_stroke(cell.into()),
                Pen::Up => editing.end_stroke(),
            }
        });
    }
}

/// Lists the cells on the straight line from `from` to `to`, without `from`.
fn cells_towards(from: Cell, to: Cell) -> Vec<Cell> {
    let (from, to) = (IVec2::from(from), IVec2::from(to));
    let steps = (to - from).abs().max_element();
    let along = |step| from.as_vec2().lerp(to.as_vec2(), step as f32 / steps as f32);
    (1..=steps).map(|step| along(step).round().as_ivec2().into()).collect()
}

impl LevelEditor {
    fn begin_stroke(&mut self, tool: Tool, cell: Cell) -> Result<(), String> {
        self.stroke = Some(Stroke { tool, first: cell, last: cell });
        self.trace(tool, vec![cell])
    }

    fn continue_stroke(&mut self, cell: Cell) -> Result<(), String> {
        let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.last != cell) else {
            return Ok(());
        };
        let from = std::mem::replace(&mut stroke.last, cell);
        let tool = stroke.tool;
        match tool {
            // A single thing follows the pointer until it is let go.
            Tool::Draw if self.stamps[self.stamp].is_single => self.redo_stroke(vec![cell]),
            _ => self.trace(tool, cells_towards(from, cell)),
        }
    }

    /// Does what a tool does to each cell that it passes over.
    fn trace(&mut self, tool: Tool, cells: Vec<Cell>) -> Result<(), String> {
        match tool {
            Tool::Draw => self.edit(&Edit::Stamp(self.stamps[self.stamp].name, cells)),
            Tool::Erase => self.edit(&Edit::Erase(cells)),
            Tool::Box | Tool::Link | Tool::Change | Tool::Scroll | Tool::PlayHere => Ok(()),
        }
    }

    /// Takes back what the stroke has drawn so far, and draws in `cells` instead.
    fn redo_stroke(&mut self, cells: Vec<Cell>) -> Result<(), String> {
        let stroke = self.stroke;
        self.revert()?;
        self.stroke = stroke;
        self.trace(Tool::Draw, cells)
    }

    fn fill_box(&mut self, stroke: Stroke) -> Result<(), String> {
        let (least, most) = stroke.corners();
        let most = most.min(self.draft.size().into());
        let row = |y| (least.x.max(0)..=most.x).map(move |x| (x, y));
        self.trace(Tool::Draw, (least.y.max(0)..=most.y).flat_map(row).collect())
    }

    /// Links the ends of a drag, or the cells of two taps.
    fn link(&mut self, Stroke { first, last, .. }: Stroke) -> Result<(), String> {
        match self.link_from.take() {
            _ if first != last => self.edit(&Edit::Link(first, last)),
            Some(from) if from != last => self.edit(&Edit::Link(from, last)),
            Some(_) => Ok(()),
            None => {
                self.link_from = Some(last);
                Ok(())
            }
        }
    }
}

impl Editing<'_, '_> {
    fn end_stroke(&mut self) -> Result<(), String> {
        let Some(editor) = &mut self.open.0 else { return Ok(()) };
        let Some(stroke) = editor.stroke.take() else { return Ok(()) };
        match stroke.tool {
            Tool::Box => editor.fill_box(stroke)?,
            Tool::Link => editor.link(stroke)?,
            Tool::Change => return self.open_properties(Some(stroke.last)),
            Tool::PlayHere => return self.try_level(Some(stroke.last)),
            Tool::Draw | Tool::Erase | Tool::Scroll => {}
        }
        editor.commit(&mut self.shelf)
    }
}
