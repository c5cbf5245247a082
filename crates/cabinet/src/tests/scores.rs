//! Tests this computer's high scores, and the launcher's offer to go on.

use std::fs;

use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Escape, F6, KeyZ};

use super::*;
use crate::features::scores::HighScores;
use crate::play::screen::ScoreToBeat;
use crate::shell::launcher::{Cards, ChosenCard};

const SCORED: Game = COUNTER.with_score("Most presses");
const LOSER_CORPS: Game = arcade_loser_corps::GAMES[0];
pub(super) const SHORT_LEVEL: &str =
    "(version: 1, title: \"Short\", rows: [\"........\", \".@...E..\", \"########\"])";

fn rig_in(launch: Launch, folder: tempfile::TempDir) -> Rig {
    let games = [&[LOSER_CORPS], arcade_t3::GAMES, &[SCORED]].concat();
    Rig::with_games(&games, launch, folder, Arc::new(boards::FakePorts::default()))
}

fn playing(setup: Setup) -> Rig {
    rig_in(Launch::game(setup, None), tempfile::tempdir().unwrap())
}

impl Rig {
    /// Returns the initials and the score of each row in the newest table on the disk.
    fn table(&self) -> Vec<(String, i64)> {
        let store = platform::Folder(Some(self.folder.path().into()));
        let mut tables = Stored::<HighScores>::peek(&store).unwrap().tables.into_iter();
        tables
            .next()
            .into_iter()
            .flat_map(|table| table.rows)
            .map(|row| (row.player, row.score))
            .collect()
    }

    pub(super) fn leave(&mut self) {
        self.type_keys(&[Escape]);
        self.choose("Leave");
    }

    pub(super) fn finish_short_level(&mut self) {
        self.key(ArrowRight, ButtonState::Pressed);
        self.frames(120, 60);
        self.key(ArrowRight, ButtonState::Released);
        self.frames(40, 60);
    }

    fn chosen_title(&self) -> &str {
        let world = self.app.world();
        &world.resource::<Cards>().0[world.resource::<ChosenCard>().0].title
    }
}

#[test]
fn a_growing_score_has_one_row_which_is_kept_at_once_and_signed_on_leaving() {
    let mut rig = playing(Setup::new(SCORED, 0));
    rig.type_keys(&[KeyZ; 3]);
    rig.frames(40, 60);
    assert_eq!(rig.table(), [("???".into(), 3)]);
    rig.leave();
    assert_eq!(rig.page().note.as_deref(), Some("Counter: 3 is number 1 here."));
    rig.type_keys(&[ArrowDown, ArrowRight, ArrowDown, ArrowLeft]);
    rig.choose("Sign it");
    assert_eq!((rig.table(), rig.menu()), (vec![("B A".into(), 3)], None));

    rig.type_keys(&[KeyZ]);
    rig.type_keys(&[KeyZ; 5]);
    rig.type_keys(&[Escape]);
    rig.choose("Sign your score");
    rig.choose("Type them");
    rig.answer("z.o.ë");
    rig.type_keys(&[KeyZ]);
    rig.choose("Leave");
    assert_eq!((rig.table(), rig.menu()), (vec![("ZOË".into(), 5), ("B A".into(), 3)], None));
}

#[test]
fn a_rewound_run_adds_nothing_to_its_row() {
    let mut rig = playing(Setup::new(SCORED, 0));
    rig.type_keys(&[KeyZ, KeyZ, KeyCode::F3, KeyCode::F4, KeyZ, KeyZ, Escape]);
    assert_eq!(rig.table(), [("???".into(), 2)]);
}

#[test]
fn a_row_is_watched_raced_and_removed() {
    let mut rig = playing(Setup::new(SCORED, 0));
    rig.type_keys(&[KeyZ; 2]);
    rig.leave();
    rig.choose("Sign it");
    let open_row = |rig: &mut Rig, action| {
        rig.type_keys(&[F6]);
        ["Counter", "1. AAA", action].into_iter().for_each(|label| rig.choose(label));
    };
    open_row(&mut rig, "Watch it");
    rig.frames(30, 60);
    assert_eq!((rig.menu(), rig.button(Button::A).0, rig.notice()), (Some(REPLAY_OVER), 2, None));
    rig.choose("Leave");

    open_row(&mut rig, "Race it");
    assert_eq!(rig.app.world().resource::<ScoreToBeat>().0.as_deref(), Some("To beat: 2 by AAA"));
    assert_eq!(rig.button(Button::A).0, 0);
    rig.leave();
    open_row(&mut rig, "Remove");
    rig.choose("Remove it");
    assert_eq!(rig.table(), []);
}

