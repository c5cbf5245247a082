//! The properties of the whole level: the fields of its file, its size and its art.

use arcade_machine::{Property, PropertyKind};

use super::{choice, number, read_number, tuning};
use crate::level::MAX_TITLE_CHARS;
use crate::level::build::{self, MAX_TILES_ACROSS};
use crate::level::editing::{Draft, Revision, SKY};
use crate::level::file::Fault;
use crate::level::legend::Symbol;
use crate::level::own_art::Slot;
use crate::level::source::{self, Source};

const TITLE: &str = "Title";
const PAR: &str = "Par in seconds (0: none)";
const RIGHT: &str = "Width, at the right";
const LEFT: &str = "Width, at the left";
const TOP: &str = "Height, at the top";
const BOTTOM: &str = "Height, at the bottom";
const PICTURES: [(&str, Slot); 2] = [("Tile art", Slot::Tiles), ("Hero art", Slot::Hero)];

/// A field that is set from a short list.
struct Picker {
    name: &'static str,
    field: &'static str,
    /// Each choice's label and its RON. The first is the default.
    choices: &'static [(&'static str, &'static str)],
}

const PICKERS: [Picker; 4] = [
    Picker {
        name: "Kind",
        field: "arena",
        choices: &[("a way to an exit", "false"), ("an arena", "true")],
    },
    Picker {
        name: "Look",
        field: "look",
        choices: &[("castle", "Castle"), ("ice", "Ice"), ("clock tower", "Clock")],
    },
    Picker {
        name: "Music",
        field: "tune",
        choices: &[
            ("as it looks", "None"),
            ("castle", "Castle"),
            ("ice", "Ice"),
            ("clock tower", "Clock"),
            ("arena", "Arena"),
            ("champion", "Champion"),
            ("title", "Title"),
            ("ending", "Ending"),
        ],
    },
    Picker {
        name: "Movement",
        field: "physics",
        choices: &[
            ("usual", "()"),
            ("slippery", "(ground_steering: 0.3, ground_drag: 0.09)"),
            ("floaty", "(jump: 8, lift: 0.2, gravity: 0.4, top_fall: 6)"),
        ],
    },
];

pub(in crate::level::editing) fn list(draft: &Draft) -> Vec<Property> {
    let Ok(level) = Source::of(&draft.text) else { return vec![] };
    let field = |name| level.field(name);
    let kind = PropertyKind::Text(MAX_TITLE_CHARS);
    let mut properties = vec![Property { name: TITLE, value: draft.title.clone(), kind }];
    for Picker { name, field: field_name, choices } in PICKERS {
        let written = field(field_name).unwrap_or(choices[0].1);
        // A value that was written or tuned by hand is not offered, so that it cannot be lost.
        if let Some((label, _)) = choices.iter().find(|&&(_, ron)| ron == written) {
            properties.push(choice(name, label, Vec::from_iter(choices.iter().map(|it| it.0))));
        }
    }
    let grid = &draft.layout.grid;
    properties.extend([RIGHT, LEFT].map(|name| number(name, grid.columns)));
    properties.extend([TOP, BOTTOM].map(|name| number(name, grid.rows())));
    properties.push(number(PAR, field("par").and_then(source::read).unwrap_or(0)));
    properties.extend(PICTURES.map(|(name, slot)| {
        let sheet = match slot {
            Slot::Tiles => draft.art.tiles(draft.look),
            Slot::Hero => draft.art.hero(),
        };
        let value = if draft.art.has(slot) { "your own" } else { "the game's" };
        Property { name, value: value.into(), kind: PropertyKind::Picture(sheet) }
    }));
    properties.extend(tuning::list(&level));
    properties
}

fn check_size(columns: usize, rows: usize) -> Result<(), String> {
    let size = build::check_size(columns, rows);
    size.map(drop).map_err(|Fault(_, cause)| format!("That is too large: {cause}."))
}

impl Revision<'_> {
    pub(in crate::level::editing) fn set_on_level(
        &mut self,
        name: &str,
        value: &str,
    ) -> Result<(), String> {
        let length = || read_number(value, 1..=MAX_TILES_ACROSS as i32).map(|it| it as usize);
        match name {
            TITLE => self.set_field("title", &source::quote(value)),
            PAR => {
                self.need_version_2()?;
                self.set_field("par", &read_number(value, 0..=u16::MAX.into())?.to_string())
            }
            RIGHT | LEFT => {
                check_size(length()?, self.rows.len())?;
                self.set_width(length()?, name == LEFT);
                Ok(())
            }
            TOP | BOTTOM => {
                check_size(self.rows[0].len(), length()?)?;
                self.set_height(length()?, name == TOP)
            }
            _ => {
                let picker = PICKERS.into_iter().find(|picker| picker.name == name);
                let Some(picker) = picker else { return self.tune(name, value) };
                let chosen = picker.choices.iter().find(|&&(label, _)| label == value);
                let (_, ron) = chosen.ok_or_else(|| format!("{name} cannot be {value:?}."))?;
                self.set_field(picker.field, ron)
            }
        }
    }

    pub(in crate::level::editing) fn set_picture(
        &mut self,
        name: &str,
        bytes: Option<&[u8]>,
    ) -> Result<(), String> {
        let found = PICTURES.into_iter().find(|&(own, _)| own == name);
        let (_, slot) = found.ok_or_else(|| format!("A level has no {name:?}."))?;
        self.need_version_2()?;
        let embedded = slot.embed(&self.text, bytes);
        self.text = embedded.map_err(|cause| format!("That picture cannot be used: {cause}."))?;
        Ok(())
    }

    /// Raises the file's version, so that an older arcade says why it cannot read the level.
    fn need_version_2(&mut self) -> Result<(), String> {
        match Source::of(&self.text)?.field("version") {
            Some("1") => self.set_field("version", "2"),
            _ => Ok(()),
        }
    }

    /// Returns the character that continues a level past an edge which has `symbol`.
    fn continuation(&self, symbol: char) -> char {
        if matches!(self.draft.legend.meaning(symbol), Some(Symbol::Tile(_))) {
            symbol
        } else {
            SKY
        }
    }

    fn set_width(&mut self, columns: usize, is_at_left: bool) {
        let mut rows = std::mem::take(&mut self.rows);
        for row in &mut rows {
            if is_at_left {
                row.reverse();
            }
            row.resize(columns, row.last().map_or(SKY, |&edge| self.continuation(edge)));
            if is_at_left {
                row.reverse();
            }
        }
        self.rows = rows;
    }

    fn set_height(&mut self, rows: usize, is_at_top: bool) -> Result<(), String> {
        let old = self.rows.len();
        if rows <= old {
            let gone = if is_at_top { 0..old - rows } else { rows..old };
            self.rows.drain(gone.clone());
            return self.change_row_list(|list| list.without(gone));
        }
        let edge = &self.rows[if is_at_top { 0 } else { old - 1 }];
        let row: Vec<_> = edge.iter().map(|&symbol| self.continuation(symbol)).collect();
        let place = if is_at_top { 0 } else { old };
        self.rows.splice(place..place, vec![row; rows - old]);
        // `finish` writes the new rows' characters.
        let blanks = vec!["\"\""; rows - old];
        self.change_row_list(|list| {
            Ok(if is_at_top { list.with_first(&blanks) } else { list.with_last(&blanks) })
        })
    }
}
