//! The joystick: four directions and a push.

use arcade_devices::{Button, Buttons};
use serde::{Deserialize, Serialize};

const REPEAT_AFTER_TICKS: u32 = 24;
const REPEAT_EVERY_TICKS: u32 = 8;

/// A joystick direction. The order matches the four move slots that the directions pick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Way {
    Up,
    Left,
    Right,
    #[default]
    Down,
}

impl Way {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    pub(crate) fn arrow(self) -> &'static str {
        ["↑", "←", "→", "↓"][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["Up", "Left", "Right", "Down"][self as usize]
    }

    pub(crate) fn step(self) -> (i32, i32) {
        [(0, -1), (-1, 0), (1, 0), (0, 1)][self as usize]
    }

    fn first_in(buttons: Buttons) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.is_in(buttons))
    }

    fn is_in(self, buttons: Buttons) -> bool {
        buttons.contains([Button::Up, Button::Left, Button::Right, Button::Down][self as usize])
    }
}

/// What the joystick did on one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gesture {
    /// The direction that was newly pressed on this tick.
    pub(crate) flicked: Option<Way>,
    /// The direction that was newly pressed, or a held direction on a tick when it auto-repeats.
    pub(crate) nudged: Option<Way>,
    pub(crate) held: Option<Way>,
    pub(crate) pushed: bool,
    /// Whether B was pressed. The real ball has no B, so it is only ever a shortcut.
    pub(crate) back: bool,
}

impl Gesture {
    /// Moves `cursor` through a list of `count` items, wrapping around, with the directions `[back,
    /// on]`. Returns whether it moved.
    pub(crate) fn scroll(self, cursor: &mut usize, count: usize, [back, on]: [Way; 2]) -> bool {
        let step = match self.nudged {
            _ if count < 2 => return false,
            Some(way) if way == back => count - 1,
            Some(way) if way == on => 1,
            _ => return false,
        };
        *cursor = (*cursor + step) % count;
        true
    }
}

/// The direction held, and for how many ticks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stick(Option<(Way, u32)>);

impl Stick {
    /// Turns one tick's buttons into a gesture. If two directions are held, the newer counts.
    pub(crate) fn read(&mut self, held: Buttons, pressed: Buttons) -> Gesture {
        let flicked = Way::first_in(pressed);
        let kept = self
            .0
            .filter(|(way, _)| way.is_in(held))
            .map(|(way, ticks)| (way, ticks.saturating_add(1)));
        self.0 = flicked.map(|way| (way, 0)).or(kept).or(Way::first_in(held).map(|way| (way, 0)));
        let is_repeating = |&(_, ticks): &(Way, u32)| {
            ticks >= REPEAT_AFTER_TICKS && ticks % REPEAT_EVERY_TICKS == 0
        };
        Gesture {
            flicked,
            nudged: flicked.or(self.0.filter(is_repeating).map(|(way, _)| way)),
            held: self.0.map(|(way, _)| way),
            pushed: pressed.contains(Button::A) || pressed.contains(Button::Start),
            back: pressed.contains(Button::B),
        }
    }
}
