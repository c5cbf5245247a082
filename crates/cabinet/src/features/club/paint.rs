//! Paints the club's pages, each with a note, rows, and perhaps a link as a QR code.

use bevy_egui::egui::{Align2, Color32, Rect, Vec2, vec2};
use qrcode::{EcLevel, QrCode};

use super::pages::{HOME, QrLink};
use crate::base::menu::{list, panel};
use crate::base::paint::theme::{self, MUTED, TEAL};
use crate::base::prelude::*;

const CARD_WIDTH: f32 = 270.0;
/// The width of the light border round a QR code, in squares. A camera needs it to find the code.
const QUIET_ZONE: usize = 4;

/// Paints a link with its QR code. It keeps the code, so as not to work it out on every frame.
#[derive(Default)]
pub(crate) struct QrCard {
    link: String,
    /// The link's code, unless the link is too long for one.
    code: Option<QrCode>,
}

pub(super) fn paint(mut canvas: Canvas, qr_link: Res<QrLink>, mut qr_card: Local<QrCard>) {
    if !canvas.shows_menu(HOME) {
        return;
    }
    let max_size = match qr_link.0 {
        Some(_) => vec2(900.0, if canvas.rect().width() < 700.0 { 2000.0 } else { 640.0 }),
        None => vec2(640.0, 480.0),
    };
    let mut room = panel::paint_frame(&mut canvas, max_size);
    if let Some((heading, link)) = &qr_link.0 {
        let is_wide = room.width() > 2.4 * CARD_WIDTH && room.height() > 340.0;
        let card;
        (room, card) = match is_wide {
            true => room.split_left_right_at_x(room.right() - CARD_WIDTH),
            false if room.height() <= 340.0 => {
                let (rows, side) = room.split_left_right_at_fraction(0.55);
                (rows, side.with_min_x(side.left() + 16.0).with_max_y(side.top() + 140.0))
            }
            false => room.split_top_bottom_at_y(room.bottom() - 140.0),
        };
        qr_card.paint(&canvas.easel.brush(), card, is_wide, heading, link);
    }
    let room = panel::paint_note(&canvas, room);
    list::paint_rows(&mut canvas, room);
}

impl QrCard {
    /// Paints the code with the words below it if `is_upright` is set, or else beside it.
    pub(crate) fn paint(
        &mut self,
        brush: &Brush,
        room: Rect,
        is_upright: bool,
        heading: &str,
        link: &str,
    ) {
        if self.link != link {
            self.link = link.into();
            self.code = QrCode::with_error_correction_level(link, EcLevel::L).ok();
        }
        let square = match is_upright {
            true => {
                Rect::from_min_size(room.min + vec2(30.0, 4.0), Vec2::splat(room.width() - 36.0))
            }
            false => {
                Rect::from_min_size(room.min + vec2(4.0, 6.0), Vec2::splat(room.height() - 12.0))
            }
        };
        let words = match is_upright {
            true => square.with_min_y(square.bottom() + 12.0),
            false => Rect { min: square.right_top() + vec2(14.0, 6.0), ..room },
        };
        if let Some(code) = &self.code {
            paint_code(brush, square, code);
        }
        let width = words.width();
        let font = theme::body(16.0);
        let heading = brush.paragraph(words.min, Align2::LEFT_TOP, heading, font, MUTED, width);
        let below = heading.left_bottom() + vec2(0.0, 6.0);
        brush.paragraph(below, Align2::LEFT_TOP, link, theme::mono(14.0), TEAL, width);
    }
}

fn paint_code(brush: &Brush, room: Rect, code: &QrCode) {
    let (width, scale) = (code.width(), brush.pixels_per_point());
    let module = (room.width() * scale / (width + 2 * QUIET_ZONE) as f32).floor().max(1.0) / scale;
    let corner =
        ((room.center() - Vec2::splat(module * width as f32 / 2.0)) * scale).round() / scale;
    brush.rect_filled(room, 8.0, Color32::WHITE);
    let dark =
        code.to_colors().into_iter().enumerate().filter(|(_, color)| *color == qrcode::Color::Dark);
    let center = |index: usize| {
        corner + vec2((index % width) as f32 + 0.5, (index / width) as f32 + 0.5) * module
    };
    brush.specks(dark.map(|(index, _)| center(index)), module, Color32::BLACK);
}
