//! Shows sound visually, as a piano roll of the last two seconds with high notes at the top.

use std::collections::VecDeque;

use arcade_devices::{MAX_SEATS, Tone};
use bevy_egui::egui::{Align2, Rect, Vec2, vec2};

use crate::base::paint::MARGIN;
use crate::base::paint::theme::{self, AMBER, MUTED, OUTLINE, PANEL};
use crate::base::prelude::*;
use crate::play::RunningGame;
use crate::play::screen::GameLayout;

const SIZE: Vec2 = vec2(112.0, 44.0);
/// A lower size, which fits between the toolbar and a console that is as wide as the window.
const LOW_SIZE: Vec2 = vec2(112.0, 28.0);
const SECONDS: f64 = 2.0;
/// The number of octaves that the roll shows, starting from 64 Hz.
const OCTAVES: f32 = 7.0;

pub(super) fn paint(
    canvas: Canvas,
    saves: Res<Saves>,
    layout: Res<GameLayout>,
    running: Single<&RunningGame>,
    mut sign: Local<SoundSign>,
) {
    if saves.get().comfort.sound_sign {
        let tones = if running.is_silent { default() } else { running.shown_tones };
        sign.paint(&canvas.easel.brush(), place(canvas.rect(), &layout), tones);
    }
}

/// Returns where the piano roll goes, next to the toolbar.
fn place(window: Rect, layout: &GameLayout) -> Rect {
    let (offset, size) = match layout.is_flanked {
        _ if layout.has_upright_toolbar => (vec2(-12.0, 176.0), SIZE),
        true => (vec2(-MARGIN, 72.0), SIZE),
        false if window.width() < 700.0 => (vec2(-MARGIN, 71.0), LOW_SIZE),
        false => (vec2(-MARGIN - 148.0, MARGIN - 4.0), SIZE),
    };
    Align2::RIGHT_TOP.anchor_size(window.right_top() + offset, size)
}

/// The recent notes, each as its pitch in Hz and its start and end times in seconds.
#[derive(Default)]
pub(super) struct SoundSign(VecDeque<(u16, f64, f64)>);

impl SoundSign {
    fn paint(&mut self, brush: &Brush, rect: Rect, tones: [Tone; MAX_SEATS]) {
        let (now, frame) = brush.ctx().input(|input| (input.time, input.unstable_dt.min(0.25)));
        let sounding = tones.into_iter().filter(|&tone| tone != Tone::SILENCE).map(Tone::pitch_hz);
        self.0.extend(sounding.clone().map(|pitch| (pitch, now - f64::from(frame), now)));
        self.0.retain(|&(_, _, end)| now - end < SECONDS);
        let pitch = sounding.max();
        brush.slab(rect, 8.0, PANEL, if pitch.is_some() { AMBER } else { OUTLINE });
        let roll = rect.shrink(6.0);
        let x = |time: f64| roll.right() - ((now - time) / SECONDS).min(1.0) as f32 * roll.width();
        for &(pitch, start, end) in &self.0 {
            // The height is linear within each octave, which looks close enough to a logarithm.
            let octave = u32::from(pitch).max(64).ilog2();
            let height = (octave - 6) as f32 + f32::from(pitch) / (1 << octave) as f32 - 1.0;
            let y = roll.bottom() - (height / OCTAVES).clamp(0.0, 1.0) * roll.height();
            let note = Rect::from_x_y_ranges(x(start) - 1.0..=x(end), y - 2.0..=y + 2.0);
            brush.rect_filled(note, 0.0, AMBER);
        }
        if self.0.is_empty() {
            brush.centered_label(rect.center(), "quiet", theme::mono(13.0), MUTED);
        }
    }
}

#[cfg(test)]
mod tests {
    use arcade_machine::Console;
    use bevy_egui::egui::Pos2;

    use super::*;
    use crate::play::consoles::describe;
    use crate::play::consoles::stage::{Needs, arrange};

    #[test]
    fn the_sign_keeps_clear_of_a_console_with_leds() {
        let sizes =
            [vec2(320.0, 640.0), vec2(390.0, 844.0), vec2(800.0, 600.0), vec2(844.0, 390.0)];
        for console in [Console::T3, Console::CircuitPlayground] {
            for window in sizes.map(|size| Rect::from_min_size(Pos2::ZERO, size)) {
                let needs = Needs {
                    console: describe(console),
                    players: 1,
                    footer_height: 50.0,
                    is_help_spare: false,
                    monitor_scale: &|_| None,
                };
                let stage = arrange(window, window, &needs);
                let is_flanked = stage.is_flanked;
                let sign = place(
                    window,
                    &GameLayout { is_flanked, has_upright_toolbar: is_flanked, ..default() },
                );
                assert!(!sign.intersects(stage.console), "{console:?} in {window}");
            }
        }
    }
}
