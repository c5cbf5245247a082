//! Watching a replay: pause, speed and seeking.

use arcade_devices::TICKS_PER_SECOND;
use arcade_machine::{Machine, Playback, Replay, Snapshot};
use bevy::prelude::*;

use super::Session;
use crate::cartridges::Bench;
use crate::navigation::{Action, Menu, Navigation, ReplayOrder};
use crate::notices::Notices;
use crate::{CabinetSystems, SharedOutcome};

const SPEED_PERCENTS: [u32; 6] = [25, 50, 100, 200, 400, 800];
const SKIP_TICKS: u32 = 5 * TICKS_PER_SECOND;
const MAX_KEYFRAMES: u32 = 64;
/// A seek takes as many frames as it needs, so that the window keeps answering.
pub(super) const SEEK_TICKS_A_FRAME: u32 = 600;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (obey, watch).chain().in_set(CabinetSystems::RunMachines));
}

#[derive(Component)]
pub(crate) struct Viewer {
    replay: Replay,
    playback: Playback,
    pub(crate) is_paused: bool,
    pub(crate) speed_percent: u32,
    /// The tick that is being sought.
    target: Option<u32>,
    /// Evenly spaced from tick 0. A cartridge has none, and goes back by starting again.
    keyframes: Vec<(Snapshot, Playback)>,
}

impl Viewer {
    pub(super) fn start(replay: &Replay) -> (Machine, Self) {
        let (machine, playback) = replay.start();
        let (replay, keyframes) = (replay.clone(), vec![]);
        let viewer = Self {
            replay,
            playback,
            is_paused: false,
            speed_percent: 100,
            target: None,
            keyframes,
        };
        (machine, viewer)
    }

    pub(crate) fn length(&self) -> u32 {
        self.replay.ticks()
    }

    /// The tick that is shown, or soon will be.
    pub(crate) fn position(&self, machine: &Machine) -> u32 {
        self.target.unwrap_or(machine.ticks())
    }

    pub(crate) fn is_still(&self) -> bool {
        self.is_paused && self.target.is_none()
    }

    fn keyframe_ticks(&self) -> u32 {
        SKIP_TICKS.max(self.length() / MAX_KEYFRAMES)
    }

    fn seek(&mut self, machine: &mut Machine, tick: u32) {
        let tick = *self.target.insert(tick.min(self.length()));
        let submitted = machine.ticks() + machine.backlog() as u32;
        let index = (tick / self.keyframe_ticks()).min(self.keyframes.len().max(1) as u32 - 1);
        if (index * self.keyframe_ticks()..=tick).contains(&submitted) {
            return;
        }
        match self.keyframes.get(index as usize) {
            Some((snapshot, playback)) if machine.restore(snapshot).is_ok() => {
                self.playback = playback.clone()
            }
            _ => (*machine, self.playback) = self.replay.start(),
        }
        machine.draw();
    }

    fn keep_keyframe(&mut self, machine: &Machine) {
        let is_due = machine.ticks() == self.keyframes.len() as u32 * self.keyframe_ticks();
        if is_due && machine.has_snapshots() {
            self.keyframes.push((machine.snapshot(), self.playback.clone()));
        }
    }
}

fn obey(mut actions: MessageReader<Action>, current: Single<(&mut Viewer, &mut Machine)>) {
    let (mut viewer, mut machine) = current.into_inner();
    for action in actions.read() {
        let Action::Replay(order) = *action else { continue };
        let position = viewer.position(&machine);
        match order {
            ReplayOrder::PlayOrPause if position == viewer.length() => {
                viewer.is_paused = false;
                viewer.seek(&mut machine, 0);
            }
            ReplayOrder::PlayOrPause => viewer.is_paused ^= true,
            ReplayOrder::Speed(step) => {
                let now = SPEED_PERCENTS.partition_point(|&speed| speed < viewer.speed_percent);
                let next = now.saturating_add_signed(step.into()).min(SPEED_PERCENTS.len() - 1);
                viewer.speed_percent = SPEED_PERCENTS[next];
            }
            ReplayOrder::Skip(way) => {
                let by = i32::from(way) * SKIP_TICKS as i32;
                viewer.seek(&mut machine, position.saturating_add_signed(by))
            }
            ReplayOrder::Seek(tick) => viewer.seek(&mut machine, tick),
        }
    }
}

fn watch(
    time: Res<Time<Real>>,
    (mut navigation, mut notices): (ResMut<Navigation>, ResMut<Notices>),
    (mut bench, outcome): (ResMut<Bench>, Res<SharedOutcome>),
    current: Single<(&mut Session, &mut Viewer, &mut Machine)>,
) {
    let (mut session, mut viewer, mut machine) = current.into_inner();
    let is_running = navigation.is_playing() && !viewer.is_paused && viewer.target.is_none();
    let paced = session.ticks_due(is_running, time.delta(), viewer.speed_percent);
    let backlog = machine.backlog() as u32;
    let sought = viewer.target.map(|target| target.saturating_sub(machine.ticks() + backlog));
    let mut due = sought.unwrap_or(paced).min(SEEK_TICKS_A_FRAME.saturating_sub(backlog));
    let mut ticks_run = 0;
    while due > 0 || machine.backlog() > 0 {
        if due > 0 {
            viewer.keep_keyframe(&machine);
            viewer.playback.submit(&mut machine);
        }
        due = due.saturating_sub(1);
        let Some(input) = viewer.playback.step_answered(&mut machine) else {
            if due == 0 { break } else { continue }
        };
        bench.hear(&machine);
        session.show_tick(if sought.is_some() { 0 } else { ticks_run }, &input, &machine);
        ticks_run += 1;
    }
    viewer.target.take_if(|target| machine.ticks() >= *target);
    session.is_silent = !is_running;
    if machine.caption().hides_buttons {
        session.shown_buttons = default();
    }
    let Some(verdict) = viewer.playback.verdict(&machine).filter(|_| is_running) else { return };
    viewer.is_paused = true;
    navigation.open(Menu::ReplayOver);
    if let Err(error) = verdict {
        notices.post(format!("This is not the recorded game: {error}."));
        outcome.lock().replay_error = Some(error);
    }
}
