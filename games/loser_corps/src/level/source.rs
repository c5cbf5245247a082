//! Changes one part of a piece of RON, and leaves every other byte as it was. That keeps comments,
//! spacing and fields that this version does not know.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{self, DeserializeOwned, Deserializer, MapAccess, Visitor};

/// One field of a struct, entry of a map, or item of a list.
pub(super) struct Part {
    /// A field's name, or the RON of an entry's key. It is empty for an item.
    pub(super) key: String,
    /// Where an entry's key begins. For a field or an item, it is where the value begins.
    start: usize,
    pub(super) value: Range<usize>,
}

/// The text of a struct, a map or a list, with the places of its parts.
pub(super) struct Source<'a> {
    text: &'a str,
    pub(super) parts: Vec<Part>,
    /// Where the closing bracket is.
    end: usize,
    /// Where a comma must be added before another part can follow, unless there is one.
    missing_comma: Option<usize>,
}

/// Reads a value as a level's file would have it.
pub(super) fn read<T: DeserializeOwned>(text: &str) -> Option<T> {
    let implicit_some = ron::extensions::Extensions::IMPLICIT_SOME;
    ron::Options::default().with_default_extension(implicit_some).from_str(text).ok()
}

/// Writes a string or a character as RON. A text of several lines stays readable.
pub(super) fn quote(value: &(impl serde::Serialize + ?Sized)) -> String {
    let style = ron::ser::PrettyConfig::new().escape_strings(false);
    ron::ser::to_string_pretty(value, style).unwrap_or_default()
}

/// Returns the text of a struct with one field set to `value`, which is RON.
pub(super) fn with_field(text: &str, name: &str, value: &str) -> Result<String, String> {
    let source = Source::of(text)?;
    Ok(match source.position(name) {
        Some(index) => source.with_values([(index, value.into())]),
        None => source.with_last(&[&format!("{name}: {value}")]),
    })
}

impl<'a> Source<'a> {
    /// Finds the parts of `text`. An error starts with the line number.
    pub(super) fn of(text: &'a str) -> Result<Self, String> {
        let explain = |error: ron::error::SpannedError| {
            format!("line {}: {}", error.span.end.line, error.code)
        };
        // RON refuses a raw value that ends in a comment with no line break after it.
        let closed = format!("{text}\n");
        let body = ron::from_str::<&RawValue>(&closed).map_err(explain)?.trim().get_ron();
        let mut reader = ron::Deserializer::from_str(body).map_err(explain)?;
        let pairs = match body.chars().next() {
            Some('[') => serde::Deserialize::deserialize(&mut reader)
                .map(|items: Vec<_>| items.into_iter().map(|item| (Key::None, item)).collect()),
            Some('{') => reader.deserialize_map(Pairs { is_struct: false }),
            _ => reader.deserialize_struct("", &[], Pairs { is_struct: true }),
        };
        let pairs = pairs.map_err(|error| error.to_string())?;

        // Every raw value borrows from `closed`, so its address gives its place.
        let place = |slice: &str| {
            let start = slice.as_ptr().addr() - closed.as_ptr().addr();
            start..start + slice.len()
        };
        let part = |(key, raw): &(Key, &RawValue)| {
            let value = place(raw.trim().get_ron());
            match key {
                Key::None => Part { key: String::new(), start: value.start, value },
                Key::Name(name) => Part { key: name.clone(), start: value.start, value },
                Key::Value(key) => Part { key: key.to_string(), start: place(key).start, value },
            }
        };
        let lacks_comma =
            |raw: &RawValue| !closed[place(raw.get_ron()).end..].trim_start().starts_with(',');
        let last = pairs.last().map(|&(_, raw)| raw).filter(|raw| lacks_comma(raw));
        Ok(Self {
            text,
            parts: pairs.iter().map(part).collect(),
            end: place(body).end - 1,
            missing_comma: last.map(|raw| place(raw.trim().get_ron()).end),
        })
    }

