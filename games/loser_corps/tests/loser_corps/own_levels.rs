//! Levels that bring their own art, and travel as text or as a link.

use arcade_devices::VgaColor;
use arcade_machine::{Catalog, Edit, LevelKit, level_from_link, level_to_link};

use super::*;

const GAME: arcade_machine::Game = arcade_loser_corps::GAMES[0];
const KIT: &LevelKit = GAME.levels.unwrap();
const VERSION_2: &str = include_str!("../../samples/level-v2.ron");
const ROWS: [&str; 3] = ["............", ".@.......E..", "############"];
/// A colour that none of the game's own art has.
const PINK: VgaColor = VgaColor::new(3, 0, 3);

fn pink_pix(side: usize, frames: usize) -> String {
    let frame = format!("frame\n{}", format!("{}\n", "p".repeat(side)).repeat(side));
    format!("size {side} {side}\ncolor p 303\n{}", frame.repeat(frames))
}

fn pink_png(width: u32, height: u32) -> Vec<u8> {
    let mut file = vec![];
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let samples = [255, 0, 255].repeat((width * height) as usize);
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    file
}

fn with_art(art: &str, name: &str, bytes: impl Into<Vec<u8>>) -> FileBundle {
    let mut files = one_file("mine/level.ron", level_text(&format!("art: ({art}),"), &ROWS));
    files.insert(name, bytes.into());
    files
}

/// Counts the pink pixels on the screen, once the title has gone.
fn pink_pixels(setup: Setup) -> usize {
    let mut game = Game { machine: Machine::new(setup), requests: vec![] };
    game.wait(120).machine.draw();
    let pixels = game.machine.devices(0).screen.unwrap().pixels();
    pixels.iter().filter(|&&pixel| pixel == PINK.byte()).count()
}

fn loaded(text: &str, files: &FileBundle) -> Result<Setup, String> {
    let mut setup = Setup::for_level(GAME, text).unwrap();
    setup.load(files).map(|()| setup).map_err(|error| error.to_string())
}

#[test]
fn art_in_a_png_or_a_pix_shows_and_travels_inside_the_level() {
    for (art, name, bytes, pixels) in [
        ("tiles: \"t.png\"", "mine/t.png", pink_png(7 * 32, 4 * 32), 320 * 32),
        ("tiles: \"art/t.PIX\"", "mine/art/t.PIX", pink_pix(32, 1).into(), 320 * 32),
        ("hero: \"h.png\"", "mine/h.png", pink_png(200, 160), 40 * 40),
        ("hero: \"h.png\"", "mine/h.png", pink_png(16, 24), 16 * 24),
        ("hero: \"h.pix\"", "mine/h.pix", pink_pix(48, 20).into(), 48 * 48),
    ] {
        let files = with_art(art, name, bytes);
        assert_eq!(pink_pixels(try_setup("map=mine/level.ron", &files).unwrap()), pixels, "{art}");
        let whole = KIT.read("mine/level.ron", &files).unwrap();
        assert_eq!(pink_pixels(loaded(&whole, &FileBundle::default()).unwrap()), pixels, "{art}");
    }
}

#[test]
fn the_editor_puts_a_picture_in_and_takes_it_out() {
    let edit =
        |text: &str, bytes| (KIT.open)(text).unwrap().edited(&Edit::SetPicture("Hero art", bytes));
    let pixels = |text: &str| pink_pixels(loaded(text, &FileBundle::default()).unwrap());
    let with_hero = edit(KIT.starter, Some(pink_png(10, 10))).unwrap();
    assert!(with_hero.contains("version: 2,"));
    assert_eq!([pixels(&with_hero), pixels(&edit(&with_hero, None).unwrap())], [100, 0]);
    assert_eq!(
        edit(KIT.starter, Some(pink_png(100, 10))).unwrap_err(),
        "That picture cannot be used: it is 100x10, and must be made of 40x40 frames."
    );
}

#[test]
fn bad_art_is_refused_with_its_line_and_its_cause() {
    for (art, cause) in [
        ("tiles: \"none.png\"", "line 3: there is no none.png beside the level"),
        (
            "tiles: \"../t.pix\"",
            "line 3: \"../t.pix\" must be a .png or .pix file in the level's folder",
        ),
        ("tiles: \"level.ron\"", "must be a .png or .pix file"),
        ("tiles: \"t.pix\"", "line 3: t.pix: it has 3 frames, and must have 1, 2 or 28"),
        ("hero: \"size 1 1\\n?\"", "line 3: in the hero, line 2"),
    ] {
        let files = with_art(art, "mine/t.pix", pink_pix(32, 3));
        let error = try_setup("map=mine/level.ron", &files).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_level_that_came_as_text_cannot_read_the_players_files() {
    let text = level_text("art: (hero: \"h.png\"),", &ROWS);
    let error = loaded(&text, &one_file("h.png", pink_png(8, 8))).unwrap_err();
    assert_eq!(error, "the level: line 3: the picture \"h.png\" did not come with the level");
}

#[test]
fn a_version_1_link_opens_its_version_2_level_whole() {
    let catalog: Catalog = [GAME].into_iter().collect();
    let open = |link: &str| level_from_link(link, &catalog).unwrap();
    let sample = include_str!("../../samples/level-link-v1.txt");
    let wrapped = format!("{}\r\n {}", &sample[..40], &sample[40..]);
    for link in [sample, &wrapped, &level_to_link("page", GAME, VERSION_2).unwrap()] {
        assert_eq!(open(link).unwrap().level_text(), Some(VERSION_2.trim()));
    }
    let bomb = level_to_link("", GAME, &" ".repeat(3 << 20)).unwrap();
    for (link, cause) in [
        (&sample[..90], "cut off"),
        (&sample.replace("=1.", "=2."), "newer"),
        (&sample.replace("loser-corps", "winner-corps"), "unknown game"),
        (&level_to_link("", GAME, "(version: 1, rows: [\"#\"])").unwrap(), "no @"),
        (&bomb, "damaged"),
    ] {
        let error = open(link).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_levels_course_is_fixed_and_changes_only_with_what_changes_play() {
    let course = |text: &str| (KIT.open)(text).unwrap().course().unwrap();
    assert_eq!(course(VERSION_2), "#8a0c58c9e3f175bc");
    for (old, new, is_same) in [
        ("A Small Art", "Another", true),
        ("look: Ice", "look: Clock /* warmer */", true),
        ("par: 5", "par: 9", true),
        (".rr.", "rrrr", true),
        (".@....", "..@...", false),
        ("par: 5", "physics: (jump: 11)", false),
        ("par: 5", "enemies: (speed_percent: 61)", false),
        ("door/up\"", "door/up\", duration: 2", false),
    ] {
        assert_eq!(course(&VERSION_2.replace(old, new)) == course(VERSION_2), is_same, "{new}");
    }
}

#[test]
fn the_last_line_of_the_title_screen_asks_for_the_players_levels() {
    let mut game = Game::open("", &FileBundle::default());
    assert_eq!(game.tap(Button::Up).tap(Button::A).requests, [Request::OpenLevels]);
}
