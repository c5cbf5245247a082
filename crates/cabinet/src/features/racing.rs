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
        let row = Row::new("Race it").on_accept(|world| run_once(world, begin_search));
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

fn begin_search(
    current: Single<(Entity, &RunningGame), Without<RunSearch>>,
    mut commands: Commands,
) {
    let (entity, running) = *current;
    let Source::Replay(replay) = &running.source else { return };
    commands.entity(entity).insert(RunSearch {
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
        let Some(run) = self.recorder.watch(&self.machine) else { return };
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
