//! The HUD: energy, weapon, time, scores, the minimap and the text of signs.

use arcade_devices::{BlitStyle, PixelRect, VgaColor, VgaFramebuffer, font};

use super::View;
use super::ink::{self, GOLD, Icon, RED, SEAT_COLORS, SLATE, Time, WHITE};
use crate::level::{Level, Style};
use crate::physics::Body;
use crate::play::{CHAMPION_ENERGY, FULL_ENERGY, Here, Player};

const TITLE_TICKS: u32 = 110;
const MINIMAP_SIZE: (i32, i32) = (58, 30);
/// The number of level pixels that one minimap pixel spans.
const MINIMAP_SCALE: i32 = 16;

pub(super) fn draw<'a>(
    screen: &mut VgaFramebuffer,
    view: View,
    here: &Here,
    player: &Player,
    players: impl Iterator<Item = (&'a Player, &'a Body)> + Clone,
    boss_energy: Option<i32>,
) {
    let port = view.port;
    let level = here.level();
    let stage = &*here.stage;
    let left = port.x + 5;
    let top = port.y + 5;
    let center_x = port.center().0;
    let is_roomy = port.height >= 240;
    draw_gear(screen, player, left, top);

    let clock =
        Time(if stage.is_deathmatch { stage.match_ticks_left(&here.options) } else { stage.ticks });
    let clock_x = if is_roomy { center_x - 16 } else { port.right() - 42 };
    screen.fill(PixelRect::new(clock_x - 1, top - 1, ink::width(&clock) + 13, 10), VgaColor::BLACK);
    ink::icon(screen, Icon::Clock, clock_x, top);
    screen.text(clock, clock_x + 11, top, 1, WHITE);
    if stage.is_deathmatch {
        for (seat, &color) in SEAT_COLORS.iter().enumerate().take(stage.players) {
            let score = players
                .clone()
                .find(|(other, _)| other.seat == seat)
                .map_or(0, |(other, _)| other.score);
            let x = if is_roomy {
                center_x + 9 - 9 * stage.players as i32
            } else {
                port.right() + 4 - 18 * stage.players as i32
            };
            ink::write_centered(screen, score, x + 18 * seat as i32, top + 11, 1, color);
        }
    } else {
        ink::medals(screen, stage.medals, level.medals().count(), clock_x + 4, top + 11);
    }

    if is_roomy {
        let window =
            PixelRect::new(port.right() - 5 - MINIMAP_SIZE.0, top, MINIMAP_SIZE.0, MINIMAP_SIZE.1);
        // In a deathmatch, the minimap hides the other players.
        let shown = players.filter(|(other, _)| other.seat == player.seat || !stage.is_deathmatch);
        draw_minimap(screen, window, level, player.camera.center, shown);
        screen.clip(port);
    }
    if let Some(energy) = boss_energy {
        let bar =
            PixelRect::new(port.x + port.width / 5, port.bottom() - 13, port.width * 3 / 5, 8);
        ink::icon(screen, Icon::Skull, bar.x - 11, bar.y);
        draw_bar(screen, bar, energy, CHAMPION_ENERGY, GOLD);
    }
    let sign = player.reading.and_then(|index| level.objects[index].text.as_deref());
    if let Some(text) = sign {
        draw_message(screen, port, text, is_roomy);
    } else if stage.ticks < TITLE_TICKS && level.style != Style::Original {
        ink::write_centered(
            screen,
            &level.title,
            center_x,
            port.y + port.height / 4,
            if ink::width(&level.title) * 2 < port.width { 2 } else { 1 },
            GOLD,
        );
        if let Some(par) = level.par.filter(|_| !stage.is_deathmatch) {
            let y = port.y + port.height / 4 + 20;
            ink::write_centered(screen, format_args!("Par {}", Time(par)), center_x, y, 1, WHITE);
        }
    }
}

fn draw_gear(screen: &mut VgaFramebuffer, player: &Player, left: i32, top: i32) {
    ink::icon(screen, Icon::Heart, left, top);
    let color = if player.energy <= FULL_ENERGY / 4 { RED } else { ink::GREEN };
    draw_bar(screen, PixelRect::new(left + 10, top, 54, 8), player.energy, FULL_ENERGY, color);
    for level in 0..4 {
        ink::icon(
            screen,
            if level <= player.power { Icon::Bolt } else { Icon::EmptyBolt },
            left + 7 * level as i32,
            top + 11,
        );
    }
    for tank in 0..player.tanks {
        ink::icon(
            screen,
            if tank < player.full_tanks { Icon::Tank } else { Icon::EmptyTank },
            left + 33 + 8 * i32::from(tank),
            top + 11,
        );
    }
}

fn draw_bar(screen: &mut VgaFramebuffer, bar: PixelRect, value: i32, full: i32, color: VgaColor) {
    let inside = bar.grown(-2);
    screen.fill(bar, VgaColor::BLACK);
    screen.fill(inside, SLATE);
    let filled = PixelRect { width: (inside.width * value + full - 1) / full, ..inside };
    screen.fill(filled, color);
    screen.fill(PixelRect { height: 1, ..filled }, WHITE);
}

/// Draws as much of the minimap around `center` as fits in `window`. It leaves the screen clipped
/// to `window`.
pub(super) fn draw_minimap<'a>(
    screen: &mut VgaFramebuffer,
    window: PixelRect,
    level: &Level,
    center: (i32, i32),
    players: impl Iterator<Item = (&'a Player, &'a Body)> + Clone,
) {
    let Some(map) = &level.minimap else { return };
    let origin = |start: i32, room: i32, length: i32, center: i32| match room - length {
        spare @ 0.. => start + spare / 2,
        short => start + (room / 2 - center / MINIMAP_SCALE).clamp(short, 0),
    };
    let x = origin(window.x, window.width, map.width(), center.0);
    let y = origin(window.y, window.height, map.height(), center.1);
    screen.fill(window.grown(1), VgaColor::BLACK);
    screen.clip(window);
    screen.blit(map, 0, x, y, BlitStyle::default());
    for seat in (0..SEAT_COLORS.len()).rev() {
        if let Some((_, body)) = players.clone().find(|(player, _)| player.seat == seat) {
            screen.fill(
                PixelRect::new(
                    x + body.rect.x / MINIMAP_SCALE,
                    y + body.rect.y / MINIMAP_SCALE,
                    2,
                    3,
                ),
                SEAT_COLORS[seat],
            );
        }
    }
}

fn draw_message(screen: &mut VgaFramebuffer, port: PixelRect, text: &str, is_roomy: bool) {
    let lines = ink::wrap(text, ((port.width - 28) / font::WIDTH) as usize).take(12);
    let width = lines.clone().map(font::width).max().unwrap_or(0) + 16;
    let height = lines.clone().count() as i32 * 10 + 12;
    let panel = PixelRect::new(
        port.center().0 - width / 2,
        port.y + if is_roomy { 40 } else { 2 },
        width,
        height,
    );
    ink::panel(screen, panel);
    for (line, row) in lines.zip(0..) {
        screen.text(
            line,
            panel.center().0 - font::width(line) / 2,
            panel.y + 7 + row * 10,
            1,
            WHITE,
        );
    }
}
