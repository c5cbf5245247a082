//! Tests of files that are cut off, too large or nonsense.

use super::original::{KINDS, gzip, inspect, sprite};
use super::*;

fn busy_map() -> Vec<u8> {
    let kinds = [
        "cannon",
        "ghost/chaser",
        "orange",
        "meat/lord",
        "anvil",
        "pushblock",
        "platform/vertical",
        "door/up",
        "lever/star",
        "tele/door",
        "tele/teleporter",
        "scenario/wind",
        "scenario/water",
        "info/text",
        "shadow",
    ];
    let map = MapBuilder::new(vec![vec![-1, 16, -1], vec![8, 15, 3]]).text("words");
    kinds
        .into_iter()
        .zip(0..)
        .fold(map, |map, (kind, index)| map.with(kind, index * 9, 10, &[0, 1, 1, 1, index, 100]))
        .bytes(2)
}

/// Plays the file if it loads. Either way there must be no panic.
fn try_playing(path: &str, bytes: &[u8], chance: &mut Chance) -> bool {
    let Ok(setup) = try_setup(&format!("map={path} players=2"), &one_file(path, bytes)) else {
        return false;
    };
    let (mut machine, mut input) = (Machine::new(setup), TickInput::default());
    for tick in 0..40 {
        random_input(chance, &mut input);
        if tick % 13 == 0 { machine.step(&input) } else { machine.tick(&input) }
    }
    true
}

#[track_caller]
fn check_level_refused(fields: &str, rows: &[&str], expected: &str) {
    let message = try_setup("map=a.ron", &one_file("a.ron", level_text(fields, rows))).unwrap_err();
    assert!(message.starts_with("a.ron: ") && message.contains(expected), "{message}");
}

#[test]
fn a_map_or_sprite_cut_anywhere_says_that_it_is_cut_off() {
    let plain = sprite(3, 2, &[1, 2]);
    for (path, bytes) in [("a.map", busy_map()), ("a.spr.gz", gzip(&plain)), ("a.spr", plain)] {
        assert!(inspect(path, &bytes).is_ok());
        for length in 0..bytes.len() {
            assert!(
                inspect(path, &bytes[..length]).unwrap_err().contains("cut off"),
                "{path} at {length}"
            );
        }
    }
    let level = level_text("", &["..", "@.", "##"]);
    assert!((1..level.len()).all(|length| {
        inspect("a.ron", &level.as_bytes()[..length]).unwrap_err().contains("cut off")
    }));
    assert!((KINDS.find("ENEMY").unwrap() + 1..KINDS.len() - 2).all(|length| {
        inspect("npcs.dat", &KINDS.as_bytes()[..length])
            .is_err_and(|error| error.contains("cut off"))
    }));
}

#[test]
fn sizes_past_the_limits_are_refused_before_anything_is_allocated() {
    let map = MapBuilder::room().bytes(1);
    let patched = |at: usize, value: i32| {
        inspect("a.map", &[&map[..at], &value.to_le_bytes(), &map[at + 4..]].concat()).unwrap_err()
    };
    for value in [i32::MAX, i32::MIN, -1, 0, 1025] {
        assert!(patched(51, value).contains("1 to 1024 each way"));
    }
    assert!(patched(59, i32::MAX).contains("0 to 8192") && patched(43, 32).contains("only 64x64"));
    let huge = [0xadde_u16, 0x0df0, 30_000, 30_000, 30_000].map(u16::to_le_bytes).concat();
    assert!(inspect("a.spr.gz", &gzip(&huge)).unwrap_err().contains("pixels in all"));
    assert!(inspect("a.ron", &vec![b' '; 3 << 20]).unwrap_err().contains("limit of 2 MiB"));
    check_level_refused("", &[&".".repeat(2049)], "1 to 2048 each way");
    check_level_refused(
        "",
        &vec!["@".to_owned() + &"+".repeat(999); 9].iter().map(String::as_str).collect::<Vec<_>>(),
        "at most 8192 objects",
    );
    assert!(
        try_setup("map=a.map", &one_file("a.map", vec![0; 21 << 20]))
            .unwrap_err()
            .contains("limit of 20 MiB")
    );
}

