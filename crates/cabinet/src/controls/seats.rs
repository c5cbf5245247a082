//! Who sits where: which keys and which gamepads belong to each seat.

use arcade_bridge::{BoardKind, BoardSettings, Status};
use arcade_devices::{Button, MAX_SEATS};
use arcade_machine::{Machine, Wanted};
use bevy::prelude::*;

use super::bindings::{Controller, DIGIT_KEYS, Function, SHARED_KEYS, Switch};
use crate::play::Session;

#[derive(Resource, Default)]
pub(crate) struct Seating {
    players: usize,
    /// What the game is waiting for at each seat.
    pub(crate) wanted: [Wanted; MAX_SEATS],
    /// In the order in which they were connected. An unplugged one leaves a gap for the next.
    gamepads: Vec<Option<Entity>>,
    /// The boards that are answering, each with its seat.
    boards: Vec<(Entity, usize, BoardKind)>,
    /// What was used last, which decides a lone player's labels.
    pub(super) last_used: Option<Controller>,
}

impl Seating {
    pub(crate) fn players(&self) -> usize {
        self.players.max(1)
    }

    /// The seats at which the game is waiting for this.
    pub(crate) fn wanting(&self, wanted: Wanted) -> impl Iterator<Item = usize> {
        (0..MAX_SEATS).filter(move |&seat| self.wanted[seat] == wanted)
    }

    pub(crate) fn boards_at(&self, seat: usize) -> impl Iterator<Item = BoardKind> {
        self.boards.iter().filter(move |board| board.1 == seat).map(|board| board.2)
    }

    /// Whether someone may be playing with no need of the window.
    pub(super) fn has_board_with_buttons(&self) -> bool {
        self.boards.iter().any(|board| board.2 != BoardKind::Adalight)
    }

    /// Whether the switch is on a board whose only buttons are A and B, beside a real remote.
    pub(super) fn is_on_two_button_board(&self, switch: Switch) -> bool {
        let is_its_board = |board: Entity| matches!(switch, Switch::Board(own, _) if own == board);
        self.boards.iter().any(|&(board, _, kind)| kind == BoardKind::Cpx && is_its_board(board))
    }

    /// How a seat types digits: on keys with this label, or with none by choosing on the remote.
    pub(crate) fn digit_label(&self, seat: usize) -> Option<&'static str> {
        (self.controller(Some(seat)) == Controller::Keyboard).then_some(if seat == 0 {
            "1-9"
        } else {
            "Keypad"
        })
    }

    /// The gamepads take the last seats, and the keyboard is shared among the rest.
    fn keyboard_seats(&self) -> usize {
        self.players().saturating_sub(self.gamepads.len())
    }

    /// The seat that a switch belongs to, and what it does there.
    pub(super) fn binding(&self, switch: Switch) -> Option<(usize, Function)> {
        if let Switch::Key(key) = switch
            && self.keyboard_seats() > 1
            && let Some(&(_, _, seat, button)) =
                SHARED_KEYS.iter().find(|row| row.0 == key && row.2 < self.keyboard_seats())
        {
            return Some((seat, Function::Console(button)));
        }
        let is_keypad = DIGIT_KEYS.iter().any(|&(_, keypad)| switch == Switch::Key(keypad));
        match switch {
            Switch::Face(seat, button) => return Some((seat, Function::Console(button))),
            Switch::Board(board, button) => {
                let &(_, seat, _) = self.boards.iter().find(|known| known.0 == board)?;
                return Some((seat, Function::Console(button)));
            }
            _ if is_keypad && self.keyboard_seats() > 1 => return Some((1, switch.function()?)),
            _ => {}
        }
        let pad = self.gamepads.iter().position(|&pad| pad.is_some() && pad == switch.gamepad());
        Some((
            pad.map_or(0, |pad| (self.keyboard_seats() + pad) % self.players()),
            switch.function()?,
        ))
    }

    pub(crate) fn controller(&self, seat: Option<usize>) -> Controller {
        match seat.filter(|_| self.players() > 1) {
            None => self.last_used.unwrap_or_default(),
            Some(seat) if seat < self.keyboard_seats() => Controller::Keyboard,
            Some(_) => Controller::Gamepad,
        }
    }

    /// What is printed on the key or button that is `button` for `seat`.
    pub(crate) fn label(&self, seat: usize, button: Button) -> Option<&'static str> {
        let shared = SHARED_KEYS.iter().find(|row| (row.2, row.3) == (seat, button));
        let shared = shared.filter(|_| self.keyboard_seats() > seat.max(1));
        shared
            .map(|row| row.1)
            .or_else(|| Function::Console(button).label(self.controller(Some(seat))))
    }
}

pub(super) fn seat_players(
    current: Option<Single<(&Machine, &Session)>>,
    gamepads: Query<Entity, With<Gamepad>>,
    boards: Query<(Entity, &BoardSettings, &Status)>,
    mut seating: ResMut<Seating>,
) {
    let answering = boards.iter().filter_map(|(board, settings, status)| match status {
        Status::Live(live) if settings.seat < MAX_SEATS => Some((board, settings.seat, live.kind)),
        _ => None,
    });
    seating.boards = answering.collect();
    seating.players = current.as_ref().map_or(1, |current| current.0.caption().players);
    let live = current.filter(|current| !current.1.is_replay());
    seating.wanted =
        live.map_or(default(), |live| live.0.caption().seats.each_ref().map(|seat| seat.wanted));
    for place in &mut seating.gamepads {
        place.take_if(|pad| !gamepads.contains(*pad));
    }
    // Seats do not shift in the middle of a game for several.
    if seating.players() == 1 {
        seating.gamepads.retain(Option::is_some);
    }
    for pad in &gamepads {
        if !seating.gamepads.contains(&Some(pad)) {
            match seating.gamepads.iter_mut().find(|place| place.is_none()) {
                Some(gap) => *gap = Some(pad),
                None => seating.gamepads.push(Some(pad)),
            }
        }
    }
}
