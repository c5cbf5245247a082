//! Save states, one for each game.
//!
//! A snapshot works only in the build that made it, so a state is stored as the game's replay so
//! far. Until the arcade closes, a snapshot is kept in memory too, and that loads at once.

use std::collections::BTreeMap;
use std::io;

use arcade_machine::{Catalog, Game, Machine, Playback, Recording, Replay, Snapshot};
use bevy::ecs::system::SystemParam;

use super::RunningGame;
use super::reload::FileWatch;
use super::timeline::Timeline;
use super::viewer::SEEK_TICKS_A_FRAME;
use crate::base::prelude::*;
use crate::base::{files, menu};

pub(crate) const SAVE_STATE: Shortcut = Shortcut {
    name: "save-state",
    title: "Save state",
    order: 10,
    key: KeyCode::F3,
    pad_button: None,
    works_in_kiosk: true,
    action: |world| with_param::<SaveStates>(world, |states| states.attempt(SaveStates::save)),
};
pub(crate) const LOAD_STATE: Shortcut = Shortcut {
    name: "load-state",
    title: "Load state",
    order: 11,
    key: KeyCode::F4,
    action: |world| with_param::<SaveStates>(world, |states| states.attempt(SaveStates::load)),
    ..SAVE_STATE
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Snapshots>()
        .add_shortcut(&SAVE_STATE)
        .add_shortcut(&LOAD_STATE)
        .add_systems(menu::SAVE_AND_SHARE, list_rows.run_if(in_state(Screen::LocalGame)))
        .add_systems(Update, catch_up.in_set(CabinetSystems::Act));
}

/// The states that were saved since the arcade opened, by game id.
#[derive(Resource, Default)]
pub(crate) struct Snapshots(pub(crate) BTreeMap<&'static str, (Recording, Snapshot)>);

/// Returns the name of the file that holds a game's state.
pub(crate) fn state_name(game: Game) -> String {
    format!("state-{}", files::name_for(game, "replay"))
}

fn list_rows(mut page: ResMut<PageContent>, machine: Single<&Machine, With<RunningGame>>) {
    for shortcut in [SAVE_STATE, LOAD_STATE].iter().filter(|_| machine.has_snapshots()) {
        page.add(shortcut.row(shortcut.title));
    }
}

type OpenGame = (&'static mut RunningGame, &'static mut Machine, Option<&'static mut FileWatch>);

#[derive(SystemParam)]
struct SaveStates<'w, 's> {
    catalog: Res<'w, Catalog>,
    saves: Res<'w, Saves>,
    snapshots: ResMut<'w, Snapshots>,
    notices: ResMut<'w, Notices>,
    menus: ResMut<'w, Menus>,
    game: Query<'w, 's, OpenGame>,
}

impl SaveStates<'_, '_> {
    /// Saves or loads with `action` if the open game allows it, and tells the player how it went.
    fn attempt(&mut self, action: fn(&mut Self) -> Result<&'static str, String>) {
        let Ok((running, machine, _)) = self.game.single() else { return };
        if running.timeline.is_none() || !machine.has_snapshots() {
            let refusal = "Cartridges, replays and games at a club have no save states.";
            self.notices.confirm(refusal.into());
        } else if running.catching_up.is_none() {
            match action(self) {
                Ok(news) => {
                    self.menus.close_all();
                    self.notices.flash(news.into());
                }
                Err(problem) => self.notices.post(problem),
            }
        }
    }

    fn save(&mut self) -> Result<&'static str, String> {
        let (running, machine, _) = self.game.single().expect("a game is open");
        let recording = running.recording().expect("it is played on this computer");
        let game = machine.setup().game();
        self.snapshots.0.insert(game.id, (recording.clone(), machine.snapshot()));
        let text = recording.replay().to_text().map_err(io::Error::other);
        text.and_then(|text| self.saves.store().write(&state_name(game), &text))
            .map_err(|cause| format!("The state is kept only until the arcade closes: {cause}."))?;
        Ok("State saved.")
    }

    fn load(&mut self) -> Result<&'static str, String> {
        let game = self.game.single().expect("a game is open").1.setup().game();
        let (loaded, recording, playback) = self.find(game)?;
        let (mut running, mut machine, watch) = self.game.single_mut().expect("a game is open");
        *machine = loaded;
        machine.draw();
        running.timeline = Some(Timeline::new(recording));
        running.catching_up = playback;
        running.has_gone_back = true;
        watch.into_iter().for_each(|mut watch| *watch = default());
        Ok("State loaded. The game in play sets no record.")
    }

    /// Returns the saved state's machine and recording. A state that is read from its file also has
    /// a playback, which must still be run to reach the saved position.
    fn find(&self, game: Game) -> Result<(Machine, Recording, Option<Playback>), String> {
        let refuse =
            |cause: &dyn std::fmt::Display| format!("The state cannot be loaded: {cause}.");
        if let Some((recording, snapshot)) = self.snapshots.0.get(game.id) {
            let mut machine = Machine::new(recording.replay().setup().clone());
            machine.restore(snapshot).map_err(|error| refuse(&error))?;
            return Ok((machine, recording.clone(), None));
        }
        let bytes = self.saves.store().read(&state_name(game)).map_err(|error| refuse(&error))?;
        let bytes = bytes.ok_or_else(|| format!("{} has no saved state yet.", game.title))?;
        let replay = Replay::parse(&bytes, &self.catalog).map_err(|error| refuse(&error))?;
        if replay.setup().game().id != game.id {
            return Err(refuse(&"it is of another game"));
        }
        let (machine, playback) = replay.start();
        Ok((machine, Recording::new(replay.setup().clone()), Some(playback)))
    }
}

/// Fast-forwards through a stored state's replay, up to where the player takes over.
fn catch_up(mut notices: ResMut<Notices>, current: Single<(&mut RunningGame, &mut Machine)>) {
    let (mut running, mut machine) = current.into_inner();
    let RunningGame { catching_up: Some(playback), timeline: Some(timeline), .. } = &mut *running
    else {
        return;
    };
    for _ in 0..SEEK_TICKS_A_FRAME {
        if let Some(verdict) = playback.verdict(&machine) {
            if let Err(error) = verdict {
                notices.post(format!("This is not the game that was saved: {error}."));
            }
            running.catching_up = None;
            return;
        }
        let input = playback.step(&mut machine);
        timeline.record(&input, &machine);
    }
}
