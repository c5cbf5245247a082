//! Opens the microphone while a game wants its level, and at no other time.

use arcade_bridge::BoardKind;
use arcade_devices::{InputEvent, Seat};
use arcade_machine::Wanted;
use bevy::prelude::*;

use crate::CabinetSystems;
use crate::controls::{GameEvents, Seating};
use crate::navigation::Navigation;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, listen.in_set(CabinetSystems::Act));
}

/// An open microphone. Dropping it lets the device go.
pub(crate) trait Microphone: Send + Sync {
    /// Whether it is missing, refused or lost.
    fn has_failed(&self) -> bool;
    /// The peak since the last call, from 0 to 1; `None` if no sound has arrived.
    fn take_peak(&self) -> Option<f32>;
}

/// Opens a microphone without waiting for it.
#[derive(Resource)]
pub(crate) struct Microphones(pub(crate) Box<dyn Fn() -> Box<dyn Microphone> + Send + Sync>);

fn listen(
    (seating, navigation): (Res<Seating>, Res<Navigation>),
    microphones: If<Res<Microphones>>,
    mut open: Local<Option<Box<dyn Microphone>>>,
    mut events: ResMut<GameEvents>,
) {
    // A board with a microphone listens for its own seat.
    let seats = || {
        seating
            .wanting(Wanted::Mic)
            .filter(|&seat| seating.boards_at(seat).all(|kind| kind != BoardKind::Cpx))
    };
    if !navigation.is_playing() || seats().next().is_none() {
        *open = None;
        return;
    }
    let microphone = open.get_or_insert_with(&microphones.0.0);
    let event = match microphone.take_peak() {
        _ if microphone.has_failed() => InputEvent::NoMic,
        Some(peak) => InputEvent::Mic((peak * f32::from(u16::MAX)) as u16),
        None => return,
    };
    events.0.extend(seats().map(|seat| (Seat(seat), event.clone())));
}
