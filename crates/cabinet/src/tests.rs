//! The cabinet without a window, driven by the events that a keyboard and a gamepad send.

use std::time::Duration;

use arcade_devices::{Button, LedLayout, LedMatrix, Rgb};
use arcade_machine::{
    Console, Draw, Game, GameApp, Inputs, Machine, Request, Requests, Setting, Tick,
};
use bevy::input::gamepad::{
    GamepadAxisChangedEvent, GamepadButtonChangedEvent, GamepadConnection, GamepadConnectionEvent,
    GamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use serde::{Deserialize, Serialize};

use super::*;
use crate::controls::{Function, KEYS, PAD_BUTTONS};
use crate::navigation::{Menu, Navigation};
use crate::play::{Preview, Session};
use crate::save::Saves;

const COUNTER: Game = Game::new("test/counter", "Counter", Console::T3, counter)
    .with_settings(&[Setting::choice("seen", "Whether B was ever pressed", &["no", "yes"])])
    .with_demo("0 a down\n1 a up");
const OTHER: Game = Game::new("other", "Other", Console::T3, counter);

#[derive(Resource, Default, Serialize, Deserialize)]
struct Presses([u8; 8]);

/// Each button's LED counts its presses in red, and is green while it is held.
fn counter(app: &mut App) {
    let count = |inputs: Res<Inputs>,
                 mut presses: ResMut<Presses>,
                 mut requests: ResMut<Requests>| {
        for button in inputs.pressed(0).iter() {
            presses.0[button as usize] += 1;
            requests.send(match button {
                Button::B => Request::Remember { key: "seen", value: "yes".into() },
                _ => Request::Score { game: COUNTER.id, score: presses.0[button as usize].into() },
            });
        }
    };
    let draw = |inputs: Res<Inputs>, presses: Res<Presses>, mut matrix: Single<&mut LedMatrix>| {
        for (led, &button) in matrix.leds_mut().iter_mut().zip(Button::ALL) {
            *led = Rgb(presses.0[button as usize], inputs.held(0).contains(button).into(), 0);
        }
    };
    app.add_seat(LedMatrix::new(LedLayout::Ring(8)))
        .insert_state_resource(Presses::default())
        .add_systems(Tick, count)
        .add_systems(Draw, draw);
}

struct Rig {
    app: App,
    gamepad: Entity,
    _folder: tempfile::TempDir,
}

impl Rig {
    fn new(launch: Launch) -> Self {
        let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
        app.add_plugins((TimePlugin, InputPlugin));
        let store = Box::new(platform::Folder(Some(folder.path().into())));
        add_logic(&mut app, [OTHER, COUNTER].into_iter().collect(), launch, store);
        app.update();
        Self { gamepad: app.world_mut().spawn_empty().id(), app, _folder: folder }
    }

    fn playing() -> Self {
        Self::new(Launch::game(Setup::new(COUNTER, 0), Some(1)))
    }

    fn frames(&mut self, count: u32, per_second: u32) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / per_second,
        ));
        (0..count).for_each(|_| self.app.update());
    }

    fn key(&mut self, key_code: KeyCode, state: ButtonState) {
        let (logical_key, window) = (Key::Dead(None), Entity::PLACEHOLDER);
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    fn type_keys(&mut self, keys: &[KeyCode]) {
        for &key in keys {
            self.key(key, ButtonState::Pressed);
            self.key(key, ButtonState::Released);
            self.frames(2, 60);
        }
    }

    fn pad(&mut self, button: GamepadButton, state: ButtonState) {
        let event = GamepadButtonChangedEvent::new(self.gamepad, button, state, 1.0);
        self.app.world_mut().write_message(GamepadEvent::Button(event));
    }

    fn type_pad(&mut self, buttons: &[GamepadButton]) {
        for &button in buttons {
            self.pad(button, ButtonState::Pressed);
            self.pad(button, ButtonState::Released);
            self.frames(2, 60);
        }
    }

    fn machine(&mut self) -> Option<&Machine> {
        let world = self.app.world_mut();
        world.query_filtered::<&Machine, With<Session>>().single(world).ok()
    }

    fn ticks(&mut self) -> u32 {
        self.machine().unwrap().ticks()
    }

    /// The button's presses and whether it is held, as the host's copy of the LEDs shows them.
    fn button(&mut self, button: Button) -> (u8, bool) {
        let world = self.app.world_mut();
        let led = world.query::<&LedMatrix>().single(world).unwrap().leds()[button as usize];
        (led.0, led.1 == 1)
    }

    fn menu(&self) -> Option<Menu> {
        self.app.world().resource::<Navigation>().menu().map(|(menu, _)| menu)
    }

    fn save(&self) -> &save::Save {
        self.app.world().resource::<Saves>().get()
    }
}

