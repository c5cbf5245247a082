//! The edits that are made on a form: the properties of the level, and of each object.

mod level;
mod object;
mod tuning;

use std::ops::RangeInclusive;

use arcade_machine::{Property, PropertyKind};

pub(super) use level::list as of_level;
pub(super) use object::list as of_object;

fn number(name: &'static str, value: i32) -> Property {
    Property { name, value: value.to_string(), kind: PropertyKind::Number }
}

fn choice(name: &'static str, value: &str, choices: impl Into<Vec<&'static str>>) -> Property {
    Property { name, value: value.into(), kind: PropertyKind::Choice(choices.into()) }
}

/// Reads a number, and moves it into `range` if it is outside.
fn read_number(value: &str, range: RangeInclusive<i32>) -> Result<i32, String> {
    let number: i32 = value.parse().map_err(|_| format!("{value:?} is not a whole number."))?;
    Ok(number.clamp(*range.start(), *range.end()))
}
