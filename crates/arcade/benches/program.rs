//! Measures the whole program's start-up time, memory and processor use. The argument is the
//! `arcade` program to run.

#[path = "../tests/support/display.rs"]
mod display;

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use display::{Display, Process};

/// Linux counts processor time in hundredths of a second.
const CLOCK_TICKS_A_SECOND: f64 = 100.0;
/// The number of built-in games in the launcher.
const GAME_COUNT: u32 = 7;

fn median(runs: usize, mut run: impl FnMut() -> Duration) -> Duration {
    let mut times: Vec<_> = (0..runs).map(|_| run()).collect();
    times.sort();
    times[runs / 2]
}

/// Returns a numeric field of the process's `/proc` `stat` file. Fields count from 1, and must come
/// after the name.
fn stat(process: &Process, field: usize) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap();
    stat.rsplit(") ").next().unwrap().split(' ').nth(field - 3).unwrap().parse().unwrap()
}

fn core_percent(process: &Process) -> f64 {
    const SECONDS: f64 = 10.0;
    let spent = || (stat(process, 14) + stat(process, 15)) / CLOCK_TICKS_A_SECOND;
    let before = spent();
    thread::sleep(Duration::from_secs_f64(SECONDS));
    100.0 * (spent() - before) / SECONDS
}

/// Returns the peak memory, in MB, of converting a square picture.
fn convert_megabytes(program: &str, side: u32) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("square.png");
    image::RgbaImage::from_pixel(side, side, [200, 90, 0, 255].into()).save(&picture).unwrap();
    let mut convert = Process(Command::new(program).arg("convert").arg(picture).spawn().unwrap());
    let mut most = 0.0_f64;
    while convert.0.try_wait().unwrap().is_none() {
        most = most.max(stat(&convert, 24) * 4096.0 / 1e6);
        thread::sleep(Duration::from_millis(5));
    }
    most
}

fn main() {
    let given = env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let program = given.as_deref().unwrap_or(env!("CARGO_BIN_EXE_arcade"));
    let list = median(21, || {
        let started = Instant::now();
        assert!(Command::new(program).arg("list").output().unwrap().status.success());
        started.elapsed()
    });
    println!("arcade list: {list:.0?} (goal: 50 ms)");
    println!(
        "converting 8,192 pixels square, 268 MB decoded: {:.0} MB",
        convert_megabytes(program, 8192)
    );

    let (display, folder) = (Display::start("1280x720x24"), tempfile::tempdir().unwrap());
    let open = || {
        let (started, arcade) = (Instant::now(), display.open(program, "", folder.path()));
        let is_lit = |pixel: &[u8]| pixel.first().is_some_and(|&red| red > 200);
        // Only one pixel of the launcher's breadboard is checked, because that is quick to fetch.
        while !is_lit(&display.tool("import -silent -window root -crop 1x1+4+138 -depth 8 rgb:-")) {
            assert!(started.elapsed() < display::PATIENCE, "the launcher never showed");
            thread::sleep(Duration::from_millis(20));
        }
        (started.elapsed(), arcade)
    };
    println!("the launcher on the screen: {:.0?} (goal: 1 s)", median(7, || open().0));

    let arcade = open().1;
    display.tool("xdotool search --name Breadboard windowfocus --sync");
    let awake = core_percent(&arcade);
    // Without the focus, the launcher goes idle after ten seconds, and shows no demos first.
    display.tool("xdotool search --maxdepth 0 --name .* windowfocus");
    thread::sleep(Duration::from_secs(11));
    println!("the launcher: {awake:.0}% of a core awake, {:.1}% idle", core_percent(&arcade));

    // The window is made small, so that software rendering keeps up with the keys.
    display.tool("xdotool search --name Breadboard windowsize --sync 320 240 windowfocus --sync");
    display.wait_for("a small window", |screen| screen.get_pixel(600, 138).0 == [0; 3]);
    let megabytes_after = |launches: u32| {
        for launch in 1..=launches {
            // After the last game, two steps down lead past the small cards to the first.
            let step = if launch % GAME_COUNT == 0 { "Down Down" } else { "Right" };
            display.tool(&format!("xdotool key --delay 70 {step} Return F3 Escape Up Return"));
        }
        stat(&arcade, 24) * 4096.0 / 1e6
    };
    let (warm, last) = (megabytes_after(70), megabytes_after(1000));
    let states = fs::read_dir(&folder).unwrap().flatten().map(|file| file.file_name());
    let launched = states.filter(|name| name.to_string_lossy().starts_with("state-")).count();
    println!("1,000 launches and exits of {launched} games: from {warm:.1} MB to {last:.1} MB");
}
