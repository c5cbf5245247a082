//! The Cartridges screen: what it lists, and what its rows do.

use arcade_cartridge::Cartridge;
use arcade_machine::Machine;
use bevy::prelude::*;

use super::{Chosen, Shelf, Workshop};
use crate::navigation::{Action, Menu, MenuInput, Nudge};
use crate::platform::{self, Dialog};
use crate::play::Session;
use crate::save::Shown;
use crate::ui::Line;

pub(crate) const MAX_TITLE_CHARS: usize = 40;
const RENAMING_NOTE: &str = "What should it be called?";
const STARTER: (&str, &str) =
    ("my_game", include_str!("../../../../assets/t3/cartridges/starter.py"));
const EXAMPLES: [(&str, &str); 2] = [
    ("blackout", include_str!("../../../../assets/t3/cartridges/blackout.py")),
    ("firefly", include_str!("../../../../assets/t3/cartridges/firefly.py")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Page {
    Shelf,
    Cartridge,
    Renaming,
    Removal,
}

#[derive(Clone)]
enum Job {
    New,
    Pick,
    Choose(Chosen),
    Play,
    Edit,
    Share,
    Keep,
    AskForTitle,
    Rename,
    AskToRemove,
    Remove,
    Back,
}

#[derive(Resource, Default)]
pub(crate) struct CartridgesScreen {
    pub(crate) title: String,
    pub(crate) note: String,
    pub(crate) lines: Vec<Line>,
    jobs: Vec<Job>,
    pub(super) chosen: Option<Chosen>,
    pub(super) dialog: Option<Dialog>,
    /// What has been typed on the page that renames.
    pub(crate) new_title: String,
    /// The page that the rows were made for, and the shelf's revision at the time.
    listed: Option<(Page, u64)>,
}

type Current<'w, 's> = Option<Single<'w, 's, (&'static Session, &'static Machine)>>;

/// The cartridge that is running, if one is.
fn playing(current: &Current, workshop: &Workshop) -> Option<Chosen> {
    // A session that is being left is still there until the end of the frame.
    let (session, machine) =
        **current.as_ref().filter(|_| workshop.navigation.is_in_cartridge())?;
    let cartridge = Cartridge::of(machine.setup())?;
    let id = workshop.bench.playing.filter(|_| !session.is_replay());
    let on_shelf = id.map(Chosen::OnShelf).filter(|chosen| workshop.entry_of(chosen).is_some());
    Some(on_shelf.unwrap_or_else(|| Chosen::Loose(cartridge.clone())))
}

pub(super) fn work_rows(
    mut actions: MessageReader<Action>,
    current: Current,
    mut screen: ResMut<CartridgesScreen>,
    mut workshop: Workshop,
) {
    for &action in actions.read() {
        match action {
            Action::Edit if workshop.navigation.is_at_club() || workshop.bench.editor.is_some() => {
            }
            Action::Edit => match playing(&current, &workshop) {
                Some(chosen) => workshop.open_editor(&chosen),
                None if workshop.navigation.menu().is_none() => {
                    workshop.navigation.open(Menu::Cartridges(Page::Shelf))
                }
                None => {}
            },
            Action::CartridgeRow(row, Nudge::Accept) => {
                if let Some(job) = screen.jobs.get(row).cloned() {
                    work(job, &mut screen, &mut workshop);
                }
            }
            _ => {}
        }
    }
}

/// A page asks with a form of its own, which brings up a phone's keyboard.
pub(super) fn take_new_title(mut screen: ResMut<CartridgesScreen>, mut workshop: Workshop) {
    let is_asked =
        matches!(workshop.navigation.menu(), Some((Menu::Cartridges(Page::Renaming), _)));
    if let Some(answer) = is_asked.then(platform::take_answer).flatten() {
        screen.new_title = answer;
        work(Job::Rename, &mut screen, &mut workshop);
    }
}

fn work(job: Job, screen: &mut CartridgesScreen, workshop: &mut Workshop) {
    match (job, screen.chosen.clone()) {
        (Job::New, _) => workshop.open_editor(&Chosen::Loose(Cartridge::new(STARTER.0, STARTER.1))),
        (Job::Pick, _) => {
            screen.dialog =
                Some(Dialog::files("A cartridge's .py file, with any modules that it imports"))
        }
        (Job::Choose(chosen), _) => {
            screen.chosen = Some(chosen);
            workshop.navigation.open(Menu::Cartridges(Page::Cartridge));
        }
        (Job::Play, Some(Chosen::OnShelf(id))) => workshop.play_from_shelf(id),
        (Job::Play, Some(Chosen::Loose(cartridge))) => workshop.play(&cartridge, None),
        (Job::Edit, Some(chosen)) => workshop.open_editor(&chosen),
        (Job::Share, Some(chosen)) => {
            if let Some(cartridge) = workshop.source_of(&chosen) {
                workshop.share(&cartridge);
            }
        }
        (Job::Keep, Some(Chosen::Loose(cartridge))) => {
            if let Some(id) = workshop.add(Ok((cartridge, None))) {
                workshop.show_menu(Some(id));
            }
        }
        (Job::AskForTitle, Some(chosen)) => {
            screen.new_title = title_of(&chosen, workshop);
            platform::ask("Rename", RENAMING_NOTE, &screen.new_title, MAX_TITLE_CHARS, false);
            workshop.navigation.open(Menu::Cartridges(Page::Renaming));
        }
        (Job::Rename, Some(Chosen::OnShelf(id))) if !screen.new_title.trim().is_empty() => {
            let title = screen.new_title.clone();
            change_shelf(workshop, move |shelf| shelf.rename(id, &title));
        }
        (Job::AskToRemove, _) => workshop.navigation.open(Menu::Cartridges(Page::Removal)),
        (Job::Remove, Some(Chosen::OnShelf(id))) => {
            change_shelf(workshop, move |shelf| shelf.0.retain(|entry| entry.id != id));
        }
        _ => _ = workshop.navigation.handle(MenuInput::Back),
    }
}

/// Makes the change, and goes back to the list.
fn change_shelf(workshop: &mut Workshop, change: impl Fn(&mut Shelf) + Send + Sync + 'static) {
    workshop.close_editor();
    workshop.shelf.edit(change);
    // A console that is running has the old list.
    if workshop.navigation.is_in_game() {
        workshop.show_menu(None);
    } else {
        workshop.navigation.show_launcher();
    }
    workshop.navigation.open(Menu::Cartridges(Page::Shelf));
}

fn title_of(chosen: &Chosen, workshop: &Workshop) -> String {
    match chosen {
        Chosen::Loose(cartridge) => cartridge.name().into(),
        Chosen::OnShelf(_) => {
            workshop.entry_of(chosen).map(|entry| entry.title.clone()).unwrap_or_default()
        }
    }
}

pub(super) fn list_rows(
    current: Current,
    mut screen: ResMut<CartridgesScreen>,
    mut workshop: Workshop,
) {
    let wanted = match workshop.navigation.menu() {
        Some((Menu::Cartridges(page), _)) => Some((page, workshop.shelf.revision())),
        _ => None,
    };
    let is_listed = std::mem::replace(&mut screen.listed, wanted) == wanted;
    let Some((page, _)) = wanted.filter(|_| !is_listed) else { return };
    screen.lines.clear();
    screen.jobs.clear();
    match (page, screen.chosen.clone()) {
        (Page::Cartridge, Some(chosen)) => screen.show_cartridge(&chosen, &workshop),
        (Page::Renaming, _) => {
            screen.show("Rename".into(), RENAMING_NOTE);
            screen.add("OK", "", Job::Rename);
        }
        (Page::Removal, Some(chosen)) => screen.show_removal(&chosen, &workshop),
        _ => screen.show_shelf(playing(&current, &workshop), &workshop),
    }
    workshop.navigation.set_rows(screen.lines.len());
}

impl CartridgesScreen {
    fn show(&mut self, title: String, note: &str) {
        self.title = title;
        self.note = note.into();
    }

    fn add(&mut self, label: impl Into<String>, kind: &str, job: Job) {
        self.lines.push(Line {
            label: label.into(),
            value: Some(Shown::Text(kind.into())),
            ..default()
        });
        self.jobs.push(job);
    }

    fn show_shelf(&mut self, playing: Option<Chosen>, workshop: &Workshop) {
        let note = "A cartridge is a T3 game in Python. Drop a .py file or a package's folder here to add it.";
        self.show("Cartridges".into(), note);
        self.add("Write a new one", "", Job::New);
        self.add("Add a file", "", Job::Pick);
        let is_listed = |cartridge: &Cartridge| {
            let mut own = EXAMPLES.iter().chain([&STARTER]);
            own.any(|(name, source)| Cartridge::new(name, source) == *cartridge)
                || workshop.shelf.get().0.iter().any(|entry| entry.cartridge == *cartridge)
        };
        if let Some(chosen @ Chosen::Loose(_)) = playing {
            self.add(title_of(&chosen, workshop), "playing", Job::Choose(chosen));
        } else if let Some(last) = workshop.bench.last_loose.as_ref().filter(|it| !is_listed(it)) {
            self.add(last.name(), "played last", Job::Choose(Chosen::Loose(last.clone())));
        }
        for entry in &workshop.shelf.get().0 {
            self.add(&entry.title, "in the T3's menu", Job::Choose(Chosen::OnShelf(entry.id)));
        }
        for (name, source) in EXAMPLES {
            self.add(name, "example", Job::Choose(Chosen::Loose(Cartridge::new(name, source))));
        }
    }

    fn show_cartridge(&mut self, chosen: &Chosen, workshop: &Workshop) {
        let note = "Its link holds the whole source, and plays it in a browser.";
        self.show(title_of(chosen, workshop), note);
        self.add("Play", "", Job::Play);
        self.add("Edit", "", Job::Edit);
        self.add("Copy its link", "", Job::Share);
        match chosen {
            Chosen::Loose(_) => self.add("Add to the T3's menu", "", Job::Keep),
            Chosen::OnShelf(_) => {
                self.add("Rename", "", Job::AskForTitle);
                self.add("Remove", "", Job::AskToRemove);
            }
        }
    }

    fn show_removal(&mut self, chosen: &Chosen, workshop: &Workshop) {
        let note = if workshop.entry_of(chosen).is_some_and(|entry| entry.is_edited) {
            "It was written here, so this may be its only copy. The editor can export it first."
        } else {
            "The file that it came from stays as it is."
        };
        self.show(title_of(chosen, workshop), note);
        self.add("Keep it", "", Job::Back);
        self.add("Remove it", "", Job::Remove);
    }
}
