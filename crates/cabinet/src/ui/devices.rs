//! The Devices screen: a board's state above a list that scrolls.

use arcade_bridge::{BoardKind, Live, Status};
use arcade_devices::Button;
use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Rect, Vec2, pos2, vec2};

use super::theme::{self, AMBER, CORAL, DESK, MUTED, OUTLINE, TEAL, TEXT};
use super::{Brush, Line, Screen, list, panel};
use crate::boards::DevicesScreen;
use crate::navigation::{Menu, MenuInput};

const MOST_ROOM: Vec2 = vec2(640.0, 640.0);
/// It does not follow the text, so that rows stay under the mouse as the state changes.
const STATE_HEIGHT: f32 = 128.0;

pub(super) fn paint(mut screen: Screen, devices: Res<DevicesScreen>) {
    let Some((menu @ Menu::Devices(page), _)) = screen.navigation.menu() else { return };
    let (inside, is_dismissed) = panel::paint_frame(&screen, MOST_ROOM, menu.title());
    let (state, rows) = inside.split_top_bottom_at_y(
        inside.top() + if page.shows_status() { STATE_HEIGHT } else { STATE_HEIGHT / 2.0 },
    );
    paint_state(&screen.easel.brush(), state, &devices, page.shows_status());
    screen.easel.say_note(&devices.note);
    let lines = devices.rows.iter().map(|row| Line {
        label: row.label.clone(),
        detail: row.detail.clone(),
        value: row.value.clone(),
        is_stepped: row.is_stepped(),
    });
    list::paint_rows(&mut screen, rows, &lines.collect::<Vec<_>>());
    if is_dismissed {
        screen.send(MenuInput::Back);
    }
}

fn paint_state(brush: &Brush, room: Rect, devices: &DevicesScreen, is_about_one_port: bool) {
    let (mut at, width) = (room.min + vec2(18.0, 0.0), room.width() - 36.0);
    if is_about_one_port {
        let port = brush.fitted_label(
            at,
            Align2::LEFT_TOP,
            &devices.port,
            theme::mono(16.0),
            AMBER,
            width,
        );
        at.y = port.bottom() + 5.0;
    }
    let color = if matches!(devices.status, Some(Status::Failed(_))) {
        theme::shade(CORAL, 0.45)
    } else {
        TEXT
    };
    // Advice is long, and must fit a narrow window too.
    let fits = |&size: &f32| {
        brush.text_size(&devices.note, theme::body(size), width).y <= room.bottom() - at.y - 4.0
    };
    let size = [16.0, 14.0, 12.0].into_iter().find(fits).unwrap_or(11.0);
    brush.paragraph(at, Align2::LEFT_TOP, &devices.note, theme::body(size), color, width);
    if let Some(Status::Live(live)) = &devices.status {
        paint_live(brush, Rect { min: pos2(at.x, room.bottom() - 58.0), ..room }, live);
    }
}

fn paint_live(brush: &Brush, room: Rect, live: &Live) {
    use Button::{A, B, Down, Left, Right, Start, Up, X};
    let figures = format!(
        "Frames a second: {}   Delay: {} ms",
        live.frames_per_second,
        live.delay.as_millis()
    );
    brush.fitted_label(room.min, Align2::LEFT_TOP, &figures, theme::mono(14.0), TEAL, room.width());
    let lamps = [
        (Left, "←"),
        (Right, "→"),
        (Up, "↑"),
        (Down, "↓"),
        (A, "A"),
        (B, "B"),
        (X, "X"),
        (Start, "S"),
    ];
    let lamps = match live.kind {
        BoardKind::T3 => &lamps[..6],
        BoardKind::Cpx => &lamps[4..6],
        BoardKind::Profeball => &lamps[..5],
        BoardKind::Vga => &lamps,
        _ => &[],
    };
    for (index, &(button, name)) in lamps.iter().enumerate() {
        let lamp =
            Rect::from_min_size(room.min + vec2(index as f32 * 34.0, 22.0), Vec2::splat(28.0));
        let (fill, ink) = if live.held.contains(button) { (AMBER, DESK) } else { (DESK, MUTED) };
        brush.slab(lamp, 6.0, fill, OUTLINE);
        brush.dot_text(lamp.center(), Align2::CENTER_CENTER, name, 2.0, ink);
    }
}
