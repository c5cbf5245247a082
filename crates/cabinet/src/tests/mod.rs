//! The cabinet without a window, driven by the events that a keyboard and a gamepad send.

mod boards;
mod cartridges;
mod club;
mod files;
mod idle;
mod past;
mod playground;
mod progress;
mod records;
mod remapping;
mod seats;
mod sharing;
mod solo;
mod touch;
mod wanted;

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
use crate::navigation::{Action, Item, Menu, Navigation};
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
    folder: tempfile::TempDir,
}

impl Rig {
    fn new(launch: Launch) -> Self {
        Self::with(launch, tempfile::tempdir().unwrap(), Arc::new(boards::FakePorts::default()))
    }

    fn with(
        launch: Launch,
        folder: tempfile::TempDir,
        ports: Arc<dyn crate::boards::Ports>,
    ) -> Self {
        Self::with_games(&[OTHER, COUNTER], launch, folder, ports)
    }

    fn with_games(
        games: &[Game],
        launch: Launch,
        folder: tempfile::TempDir,
        ports: Arc<dyn crate::boards::Ports>,
    ) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, InputPlugin));
        let store = Arc::new(platform::Folder(Some(folder.path().into())));
        add_logic(&mut app, games.iter().copied().collect(), launch, store, ports);
        app.update();
        Self { gamepad: app.world_mut().spawn_empty().id(), app, folder }
    }

    fn playing() -> Self {
        Self::new(Launch::game(Setup::new(COUNTER, 0), Some(1)))
    }

    /// The same saves, in an arcade that has been closed and opened again.
    fn reopened(self) -> Self {
        let launch = Launch::game(Setup::new(COUNTER, 0), Some(1));
        Self::with(launch, self.folder, Arc::new(boards::FakePorts::default()))
    }

    fn act(&mut self, action: Action) {
        self.app.world_mut().write_message(action);
        self.frames(1, 60);
    }

    fn drop_file(&mut self, name: &str, text: &str) {
        let (window, path_buf) = (Entity::PLACEHOLDER, self.folder.path().join(name));
        std::fs::write(&path_buf, text).unwrap();
        self.app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    }

    /// Goes down the open menu to `item`, and takes it.
    #[track_caller]
    fn choose(&mut self, item: Item) {
        for _ in 0..40 {
            if self.app.world().resource::<Navigation>().menu().unwrap().1 == item {
                return self.type_keys(&[KeyCode::KeyZ]);
            }
            self.type_keys(&[KeyCode::ArrowDown]);
        }
        panic!("there is no {item:?}");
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
            text: format!("{key_code:?}")
                .strip_prefix("Key")
                .map(|letter| letter.to_lowercase().into()),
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
        let led = world.query_filtered::<&LedMatrix, With<ChildOf>>().single(world).unwrap().leds()
            [button as usize];
        (led.0, led.1 == 1)
    }

    fn menu(&self) -> Option<Menu> {
        self.app.world().resource::<Navigation>().menu().map(|(menu, _)| menu)
    }

    fn notice(&self) -> Option<&str> {
        self.app
            .world()
            .resource::<notices::Notices>()
            .shown()
            .last()
            .map(|notice| notice.text.as_str())
    }

    fn save(&self) -> &save::Save {
        self.app.world().resource::<Saves>().get()
    }
}
