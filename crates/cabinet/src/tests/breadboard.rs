//! Tests Breadboard cartridges in the cabinet: their cards, scores and kept data. They run on the
//! fake interpreter of `cartridges.rs`.

use std::fs;

use KeyCode::{KeyX as B, KeyZ as A};
use arcade_cartridge::Cartridge;

use super::cartridges::{CARTRIDGE, open};
use super::*;
use crate::base::menu::GAME_OVER;
use crate::features::cartridges::{EditorEvent, SHELF};
use crate::play::leave_game;
use crate::shell::launcher::Cards;

const DOT: &str = "# Breadboard Cartridge\n# title: Dot\n# console: panel\n";

fn launcher() -> Rig {
    open(Launch::launcher(), tempfile::tempdir().unwrap())
}

fn linked(source: &str, folder: tempfile::TempDir) -> Rig {
    open(Launch::loaded(Cartridge::new("dot", source).setup(CARTRIDGE).unwrap()), folder)
}

impl Rig {
    /// Returns the count that the open cartridge draws.
    fn count(&mut self) -> u8 {
        self.frames(3, 60);
        self.showing().1.0
    }

    /// Ends the game, and returns what the page that follows says.
    fn end_game(&mut self) -> String {
        self.type_keys(&[B]);
        assert_eq!(self.menu(), None);
        self.frames(65, 60);
        assert_eq!(self.menu(), Some(GAME_OVER));
        self.page().note.clone().unwrap()
    }

    fn card_titles(&self) -> Vec<&str> {
        self.app.world().resource::<Cards>().0.iter().map(|card| card.title.as_str()).collect()
    }

    fn play_last_card(&mut self) {
        self.type_keys(&[KeyCode::ArrowLeft, A]);
    }
}

#[test]
fn a_dropped_cartridge_gets_a_card_a_live_preview_and_a_best_score() {
    let mut rig = launcher();
    rig.drop_file("dot.py", DOT);
    rig.frames(3, 60);
    assert_eq!(rig.notice(), Some("Dot is in the launcher."));
    assert_eq!(rig.machine().unwrap().setup().label().console, Console::Panel);
    rig.type_keys(&[A, A]);
    assert_eq!(rig.end_game(), "Score: 2.");
    rig.choose("Play again");
    rig.type_keys(&[A]);
    assert_eq!(rig.end_game(), "Score: 3. That beats the old best of 2!");
    rig.choose("Leave");

    let mut rig = open(Launch::launcher(), rig.folder);
    assert_eq!(rig.card_titles()[1..], ["Go on", "Make a game", "Dot"]);
    rig.frames(60, 60);
    let world = rig.app.world_mut();
    let mut previews = world.query::<(&Preview, &Machine)>();
    let (_, preview) = previews.iter(world).find(|(preview, _)| preview.card == 3).unwrap();
    assert_eq!(preview.devices(0).leds()[0], Rgb(1, 1, 0));
    // Go on is chosen, and the preview's press of A has not reached the save.
    rig.type_keys(&[A]);
    assert_eq!(rig.end_game(), "Score: 3. The best is 3.");
}

#[test]
fn what_is_saved_outlasts_leaving_at_once_and_is_no_other_cartridges() {
    let mut rig = linked(DOT, tempfile::tempdir().unwrap());
    rig.type_keys(&[A, A, A]);
    rig.act(leave_game);
    let mut rig = linked(&format!("{DOT}# A stranger's game, with the same title."), rig.folder);
    assert_eq!(rig.count(), 0);
    let mut rig = linked(DOT, rig.folder);
    assert_eq!(rig.count(), 3);

    rig.end_game();
    rig.choose("Add to the launcher");
    rig.choose("Edit");
    rig.in_editor(EditorEvent::Edit("dot.py".into(), format!("{DOT}# Edited.")));
    rig.in_editor(EditorEvent::Rename);
    rig.answer("Spot");
    assert_eq!((rig.count(), rig.card_titles()[3]), (3, "Spot"));
    let typed = rig.cartridges().editor.as_ref().unwrap().draft.typed.clone();
    assert_eq!(typed.source(), format!("{DOT}# Edited.").replace("Dot", "Spot"));

    rig.open_page(SHELF);
    ["Spot", "Remove", "Remove it"].into_iter().for_each(|label| rig.choose(label));
    assert!(rig.save().best_scores.is_empty() && rig.save().game_settings.is_empty());
    assert_eq!(rig.card_titles()[1..], ["Make a game"]);
}

#[test]
fn a_file_keeps_its_data_through_an_error_and_a_reload() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dot.py");
    fs::write(&path, DOT).unwrap();
    let launch = || {
        let setup = Cartridge::read(CARTRIDGE, path.to_str().unwrap(), &LocalFiles);
        Launch::game(setup.unwrap(), None)
    };
    let mut rig = open(launch(), folder);
    rig.type_keys(&[A, A]);
    fs::write(&path, format!("{DOT}fail")).unwrap();
    rig.frames(40, 60);
    assert_eq!(rig.page().note.as_deref(), Some("a.py, line 1: Oops"));
    fs::write(&path, format!("{DOT}mended")).unwrap();
    rig.frames(40, 60);
    assert_eq!((rig.menu(), rig.count()), (None, 2));
    assert_eq!(open(launch(), rig.folder).count(), 2);
}

#[test]
fn an_imported_table_follows_its_cartridge_to_the_id_that_it_has_here() {
    let play_once = || {
        let mut rig = launcher();
        rig.drop_file("dot.py", DOT);
        rig.frames(3, 60);
        rig.type_keys(&[A]);
        rig.end_game();
        rig
    };
    let (mut here, mut there) = (play_once(), play_once());
    there.act(|world| export_save(world, false));
    here.drop_file(
        "theirs.save",
        &fs::read_to_string(there.folder.path().join("arcade.save")).unwrap(),
    );
    here.frames(2, 60);
    let tables = &here.app.world().resource::<Stored<features::scores::HighScores>>().get().tables;
    assert_eq!(tables.iter().map(|table| table.rows.len()).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_slowed_game_sets_no_record() {
    let mut rig = linked(DOT, tempfile::tempdir().unwrap());
    rig.act(|world| world.resource_mut::<Saves>().edit(|save| save.comfort.step_speed(-1)));
    rig.type_keys(&[A, B]);
    rig.frames(120, 60);
    assert_eq!((rig.page().note.as_deref(), rig.save().best_scores.len()), (Some("Score: 1."), 0));
}

#[test]
fn an_exported_save_carries_a_cartridge_with_its_sprites_and_progress() {
    let mut exported = include_str!("../../samples/export-v2.save").to_string();
    for _ in 0..2 {
        let mut rig = launcher();
        rig.drop_file("theirs.save", &exported);
        rig.frames(3, 60);
        rig.play_last_card();
        assert!(
            Cartridge::of(rig.machine().unwrap().setup()).unwrap().data.contains_key("dot.pix")
        );
        assert_eq!(rig.end_game(), "Score: 3. The best is 12.");
        rig.act(|world| export_save(world, false));
        exported = fs::read_to_string(rig.folder.path().join("arcade.save")).unwrap();
        // The score that has just been set is in a table, which version 2 cannot hold.
        assert!(exported.starts_with("(\n    version: 3,"));
    }
}
