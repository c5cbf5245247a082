//! Files and links that pass between the arcade and its player: dropped, picked or handed out.

use std::io;
use std::path::Path;

use arcade_machine::{Catalog, FileSource, Game, MAX_CONTENT_BYTES, Replay};
use bevy::prelude::*;

use crate::cartridges::Shelf;
use crate::club::{ClubScreen, Errand};
use crate::navigation::{Action, Navigation};
use crate::notices::Notices;
use crate::play::{NextSession, QuickStates, Source};
use crate::save::{Bundle, Saves};
use crate::{CabinetSystems, LocalFiles, platform};

const EXPORTED_SAVE: &str = "arcade.save";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DroppedCartridges>()
        .add_message::<FileDragAndDrop>()
        .add_systems(
            Update,
            (open_files.before(crate::play::switch_session), share).in_set(CabinetSystems::Act),
        )
        .add_systems(Update, show_address.in_set(CabinetSystems::Output));
}

/// The paths of what was dropped and is neither a save nor a replay.
#[derive(Resource, Default)]
pub(crate) struct DroppedCartridges(pub(crate) Vec<String>);

pub(crate) fn name_for(game: Game, ending: &str) -> String {
    format!("{}.{ending}", game.id.replace('/', "-"))
}

/// Gives the player a file, and says where it went or why it did not.
pub(crate) fn hand_out(
    name: &str,
    bytes: io::Result<Vec<u8>>,
    saves: &Saves,
    notices: &mut Notices,
) {
    match bytes.and_then(|bytes| saves.store().hand_out(name, &bytes)) {
        Ok(place) => notices.confirm(format!("Saved as {place}.")),
        Err(error) => notices.post(format!("{name} cannot be saved: {error}.")),
    }
}

fn has_ending(path: &str, ending: &str) -> bool {
    Path::new(path).extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

fn open_files(
    (mut actions, mut drops): (MessageReader<Action>, MessageReader<FileDragAndDrop>),
    (catalog, mut cartridges): (Res<Catalog>, ResMut<DroppedCartridges>),
    (mut saves, mut shelf, mut quick): (ResMut<Saves>, ResMut<Shelf>, ResMut<QuickStates>),
    (mut navigation, mut next): (ResMut<Navigation>, ResMut<NextSession>),
    mut notices: ResMut<Notices>,
    mut dialog: Local<Option<platform::Dialog>>,
) {
    if actions.read().filter(|action| **action == Action::OpenFile).count() > 0 {
        *dialog = Some(platform::Dialog::files("An exported save, or a replay"));
    }
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => {
            Some(path_buf.to_string_lossy().into_owned())
        }
        _ => None,
    });
    let (mut paths, others): (Vec<_>, Vec<_>) = (dropped.chain(platform::take_dropped()))
        .filter(|_| !navigation.is_kiosk)
        .partition(|path| has_ending(path, "save") || has_ending(path, "replay"));
    cartridges.0.extend(others);
    if let Some(picked) = dialog.as_ref().and_then(platform::Dialog::answer) {
        paths.extend(picked);
        *dialog = None;
    }
    for path in paths {
        let name = Path::new(&path).file_name().unwrap_or_default().to_string_lossy();
        let bytes = LocalFiles.read(&path).map_err(|error| error.to_string());
        let opened = bytes.and_then(|bytes| {
            let bytes = bytes.ok_or("it is not a file")?;
            if bytes.len() > MAX_CONTENT_BYTES {
                return Err(format!("it is over the limit of {} MiB", MAX_CONTENT_BYTES >> 20));
            } else if !has_ending(&path, "replay") {
                Bundle::parse(&bytes)?.import(&mut saves, &mut shelf, &catalog, &mut notices)?;
                *quick = default();
                notices.confirm(format!("{name} is imported, and joined with what was here."));
            } else if navigation.is_at_club() {
                return Err("leave the club's game first".into());
            } else {
                let replay = Replay::parse(&bytes, &catalog).map_err(|error| error.to_string())?;
                navigation.show_replay(replay.setup().game());
                next.0 = Some(Source::Replay(replay));
            }
            Ok(())
        });
        if let Err(cause) = opened {
            notices.post(format!("{name} cannot be opened: {cause}."));
        }
    }
}

fn share(
    mut actions: MessageReader<Action>,
    (saves, shelf, catalog): (Res<Saves>, Res<Shelf>, Res<Catalog>),
    navigation: Res<Navigation>,
    (mut club, mut notices): (ResMut<ClubScreen>, ResMut<Notices>),
) {
    for &action in actions.read() {
        match (action, navigation.game_in_view()) {
            (Action::ExportSave, _) => {
                let bytes = Bundle::gather(&saves, &shelf, &catalog).to_bytes();
                hand_out(EXPORTED_SAVE, bytes, &saves, &mut notices);
            }
            (Action::CopyLink, Some(game)) => {
                let page = platform::page_address(None);
                club.errands.push(Errand::Copy(format!("{page}?game={}", game.id)));
            }
            _ => {}
        }
    }
}

/// A page's address is a link to the game that is being played there.
fn show_address(navigation: Res<Navigation>, mut shown: Local<Option<&'static str>>) {
    let is_linked = navigation.is_in_own_game() && !navigation.is_in_cartridge();
    let game = navigation.game_in_view().filter(|_| is_linked).map(|game| game.id);
    if std::mem::replace(&mut *shown, game) != game {
        platform::show_address(game);
    }
}
