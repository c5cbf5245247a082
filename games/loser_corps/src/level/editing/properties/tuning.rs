//! The numbers in a level's `physics` and `enemies` fields, for those who want to tune them.

use std::ops::RangeInclusive;

use arcade_machine::{Property, PropertyKind};

use super::{number, read_number};
use crate::level::Temper;
use crate::level::editing::Revision;
use crate::level::file::MAX_SPEED_PIXELS;
use crate::level::source::{self, Source};
use crate::physics::{PIXEL, Physics};

const MAX_SPEED_CHARS: usize = 8;

/// The label, the field and the usual value of each speed.
const SPEEDS: [(&str, &str, i32); 10] = {
    let usual = Physics::CAMPAIGN;
    [
        ("Top speed", "top_speed", usual.top_speed),
        ("Steering on the ground", "ground_steering", usual.ground_steering),
        ("Steering in the air", "air_steering", usual.air_steering),
        ("Drag on the ground", "ground_drag", usual.ground_drag),
        ("Drag in the air", "air_drag", usual.air_drag),
        ("Drag against a wall", "wall_drag", usual.wall_drag),
        ("Jump", "jump", usual.jump),
        ("Lift of a held jump", "lift", usual.lift),
        ("Gravity", "gravity", usual.gravity),
        ("Fastest fall", "top_fall", usual.top_fall),
    ]
};

/// One of the numbers that adjust all the enemies.
struct EnemySetting {
    name: &'static str,
    field: &'static str,
    range: RangeInclusive<i32>,
    read: fn(Temper) -> u16,
}

const ENEMY_SETTINGS: [EnemySetting; 5] = [
    EnemySetting {
        name: "Enemies' ticks to reload",
        field: "reload_ticks",
        range: 1..=1000,
        read: |it| it.reload_ticks,
    },
    EnemySetting {
        name: "Enemies' sight, in percent",
        field: "sight_percent",
        range: 0..=1000,
        read: |it| it.sight_percent,
    },
    EnemySetting {
        name: "Enemies' speed, in percent",
        field: "speed_percent",
        range: 0..=200,
        read: |it| it.speed_percent,
    },
    EnemySetting {
        name: "Enemies' harm, in percent",
        field: "harm_percent",
        range: 0..=1000,
        read: |it| it.harm_percent,
    },
    EnemySetting {
        name: "Anvils' ticks of warning",
        field: "warning_ticks",
        range: 0..=1000,
        read: |it| it.warning_ticks,
    },
];

pub(super) fn list(level: &Source) -> impl Iterator<Item = Property> {
    let temper: Temper = level.field("enemies").and_then(source::read).unwrap_or_default();
    let of_enemies = ENEMY_SETTINGS.map(|it| number(it.name, (it.read)(temper).into()));
    let physics = level.field("physics").and_then(|text| Source::of(text).ok());
    let speeds = SPEEDS.map(|(name, field, usual)| {
        let written = physics.as_ref().and_then(|physics| physics.field(field));
        let value = written.map_or_else(|| (usual as f32 / PIXEL as f32).to_string(), String::from);
        Property { name, value, kind: PropertyKind::Text(MAX_SPEED_CHARS) }
    });
    of_enemies.into_iter().chain(speeds)
}

impl Revision<'_> {
    pub(super) fn tune(&mut self, name: &str, value: &str) -> Result<(), String> {
        if let Some(found) = ENEMY_SETTINGS.into_iter().find(|it| it.name == name) {
            let value = read_number(value, found.range)?.to_string();
            return self.set_inner_field("enemies", found.field, &value);
        }
        let found = SPEEDS.into_iter().find(|&(own, ..)| own == name);
        let (_, field, _) = found.ok_or_else(|| format!("A level has no {name:?}."))?;
        // Many people write a decimal comma.
        let pixels = value.replace(',', ".").parse::<f32>().ok();
        let pixels = pixels.filter(|pixels| (0.0..=MAX_SPEED_PIXELS).contains(pixels));
        let refusal = || format!("{name} is a number from 0 to {MAX_SPEED_PIXELS}, such as 0.75.");
        self.set_inner_field("physics", field, &pixels.ok_or_else(refusal)?.to_string())
    }

    fn set_inner_field(&mut self, outer: &str, inner: &str, value: &str) -> Result<(), String> {
        let before = Source::of(&self.text)?.field(outer).unwrap_or("()");
        self.set_field(outer, &source::with_field(before, inner, value)?)
    }
}
