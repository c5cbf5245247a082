//! The sign that a kiosk shows between demos while it hosts a club: how to join, and its tables.

use arcade_machine::ScoreTable;
use bevy_egui::egui::{Align2, Rect, pos2, vec2};

use super::attract;
use crate::base::paint::MARGIN;
use crate::base::paint::theme::{self, AMBER, MUTED, OUTLINE, PANEL, TEAL, TEXT};
use crate::base::prelude::*;
use crate::base::screen::Slide;
use crate::features::club::{ClubConnection, QrCard};
use crate::play::club_requests::{ClubRequest, ClubScores};

const MIN_TABLE_WIDTH: f32 = 270.0;
const HEADING_HEIGHT: f32 = 56.0;
const ROW_HEIGHT: f32 = 36.0;

pub(super) fn plugin(app: &mut App) {
    let refresh = refresh_tables.run_if(state_changed::<Screen>);
    app.add_systems(Update, refresh.in_set(CabinetSystems::Output))
        .add_painter(PaintSystems::Screen, paint);
}

/// Reads the tables at the start of each slide, so that a sign is never older than one demo.
fn refresh_tables(navigation: Navigation, mut requests: MessageWriter<ClubRequest>) {
    if navigation.is_kiosk() && matches!(navigation.screen(), Screen::Attract(_)) {
        requests.write(ClubRequest::RefreshTables);
    }
}

fn paint(
    canvas: Canvas,
    club: NonSend<ClubConnection>,
    scores: Res<ClubScores>,
    mut qr_card: Local<QrCard>,
) {
    let Screen::Attract(Slide::ClubSign(turn)) = canvas.navigation.screen() else { return };
    let Some((address, is_shared)) = club.hosted_address() else { return };
    let brush = canvas.easel.brush();
    let stage = attract::paint_frame(&canvas, &scores.club_name).shrink2(vec2(MARGIN - 14.0, 0.0));
    canvas.easel.say_note(&format!("{} is at {address}", scores.club_name));

    let is_wide = stage.width() > stage.height();
    let (invitation, room) = match is_wide {
        true => stage.split_left_right_at_x(
            stage.left() + (stage.height() - 50.0).min(stage.width() * 0.36),
        ),
        false => stage.split_top_bottom_at_y(stage.top() + 170.0),
    };
    let room = room.shrink2(if is_wide { vec2(16.0, 0.0) } else { vec2(0.0, 8.0) });
    let heading =
        if is_shared { "Scan it to join with your phone" } else { "Only this computer can open" };
    qr_card.paint(&brush, invitation, is_wide, heading, &address);

    if scores.tables.is_empty() {
        let text = "No high scores yet. Yours could be the first.";
        brush.paragraph(
            room.center(),
            Align2::CENTER_CENTER,
            text,
            theme::body(24.0),
            MUTED,
            room.width(),
        );
        return;
    }
    // Each sign goes on from where the last one stopped, so that every table gets its turn.
    let count = ((room.width() / MIN_TABLE_WIDTH) as usize).clamp(1, scores.tables.len());
    let tables = scores.tables.iter().cycle().skip(turn * count % scores.tables.len());
    for (column, table) in tables.take(count).enumerate() {
        let size = vec2(room.width() / count as f32, room.height());
        let area = Rect::from_min_size(room.min + vec2(column as f32 * size.x, 0.0), size);
        paint_table(&brush, area.shrink2(vec2(6.0, 4.0)), table);
    }
}

fn paint_table(brush: &Brush, area: Rect, table: &ScoreTable) {
    brush.slab(area, 14.0, PANEL, OUTLINE);
    let inside = area.shrink2(vec2(16.0, 6.0));
    let top = inside.center_top() + vec2(0.0, HEADING_HEIGHT / 2.0);
    brush.fitted_label(
        top,
        Align2::CENTER_CENTER,
        &table.title,
        theme::body(26.0),
        AMBER,
        inside.width(),
    );
    let shown = ((inside.height() - HEADING_HEIGHT) / ROW_HEIGHT) as usize;
    for (index, row) in table.rows.iter().take(shown).enumerate() {
        let y = inside.top() + HEADING_HEIGHT + (index as f32 + 0.5) * ROW_HEIGHT;
        let score = table.measure.describe(row.score);
        let half = inside.width() / 2.0;
        let score = brush.fitted_label(
            pos2(inside.right(), y),
            Align2::RIGHT_CENTER,
            &score,
            theme::mono(19.0),
            TEAL,
            half,
        );
        let name = format!("{}. {}", index + 1, row.player);
        let width = score.left() - inside.left() - 10.0;
        brush.fitted_label(
            pos2(inside.left(), y),
            Align2::LEFT_CENTER,
            &name,
            theme::body(21.0),
            TEXT,
            width,
        );
    }
}
