//! The next version of a draft, while an edit is being made. It looks after the level's text.

use std::collections::BTreeSet;

use arcade_machine::Cell;

use super::Draft;
use crate::level::legend::{self, Entry};
use crate::level::source::{self, Source};

/// The characters that new legend entries get, unless they are in use. Letters come after them.
const SPARE_SYMBOLS: &str = "123456789ADGHJKLNOQRSUWXYZdfijlnpqruvxyz0!$()-/;=?[]_{}";
const MORE_SYMBOLS: [std::ops::RangeInclusive<char>; 3] = ['À'..='ɏ', 'А'..='я', '一'..='龥'];

pub(super) struct Revision<'a> {
    pub(super) draft: &'a Draft,
    pub(super) text: String,
    pub(super) rows: Vec<Vec<char>>,
    /// The RON of the legend.
    legend: String,
}

impl<'a> Revision<'a> {
    pub(super) fn of(draft: &'a Draft) -> Result<Self, String> {
        let legend = Source::of(&draft.text)?.field("legend").unwrap_or("{\n    }").into();
        Ok(Self { draft, text: draft.text.clone(), rows: draft.rows.clone(), legend })
    }

    /// Puts a character in a cell, unless the cell is outside the level.
    pub(super) fn put(&mut self, cell: Cell, symbol: char) {
        if self.draft.symbol_at(cell).is_some() {
            self.rows[cell.1 as usize][cell.0 as usize] = symbol;
        }
    }

    /// Sets one of the level's fields to `value`, which is RON.
    pub(super) fn set_field(&mut self, name: &str, value: &str) -> Result<(), String> {
        self.text = source::with_field(&self.text, name, value)?;
        Ok(())
    }

    /// Changes the RON of the list of rows, and leaves [`Self::rows`] to the caller.
    pub(super) fn change_row_list(
        &mut self,
        change: impl FnOnce(Source) -> Result<String, String>,
    ) -> Result<(), String> {
        let list = Source::of(&self.text)?.field("rows").unwrap_or("[]");
        self.set_field("rows", &change(Source::of(list)?)?)
    }

    /// Adds `entry`, which is RON, to the legend. Returns its character.
    pub(super) fn add_entry(&mut self, entry: &str) -> Result<char, String> {
        let entries = Source::of(&self.legend)?;
        let mut taken: BTreeSet<char> = self.rows.iter().flatten().copied().collect();
        taken.extend(entries.parts.iter().filter_map(|part| source::read::<char>(&part.key)));
        taken.extend(self.draft.legend.0.values().flatten().filter_map(|entry| entry.target));
        let mut symbols = SPARE_SYMBOLS.chars().chain(MORE_SYMBOLS.into_iter().flatten());
        let is_free =
            |symbol: &char| !taken.contains(symbol) && legend::standard(*symbol).is_none();
        let symbol = symbols.find(is_free).ok_or("The legend is full.")?;
        self.legend = entries.with_last(&[&format!("{}: {entry}", source::quote(&symbol))]);
        Ok(symbol)
    }

    /// Sets a field of a legend entry to `value`, which is RON.
    pub(super) fn set_entry_field(
        &mut self,
        symbol: char,
        name: &str,
        value: &str,
    ) -> Result<(), String> {
        let entries = Source::of(&self.legend)?;
        let Some(index) = position(&entries, symbol) else { return Ok(()) };
        let entry = source::with_field(entries.value(index), name, value)?;
        self.legend = entries.with_values([(index, entry)]);
        Ok(())
    }

    /// Gives the object in a cell a legend entry that nothing else shares, so that it can be changed
    /// alone. Returns its character. The pieces of a door go on sharing theirs.
    pub(super) fn single_out(&mut self, cell: Cell) -> Result<char, String> {
        let found = self.draft.symbol_at(cell).zip(self.draft.entry_at(cell));
        let (symbol, entry) = found.ok_or("There is no object there.")?;
        let entries = Source::of(&self.legend)?;
        let is_alone = self.rows.iter().flatten().filter(|&&other| other == symbol).count() == 1;
        let copy = match position(&entries, symbol) {
            Some(_) if is_alone || entry.kind.0.behaviour().is_door() => return Ok(symbol),
            Some(index) => entries.value(index).into(),
            None => entry.to_plain_ron(),
        };
        let symbol = self.add_entry(&copy)?;
        self.put(cell, symbol);
        Ok(symbol)
    }

    /// Gives `target`, which is RON, to each legend entry whose target is one of `old`.
    pub(super) fn retarget(&mut self, old: &BTreeSet<char>, target: &str) -> Result<(), String> {
        let entries = Source::of(&self.legend)?;
        let is_affected = |&index: &usize| {
            let entry = source::read::<Entry>(entries.value(index));
            entry.and_then(|entry| entry.target).is_some_and(|symbol| old.contains(&symbol))
        };
        let change =
            |index| Ok((index, source::with_field(entries.value(index), "target", target)?));
        let changes: Result<Vec<_>, String> =
            (0..entries.parts.len()).filter(is_affected).map(change).collect();
        self.legend = entries.with_values(changes?);
        Ok(())
    }

    /// Removes the legend entries whose last use this edit has removed, and any links to them.
    fn drop_unused_entries(&mut self) -> Result<(), String> {
        let mut gone: BTreeSet<_> = self.draft.layout.placed.iter().map(|it| it.symbol).collect();
        for symbol in self.rows.iter().flatten() {
            gone.remove(symbol);
        }
        let entries = Source::of(&self.legend)?;
        let is_gone = |&index: &usize| {
            source::read(&entries.parts[index].key).is_some_and(|symbol| gone.contains(&symbol))
        };
        self.legend = entries.without((0..entries.parts.len()).filter(is_gone))?;
        self.retarget(&gone, "None")
    }

    /// Returns the level's new text. Only the rows that differ are written again.
    pub(super) fn finish(mut self) -> Result<String, String> {
        if self.rows != self.draft.rows {
            self.drop_unused_entries()?;
            let rows: Vec<_> = self.rows.iter().map(String::from_iter).collect();
            self.change_row_list(|list| {
                let is_new = |&(index, row): &(usize, &String)| {
                    source::read::<String>(list.value(index)).as_ref() != Some(row)
                };
                let changed = rows.iter().enumerate().filter(is_new);
                Ok(list.with_values(changed.map(|(index, row)| (index, source::quote(row)))))
            })?;
        }
        let has_legend = Source::of(&self.text)?.field("legend").is_some();
        if has_legend || !Source::of(&self.legend)?.parts.is_empty() {
            self.text = source::with_field(&self.text, "legend", &self.legend)?;
        }
        Ok(self.text)
    }
}

fn position(entries: &Source, symbol: char) -> Option<usize> {
    entries.parts.iter().rposition(|part| source::read(&part.key) == Some(symbol))
}
