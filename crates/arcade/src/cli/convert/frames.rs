//! Reads a picture or a sprite as frames of the board's colours.

use std::io::Cursor;

use anyhow::{Result, anyhow, ensure};
use arcade_devices::VgaColor;
use arcade_loser_corps::Sprite;
use arcade_machine::MAX_TEXT_BYTES;
use image::imageops;
use image::{ImageFormat, ImageReader, Limits, RgbaImage};

use super::ConvertArgs;
use crate::cli::picture::encode_png;

const MAX_PIXELS_ACROSS: u32 = 8192;

pub(super) struct Frames {
    pub(super) width: u32,
    pub(super) height: u32,
    /// Each frame's pixels, row by row.
    pub(super) frames: Vec<Vec<VgaColor>>,
}

impl Frames {
    pub(super) fn read(bytes: &[u8], args: &ConvertArgs) -> Result<Self> {
        ensure!(
            bytes.len() <= MAX_TEXT_BYTES,
            "it is over the limit of {} MiB",
            MAX_TEXT_BYTES >> 20
        );
        let (columns, rows) = (args.num_tiles_x.get(), args.num_tiles_y.get());
        let (picture, rows) = match image::guess_format(bytes) {
            Ok(format) => (read_picture(bytes, format)?, rows),
            Err(_) => {
                let sprite = Sprite::parse(bytes).map_err(|cause| {
                    anyhow!("it is not a PNG or a BMP, and as a sprite: {cause}")
                })?;
                ensure!(
                    rows == 1 && columns == 1,
                    "a sprite has its own frames, so it takes no --num-tiles-x or --num-tiles-y"
                );
                let pixels =
                    sprite.rgb().flat_map(|[red, green, blue]| [red, green, blue, 255]).collect();
                let column = RgbaImage::from_raw(
                    sprite.width.into(),
                    u32::from(sprite.height) * u32::from(sprite.frames),
                    pixels,
                );
                (column.unwrap_or_default(), sprite.frames.into())
            }
        };
        let (width, height) = (picture.width() / columns, picture.height() / rows);
        ensure!(
            width > 0 && height > 0 && (width * columns, height * rows) == picture.dimensions(),
            "{}x{} pixels do not divide into {columns}x{rows} frames",
            picture.width(),
            picture.height()
        );
        let corners = (0..columns)
            .flat_map(|column| (0..rows).map(move |row| (column * width, row * height)));
        let kept = corners.take(if args.num_frames == 0 { usize::MAX } else { args.num_frames });
        let frames = kept.map(|(x, y)| {
            reduce(&imageops::crop_imm(&picture, x, y, width, height).to_image(), args.dither)
        });
        Ok(Self { width, height, frames: frames.collect() })
    }

    /// The frames in one column.
    pub(super) fn png(&self) -> Result<Vec<u8>> {
        let rgba = |&color: &VgaColor| {
            let [red, green, blue] = color.rgb();
            [red, green, blue, if color == VgaColor::TRANSPARENT { 0 } else { 255 }]
        };
        let pixels = self.frames.iter().flatten().flat_map(rgba).collect();
        let picture =
            RgbaImage::from_raw(self.width, self.height * self.frames.len() as u32, pixels)
                .unwrap_or_default();
        encode_png(picture.into())
    }
}

fn read_picture(bytes: &[u8], format: ImageFormat) -> Result<RgbaImage> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) =
        (Some(MAX_PIXELS_ACROSS), Some(MAX_PIXELS_ACROSS));
    reader.limits(limits);
    let picture = reader.decode().map_err(|error| {
        anyhow!(
            "{error} (a picture is a PNG or BMP of at most {MAX_PIXELS_ACROSS} pixels each way)"
        )
    })?;
    Ok(picture.into_rgba8())
}

fn reduce(frame: &RgbaImage, dither: bool) -> Vec<VgaColor> {
    let plain = |x, y| match frame.get_pixel(x, y).0 {
        [_, _, _, ..128] => VgaColor::TRANSPARENT,
        [red, green, blue, _] => VgaColor::from_rgb([red, green, blue]),
    };
    if !dither {
        return frame.enumerate_pixels().map(|(x, y, _)| plain(x, y)).collect();
    }
    VgaColor::dither(frame.width(), frame.height(), |x, y| {
        let [red, green, blue, _] = frame.get_pixel(x, y).0;
        (plain(x, y) != VgaColor::TRANSPARENT).then_some([red, green, blue])
    })
}
