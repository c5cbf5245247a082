//! The launcher's live previews, in which every game plays its own demo.

use std::ops::Range;

use arcade_devices::TICKS_PER_SECOND;
use arcade_machine::{Catalog, Machine, Pacer, Request, Script, ScriptPlayer, Setup};
use bevy::ecs::system::SystemParam;

use super::ChosenCard;
use super::cards::{Card, CardKind, Cards};
use crate::base::levels::Levels;
use crate::base::prelude::*;
use crate::base::screen::{Asleep, Slide};
use crate::features::cartridges::Shelf;
use crate::features::club::ClubConnection;
use crate::play::Featured;

/// How many ticks after its last input a demo starts again.
const ENCORE_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// The presses for the preview of a cartridge or a player's level, which has no demo of its own.
const PLAYERS_WORK_DEMO: &str = include_str!("../../../../../assets/cartridges/preview.inputs");
/// Each cartridge needs an interpreter, so only the small cards this near to the chosen one have a preview.
const NEAR_CARDS: usize = 4;
/// The most ticks that a cartridge's preview may be behind. Past that, it slows down.
const MAX_BACKLOG: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let run = (keep_previews, run_previews).chain();
    app.add_systems(Update, run.in_set(CabinetSystems::RunMachines));
}

#[derive(Component)]
pub(crate) struct Preview {
    /// The index of the game's card.
    pub(crate) card: usize,
    player: ScriptPlayer,
    length_ticks: u32,
    pacer: Pacer,
}

/// All that a card's preview can be loaded from.
#[derive(SystemParam)]
struct Sources<'w> {
    catalog: Res<'w, Catalog>,
    cards: Res<'w, Cards>,
    shelf: Res<'w, Stored<Shelf>>,
    levels: Res<'w, Stored<Levels>>,
    club: NonSendMut<'w, ClubConnection>,
}

impl Sources<'_> {
    /// Returns the setup that a card shows, or why it shows none. It returns `None` while the club
    /// has yet to send it.
    fn setup(&mut self, card: &Card) -> Option<Result<Setup, String>> {
        match card.kind {
            CardKind::Game(_) => Some(Ok(Setup::new(card.game, 0))),
            CardKind::Cartridge(id) => Some(self.shelf.get().entry(id)?.cartridge.setup(card.game)),
            CardKind::Level(id) => Some(self.levels.get().find(id)?.setup(&self.catalog)),
            CardKind::AtClub(id) => self.club.fetch_item(id),
            CardKind::GoOn | CardKind::MakeAGame => None,
        }
    }

    /// Starts a card's preview. What cannot be loaded, such as an unfinished level, gets the demo of
    /// its game instead.
    fn start(&mut self, index: usize) -> Option<impl Bundle + use<>> {
        let card = self.cards.0.get(index)?.clone();
        let (setup, demo) = match (self.setup(&card)?, card.kind) {
            (Err(_), _) | (_, CardKind::Game(_)) => (Setup::new(card.game, 0), card.game.demo),
            (Ok(setup), _) => (setup, PLAYERS_WORK_DEMO),
        };
        let script = Script::parse(demo.as_bytes()).unwrap_or_default();
        let length_ticks =
            script.last_tick().map_or(u32::MAX, |tick| tick.saturating_add(ENCORE_TICKS));
        let preview =
            Preview { card: index, player: script.play(), length_ticks, pacer: Pacer::default() };
        Some((preview, Machine::new(setup)))
    }
}

/// Returns the cards that may be in view, nearest to the chosen one first.
fn wanted_previews(cards: &Cards, screen: Screen, chosen: usize) -> Vec<usize> {
    if let Screen::Attract(Slide::Demo(game)) = screen {
        return vec![game];
    }
    let shown = |games: Range<usize>| if games.contains(&chosen) { chosen } else { games.start };
    let small = cards.small();
    let focus = chosen.max(small.start);
    let near = small.filter(|index| index.abs_diff(focus) <= NEAR_CARDS);
    let mut wanted: Vec<_> = cards.large().into_iter().map(shown).chain(near).collect();
    wanted.sort_by_key(|index| index.abs_diff(chosen));
    wanted
}

/// Starts each preview, starts it again at its end, and drops them all while a game is open.
fn keep_previews(
    mut commands: Commands,
    mut sources: Sources,
    navigation: Navigation,
    chosen: Res<ChosenCard>,
    previews: Query<(Entity, &Preview, &Machine, Has<Featured>)>,
    mut last_screen: Local<Screen>,
) {
    let screen = navigation.screen();
    let is_new_screen = std::mem::replace(&mut *last_screen, screen) != screen;
    if navigation.is_in_game() {
        return previews.iter().for_each(|(entity, ..)| commands.entity(entity).despawn());
    }
    let wanted = wanted_previews(&sources.cards, screen, chosen.0);
    // Starting a game is slow, so each frame starts only one.
    let is_running = |index| previews.iter().any(|(_, preview, ..)| preview.card == index);
    let mut missing = wanted.iter().filter(|&&index| !is_running(index));
    if let Some(preview) = missing.find_map(|&index| sources.start(index)) {
        commands.spawn(preview);
    }
    for (entity, running, machine, is_featured) in &previews {
        let mut entity = commands.entity(entity);
        let is_game = running.card < sources.catalog.games().len();
        let is_outdated = sources.cards.is_changed() && !is_game;
        if is_outdated || !wanted.contains(&running.card) {
            entity.despawn();
            continue;
        }
        let starts_demo = is_new_screen && screen == Screen::Attract(Slide::Demo(running.card));
        if (starts_demo || machine.ticks() >= running.length_ticks)
            && let Some(preview) = sources.start(running.card)
        {
            entity.insert(preview);
        }
        if running.card == wanted[0] {
            entity.insert_if_new(Featured);
        } else if is_featured {
            entity.remove::<Featured>();
        }
    }
}

fn run_previews(
    time: Res<Time<Real>>,
    asleep: Res<Asleep>,
    screen: Res<State<Screen>>,
    mut previews: Query<(&mut Preview, &mut Machine)>,
) {
    for (mut preview, mut machine) in &mut previews {
        let is_seen =
            [Screen::Launcher, Screen::Attract(Slide::Demo(preview.card))].contains(&screen);
        if asleep.0 || !is_seen {
            continue;
        }
        let due = preview.pacer.ticks_due(time.delta());
        if due == 0 {
            continue;
        }
        let ticks_before = machine.ticks();
        if machine.has_snapshots() {
            (0..due).for_each(|_| machine.tick(&preview.player.next_input()));
        } else {
            preview.run_cartridge(&mut machine, due);
        }
        if machine.ticks() > ticks_before {
            machine.draw();
        }
    }
}

impl Preview {
    /// Runs the ticks that were asked for on earlier frames, and asks for `due` more. In this order
    /// the launcher does not have to wait for the interpreter.
    fn run_cartridge(&mut self, machine: &mut Machine, due: u32) {
        while let Some(input) = machine.take_answered() {
            machine.tick(&input);
            for request in machine.requests() {
                match request {
                    Request::GameOver(_) => self.length_ticks = machine.ticks() + ENCORE_TICKS,
                    // It would only fail again.
                    Request::Fail(_) => self.length_ticks = u32::MAX,
                    _ => {}
                }
            }
        }
        for _ in 0..MAX_BACKLOG.saturating_sub(machine.backlog()).min(due as usize) {
            machine.submit(self.player.next_input());
        }
    }
}
