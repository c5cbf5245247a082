//! The player's own levels: their list, the editor, and adding and sharing them. It works for any
//! game that has a `LevelKit`.

pub(crate) mod editor;
mod pages;

use std::path::Path;

use arcade_machine::{Catalog, FileBundle, FileSource, Game, LevelDraft, Machine, Request, Setup};
use bevy::ecs::system::SystemParam;

use crate::base::levels::{Levels, OwnLevel};
use crate::base::platform::{Dialog, LocalFiles};
use crate::base::prelude::*;
use crate::base::storage::fresh_id;
use crate::play::{RunningGame, Source, StartGame};
pub(crate) use pages::LEVELS;

pub(super) fn plugin(app: &mut App) {
    let act = (open_list_on_request, take_picked_files);
    app.init_resource::<LevelsState>()
        .add_plugins((editor::plugin, pages::plugin))
        .add_systems(Update, act.in_set(CabinetSystems::Act));
}

#[derive(Resource, Default)]
struct LevelsState {
    /// The id of the level that the pages are about.
    chosen: u64,
    /// The id of the level that was played last.
    started: u64,
    /// The dialog in which levels are being picked for the shelf.
    dialog: Option<Dialog>,
}

/// The system parameters that the systems and menu rows of this feature share.
#[derive(SystemParam)]
struct LevelShelf<'w, 's> {
    state: ResMut<'w, LevelsState>,
    levels: ResMut<'w, Stored<Levels>>,
    catalog: Res<'w, Catalog>,
    navigation: Navigation<'w>,
    notices: ResMut<'w, Notices>,
    running: Query<'w, 's, &'static Machine, With<RunningGame>>,
    commands: Commands<'w, 's>,
}

/// Opens a level's text with its game's kit. An error is a phrase for the player.
fn open_draft(game: Game, text: &str) -> Result<Box<dyn LevelDraft>, String> {
    (game.levels.ok_or_else(|| format!("{} takes no levels", game.title))?.open)(text)
}

impl LevelShelf<'_, '_> {
    /// Returns the open game's machine, if it is played on this computer and takes levels.
    fn machine(&self) -> Option<&Machine> {
        let machine = self.running.single().ok()?;
        let is_local = self.navigation.screen() == Screen::LocalGame;
        (is_local && machine.setup().game().levels.is_some()).then_some(machine)
    }

    /// Returns the game and a copy of a level on the shelf.
    fn find(&self, id: u64) -> Option<(Game, OwnLevel)> {
        let level = self.levels.get().find(id)?;
        Some((self.catalog.find(&level.game).ok()?, level.clone()))
    }

    /// Puts a level on the shelf, and returns its id. An error is a phrase for the player.
    fn add(&mut self, game: Game, text: &str) -> Result<u64, String> {
        let level = OwnLevel::new(fresh_id(), game, &*open_draft(game, text)?);
        let id = level.id;
        let add = move |levels: &mut Levels| levels.put(level.clone(), None, id);
        self.levels.get().check_room(&add)?;
        self.levels.edit(add);
        Ok(id)
    }

    /// Closes the menus and plays a level, with one more setting if `start` has one. An error is a
    /// sentence for the player.
    fn play(
        &mut self,
        game: Game,
        id: u64,
        draft: &dyn LevelDraft,
        start: Option<(&str, String)>,
    ) -> Result<(), String> {
        draft.check()?;
        let set_up = || {
            let mut setup = Setup::for_level(game, draft.text())?;
            start.iter().try_for_each(|(key, value)| setup.set(key, value))?;
            setup.load(&FileBundle::default()).map(|()| setup)
        };
        let setup = set_up().map_err(|error| format!("{error}."))?;
        self.state.started = id;
        self.navigation.menus.close_all();
        self.commands.queue(StartGame(Source::Game { setup, seed: None }));
        Ok(())
    }

    /// Shows the list of levels over the game's first screen.
    fn show_list(&mut self, game: Game) {
        self.navigation.menus.close_all();
        self.commands.queue(StartGame(Source::Game { setup: Setup::new(game, 0), seed: None }));
        self.navigation.menus.open(LEVELS);
    }

    /// Returns the game that a file is a level of.
    fn game_of_file(&self, path: &str) -> Option<Game> {
        let bytes = LocalFiles.read(path).ok()??;
        let (game, kind) = self.catalog.recognize(path, &bytes)?;
        (game.levels?.file_kind == kind.name).then_some(game)
    }

    /// Adds a level's file to the shelf, unless the level is there already. It opens the level's page
    /// if that interrupts nothing.
    fn add_file(&mut self, game: Game, path: &str) -> Result<(), String> {
        let Some(kit) = game.levels else { return Ok(()) };
        let text = kit.read(path, &LocalFiles)?;
        let known = self.levels.get().with_text(&text).map(|level| level.id);
        let id = known.map_or_else(|| self.add(game, &text), Ok)?;
        let is_at_title = self.machine().is_some_and(|machine| machine.level().is_none());
        match self.navigation.menus.top() {
            Some(LEVELS) => self.open_page_of(id),
            None if is_at_title || !self.navigation.is_in_game() => {
                self.show_list(game);
                self.open_page_of(id);
            }
            _ => self.notices.confirm(format!("{} is in Your levels.", file_name(path))),
        }
        Ok(())
    }

    /// Adds the files among `paths` that are levels of `game`, or with `None` of any game. The
    /// pictures that come with them are taken to be theirs. Returns the other paths.
    fn add_files(&mut self, mut paths: Vec<String>, game: Option<Game>) -> Vec<String> {
        let count = paths.len();
        paths.retain(|path| {
            let expected = game.filter(|_| count == 1 || !is_picture(path));
            let Some(game) = self.game_of_file(path).or(expected) else { return true };
            if let Err(cause) = self.add_file(game, path) {
                self.notices.post(format!("{} was not added: {cause}.", file_name(path)));
            }
            false
        });
        let had_levels = paths.len() < count;
        paths.retain(|path| !(had_levels && is_picture(path)));
        paths
    }
}

fn file_name(path: &str) -> String {
    Path::new(path).file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_picture(path: &str) -> bool {
    [".png", ".pix"].iter().any(|ending| path.to_lowercase().ends_with(ending))
}

/// Takes the dropped files that are levels, or pictures for the level editor. Returns the others.
pub(crate) fn take_dropped_files(world: &mut World, paths: Vec<String>) -> Vec<String> {
    let mut others = vec![];
    with_param::<LevelShelf>(world, |shelf| others = shelf.add_files(paths, None));
    others.retain(|path| !(is_picture(path) && editor::take_dropped_picture(world, path)));
    others
}

fn take_picked_files(mut shelf: LevelShelf) {
    if let Some(paths) = shelf.state.dialog.as_ref().and_then(Dialog::answer) {
        shelf.state.dialog = None;
        let game = shelf.machine().map(|machine| machine.setup().game());
        shelf.add_files(paths, game);
    }
}

fn open_list_on_request(running: Single<&RunningGame>, mut navigation: Navigation) {
    let is_local = navigation.screen() == Screen::LocalGame;
    if is_local && navigation.is_playing() && running.requests.contains(&Request::OpenLevels) {
        navigation.menus.open(LEVELS);
    }
}
