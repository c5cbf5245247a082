//! Lists the serial ports that are available now.

use std::sync::Arc;

use arcade_bridge::{PortInfo, PortOpener};

use super::choices::Choices;
use super::pages::DEVICES;
use crate::base::menu::SETTINGS;
use crate::base::prelude::*;
use crate::base::screen::Asleep;

/// A platform's serial ports. None of these methods may block.
pub(crate) trait Ports: PortOpener {
    /// Returns the latest list of ports, which may be a second old. An error says why ports cannot
    /// be listed.
    fn list(&self) -> Result<Vec<PortInfo>, String>;

    /// Asks the player to grant access to a port, on platforms that hide ports until then.
    fn ask_for_port(&self) {}
}

#[derive(Resource)]
pub(crate) struct PortList {
    pub(super) source: Arc<dyn Ports>,
    pub(super) listed: Result<Vec<PortInfo>, String>,
}

impl PortList {
    pub(crate) fn new(source: Arc<dyn Ports>) -> Self {
        Self { source, listed: Ok(vec![]) }
    }

    pub(super) fn find(&self, port: &str) -> Option<&PortInfo> {
        self.listed.iter().flatten().find(|listed| listed.name == port)
    }

    pub(super) fn description(&self, port: &str) -> Option<&str> {
        self.find(port).map(|listed| listed.description.as_str())
    }
}

/// Lists the ports again, unless nothing needs them. The launcher does, to notice a new board, and
/// so does Settings, so that Devices opens with the right port first.
pub(super) fn refresh(
    navigation: Navigation,
    asleep: Res<Asleep>,
    choices: Res<Choices>,
    mut ports: ResMut<PortList>,
) {
    // Listing ports can cost more than all else that a sleeping launcher does.
    let is_at_launcher =
        navigation.screen() == Screen::Launcher && !navigation.is_kiosk() && !asleep.0;
    let is_in_menus = navigation.menus.contains(SETTINGS) || navigation.menus.contains(DEVICES);
    if choices.wants_any_port() || is_in_menus || is_at_launcher {
        ports.listed = ports.source.list();
    }
}
