//! Edits levels as the arcade's editor does, and plays the results.

use std::collections::BTreeMap;

use Button::*;
use arcade_devices::DrawCommand;
use arcade_machine::{Cell, Edit, LevelDraft, LevelKit, Online, Property, PropertyKind};

use super::campaign::{REMATCH, recorded_run};
use super::*;

const GAME: arcade_machine::Game = arcade_loser_corps::GAMES[0];
const KIT: &LevelKit = GAME.levels.unwrap();
/// The row in which the hero stands in the starter.
const FLOOR: i32 = 9;

fn open(text: &str) -> Box<dyn LevelDraft> {
    (KIT.open)(text).unwrap_or_else(|cause| panic!("{cause} in {text}"))
}

#[track_caller]
fn edited(text: &str, edits: impl IntoIterator<Item = Edit>) -> String {
    edits.into_iter().fold(text.into(), |text: String, edit| open(&text).edited(&edit).unwrap())
}

fn stamp(name: &'static str, cell: Cell) -> Edit {
    Edit::Stamp(name, vec![cell])
}

fn set(cell: Option<Cell>, name: &'static str, value: &str) -> Edit {
    Edit::Set(cell, name, value.into())
}

fn play(text: &str) -> Game {
    let mut setup = Setup::for_level(GAME, text).unwrap();
    setup.load(&FileBundle::default()).unwrap();
    Game { machine: Machine::new(setup), requests: vec![] }
}

/// Runs to the right, and taps the use button once at `lever_column`.
fn reaches_exit(text: &str, lever_column: Option<i64>) -> bool {
    let mut game = play(text);
    let mut lever_x = lever_column.map(|column| column * 32);
    (0..400).any(|_| {
        game.hold(&[Right], 2);
        if game.state("screen") == "playing"
            && lever_x.take_if(|x| game.hero("x") >= *x - 8).is_some()
        {
            game.tap(X);
        }
        game.state("screen") == "result"
    })
}

fn built_in_levels() -> impl Iterator<Item = (&'static str, &'static str)> {
    let Some(Online::Match { content, .. }) = GAME.online else { panic!() };
    content.iter().map(|&(name, bytes)| (name, str::from_utf8(bytes).unwrap()))
}

#[test]
fn the_starter_can_be_finished_and_has_no_warnings() {
    assert_eq!(open(KIT.starter).warnings(), [""; 0]);
    assert!(reaches_exit(KIT.starter, None));
}

#[test]
fn a_door_blocks_the_way_until_its_lever_is_linked_and_used() {
    let door = (0..=FLOOR).map(|row| stamp("Door", (12, row)));
    let unlinked = edited(KIT.starter, door.chain([stamp("Lever", (8, FLOOR))]));
    let refusal = "The lever at row 10, column 9 is not linked to anything yet.";
    assert_eq!(open(&unlinked).check(), Err(refusal.into()));
    assert_eq!(
        open(&unlinked).edited(&Edit::Link((8, FLOOR), (9, 3))),
        Err("Link it to a door.".into())
    );

    let linked = edited(&unlinked, [Edit::Link((8, FLOOR), (12, 5))]);
    assert_eq!(linked, edited(&unlinked, [Edit::Link((12, 5), (8, FLOOR))]));
    assert_eq!(open(&linked).links(), [((8, FLOOR), (12, 0))]);
    assert_eq!([None, Some(8)].map(|lever| reaches_exit(&linked, lever)), [false, true]);

    let doorless = edited(&linked, [Edit::Erase((0..=FLOOR).map(|row| (12, row)).collect())]);
    assert_eq!(open(&doorless).check(), Err(refusal.into()));
    assert_eq!(edited(&doorless, [Edit::Erase(vec![(8, FLOOR)])]), KIT.starter);
}

#[test]
fn a_teleporter_leads_to_the_place_that_it_is_linked_to() {
    let wall = Edit::Stamp("Ground", (0..=FLOOR).map(|row| (12, row)).collect());
    let walled = edited(KIT.starter, [wall]);
    assert_eq!(open(&walled).warnings(), ["A player cannot reach the exit at row 10, column 28."]);
    let text = edited(&walled, [stamp("Teleporter", (6, FLOOR)), Edit::Link((6, FLOOR), (20, 4))]);
    assert_eq!(open(&text).warnings(), [""; 0]);
    assert!(reaches_exit(&text, None));
}

#[test]
fn an_edit_keeps_comments_spacing_and_all_that_it_does_not_understand() {
    let text = "// Mine.\r\n( version : 7, weather: Rain(heavy: true), /* old */\r\n  legend: {\r\n    \
                'Z': (kind: \"dragon\"), // later\r\n    'S': (kind: \"snail\", hat: 3),\r\n  },\r\n  \
                rows: [\r\n    \"?...\", // the top\r\n    r#\"@ZS.\"#,\r\n    \"####\"\r\n  ] )\r\n// End";
    let draft = open(text);
    assert_eq!(draft.name_at((1, 1)), "'Z', which is not understood");
    assert!(draft.check().unwrap_err().contains("from a newer arcade"));
    assert_eq!(edited(text, [stamp("Medal", (3, 0))]), text.replace("\"?...\"", "\"?..*\""));
    let with_lift = edited(text, [stamp("Lift", (3, 0))]);
    let entry = "hat: 3),\r\n      '1': (kind: \"platform/vertical\"),\r\n";
    assert_eq!(with_lift, text.replace("?...", "?..1").replace("hat: 3),\r\n", entry));
    assert_eq!(edited(&with_lift, [Edit::Erase(vec![(3, 0)])]), text);
}

