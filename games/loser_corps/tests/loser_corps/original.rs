//! Tests of reading the original game's files.

use std::path::Path;

use arcade_devices::{DrawCommand, VgaColor};
use arcade_machine::Catalog;

use super::*;

pub fn inspect(path: &str, bytes: &[u8]) -> Result<Value, String> {
    let (_, kind) = arcade_loser_corps::GAMES
        .iter()
        .copied()
        .collect::<Catalog>()
        .recognize(path, bytes)
        .unwrap();
    kind.describe(path, bytes, &arcade_machine::FileBundle::default())
}

/// Returns a sprite file in which each frame is filled with one RGB565 colour.
pub fn sprite(width: u16, height: u16, frames: &[u16]) -> Vec<u8> {
    let pixels =
        frames.iter().flat_map(|&color| std::iter::repeat_n(color, usize::from(width * height)));
    [0xadde, 0x0df0, frames.len() as u16, width, height]
        .into_iter()
        .chain(pixels)
        .flat_map(u16::to_le_bytes)
        .collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = vec![];
    std::io::Read::read_to_end(
        &mut flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()),
        &mut packed,
    )
    .unwrap();
    packed
}

pub const KINDS: &str = "# A comment { \nENEMY cannon {\n sprite \"foes/gun\" # here\n clip 2 4 20 10\n block yes mirror 1\n stand {0} novelty { 1 2 }\n}\n";

fn shared_data() -> FileBundle {
    fn add(folder: &Path, name: &str, files: &mut FileBundle) {
        for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{name}/{}", entry.file_name().to_str().unwrap());
            if entry.path().is_dir() {
                add(&entry.path(), &name, files)
            } else {
                files.insert(&name, std::fs::read(entry.path()).unwrap())
            }
        }
    }
    let mut files = FileBundle::default();
    add(Path::new(&format!("{SHARED}/loser-corps-data")), "data", &mut files);
    files
}

/// Checks every file in a list of expected facts, and returns their paths.
fn check_facts(list: &str) -> Vec<String> {
    let facts: Value = serde_json::from_slice(
        &std::fs::read(format!("{SHARED}/cases/loser-corps/{list}.json")).unwrap(),
    )
    .unwrap();
    for (path, expected) in facts.as_object().unwrap() {
        let found =
            inspect(path, &std::fs::read(format!("{SHARED}/loser-corps-data/{path}")).unwrap())
                .unwrap();
        expected
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| assert_eq!(found[key], *value, "{key} of {path}"));
    }
    facts.as_object().unwrap().keys().cloned().collect()
}

#[test]
#[ignore = "needs the original game's data, in ../shared"]
fn every_shared_sprite_matches_its_facts() {
    assert_eq!(
        check_facts("sprite-facts").len(),
        shared_data().paths().filter(|path| path.ends_with(".spr.gz")).count()
    );
}

#[test]
#[ignore = "needs the original game's data, in ../shared"]
fn every_shared_map_matches_its_facts_draws_in_the_original_art_and_survives_random_input() {
    let (paths, files) = (check_facts("map-facts"), shared_data());
    assert_eq!(paths.len(), files.paths().filter(|path| path.ends_with(".map")).count());
    for (seed, path) in (0..).zip(paths) {
        for (settings, tile_width, ticks) in [("data=data players=2", 64, 3600), ("", 32, 600)] {
            let mut game = Game::open(&format!("map=data/{path} {settings} points=99"), &files);
            let (mut chance, mut input) = (Chance::new(seed), TickInput::default());
            for tick in 0..ticks {
                random_input(&mut chance, &mut input);
                game.step(&input);
                if tick % 10 == 0 {
                    game.machine.draw();
                    let mut commands = game.machine.devices(0).screen.unwrap().commands().iter();
                    assert!(commands.any(|command| matches!(command, DrawCommand::Tiles { layer, .. } if layer.sheet().width() == tile_width)), "{path}");
                }
            }
            assert_eq!(game.machine.ticks(), ticks);
        }
    }
}

#[test]
#[ignore = "needs the original game's data, in ../shared"]
fn the_title_offers_a_copys_maps_and_the_demo_leads_to_the_castle() {
    let files = shared_data();
    assert_eq!(
        Game::open("data=data", &files)
            .tap(Button::Down)
            .tap(Button::Down)
            .tap(Button::A)
            .tap(Button::A)
            .state("map"),
        "castle"
    );
    assert_eq!(
        Game::open("data=data map=demo start=142,220", &files).wait(5).tap(Button::X).state("map"),
        "castle"
    );
}

