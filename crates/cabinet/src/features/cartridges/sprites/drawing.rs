//! A sprite's frames, and the ways in which they can be changed.

use arcade_devices::{Pix, PixFrame, VgaColor};
use bevy::prelude::IVec2;

use crate::base::history::Version;

/// The colour of a pixel, or `None` if it is transparent.
pub(super) type Ink = Option<VgaColor>;
/// A width and a height, in pixels.
pub(super) type Size = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Drawing {
    /// The frames, of which there is always at least one.
    pub(super) pix: Pix,
    /// The index of the frame that is being drawn on.
    pub(super) frame: usize,
}

impl Drawing {
    pub(super) fn new(pix: Pix) -> Self {
        Self { pix, frame: 0 }
    }

    /// Returns the size of each frame.
    pub(super) fn size(&self) -> Size {
        (self.pix.width.into(), self.pix.height.into())
    }

    pub(super) fn frame_count(&self) -> usize {
        self.pix.frames.len()
    }

    fn pixels_mut(&mut self) -> &mut [Ink] {
        &mut self.pix.frames[self.frame].pixels
    }

    fn index_of(&self, cell: IVec2) -> Option<usize> {
        let (width, height) = self.size();
        let x = usize::try_from(cell.x).ok().filter(|&x| x < width)?;
        let y = usize::try_from(cell.y).ok().filter(|&y| y < height)?;
        Some(y * width + x)
    }

    /// Returns the pixel at `cell`, or `None` if that is outside the frame.
    pub(super) fn ink_at(&self, cell: IVec2) -> Option<Ink> {
        self.index_of(cell).map(|index| self.pix.frames[self.frame].pixels[index])
    }

    fn set(&mut self, cell: IVec2, ink: Ink) {
        if let Some(index) = self.index_of(cell) {
            self.pixels_mut()[index] = ink;
        }
    }

    /// Draws a line with no gaps. Either end may be outside the frame.
    pub(super) fn draw_line(&mut self, from: IVec2, to: IVec2, ink: Ink) {
        let steps = (to - from).abs().max_element().max(1);
        for step in 0..=steps {
            let point = from.as_vec2().lerp(to.as_vec2(), step as f32 / steps as f32);
            self.set(point.round().as_ivec2(), ink);
        }
    }

    /// Recolours the patch of one colour that holds `start`. It does not leak through corners.
    pub(super) fn fill(&mut self, start: IVec2, ink: Ink) {
        let Some(old) = self.ink_at(start).filter(|&old| old != ink) else { return };
        let mut waiting = vec![start];
        while let Some(cell) = waiting.pop() {
            if self.ink_at(cell) == Some(old) {
                self.set(cell, ink);
                waiting.extend([IVec2::X, -IVec2::X, IVec2::Y, -IVec2::Y].map(|step| cell + step));
            }
        }
    }

    /// Swaps the frame's left and right.
    pub(super) fn mirror(&mut self) {
        let (width, _) = self.size();
        self.pixels_mut().chunks_mut(width).for_each(|row| row.reverse());
    }

    /// Swaps the frame's top and bottom.
    pub(super) fn flip(&mut self) {
        self.pixels_mut().reverse();
        self.mirror();
    }

    /// Goes to the frame at `index`, or to the last one if there are not that many.
    pub(super) fn go_to_frame(&mut self, index: usize) {
        self.frame = index.min(self.frame_count() - 1);
    }

    /// Adds a copy of this frame after it, and goes there.
    pub(super) fn copy_frame(&mut self) -> Result<(), String> {
        let (width, height) = self.size();
        Pix::check_size(width, height, self.frame_count() + 1)?;
        let pixels = self.pix.frames[self.frame].pixels.clone();
        self.frame += 1;
        self.pix.frames.insert(self.frame, PixFrame { name: String::new(), pixels });
        Ok(())
    }

    /// Adds a blank frame after this one, and goes there.
    pub(super) fn add_frame(&mut self) -> Result<(), String> {
        self.copy_frame()?;
        self.pixels_mut().fill(None);
        Ok(())
    }

    /// Removes this frame, unless it is the only one.
    pub(super) fn remove_frame(&mut self) {
        if self.frame_count() > 1 {
            self.pix.frames.remove(self.frame);
            self.go_to_frame(self.frame);
        }
    }

    /// Swaps this frame with the one before it (-1) or after it (1), and follows it there.
    pub(super) fn move_frame(&mut self, step: isize) {
        let old_place = self.frame;
        self.go_to_frame(old_place.saturating_add_signed(step));
        self.pix.frames.swap(old_place, self.frame);
    }

    /// Gives each frame a new size. Its right and bottom are cropped, or padded with transparency.
    pub(super) fn resize(&mut self, size: Size) -> Result<(), String> {
        Pix::check_size(size.0, size.1, self.frame_count())?;
        let frames = self.pix.frames.iter().map(|frame| PixFrame {
            name: frame.name.clone(),
            pixels: self.copy_area(frame, (0, 0), size),
        });
        let frames = frames.collect();
        self.replace_frames(size, frames);
        Ok(())
    }

    /// Returns how many frames [`Self::cut`] would make, or `None` if `size` does not divide them.
    pub(super) fn count_after_cut(&self, size: Size) -> Option<usize> {
        let (width, height) = self.size();
        let divides = width.is_multiple_of(size.0) && height.is_multiple_of(size.1);
        divides.then(|| self.frame_count() * (width / size.0) * (height / size.1))
    }

    /// Cuts each frame into smaller ones, left to right and then top to bottom.
    pub(super) fn cut(&mut self, size: Size) -> Result<(), String> {
        let (width, height) = self.size();
        let count = self.count_after_cut(size).ok_or_else(|| {
            format!("{width}x{height} does not divide into frames of {}x{}", size.0, size.1)
        })?;
        Pix::check_size(size.0, size.1, count)?;
        let mut pieces = vec![];
        for frame in &self.pix.frames {
            for top in (0..height).step_by(size.1) {
                for left in (0..width).step_by(size.0) {
                    let pixels = self.copy_area(frame, (left, top), size);
                    pieces.push(PixFrame { name: String::new(), pixels });
                }
            }
        }
        self.replace_frames(size, pieces);
        self.frame = 0;
        Ok(())
    }

    /// Copies a rectangle of `frame`. Whatever lies outside the frame is transparent.
    fn copy_area(&self, frame: &PixFrame, (left, top): (usize, usize), size: Size) -> Vec<Ink> {
        let mut pixels = Vec::with_capacity(size.0 * size.1);
        for y in top..top + size.1 {
            for x in left..left + size.0 {
                let index = self.index_of(IVec2::new(x as i32, y as i32));
                pixels.push(index.and_then(|index| frame.pixels[index]));
            }
        }
        pixels
    }

    fn replace_frames(&mut self, (width, height): Size, frames: Vec<PixFrame>) {
        self.pix.width = width as u16;
        self.pix.height = height as u16;
        self.pix.frames = frames;
    }
}

impl Version for Drawing {
    fn byte_count(&self) -> usize {
        /// The number of pixels that take as much memory as a frame's own bookkeeping.
        const PIXELS_PER_EXTRA_FRAME: usize = 32;
        let (width, height) = self.size();
        let frames = self.frame_count();
        (width * height * frames + (frames - 1) * PIXELS_PER_EXTRA_FRAME) * size_of::<Ink>()
    }
}
