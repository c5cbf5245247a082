//! Tests making, keeping and racing levels, with Loser Corps as the game.

use std::fs;

use KeyCode::{ArrowRight, ArrowUp, Escape, F7, KeyZ};

use super::*;
use crate::base::levels::Levels;
use crate::base::links::Links;
use crate::base::paint::pen::Pen;
use crate::features::levels::LEVELS;
use crate::features::levels::editor::{EDITOR, LevelPen};
use crate::play::ghosts::BestRuns;

const GAME: Game = arcade_loser_corps::GAMES[0];
const SHORT: &str =
    "(version: 1, title: \"Short\", rows: [\"........\", \".@...E..\", \"########\"])";
/// The row in which the hero stands in a new level.
const FLOOR: i32 = 9;

fn rig_in(folder: tempfile::TempDir) -> Rig {
    let launch = Launch::game(Setup::new(GAME, 0), None);
    Rig::with_games(&[GAME], launch, folder, Arc::new(boards::FakePorts::default()))
}

fn at_title() -> Rig {
    rig_in(tempfile::tempdir().unwrap())
}

fn in_editor() -> Rig {
    let mut rig = at_title();
    rig.type_keys(&[ArrowUp, KeyZ]);
    rig.frames(2, 60);
    assert_eq!(rig.menu(), Some(LEVELS));
    rig.choose("Make a new one");
    rig
}

impl Rig {
    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) {
        for pen in [Pen::Down(from.into()), Pen::Move(to.into()), Pen::Up] {
            self.act(|world| LevelPen(pen).apply(world));
        }
    }

    /// Presses one of the editor's buttons.
    #[track_caller]
    fn click(&mut self, label: &str) {
        let place = self.labels().iter().position(|&own| own == label).expect(label);
        while self.app.world().resource::<Menus>().focus() != place {
            self.act(|world| MenuInput::Down.apply(world));
        }
        self.act(|world| MenuInput::Accept.apply(world));
    }

    /// Returns the texts of the levels as they are on the disk.
    fn stored_levels(&self) -> Vec<String> {
        let store = platform::Folder(Some(self.folder.path().into()));
        Stored::<Levels>::peek(&store).unwrap().0.into_iter().map(|level| level.text).collect()
    }

    fn best_ticks(&self) -> Vec<u32> {
        let runs = self.app.world().resource::<Stored<BestRuns>>().get();
        runs.0.iter().map(|run| run.ticks).collect()
    }

    /// Waits for `ticks`, runs right to the exit, and returns the level's time.
    #[track_caller]
    fn run_to_exit(&mut self, ticks: u32) -> u32 {
        self.frames(ticks, 60);
        self.key(ArrowRight, ButtonState::Pressed);
        self.frames(260, 60);
        self.key(ArrowRight, ButtonState::Released);
        self.frames(2, 60);
        let summary = self.machine().unwrap().summary();
        assert_eq!(summary["screen"], "result");
        summary["time"].as_u64().unwrap() as u32
    }

    fn play_short_level(&mut self) {
        self.open_page(LEVELS);
        self.drop_file("short.ron", SHORT);
        self.frames(2, 60);
        self.choose("Play");
    }

    fn ghost(&mut self) -> Option<(u32, bool)> {
        self.machine().unwrap().ghost().map(|ghost| (ghost.run.ticks, ghost.is_own_best))
    }
}

#[test]
fn each_stroke_is_stored_at_once_and_is_one_step_to_undo() {
    let mut rig = in_editor();
    assert_eq!(rig.stored_levels(), [""; 0], "a level that is only looked at is not kept");
    rig.drag((4, 5), (9, 5));
    rig.click("Box");
    rig.drag((29, 1), (40, -3));
    let count = |rig: &Rig| rig.stored_levels().concat().matches('#').count() - 60;
    assert_eq!(count(&rig), 6 + 2);
    for (button, expected) in [("Undo", 6), ("Undo", 0), ("Undo", 0), ("Redo", 6)] {
        rig.click(button);
        assert_eq!(count(&rig), expected);
    }
    assert_eq!(rig.stored_levels().len(), 1);
}

#[test]
fn a_single_thing_follows_the_pointer_and_lands_once() {
    let mut rig = in_editor();
    rig.click("Extras");
    rig.drag((4, 5), (9, 5));
    assert!(rig.stored_levels()[0].contains("\".........*...."));
    assert_eq!(rig.stored_levels()[0].matches('*').count(), 1);
}