#[test]
fn every_built_in_level_opens_and_comes_back_from_growing_and_shrinking_unchanged() {
    for (name, text) in built_in_levels() {
        let draft = open(text);
        assert_eq!(draft.check(), Ok(()), "{name}");
        let (columns, rows) = draft.size();
        for (side, length) in [
            ("Width, at the right", columns),
            ("Width, at the left", columns),
            ("Height, at the top", rows),
            ("Height, at the bottom", rows),
        ] {
            let grown = edited(text, [set(None, side, &(length + 2).to_string())]);
            let (new_columns, new_rows) = open(&grown).size();
            assert_eq!(new_columns + new_rows, columns + rows + 2);
            assert_eq!(
                edited(&grown, [set(None, side, &length.to_string())]),
                text,
                "{name} {side}"
            );
        }
    }
}

#[test]
fn changing_one_of_several_alike_leaves_the_others() {
    let snails = edited(KIT.starter, [stamp("Snail", (8, FLOOR)), stamp("Snail", (20, FLOOR))]);
    let draft = open(&edited(&snails, [set(Some((8, FLOOR)), "Direction", "right")]));
    let direction = |column| draft.properties(Some((column, FLOOR)))[0].value.clone();
    assert_eq!([8, 20].map(direction), ["right", "left"]);
}

#[test]
fn every_stamp_and_every_property_can_be_set_and_read_back() {
    const WORDS: &str = "\"# \\ é' */ //";
    let cell = (10, FLOOR);
    let stamped = |name| (edited(KIT.starter, [stamp(name, cell)]), Some(cell));
    let stamps = open(KIT.starter).stamps();
    for it in &stamps {
        assert_eq!(open(&stamped(it.name).0).name_at(cell), it.name);
    }
    for (text, cell) in stamps.iter().map(|it| stamped(it.name)).chain([(KIT.starter.into(), None)])
    {
        for property in open(&text).properties(cell) {
            let values = match property.kind {
                PropertyKind::Choice(choices) => choices,
                PropertyKind::Number if cell.is_some() => vec!["7"],
                PropertyKind::Number => vec!["40"],
                PropertyKind::Text(_) if property.name == "Gravity" => vec!["1.5"],
                PropertyKind::Text(_) if property.value.parse::<f32>().is_ok() => vec!["0.125"],
                PropertyKind::Text(_) => vec![WORDS],
                PropertyKind::Picture(_) => continue,
            };
            for value in values {
                let draft = open(&edited(&text, [set(cell, property.name, value)]));
                let read = draft.properties(cell).into_iter().find(|it| it.name == property.name);
                assert_eq!(read.unwrap().value, value, "{}", draft.text());
                assert_eq!(draft.check().is_ok(), open(&text).check().is_ok(), "{}", draft.text());
            }
        }
    }
}

#[test]
fn a_new_start_replaces_the_old_one_except_in_an_arena() {
    let starts = |text: &str| edited(text, [stamp("Start", (5, FLOOR))]).matches('@').count();
    assert_eq!(starts(KIT.starter), 1);
    assert_eq!(starts(&edited(KIT.starter, [set(None, "Kind", "an arena")])), 2);
}

#[test]
fn play_from_a_cell_in_the_ground_starts_above_it() {
    let draft = open(KIT.starter);
    assert_eq!(draft.start_at((10, 11)), Some(("start", "320,284".into())));
    assert_eq!(draft.start_at((10, 2)), Some(("start", "320,60".into())));
    assert_eq!(draft.start_at((-1, 2)), None);
}

#[test]
fn random_edits_always_leave_a_level_that_opens() {
    let mut chance = Chance::new(21);
    let stamps = open(KIT.starter).stamps();
    let mut draft = open(include_str!("../../samples/level-v1.ron"));
    let mut changes = 0;
    for _ in 0..1500 {
        let mut cell = || (chance.below(9) as i32 + 8, chance.below(6) as i32 - 1);
        let (one, other) = (cell(), cell());
        let edit = match chance.below(6) {
            0 => Edit::Erase(vec![one, other]),
            1 | 2 => Edit::Link(one, other),
            _ => Edit::Stamp(
                stamps[chance.below(stamps.len() as u32) as usize].name,
                vec![one, other],
            ),
        };
        if let Ok(text) = draft.edited(&edit) {
            changes += usize::from(text != draft.text());
            draft = open(&text);
            assert!(matches!(draft.picture()[0], DrawCommand::Fill(..)));
            let problem = draft.check().err().unwrap_or_default();
            assert!(!problem.contains("nowhere") && !problem.contains("legend"), "{problem}");
        }
    }
    assert!(changes > 700, "{changes}");
}

