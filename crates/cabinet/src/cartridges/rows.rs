//! The Cartridges screen: what it lists, and what its rows do.

use arcade_cartridge::Cartridge;
use arcade_machine::Machine;
use bevy::prelude::*;

use super::Workshop;
use crate::navigation::{Action, Menu, MenuInput, Nudge};
use crate::platform::Dialog;
use crate::play::Session;
use crate::save::Shown;
use crate::ui::Line;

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
    Removal,
}

/// A cartridge, and its title if it is on the shelf.
type Chosen = (Cartridge, Option<String>);

#[derive(Clone)]
enum Job {
    New,
    Pick,
    Choose(Chosen),
    Play,
    Edit,
    Share,
    Keep,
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
    chosen: Option<Chosen>,
    pub(super) dialog: Option<Dialog>,
    /// The page that the rows were made for.
    listed: Option<Page>,
}

fn playing(machine: Option<&Machine>, workshop: &Workshop) -> Option<Chosen> {
    Some((Cartridge::of(machine?.setup())?.clone(), workshop.bench.title.clone()))
}

pub(super) fn work_rows(
    mut actions: MessageReader<Action>,
    machine: Option<Single<&Machine, With<Session>>>,
    mut screen: ResMut<CartridgesScreen>,
    mut workshop: Workshop,
) {
    for &action in actions.read() {
        match action {
            Action::Edit if workshop.navigation.is_at_club() || workshop.bench.editor.is_some() => {
            }
            Action::Edit => match playing(machine.as_deref().copied(), &workshop) {
                Some((cartridge, title)) => workshop.open_editor(cartridge, title),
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

fn work(job: Job, screen: &mut CartridgesScreen, workshop: &mut Workshop) {
    match (job, screen.chosen.clone()) {
        (Job::New, _) => workshop.open_editor(Cartridge::new(STARTER.0, STARTER.1), None),
        (Job::Pick, _) => {
            screen.dialog =
                Some(Dialog::files("A cartridge's .py file, with any modules that it imports"))
        }
        (Job::Choose((cartridge, title)), _) => {
            let on_disk = title.as_ref().and_then(|title| workshop.origin_of(title));
            screen.chosen = Some((
                on_disk.as_ref().and_then(Cartridge::of).cloned().unwrap_or(cartridge),
                title,
            ));
            workshop.navigation.open(Menu::Cartridges(Page::Cartridge));
        }
        (Job::Play, Some((_, Some(title)))) => workshop.play_from_shelf(&title),
        (Job::Play, Some((cartridge, None))) => workshop.play(&cartridge, None),
        (Job::Edit, Some((cartridge, title))) => workshop.open_editor(cartridge, title),
        (Job::Share, Some((cartridge, _))) => workshop.share(&cartridge),
        (Job::Keep, Some((cartridge, _))) => match workshop.keep(cartridge, None, false) {
            Ok(title) => {
                workshop.bench.title = Some(title);
                workshop.show_menu();
            }
            Err(cause) => workshop.notices.post(format!("That was not added: {cause}.")),
        },
        (Job::AskToRemove, _) => workshop.navigation.open(Menu::Cartridges(Page::Removal)),
        (Job::Remove, Some((_, Some(title)))) => {
            let Workshop { shelf, saves, notices, .. } = workshop;
            // Only a shelf that grows can pass a limit.
            let _ = shelf.edit(saves.store(), notices, |entries| {
                entries.retain(|entry| entry.title != title)
            });
            // A console that is running has the old list.
            if workshop.navigation.is_in_game() {
                workshop.show_menu();
            } else {
                workshop.navigation.show_launcher();
            }
            workshop.navigation.open(Menu::Cartridges(Page::Shelf));
        }
        _ => _ = workshop.navigation.handle(MenuInput::Back),
    }
}

pub(super) fn list_rows(
    machine: Option<Single<&Machine, With<Session>>>,
    mut screen: ResMut<CartridgesScreen>,
    mut workshop: Workshop,
) {
    let page = match workshop.navigation.menu() {
        Some((Menu::Cartridges(page), _)) => Some(page),
        _ => None,
    };
    let is_listed =
        std::mem::replace(&mut screen.listed, page) == page && !workshop.shelf.is_changed();
    let Some(page) = page.filter(|_| !is_listed) else { return };
    let (title, note, rows) = match (page, &screen.chosen) {
        (Page::Cartridge, Some((cartridge, title))) => {
            let last = if title.is_some() {
                ("Remove", Job::AskToRemove)
            } else {
                ("Add to the T3's menu", Job::Keep)
            };
            let rows =
                [("Play", Job::Play), ("Edit", Job::Edit), ("Copy its link", Job::Share), last];
            let note = "Its link holds the whole source, and plays it in a browser.";
            (
                title.as_deref().unwrap_or(cartridge.name()),
                note,
                rows.map(|(label, job)| (label.into(), "", job)).into(),
            )
        }
        (Page::Removal, Some((_, Some(title)))) => {
            let note = match workshop.shelf.get(title).is_some_and(|entry| entry.is_edited) {
                true => {
                    "It was written here, so this may be its only copy. The editor can export it first."
                }
                false => "The file that it came from stays as it is.",
            };
            (
                title.as_str(),
                note,
                vec![("Keep it".into(), "", Job::Back), ("Remove it".into(), "", Job::Remove)],
            )
        }
        _ => {
            let unkept = playing(machine.as_deref().copied(), &workshop)
                .filter(|(_, title)| title.is_none());
            let kept = workshop.shelf.0.iter().map(|entry| {
                ((entry.cartridge.clone(), Some(entry.title.clone())), "in the T3's menu")
            });
            let examples =
                EXAMPLES.map(|(name, source)| ((Cartridge::new(name, source), None), "example"));
            let listed =
                unkept.map(|chosen| (chosen, "playing")).into_iter().chain(kept).chain(examples);
            let listed = listed.map(|(chosen, kind)| {
                (chosen.1.clone().unwrap_or(chosen.0.name().into()), kind, Job::Choose(chosen))
            });
            let rows =
                [("Write a new one".into(), "", Job::New), ("Add a file".into(), "", Job::Pick)];
            let note = "A cartridge is a T3 game in Python. Drop a .py file or a package's folder here to add it.";
            ("Cartridges", note, rows.into_iter().chain(listed).collect::<Vec<(String, _, _)>>())
        }
    };
    let line =
        |label, kind: &str| Line { label, value: Some(Shown::Text(kind.into())), ..default() };
    (screen.title, screen.note) = (title.into(), note.into());
    (screen.lines, screen.jobs) =
        rows.into_iter().map(|(label, kind, job)| (line(label, kind), job)).unzip();
    workshop.navigation.set_rows(screen.lines.len());
}
