//! Turns a photograph into a portrait in the screen's 64 colours.

use std::io::Cursor;

use arcade_devices::{Sheet, VgaColor};
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Limits};

const SIZE: u32 = 48;
const MAX_SIDE: u32 = 12_000;
/// Begins a portrait as saves and replays keep it. One byte a pixel follows.
const MARK: &[u8] = b"profemon portrait 1\n";

/// A PNG or JPEG in the form that is kept. That form itself passes unchanged.
pub(super) fn reduce(bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    if bytes.starts_with(MARK) {
        return Ok(bytes);
    }
    let photo = decode(&bytes).map_err(|error| match error {
        image::ImageError::Limits(_) => {
            format!("it is over the limit of {MAX_SIDE} pixels each way, or 512 MiB")
        }
        error => format!("it is not a whole PNG or JPEG picture ({error})"),
    })?;
    let side = photo.width().min(photo.height());
    // In an upright photograph the face is above the middle.
    let square =
        photo.crop_imm((photo.width() - side) / 2, (photo.height() - side) / 4, side, side);
    let small = square.resize_exact(SIZE, SIZE, FilterType::Triangle).into_rgba8();
    let pixels = VgaColor::dither(SIZE, SIZE, |x, y| {
        let [red, green, blue, alpha] = small.get_pixel(x, y).0;
        (alpha >= 128).then_some([red, green, blue])
    });
    Ok(MARK.iter().copied().chain(pixels.into_iter().map(VgaColor::byte)).collect())
}

pub(super) fn sheet(reduced: &[u8]) -> Result<Sheet, String> {
    let pixels =
        reduced.strip_prefix(MARK).unwrap_or_default().iter().copied().map(VgaColor::from_byte);
    Sheet::new(SIZE as u16, SIZE as u16, pixels).map_err(|error| error.to_string())
}

fn decode(bytes: &[u8]) -> ImageResult<DynamicImage> {
    let (mut reader, mut limits) =
        (ImageReader::new(Cursor::new(bytes)).with_guessed_format()?, Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    // Phones store photographs on their side, with a note of which way is up.
    let orientation = decoder.orientation()?;
    let mut photo = DynamicImage::from_decoder(decoder)?;
    photo.apply_orientation(orientation);
    Ok(photo)
}
