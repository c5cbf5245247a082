//! Races the runs in a replay that is being watched.

use arcade_machine::{Machine, Run, RunRecorder, ScriptPlayer, Setup};

use crate::base::menu::PAUSE;
use crate::base::prelude::*;
use crate::play::ghosts::RacedRuns;
use crate::play::{REPLAY_OVER, RunningGame, Source, StartGame, restart_game};

/// The most ticks that are searched in one frame, so that the window stays responsive.
const TICKS_A_FRAME: u32 = 2000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PAUSE, add_rows)
        .add_systems(REPLAY_OVER, add_rows)
        .add_systems(Update, search_replay.in_set(CabinetSystems::Act));
}

/// A second, unseen playing of the replay, which collects its runs. It ends with the replay's entity.
#[derive(Component)]
struct RunSearch {
    machine: Machine,
    inputs: ScriptPlayer,
    ticks_left: u32,
    /// Runs that finish before this tick are ignored.
    from_tick: u32,
    recorder: RunRecorder,
    runs: Vec<Run>,
    /// The setup that starts on the course of the first run.
    first_course: Option<Setup>,
}

fn add_rows(
    mut page: ResMut<PageContent>,
    raced: Res<RacedRuns>,
    current: Single<(&RunningGame, Has<RunSearch>)>,
) {
    let (running, is_searching) = *current;
    if running.is_replay() && running.source.game().has_races() {
        let row = Row::new("Race it").on_accept(|world| race_open_replay(world, 0));
        page.add(if is_searching { row.with_text("looking for runs") } else { row }.at(5));
    } else if matches!(running.source, Source::Game { .. }) && !raced.0.is_empty() {
        let race_own = |world: &mut World| {
            world.resource_mut::<RacedRuns>().0.clear();
            world.resource_mut::<Menus>().close_all();
            restart_game(world);
        };
        page.add(Row::new("Race your own best").on_accept(race_own).at(15));
    }
}

/// Races the replay that is being watched, once its runs have been found. The race begins on the
/// course of the first run that finishes after `from_tick`.
pub(super) fn race_open_replay(world: &mut World, from_tick: u32) {
    let mut current = world.query_filtered::<(Entity, &RunningGame), Without<RunSearch>>();
    let Ok((entity, running)) = current.single(world) else { return };
    let Source::Replay(replay) = running.source.clone() else { return };
    world.entity_mut(entity).insert(RunSearch {
        from_tick,
        machine: Machine::new(replay.setup().clone()),
        inputs: replay.inputs(),
        ticks_left: replay.ticks(),
        recorder: default(),
        runs: vec![],
        first_course: None,
    });
}

impl RunSearch {
    fn advance(&mut self) {
        self.ticks_left -= 1;
        self.machine.tick(&self.inputs.next_input());
        let run = self.recorder.watch(&self.machine);
        let Some(run) = run.filter(|_| self.machine.ticks() > self.from_tick) else { return };
        self.runs.push(run);
        if let (None, Some(lap)) = (&self.first_course, self.machine.lap()) {
            let mut setup = Setup::new(self.machine.setup().game(), 0);
            let (key, value) = lap.setting;
            self.first_course = setup.set(key, value).ok().map(|()| setup);
        }
    }
}

fn search_replay(
    current: Single<(Entity, &mut RunSearch)>,
    mut raced: ResMut<RacedRuns>,
    mut menus: ResMut<Menus>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let (entity, mut search) = current.into_inner();
    for _ in 0..search.ticks_left.min(TICKS_A_FRAME) {
        search.advance();
    }
    if search.ticks_left > 0 {
        return;
    }
    commands.entity(entity).remove::<RunSearch>();
    let Some(setup) = search.first_course.take() else {
        return notices.post(
            "There is nothing to race. In this replay, no lone player finishes a level without \
             rewinding or slowing it."
                .into(),
        );
    };
    raced.0 = std::mem::take(&mut search.runs);
    menus.close_all();
    commands.queue(StartGame(Source::Game { setup, seed: None }));
}
