//! The console's menu: one looping preview for each game.

use arcade_devices::{Button, LedMatrix, Rgb};
use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::screen::{Screen, Screens, just_opened};
use crate::{Picture, dice, only, repeat, tic_tac};

const FRAME_TICKS: u32 = 12;
const BOOT_TICKS: u32 = 12;
const BOOT_COLOR: Rgb = Rgb(0, 2, 2);
const CONTROLS: &[Control] =
    &[Control::new(&[Button::Left, Button::Right], "Choose"), Control::new(&[Button::A], "Play")];

struct Entry {
    title: &'static str,
    screen: Screen,
    /// The preview's picture for a frame number that counts up for ever.
    preview: fn(usize) -> Picture,
}

const ENTRIES: [Entry; 3] = [
    Entry { title: crate::TIC_TAC.title, screen: Screen::TicTac, preview: tic_tac::preview },
    Entry { title: crate::REPEAT.title, screen: Screen::Repeat, preview: repeat::preview },
    Entry { title: crate::DICE.title, screen: Screen::Dice, preview: dice::preview },
];

#[derive(Component, Serialize, Deserialize)]
struct Menu {
    selected: usize,
    launched_at: Option<u32>,
}

pub(super) fn plugin(app: &mut App) {
    app.register_state_component::<Menu>()
        .add_systems(
            Tick,
            (spawn_menu.run_if(just_opened), choose_game).chain().in_set(Screen::Menu),
        )
        .add_systems(Draw, draw_menu.in_set(Screen::Menu));
}

pub(super) fn summarize(world: &World) -> Option<Value> {
    Some(json!({ "selected": ENTRIES[only::<Menu>(world)?.selected].screen.name() }))
}

fn spawn_menu(mut commands: Commands, mut ids: ResMut<Ids>, screens: Res<Screens>) {
    let selected = ENTRIES.iter().position(|entry| entry.screen == screens.previous).unwrap_or(0);
    commands.spawn((ids.fresh(), Menu { selected, launched_at: None }));
}

fn choose_game(
    clock: Res<Clock>,
    inputs: Res<Inputs>,
    mut screens: ResMut<Screens>,
    mut menu: Single<&mut Menu>,
) {
    let pressed = inputs.pressed(0);
    if let Some(launched_at) = menu.launched_at {
        if clock.since(launched_at) + 1 == BOOT_TICKS {
            screens.next = Some(ENTRIES[menu.selected].screen);
        }
    } else if pressed.contains(Button::A) {
        menu.launched_at = Some(clock.now());
    } else {
        let forward = usize::from(pressed.contains(Button::Right));
        let back = usize::from(pressed.contains(Button::Left));
        menu.selected = (menu.selected + ENTRIES.len() + forward - back) % ENTRIES.len();
    }
}

fn draw_menu(
    clock: Res<Clock>,
    screens: Res<Screens>,
    menu: Single<&Menu>,
    mut matrix: Single<&mut LedMatrix>,
    mut caption: ResMut<Caption>,
) {
    let entry = &ENTRIES[menu.selected];
    let picture = match menu.launched_at {
        Some(_) => [BOOT_COLOR; 9],
        None => (entry.preview)((clock.since(screens.opened_at) / FRAME_TICKS) as usize),
    };
    matrix.leds_mut().copy_from_slice(&picture);
    let status = format_args!("{}, game {} of {}", entry.title, menu.selected + 1, ENTRIES.len());
    caption.show("T3 menu", status, CONTROLS);
}
