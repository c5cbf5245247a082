//! The launcher's live previews: every game, replaying its own demo.

use arcade_devices::TICKS_PER_SECOND;
use arcade_machine::{Catalog, Game, Machine, Pacer, Script, ScriptPlayer, Setup};
use bevy::prelude::*;

use crate::CabinetSystems;
use crate::navigation::Navigation;
use crate::rest::Rest;

/// A demo starts again this long after its last input.
const ENCORE_TICKS: u32 = 3 * TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (keep_previews, run_previews).chain().in_set(CabinetSystems::RunMachines),
    );
}

#[derive(Component)]
pub(crate) struct Preview {
    /// The game's index in the catalog.
    pub(crate) card: usize,
    player: ScriptPlayer,
    length_ticks: u32,
    pacer: Pacer,
}

fn preview(card: usize, game: Game) -> impl Bundle {
    let script = Script::parse(game.demo.as_bytes()).unwrap_or_default();
    let length_ticks =
        script.last_tick().map_or(u32::MAX, |tick| tick.saturating_add(ENCORE_TICKS));
    let preview = Preview { card, player: script.play(), length_ticks, pacer: Pacer::default() };
    (preview, Machine::new(Setup::new(game, 0)))
}

fn keep_previews(
    mut commands: Commands,
    catalog: Res<Catalog>,
    navigation: Res<Navigation>,
    previews: Query<(Entity, &Preview, &Machine)>,
    mut attraction: Local<Option<usize>>,
) {
    let is_new = std::mem::replace(&mut *attraction, navigation.attraction) != *attraction;
    if !navigation.is_in_game() {
        // Starting a game takes a while, so each frame starts only one: the nearest to the chosen card.
        let is_running = |card| previews.iter().any(|(_, preview, _)| preview.card == card);
        let missing = (0..catalog.games().len()).filter(|&card| !is_running(card));
        if let Some(card) = missing.min_by_key(|card| card.abs_diff(navigation.selected_card)) {
            commands.spawn(preview(card, catalog.games()[card]));
        }
    }
    for (entity, running, machine) in &previews {
        if navigation.is_in_game() {
            commands.entity(entity).despawn();
        } else if machine.ticks() >= running.length_ticks
            || is_new && *attraction == Some(running.card)
        {
            commands.entity(entity).insert(preview(running.card, machine.setup().game()));
        }
    }
}

fn run_previews(
    (time, rest, navigation): (Res<Time<Real>>, Res<Rest>, Res<Navigation>),
    mut previews: Query<(&mut Preview, &mut Machine)>,
) {
    for (mut preview, mut machine) in &mut previews {
        if rest.is_asleep || navigation.attraction.is_some_and(|card| card != preview.card) {
            continue;
        }
        let due = preview.pacer.ticks_due(time.delta());
        (0..due).for_each(|_| machine.tick(&preview.player.next_input()));
        if due > 0 {
            machine.draw();
        }
    }
}
