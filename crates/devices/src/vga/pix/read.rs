//! Reads a `.pix` file as people type it, and names each mistake by its line.

use super::palette::Palette;
use super::{Pix, PixFrame};

const BYTE_ORDER_MARK: char = '\u{feff}';
const NO_SIZE_YET: &str = "a line such as \"size 8 8\" must come before the picture";

/// Returns the file's contents, and its warnings.
pub(super) fn read(text: &str) -> Result<(Pix, Vec<String>), String> {
    let mut reader = Reader {
        pix: Pix::new(0, 0, vec![]),
        palette: Palette::new(),
        line_number: 0,
        frame_line_number: 0,
        is_at_top: true,
    };
    // Lines can also end in a lone carriage return.
    let lines = text.trim_start_matches(BYTE_ORDER_MARK).lines().flat_map(|line| line.split('\r'));
    for line in lines {
        reader.line_number += 1;
        reader.read_line(line.trim())?;
    }
    reader.end_frame()?;
    if reader.pix.frames.is_empty() {
        return Err("it has no rows of pixels".into());
    }
    reader.pix.letters = reader.palette.letters();
    Ok((reader.pix, reader.palette.into_warnings()))
}

struct Reader {
    /// What has been read so far. Its size is 0 by 0 until the `size` line.
    pix: Pix,
    palette: Palette,
    line_number: usize,
    /// The line on which the latest frame began.
    frame_line_number: usize,
    /// Whether there have been only comments and blank lines so far.
    is_at_top: bool,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        if line.is_empty() {
            return Ok(());
        }
        // Rows are tried first, since a row's letters may spell a keyword or begin with `#`.
        if self.missing_pixels() > 0 && self.is_valid_row(line) {
            self.add_row(line);
            return Ok(());
        }
        if self.is_comment(line) {
            if self.is_at_top {
                self.pix.comments.push(line.into());
            }
            return Ok(());
        }
        self.is_at_top = false;
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let outcome = match keyword.to_ascii_lowercase().as_str() {
            "size" => self.read_size(rest),
            "color" | "colour" => self.palette.declare(rest, self.line_number),
            "frame" => {
                self.end_frame()?;
                self.begin_frame(rest.trim())
            }
            _ => self.read_unexpected_row(line),
        };
        outcome.map_err(|mistake| format!("line {}: {mistake}", self.line_number))
    }

    fn width(&self) -> usize {
        self.pix.width.into()
    }

    fn frame_area(&self) -> usize {
        self.width() * usize::from(self.pix.height)
    }

    /// Returns how many pixels the latest frame still needs.
    fn missing_pixels(&self) -> usize {
        self.pix.frames.last().map_or(0, |frame| self.frame_area() - frame.pixels.len())
    }

    fn is_valid_row(&self, line: &str) -> bool {
        line.len() == self.width() && line.bytes().all(|letter| self.palette.has(letter))
    }

    /// Tells a comment from a row that begins with `#`, which is a popular letter to draw with.
    fn is_comment(&self, line: &str) -> bool {
        let has_only_pixels = line.bytes().all(|letter| letter == b'#' || self.palette.has(letter));
        let is_as_wide_as_a_row = line.len() == self.width();
        let is_row = if self.palette.has(b'#') {
            has_only_pixels && line.len() > 1 || is_as_wide_as_a_row
        } else {
            has_only_pixels && is_as_wide_as_a_row
        };
        line.starts_with('#') && (line.contains(char::is_whitespace) || !is_row)
    }

    fn read_size(&mut self, words: &str) -> Result<(), String> {
        if self.pix.width > 0 {
            return Err("the size was already given, and all the frames share it".into());
        }
        let before_comment = words.split('#').next().unwrap_or_default().replace(['x', 'X'], " ");
        let numbers: Vec<_> = before_comment.split_whitespace().map(str::parse::<usize>).collect();
        let [Ok(width), Ok(height)] = numbers[..] else {
            return Err("a size is a width and a height, such as \"size 8 8\"".into());
        };
        Pix::check_size(width, height, 1)?;
        self.pix.width = width as u16;
        self.pix.height = height as u16;
        Ok(())
    }

    fn begin_frame(&mut self, name: &str) -> Result<(), String> {
        if self.pix.width == 0 {
            return Err(NO_SIZE_YET.into());
        }
        Pix::check_size(self.width(), self.pix.height.into(), self.pix.frames.len() + 1)?;
        let pixels = Vec::with_capacity(self.frame_area());
        self.pix.frames.push(PixFrame { name: name.into(), pixels });
        self.frame_line_number = self.line_number;
        Ok(())
    }

    /// Fails if the latest frame lacks some of its rows.
    fn end_frame(&self) -> Result<(), String> {
        if self.missing_pixels() == 0 {
            return Ok(());
        }
        let height = usize::from(self.pix.height);
        let rows = height - self.missing_pixels() / self.width();
        Err(format!("line {}: this frame has {rows} of its {height} rows", self.frame_line_number))
    }

    fn add_row(&mut self, row: &str) {
        if let Some(frame) = self.pix.frames.last_mut() {
            frame.pixels.extend(row.bytes().map(|letter| self.palette.pixel(letter)));
        }
    }

    /// Reads a row that has a mistake, or that no frame is waiting for. Only the very first row may
    /// begin a frame without a `frame` line.
    fn read_unexpected_row(&mut self, row: &str) -> Result<(), String> {
        self.check_row(row)?;
        if !self.pix.frames.is_empty() {
            return Err(format!(
                "this row is past the frame's height of {}; a \"frame\" line starts the next frame",
                self.pix.height
            ));
        }
        self.begin_frame("")?;
        self.add_row(row);
        Ok(())
    }

    fn check_row(&self, row: &str) -> Result<(), String> {
        if row.contains(char::is_whitespace) {
            return Err("a line is a size, a color, a frame or a row, and a row has no spaces; \
                        a full stop is a transparent pixel"
                .into());
        }
        if self.pix.width == 0 {
            return Err(NO_SIZE_YET.into());
        }
        let is_unknown = |&letter: &char| !letter.is_ascii() || !self.palette.has(letter as u8);
        match row.chars().find(is_unknown) {
            Some(letter) if letter.is_ascii_graphic() => Err(format!(
                "the letter {letter} has no colour; add a line such as \"color {letter} 300\" above"
            )),
            Some(other) => Err(format!("{other:?} cannot be a pixel; use a plain letter or digit")),
            None if row.len() != self.width() => {
                Err(format!("this row is {} wide, but the size says {}", row.len(), self.width()))
            }
            None => Ok(()),
        }
    }
}
