//! The Cartridges pages: the shelf, the consoles to write for, one cartridge, and the question
//! before it is removed.

use std::sync::Arc;

use arcade_cartridge::Cartridge;
use bevy_egui::egui::vec2;

use super::built_in::{EXAMPLES, STARTERS, is_built_in};
use super::launch::home_of;
use super::{Cartridges, Chosen, Shelf, host};
use crate::base::menu::{self, Question, list, panel};
use crate::base::platform::Dialog;
use crate::base::prelude::*;
use crate::play::close_game;
use crate::play::club_requests::ClubScores;

pub(crate) const SHELF: Page = Page { has_own_painter: true, ..Page::new("Cartridges") };
pub(crate) const CARTRIDGE: Page = SHELF.part("cartridge");
const NEW: Page = SHELF.part("new");
const REMOVAL: Page = SHELF.part("removal");

/// Opens the editor on the running cartridge, or the shelf's page if no cartridge is running.
pub(crate) const EDIT: Shortcut = Shortcut {
    name: "edit",
    title: "Cartridge editor",
    order: 50,
    key: KeyCode::F2,
    pad_button: None,
    works_in_kiosk: false,
    action: |world| with_param::<Cartridges>(world, |cartridges| cartridges.edit_or_open_shelf()),
};

const MAX_TITLE_CHARS: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_shortcut(&EDIT)
        .add_systems(menu::PAUSE, add_to_pause_menu)
        .add_systems(SHELF, (list_shelf, host::prepare_interpreter))
        .add_systems(NEW, list_starters)
        .add_systems(CARTRIDGE, list_cartridge)
        .add_systems(REMOVAL, list_removal)
        .add_painter(PaintSystems::Menu, paint);
}

pub(super) fn row(label: &str, action: impl Fn(&mut Cartridges) + Send + Sync + 'static) -> Row {
    Row::new(label).on_accept(move |world| with_param::<Cartridges>(world, |it| action(it)))
}

fn add_to_pause_menu(mut page: ResMut<PageContent>, cartridges: Cartridges) {
    if cartridges.running_cartridge().is_some() && !cartridges.navigation.is_online() {
        page.add(EDIT.row("Edit").at(70));
    }
    let is_playing = cartridges.navigation.screen() == Screen::LocalGame;
    if cartridges.is_on_t3() || is_playing && cartridges.running_cartridge().is_some() {
        page.add(Row::link(SHELF).hidden_in_kiosk().at(70));
    }
}

fn list_shelf(mut page: ResMut<PageContent>, cartridges: Cartridges) {
    page.set_note(
        "A cartridge is a game in Python. Write one here, or drop its files on the window to add it.",
    );
    page.add(Row::new("Write a new one").opens(NEW));
    page.add(row("Add a file", |cartridges| {
        let title = "A cartridge's .py file, with any modules and sprites that it uses";
        cartridges.state.dialog = Some(Dialog::files(title));
    }));
    let entries = &cartridges.shelf.get().0;
    let is_unlisted = |cartridge: &&Cartridge| {
        !is_built_in(cartridge) && entries.iter().all(|entry| entry.cartridge != **cartridge)
    };
    let mut add = |chosen: Chosen, kind: &str| {
        let title = cartridges.title_of(&chosen);
        page.add(row(&title, move |cartridges| cartridges.choose(chosen.clone())).with_text(kind));
    };
    if let Some(chosen @ Chosen::Loose(_)) = cartridges.playing() {
        add(chosen, "playing");
    } else if let Some(last) = cartridges.state.last_loose.as_ref().filter(is_unlisted) {
        add(Chosen::Loose(last.clone()), "played last");
    }
    for entry in entries {
        add(Chosen::OnShelf(entry.id), &format!("in {}", home_of(&entry.cartridge)));
    }
    for example in EXAMPLES.iter() {
        add(Chosen::Loose(example.clone()), "example");
    }
}

fn list_starters(mut page: ResMut<PageContent>) {
    page.title = "A new game".into();
    page.set_note("Choose a console. You start with a few lines that already run on it.");
    for starter in &STARTERS {
        let open = row(starter.label, move |cartridges| {
            cartridges.open_editor(&Chosen::Loose(starter.cartridge()));
        });
        page.add(open.with_text(starter.detail));
    }
}