#[test]
fn all_three_versions_are_read() {
    let map = MapBuilder::room().block(2, 2, 17).text("odd").coded(&[2004, 1, 2]);
    for (version, objects) in [(0, 0), (1, 2), (2, 2)] {
        let facts = inspect("a.map", &map.bytes(version)).unwrap();
        assert_eq!(
            ["width", "height", "objects", "spawn_points"].map(|key| facts[key].clone()),
            [32, 8, objects, 2]
        );
        assert_eq!(facts["tileset"], "tile");
    }
    let unnamed = [&map.bytes(0)[..6], b"\x02::", &map.bytes(0)[11..]].concat();
    assert_eq!(inspect("maps/moat.map", &unnamed).unwrap()["tileset"], "moat");
}

#[test]
fn fixed_old_and_unknown_codes_give_their_kinds() {
    let codes =
        [(1000, "cannon"), (2035, "energy-tank"), (8, "orange"), (14, "power-up"), (77, "energy")];
    let map = codes.iter().fold(MapBuilder::room(), |map, &(code, _)| {
        map.coded(&[code, 1800, 50, 0, 30, 0, 30, -1, 100, 5, 5])
    });
    let mut game = Game::open("map=old.map", &one_file("old.map", map.bytes(1)));
    let kinds: Vec<_> = game
        .wait(1)
        .state("actors")
        .as_array()
        .unwrap()
        .iter()
        .map(|actor| actor["kind"].clone())
        .collect();
    assert_eq!(kinds, codes.map(|(_, kind)| kind));
}

#[test]
fn a_copy_gives_tiles_boxes_and_sprites_and_a_plain_sprite_beats_a_gzipped_one() {
    let map = MapBuilder::room().with("cannon", 720, 430, &[]).with("shadow", 656, 412, &[]);
    let mut files = one_file("game/data/maps/room.map", map.bytes(2));
    files.insert("game/data/npcs.dat", KINDS.into());
    files.insert("game/data/16bpp/tiles/tile.spr.gz", gzip(&sprite(64, 64, &[0x001f])));
    files.insert("game/data/16bpp/foes/gun.spr.gz", gzip(&sprite(24, 14, &[0xffff, 0xffff])));
    files.insert("game/data/16bpp/foes/gun.spr", sprite(24, 14, &[0xf81f, 0xf81f]));
    let mut game = Game::open("data=game map=room", &files);
    game.wait(2).picture(0);
    let count = |color: VgaColor| {
        game.machine
            .devices(0)
            .screen
            .unwrap()
            .pixels()
            .iter()
            .filter(|&&pixel| pixel == color.byte())
            .count()
    };
    assert_eq!(count(VgaColor::new(3, 0, 3)), 24 * 14);
    assert!(count(VgaColor::new(0, 0, 3)) > 320 * 50);
}

#[test]
#[ignore = "needs the original game's data, in ../shared"]
fn a_frame_never_shows_anything_of_the_one_before() {
    let (setup, mut chance, mut input) = (
        try_setup("data=data map=death-match/castle-16", &shared_data()).unwrap(),
        Chance::new(2),
        TickInput::default(),
    );
    let mut machine = Machine::new(setup.clone());
    for _ in 0..40 {
        (0..30).for_each(|_| (random_input(&mut chance, &mut input), machine.step(&input)).1);
        let mut fresh = Machine::new(setup.clone());
        fresh.restore(&machine.snapshot()).unwrap();
        fresh.draw();
        assert_eq!(
            fresh.devices(0).screen.unwrap().pixel_hash(),
            machine.devices(0).screen.unwrap().pixel_hash()
        );
    }
}

#[test]
fn names_inside_files_cannot_lead_out_of_the_copy() {
    let map = MapBuilder::room().text("../../secret").with("tele/door", 0, 0, &[0, 0, 0, 0, 0]);
    let mut files = one_file("copy/maps/room.map", map.bytes(2));
    files.insert("copy/maps/../../secret.map", vec![]);
    let setup = try_setup("data=copy map=room", &files).unwrap();
    assert_eq!(setup.files().unwrap().paths().collect::<Vec<_>>(), ["copy/maps/room.map"]);
}
