//! Adding cartridges, starting them, and going back to the console's menu.

use std::time::Duration;

use arcade_cartridge::Cartridge;
use arcade_machine::{Machine, Request, Setup};
use bevy::prelude::*;

use super::shelf::{CartridgeId, Entry};
use super::{CartridgesScreen, Chosen, Page, Workshop};
use crate::navigation::Menu;
use crate::play::{Session, Source};
use crate::{LocalFiles, platform};

const MAX_OUTPUT_BYTES: usize = 16 << 10;
/// A console that has this setting can be opened on its menu.
const OPEN_AT_SETTING: &str = "menu";
const LOOK_EVERY: Duration = Duration::from_millis(300);

pub(super) struct LastFiles {
    asked: Setup,
    paths: Vec<String>,
    stamps: platform::FileStamps,
    since_look: Duration,
}

impl Workshop<'_> {
    fn start(&mut self, source: Result<Source, String>, id: Option<CartridgeId>) {
        match source {
            Ok(source) => {
                self.navigation.show_game(source.game());
                self.bench.playing = id;
                self.bench.last_files = None;
                self.next.0 = Some(source);
            }
            Err(cause) => self.notices.post(format!("That cartridge cannot be played: {cause}.")),
        }
    }

    pub(super) fn play(&mut self, cartridge: &Cartridge, id: Option<CartridgeId>) {
        self.start(self.game().and_then(|game| cartridge.setup(game)).map(Source::Loaded), id);
    }

    /// The setup of an entry's own file, if that is still there.
    pub(super) fn origin_of(&self, entry: &Entry) -> Option<Setup> {
        Cartridge::read(self.game().ok()?, entry.origin.as_ref()?, &LocalFiles).ok()
    }

    pub(super) fn play_from_shelf(&mut self, id: CartridgeId) {
        let Some(entry) = self.shelf.get().entry(id).cloned() else { return };
        let Some(setup) = self.origin_of(&entry) else {
            return self.play(&entry.cartridge, Some(id));
        };
        // The copy is what remains if the file goes, so it is kept up with it where there is room.
        if let Some(newer) = Cartridge::of(&setup).filter(|now| **now != entry.cartridge) {
            let _ = self.shelf.take_in(newer.clone(), entry.origin);
        }
        self.start(Ok(Source::Game { setup, seed: None }), Some(id));
    }

    /// Puts a cartridge on the shelf, and tells the player how that went.
    pub(super) fn add(
        &mut self,
        found: Result<(Cartridge, Option<String>), String>,
    ) -> Option<CartridgeId> {
        let added = found.and_then(|(cartridge, origin)| self.shelf.take_in(cartridge, origin));
        let id = added
            .map_err(|cause| self.notices.post(format!("That was not added: {cause}.")))
            .ok()?;
        self.notices.confirm(format!("{} is in the T3's menu.", self.shelf.get().entry(id)?.title));
        Some(id)
    }

    /// Opens the console's menu, at this cartridge if one is given.
    pub(super) fn show_menu(&mut self, id: Option<CartridgeId>) {
        let entry = id.and_then(|id| self.shelf.get().entry(id));
        let title = entry.map(|entry| entry.title.clone()).unwrap_or_default();
        let at_menu = |game: &_| {
            let mut setup = Setup::new(*game, 0);
            setup.set(OPEN_AT_SETTING, &title).ok().map(|()| Source::Game { setup, seed: None })
        };
        if let Some(source) = self.catalog.games().iter().find_map(at_menu) {
            self.start(Ok(source), None);
        }
    }
}

/// A page that is reloaded goes back to the shelf's cartridge, and to the editor if that was open.
pub(super) fn resume_after_reload(
    linked: Option<Single<&Machine, With<Session>>>,
    mut workshop: Workshop,
) {
    let place = platform::place_before_reload();
    let on_shelf = place.cartridge.filter(|&id| workshop.shelf.get().entry(id).is_some());
    let linked = linked.and_then(|machine| Cartridge::of(machine.setup()).cloned());
    match (on_shelf, linked) {
        (Some(id), _) if place.is_editing => workshop.open_editor(&Chosen::OnShelf(id)),
        (Some(id), _) => workshop.play_from_shelf(id),
        (None, Some(linked)) if place.is_editing => workshop.open_editor(&Chosen::Loose(linked)),
        (None, _) => {}
    }
}

