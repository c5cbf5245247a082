//! Puts the club's screens into words for a screen reader, which sees nothing in a canvas.

use arcade_machine::Machine;
use bevy::prelude::*;

use super::ClubScreen;
use crate::navigation::Navigation;
use crate::platform;
use crate::play::Session;

pub(super) fn narrate(
    (screen, navigation): (Res<ClubScreen>, Res<Navigation>),
    machine: Option<Single<&Machine, With<Session>>>,
) {
    match (navigation.club_page(), machine.filter(|_| navigation.is_at_club())) {
        (Some(_), _) => {
            let line = screen.lines.get(navigation.focused_index());
            let row = line.map_or(navigation.back_label(), |line| &line.label);
            platform::narrate(&screen.title, &screen.note, row);
        }
        (None, Some(machine)) => {
            let caption = machine.caption();
            let status = screen.hold_up.as_ref().unwrap_or(&caption.status);
            platform::narrate(machine.setup().game().title, &caption.seats[0].status, status);
        }
        (None, None) => platform::narrate("", "", ""),
    }
}
