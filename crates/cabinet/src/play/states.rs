//! Save states, one for each game.
//!
//! A snapshot fits only the build that made it, so what is stored is the game's replay so far.
//! Until the arcade closes, the snapshot is kept too, and loads at once.

use std::collections::BTreeMap;
use std::io;

use arcade_machine::{Catalog, Game, Machine, Playback, Recording, Replay, Snapshot};
use bevy::prelude::*;

use super::Session;
use super::reload::Watch;
use super::timeline::Timeline;
use super::viewer::SEEK_TICKS_A_FRAME;
use crate::CabinetSystems;
use crate::navigation::{Action, Navigation};
use crate::notices::Notices;
use crate::save::Saves;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<QuickStates>().add_systems(
        Update,
        (save_or_load, catch_up)
            .chain()
            .in_set(CabinetSystems::Act)
            .before(super::session::switch_session),
    );
}

/// By game id.
#[derive(Resource, Default)]
pub(crate) struct QuickStates(BTreeMap<&'static str, (Recording, Snapshot)>);

impl QuickStates {
    /// Drops the copy of a game's state, whose file has been replaced.
    pub(crate) fn forget(&mut self, game: &str) {
        self.0.remove(game);
    }
}

/// In the store.
pub(crate) fn state_name(game: Game) -> String {
    format!("state-{}.replay", game.id.replace('/', "-"))
}

fn save_or_load(
    mut actions: MessageReader<Action>,
    (catalog, saves): (Res<Catalog>, Res<Saves>),
    (mut quick, mut notices): (ResMut<QuickStates>, ResMut<Notices>),
    mut navigation: ResMut<Navigation>,
    mut current: Option<Single<(&mut Session, &mut Machine, Option<&mut Watch>)>>,
) {
    for &action in actions.read() {
        let (Action::SaveState | Action::LoadState, Some(current)) = (action, &mut current) else {
            continue;
        };
        let (session, machine, watch) = &mut **current;
        let timeline = session.timeline.as_ref().filter(|_| machine.has_snapshots());
        let Some(timeline) = timeline else {
            notices.confirm("Cartridges, replays and games at a club have no save states.".into());
            continue;
        };
        if session.catching_up.is_some() {
            continue;
        }
        let outcome = if action == Action::SaveState {
            save(&timeline.recording, machine, &mut quick, &saves)
        } else {
            find(machine.setup().game(), &quick, &catalog, &saves).map(|found| {
                (**machine, session.timeline, session.catching_up) = found;
                session.has_gone_back = true;
                session.is_recording = false;
                watch.iter_mut().for_each(|watch| **watch = default());
                "State loaded. The game in play sets no record."
            })
        };
        navigation.close_menus();
        match outcome {
            Ok(news) => notices.flash(news.into()),
            Err(problem) => notices.post(problem),
        }
    }
}

fn save(
    recording: &Recording,
    machine: &Machine,
    quick: &mut QuickStates,
    saves: &Saves,
) -> Result<&'static str, String> {
    let game = machine.setup().game();
    quick.0.insert(game.id, (recording.clone(), machine.snapshot()));
    let text = recording.replay().to_text().map_err(io::Error::other);
    let stored = text.and_then(|text| saves.store().write(&state_name(game), &text));
    stored
        .map(|()| "State saved.")
        .map_err(|cause| format!("The state is kept only until the arcade closes: {cause}."))
}

fn find(
    game: Game,
    quick: &QuickStates,
    catalog: &Catalog,
    saves: &Saves,
) -> Result<(Machine, Option<Timeline>, Option<Playback>), String> {
    let refuse = |cause: &dyn std::fmt::Display| format!("The state cannot be loaded: {cause}.");
    let (mut machine, recording, playback) = match quick.0.get(game.id) {
        Some((recording, snapshot)) => {
            let mut machine = Machine::new(recording.replay().setup().clone());
            machine.restore(snapshot).map_err(|error| refuse(&error))?;
            (machine, recording.clone(), None)
        }
        None => {
            let bytes = saves.store().read(&state_name(game)).map_err(|error| refuse(&error))?;
            let bytes = bytes.ok_or_else(|| format!("{} has no saved state yet.", game.title))?;
            let replay = Replay::parse(&bytes, catalog).map_err(|error| refuse(&error))?;
            if replay.setup().game().id != game.id {
                return Err(refuse(&"it is of another game"));
            }
            let (machine, playback) = replay.start();
            (machine, Recording::new(replay.setup().clone()), Some(playback))
        }
    };
    machine.draw();
    Ok((machine, Some(Timeline::new(recording)), playback))
}

/// Plays a stored state's replay, as fast as it goes, up to where the player takes over.
fn catch_up(mut notices: ResMut<Notices>, current: Single<(&mut Session, &mut Machine)>) {
    let (mut session, mut machine) = current.into_inner();
    let Session { catching_up: Some(playback), timeline: Some(timeline), .. } = &mut *session
    else {
        return;
    };
    for _ in 0..SEEK_TICKS_A_FRAME {
        if let Some(verdict) = playback.verdict(&machine) {
            if let Err(error) = verdict {
                notices.post(format!("This is not the game that was saved: {error}."));
            }
            return session.catching_up = None;
        }
        let input = playback.step(&mut machine);
        timeline.record(&input, &machine);
    }
}
