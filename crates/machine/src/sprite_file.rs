//! Reads a sprite's PNG or `.pix` file, and cuts it into frames.

use std::io::Cursor;

use arcade_devices::{Pix, Rgb};
use png::{ColorType, Transformations};

use crate::read_text;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";
const MAX_PIXELS_ACROSS: u32 = 2048;
/// The limit on a sprite's frames. A tile layer numbers them in 16 bits.
const MAX_FRAMES: u32 = 65_000;

/// A PNG or `.pix` file, decoded.
#[derive(Clone, Debug)]
pub struct SpriteFile {
    width: u32,
    /// The height of one frame, if none is asked for. A `.pix` has its frames one below another.
    frame_height: u32,
    pixels: Vec<Option<Rgb>>,
}

/// Pictures of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frames {
    /// A frame's width in pixels.
    pub width: u16,
    /// A frame's height in pixels.
    pub height: u16,
    /// The pixels of one frame after another, each row by row. `None` is transparent.
    pub pixels: Vec<Option<Rgb>>,
}

impl Frames {
    /// Returns the number of frames.
    pub fn count(&self) -> usize {
        self.pixels.len() / (usize::from(self.width) * usize::from(self.height))
    }
}

impl SpriteFile {
    /// Decodes a file. The error is a phrase for the player.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.starts_with(PNG_SIGNATURE) {
            return Self::read_png(bytes);
        }
        let text = read_text(bytes)
            .map_err(|error| format!("{error}, and a sprite is a PNG or a .pix"))?;
        let pix = Pix::parse(&text)?;
        let colors = pix.frames.iter().flat_map(|frame| &frame.pixels);
        let to_rgb = |[red, green, blue]: [u8; 3]| Rgb(red, green, blue);
        let pixels = colors.map(|color| color.map(|color| to_rgb(color.rgb()))).collect();
        Ok(Self { width: pix.width.into(), frame_height: pix.height.into(), pixels })
    }

    fn read_png(bytes: &[u8]) -> Result<Self, String> {
        let damaged = |_| "the picture is damaged or cut short".to_string();
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) > MAX_PIXELS_ACROSS {
            return Err(format!(
                "it is {width}x{height}, which is over the limit of {MAX_PIXELS_ACROSS} pixels each way"
            ));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let channels = if frame.color_type == ColorType::GrayscaleAlpha { 2 } else { 4 };
        let pixels = samples[..frame.buffer_size()].chunks(channels).map(|pixel| match *pixel {
            [grey, 128..=255] => Some(Rgb(grey, grey, grey)),
            [red, green, blue, 128..=255] => Some(Rgb(red, green, blue)),
            _ => None,
        });
        Ok(Self { width: frame.width, frame_height: frame.height, pixels: pixels.collect() })
    }

    /// Returns the width and the height of a `.pix` file's frames, or of a whole PNG.
    pub fn frame_size(&self) -> (u32, u32) {
        (self.width, self.frame_height)
    }

    /// Returns the number of pixels in the whole file.
    pub fn pixel_count(&self) -> usize {
        self.pixels.len()
    }

    /// Cuts the picture into frames, from left to right and then from top to bottom. A size that is
    /// not given is the file's own. Pixels that are left over at the edges are dropped.
    pub fn cut(&self, width: Option<u32>, height: Option<u32>) -> Result<Frames, String> {
        let whole_height = self.pixels.len() as u32 / self.width;
        let width = width.unwrap_or(self.width);
        let height = height.unwrap_or(self.frame_height);
        if !(1..=self.width).contains(&width) || !(1..=whole_height).contains(&height) {
            return Err(format!(
                "frames of {width}x{height} do not fit in its {}x{whole_height} pixels",
                self.width
            ));
        }
        let columns = self.width / width;
        let count = columns * (whole_height / height);
        if count > MAX_FRAMES || height > MAX_PIXELS_ACROSS {
            return Err(format!(
                "it is over the limit of {MAX_FRAMES} frames, or {MAX_PIXELS_ACROSS} pixels each way"
            ));
        }
        let mut pixels = Vec::with_capacity((count * width * height) as usize);
        for frame in 0..count {
            let left = frame % columns * width;
            let top = frame / columns * height;
            for y in top..top + height {
                pixels.extend(&self.pixels[(y * self.width + left) as usize..][..width as usize]);
            }
        }
        Ok(Frames { width: width as u16, height: height as u16, pixels })
    }
}

#[cfg(test)]
mod tests {
    use png::BitDepth;

    use super::*;

    fn png(size: (u32, u32), color: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
        let mut file = vec![];
        let mut encoder = png::Encoder::new(&mut file, size.0, size.1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == ColorType::Indexed {
            encoder.set_palette(&[9, 9, 9, 255, 255, 255][..]);
            encoder.set_trns(&[0][..]);
        }
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        file
    }

    #[test]
    fn every_kind_of_png_gives_the_same_pixels() {
        let white = Some(Rgb(255, 255, 255));
        let black = Some(Rgb::OFF);
        let kinds: [(_, _, &[u8], _); 7] = [
            (ColorType::Rgba, BitDepth::Eight, &[9, 9, 9, 127, 255, 255, 255, 128], None),
            (ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[9, 9, 0, 0, 255, 0, 255, 0], None),
            (ColorType::Indexed, BitDepth::One, &[0b0100_0000], None),
            (ColorType::Rgb, BitDepth::Eight, &[0, 0, 0, 255, 255, 255], black),
            (ColorType::Rgb, BitDepth::Sixteen, &[0, 0, 0, 0, 0, 0, 255, 0, 255, 0, 255, 0], black),
            (ColorType::Grayscale, BitDepth::One, &[0b0100_0000], black),
            (ColorType::Grayscale, BitDepth::Eight, &[0, 255], black),
        ];
        for (color, depth, samples, first) in kinds {
            let file = SpriteFile::read(&png((2, 1), color, depth, samples)).unwrap();
            assert_eq!(file.cut(None, None).unwrap().pixels, [first, white], "{color:?} {depth:?}");
        }
    }

    #[test]
    fn frames_go_across_and_then_down_and_the_edges_are_dropped() {
        let numbers: Vec<u8> = (0..15).collect();
        let file = SpriteFile::read(&png((5, 3), ColorType::Grayscale, BitDepth::Eight, &numbers));
        let file = file.unwrap();
        let cut = |width, height| -> Vec<_> {
            file.cut(width, height).unwrap().pixels.iter().map(|pixel| pixel.unwrap().0).collect()
        };
        assert_eq!(cut(Some(2), Some(2)), [0, 1, 5, 6, 2, 3, 7, 8]);
        assert_eq!(cut(Some(4), Some(1)), [0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13]);
        for width in [0, 6] {
            assert!(file.cut(Some(width), None).unwrap_err().contains("do not fit in its 5x3"));
        }
    }

    #[test]
    fn a_bad_picture_says_what_is_wrong() {
        let wide = png((2049, 1), ColorType::Grayscale, BitDepth::Eight, &[0; 2049]);
        let small = png((2, 1), ColorType::Grayscale, BitDepth::Eight, &[0; 2]);
        for (bytes, cause) in [
            (&wide[..], "2049x1, which is over the limit of 2048"),
            (&small[..40], "damaged"),
            (b"GIF89a\0\0\0\0", "a sprite is a PNG or a .pix"),
        ] {
            let error = SpriteFile::read(bytes).unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}