#[test]
fn a_level_is_tried_only_once_its_lever_is_linked_and_the_editor_comes_back_with_its_history() {
    let mut rig = in_editor();
    rig.click("Ways");
    rig.click("Door");
    rig.drag((12, 7), (12, FLOOR));
    rig.click("Lever");
    rig.drag((8, FLOOR), (8, FLOOR));
    rig.type_keys(&[F7]);
    assert_eq!(rig.notice(), Some("The lever at row 10, column 9 is not linked to anything yet."));

    rig.click("Link");
    rig.drag((8, FLOOR), (8, FLOOR));
    rig.drag((12, 8), (12, 8));
    rig.click("Try here");
    rig.drag((20, FLOOR), (20, FLOOR));
    rig.frames(3, 60);
    assert_eq!(rig.machine().unwrap().summary()["players"][0]["x"], 20 * 32);
    rig.run_to_exit(0);
    assert_eq!(rig.best_ticks(), [0; 0], "a run from the middle sets no time");

    rig.type_keys(&[F7]);
    assert_eq!(rig.menu(), Some(EDITOR));
    assert!(rig.stored_levels()[0].contains("target"));
    rig.click("Undo");
    assert!(!rig.stored_levels()[0].contains("target"));
}

#[test]
fn the_title_and_the_art_are_changed_on_the_levels_own_page() {
    let mut rig = in_editor();
    rig.click("Level");
    rig.choose("Title");
    rig.answer("Zoë's \"Keep\"");
    rig.choose("Hero art");
    rig.choose("Export it as a PNG");
    let exported = rig.folder.path().join("hero-art.png");
    let drop = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: exported };
    rig.act(|world| _ = world.write_message(drop));
    assert_eq!(rig.stored_levels()[0].matches("\nframe").count(), 20);

    rig.type_keys(&[Escape, Escape, Escape]);
    assert_eq!(rig.page().title, "Zoë's \"Keep\"");
    rig.choose("Export its file");
    let file = fs::read_to_string(rig.folder.path().join("zoë-s-keep.ron")).unwrap();
    assert_eq!([file], *rig.stored_levels());
}

#[test]
fn editing_a_built_in_level_makes_a_copy_that_keeps_its_comments() {
    let mut rig = at_title();
    rig.type_keys(&[KeyZ, KeyZ, F7]);
    rig.drag((0, 0), (0, 0));
    assert!(rig.stored_levels()[0].starts_with("// "));
    assert!(rig.stored_levels()[0].contains("The Gatehouse"));
}

#[test]
fn a_look_at_the_editor_or_a_dropped_level_does_not_end_a_run() {
    let mut rig = at_title();
    rig.type_keys(&[KeyZ, KeyZ]);
    rig.frames(100, 60);
    rig.type_keys(&[F7, Escape]);
    rig.drop_file("short.ron", SHORT);
    rig.frames(2, 60);
    assert_eq!((rig.menu(), rig.notice()), (None, Some("short.ron is in Your levels.")));
    assert!(rig.machine().unwrap().summary()["time"].as_u64() > Some(100));
}

#[test]
fn editing_the_copy_that_is_being_played_leaves_its_original_alone() {
    let mut rig = at_title();
    rig.drop_file("short.ron", SHORT);
    rig.frames(2, 60);
    rig.choose("Make a copy");
    rig.type_keys(&[ArrowUp, ArrowUp, KeyZ]);
    rig.choose("Play");
    rig.type_keys(&[F7]);
    rig.drag((0, 0), (0, 0));
    assert_eq!(rig.stored_levels(), [SHORT, &SHORT.replacen("\"...", "\"#..", 1)]);
}

#[test]
fn two_windows_that_edit_one_level_lose_neither_version() {
    let mut rig = in_editor();
    rig.drag((4, 5), (4, 5));
    let mut other =
        Stored::<Levels>::open(Arc::new(platform::Folder(Some(rig.folder.path().into()))));
    other.edit(|levels| levels.0[0].text += "// Theirs\n");
    rig.drag((6, 5), (6, 5));
    assert!(rig.notice().unwrap().contains("editing a copy"));
    rig.drag((8, 5), (8, 5));
    let [theirs, ours] = &rig.stored_levels()[..] else { panic!() };
    assert!(theirs.ends_with("// Theirs\n") && ours.contains("....#.#.#..."));
}

