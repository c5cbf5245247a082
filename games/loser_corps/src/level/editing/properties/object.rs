//! The properties of one object, which are the fields of its legend entry.

use arcade_machine::{Cell, Property, PropertyKind};

use super::{choice, number, read_number};
use crate::kinds::{Behaviour, Gift};
use crate::level::build::MAX_TEXT_CHARS;
use crate::level::editing::stamps::styles_of;
use crate::level::editing::{Draft, Revision};
use crate::level::source;
use crate::physics::QUARTER;

const STYLE: &str = "Style";
const WORDS: &str = "Words";
const DIRECTION: &str = "Direction";
const RANGE: &str = "Tiles each way (0: no limit)";
const STRENGTH: &str = "Strength";
const SECONDS_OPEN: &str = "Seconds open (0: for ever)";
const SECONDS_OF_EFFECT: &str = "Seconds that it lasts";
const SECONDS_AWAY: &str = "Back after seconds (0: never)";
const TICKS_BETWEEN_HITS: &str = "Ticks between stings";
const VULNERABILITY: &str = "Damage taken, in percent";
const MAX_DURATION: i32 = 600;

pub(in crate::level::editing) fn list(draft: &Draft, cell: Cell) -> Vec<Property> {
    use Behaviour::*;
    let symbol = draft.symbol_at(cell).filter(|_| draft.entry_at(cell).is_some());
    let placed = draft.layout.placed.iter().find(|placed| Some(placed.symbol) == symbol);
    let Some(object) = placed.map(|placed| &placed.object) else { return vec![] };
    let direction = |ways: [_; 2]| choice(DIRECTION, ways[usize::from(object.facing < 0)], ways);
    let across = direction(["right", "left"]);
    let range = number(RANGE, object.level / QUARTER);
    let away = number(SECONDS_AWAY, object.respawn_seconds.max(0));
    let mut properties = match object.kind.behaviour() {
        Sign => {
            let value = object.text.clone().unwrap_or_default();
            vec![Property { name: WORDS, value, kind: PropertyKind::Text(MAX_TEXT_CHARS) }]
        }
        Platform(0, _) => vec![direction(["down", "up"]), range],
        Platform(..) => vec![across, range],
        Gust => vec![across, number(STRENGTH, object.level.abs())],
        Door(..) => vec![number(SECONDS_OPEN, object.duration.max(0))],
        Pickup(Gift::Medal) => vec![],
        Pickup(Gift::Invincibility | Gift::Invisibility) => {
            vec![number(SECONDS_OF_EFFECT, object.duration), away]
        }
        Pickup(_) | Star => vec![away],
        Poison => vec![number(TICKS_BETWEEN_HITS, object.duration)],
        behaviour if behaviour.is_enemy() => {
            vec![across, number(VULNERABILITY, object.vulnerability_percent), away]
        }
        _ => vec![],
    };
    let styles: Vec<_> = styles_of(object.kind).map(|kind| kind.facts().name).collect();
    if styles.len() > 1 {
        properties.push(choice(STYLE, object.kind.facts().name, styles));
    }
    properties
}

impl Revision<'_> {
    pub(in crate::level::editing) fn set_on_object(
        &mut self,
        cell: Cell,
        name: &str,
        value: &str,
    ) -> Result<(), String> {
        // In a level's file, "for ever" and "never" are -1.
        let seconds_or_none = || match read_number(value, 0..=MAX_DURATION)? {
            0 => Ok::<_, String>("-1".into()),
            seconds => Ok(seconds.to_string()),
        };
        let (field, value) = match name {
            STYLE => ("kind", source::quote(value)),
            WORDS => ("text", source::quote(value)),
            DIRECTION => ("reversed", matches!(value, "left" | "up").to_string()),
            RANGE => ("range", read_number(value, 0..=u8::MAX.into())?.to_string()),
            STRENGTH => ("range", read_number(value, 1..=16)?.to_string()),
            SECONDS_OPEN => ("duration", seconds_or_none()?),
            VULNERABILITY => ("vulnerability", read_number(value, 0..=10_000)?.to_string()),
            SECONDS_OF_EFFECT | TICKS_BETWEEN_HITS => {
                ("duration", read_number(value, 1..=MAX_DURATION)?.to_string())
            }
            SECONDS_AWAY => ("respawn", seconds_or_none()?),
            _ => return Err(format!("An object has no {name:?}.")),
        };
        let symbol = self.single_out(cell)?;
        self.set_entry_field(symbol, field, &value)
    }
}