#[test]
fn ten_seconds_are_600_ticks_and_a_one_frame_tap_counts_once_at_any_frame_rate() {
    for rate in [30, 48, 60, 144, 240] {
        let mut rig = Rig::playing();
        for _ in 0..10 {
            rig.key(KeyCode::KeyZ, ButtonState::Pressed);
            rig.frames(1, rate);
            rig.key(KeyCode::KeyZ, ButtonState::Released);
            rig.key(KeyCode::KeyX, ButtonState::Pressed);
            rig.key(KeyCode::KeyX, ButtonState::Released);
            rig.frames(rate - 1, rate);
        }
        assert_eq!(rig.ticks(), 600, "at {rate}");
        assert_eq!([rig.button(Button::A), rig.button(Button::B)], [(10, false); 2], "at {rate}");
    }
}

#[test]
fn a_tap_in_the_same_frame_as_the_pause_still_counts() {
    let mut rig = Rig::playing();
    rig.key(KeyCode::KeyZ, ButtonState::Pressed);
    rig.key(KeyCode::KeyZ, ButtonState::Released);
    rig.type_keys(&[KeyCode::Escape, KeyCode::Escape]);
    assert_eq!(rig.button(Button::A), (1, false));
}

#[test]
fn a_long_stall_does_not_fast_forward() {
    let mut rig = Rig::playing();
    rig.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(60)));
    rig.app.update();
    rig.frames(60, 60);
    assert_eq!(rig.ticks(), 66);
}

#[test]
fn every_bound_key_and_pad_button_reaches_the_game_on_its_frame() {
    for &(key, _, function) in KEYS {
        let Function::Console(button) = function else { continue };
        let mut rig = Rig::playing();
        rig.key(key, ButtonState::Pressed);
        rig.frames(1, 60);
        assert_eq!(rig.button(button), (1, true), "{key:?}");
    }
    for &(pad_button, _, function) in PAD_BUTTONS {
        let Function::Console(button) = function else { continue };
        let mut rig = Rig::playing();
        rig.pad(pad_button, ButtonState::Pressed);
        rig.frames(1, 60);
        assert_eq!(rig.button(button), (1, true), "{pad_button:?}");
    }
}

#[test]
fn the_keyboard_alone_plays_pauses_restarts_and_leaves() {
    use KeyCode::{ArrowDown, ArrowRight, ArrowUp, Enter, Escape, KeyZ};
    let mut rig = Rig::new(Launch::launcher());
    rig.type_keys(&[ArrowRight, KeyZ]);
    assert_eq!(rig.machine().unwrap().setup().game().id, COUNTER.id);
    assert_eq!(
        rig.button(Button::A),
        (0, false),
        "the press that started it stays in the launcher"
    );

    rig.type_keys(&[KeyZ, Escape]);
    let paused_at = rig.ticks();
    rig.frames(30, 60);
    assert_eq!((rig.menu(), rig.ticks()), (Some(Menu::Pause), paused_at));
    rig.type_keys(&[KeyZ]);
    assert_eq!((rig.menu(), rig.button(Button::A)), (None, (1, false)));

    rig.type_keys(&[Escape, ArrowDown, Enter]);
    assert_eq!((rig.ticks(), rig.button(Button::A)), (2, (0, false)));
    rig.type_keys(&[Escape, ArrowUp, Enter]);
    assert!(rig.machine().is_none());
}