#[test]
fn a_speed_takes_a_decimal_comma_and_refuses_what_is_no_speed() {
    let with_jump = |value| open(KIT.starter).edited(&set(None, "Jump", value));
    assert!(with_jump("9,5").unwrap().contains("physics: (jump: 9.5),"));
    for value in ["31", "-1", "NaN", "high"] {
        assert_eq!(with_jump(value).unwrap_err(), "Jump is a number from 0 to 30, such as 0.75.");
    }
}

/// Copies to `text` each property of a cell, or of the level, that differs from the model's.
fn copy_properties(text: String, model: &dyn LevelDraft, cell: Option<Cell>) -> String {
    let own = open(&text).properties(cell);
    let is_same =
        |it: &Property| own.iter().any(|own| (own.name, &own.value) == (it.name, &it.value));
    let differing = model.properties(cell).into_iter().filter(|it| !is_same(it));
    edited(&text, differing.map(|it| set(cell, it.name, &it.value)))
}

/// Draws a level again from the starter, with nothing but what the editor offers.
fn redraw(original: &str) -> String {
    let model = open(original);
    let stamps = model.stamps();
    let rows = original.split("rows: [").nth(1).unwrap().split('"').skip(1).step_by(2);
    let mut cells = BTreeMap::<char, Vec<Cell>>::new();
    for (row, y) in rows.zip(0..) {
        row.chars().zip(0..).for_each(|(symbol, x)| cells.entry(symbol).or_default().push((x, y)));
    }
    let mut text = copy_properties(KIT.starter.into(), &*model, None);
    let everywhere = cells.values().flatten().copied().collect();
    text = edited(&text, [Edit::Stamp("Sky", everywhere)]);
    let legend = original.split("rows: [").next().unwrap();
    for (symbol, cells) in &cells {
        let alone = open(&format!("{legend}rows: [\"{symbol}\"])"));
        // The end of a teleporter's link has no stamp, since the link puts it there.
        let Some(found) = stamps.iter().find(|it| it.name == alone.name_at((0, 0))) else {
            continue;
        };
        for stroke in cells.chunks(if found.is_single { 1 } else { usize::MAX }) {
            text = edited(&text, [Edit::Stamp(found.name, stroke.into())]);
        }
        if legend.contains(&format!("'{symbol}':")) {
            text = cells.iter().fold(text, |text, &it| copy_properties(text, &*model, Some(it)));
        }
    }
    edited(&text, model.links().into_iter().map(|(from, to)| Edit::Link(from, to)))
}

#[test]
fn the_editor_alone_can_make_each_level_of_the_rematch_and_its_arenas() {
    let is_new = |name: &str| REMATCH.contains(&name) || ["orbit", "hatches"].contains(&name);
    for (name, original) in built_in_levels().filter(|(name, _)| is_new(name)) {
        let mut games = [original, &redraw(original)].map(play);
        let run = if REMATCH.contains(&name) { name } else { "moon" };
        let mut inputs = recorded_run(&format!("{run}-medals")).play();
        for tick in 0..1800 {
            let input = inputs.next_input();
            games.iter_mut().for_each(|game| game.step(&input));
            if tick % 20 == 0 {
                let [one, other] = games.each_mut().map(|it| (it.machine.summary(), it.picture(0)));
                assert_eq!(one, other, "{name} at tick {tick}");
            }
        }
    }
}

#[test]
fn doors_that_are_linked_to_each_other_open_together() {
    let edits = [
        stamp("Door", (12, FLOOR)),
        stamp("Door", (16, FLOOR)),
        stamp("Lever", (8, FLOOR)),
        Edit::Link((8, FLOOR), (16, FLOOR)),
        Edit::Link((12, FLOOR), (16, FLOOR)),
    ];
    let text = edited(KIT.starter, edits);
    assert_eq!(open(&text).links(), [12, 16].map(|column| ((8, FLOOR), (column, FLOOR))));
    assert!(reaches_exit(&text, Some(8)));
}

#[test]
fn a_size_past_the_limit_is_refused_and_the_largest_is_not() {
    let wide = edited(KIT.starter, [set(None, "Width, at the right", "2048")]);
    let with_height = |rows| open(&wide).edited(&set(None, "Height, at the top", rows));
    assert!(with_height("257").unwrap_err().starts_with("That is too large: it is 2048x257 tiles"));
    assert_eq!(open(&with_height("256").unwrap()).size(), (2048, 256));
}

#[test]
fn hand_tuned_physics_is_not_offered_as_a_choice_that_would_replace_it() {
    let has_choice =
        |text: &str| open(text).properties(None).iter().any(|it| it.name == "Movement");
    assert!(has_choice(KIT.starter));
    assert!(!has_choice(&edited(KIT.starter, [set(None, "Jump", "12")])));
}
