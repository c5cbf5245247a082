//! What the boards show: the game, the launcher's preview, or a sign for the open menu.

use arcade_bridge::{BoardSettings, OnBoards, Switches};
use arcade_devices::{
    LedLayout, LedMatrix, MAX_SEATS, PixelRect, Rgb, Seat, VgaColor, VgaFramebuffer,
};
use arcade_machine::Wanted;
use bevy::prelude::*;

use super::DevicesScreen;
use crate::controls::Seating;
use crate::navigation::{Item, Menu, Navigation};
use crate::play::{Preview, Session};

/// The smallest screen of any board. A larger one shows it in its middle.
const SIGN_SIZE: (u16, u16) = (160, 128);
const LIT: Rgb = Rgb(60, 33, 0);

/// A seat's devices while a menu is open.
#[derive(Component)]
pub(super) struct Sign;

pub(super) fn spawn_signs(mut commands: Commands) {
    commands.spawn_batch((0..MAX_SEATS).map(|seat| (Sign, Seat(seat))));
}

pub(super) fn choose_devices(
    mut commands: Commands,
    navigation: Res<Navigation>,
    machines: Query<(Has<Session>, Option<&Preview>)>,
    seats: Query<(Entity, Option<&ChildOf>, Has<Sign>, Has<OnBoards>), With<Seat>>,
    mut signed: Local<Option<(Menu, Item)>>,
) {
    let menu = navigation.menu();
    let new_sign = menu
        .filter(|_| *signed != menu)
        .map(|(menu, focus)| sign(menu, &navigation.items(menu), focus));
    *signed = menu;
    for (entity, machine, is_sign, was_shown) in &seats {
        let is_shown = match machine.and_then(|machine| machines.get(machine.parent()).ok()) {
            Some((is_session, preview)) => {
                menu.is_none()
                    && (is_session
                        || preview.is_some_and(|preview| preview.card == navigation.selected_card))
            }
            None => is_sign && menu.is_some(),
        };
        if let Some(devices) = new_sign.as_ref().filter(|_| is_sign) {
            commands.entity(entity).insert(devices.clone());
        }
        match (was_shown, is_shown) {
            (false, true) => drop(commands.entity(entity).insert(OnBoards)),
            (true, false) => drop(commands.entity(entity).remove::<OnBoards>()),
            _ => {}
        }
    }
}

/// A screen lists the items that can be used from a board; LEDs count down to the focused one.
fn sign(menu: Menu, items: &[Item], focus: Item) -> (LedMatrix, VgaFramebuffer) {
    let place = items.iter().position(|&item| item == focus).unwrap_or(0);
    let mut matrix = LedMatrix::new(LedLayout::Grid { columns: 3, rows: 3 });
    matrix.leds_mut().iter_mut().take(place + 1).for_each(|led| *led = LIT);

    let (mut screen, gold) =
        (VgaFramebuffer::new(SIGN_SIZE.0, SIGN_SIZE.1), VgaColor::new(3, 3, 1));
    screen.text(menu.title(), 8, 6, 2, VgaColor::WHITE);
    if items.iter().any(|item| item.label().is_empty()) {
        screen.text("See the computer.", 8, 32, 1, gold);
    } else {
        const ROWS: usize = 6;
        let first = (place + 1).saturating_sub(ROWS);
        let top = 29 + 15 * (place - first) as i32;
        screen.fill(PixelRect::new(4, top, 152, 14), VgaColor::new(0, 1, 2));
        for (item, row) in items[first..].iter().take(ROWS).zip(0..) {
            screen.text(
                item.label(),
                8,
                32 + 15 * row,
                1,
                if *item == focus { gold } else { VgaColor::WHITE },
            );
        }
    }
    screen.end_frame();
    (matrix, screen)
}

pub(super) fn set_switches(
    (screen, seating, navigation): (Res<DevicesScreen>, Res<Seating>, Res<Navigation>),
    mut boards: Query<(&BoardSettings, &mut Switches)>,
) {
    for (board, mut switches) in &mut boards {
        switches.test_pattern = screen.shows_pattern && screen.port == board.port;
        switches.microphone =
            navigation.is_playing() && seating.wanted.get(board.seat) == Some(&Wanted::Mic);
    }
}