    pub(super) fn value(&self, index: usize) -> &'a str {
        &self.text[self.parts[index].value.clone()]
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.key == name)
    }

    /// Returns the RON of a struct's field.
    pub(super) fn field(&self, name: &str) -> Option<&'a str> {
        self.position(name).map(|index| self.value(index))
    }

    /// Returns the text with new values for some parts, which must come in rising order.
    pub(super) fn with_values(&self, values: impl IntoIterator<Item = (usize, String)>) -> String {
        let mut changed = String::new();
        let mut copied = 0;
        for (index, value) in values {
            let place = &self.parts[index].value;
            changed += &self.text[copied..place.start];
            changed += &value;
            copied = place.end;
        }
        changed + &self.text[copied..]
    }

    /// Returns the text with `parts` added after the others.
    pub(super) fn with_last(&self, parts: &[&str]) -> String {
        let mut before = self.text[..self.end].trim_end().to_string();
        let after = &self.text[before.len()..];
        if let Some(place) = self.missing_comma {
            before.insert(place, ',');
        }
        // The closing bracket is on a line of its own if the parts are.
        let has_own_line = after.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
        let added = if has_own_line {
            let line_start = format!("{}{}    ", self.line_end(), self.indent_at(self.end));
            parts.iter().map(|part| format!("{line_start}{part},")).collect()
        } else if self.parts.is_empty() {
            parts.join(", ")
        } else {
            format!(" {}", parts.join(", "))
        };
        format!("{before}{added}{after}")
    }

    /// Returns the text of a list with `items` added before the others.
    pub(super) fn with_first(&self, items: &[&str]) -> String {
        let Some(first) = self.parts.first() else { return self.with_last(items) };
        let (before, after) = self.text.split_at(first.start);
        let separator = format!(",{}{}", self.line_end(), self.indent_at(first.start));
        format!("{before}{}{separator}{after}", items.join(&separator))
    }

    /// Returns the text of a list or a map without some parts, which must come in rising order.
    pub(super) fn without(
        &self,
        indices: impl DoubleEndedIterator<Item = usize>,
    ) -> Result<String, String> {
        let mut text = self.text.to_string();
        // Going backwards keeps the places of the earlier parts true.
        for index in indices.rev() {
            let Part { start, value, .. } = &self.parts[index];
            let mut after = &text[value.end..];
            if index + 1 < self.parts.len() || self.missing_comma.is_none() {
                let refusal = "A comment before a comma is in the way. Move it in a text editor.";
                after = after.trim_start().strip_prefix(',').ok_or(refusal)?;
            }
            // A line that is left empty goes too.
            let before = text[..*start].trim_end_matches([' ', '\t']);
            let gone = match after.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n') {
                Some(rest) if before.ends_with('\n') => before.len()..text.len() - rest.len(),
                _ => *start..text.len() - after.trim_start_matches(' ').len(),
            };
            text.replace_range(gone, "");
        }
        Ok(text)
    }

    /// Returns the spaces and tabs that come just before a place in the text.
    fn indent_at(&self, place: usize) -> &'a str {
        let before = &self.text[..place];
        &before[before.trim_end_matches([' ', '\t']).len()..]
    }

    fn line_end(&self) -> &'static str {
        if self.text.contains("\r\n") { "\r\n" } else { "\n" }
    }
}

enum Key<'a> {
    None,
    Name(String),
    Value(&'a str),
}

/// Collects the keys and the unread values of a struct or a map.
struct Pairs {
    is_struct: bool,
}

impl<'a> Visitor<'a> for Pairs {
    type Value = Vec<(Key<'a>, &'a RawValue)>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("fields in brackets")
    }

    fn visit_map<Access: MapAccess<'a>>(
        self,
        mut map: Access,
    ) -> Result<Self::Value, Access::Error> {
        let mut pairs = vec![];
        loop {
            let key = if self.is_struct {
                map.next_key()?.map(|FieldName(name)| Key::Name(name))
            } else {
                map.next_key()?.map(|key: &RawValue| Key::Value(key.trim().get_ron()))
            };
            let Some(key) = key else { return Ok(pairs) };
            pairs.push((key, map.next_value()?));
        }
    }
}

/// The name of any field.
struct FieldName(String);

impl<'a> de::Deserialize<'a> for FieldName {
    fn deserialize<Reader: Deserializer<'a>>(reader: Reader) -> Result<Self, Reader::Error> {
        reader.deserialize_identifier(FieldName(String::new()))
    }
}

impl Visitor<'_> for FieldName {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a field's name")
    }

    fn visit_str<Error>(self, name: &str) -> Result<Self, Error> {
        Ok(Self(name.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_set_or_added_in_the_style_of_its_neighbours() {
        for (before, after) in [
            ("()", "(b: 2)"),
            ("(a: 1)", "(a: 1, b: 2)"),
            ("(a: 1,)", "(a: 1, b: 2)"),
            ("(a: 1 /* x */ , )", "(a: 1 /* x */ , b: 2 )"),
            (
                "// top\n(b: /* x */ (1, 1) /* y */, c: 3) // end\n",
                "// top\n(b: /* x */ 2 /* y */, c: 3) // end\n",
            ),
            ("(\n    a: 1 // one\n)", "(\n    a: 1, // one\n    b: 2,\n)"),
            ("(\r\n    a: \")\",\r\n)\r\n", "(\r\n    a: \")\",\r\n    b: 2,\r\n)\r\n"),
        ] {
            assert_eq!(with_field(before, "b", "2").unwrap(), after);
        }
    }

    #[test]
    fn a_part_goes_with_its_comma_and_its_line_but_not_with_a_comment() {
        for (before, index, after) in [
            ("[1, 2, 3]", 1, "[1, 3]"),
            ("[1, 2]", 1, "[1, ]"),
            ("{\n  'a': 1,\n  ',': 2,\n}", 1, "{\n  'a': 1,\n}"),
            ("[\n  1, // one\n  2,\n]", 0, "[\n  // one\n  2,\n]"),
        ] {
            assert_eq!(Source::of(before).unwrap().without(index..index + 1).unwrap(), after);
        }
    }
}
