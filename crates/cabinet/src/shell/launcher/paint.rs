//! Paints the launcher as cards that are plugged into a breadboard like modules: a large one for
//! each console, and below them a row of small ones.

use std::ops::Range;

use arcade_devices::Button;
use arcade_machine::Machine;
use bevy::ecs::system::SystemParam;
use bevy_egui::egui::{Align2, Id, Rect, Sense, Vec2, pos2, vec2};

use super::cards::Records;
use super::layout::{Layout, SMALL_CARD_STEP, SMALL_CARD_WIDTH};
use super::{Cards, ChosenCard, Preview, breadboard, card, header};
use crate::base::input::Function;
use crate::base::paint::help::{self, Hint};
use crate::base::paint::theme::{self, AMBER, TEXT};
use crate::base::paint::{Easel, MARGIN};
use crate::base::prelude::*;
use crate::features::club::ClubConnection;
use crate::play::consoles::{self, DisplayFinder};
use crate::shell::how_to_play::HELP;

/// The cards, and all that is shown on them.
#[derive(SystemParam)]
pub(super) struct CardContents<'w, 's> {
    cards: Res<'w, Cards>,
    records: Records<'w>,
    previews: Query<'w, 's, (Entity, &'static Preview, &'static Machine)>,
    displays: DisplayFinder<'w, 's>,
}

/// Paints the cards for one frame, and finds out what the mouse or a finger has done to them.
struct CardPainter<'a, 'w, 's> {
    contents: &'a CardContents<'w, 's>,
    easel: &'a Easel,
    is_touch: bool,
    chosen: usize,
    pointed_at: Option<usize>,
    is_clicked: bool,
}

pub(super) fn paint(
    mut canvas: Canvas,
    contents: CardContents,
    club: NonSend<ClubConnection>,
    mut chosen: ResMut<ChosenCard>,
) {
    let Some(card) = contents.cards.0.get(chosen.0) else { return };
    let (window, easel) = (canvas.rect(), &*canvas.easel);
    let brush = easel.brush();
    let large = contents.cards.large();
    let small = contents.cards.small();
    let layout = Layout::new(window, large.len(), !small.is_empty());
    easel.say_title("Breadboard Arcade");
    easel.say_note(&card.blurb);
    header::paint_logo(&brush, window);
    breadboard::paint(&brush, layout.board, window.center().x);

    let is_touch = canvas.seating.is_touch();
    let mut painter = CardPainter {
        contents: &contents,
        easel,
        is_touch,
        chosen: chosen.0,
        pointed_at: None,
        is_clicked: false,
    };
    for (games, &slot) in large.iter().zip(&layout.large_cards) {
        painter.paint_large(games.clone(), slot);
        if games.contains(&chosen.0) && layout.has_rails {
            card::paint_power_wires(&brush, layout.board, slot);
        }
    }
    painter.paint_small_row(small, layout.small_row, window);
    let CardPainter { pointed_at, is_clicked, .. } = painter;

    // A card that is shared has no room for its games' scores.
    let is_shared = large.iter().any(|games| games.len() > 1 && games.contains(&chosen.0));
    let best = card.best_score(&contents.records).filter(|_| is_shared);
    let blurb = best.map_or(card.blurb.clone(), |best| format!("{} {best}.", card.blurb));
    let below = pos2(window.center().x, layout.board.bottom() + layout.blurb_size - 3.0);
    let font = theme::body(layout.blurb_size);
    let blurb =
        brush.paragraph(below, Align2::CENTER_TOP, &blurb, font, TEXT, window.width() - MARGIN);
    if canvas.navigation.menus.top().is_some() {
        return;
    }
    paint_hints(&canvas, blurb.bottom());
    if let Some(action) = header::paint_buttons(easel, layout.buttons, club.summary()) {
        canvas.commands.queue(action);
    } else if let Some(index) = pointed_at {
        chosen.0 = index;
        if is_clicked {
            canvas.commands.queue(MenuInput::Accept);
        }
    }
}

/// Paints the help for the keys, if there is room for it below `top`.
fn paint_hints(canvas: &Canvas, top: f32) {
    let seating = &canvas.seating;
    let brush = canvas.easel.brush();
    let mut hints = vec![
        Hint::buttons(seating, &[Button::Up, Button::Left, Button::Right, Button::Down], "Choose"),
        Hint::buttons(seating, &[Button::A], "Play"),
    ];
    hints.extend(Hint::bound(seating, Function::Shortcut(&HELP), "How to play"));
    hints.push(Hint::buttons(seating, &[Button::X], "Play together"));
    hints.push(Hint::pause(seating, "Settings"));
    let footer = canvas.rect().shrink2(vec2(MARGIN / 2.0, 0.0));
    let fits = top + help::height(&brush, footer.width(), &hints) <= footer.bottom();
    help::paint(&brush, footer, if fits && !seating.is_touch() { &hints } else { &[] });
}

