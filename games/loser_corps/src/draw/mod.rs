//! Paints each seat's screen. Nothing here changes the game's state.

mod fixtures;
mod ghost;
mod hud;
mod ink;
mod menus;
mod scene;
mod sprites;

use arcade_devices::{Button, PixelRect, Seat, VgaFramebuffer};
use arcade_machine::prelude::*;
use arcade_machine::{RacedGhost, Viewer};

use crate::level::Style;
use crate::physics::Body;
use crate::play::{Champion, Health, Here, Player};
use crate::screens::{Menu, Screen};
use sprites::Sprites;
pub(crate) use sprites::hero_frame;

pub(super) fn plugin(app: &mut App) {
    let shows_level = |screen: Res<Screen>| screen.shows_level();
    app.add_systems(
        Draw,
        (
            fit_screens,
            draw_views.run_if(shows_level),
            menus::draw_menus,
            write_caption,
            menus::speak,
        )
            .chain(),
    );
}

/// Resizes the screens to match the options. The size can change during play, when a loaded state
/// takes the save's options.
fn fit_screens(here: Here, mut screens: Query<&mut VgaFramebuffer>) {
    for mut screen in &mut screens {
        if screen.bounds().width != i32::from(here.options.width) {
            *screen = VgaFramebuffer::new(here.options.width, screen.bounds().height as u16);
        }
    }
}

/// One player's part of a screen, and the part of the level that it shows.
#[derive(Clone, Copy)]
struct View {
    /// The viewport: the area of the screen that this view fills.
    port: PixelRect,
    /// The offset that converts a position in the level to a position on the screen.
    offset: (i32, i32),
    /// The area of the level that the viewport shows, plus a margin for figures that overhang their
    /// boxes.
    reach: PixelRect,
}

impl View {
    fn new(port: PixelRect, player: &Player, body: &Body, here: &Here) -> Self {
        let level = here.level();
        let now = here.now();
        // A small viewport shows less, so its camera is kept closer to the player.
        let axis = |camera: i32, own: i32, length: i32, whole: i32, level_length: i32| {
            let center = own + (camera - own) * length * length / (whole * whole);
            (center - length / 2).min(level_length - length - 1).max(0)
        };
        let camera = player.camera.center;
        let own = body.rect.center();
        let left = axis(camera.0, own.0, port.width, port.width.max(240), level.size.0);
        let top = axis(camera.1, own.1, port.height, 240, level.size.1);
        let shake = (here.stage.shake_until.saturating_sub(now) as i32).min(12) / 4
            * [1, 0, 1, -1][now as usize % 4];
        let lowest_top = level.size.1 - port.height;
        // One of our levels that is lower than the viewport sits on its bottom edge.
        let top = match lowest_top {
            ..0 if level.style != Style::Original => lowest_top,
            _ => (top + shake).clamp(0, lowest_top.max(0)),
        };
        Self {
            port,
            offset: (port.x - left, port.y - top),
            reach: PixelRect { x: left, y: top, ..port }.grown(32),
        }
    }

    fn place(self, rect: PixelRect) -> PixelRect {
        rect.moved(self.offset.0, self.offset.1)
    }

    /// Returns whether a figure drawn on this box could be visible.
    fn may_show(self, rect: PixelRect) -> bool {
        rect.overlaps(self.reach)
    }
}

/// Returns a seat's viewport on a shared screen: a half for two players, and a quarter for more.
fn shared_port(screen: PixelRect, seat: usize, players: usize) -> PixelRect {
    let columns = if players > 2 { 2 } else { 1 };
    let seat = seat as i32;
    let width = screen.width / columns;
    let height = screen.height / if players > 1 { 2 } else { 1 };
    PixelRect::new(seat % columns * width, seat / columns * height, width, height)
}

fn draw_views(
    here: Here,
    viewer: Res<Viewer>,
    raced: Res<RacedGhost>,
    players: Query<(&Player, &Body)>,
    champions: Query<(&Champion, &Health)>,
    mut sprites: Sprites,
    mut gaps: Local<Vec<PixelRect>>,
    mut screens: Query<(&Seat, &mut VgaFramebuffer)>,
) {
    let shares = here.options.shares_one_screen;
    let count = here.stage.views();
    let ghost = ghost::in_this_run(&raced, &here);
    let boss_energy = champions
        .iter()
        .filter(|(champion, _)| champion.is_awake)
        .map(|(_, health)| health.energy)
        .max();
    for (seat, mut screen) in &mut screens {
        let on_this_screen = (0..count).filter(|&player| match viewer.0 {
            Some(own) => seat.0 == 0 && player == own,
            None => seat.0 == if shares { 0 } else { player },
        });
        for (player, body) in
            on_this_screen.filter_map(|seat| players.iter().find(|(player, _)| player.seat == seat))
        {
            let whole = screen.bounds();
            let port = if shares { shared_port(whole, player.seat, count) } else { whole };
            let view = View::new(port, player, body, &here);
            screen.clip(port);
            scene::draw_behind(&mut screen, view, &here, &mut gaps);
            if let Some(ghost) = ghost {
                ghost::draw(&mut screen, view, &here, ghost);
            }
            sprites.draw(&mut screen, view, &here, player.seat);
            scene::draw_in_front(&mut screen, view, &here);
            sprites::draw_hints(&mut screen, view, &here, player, body);
            hud::draw(&mut screen, view, &here, player, players.iter(), boss_energy);
            if let Some(ghost) = ghost {
                ghost::draw_gap(&mut screen, view, &here, ghost);
            }
            if port != whole {
                ink::frame(&mut screen, port, ink::SEAT_COLORS[player.seat]);
            }
            screen.clip(whole);
        }
    }
}

pub(crate) const PLAY_CONTROLS: &[Control] = &[
    Control::new(&[Button::Left, Button::Right], "Run"),
    Control::new(&[Button::A], "Jump"),
    Control::new(&[Button::B], "Fire"),
    Control::new(&[Button::X], "Use"),
    Control::new(&[Button::Start], "Map"),
];

fn write_caption(screen: Res<Screen>, here: Here, mut caption: ResMut<Caption>) {
    use Button::*;
    const MENU: &[Control] = &[
        Control::new(&[Up, Down], "Choose"),
        Control::new(&[A], "Select"),
        Control::new(&[B], "Back"),
    ];
    let controls = match *screen {
        Screen::Playing => PLAY_CONTROLS,
        Screen::Menu(Menu::Title, _) => &MENU[..2],
        Screen::Menu(..) => MENU,
        _ => &MENU[1..2],
    };
    caption.show(crate::GAMES[0].title, "", controls);
    caption.players = here.stage.views();
}
