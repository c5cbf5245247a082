//! A 64-colour screen, painted through a few commands.

mod canvas;
mod color;
#[cfg(feature = "dither")]
mod dither;
mod glyphs;
mod pix;
mod rect;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;

use std::fmt::{Display, Write};
use std::ops::Range;

use bevy_ecs::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use canvas::Canvas;
pub use color::VgaColor;
pub use pix::{Pix, PixFrame};
pub use rect::PixelRect;
pub use sheet::{Sheet, SheetError, TileLayer};

/// How a frame of a sheet is altered as it is drawn. The default leaves it alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlitStyle {
    /// Whether left and right are swapped.
    pub mirrored: bool,
    /// A colour that replaces that of every drawn pixel.
    pub silhouette: Option<VgaColor>,
}

impl BlitStyle {
    /// Creates a style from its fields.
    pub const fn new(mirrored: bool, silhouette: Option<VgaColor>) -> Self {
        Self { mirrored, silhouette }
    }
}

/// A recorded call to the [`VgaFramebuffer`] method of the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are that method's arguments")]
pub enum DrawCommand {
    Clip(PixelRect),
    Fill(PixelRect, VgaColor),
    Blit {
        sheet: Sheet,
        frame: usize,
        x: i32,
        y: i32,
        style: BlitStyle,
    },
    Tiles {
        layer: TileLayer,
        x: i32,
        y: i32,
    },
    /// `text` is a range of [`VgaFramebuffer::frame_text`].
    Text {
        text: Range<usize>,
        x: i32,
        y: i32,
        scale: u8,
        color: VgaColor,
    },
}

/// A screen with one byte for each pixel. It keeps the frame's commands as well as its pixels,
/// because a serial line is too slow for pixels. Drawing outside the screen is clipped.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct VgaFramebuffer {
    canvas: Canvas,
    commands: Vec<DrawCommand>,
    text: String,
}

impl VgaFramebuffer {
    /// Creates a black screen.
    pub fn new(width: u16, height: u16) -> Self {
        Self { canvas: Canvas::new(width, height), commands: vec![], text: String::new() }
    }

    /// Returns the rectangle of the whole screen.
    pub fn bounds(&self) -> PixelRect {
        self.canvas.bounds
    }

    /// Returns the pixel bytes, row by row; see [`VgaColor::from_byte`].
    pub fn pixels(&self) -> &[u8] {
        &self.canvas.pixels
    }

    /// Returns a hash of the pixels.
    pub fn pixel_hash(&self) -> u64 {
        xxh3_64(self.pixels())
    }

    /// Returns the commands that were drawn on this frame, in order.
    pub fn commands(&self) -> &[DrawCommand] {
        &self.commands
    }

    /// Returns whether anything was drawn on this frame. Nothing is drawn for a seat with no
    /// player.
    pub fn is_in_use(&self) -> bool {
        !self.commands.is_empty()
    }

    /// Returns all the text of this frame's commands.
    pub fn frame_text(&self) -> &str {
        &self.text
    }

    /// Starts a frame: black, unclipped, with no commands. The machine calls this before drawing.
    pub fn begin_frame(&mut self) {
        // An unused screen is already blank, so there is nothing to clear.
        if !self.is_in_use() {
            return;
        }
        self.commands.clear();
        self.text.clear();
        self.canvas.clip(self.bounds());
        self.canvas.is_stale = true;
    }

    /// Completes the frame's pixels. The machine calls this after drawing.
    pub fn end_frame(&mut self) {
        self.canvas.clear_if_stale();
    }

    /// Runs a command that was recorded on another screen. `frame_text` is that screen's
    /// [`Self::frame_text`].
    pub fn run(&mut self, command: &DrawCommand, frame_text: &str) {
        match *command {
            DrawCommand::Clip(area) => self.clip(area),
            DrawCommand::Fill(area, color) => self.fill(area, color),
            DrawCommand::Blit { ref sheet, frame, x, y, style } => {
                self.blit(sheet, frame, x, y, style)
            }
            DrawCommand::Tiles { ref layer, x, y } => self.tiles(layer, x, y),
            DrawCommand::Text { ref text, x, y, scale, color } => {
                self.text(frame_text.get(text.clone()).unwrap_or_default(), x, y, scale, color)
            }
        }
    }

    /// Confines later commands to `area`.
    pub fn clip(&mut self, area: PixelRect) {
        self.canvas.clip(area);
        self.commands.push(DrawCommand::Clip(area));
    }

    /// Paints `area` in one colour.
    pub fn fill(&mut self, area: PixelRect, color: VgaColor) {
        self.canvas.fill(area, color);
        self.commands.push(DrawCommand::Fill(area, color));
    }

    /// Draws one frame of `sheet` with its top left at (`x`, `y`). A missing frame draws nothing.
    pub fn blit(&mut self, sheet: &Sheet, frame: usize, x: i32, y: i32, style: BlitStyle) {
        self.canvas.blit(sheet, frame, x, y, style);
        self.commands.push(DrawCommand::Blit { sheet: sheet.clone(), frame, x, y, style });
    }

    /// Draws `layer` with its top left at (`x`, `y`).
    pub fn tiles(&mut self, layer: &TileLayer, x: i32, y: i32) {
        self.tiles_through(layer, x, y, [self.bounds()]);
    }

    /// Draws `layer` as [`Self::tiles`] does, but more quickly if most of it will be hidden. Later
    /// commands of this frame must cover the whole clip area, except for `gaps`.
    pub fn tiles_through(
        &mut self,
        layer: &TileLayer,
        x: i32,
        y: i32,
        gaps: impl IntoIterator<Item = PixelRect>,
    ) {
        self.canvas.tiles(layer, x, y, gaps);
        self.commands.push(DrawCommand::Tiles { layer: layer.clone(), x, y });
    }

    /// Writes one line in the 6x8 font, each dot `scale` pixels square.
    pub fn text(&mut self, text: impl Display, x: i32, y: i32, scale: u8, color: VgaColor) {
        let start = self.text.len();
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{text}");
        self.canvas.text(&self.text[start..], x, y, scale, color);
        self.commands.push(DrawCommand::Text { text: start..self.text.len(), x, y, scale, color });
    }
}
