//! Rows that scroll, as every menu has.

use bevy_egui::egui::{Align2, Event, Id, Rect, Sense, Vec2, pos2, vec2};

use super::Screen;
use super::item::{dragged_volume, paint_item, paint_label};
use super::theme::{self, AMBER, MUTED, TEAL, TEXT};
use crate::navigation::{Action, Item, MenuInput};
use crate::save::Shown;

pub(super) const ROW_HEIGHT: f32 = 44.0;
const LEAST_ROW_HEIGHT: f32 = 37.0;

#[derive(Clone, Default)]
pub(crate) struct Line {
    pub(crate) label: String,
    /// A second, smaller line.
    pub(crate) detail: Option<String>,
    pub(crate) value: Option<Shown>,
    /// Whether left and right change the value.
    pub(crate) is_stepped: bool,
}

/// For a screen reader.
impl std::fmt::Display for Line {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.label)?;
        match &self.value {
            Some(Shown::Level(level)) => write!(out, ", {level}")?,
            Some(Shown::Switch(is_on)) => write!(out, ", {}", if *is_on { "on" } else { "off" })?,
            Some(Shown::Text(text)) if !text.is_empty() => write!(out, ", {text}")?,
            _ => {}
        }
        self.detail.iter().try_for_each(|detail| write!(out, ", {detail}"))
    }
}

/// The open menu's items, of which `lines` are the first.
pub(super) fn paint_rows(screen: &mut Screen, list: Rect, lines: &[Line]) {
    let Some((menu, focused)) = screen.navigation.menu() else { return };
    let (items, id, mut inputs) = (screen.navigation.items(menu), Id::new("first row"), vec![]);
    // Rows close up a little if that spares scrolling.
    let tight = (list.height() / items.len() as f32).floor();
    let row_height =
        if (LEAST_ROW_HEIGHT..ROW_HEIGHT).contains(&tight) { tight } else { ROW_HEIGHT };
    let (shown, focus) = (
        (list.height() / row_height).max(1.0) as usize,
        items.iter().position(|&item| item == focused).unwrap_or(0),
    );
    let first_row = screen.easel.context.data(|data| data.get_temp::<usize>(id)).unwrap_or(0);
    let first_row = first_row
        .clamp((focus + 1).saturating_sub(shown), focus)
        .min(items.len().saturating_sub(shown));
    screen.easel.context.data_mut(|data| data.insert_temp(id, first_row));
    let drag = screen.easel.sense(list, "rows", Sense::drag());
    for (place, (index, &item)) in items.iter().enumerate().skip(first_row).take(shown).enumerate()
    {
        let area = Rect::from_min_size(
            list.min + vec2(0.0, place as f32 * row_height),
            vec2(list.width(), row_height - 2.0),
        );
        let back = Line { label: screen.navigation.back_label().into(), ..Line::default() };
        let line = lines.get(index).filter(|_| item != Item::Back).unwrap_or(&back);
        // With the gap, which a finger cannot help hitting.
        let (reach, name) = (area.expand2(vec2(0.0, 1.0)), ("row", menu.title(), index));
        let response = screen.easel.clickable(reach, name, &line.to_string());
        if item == focused {
            screen.easel.say_focused(response.id);
        }
        if let Some(Shown::Level(now)) = line.value {
            let volume = dragged_volume(&screen.easel, area).filter(|&volume| volume != now);
            screen.actions.write_batch(volume.map(Action::SetVolume));
        }
        let input = paint_row(screen, area, line, item == focused)
            .or(response.clicked().then_some(MenuInput::Accept));
        let is_pointed_at =
            screen.easel.is_pointed_at(&response) && screen.navigation.rebinding.is_none();
        if input.is_some() || is_pointed_at && !drag.dragged() {
            screen.navigation.focus(index);
        }
        inputs.extend(input);
    }
    if items.len() > shown {
        let y = |row: usize| list.top() + list.height() * row as f32 / items.len() as f32;
        let thumb = Rect::from_x_y_ranges(
            list.right() + 6.0..=list.right() + 10.0,
            y(first_row)..=y(first_row + shown),
        );
        screen.easel.brush().rect_filled(thumb, 2.0, MUTED);
    }
    // A finger has no wheel, so it drags the rows.
    if let Some(moved) = drag.total_drag_delta() {
        let start = screen.easel.context.data_mut(|data| *data.get_temp_mut_or(drag.id, first_row));
        let first_row = start
            .saturating_add_signed(-(moved.y / row_height) as isize)
            .min(items.len().saturating_sub(shown));
        screen.easel.context.data_mut(|data| data.insert_temp(id, first_row));
        screen.navigation.focus(focus.clamp(first_row, first_row + shown - 1));
    } else {
        screen.easel.context.data_mut(|data| data.remove::<usize>(drag.id));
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
fn paint_row(screen: &Screen, area: Rect, line: &Line, is_focused: bool) -> Option<MenuInput> {
    let (brush, value) = (screen.easel.brush(), line.value.clone());
    if let Some(detail) = &line.detail {
        let width = paint_item(screen, area, ("", value), is_focused).width() - 34.0;
        let color = if is_focused { AMBER } else { TEXT };
        brush.fitted_label(
            area.left_top() + vec2(18.0, 2.0),
            Align2::LEFT_TOP,
            &line.label,
            theme::mono(16.0),
            color,
            width,
        );
        brush.fitted_label(
            area.left_bottom() + vec2(18.0, -3.0),
            Align2::LEFT_BOTTOM,
            detail,
            theme::body(14.0),
            MUTED,
            width,
        );
        return None;
    }
    let Some(Shown::Text(text)) = value.as_ref().filter(|_| line.is_stepped) else {
        paint_item(screen, area, (&line.label, value), is_focused);
        return None;
    };
    let half_width = brush.text_width(text, theme::mono(15.0)).max(88.0) / 2.0 + 20.0;
    paint_item(screen, area, ("", None), is_focused);
    paint_label(
        &brush,
        area.with_max_x(area.right() - 2.0 * half_width - 18.0),
        &line.label,
        is_focused,
    );
    let middle = pos2(area.right() - half_width - 22.0, area.center().y);
    brush.label(middle, Align2::CENTER_CENTER, text, theme::mono(15.0), TEAL);
    let mut clicked = None;
    let ways = [(-1.0, "←", "Previous", MenuInput::Left), (1.0, "→", "Next", MenuInput::Right)];
    for (side, arrow, word, input) in ways {
        let at = middle + vec2(side * half_width, 0.0);
        brush.dot_text(at, Align2::CENTER_CENTER, arrow, 2.0, MUTED);
        let response = screen.easel.clickable(
            Rect::from_center_size(at, Vec2::splat(36.0)),
            (&line.label, arrow),
            &format!("{word} {}", line.label),
        );
        clicked = clicked.or(response.clicked().then_some(input));
    }
    clicked
}