#[test]
fn a_dropped_level_is_added_once_and_its_link_holds_it() {
    let mut rig = at_title();
    for _ in 0..2 {
        rig.drop_file("short.ron", SHORT);
        rig.frames(2, 60);
    }
    assert_eq!(rig.stored_levels(), [SHORT]);
    rig.choose("Copy its link");
    let link = &rig.app.world().resource::<Links>().to_copy[0];
    let linked = arcade_machine::level_from_link(link, rig.app.world().resource()).unwrap();
    assert_eq!(linked.unwrap().level_text(), Some(SHORT));

    rig.drop_file("cut.ron", "(\n version: 1,\n rows: [\n \"..");
    rig.frames(2, 60);
    assert_eq!(rig.notice(), Some("cut.ron was not added: it is cut off at line 4."));
    rig.choose("Remove");
    rig.choose("Remove it");
    assert_eq!((rig.stored_levels().len(), rig.menu()), (0, Some(LEVELS)));
}

#[test]
fn the_best_run_is_listed_raced_and_kept_until_it_is_beaten() {
    let mut rig = at_title();
    rig.play_short_level();
    assert_eq!(rig.ghost(), None);
    let first = rig.run_to_exit(30);
    let mut rig = rig_in(rig.folder);
    for (wait, is_better) in [(60, false), (0, true)] {
        rig.play_short_level();
        let time = rig.run_to_exit(wait);
        assert_eq!(rig.ghost(), Some((first, true)), "the result is compared with the old best");
        assert_eq!(rig.best_ticks(), [if is_better { time } else { first }]);
    }
    rig.open_page(LEVELS);
    let hundredths = rig.best_ticks()[0] * 100 / 60;
    assert_eq!(rig.page().rows[2].to_string(), format!("Short, 0:00.{hundredths}"));
}

#[test]
fn a_friends_replay_is_raced_on_the_level_that_it_holds() {
    let mut friend = at_title();
    friend.play_short_level();
    friend.act(save_replay);
    let their_time = friend.run_to_exit(40);
    friend.act(save_replay);
    let mut replays: Vec<_> = fs::read_dir(friend.folder.path()).unwrap().flatten().collect();
    replays.retain(|file| file.path().extension().is_some_and(|ending| ending == "replay"));
    let mut texts: Vec<_> =
        replays.iter().map(|file| fs::read_to_string(file.path()).unwrap()).collect();
    texts.sort_by_key(String::len);

    let mut rig = at_title();
    for text in &texts {
        rig.drop_file("theirs.replay", text);
        rig.frames(2, 60);
        rig.open_page(PAUSE);
        rig.choose("Race it");
        rig.frames(3, 60);
    }
    assert!(
        rig.notice().unwrap().starts_with("There is nothing to race."),
        "the first is unfinished"
    );
    assert_eq!((rig.menu(), rig.ghost()), (None, Some((their_time, false))));
    let own_time = rig.run_to_exit(60);
    assert_eq!(rig.best_ticks(), [own_time]);
    rig.choose_on(PAUSE, "Race your own best");
    rig.frames(3, 60);
    assert_eq!(rig.ghost(), Some((own_time, true)));
}

#[test]
fn stored_and_exported_levels_and_runs_open_whole_and_are_imported_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("levels.ron"), include_str!("../../samples/levels-v1.ron"))
        .unwrap();
    fs::write(folder.path().join("ghosts.ron"), include_str!("../../samples/ghosts-v1.ron"))
        .unwrap();
    let mut stored = rig_in(folder);
    stored.act(|world| export_save(world, false));
    let exported = fs::read_to_string(stored.folder.path().join("arcade.save")).unwrap();

    let mut imported = at_title();
    for text in [include_str!("../../samples/export-v3.save"), &exported] {
        imported.drop_file("theirs.save", text);
        imported.frames(3, 60);
    }
    assert!(imported.folder.path().join("ghosts.before-import-1.ron").exists());
    for mut rig in [stored, imported] {
        assert_eq!(rig.stored_levels(), [SHORT]);
        rig.play_short_level();
        rig.frames(2, 60);
        let ghost = rig.machine().unwrap().ghost().unwrap();
        let ends = [1, ghost.run.ticks].map(|tick| ghost.spot(tick).unwrap().x);
        assert_eq!((ghost.run.ticks, ends), (41, [32, 138]));
    }
}
