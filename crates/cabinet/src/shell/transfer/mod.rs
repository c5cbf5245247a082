//! Opens the files that the player drops or picks, and exports their save.

mod bundle;
mod import;

use std::path::Path;

use arcade_machine::{Catalog, FileSource, MAX_CONTENT_BYTES, Replay, Setup};
use bevy::ecs::system::SystemParam;

use crate::base::levels::Levels;
use crate::base::platform::{Dialog, LocalFiles};
use crate::base::prelude::*;
use crate::base::{files, menu};
use crate::features::boards::open_board_file;
use crate::features::cartridges::{Cartridges, Shelf, take_dropped_picture};
use crate::features::levels::take_dropped_files;
use crate::features::scores::HighScores;
use crate::play::ghosts::BestRuns;
use crate::play::states::Snapshots;
use crate::play::{RunningGame, Source, StartGame, restart_game, setups};
pub(crate) use bundle::Bundle;
pub use import::ImportError;
pub(crate) use import::StoredFiles;

const FILES: Page = Page { is_listed_on_boards: true, ..Page::new("Saves and replays") };
const EXPORTED_SAVE: &str = "arcade.save";

pub(super) fn plugin(app: &mut App) {
    let add_link = |mut page: ResMut<PageContent>| {
        page.add(Row::link(FILES).hidden_in_kiosk().at(50));
    };
    app.init_resource::<OpenDialog>()
        .add_message::<FileDragAndDrop>()
        .add_systems(menu::SETTINGS, add_link)
        .add_systems(FILES, list_rows)
        .add_systems(Update, take_files.in_set(CabinetSystems::Act));
}

/// The dialog in which a save or a replay is being picked.
#[derive(Resource, Default)]
struct OpenDialog(Option<Dialog>);

fn list_rows(mut page: ResMut<PageContent>) {
    let pick = |world: &mut World| {
        world.insert_resource(OpenDialog(Some(Dialog::files("An exported save, or a replay"))));
    };
    page.set_note(
        "A save carries scores, settings, cartridges and levels between the desktop and a browser.",
    );
    page.rows = vec![
        Row::new("Export your save").on_accept(|world| export_save(world, false)),
        Row::new("Export it with your roster")
            .on_accept(|world| export_save(world, true))
            .with_help("This one also holds the roster's names and cards, so keep it to yourself."),
        Row::new("Import a save").on_accept(pick),
        Row::new("Watch a replay").on_accept(pick),
    ];
}

/// Exports the player's save as a file. Imported data, such as a roster, is included only if
/// `with_imports` is true.
pub(crate) fn export_save(world: &mut World, with_imports: bool) {
    with_param::<Transfer>(world, |transfer| {
        let catalog = transfer.catalog.clone();
        let bundle = Bundle::gather(&transfer.stored_files(), &catalog, with_imports);
        let Transfer { saves, notices, .. } = transfer;
        files::hand_out(EXPORTED_SAVE, bundle.to_bytes(), saves.store(), notices);
        for game in bundle.states_left_out {
            notices.confirm(format!("The state of {game} needs files of yours, so it stays here."));
        }
    });
}

/// Opens saves, replays, board files and levels. Anything else that is dropped is offered to the
/// cartridges.
fn take_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut dialog: ResMut<OpenDialog>,
    navigation: Navigation,
    mut commands: Commands,
) {
    let dropped = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.to_string_lossy().into()),
        _ => None,
    });
    let (mut paths, mut others): (Vec<String>, Vec<_>) = (dropped.chain(platform::take_dropped()))
        .filter(|_| !navigation.is_kiosk())
        .partition(|path| has_extension(path, "save") || has_extension(path, "replay"));
    if let Some(picked) = dialog.0.as_ref().and_then(Dialog::answer) {
        paths.extend(picked);
        dialog.0 = None;
    }
    if paths.is_empty() && others.is_empty() {
        return;
    }
    commands.queue(move |world: &mut World| {
        for path in paths {
            with_param::<Transfer>(world, |transfer| transfer.open(&path));
        }
        others.retain(|path| !open_board_file(world, path));
        others = take_dropped_files(world, others);
        // A picture that comes with a cartridge is that cartridge's, and not one for the editor.
        if !others.iter().any(|path| has_extension(path, "py")) {
            others.retain(|path| !take_dropped_picture(world, path));
        }
        with_param::<Cartridges>(world, |cartridges| cartridges.add_files(&others));
    });
}

