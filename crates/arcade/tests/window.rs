//! Tests of the real window under Xvfb, with real key and mouse events, no sound card and no
//! gamepad.
//!
//! `cargo xtask test` installs Xvfb and runs these.
#![cfg(target_os = "linux")]

#[path = "support/board.rs"]
mod board;
#[path = "support/display.rs"]
mod display;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use board::VirtualBoard;
use display::{Display, PATIENCE};
use serde_json::Value;

const ARCADE: &str = env!("CARGO_BIN_EXE_arcade");
const SCREEN: &str = "1280x720x24";

/// The centre of the T3's LEDs. This and the positions below are pixels in the 1280x720 window.
const DISPLAY_CENTER: (u32, u32) = (640, 317);
const LED_PITCH: u32 = 99;
const A_BUTTON: &str = "893 367";
const BREADBOARD: (u32, u32) = (4, 138);

impl Display {
    /// Waits until the LEDs match `rows`, in which `r`, `b` and `w` are red, blue and white, `.` is
    /// dark and `?` is anything.
    #[track_caller]
    fn wait_for_leds(&self, rows: &str) {
        self.wait_for(rows, |screen| {
            rows.replace(' ', "").chars().zip(0..).all(|(expected, led)| {
                let x = DISPLAY_CENTER.0 + led % 3 * LED_PITCH - LED_PITCH;
                let [red, green, blue] =
                    screen.get_pixel(x, DISPLAY_CENTER.1 + led / 3 * LED_PITCH - LED_PITCH).0;
                match expected {
                    'r' => red > 170 && blue < 140,
                    'b' => blue > 170 && red < 140,
                    'w' => red.min(green).min(blue) > 170,
                    '.' => (20..90).contains(&red.max(green).max(blue)),
                    _ => true,
                }
            })
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn tic_tac_is_won_with_keys_and_mouse_then_saved_and_replayed() {
    let (display, folder) = (Display::start(SCREEN), tempfile::tempdir().unwrap());
    let mut arcade = display.open(ARCADE, "play t3/tic-tac --record won.replay", folder.path());

    display.wait_for_leds(".?. .br .b.");
    display.tool("xdotool search --name Breadboard windowfocus --sync");
    display.tool(&format!("xdotool mousemove {A_BUTTON} click 1"));
    display.wait_for_leds("... .b. ...");
    for (keys, board) in [
        ("Down z", "... .r. .b."),
        ("Right Down z", "r.? .rb .b."),
        ("Right Up z", "r.r .rb .bb"),
        ("Left Down z", "r.r .rb w??"),
    ] {
        display.tool(&format!("xdotool key --delay 150 {keys}"));
        display.wait_for_leds(board);
    }
    display.tool("xdotool key --delay 150 Escape Up Return Return");
    display
        .wait_for("the launcher", |screen| screen.get_pixel(BREADBOARD.0, BREADBOARD.1).0[0] > 200);
    display.tool("xdotool key --delay 150 m Escape Up Return");
    let started = Instant::now();
    while arcade.0.try_wait().unwrap().is_none() {
        assert!(started.elapsed() < PATIENCE, "it never quit");
        std::thread::sleep(Duration::from_millis(50));
    }
    assert!(arcade.0.wait().unwrap().success());

    let save = fs::read_to_string(folder.path().join("save.ron")).unwrap();
    assert!(save.contains("\"t3/tic-tac\": 1") && save.contains("muted: true"), "{save}");
    let scores = fs::read_to_string(folder.path().join("scores.ron")).unwrap();
    assert!(scores.contains("player: \"AAA\""), "{scores}");
    let replayed = Command::new(ARCADE)
        .args(["run", "won.replay", "--trace"])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(replayed.status.success());
    assert!(
        String::from_utf8_lossy(&replayed.stdout).lines().last().unwrap().contains("\"winner\":1")
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_two_button_board_alone_starts_restarts_and_leaves_a_game_and_opens_the_next() {
    const MENU: &str = "a down\nb down";
    let [tap_a, tap_b] = ["a down\na up", "b down\nb up"];
    let (display, folder, mut board) =
        (Display::start(SCREEN), tempfile::tempdir().unwrap(), VirtualBoard::start("cpx"));
    let _arcade =
        display.open(ARCADE, &format!("play simon --device {}", board.port), folder.path());
    let count = |look: &Value, color: &str| {
        look["leds"].as_array().unwrap().iter().filter(|&led| led == color).count()
    };
    let is_idle = |look: &Value| count(look, "111111") == 1;
    let is_theme = |look: &Value| count(look, "464646") == 10 && look["tone"] != 0;
    let is_menu = |look: &Value| count(look, "3c2100") > 0 && look["tone"] == 0;

    board.wait_for("the idle ring", is_idle);
    board.tell(tap_a);
    board.wait_for("the theme", is_theme);
    board.tell(MENU);
    board.wait_for("the menu", is_menu);
    board.tell(&["a up\nb up", tap_b, tap_a].join("\n"));
    board.wait_for("a restart", is_idle);

    board.tell(MENU);
    board.wait_for("the menu", is_menu);
    board.tell(&[&["a up\nb up"][..], &[tap_b; 7], &[tap_a]].concat().join("\n"));
    display
        .wait_for("the launcher", |screen| screen.get_pixel(BREADBOARD.0, BREADBOARD.1).0[0] > 200);
    // From Simon, it goes through the T3's four games and two small cards, and round to Profemon.
    board.tell(&[&[tap_b; 8][..], &[tap_a]].concat().join("\n"));
    display.wait_for("the Profeball", |screen| screen.get_pixel(640, 30).0 == [32, 168, 164]);
}