impl CardPainter<'_, '_, '_> {
    /// Makes `area` the control of a card.
    fn sense(&mut self, index: usize, area: Rect) {
        let card = &self.contents.cards.0[index];
        let note = card.best_score_or_none(&self.contents.records);
        let is_small = self.contents.cards.small().contains(&index);
        let label = match note.or(is_small.then(|| card.byline.clone())) {
            Some(note) => format!("{}, {note}", card.title),
            None => card.title.clone(),
        };
        let response = self.easel.clickable(area, ("card", index), &label);
        if index == self.chosen {
            self.easel.say_focused(response.id);
        }
        // Hovering chooses a card only with a mouse, since a moving finger is dragging the row.
        if response.clicked() || self.easel.is_pointed_at(&response) && !self.is_touch {
            self.pointed_at = Some(index);
            self.is_clicked = response.clicked();
        }
    }

    /// Returns how far a card has risen from the board, from 0 to 1.
    fn lift(&self, games: &Range<usize>) -> f32 {
        let id = Id::new(("lift", games.start));
        self.easel.context.animate_bool_with_time(id, games.contains(&self.chosen), 0.12)
    }

    fn paint_preview(&self, index: usize, area: Rect) {
        let preview = self.contents.previews.iter().find(|(_, preview, _)| preview.card == index);
        if let Some((entity, _, machine)) = preview {
            let console = consoles::describe(machine.setup().label().console);
            (console.paint_preview)(&self.easel.brush(), area, &self.contents.displays.of(entity));
        }
    }

    /// Paints a console's card. It shows the first of its games, unless another of them is chosen.
    fn paint_large(&mut self, games: Range<usize>, slot: Rect) {
        let brush = self.easel.brush();
        let cards = &self.contents.cards.0;
        let shown = if games.contains(&self.chosen) { self.chosen } else { games.start };
        let (preview, foot) =
            card::paint_large(&brush, slot, self.lift(&games), &cards[shown].title);
        self.paint_preview(shown, preview);
        self.sense(games.start, slot);
        let others = games.start + 1..games.end;
        if others.is_empty() {
            card::paint_note(
                &brush,
                foot,
                &cards[shown],
                cards[shown].best_score(&self.contents.records),
            );
        }
        for index in others.clone() {
            let size = vec2(foot.width() / others.len() as f32, foot.height());
            let left = (index - others.start) as f32 * size.x;
            let chip = Rect::from_min_size(foot.min + vec2(left, 0.0), size);
            card::paint_chip(&brush, chip, &cards[index].title, index == self.chosen);
            self.sense(index, chip.expand2(vec2(0.0, 7.0)));
        }
    }

    fn paint_small_row(&mut self, small: Range<usize>, row: Rect, window: Rect) {
        let brush = self.easel.brush();
        let width = small.len().saturating_sub(1) as f32 * SMALL_CARD_STEP + SMALL_CARD_WIDTH;
        let left = row.left() - self.scroll(row, width, self.chosen.checked_sub(small.start));
        let mut step = self.swiped(row);
        for index in small.clone() {
            let corner = pos2(left + (index - small.start) as f32 * SMALL_CARD_STEP, row.top());
            let slot = Rect::from_min_size(corner, vec2(SMALL_CARD_WIDTH, row.height()));
            if slot.intersects(window) || index == self.chosen {
                let card = &self.contents.cards.0[index];
                let best = card.best_score(&self.contents.records);
                let preview =
                    card::paint_small(&brush, slot, self.lift(&(index..index + 1)), card, best);
                self.paint_preview(index, preview);
                self.sense(index, slot);
            }
        }
        let ends = [
            (-1_i8, left < window.left(), "←", "Previous game"),
            (1, left + width > window.right(), "→", "Next game"),
        ];
        for (way, _, arrow, label) in ends.into_iter().filter(|&(_, overhangs, ..)| overhangs) {
            let x = window.center().x + f32::from(way) * (window.width() / 2.0 - 24.0);
            let reach = Rect::from_center_size(pos2(x, row.center().y), Vec2::splat(48.0));
            brush.circle(reach.center(), 18.0, theme::PANEL, (2.0, AMBER));
            brush.centered_dots(reach.center(), arrow, 3.0, AMBER);
            if self.easel.clickable(reach, ("more", way), label).clicked() {
                step = Some(way);
            }
        }
        if let Some(step) = step {
            // From a large card, the step is taken from the last small one that is in view.
            let last_in_view = small.start + (row.width() / SMALL_CARD_STEP - 1.0) as usize;
            let from = if small.contains(&self.chosen) { self.chosen } else { last_in_view };
            let next = from.saturating_add_signed(step.into());
            self.pointed_at = Some(next.min(small.end - 1).max(small.start));
            self.is_clicked = false;
        }
    }

    /// Returns how far a row of this `width` is scrolled. It moves just far enough to show the
    /// chosen card and a little of its neighbours, so that a mouse can reach them.
    fn scroll(&self, row: Rect, width: f32, chosen_place: Option<usize>) -> f32 {
        const PEEK: f32 = 56.0;
        let context = &self.easel.context;
        let id = Id::new("small cards");
        let start = chosen_place.map(|place| place as f32 * SMALL_CARD_STEP);
        let old = context.data(|data| data.get_temp::<f32>(id)).unwrap_or(0.0);
        let wanted = start.map_or(0.0, |start| {
            old.max(start + SMALL_CARD_WIDTH + PEEK - row.width()).min(start - PEEK)
        });
        let scrolled = wanted.min(width - row.width()).max(0.0);
        context.data_mut(|data| data.insert_temp(id, scrolled));
        context.animate_value_with_time(id, scrolled, 0.15)
    }

    /// Returns how many cards a finger's drag along the row has just moved the choice by, if any.
    /// A negative number means to the left.
    fn swiped(&self, row: Rect) -> Option<i8> {
        const STEP: f32 = 120.0;
        let drag = self.easel.sense(row, "small row", Sense::drag());
        let steps = drag.total_drag_delta().map_or(0, |moved| (-moved.x / STEP).round() as i8);
        let context = &self.easel.context;
        let before =
            context.data_mut(|data| std::mem::replace(data.get_temp_mut_or(drag.id, 0), steps));
        Some(steps.saturating_sub(before))
            .filter(|&way| way != 0 && drag.dragged() && self.is_touch)
    }
}