fn has_extension(path: &str, extension: &str) -> bool {
    Path::new(path).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The system parameters for importing and exporting saves, and for opening replays.
#[derive(SystemParam)]
struct Transfer<'w, 's> {
    catalog: Res<'w, Catalog>,
    saves: ResMut<'w, Saves>,
    shelf: ResMut<'w, Stored<Shelf>>,
    levels: ResMut<'w, Stored<Levels>>,
    best_runs: ResMut<'w, Stored<BestRuns>>,
    scores: ResMut<'w, Stored<HighScores>>,
    snapshots: ResMut<'w, Snapshots>,
    navigation: Navigation<'w>,
    notices: ResMut<'w, Notices>,
    running: Option<Single<'w, 's, &'static mut RunningGame>>,
    commands: Commands<'w, 's>,
}

impl Transfer<'_, '_> {
    fn stored_files(&mut self) -> StoredFiles<'_> {
        StoredFiles {
            saves: &mut self.saves,
            cartridges: &mut self.shelf,
            levels: &mut self.levels,
            best_runs: &mut self.best_runs,
            scores: &mut self.scores,
        }
    }

    fn open(&mut self, path: &str) {
        let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
        let opened = match LocalFiles.read(path) {
            Err(error) => Err(error.to_string()),
            Ok(None) => Err("it is not a file".into()),
            Ok(Some(bytes)) if has_extension(path, "replay") => self.watch(&bytes),
            Ok(Some(bytes)) => Bundle::parse(path, &bytes).and_then(|it| self.import(it, &name)),
        };
        if let Err(cause) = opened {
            self.notices.post(format!("{name} cannot be opened: {cause}."));
        }
    }

    fn watch(&mut self, bytes: &[u8]) -> Result<(), String> {
        if bytes.len() > MAX_CONTENT_BYTES {
            return Err(format!("it is over the limit of {} MiB", MAX_CONTENT_BYTES >> 20));
        } else if self.navigation.is_online() {
            return Err("leave the club's game first".into());
        }
        let replay = Replay::parse(bytes, &self.catalog).map_err(|error| error.to_string())?;
        self.navigation.menus.close_all();
        self.commands.queue(StartGame(Source::Replay(replay)));
        Ok(())
    }

    fn import(&mut self, bundle: Bundle, name: &str) -> Result<(), String> {
        bundle.warning().into_iter().for_each(|warning| self.notices.post(warning));
        let before = self.saved_setup();
        let games_with_states = bundle.games_with_states();
        let catalog = self.catalog.clone();
        match bundle.import(self.stored_files(), &catalog) {
            Ok(()) => {
                self.notices.confirm(format!("{name} is imported, and joined with what was here."))
            }
            Err(ImportError::Refused(cause)) => return Err(cause),
            Err(error) => self.notices.post(format!("{name} is imported for now, but {error}.")),
        }
        // The snapshots of the states that were replaced are out of date.
        self.snapshots.0.retain(|id, _| games_with_states.iter().all(|game| game != id));
        if let Some((before, after)) = before.zip(self.saved_setup()) {
            self.update_open_game(&before, &after);
        }
        Ok(())
    }

    /// Returns the settings that a restart would give the open game, if they come from the save.
    fn saved_setup(&self) -> Option<Setup> {
        let Source::Game { setup, .. } = &self.running.as_ref()?.source else { return None };
        let mut saved = setups::with_remembered(setup, self.saves.get(), true);
        self.shelf.get().stock(&mut saved);
        Some(saved)
    }

    /// Tells the open game of its new settings, or restarts it if it reads them only at the start.
    fn update_open_game(&mut self, before: &Setup, after: &Setup) {
        self.running.iter_mut().for_each(|running| running.is_behind_save = true);
        let mut fixed = after.game().settings.iter().filter(|setting| !setting.is_followed);
        if fixed.any(|setting| before.get(setting.key) != after.get(setting.key)) {
            self.notices.confirm(format!("{} starts again, with what is new.", after.game().title));
            self.commands.queue(restart_game);
        }
    }
}
