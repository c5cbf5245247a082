//! Adding cartridges, starting them, and what happens when they end.

use std::time::Duration;

use arcade_cartridge::{Breadboard, Cartridge};
use arcade_machine::{Machine, Request, Setup};

use super::shelf::Entry;
use super::{CartridgeId, Cartridges, Chosen, ending, host};
use crate::base::menu::{GAME_OVER, PAUSE};
use crate::base::platform::{Dialog, LocalFiles};
use crate::base::prelude::*;
use crate::play::club_requests::PlayCartridge;
use crate::play::{RunningGame, Source, StartGame};

const MAX_OUTPUT_BYTES: usize = 16 << 10;
/// The key of the setting that opens a console on its menu. Only some consoles have it.
const OPEN_AT_SETTING: &str = "menu";
const LOOK_EVERY: Duration = Duration::from_millis(300);

/// A cartridge from the disk that has stopped. It starts again when one of its files is saved.
pub(super) struct StoppedCartridge {
    asked: Setup,
    paths: Vec<String>,
    stamps: platform::FileStamps,
    since_look: Duration,
}

impl Cartridges<'_, '_> {
    fn start(&mut self, source: Result<Source, String>, id: Option<CartridgeId>) {
        match source {
            Ok(source) => {
                self.navigation.menus.close_all();
                self.state.playing = id;
                self.state.stopped = None;
                self.commands.queue(StartGame(source));
            }
            Err(cause) => self.notices.post(format!("That cartridge cannot be played: {cause}.")),
        }
    }

    pub(super) fn play(&mut self, cartridge: &Cartridge, id: Option<CartridgeId>) {
        self.start(self.game().and_then(|game| cartridge.setup(game)).map(Source::Loaded), id);
    }

    /// Returns a setup that is read from the file that `entry` was added from, if that still
    /// exists.
    pub(super) fn origin_of(&self, entry: &Entry) -> Option<Setup> {
        Cartridge::read(self.game().ok()?, entry.origin.as_ref()?, &LocalFiles).ok()
    }

    pub(crate) fn play_from_shelf(&mut self, id: CartridgeId) {
        let Some(entry) = self.shelf.get().entry(id).cloned() else { return };
        let Some(setup) = self.origin_of(&entry) else {
            return self.play(&entry.cartridge, Some(id));
        };
        // The shelf's copy is all that remains if the file is deleted, so it is updated if there is
        // room.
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
        let Entry { title, cartridge, .. } = self.shelf.get().entry(id)?;
        self.notices.confirm(format!("{title} is in {}.", home_of(cartridge)));
        Some(id)
    }

    /// Shows a cartridge that has just been added: in the T3's menu, or else by playing it.
    pub(super) fn show_added(&mut self, id: CartridgeId) {
        match self.shelf.get().entry(id).and_then(|entry| entry.cartridge.breadboard()) {
            Some(_) => self.play_from_shelf(id),
            None => self.show_console_menu(Some(id)),
        }
    }

    /// Opens the console's menu, at this cartridge if one is given.
    pub(super) fn show_console_menu(&mut self, id: Option<CartridgeId>) {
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

    /// Goes back to the cartridge that was open before a browser reloaded, and to its editor.
    pub(crate) fn resume(&mut self, id: Option<CartridgeId>, was_editing: bool) {
        let on_shelf = id.filter(|&id| self.shelf.get().entry(id).is_some());
        match (on_shelf, self.running_cartridge().cloned()) {
            (Some(id), _) if was_editing => self.open_editor(&Chosen::OnShelf(id)),
            (Some(id), _) => self.play_from_shelf(id),
            (None, Some(linked)) if was_editing => self.open_editor(&Chosen::Loose(linked)),
            (None, _) => {}
        }
    }

    /// Adds files to the shelf. If any has a cartridge header, those without one are assumed to be
    /// its modules or its data, and get no entries of their own.
    pub(crate) fn add_files(&mut self, paths: &[String]) {
        let read = |path: &String| {
            let setup = Cartridge::read(self.game()?, path, &LocalFiles)?;
            let cartridge = Cartridge::of(&setup).cloned().ok_or("it is empty")?;
            Ok::<_, String>((cartridge, platform::IS_DESKTOP.then(|| path.clone())))
        };
        let mut found: Vec<_> = paths.iter().map(read).collect();
        let is_marked = |found: &Result<(Cartridge, _), _>| {
            found.as_ref().is_ok_and(|(cartridge, _)| cartridge.has_header())
        };
        if found.iter().any(is_marked) {
            found.retain(is_marked);
        }
        let added = found.into_iter().fold(None, |last, found| self.add(found).or(last));
        if let Some(id) = added.filter(|_| !self.navigation.is_online()) {
            self.show_added(id);
        }
    }

    /// Says whether the running game is a cartridge that is not on the shelf.
    fn is_loose(&self, running: &RunningGame) -> bool {
        let entry = self.state.playing.and_then(|id| self.shelf.get().entry(id));
        matches!(running.source, Source::Loaded(_)) && entry.is_none()
    }

    fn print(&mut self, text: &str) {
        host::print(text);
        let output = &mut self.state.output;
        *output += text;
        let excess = output.len().saturating_sub(MAX_OUTPUT_BYTES);
        output.drain(..output.ceil_char_boundary(excess));
    }

    /// Goes from a T3 cartridge that has ended to the console's menu.
    fn leave(&mut self, running: &RunningGame, machine: &Machine) {
        let loose = Cartridge::of(machine.setup()).filter(|_| self.is_loose(running));
        self.show_console_menu(self.state.playing);
        // The console's menu lists only the shelf, so any other cartridge gets its own page, from
        // which it can be played again.
        if let Some(cartridge) = loose {
            self.choose(Chosen::Loose(cartridge.clone()));
        }
        if let (Source::Game { setup, .. }, Some(files)) =
            (&running.source, machine.setup().files())
        {
            self.state.stopped = Some(StoppedCartridge {
                asked: setup.clone(),
                paths: files.paths().map(String::from).collect(),
                stamps: platform::stamp_files(files.paths()),
                since_look: Duration::ZERO,
            });
        }
    }
}

/// Names the place where a cartridge of this kind is found once it is on the shelf.
pub(super) fn home_of(cartridge: &Cartridge) -> &'static str {
    if cartridge.breadboard().is_some() { "the launcher" } else { "the T3's menu" }
}

