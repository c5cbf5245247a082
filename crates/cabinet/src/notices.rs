//! Messages for the player that do not stop play.

use std::time::Duration;

use bevy::prelude::*;

const SHOWN_FOR: Duration = Duration::from_secs(12);
const MAX_SHOWN: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(Update, expire_notices);
}

/// What is on show, oldest first, each with its age.
#[derive(Resource, Default)]
pub(crate) struct Notices(Vec<(String, Duration)>);

impl Notices {
    /// Shows `text` and writes it to the log, where it outlasts the notice.
    pub(crate) fn post(&mut self, text: String) {
        warn!("{text}");
        self.0.retain(|(shown, _)| *shown != text);
        self.0.push((text, Duration::ZERO));
        self.0.drain(..self.0.len().saturating_sub(MAX_SHOWN));
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(text, _)| text.as_str())
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn dismiss(&mut self, index: usize) {
        self.0.remove(index);
    }
}

fn expire_notices(time: Res<Time>, mut notices: ResMut<Notices>) {
    notices.0.retain_mut(|(_, age)| {
        *age += time.delta();
        *age < SHOWN_FOR
    });
}
