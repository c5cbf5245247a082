//! Portraits and QR codes, as `data:` URLs.

use std::io::Cursor;

use arcade_devices::{Sheet, VgaColor};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageFormat, Rgba, RgbaImage};
use qrcode::QrCode;
use qrcode::render::svg;

use super::http::{Answer, Failure};

pub(super) fn portrait((sheet, frame): &(Sheet, usize)) -> Answer<String> {
    let mut picture = RgbaImage::new(sheet.width() as u32, sheet.height() as u32);
    for (pixel, &byte) in picture.pixels_mut().zip(sheet.frame(*frame).unwrap_or_default()) {
        if byte != VgaColor::TRANSPARENT.byte() {
            let [red, green, blue] = VgaColor::from_byte(byte).rgb();
            *pixel = Rgba([red, green, blue, u8::MAX]);
        }
    }
    let mut png = Cursor::new(vec![]);
    picture.write_to(&mut png, ImageFormat::Png).map_err(Failure::internal)?;
    Ok(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png.into_inner())))
}

pub(super) fn qr_code(link: &str) -> Answer<String> {
    let code = QrCode::new(link).map_err(Failure::internal)?;
    let svg = code.render::<svg::Color>().module_dimensions(4, 4).build();
    Ok(format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg)))
}