pub(super) fn take_picked_files(mut cartridges: Cartridges) {
    if let Some(paths) = cartridges.state.dialog.as_ref().and_then(Dialog::answer) {
        cartridges.state.dialog = None;
        cartridges.add_files(&paths);
    }
}

/// Plays a cartridge that another feature has found, such as one on a club's shelf.
pub(super) fn play_for_others(
    mut requests: MessageReader<PlayCartridge>,
    mut cartridges: Cartridges,
) {
    let Some(PlayCartridge { cartridge, save_key }) = requests.read().last() else { return };
    cartridges.close_editor();
    let mut ids = cartridges.shelf.get().entries().iter().map(|entry| entry.id);
    match ids.find(|id| Some(id.save_key()) == *save_key) {
        Some(id) => cartridges.play_from_shelf(id),
        None => cartridges.play(cartridge, None),
    }
}

/// Acts on what the open game asks about cartridges: to print, to stop, or to start one.
pub(super) fn follow_requests(
    current: Single<(&RunningGame, Ref<Machine>)>,
    mut cartridges: Cartridges,
    mut ticks_seen: Local<u32>,
) {
    let (running, machine) = &*current;
    // A machine that has been started or reloaded begins with no output.
    if std::mem::replace(&mut *ticks_seen, machine.ticks()) > machine.ticks() || machine.is_added()
    {
        cartridges.state.output.clear();
        cartridges.state.error = None;
    }
    if machine.is_added() && cartridges.is_loose(running) {
        cartridges.state.last_loose = Cartridge::of(machine.setup()).cloned();
    }
    let is_editing = cartridges.state.editor.is_some();
    let is_breadboard = Breadboard::of(machine.setup()).is_some();
    let has_ending_page = is_breadboard && !running.is_replay();
    let stays = is_editing || is_breadboard || running.is_replay();
    for request in &running.requests {
        match request {
            Request::Print(text) => cartridges.print(text),
            Request::Hint(hint) => cartridges.print(&format!("Hint: {hint}\n")),
            Request::Fail(cause) if is_editing => cartridges.state.error = Some(cause.clone()),
            Request::Fail(cause) if has_ending_page => {
                cartridges.state.error = Some(cause.clone());
                cartridges.navigation.menus.open(GAME_OVER);
            }
            Request::Fail(cause) => cartridges.notices.post(cause.clone()),
            Request::Exit if has_ending_page && cartridges.navigation.is_playing() => {
                let page = if ending::is_running(machine) { PAUSE } else { GAME_OVER };
                cartridges.navigation.menus.open(page);
            }
            Request::OpenCartridge(title) if !running.is_replay() => {
                if let Some(id) = cartridges.shelf.get().titled(title).map(|entry| entry.id) {
                    cartridges.play_from_shelf(id);
                }
            }
            _ => {}
        }
        if matches!(request, Request::Fail(_) | Request::Exit) && !stays {
            cartridges.leave(running, machine);
        }
    }
}

/// Starts a stopped cartridge again when one of its files is saved. An error returns the player to
/// the console's menu, and this lets them fix the file and carry on from there.
pub(super) fn watch_stopped_cartridge(time: Res<Time<Real>>, mut cartridges: Cartridges) {
    let is_at_console = cartridges.is_on_t3();
    let Some(last) = cartridges.state.stopped.as_mut().filter(|_| is_at_console) else {
        return cartridges.state.stopped = None;
    };
    last.since_look += time.delta();
    if last.since_look >= LOOK_EVERY {
        last.since_look = Duration::ZERO;
        let mut setup = last.asked.clone();
        if platform::stamp_files(last.paths.iter().map(String::as_str)) != last.stamps
            && setup.load(&LocalFiles).is_ok()
        {
            cartridges.notices.clear();
            cartridges.start(Ok(Source::Game { setup, seed: None }), None);
        }
    }
}
