//! Opens links in a browser, and copies them to the clipboard.

use super::paint::Easel;
use super::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Links>().add_painter(PaintSystems::Layout, carry_out_requests);
}

#[derive(Resource, Default)]
pub(crate) struct Links {
    /// The address of a server that has the arcade's page, while the player is connected to one.
    pub(crate) server: Option<String>,
    /// The links that wait to be opened. They wait for painting, since egui opens them on the
    /// desktop.
    pub(crate) to_open: Vec<String>,
    /// The texts that wait to be copied.
    pub(crate) to_copy: Vec<String>,
}

impl Links {
    /// Returns the address that a link to a game should begin with.
    pub(crate) fn page_address(&self) -> String {
        platform::page_address(self.server.as_deref())
    }
}

fn carry_out_requests(easel: Res<Easel>, mut links: ResMut<Links>, mut notices: ResMut<Notices>) {
    for link in links.to_open.drain(..) {
        platform::open_link(&easel.context, link);
    }
    for text in links.to_copy.drain(..) {
        platform::copy(&easel.context, &text);
    }
    // A browser says only in a later frame whether it took the text.
    if platform::take_copied() {
        notices.confirm("Copied.".into());
    }
}
