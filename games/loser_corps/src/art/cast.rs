//! The size, figure and weapon of everyone in a level.

use std::sync::{Arc, LazyLock};

use arcade_devices::{MAX_SEATS, Sheet, VgaColor};

use super::{Figure, Fit, Mirror, Pic, Pose, repaint};
use crate::kinds::{Behaviour, Kind};

#[derive(Clone, Debug)]
pub(crate) struct Weapon {
    pub(crate) figure: Figure,
    pub(crate) size: (i32, i32),
    /// The distance from the top of the shooter's box to the middle of the shot.
    pub(crate) muzzle_height: i32,
    /// The shot's speed, in pixels a tick.
    pub(crate) speed: i32,
    /// The speed that a shot gains on each tick. If it is not 0, the shot starts at a speed of 1.
    pub(crate) acceleration: i32,
}

/// The size, figure and weapon of one kind of object.
#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub(crate) size: (i32, i32),
    /// How the kind is drawn, or `None` if it is invisible.
    pub(crate) figure: Option<Figure>,
    pub(crate) weapon: Weapon,
    /// Whether the figure uses the original game's frames, which show a door's or lever's whole
    /// movement.
    pub(crate) is_original: bool,
}

/// The art and sizes of everything in a level.
#[derive(Clone, Debug)]
pub(crate) struct Cast {
    /// Each kind's role, in the order of [`Kind::index`].
    pub(crate) roles: Vec<Role>,
    pub(crate) heroes: [Figure; MAX_SEATS],
    /// The heroes' weapons, indexed by seat and then by power level.
    pub(crate) hero_weapons: [[Weapon; 4]; MAX_SEATS],
}

impl Cast {
    /// Returns the cast for our own levels.
    pub(crate) fn ours() -> Arc<Self> {
        static CAST: LazyLock<Arc<Cast>> = LazyLock::new(|| Arc::new(Cast::build(false)));
        CAST.clone()
    }

    /// Returns a cast with our art, at the sizes that an original map expects.
    pub(crate) fn ours_in_cells() -> Self {
        Self::build(true)
    }

    /// Returns the same cast with another picture for the heroes, which has the same frames.
    pub(crate) fn with_hero(&self, picture: &Sheet) -> Self {
        let redraw = |seat| Figure { sheet: in_seat_color(picture, seat), ..hero(seat) };
        Self { heroes: std::array::from_fn(redraw), ..self.clone() }
    }

    pub(crate) fn role(&self, kind: Kind) -> &Role {
        &self.roles[kind.index()]
    }

    fn build(in_cells: bool) -> Self {
        let hero_weapon = |power: usize| {
            let figure = Figure {
                ticks_per_frame: 3,
                ..Figure::looping(Pic::Shot.sheet(), [2 * power, 2 * power + 1], Fit::Center)
            };
            // The shot is made tall enough to hit a snail.
            let speed = if in_cells { 12 } else { 8 + power as i32 };
            Weapon {
                figure,
                size: (16, 14 + 2 * power as i32),
                muzzle_height: 18,
                speed,
                acceleration: 0,
            }
        };
        Self {
            roles: Kind::all().map(|kind| role(kind, in_cells)).collect(),
            heroes: std::array::from_fn(hero),
            hero_weapons: std::array::from_fn(|_| std::array::from_fn(hero_weapon)),
        }
    }
}

fn role(kind: Kind, in_cells: bool) -> Role {
    use Behaviour::*;
    let facts = kind.facts();
    let size = if in_cells { facts.size_in_cells } else { facts.size };
    let figure = facts.picture.map(|(pic, first, count)| {
        let fit = match facts.behaviour {
            Pickup(_) | Star | Chaser | Breeder(_) | Eyes => Fit::Center,
            Lever if pic == Pic::Spindle => Fit::Center,
            Platform(..) | PushBlock | Anvil | Door(..) | Poison => Fit::Tiles,
            _ => Fit::Feet,
        };
        let mut figure = Figure::looping(pic.sheet(), (first..first + count).map(usize::from), fit);
        match facts.behaviour {
            Cannon | Walker | Runner => {
                figure.firing = [(); 4].map(|()| vec![pic.sheet().frames() - 1])
            }
            Gust | Crawler { .. } | Chaser | Breeder(_) | Champion => {}
            _ => figure.mirror = Mirror::Offset(0),
        }
        if matches!(facts.behaviour, Walker | Runner) {
            figure.poses[Pose::Stand as usize].truncate(1);
        }
        if facts.behaviour == Runner {
            (figure.poses[Pose::Jump as usize], figure.poses[Pose::Fall as usize]) =
                (vec![4], vec![4]);
        }
        figure
    });
    let shot = Figure {
        ticks_per_frame: 4,
        ..Figure::looping(Pic::EnemyShot.sheet(), [0, 1], Fit::Center)
    };
    let speed = if in_cells { 10 } else { 3 };
    let weapon =
        Weapon { figure: shot, size: (10, 10), muzzle_height: size.1 / 2, speed, acceleration: 0 };
    Role { size, figure, weapon, is_original: false }
}

fn hero(seat: usize) -> Figure {
    Figure {
        poses: [[[0; 7], [1; 7]].concat(), (2..8).collect(), vec![8], vec![9]],
        firing: [vec![10], (11..17).collect(), vec![17], vec![17]],
        ticks_per_frame: 4,
        ..Figure::looping(hero_sheet(seat), [], Fit::Feet)
    }
}

/// Returns the hero's sprite sheet in this seat's colour: red, blue, green or yellow.
pub(crate) fn hero_sheet(seat: usize) -> &'static Sheet {
    static SHEETS: LazyLock<[Sheet; MAX_SEATS]> =
        LazyLock::new(|| std::array::from_fn(|seat| in_seat_color(Pic::Hero.sheet(), seat)));
    &SHEETS[seat % MAX_SEATS]
}

/// Replaces the three shades of pure red with those of a seat's colour.
fn in_seat_color(picture: &Sheet, seat: usize) -> Sheet {
    const RAMPS: [[[u8; 3]; 3]; MAX_SEATS] = [
        [[1, 0, 0], [2, 0, 0], [3, 0, 0]],
        [[0, 1, 2], [0, 2, 3], [1, 3, 3]],
        [[0, 1, 0], [0, 2, 0], [1, 3, 0]],
        [[2, 1, 0], [3, 2, 0], [3, 3, 0]],
    ];
    repaint(picture, |color, _, _| match color.levels() {
        [shade @ 1..=3, 0, 0] => {
            let [red, green, blue] = RAMPS[seat][usize::from(shade) - 1];
            VgaColor::new(red, green, blue)
        }
        _ => color,
    })
}