#[test]
fn a_levels_time_is_raced_as_a_ghost_and_travels_in_an_exported_save() {
    let mut rig = playing(Setup::for_level(LOSER_CORPS, SHORT_LEVEL).unwrap());
    rig.finish_short_level();
    rig.leave();
    rig.choose("Sign it");
    let table = rig.table();
    rig.act(|world| export_save(world, false));

    let mut other = rig_in(Launch::launcher(), tempfile::tempdir().unwrap());
    let exported = fs::read_to_string(rig.folder.path().join("arcade.save")).unwrap();
    for _ in 0..2 {
        other.drop_file("arcade.save", &exported);
        other.frames(2, 60);
    }
    assert_eq!(other.table(), table);
    other.type_keys(&[F6]);
    ["Short", "1. AAA", "Race it"].into_iter().for_each(|label| other.choose(label));
    other.frames(5, 60);
    let ghost = other.machine().unwrap().ghost().unwrap();
    assert_eq!((ghost.is_own_best, i64::from(ghost.run.ticks)), (false, table[0].1));
}

#[test]
fn version_1_of_the_high_scores_and_of_the_last_game_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scores.ron"), include_str!("../../samples/scores-v1.ron"))
        .unwrap();
    let last_played = include_str!("../../samples/last-played-v1.ron");
    fs::write(folder.path().join("last-played.ron"), last_played).unwrap();
    let mut rig = rig_in(Launch::launcher(), folder);
    let world = rig.app.world();
    let scores = world.resource::<Stored<HighScores>>().get();
    assert_eq!(
        scores.tables.iter().map(|table| &*table.title).collect::<Vec<_>>(),
        ["Repeat", "Short"]
    );
    for table in &scores.tables {
        let replay = scores.replay(table.rows[0].id, world.resource()).unwrap();
        assert_eq!(replay.best_scores(|| false).unwrap()[0].score.value, table.rows[0].score);
    }
    rig.type_keys(&[KeyZ]);
    assert_eq!(
        (rig.machine().unwrap().summary()["map"].clone(), rig.notice()),
        ("gatehouse".into(), None)
    );
}

#[test]
fn the_launcher_starts_on_the_first_game_and_later_offers_to_go_on_from_the_same_level() {
    let mut rig = rig_in(Launch::launcher(), tempfile::tempdir().unwrap());
    assert_eq!(rig.chosen_title(), "Loser Corps");
    assert_eq!(rig.app.world().resource::<Cards>().large(), [0..1, 1..5, 5..6]);
    rig.type_keys(&[KeyZ, KeyZ, KeyZ]);
    rig.frames(5, 60);

    let mut rig = rig_in(Launch::launcher(), rig.folder);
    assert_eq!(rig.chosen_title(), "Go on");
    rig.type_keys(&[ArrowUp]);
    assert_eq!(rig.chosen_title(), "Loser Corps");
    rig.type_keys(&[ArrowDown, KeyZ]);
    assert_eq!(rig.machine().unwrap().lap().unwrap().title, "The Gatehouse");

    let kiosk = rig_in(Launch::launcher().with_kiosk(true), rig.folder);
    assert_eq!(kiosk.chosen_title(), "Loser Corps");
}

#[test]
fn choosing_game_speed_slows_it_by_one_step_and_a_missing_state_leaves_the_menu_open() {
    let mut rig = Rig::playing();
    rig.choose_on(features::comfort::COMFORT, "Game speed");
    assert_eq!(rig.save().comfort.speed_percent(), 75);
    rig.open_page(base::menu::SAVE_AND_SHARE);
    rig.choose("Load state");
    assert_eq!(rig.menu(), Some(base::menu::SAVE_AND_SHARE));
    assert_eq!(rig.notice(), Some("Counter has no saved state yet."));
}
