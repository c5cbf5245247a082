//! The file that is open in the sprite editor, and how its changes reach the draft.

use arcade_cartridge::Cartridge;
use arcade_devices::{Pix, VgaColor};
use arcade_machine::read_text;

use super::super::Editor;
use super::drawing::{Drawing, Ink};
use super::names;
use super::pen::{Stroke, Tool};
use super::png::Png;
use crate::base::history::History;
use crate::base::platform::Dialog;

/// The greatest width or height of a frame that can be drawn on. The pixels of a larger one would
/// be too small to point at.
pub(super) const MAX_DRAWN_SIDE: usize = 160;

pub(super) struct SpriteEditor {
    /// The draft's data folder, which the code leaves out when it names a file.
    pub(super) folder: String,
    /// The file's name, as the code gives it.
    pub(super) name: String,
    /// The file as it was opened, if it is a PNG and so must keep its layout.
    pub(super) png: Option<Png>,
    /// What is shown. It is ahead of the history and the draft only during a stroke.
    pub(super) drawing: Drawing,
    pub(super) history: History<Drawing>,
    pub(super) tool: Tool,
    pub(super) ink: Ink,
    pub(super) stroke: Option<Stroke>,
    /// The dialog in which pictures are being picked.
    pub(super) dialog: Option<Dialog>,
}

impl SpriteEditor {
    pub(super) fn open(cartridge: &Cartridge, path: &str) -> Result<Self, String> {
        let bytes = cartridge.data.get(path).ok_or("the cartridge has no such file")?;
        let folder = cartridge.data_folder();
        let (folder, name) = match path.strip_prefix(folder.as_str()) {
            Some(name) => (folder, name.to_string()),
            None => (String::new(), path.to_string()),
        };
        let png = Png::is_in(bytes).then(|| Png::read(bytes)).transpose()?;
        let mut drawing = Drawing::new(match &png {
            Some(png) => png.to_pix(),
            None => Pix::parse(&read_text(bytes).map_err(|error| error.to_string())?)?,
        });
        if png.is_some()
            && let Some(size) = names::frame_size_in_code(cartridge, &name)
        {
            // If the code's frame size does not fit, the picture is simply shown whole.
            let _ = drawing.cut(size);
        }
        Ok(Self {
            folder,
            name,
            png,
            history: History::new(drawing.clone()),
            drawing,
            tool: Tool::Pencil,
            ink: Some(VgaColor::WHITE),
            stroke: None,
            dialog: None,
        })
    }

    /// Returns the file's path in the draft.
    pub(super) fn path(&self) -> String {
        format!("{}{}", self.folder, self.name)
    }

    pub(super) fn is_small_enough_to_draw(&self) -> bool {
        let (width, height) = self.drawing.size();
        width.max(height) <= MAX_DRAWN_SIDE
    }

    /// Returns the line of Python that loads this sprite.
    pub(super) fn usage(&self) -> String {
        let needs_size = self.png.is_some() && self.drawing.frame_count() > 1;
        names::usage(&self.name, needs_size.then(|| self.drawing.size()))
    }

    /// Ends any stroke, and writes what has changed to the draft as one step of the history. If the
    /// draft has no room, the change is taken back.
    pub(super) fn keep(&mut self, editor: &mut Editor) -> Result<(), String> {
        self.stroke = None;
        if self.drawing.pix == self.history.present().pix {
            // Undoing the next change then returns to this frame.
            self.history.present_mut().go_to_frame(self.drawing.frame);
            return Ok(());
        }
        let written = self.write(&self.drawing, editor);
        match written {
            Ok(()) => self.history.record(self.drawing.clone()),
            Err(_) => self.drawing = self.history.present().clone(),
        }
        written
    }

    pub(super) fn undo(&mut self, editor: &mut Editor) -> Result<(), String> {
        let Some(previous) = self.history.previous() else { return Ok(()) };
        self.write(previous, editor)?;
        self.history.undo();
        self.drawing = self.history.present().clone();
        Ok(())
    }

    pub(super) fn redo(&mut self, editor: &mut Editor) -> Result<(), String> {
        let Some(following) = self.history.following() else { return Ok(()) };
        self.write(following, editor)?;
        self.history.redo();
        self.drawing = self.history.present().clone();
        Ok(())
    }

    fn write(&self, drawing: &Drawing, editor: &mut Editor) -> Result<(), String> {
        let bytes = match &self.png {
            Some(png) => png.write(&drawing.pix),
            None => Ok(drawing.pix.to_string().into_bytes()),
        };
        let written = bytes.and_then(|bytes| editor.set_data(&self.path(), Some(bytes)));
        written.map_err(|cause| format!("That change cannot be kept: {cause}."))
    }

    /// Moves the file to `name`. A PNG whose new name ends in `.pix` becomes a `.pix` file.
    pub(super) fn rename(&mut self, name: String, editor: &mut Editor) -> Result<(), String> {
        let old_path = self.path();
        let old_bytes = editor.draft.typed.data.get(&old_path).cloned();
        let becomes_pix = self.png.is_some() && name.ends_with(".pix");
        let bytes = match becomes_pix {
            true => Some(self.drawing.pix.to_string().into_bytes()),
            false => old_bytes.clone(),
        };
        // The old file goes first, so that a cartridge that is full still has room for the new one.
        editor.set_data(&old_path, None)?;
        if let Err(cause) = editor.set_data(&format!("{}{name}", self.folder), bytes) {
            editor.set_data(&old_path, old_bytes)?;
            return Err(cause);
        }
        self.name = name;
        if becomes_pix {
            self.png = None;
        }
        Ok(())
    }
}
