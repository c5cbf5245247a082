//! Tests the cabinet without a window, driven by the events that a keyboard and a gamepad send.

mod boards;
mod breadboard;
mod cartridges;
mod club;
mod files;
mod idle;
mod imports;
mod levels;
#[cfg(unix)]
mod maker;
mod past;
mod playground;
mod progress;
mod records;
mod remapping;
mod scores;
mod seats;
mod sharing;
mod solo;
mod sprites;
mod touch;
mod wanted;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use arcade_devices::{Button, LedLayout, LedMatrix, Rgb};
use arcade_machine::{
    Console, Draw, Game, GameApp, Inputs, Machine, Replay, Request, Requests, Setting, Tick,
};
use bevy::input::gamepad::{
    GamepadAxisChangedEvent, GamepadButtonChangedEvent, GamepadConnection, GamepadConnectionEvent,
    GamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use serde::{Deserialize, Serialize};

use super::*;
use crate::base::input::{Function, KEYS, PAD_BUTTONS};
use crate::base::menu::PAUSE;
use crate::base::prelude::*;
use crate::play::{REPLAY_OVER, RunningGame, SharedOutcome, restart_game};
use crate::shell::launcher::Preview;
use crate::shell::transfer::export_save;

const COUNTER: Game = Game::new("test/counter", "Counter", Console::T3, counter)
    .with_settings(&[Setting::choice("seen", "Whether B was ever pressed", &["no", "yes"])])
    .with_demo("0 a down\n1 a up");
const OTHER: Game = Game::new("other", "Other", Console::T3, counter);

#[derive(Resource, Default, Serialize, Deserialize)]
struct Presses([u8; 8]);

/// Builds a test game in which each button has an LED. Its red counts presses, and its green is 1
/// while the button is held.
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

fn save_replay(world: &mut World) {
    run_once(world, features::sharing::save_replay);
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
        ports: Arc<dyn crate::features::boards::Ports>,
    ) -> Self {
        Self::with_games(&[OTHER, COUNTER], launch, folder, ports)
    }

    fn with_games(
        games: &[Game],
        launch: Launch,
        folder: tempfile::TempDir,
        ports: Arc<dyn crate::features::boards::Ports>,
    ) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, InputPlugin, StatesPlugin));
        let store = Arc::new(platform::Folder(Some(folder.path().into())));
        shell::add_cabinet(&mut app, games.iter().copied().collect(), launch, store, ports);
        app.update();
        Self { gamepad: app.world_mut().spawn_empty().id(), app, folder }
    }

    fn playing() -> Self {
        Self::new(Launch::game(Setup::new(COUNTER, 0), Some(1)))
    }

    /// Closes the arcade and opens it again with the same saves.
    fn reopened(self) -> Self {
        let launch = Launch::game(Setup::new(COUNTER, 0), Some(1));
        Self::with(launch, self.folder, Arc::new(boards::FakePorts::default()))
    }

    fn act(&mut self, action: impl FnOnce(&mut World)) {
        action(self.app.world_mut());
        self.frames(1, 60);
    }

    fn drop_file(&mut self, name: &str, text: &str) {
        let (window, path_buf) = (Entity::PLACEHOLDER, self.folder.path().join(name));
        std::fs::write(&path_buf, text).unwrap();
        self.app.world_mut().write_message(FileDragAndDrop::DroppedFile { window, path_buf });
    }

    fn page(&self) -> &PageContent {
        self.app.world().resource()
    }

    fn menus(&mut self) -> Mut<'_, Menus> {
        self.app.world_mut().resource_mut()
    }

    fn labels(&self) -> Vec<&str> {
        self.page().rows.iter().map(|row| row.label.as_str()).collect()
    }

    fn focused_row(&self) -> &Row {
        &self.page().rows[self.app.world().resource::<Menus>().focus()]
    }

    /// Goes down the open menu to the row with this label, and chooses it.
    #[track_caller]
    fn choose(&mut self, label: &str) {
        for _ in 0..40 {
            if self.focused_row().label == label {
                return self.type_keys(&[KeyCode::KeyZ]);
            }
            self.type_keys(&[KeyCode::ArrowDown]);
        }
        panic!("there is no {label} among {:?}", self.labels());
    }

    /// Opens `page` over any others, and lets its rows be listed.
    fn open_page(&mut self, page: Page) {
        self.menus().open(page);
        self.frames(1, 60);
    }

    /// Opens `page`, chooses a row, and closes the menus.
    #[track_caller]
    fn choose_on(&mut self, page: Page, label: &str) {
        self.open_page(page);
        self.choose(label);
        self.menus().close_all();
    }

    /// Answers the open question, as the painted field does.
    fn answer(&mut self, text: &str) {
        self.menus().question.as_mut().unwrap().text = text.into();
        self.act(|world| MenuInput::Accept.apply(world));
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
        world.query_filtered::<&Machine, With<RunningGame>>().single(world).ok()
    }

    fn ticks(&mut self) -> u32 {
        self.machine().unwrap().ticks()
    }

    /// Returns the button's press count and whether it is held, read from the cabinet's copy of the
    /// LEDs.
    fn button(&mut self, button: Button) -> (u8, bool) {
        let world = self.app.world_mut();
        let led = world.query_filtered::<&LedMatrix, With<ChildOf>>().single(world).unwrap().leds()
            [button as usize];
        (led.0, led.1 == 1)
    }

    fn menu(&self) -> Option<Page> {
        self.app.world().resource::<Menus>().top()
    }

    fn notice(&self) -> Option<&str> {
        let notices = self.app.world().resource::<Notices>();
        notices.shown().last().map(|notice| notice.text.as_str())
    }

    fn save(&self) -> &Save {
        self.app.world().resource::<Saves>().get()
    }
}