fn list_cartridge(mut page: ResMut<PageContent>, cartridges: Cartridges, club: Res<ClubScores>) {
    let Some(chosen) = &cartridges.state.chosen else { return };
    page.title = cartridges.title_of(chosen);
    page.set_note("Its link holds the whole game, and plays it in a browser.");
    let mut add = |label, action: fn(&mut Cartridges, &Chosen)| {
        let chosen = chosen.clone();
        page.add(row(label, move |cartridges| action(cartridges, &chosen)));
    };
    add("Play", |cartridges, chosen| match chosen {
        &Chosen::OnShelf(id) => cartridges.play_from_shelf(id),
        Chosen::Loose(cartridge) => cartridges.play(cartridge, None),
    });
    add("Edit", |cartridges, chosen| cartridges.open_editor(chosen));
    add("Copy its link", |cartridges, chosen| {
        if let Some(cartridge) = cartridges.source_of(chosen) {
            cartridges.copy_link(&cartridge);
        }
    });
    let published = chosen.clone();
    page.rows.extend(club.publishing_row(move |world| {
        let mut setup = Err("it has been removed".into());
        with_param::<Cartridges>(world, |cartridges| {
            if let Some(cartridge) = cartridges.source_of(&published) {
                setup = cartridges.game().and_then(|game| cartridge.setup(game));
            }
        });
        setup.map_err(|cause| format!("That was not published: {cause}."))
    }));
    match chosen.clone() {
        Chosen::Loose(cartridge) => {
            page.add(row(&format!("Add to {}", home_of(&cartridge)), move |cartridges| {
                if let Some(id) = cartridges.add(Ok((cartridge.clone(), None))) {
                    cartridges.show_added(id);
                }
            }));
        }
        Chosen::OnShelf(id) => {
            let rename = move |cartridges: &mut Cartridges, title: &str| {
                let title = title.to_string();
                cartridges.change_shelf(move |shelf| shelf.rename(id, &title));
            };
            let title = page.title.clone();
            page.add(row("Rename", move |it| it.ask_for_title(title.clone(), rename)));
            page.add(Row::new("Remove").opens(REMOVAL));
        }
    }
}

fn list_removal(mut page: ResMut<PageContent>, saves: Res<Saves>, cartridges: Cartridges) {
    let Some(chosen @ Chosen::OnShelf(id)) = cartridges.state.chosen.clone() else { return };
    page.title = cartridges.title_of(&chosen);
    let source = if cartridges.entry_of(&chosen).is_some_and(|entry| entry.is_edited) {
        "It was written here, so this may be its only copy. The editor can export it first."
    } else {
        "The file that it came from stays as it is."
    };
    let has_progress = saves.get().has_progress_of(id);
    let progress = if has_progress { " Its best score and what it has saved go too." } else { "" };
    page.set_note(format!("{source}{progress}"));
    page.add(Row::closing("Keep it"));
    page.add(Row::new("Remove it").on_accept(move |world| {
        with_param::<Cartridges>(world, |cartridges| {
            cartridges.change_shelf(move |shelf| shelf.0.retain(|entry| entry.id != id));
        });
        world.resource_mut::<Saves>().edit(move |save| save.forget_progress_of(id));
    }));
}

impl Cartridges<'_, '_> {
    /// Returns the cartridge that is running, as its entry on the shelf if it has one.
    pub(super) fn playing(&self) -> Option<Chosen> {
        let cartridge = self.running_cartridge()?;
        let id = self.state.playing.filter(|_| self.navigation.screen() != Screen::Replay);
        let on_shelf = id.map(Chosen::OnShelf).filter(|chosen| self.entry_of(chosen).is_some());
        Some(on_shelf.unwrap_or_else(|| Chosen::Loose(cartridge.clone())))
    }

    fn title_of(&self, chosen: &Chosen) -> String {
        match chosen {
            Chosen::Loose(cartridge) => cartridge.title(),
            Chosen::OnShelf(_) => self.entry_of(chosen).map_or("", |entry| &entry.title).into(),
        }
    }

    /// Opens the page about one cartridge.
    pub(super) fn choose(&mut self, chosen: Chosen) {
        self.state.chosen = Some(chosen);
        self.navigation.menus.open(CARTRIDGE);
    }

    fn edit_or_open_shelf(&mut self) {
        if self.navigation.is_online() || self.state.editor.is_some() {
            return;
        }
        if let Some(chosen) = self.playing() {
            self.open_editor(&chosen);
        } else if self.navigation.menus.top().is_none() {
            self.navigation.menus.open(SHELF);
        }
    }

    /// Asks for a name in place of `title`, and passes any answer to `rename`.
    pub(super) fn ask_for_title(
        &mut self,
        title: String,
        rename: impl Fn(&mut Cartridges, &str) + Send + Sync + 'static,
    ) {
        let on_answer = move |world: &mut World, answer: String| {
            if !answer.is_empty() {
                with_param::<Cartridges>(world, |cartridges| rename(cartridges, &answer));
            }
        };
        let question = Question {
            title: "Rename",
            hint: "What should it be called?".into(),
            is_complaint: false,
            text: title,
            max_chars: MAX_TITLE_CHARS,
            on_answer: Arc::new(on_answer),
        };
        self.navigation.menus.ask(SHELF, question);
    }

    /// Applies `change` to the shelf, and goes back to the shelf's page.
    fn change_shelf(&mut self, change: impl Fn(&mut Shelf) + Send + Sync + 'static) {
        self.close_editor();
        self.shelf.edit(change);
        self.navigation.menus.close_all();
        // The T3 still has the old list of cartridges, and a cartridge may be the one that changed.
        if self.is_on_t3() {
            self.show_console_menu(None);
        } else if self.running_cartridge().is_some() {
            self.commands.queue(close_game);
        }
        self.navigation.menus.open(SHELF);
    }
}

fn paint(mut canvas: Canvas) {
    if canvas.shows_menu(SHELF) {
        let room = panel::paint_frame(&mut canvas, vec2(640.0, 520.0));
        let room = panel::paint_note(&canvas, room);
        list::paint_rows(&mut canvas, room);
    }
}