/// Of several files, those with no header are taken for the others' modules.
pub(super) fn take_files(
    mut drops: ResMut<crate::files::DroppedCartridges>,
    mut screen: ResMut<CartridgesScreen>,
    mut workshop: Workshop,
) {
    let picked =
        screen.dialog.as_ref().and_then(platform::Dialog::answer).inspect(|_| screen.dialog = None);
    let paths: Vec<_> = drops.0.drain(..).chain(picked.into_iter().flatten()).collect();
    let read = |path: &String| {
        let setup = Cartridge::read(workshop.game()?, path, &LocalFiles)?;
        Ok::<_, String>((
            Cartridge::of(&setup).cloned().ok_or("it is empty")?,
            platform::IS_DESKTOP.then(|| path.clone()),
        ))
    };
    let mut found: Vec<_> = paths.iter().map(read).collect();
    let is_marked = |found: &Result<(Cartridge, _), _>| {
        found.as_ref().is_ok_and(|(cartridge, _)| cartridge.header().is_marked)
    };
    if found.iter().any(is_marked) {
        found.retain(is_marked);
    }
    let added = found.into_iter().fold(None, |last, found| workshop.add(found).or(last));
    if added.is_some() && !workshop.navigation.is_at_club() {
        workshop.show_menu(added);
    }
}

pub(super) fn follow_requests(
    current: Option<Single<(&Session, Ref<Machine>)>>,
    mut screen: ResMut<CartridgesScreen>,
    mut workshop: Workshop,
    mut ticks_seen: Local<u32>,
) {
    let Some((session, machine)) = current.as_deref() else {
        return workshop.bench.requests.clear();
    };
    // A machine that has been started, or reloaded, begins with a clean slate.
    if std::mem::replace(&mut *ticks_seen, machine.ticks()) > machine.ticks() || machine.is_added()
    {
        (workshop.bench.output, workshop.bench.error) = default();
    }
    if machine.is_added() && is_loose(session, &workshop) {
        workshop.bench.last_loose = Cartridge::of(machine.setup()).cloned();
    }
    let stays = workshop.bench.editor.is_some() || session.is_replay();
    for request in std::mem::take(&mut workshop.bench.requests) {
        match request {
            Request::Print(text) => {
                platform::print(&text);
                let output = &mut workshop.bench.output;
                *output += &text;
                output.drain(
                    ..output.ceil_char_boundary(output.len().saturating_sub(MAX_OUTPUT_BYTES)),
                );
            }
            Request::Fail(cause) if workshop.bench.editor.is_some() => {
                workshop.bench.error = Some(cause)
            }
            Request::Fail(cause) if stays => workshop.notices.post(cause),
            Request::Fail(cause) => {
                workshop.notices.post(cause);
                leave(&mut workshop, &mut screen, session, machine);
            }
            Request::Exit if !stays => leave(&mut workshop, &mut screen, session, machine),
            Request::OpenCartridge(title) if !session.is_replay() => {
                if let Some(id) = workshop.shelf.get().titled(&title).map(|entry| entry.id) {
                    workshop.play_from_shelf(id);
                }
            }
            _ => {}
        }
    }
}

fn is_loose(session: &Session, workshop: &Workshop) -> bool {
    let entry = workshop.bench.playing.and_then(|id| workshop.shelf.get().entry(id));
    matches!(session.source, Source::Loaded(_)) && entry.is_none()
}

fn leave(
    workshop: &mut Workshop,
    screen: &mut CartridgesScreen,
    session: &Session,
    machine: &Machine,
) {
    let loose = Cartridge::of(machine.setup()).filter(|_| is_loose(session, workshop));
    workshop.show_menu(workshop.bench.playing);
    // The console's menu does not have it, so the player is offered it again.
    if let Some(cartridge) = loose {
        screen.chosen = Some(Chosen::Loose(cartridge.clone()));
        workshop.navigation.open(Menu::Cartridges(Page::Cartridge));
    }
    if let (Source::Game { setup, .. }, Some(files)) = (&session.source, machine.setup().files()) {
        let (paths, stamps) =
            (files.paths().map(String::from).collect(), platform::stamp_files(files.paths()));
        workshop.bench.last_files =
            Some(LastFiles { asked: setup.clone(), paths, stamps, since_look: Duration::ZERO });
    }
}

/// A slip of the pen ends at the menu, and saving the fix must bring the cartridge back.
pub(super) fn watch_last_files(time: Res<Time<Real>>, mut workshop: Workshop) {
    let is_at_console = workshop.navigation.is_on_t3();
    let Some(last) = workshop.bench.last_files.as_mut().filter(|_| is_at_console) else {
        return workshop.bench.last_files = None;
    };
    last.since_look += time.delta();
    if last.since_look >= LOOK_EVERY {
        last.since_look = Duration::ZERO;
        let mut setup = last.asked.clone();
        if platform::stamp_files(last.paths.iter().map(String::as_str)) != last.stamps
            && setup.load(&LocalFiles).is_ok()
        {
            workshop.notices.clear();
            workshop.start(Ok(Source::Game { setup, seed: None }), None);
        }
    }
}
