//! The third floor, which holds the features. Each is a plugin with its own state, menu pages and
//! painting, and none imports another. To add one, declare its module and list its plugin here.

pub(crate) mod boards;
pub(crate) mod cartridges;
pub(crate) mod club;
pub(crate) mod comfort;
pub(crate) mod controls;
pub(crate) mod game_menus;
pub(crate) mod levels;
pub(crate) mod microphone;
mod monitor_settings;
pub(crate) mod scores;
pub(crate) mod sharing;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(boards::plugin);
    app.add_plugins(cartridges::plugin);
    app.add_plugins(club::plugin);
    app.add_plugins(comfort::plugin);
    app.add_plugins(controls::plugin);
    app.add_plugins(game_menus::plugin);
    app.add_plugins(levels::plugin);
    app.add_plugins(microphone::plugin);
    app.add_plugins(monitor_settings::plugin);
    app.add_plugins(scores::plugin);
    app.add_plugins(sharing::plugin);
}
