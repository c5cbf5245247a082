//! What the features ask of a club, and what it gives them. These are here because no feature may
//! import another.

use arcade_cartridge::Cartridge;
use arcade_machine::{Replay, ScoreTable, Setup};

use crate::base::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ClubScores>()
        .add_message::<ClubRequest>()
        .add_message::<ClubReplay>()
        .add_message::<PlayCartridge>();
}

/// The high scores of the club that the player is signed in to, or else of the one that they host.
#[derive(Resource, Default)]
pub(crate) struct ClubScores {
    /// Whether the player is signed in, and so can send scores and publish.
    pub(crate) is_signed_in: bool,
    pub(crate) club_name: String,
    pub(crate) tables: Vec<ScoreTable>,
}

/// Something that another feature wants from the club.
#[derive(Message, Clone)]
pub(crate) enum ClubRequest {
    RefreshTables,
    SendReplay(Replay),
    /// Asks for the replay of this row of the tables. It comes as a [`ClubReplay`].
    FetchReplay(u64),
    /// Publishes the cartridge or the level that this loaded setup plays.
    Publish(Setup),
}

/// The replay of a row of the club's tables.
#[derive(Message)]
pub(crate) struct ClubReplay {
    pub(crate) row: u64,
    pub(crate) replay: Replay,
}

/// Asks for a cartridge to be played.
#[derive(Message)]
pub(crate) struct PlayCartridge {
    pub(crate) cartridge: Cartridge,
    /// The key of its best score in the save, if that is known. If the player's shelf has the
    /// cartridge of that key, its newest version is played instead.
    pub(crate) save_key: Option<String>,
}

impl ClubScores {
    /// Makes a row that publishes what `load` gives, if the player is signed in to a club. `load`
    /// fails with a sentence for the player.
    pub(crate) fn publishing_row(
        &self,
        load: impl Fn(&mut World) -> Result<Setup, String> + Send + Sync + 'static,
    ) -> Option<Row> {
        let publish = move |world: &mut World| match load(world) {
            Ok(setup) => _ = world.write_message(ClubRequest::Publish(setup)),
            Err(problem) => world.resource_mut::<Notices>().post(problem),
        };
        let row = Row::new("Publish it").with_text(&self.club_name).on_accept(publish);
        self.is_signed_in.then(|| row.hidden_in_kiosk())
    }
}
