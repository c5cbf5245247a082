//! The Controls screen's work: taking the next press for a function, and going back to the defaults.

use bevy::prelude::*;

use super::layouts::Bindings;
use super::{Function, Layout, Physical, Seating, Switch};
use crate::navigation::{Action, Navigation};
use crate::save::Saves;

/// What a press binds while `function` waits for one. Esc and the other kind of device cancel.
pub(super) fn binding_for(layout: Layout, function: Function, switch: Switch) -> Option<Action> {
    let input = match (layout, switch) {
        (_, Switch::Key(KeyCode::Escape)) if function != Function::Pause => return None,
        (Layout::Keys | Layout::SharedKeys(_), Switch::Key(key)) => Physical::Key(key),
        (Layout::Pad(_), Switch::Pad(_, button)) => Physical::Pad(button),
        _ => return None,
    };
    Some(Action::Bind(function, input))
}

pub(super) fn change_bindings(
    mut actions: MessageReader<Action>,
    navigation: Res<Navigation>,
    mut seating: ResMut<Seating>,
    mut saves: ResMut<Saves>,
) {
    for &action in actions.read() {
        let layout = navigation.layout;
        match action {
            Action::Bind(function, input) => saves.edit(move |save| {
                save.controls = Bindings::new(&save.controls).rebound(layout, function, input)
            }),
            Action::ResetControls => {
                saves.edit(move |save| save.controls = Bindings::new(&save.controls).reset(layout))
            }
            _ => {}
        }
    }
    if !seating.bindings.is_made_from(&saves.get().controls) {
        seating.bindings = Bindings::new(&saves.get().controls);
    }
}
