//! The club's screens: a note, rows, and a link as a QR code.

use bevy::prelude::{Local, ResMut};
use bevy_egui::egui::{Align2, Color32, Rect, Vec2, pos2, vec2};
use qrcode::{EcLevel, QrCode};

use super::theme::{self, CORAL, MUTED, TEAL, TEXT};
use super::{Brush, Screen, field, list, panel};
use crate::club::{ClubScreen, Errand};
use crate::navigation::MenuInput;
use crate::notices::Notices;
use crate::platform;

const CARD_WIDTH: f32 = 270.0;
/// Light squares round a QR code, without which a camera cannot find it.
const QUIET_ZONE: usize = 4;

/// A link, and its code if it fits in one.
type Encoded = (String, Option<QrCode>);

pub(super) fn paint(
    mut screen: Screen,
    (mut club, mut notices): (ResMut<ClubScreen>, ResMut<Notices>),
    mut encoded: Local<Encoded>,
) {
    for errand in std::mem::take(&mut club.errands) {
        match errand {
            Errand::Open(link) => platform::open_link(&screen.easel.context, link),
            Errand::Copy(text) if platform::copy(&screen.easel.context, &text) => {
                notices.confirm("Copied.".into())
            }
            Errand::Copy(_) => {}
        }
    }
    if screen.navigation.club_page().is_none() {
        return;
    }
    let most_room = match (&club.question, &club.card) {
        (Some(_), _) => vec2(640.0, 300.0),
        (_, Some(_)) => vec2(900.0, if screen.rect().width() < 700.0 { 2000.0 } else { 640.0 }),
        _ => vec2(640.0, 480.0),
    };
    let (mut room, is_dismissed) = panel::paint_frame(&screen, most_room, &club.title);
    let brush = screen.easel.brush();
    if let Some((heading, link)) = &club.card {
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
        if encoded.0 != *link {
            *encoded = (link.clone(), QrCode::with_error_correction_level(link, EcLevel::L).ok());
        }
        paint_card(&brush, card, is_wide, heading, &encoded);
    }
    let color = if club.is_problem { theme::shade(CORAL, 0.45) } else { TEXT };
    room = panel::paint_note(&screen, room, &club.note, color);
    if let Some(question) = club.question.as_mut().filter(|_| platform::IS_DESKTOP) {
        room = field::paint(&mut screen, room, &mut question.text, question.topic.words().2);
    }
    list::paint_rows(&mut screen, room, &club.lines);
    if is_dismissed && screen.navigation.back_label() == "Back" {
        screen.send(MenuInput::Back);
    }
}

fn paint_card(brush: &Brush, room: Rect, is_upright: bool, heading: &str, (link, code): &Encoded) {
    let (square, words) = match is_upright {
        true => {
            let square =
                Rect::from_min_size(room.min + vec2(30.0, 4.0), Vec2::splat(room.width() - 36.0));
            (
                square,
                Rect {
                    min: square.left_bottom() + vec2(0.0, 12.0),
                    max: pos2(square.right(), room.bottom()),
                },
            )
        }
        false => {
            let square =
                Rect::from_min_size(room.min + vec2(4.0, 6.0), Vec2::splat(room.height() - 12.0));
            (square, Rect { min: square.right_top() + vec2(14.0, 6.0), ..room })
        }
    };
    if let Some(code) = code {
        paint_code(brush, square, code);
    }
    let heading = brush.paragraph(
        words.min,
        Align2::LEFT_TOP,
        heading,
        theme::body(16.0),
        MUTED,
        words.width(),
    );
    brush.paragraph(
        heading.left_bottom() + vec2(0.0, 6.0),
        Align2::LEFT_TOP,
        link,
        theme::mono(14.0),
        TEAL,
        words.width(),
    );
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
