//! The saved settings that a menu line steps through.

use super::{MAX_VOLUME, Save};
use crate::monitor::{Buffering, Dac};
use crate::navigation::stepped;

const DACS: [(Dac, &str); 3] =
    [(Dac::Ideal, "Ideal"), (Dac::New, "New, 470 ohm"), (Dac::Old, "Old, 560 ohm")];
const BUFFERINGS: [(Buffering, &str); 3] = [
    (Buffering::Double, "Two buffers"),
    (Buffering::Single, "One buffer"),
    (Buffering::NoVsync, "No vsync"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Preference {
    Volume,
    Sound,
    Crt,
    Fill,
    Dac,
    SwappedRed,
    Buffering,
    FrameRate,
    ColorMarks,
    ReducedFlashing,
    Speed,
    Scale,
    SoundSign,
}

/// How a menu shows a setting's value.
#[derive(Clone)]
pub(crate) enum Shown {
    Level(u8),
    Switch(bool),
    Text(String),
}

impl Preference {
    pub(crate) fn describe(self, save: &Save) -> (&'static str, Shown) {
        let (monitor, comfort) = (save.monitor, save.comfort);
        let percent = |value: u32| Shown::Text(format!("{value}%"));
        match self {
            Self::Volume => ("Volume", Shown::Level(save.volume())),
            Self::Sound => ("Sound", Shown::Switch(!save.muted)),
            Self::Crt => ("CRT look", Shown::Switch(monitor.crt)),
            Self::Fill => ("Fill the window", Shown::Switch(monitor.fill)),
            Self::Dac => ("Board's DAC", Shown::Text(label(&DACS, monitor.dac))),
            Self::SwappedRed => ("Red wires swapped", Shown::Switch(monitor.swapped_red)),
            Self::Buffering => {
                ("Board's timing", Shown::Text(label(&BUFFERINGS, monitor.buffering)))
            }
            Self::FrameRate => ("Frame rate", Shown::Switch(monitor.frame_rate)),
            Self::ColorMarks => ("Shapes for colours", Shown::Switch(comfort.color_marks)),
            Self::ReducedFlashing => ("Reduced flashing", Shown::Switch(comfort.reduced_flashing)),
            Self::Speed => ("Game speed", percent(comfort.speed_percent())),
            Self::Scale => ("Size of text", percent(comfort.scale_percent())),
            Self::SoundSign => ("Show each sound", Shown::Switch(comfort.sound_sign)),
        }
    }

    pub(super) fn step(self, save: &mut Save, step: i8) {
        match self {
            Self::Volume => {
                (save.volume, save.muted) =
                    (save.volume().saturating_add_signed(step).min(MAX_VOLUME), false)
            }
            Self::Sound => save.muted ^= true,
            Self::Crt => save.monitor.crt ^= true,
            Self::Fill => save.monitor.fill ^= true,
            Self::Dac => save.monitor.dac = stepped(DACS.map(|row| row.0), save.monitor.dac, step),
            Self::SwappedRed => save.monitor.swapped_red ^= true,
            Self::Buffering => {
                save.monitor.buffering =
                    stepped(BUFFERINGS.map(|row| row.0), save.monitor.buffering, step)
            }
            Self::FrameRate => save.monitor.frame_rate ^= true,
            Self::ColorMarks => save.comfort.color_marks ^= true,
            Self::ReducedFlashing => save.comfort.reduced_flashing ^= true,
            Self::Speed => save.comfort.step_speed(step),
            Self::Scale => save.comfort.step_scale(step),
            Self::SoundSign => save.comfort.sound_sign ^= true,
        }
    }
}

fn label<T: PartialEq>(values: &[(T, &str)], value: T) -> String {
    values.iter().find(|row| row.0 == value).map_or("", |row| row.1).into()
}