#[test]
fn a_gamepad_alone_changes_the_settings_plays_and_quits() {
    use GamepadButton::{DPadDown, DPadLeft, DPadUp, East, Select, South};
    let mut rig = Rig::new(Launch::launcher());
    rig.type_pad(&[Select, DPadLeft, DPadLeft, DPadDown, South, East, South]);
    assert_eq!((rig.save().volume, rig.save().muted), (4, true));
    assert_eq!(rig.machine().unwrap().setup().game().id, OTHER.id);
    rig.type_pad(&[Select, DPadUp, South, Select, DPadUp]);
    rig.pad(South, ButtonState::Pressed);
    rig.frames(1, 60);
    assert_eq!(rig.app.should_exit(), Some(AppExit::Success));
}

#[test]
fn a_wavering_stick_presses_once_and_unplugging_releases_it() {
    let mut rig = Rig::playing();
    for value in [0.3, 0.7, 0.5, 0.65, 1.0] {
        let event = GamepadAxisChangedEvent::new(rig.gamepad, GamepadAxis::LeftStickX, value);
        rig.app.world_mut().write_message(GamepadEvent::Axis(event));
        rig.frames(1, 60);
    }
    assert_eq!(rig.button(Button::Right), (1, true));
    let unplugged = GamepadConnectionEvent::new(rig.gamepad, GamepadConnection::Disconnected);
    rig.app.world_mut().write_message(GamepadEvent::Connection(unplugged));
    rig.frames(1, 60);
    assert_eq!(rig.button(Button::Right), (1, false));
}

#[test]
fn losing_the_focus_pauses_and_releases_the_keys() {
    let mut rig = Rig::playing();
    rig.key(KeyCode::ArrowRight, ButtonState::Pressed);
    rig.frames(1, 60);
    rig.app.world_mut().write_message(KeyboardFocusLost);
    rig.frames(1, 60);
    assert_eq!(rig.menu(), Some(Menu::Pause));
    rig.type_keys(&[KeyCode::Escape]);
    assert_eq!(rig.button(Button::Right), (1, false));
}

#[test]
fn play_saves_scores_and_settings_but_previews_do_not() {
    let mut rig = Rig::new(Launch::launcher());
    rig.frames(400, 60);
    let world = rig.app.world_mut();
    assert_eq!(world.query::<&Preview>().iter(world).count(), 2);
    assert_eq!(
        world.query::<&LedMatrix>().iter(world).filter(|matrix| matrix.leds()[4].0 == 1).count(),
        1
    );
    assert_eq!(
        world.query::<&LedMatrix>().iter(world).count(),
        2,
        "a demo that starts again leaks nothing"
    );
    assert!(rig.save().best_scores.is_empty());

    use KeyCode::{ArrowDown, ArrowLeft, Enter, Escape, KeyX, KeyZ};
    rig.type_keys(&[ArrowLeft, Enter, KeyZ, KeyZ, KeyX, Escape, ArrowDown, Enter, KeyZ]);
    assert_eq!(rig.save().best_scores[COUNTER.id], 2);
    assert_eq!(rig.machine().unwrap().setup().get("seen"), "yes");
}

#[test]
fn a_recorded_game_plays_back_checks_its_digest_and_saves_nothing() {
    let mut rig = Rig::new(Launch::game(Setup::new(COUNTER, 0), None).with_recording(true));
    rig.type_keys(&[KeyCode::KeyZ, KeyCode::ArrowUp]);
    rig.frames(3, 20);
    let hash = rig.machine().unwrap().state_hash();
    let text = rig
        .app
        .world()
        .resource::<SharedOutcome>()
        .lock()
        .recording
        .take()
        .unwrap()
        .replay()
        .to_text()
        .unwrap();

    for (text, is_intact) in [(text.clone(), true), (text.replace("up down", "left down"), false)] {
        let replay = Replay::parse(text.as_bytes(), &[COUNTER].into_iter().collect()).unwrap();
        let mut rig = Rig::new(Launch::replay(replay));
        rig.frames(30, 60);
        assert_eq!(rig.menu(), Some(Menu::ReplayOver));
        assert_eq!(rig.machine().unwrap().state_hash() == hash, is_intact);
        assert_eq!(
            rig.app.world().resource::<SharedOutcome>().lock().replay_error.is_none(),
            is_intact
        );
        assert!(rig.save().best_scores.is_empty());
    }
}
