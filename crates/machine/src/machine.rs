//! One running game.

use std::collections::VecDeque;

use arcade_devices::{LedMatrix, Piezo, Rgb, TickInput, Tone, VgaFramebuffer};
use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::registration::{Bookmarker, Seats, Summarizer};
use crate::state::StateRegistry;
use crate::{
    Assistance, Calendar, Caption, Chance, Clock, Draw, Export, GameApp, Ghost, Ids, Inputs, Lap,
    PlayedLevel, RacedGhost, Request, Requests, Scoreboard, Setup, Snapshot, SnapshotError, Tick,
    Viewer,
};

/// One seat's devices; a console need not have all three.
#[derive(Clone, Copy, Debug, Default)]
pub struct Devices<'a> {
    /// The LEDs, as last drawn.
    pub matrix: Option<&'a LedMatrix>,
    /// The screen, as last drawn.
    pub screen: Option<&'a VgaFramebuffer>,
    /// The buzzer.
    pub piezo: Option<&'a Piezo>,
}

impl<'a> Devices<'a> {
    /// Returns the LEDs' colours, or an empty slice if there is no matrix.
    pub fn leds(&self) -> &'a [Rgb] {
        self.matrix.map(LedMatrix::leds).unwrap_or_default()
    }

    /// Returns a hash of the screen's pixels, or else of the LEDs, or 0 if there is neither.
    pub fn picture_hash(&self) -> u64 {
        let of_screen = self.screen.map(VgaFramebuffer::pixel_hash);
        of_screen.or(self.matrix.map(LedMatrix::pixel_hash)).unwrap_or(0)
    }

    /// Returns the tone that is playing, or silence if there is no piezo.
    pub fn tone(&self) -> Tone {
        self.piezo.map(Piezo::tone).unwrap_or_default()
    }
}

/// A game in a world of its own. Dropping it leaves nothing behind.
#[derive(Component)]
pub struct Machine {
    pub(crate) world: World,
    registry: StateRegistry,
    /// The entity that holds each seat's devices.
    seats: Vec<Entity>,
    /// A hash of the setup, used to reject snapshots from a different setup.
    setup_hash: u64,
    /// The inputs that have been submitted but not yet taken, oldest first.
    pub(crate) submitted: VecDeque<TickInput>,
}

impl Machine {
    /// Builds the game's world. No tick has run yet.
    pub fn new(setup: Setup) -> Self {
        let plugin = setup.game().plugin;
        let setup_hash = hash_setup(&setup);
        let mut app = App::empty();
        app.add_schedule(strict_schedule(Tick))
            .add_schedule(strict_schedule(Draw))
            .init_resource::<StateRegistry>()
            .init_resource::<Seats>()
            .init_resource::<Caption>()
            .init_resource::<Requests>()
            .init_resource::<Viewer>()
            .init_resource::<RacedGhost>()
            .set_summary(|_| json!({}))
            .insert_state_resource(Clock::default())
            .insert_state_resource(Calendar::default())
            .insert_state_resource(Assistance::default())
            .insert_state_resource(Ids::default())
            .insert_state_resource(Inputs::default())
            .insert_state_resource(Chance::new(setup.seed()))
            .insert_resource(setup)
            .add_plugins(plugin);
        // `App` is not `Send`, so only its world is kept.
        let world = std::mem::take(app.world_mut());
        Self {
            registry: world.resource::<StateRegistry>().clone(),
            seats: world.resource::<Seats>().0.clone(),
            world,
            setup_hash,
            submitted: VecDeque::new(),
        }
    }

    /// Returns the setup that the machine was built from.
    pub fn setup(&self) -> &Setup {
        self.world.resource()
    }

    /// Returns how many ticks have run, which is also the number of the next one.
    pub fn ticks(&self) -> u32 {
        self.world.resource::<Clock>().ticks_begun
    }

    /// Advances the game by one tick.
    pub fn tick(&mut self, input: &TickInput) {
        let ticks = self.ticks().saturating_add(1);
        self.world.resource_mut::<Clock>().ticks_begun = ticks;
        self.world.resource_mut::<Inputs>().advance(input);
        self.world.resource_mut::<Calendar>().advance(input);
        self.world.resource_mut::<Assistance>().advance(input);
        self.world.resource_mut::<Requests>().0.clear();
        self.for_each_device(Piezo::advance);
        self.world.run_schedule(Tick);
        // Otherwise the record of removed components grows for ever.
        self.world.clear_trackers();
    }

    /// Repaints the displays and the caption from the present state.
    pub fn draw(&mut self) {
        self.for_each_device(|matrix: &mut LedMatrix| matrix.leds_mut().fill(Rgb::OFF));
        self.for_each_device(VgaFramebuffer::begin_frame);
        self.world.resource_mut::<Caption>().show("", "", &[]);
        self.world.run_schedule(Draw);
        self.for_each_device(VgaFramebuffer::end_frame);
        // In a match, the other players have computers of their own, and need no controls here.
        if self.world.resource::<Viewer>().0.is_some() {
            self.world.resource_mut::<Caption>().players = 1;
        }
    }

    /// Makes the machine draw only this seat's view from now on; see [`Viewer`].
    pub fn set_viewer(&mut self, seat: usize) {
        self.world.insert_resource(Viewer(Some(seat)));
    }