#[test]
fn a_broken_level_is_named_by_its_line() {
    let rows = ["...", "@L.", "###"];
    check_level_refused("", &rows, "line 6: column 2: 'L' is not in the legend");
    check_level_refused("", &["...", "@..", "##"], "line 7: this row has 2 tiles");
    check_level_refused("", &["..."], "line 4: there is no @");
    check_level_refused("", &["###", "@..", "###"], "line 6: a player is taller");
    check_level_refused(
        "legend: {'L': (kind: \"leaver/down\")},",
        &rows,
        "line 3: unknown kind \"leaver/down\"; did you mean \"lever/down\"",
    );
    check_level_refused(
        "legend: {\n'L': (kind: \"lever/down\", target: 'D')},",
        &rows,
        "line 4: 'L' has the target 'D', which is nowhere",
    );
    check_level_refused("legend: {'L': (kind: \"info/text\")},", &rows, "line 3: 'L' needs a text");
    check_level_refused("physics: (jump: 1e9),", &rows, "line 3: 1000000000 is not from 0 to 30");
    check_level_refused("physics: (lift: 2),", &["..", "@."], "line 3: lift must be less");
    check_level_refused("looks: Ice,", &rows, "line 3: Unexpected field named `looks`");
    assert!(inspect("a.ron", b"(version: 3)").unwrap_err().contains("newer arcade"));
}

#[test]
fn wrong_settings_name_their_cause() {
    let refusal = |settings| try_setup(settings, &FileBundle::default()).unwrap_err();
    assert!(refusal("map=glaicer").contains("did you mean \"glacier\""));
    assert!(refusal("map=gone.map").contains("no such file"));
    assert!(refusal("data=nowhere").contains("not a copy"));
    assert!(
        refusal("map=rink start=5").contains("X,Y")
            && refusal("map=rink start=-1,0").contains("outside the map")
    );
    assert!(
        refusal("start=1,1").contains("needs a map") && refusal("players=5").contains("1 to 4")
    );
}

#[test]
fn random_damage_to_a_map_is_refused_or_played_and_never_panics() {
    let (map, mut chance, mut played) = (busy_map(), Chance::new(8), 0);
    for _ in 0..500 {
        let mut bytes = map.clone();
        for _ in 0..=chance.below(6) {
            let at = chance.below(map.len() as u32 - 1) as usize;
            let word = chance.pick(&[i16::MAX, i16::MIN, -1, 0, 1, 300]).unwrap();
            bytes[at..at + 2].copy_from_slice(&word.to_le_bytes());
        }
        played += u32::from(try_playing("a.map", &bytes, &mut chance));
    }
    assert!(played > 50, "{played}");
}

#[test]
fn random_levels_are_refused_or_played_and_never_panic() {
    let (mut chance, mut played) = (Chance::new(9), 0);
    let symbols: Vec<char> = "......##%:|,@EF*+TPIV^~&<>teBacgkohmMsCD=".chars().collect();
    for _ in 0..300 {
        let width = 1 + chance.below(9);
        let rows: Vec<String> = (0..=chance.below(7))
            .map(|_| (0..width).filter_map(|_| chance.pick(&symbols)).collect())
            .collect();
        let [speed, gravity] = [(); 2].map(|()| chance.pick(&["0", "0.5", "30"]).unwrap());
        let [percent, big] =
            [["0", "200"], ["-32768", "32767"]].map(|values| chance.pick(&values).unwrap());
        let fields = format!(
            "physics: (top_speed: {speed}, jump: {speed}, ground_drag: {speed}, lift: 0, gravity: {gravity}),
            enemies: (reload_ticks: {}, speed_percent: {percent}, sight_percent: 1000, harm_percent: 1000),
            legend: {{'C': (kind: \"champion\", vulnerability: 65535), 'D': (kind: \"door/up\", duration: {big}), '=': (kind: \"platform/vertical\", range: 255, respawn: {big})}},",
            chance.pick(&[1, 65535]).unwrap()
        );
        played += u32::from(try_playing(
            "a.ron",
            level_text(&fields, &rows.iter().map(String::as_str).collect::<Vec<_>>()).as_bytes(),
            &mut chance,
        ));
    }
    assert!(played > 30, "{played}");
}

#[test]
fn random_damage_to_sprites_and_kinds_is_refused_or_played_and_never_panics() {
    let (mut chance, mut played) = (Chance::new(10), 0);
    let map = MapBuilder::room().with("cannon", 700, 400, &[]).bytes(2);
    for _ in 0..300 {
        let mut files = one_file("d/maps/a.map", map.clone());
        let mut damage = |mut bytes: Vec<u8>, values: &[u8]| {
            let at = chance.below(bytes.len() as u32 * 2) as usize;
            bytes.get_mut(at).into_iter().for_each(|byte| *byte = chance.pick(values).unwrap());
            bytes
        };
        files.insert("d/npcs.dat", damage(KINDS.into(), b"{}\"#-9 \0\xff"));
        files.insert("d/16bpp/foes/gun.spr", damage(sprite(2, 2, &[1, 2]), &[0, 1, 0x7f, 0xff]));
        files.insert(
            "d/16bpp/tiles/tile.spr.gz",
            damage(gzip(&sprite(2, 2, &[1])), &[0, 1, 0x7f, 0xff]),
        );
        if let Ok(setup) = try_setup("data=d map=a", &files) {
            Machine::new(setup).step(&TickInput::default());
            played += 1;
        }
    }
    assert!(played > 30, "{played}");
}
