//! The pages of Your levels: the list, one level, and the question before it is removed.

use arcade_machine::{Game, level_to_link};
use bevy_egui::egui::vec2;

use super::editor::{self, EDIT_LEVEL};
use super::{LevelShelf, open_draft};
use crate::base::files;
use crate::base::levels::{Levels, OwnLevel};
use crate::base::links::Links;
use crate::base::menu::{self, list, panel};
use crate::base::platform::Dialog;
use crate::base::prelude::*;
use crate::play::club_requests::ClubScores;
use crate::play::ghosts::BestRuns;

pub(crate) const LEVELS: Page =
    Page { has_own_painter: true, is_listed_on_boards: true, ..Page::new("Your levels") };
const LEVEL: Page = LEVELS.part("level");
const REMOVAL: Page = LEVELS.part("removal");

pub(super) fn plugin(app: &mut App) {
    app.add_systems(menu::PAUSE, add_to_pause_menu)
        .add_systems(LEVELS, list_levels)
        .add_systems(LEVEL, list_level)
        .add_systems(REMOVAL, list_removal)
        .add_painter(PaintSystems::Menu, paint);
}

/// Makes a row that runs `action`, and shows its error as a notice.
fn row(
    label: &str,
    action: impl Fn(&mut LevelShelf) -> Result<(), String> + Send + Sync + 'static,
) -> Row {
    Row::new(label).on_accept(move |world| {
        with_param::<LevelShelf>(world, |shelf| {
            if let Err(problem) = action(shelf) {
                shelf.notices.post(problem);
            }
        });
    })
}

fn add_to_pause_menu(mut page: ResMut<PageContent>, shelf: LevelShelf) {
    let Some(machine) = shelf.machine() else { return };
    if machine.level().is_some() {
        page.add(EDIT_LEVEL.row("Edit this level").at(30));
    }
    page.add(Row::link(LEVELS).at(31));
}

fn list_levels(mut page: ResMut<PageContent>, shelf: LevelShelf, runs: Res<Stored<BestRuns>>) {
    let Some(machine) = shelf.machine() else { return };
    let game = machine.setup().game();
    let Some(kit) = game.levels else { return };
    page.set_note("Draw a level here, or drop a level's file on the window to add it.");
    let create = move |world: &mut World| editor::open(world, game, kit.starter, None);
    page.add(Row::new("Make a new one").on_accept(create).hidden_in_kiosk());
    let pick = row("Add a file", |shelf| {
        shelf.state.dialog = Some(Dialog::files("A level, with any pictures that it uses"));
        Ok(())
    });
    page.add(pick.hidden_in_kiosk());

    let levels = shelf.levels.get();
    let played = machine.level().filter(|level| !level.is_built_in);
    if let Some(played) = played.filter(|level| levels.with_text(level.text).is_none()) {
        let text = played.text.to_string();
        let keep =
            row("Keep the one that is being played", move |shelf| shelf.add_copy(game, &text));
        page.add(keep.hidden_in_kiosk());
    }
    for level in levels.of(game) {
        let id = level.id;
        let open = row(&level.title, move |shelf| {
            shelf.open_page_of(id);
            Ok(())
        });
        page.add(open.with_text(runs.get().describe_best_on(level).unwrap_or_default()));
    }
}

fn list_level(
    mut page: ResMut<PageContent>,
    shelf: LevelShelf,
    runs: Res<Stored<BestRuns>>,
    club: Res<ClubScores>,
) {
    let id = shelf.state.chosen;
    let Some(level) = shelf.levels.get().find(id) else {
        return page.set_note("This level has been removed.");
    };
    page.title = level.title.clone();
    let best = runs.get().describe_best_on(level).map(|time| format!("Your best time is {time}. "));
    page.set_note(best.unwrap_or_default() + "Its link and its file each hold the whole level.");

    let on_level = |label, action: fn(&mut LevelShelf, Game, OwnLevel) -> Result<(), String>| {
        row(label, move |shelf| shelf.find(id).map_or(Ok(()), |(game, it)| action(shelf, game, it)))
    };
    page.add(on_level("Play", |shelf, game, level| {
        let draft = open_draft(game, &level.text);
        shelf.play(
            game,
            level.id,
            &*draft.map_err(|cause| format!("It cannot be opened: {cause}."))?,
            None,
        )
    }));
    let changing_rows = [
        Row::new("Edit").on_accept(move |world| editor::open_from_shelf(world, id)),
        on_level("Copy its link", |shelf, game, level| shelf.copy_link(game, level)),
        on_level("Export its file", |shelf, game, level| {
            let ending = game.levels.map_or("txt", |kit| kit.extension);
            let name = format!("{}.{ending}", files::stem_for(&level.title));
            files::hand_out(&name, Ok(level.text.into()), shelf.levels.store(), &mut shelf.notices);
            Ok(())
        }),
        on_level("Make a copy", |shelf, game, level| {
            shelf.navigation.menus.close_top();
            shelf.add_copy(game, &level.text)
        }),
    ];
    page.rows.extend(changing_rows.map(Row::hidden_in_kiosk));
    page.rows.extend(club.publishing_row(move |world| {
        let level = world.resource::<Stored<Levels>>().get().find(id);
        let setup = level.ok_or("This level has been removed.")?.setup(world.resource());
        setup.map_err(|cause| format!("That was not published: {cause}."))
    }));
    page.add(Row::new("Remove").opens(REMOVAL).hidden_in_kiosk());
}

fn list_removal(mut page: ResMut<PageContent>, shelf: LevelShelf) {
    let id = shelf.state.chosen;
    let Some(level) = shelf.levels.get().find(id) else { return };
    page.title = level.title.clone();
    page.set_note("Unless you have exported it or sent its link, this is its only copy.");
    page.add(Row::closing("Keep it"));
    page.add(row("Remove it", move |shelf| {
        shelf.levels.edit(move |levels| levels.0.retain(|level| level.id != id));
        shelf.navigation.menus.close_top();
        shelf.navigation.menus.close_top();
        Ok(())
    }));
}

impl LevelShelf<'_, '_> {
    pub(super) fn open_page_of(&mut self, id: u64) {
        self.state.chosen = id;
        self.navigation.menus.open(LEVEL);
    }

    fn add_copy(&mut self, game: Game, text: &str) -> Result<(), String> {
        self.add(game, text).map_err(|cause| format!("It was not added: {cause}."))?;
        self.notices.flash("It is at the end of your levels.".into());
        Ok(())
    }

    fn copy_link(&mut self, game: Game, level: OwnLevel) -> Result<(), String> {
        let refuse = |cause| format!("{} cannot be shared: {cause}.", level.title);
        // A link only plays its level, so one that cannot be played would be of no use.
        open_draft(game, &level.text).map_err(refuse)?.check()?;
        self.commands.queue(move |world: &mut World| {
            let mut links = world.resource_mut::<Links>();
            match level_to_link(&links.page_address(), game, &level.text) {
                Ok(link) => links.to_copy.push(link),
                Err(cause) => {
                    let problem = format!("Export its file instead: {cause}.");
                    world.resource_mut::<Notices>().post(problem);
                }
            }
        });
        Ok(())
    }
}

fn paint(mut canvas: Canvas) {
    if canvas.shows_menu(LEVELS) {
        let room = panel::paint_frame(&mut canvas, vec2(640.0, 520.0));
        let room = panel::paint_note(&canvas, room);
        list::paint_rows(&mut canvas, room);
    }
}
