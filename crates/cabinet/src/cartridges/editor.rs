//! The editor's state. What is typed is kept on the shelf; a player's own file is never written.

use std::time::Duration;

use arcade_cartridge::Cartridge;
use bevy::prelude::*;
use serde::Deserialize;

use super::Workshop;
use crate::platform;

const SAVE_AFTER: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum EditorEvent {
    /// A module's path, and its new text.
    Edit(String, String),
    Run,
    Share,
    /// The module with this path.
    Export(String),
    Close,
}

pub(crate) struct Editor {
    pub(crate) draft: Cartridge,
    /// Its place on the shelf, once it has one of its own.
    title: Option<String>,
    pub(crate) events: Vec<EditorEvent>,
    /// Since the last change that is not yet kept.
    unsaved_for: Option<Duration>,
    /// Whether it has the keyboard, on the desktop.
    pub(crate) is_typing: bool,
}

impl Workshop<'_> {
    pub(super) fn open_editor(&mut self, draft: Cartridge, title: Option<String>) {
        self.close_editor();
        self.play(&draft, title.clone());
        platform::show_editor(Some(&draft));
        let title =
            title.filter(|title| self.shelf.get(title).is_some_and(|entry| entry.origin.is_none()));
        self.bench.editor =
            Some(Editor { draft, title, events: vec![], unsaved_for: None, is_typing: false });
    }

    /// Says whether all that was typed is on the shelf.
    fn save_draft(&mut self) -> bool {
        let Some(editor) = self.bench.editor.as_mut().filter(|editor| editor.unsaved_for.is_some())
        else {
            return true;
        };
        let (draft, title) = (editor.draft.clone(), editor.title.clone());
        let saved = self.shelf.edit(self.saves.store(), &mut self.notices, |entries| match entries
            .iter_mut()
            .find(|entry| Some(&entry.title) == title.as_ref())
        {
            Some(entry) => {
                (entry.cartridge, entry.is_edited) = (draft, true);
                entry.title.clone()
            }
            None => super::shelf::add(entries, draft, None, true),
        });
        match saved {
            Ok(title) => {
                (editor.title, editor.unsaved_for) = (Some(title.clone()), None);
                self.bench.title = Some(title);
                true
            }
            Err(cause) => {
                editor.unsaved_for = Some(SAVE_AFTER);
                self.notices.post(format!("This is not kept: {cause}, or export it."));
                false
            }
        }
    }

    fn close_editor(&mut self) {
        if !self.save_draft() {
            let paths = self
                .bench
                .editor
                .iter()
                .flat_map(|editor| editor.draft.modules.keys().cloned())
                .collect::<Vec<_>>();
            paths.iter().for_each(|path| self.export(path));
        }
        self.bench.editor = None;
        platform::show_editor(None);
    }

    fn export(&mut self, path: &str) {
        let Some(source) =
            self.bench.editor.as_ref().and_then(|editor| editor.draft.modules.get(path))
        else {
            return;
        };
        // A link's paths are a stranger's, and must not choose the folder.
        let name =
            path.replace(|letter: char| !letter.is_alphanumeric() && !"_-. ".contains(letter), "_");
        match self.saves.store().hand_out(name.trim_start_matches('.'), source.as_bytes()) {
            Ok(place) => self.notices.confirm(format!("Saved as {place}.")),
            Err(error) => self.notices.post(format!("{name} cannot be saved: {error}.")),
        }
    }
}

pub(super) fn tend(time: Res<Time<Real>>, mut workshop: Workshop) {
    let Some(editor) = &mut workshop.bench.editor else { return };
    let was_due = editor.unsaved_for >= Some(SAVE_AFTER);
    editor.unsaved_for = editor.unsaved_for.map(|age| age + time.delta());
    let is_due = !was_due && editor.unsaved_for >= Some(SAVE_AFTER);
    for event in
        std::mem::take(&mut editor.events).into_iter().chain(platform::take_editor_events())
    {
        let Some(editor) = &mut workshop.bench.editor else { return };
        let draft = editor.draft.clone();
        match event {
            EditorEvent::Edit(path, text) => {
                editor.draft.modules.entry(path).and_modify(|source| *source = text);
                editor.unsaved_for = Some(Duration::ZERO);
            }
            EditorEvent::Run => {
                workshop.save_draft();
                let title = workshop.bench.title.clone();
                workshop.play(&draft, title);
            }
            EditorEvent::Share => workshop.share(&draft),
            EditorEvent::Export(path) => workshop.export(&path),
            EditorEvent::Close => workshop.close_editor(),
        }
    }
    if is_due {
        workshop.save_draft();
    }
    if workshop.bench.editor.is_some() && !workshop.navigation.is_in_cartridge() {
        workshop.close_editor();
    }
    platform::show_output(&workshop.bench.output, workshop.bench.error.as_deref());
}

pub(super) fn save_on_exit(mut exits: MessageReader<AppExit>, mut workshop: Workshop) {
    if exits.read().count() > 0 {
        workshop.close_editor();
    }
}