    /// Ticks, then draws.
    pub fn step(&mut self, input: &TickInput) {
        self.tick(input);
        self.draw();
    }

    /// Returns how many seats have devices.
    pub fn seats(&self) -> usize {
        self.seats.len()
    }

    /// Returns the devices of `seat`. They are all `None` if there is no such seat.
    pub fn devices(&self, seat: usize) -> Devices<'_> {
        let Some(&entity) = self.seats.get(seat) else {
            return Devices::default();
        };
        let entity = self.world.entity(entity);
        Devices { matrix: entity.get(), screen: entity.get(), piezo: entity.get() }
    }

    /// Returns how many players look at the first seat's devices. That is all of them if no other
    /// seat has devices.
    pub fn players_at_first_seat(&self) -> usize {
        if self.seats() == 1 { self.caption().players.max(1) } else { 1 }
    }

    /// Returns the caption, as last drawn.
    pub fn caption(&self) -> &Caption {
        self.world.resource()
    }

    /// Returns the requests that the game made on the last tick.
    pub fn requests(&self) -> &[Request] {
        &self.world.resource::<Requests>().0
    }

    /// Returns the game's JSON summary of its state, with keys in alphabetical order.
    pub fn summary(&self) -> Value {
        let mut summary = (self.world.resource::<Summarizer>().0)(&self.world);
        // Any crate in the program can switch serde_json to insertion order, and so change digests.
        summary.sort_all_objects();
        summary
    }

    /// Returns the date and time, as the game knows them.
    pub fn calendar(&self) -> Calendar {
        *self.world.resource()
    }

    /// Returns whether the current attempt has been rewound, loaded or slowed.
    pub fn assistance(&self) -> Assistance {
        *self.world.resource()
    }

    /// Returns the results so far, if the game keeps them.
    pub fn scoreboard(&self) -> Option<Scoreboard> {
        self.setup().game().scoreboard.map(|scoreboard| scoreboard(&self.world))
    }

    /// Returns the timed run that the game is in, if any.
    pub fn lap(&self) -> Option<Lap<'_>> {
        self.setup().game().lap?(&self.world)
    }

    /// Returns the ghost that the game draws beside its player.
    pub fn ghost(&self) -> Option<&Ghost> {
        self.world.resource::<RacedGhost>().0.as_ref()
    }

    /// Sets [`Self::ghost`].
    pub fn set_ghost(&mut self, ghost: Option<Ghost>) {
        self.world.insert_resource(RacedGhost(ghost));
    }

    /// Returns the level that is being played, if the game has a [`crate::LevelKit`].
    pub fn level(&self) -> Option<PlayedLevel<'_>> {
        (self.setup().game().levels?.being_played)(&self.world)
    }

    /// Returns the bytes of the game's export with this name, if it has one.
    pub fn export(&self, name: &str) -> Option<Vec<u8>> {
        let is_named = |export: &&Export| export.name.eq_ignore_ascii_case(name);
        Some((self.setup().game().exports.iter().find(is_named)?.write)(&self.world))
    }

    /// Returns settings that restart the game near where it is now. The list is empty if the game
    /// has no bookmarks.
    pub fn bookmark(&self) -> Vec<(&'static str, String)> {
        self.world
            .get_resource::<Bookmarker>()
            .map(|bookmarker| (bookmarker.0)(&self.world))
            .unwrap_or_default()
    }

    /// Returns a hash of the whole state. Hashes are comparable between machines of the same build,
    /// on any platform.
    pub fn state_hash(&self) -> u64 {
        xxh3_64(&self.registry.save(&self.world))
    }

    /// Copies the whole state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { setup_hash: self.setup_hash, bytes: self.registry.save(&self.world) }
    }

    /// Restores the state in `snapshot`. The displays are updated by the next [`Self::draw`].
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        if snapshot.setup_hash != self.setup_hash {
            return Err(SnapshotError);
        }
        self.world.resource_mut::<Requests>().0.clear();
        self.registry.load(&mut self.world, &snapshot.bytes).ok_or(SnapshotError)
    }

    fn for_each_device<D>(&mut self, visit: impl Fn(&mut D))
    where
        D: Component<Mutability = bevy_ecs::component::Mutable>,
    {
        for &entity in &self.seats {
            if let Some(mut device) = self.world.get_mut::<D>(entity) {
                visit(&mut device);
            }
        }
    }
}

/// Hashes everything in the setup except the seed, which affects only the state.
fn hash_setup(setup: &Setup) -> u64 {
    let files = setup.content.as_ref().map_or(0, |content| content.hash);
    let id = setup.game().id;
    let rules = setup.rules_version;
    let is_online = setup.venue().is_some();
    xxh3_64(format!("{id} {rules} {:?} {files} {is_online}", setup.settings).as_bytes())
}

/// Creates a single-threaded schedule in which an ambiguous order of systems is an error.
fn strict_schedule(label: impl ScheduleLabel) -> Schedule {
    let mut schedule = Schedule::new(label);
    let settings =
        ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
    schedule.set_executor(SingleThreadedExecutor::new()).set_build_settings(settings);
    schedule
}
