//! The real window, under Xvfb, with real key and mouse events, no sound card and no gamepad.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

const ARCADE: &str = env!("CARGO_BIN_EXE_arcade");
/// Only a guard against hanging: software rendering can be very slow.
const PATIENCE: Duration = Duration::from_secs(120);

/// Places in the 1280x720 window.
const DISPLAY_CENTER: (u32, u32) = (640, 317);
const LED_PITCH: u32 = 99;
const A_BUTTON: &str = "893 367";
const BREADBOARD: (u32, u32) = (4, 138);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Display(String);

impl Display {
    fn tool(&self, line: &str) -> Vec<u8> {
        let mut words = line.split(' ');
        let output = Command::new(words.next().unwrap())
            .args(words)
            .env("DISPLAY", &self.0)
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    #[track_caller]
    fn wait_for(&self, what: &str, is_shown: impl Fn(&RgbImage) -> bool) {
        let started = Instant::now();
        while !is_shown(
            &image::load_from_memory(&self.tool("import -window root png:-")).unwrap().into_rgb8(),
        ) {
            assert!(started.elapsed() < PATIENCE, "never saw {what}");
        }
    }

    /// `r`, `b` and `w` are red, blue and white LEDs, `.` is dark and `?` is anything.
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
fn tic_tac_is_won_with_keys_and_mouse_then_saved_and_replayed() {
    let xvfb = Command::new("Xvfb")
        .args("-displayfd 1 -nolisten tcp -screen 0 1280x720x24".split(' '))
        .stdout(Stdio::piped())
        .spawn();
    let mut xvfb = Process(xvfb.unwrap());
    let number = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let (display, folder) = (Display(format!(":{number}")), tempfile::tempdir().unwrap());
    let mut arcade = Command::new(ARCADE);
    arcade.args(["play", "t3/tic-tac", "--record", "won.replay"]).current_dir(&folder);
    arcade
        .env("DISPLAY", &display.0)
        .env_remove("WAYLAND_DISPLAY")
        .env("ARCADE_DATA_DIR", folder.path());
    let mut arcade =
        Process(arcade.env("WINIT_X11_SCALE_FACTOR", "1").stderr(Stdio::null()).spawn().unwrap());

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
    display.tool("xdotool key --delay 150 Escape Up Return");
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
