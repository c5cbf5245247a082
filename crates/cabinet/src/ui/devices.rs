//! The Devices screen: a board's state above a list that scrolls.

use arcade_bridge::{BoardKind, Live, Status};
use arcade_devices::Button;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::{Align2, Event, Rect, Sense, Vec2, pos2, vec2};

use super::menus::{paint_item, paint_panel};
use super::theme::{self, AMBER, CORAL, DESK, MUTED, OUTLINE, TEAL, TEXT};
use super::{Brush, Screen};
use crate::boards::DevicesScreen;
use crate::navigation::{Item, Menu, MenuInput};
use crate::save::Shown;

const MOST_ROOM: Vec2 = vec2(640.0, 640.0);
const TITLE_HEIGHT: f32 = 72.0;
/// It does not follow the text, so that rows stay under the mouse as the state changes.
const STATE_HEIGHT: f32 = 128.0;
const ROW_HEIGHT: f32 = 44.0;

pub(super) fn paint(mut screen: Screen, devices: Res<DevicesScreen>, mut first_row: Local<usize>) {
    let Some((menu @ Menu::Devices(page), focused)) = screen.navigation.menu() else { return };
    let (window, items) = (screen.rect(), screen.navigation.items(menu));
    let room = Rect::from_min_max(window.min + vec2(10.0, 10.0), window.max - vec2(10.0, 68.0));
    let panel = Rect::from_center_size(room.center(), room.size().min(MOST_ROOM));
    let mut inputs = vec![];
    if screen.easel.sense(window, "behind the menu", Sense::click()).clicked() {
        inputs.push(MenuInput::Back);
    }
    screen.easel.sense(panel, "menu", Sense::click());
    paint_panel(&screen, panel, menu);
    let inside =
        Rect { min: panel.min + vec2(16.0, TITLE_HEIGHT), max: panel.max - vec2(16.0, 10.0) };
    let (state, list) = inside.split_top_bottom_at_y(
        inside.top() + if page.shows_status() { STATE_HEIGHT } else { STATE_HEIGHT / 2.0 },
    );
    paint_state(&screen.easel.brush(), state, &devices, page.shows_status());

    let (shown, focus) = (
        (list.height() / ROW_HEIGHT).max(1.0) as usize,
        items.iter().position(|&item| item == focused).unwrap_or(0),
    );
    *first_row = (*first_row)
        .clamp((focus + 1).saturating_sub(shown), focus)
        .min(items.len().saturating_sub(shown));
    for (place, (index, &item)) in items.iter().enumerate().skip(*first_row).take(shown).enumerate()
    {
        let area = Rect::from_min_size(
            list.min + vec2(0.0, place as f32 * ROW_HEIGHT),
            vec2(list.width(), ROW_HEIGHT - 2.0),
        );
        let response = screen.easel.clickable(area, ("device row", index));
        let input = paint_row(&screen, area, &devices, item, item == focused)
            .or(response.clicked().then_some(MenuInput::Accept));
        if input.is_some() || screen.easel.is_pointed_at(&response) {
            screen.navigation.focus(index);
        }
        inputs.extend(input);
    }
    if items.len() > shown {
        let y = |row: usize| list.top() + list.height() * row as f32 / items.len() as f32;
        let thumb = Rect::from_x_y_ranges(
            list.right() + 6.0..=list.right() + 10.0,
            y(*first_row)..=y(*first_row + shown),
        );
        screen.easel.brush().rect_filled(thumb, 2.0, MUTED);
    }
    let wheel = |event: &Event| match event {
        Event::MouseWheel { delta, .. } if delta.y > 0.0 && focus > 0 => Some(MenuInput::Up),
        Event::MouseWheel { delta, .. } if delta.y < 0.0 && focus + 1 < items.len() => {
            Some(MenuInput::Down)
        }
        _ => None,
    };
    inputs.extend(screen.easel.context.input(|input| input.events.iter().find_map(wheel)));
    inputs.into_iter().for_each(|input| screen.send(input));
}

/// Gives the step that a click on one of its arrows asks for.
fn paint_row(
    screen: &Screen,
    area: Rect,
    devices: &DevicesScreen,
    item: Item,
    is_focused: bool,
) -> Option<MenuInput> {
    let row = match item {
        Item::Device(index) => devices.rows.get(index)?,
        _ => {
            paint_item(screen, area, (item.label(), None), is_focused);
            return None;
        }
    };
    let (brush, value) = (screen.easel.brush(), row.value.clone());
    if let Some(detail) = &row.detail {
        paint_item(screen, area, ("", value), is_focused);
        let brush = brush.clipped(area.with_max_x(area.right() - 140.0));
        brush.label(
            area.left_top() + vec2(18.0, 2.0),
            Align2::LEFT_TOP,
            &row.label,
            theme::mono(16.0),
            if is_focused { AMBER } else { TEXT },
        );
        brush.label(
            area.left_bottom() + vec2(18.0, -3.0),
            Align2::LEFT_BOTTOM,
            detail,
            theme::body(14.0),
            MUTED,
        );
        return None;
    }
    let Some(Shown::Text(text)) = value.as_ref().filter(|_| row.is_stepped()) else {
        paint_item(screen, area, (&row.label, value), is_focused);
        return None;
    };
    paint_item(screen, area, (&row.label, None), is_focused);
    let half_width = brush.text_width(text, theme::mono(15.0)).max(96.0) / 2.0 + 16.0;
    let middle = area.right_center() - vec2(half_width + 22.0, 0.0);
    brush.label(middle, Align2::CENTER_CENTER, text, theme::mono(15.0), TEAL);
    let mut clicked = None;
    for (side, arrow, input) in [(-1.0, "←", MenuInput::Left), (1.0, "→", MenuInput::Right)] {
        let at = middle + vec2(side * half_width, 0.0);
        brush.dot_text(at, Align2::CENTER_CENTER, arrow, 2.0, MUTED);
        let response = screen
            .easel
            .clickable(Rect::from_center_size(at, Vec2::splat(36.0)), (&row.label, arrow));
        clicked = clicked.or(response.clicked().then_some(input));
    }
    clicked
}

fn paint_state(brush: &Brush, room: Rect, devices: &DevicesScreen, is_about_one_port: bool) {
    let (mut at, width) = (room.min + vec2(18.0, 0.0), room.width() - 36.0);
    if is_about_one_port {
        at.y = brush
            .clipped(room)
            .label(at, Align2::LEFT_TOP, &devices.port, theme::mono(16.0), AMBER)
            .bottom()
            + 5.0;
    }
    let color = if matches!(devices.status, Some(Status::Failed(_))) {
        theme::shade(CORAL, 0.45)
    } else {
        TEXT
    };
    // Advice is long, and must fit a narrow window too.
    let fits = |&size: &f32| {
        brush.layout(devices.note.clone(), theme::body(size), color, width).size().y
            <= room.bottom() - at.y - 4.0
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
    brush.label(room.min, Align2::LEFT_TOP, &figures, theme::mono(14.0), TEAL);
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
