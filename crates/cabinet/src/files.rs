//! Files and links that pass between the arcade and its player: dropped, picked or handed out.

use std::io;
use std::path::Path;

use arcade_machine::{Catalog, FileSource, Game, MAX_CONTENT_BYTES, Replay, Setup};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::cartridges::Shelf;
use crate::club::{ClubScreen, Errand};
use crate::navigation::{Action, Navigation};
use crate::notices::Notices;
use crate::play::{NextSession, QuickStates, Session, Source};
use crate::save::{Bundle, ImportError, Saves};
use crate::storage::{Store, Stored};
use crate::{CabinetSystems, LocalFiles, platform};

const EXPORTED_SAVE: &str = "arcade.save";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DroppedCartridges>().add_message::<FileDragAndDrop>().add_systems(
        Update,
        (open_files.before(crate::play::switch_session), share).in_set(CabinetSystems::Act),
    );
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
    store: &dyn Store,
    notices: &mut Notices,
) {
    match bytes.and_then(|bytes| store.hand_out(name, &bytes)) {
        Ok(place) => notices.confirm(format!("Saved as {place}.")),
        Err(error) => notices.post(format!("{name} cannot be saved: {error}.")),
    }
}

fn has_ending(path: &str, ending: &str) -> bool {
    Path::new(path).extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// What opening a save or a replay works with.
#[derive(SystemParam)]
struct Opener<'w, 's> {
    catalog: Res<'w, Catalog>,
    saves: ResMut<'w, Saves>,
    shelf: ResMut<'w, Stored<Shelf>>,
    quick_states: ResMut<'w, QuickStates>,
    navigation: ResMut<'w, Navigation>,
    next: ResMut<'w, NextSession>,
    notices: ResMut<'w, Notices>,
    session: Option<Single<'w, 's, &'static mut Session>>,
}

impl Opener<'_, '_> {
    fn open(&mut self, path: &str, name: &str) -> Result<(), String> {
        let bytes = LocalFiles.read(path).map_err(|error| error.to_string())?;
        let bytes = bytes.ok_or("it is not a file")?;
        if has_ending(path, "replay") {
            self.watch(&bytes)
        } else {
            self.import(Bundle::parse(path, &bytes)?, name)
        }
    }

    fn watch(&mut self, bytes: &[u8]) -> Result<(), String> {
        if bytes.len() > MAX_CONTENT_BYTES {
            return Err(format!("it is over the limit of {} MiB", MAX_CONTENT_BYTES >> 20));
        } else if self.navigation.is_at_club() {
            return Err("leave the club's game first".into());
        }
        let replay = Replay::parse(bytes, &self.catalog).map_err(|error| error.to_string())?;
        self.navigation.show_replay(replay.setup().game());
        self.next.0 = Some(Source::Replay(replay));
        Ok(())
    }

    fn import(&mut self, bundle: Bundle, name: &str) -> Result<(), String> {
        bundle.warning().into_iter().for_each(|warning| self.notices.post(warning));
        let before = self.saved_setup();
        let games_with_states = bundle.games_with_states();
        match bundle.import(&mut self.saves, &mut self.shelf, &self.catalog) {
            Ok(()) => {
                self.notices.confirm(format!("{name} is imported, and joined with what was here."))
            }
            Err(ImportError::Refused(cause)) => return Err(cause),
            Err(error) => self.notices.post(format!("{name} is imported for now, but {error}.")),
        }
        games_with_states.iter().for_each(|game| self.quick_states.forget(game));
        if let (Some(before), Some(after), Some(session)) =
            (before, self.saved_setup(), &mut self.session)
            && !session.follow_change(&before, &after)
        {
            self.notices.confirm(format!("{} starts again, with what is new.", after.game().title));
            self.next.0 = Some(session.source.clone());
        }
        Ok(())
    }

    fn saved_setup(&self) -> Option<Setup> {
        self.session.as_ref()?.saved_setup(self.saves.get(), self.shelf.get())
    }
}

fn open_files(
    mut actions: MessageReader<Action>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut cartridges: ResMut<DroppedCartridges>,
    mut opener: Opener,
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
        .filter(|_| !opener.navigation.is_kiosk)
        .partition(|path| has_ending(path, "save") || has_ending(path, "replay"));
    cartridges.0.extend(others);
    if let Some(picked) = dialog.as_ref().and_then(platform::Dialog::answer) {
        paths.extend(picked);
        *dialog = None;
    }
    for path in paths {
        let name = Path::new(&path).file_name().unwrap_or_default().to_string_lossy();
        if let Err(cause) = opener.open(&path, &name) {
            opener.notices.post(format!("{name} cannot be opened: {cause}."));
        }
    }
}

fn share(
    mut actions: MessageReader<Action>,
    (saves, shelf, catalog): (Res<Saves>, Res<Stored<Shelf>>, Res<Catalog>),
    navigation: Res<Navigation>,
    (mut club, mut notices): (ResMut<ClubScreen>, ResMut<Notices>),
) {
    for &action in actions.read() {
        match (action, navigation.game_in_view()) {
            (Action::ExportSave { with_imports }, _) => {
                let bundle = Bundle::gather(&saves, shelf.get(), &catalog, with_imports);
                hand_out(EXPORTED_SAVE, bundle.to_bytes(), saves.store(), &mut notices);
                for game in bundle.states_left_out {
                    notices.confirm(format!(
                        "The state of {game} needs files of yours, so it stays here."
                    ));
                }
            }
            (Action::CopyLink, Some(game)) => {
                let page = platform::page_address(None);
                club.errands.push(Errand::Copy(format!("{page}?game={}", game.id)));
            }
            _ => {}
        }
    }
}
