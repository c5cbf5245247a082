//! Measures the cost of drawing a scrolling frame: `cargo bench --bench frame -- [DATA MAP]`. With
//! no map, it measures each built-in level.
//!
//! With `--frames N` it only draws that many, for counting instructions under callgrind.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{fs, io};

use arcade_devices::{Button, TickInput};
use arcade_machine::{FileSource, Machine, Online, Setup};

const SCREEN_BYTES: usize = 320 * 240;
const ROUNDS: usize = 5;
const FRAMES: u32 = 6000;
const TICKS_PER_PLACE: u32 = 250;

struct Disk;

impl FileSource for Disk {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(fs::read(path).ok())
    }

    fn list(&self, folder: &str) -> io::Result<BTreeSet<String>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
    }
}

/// Draws one frame. It is a separate function so that callgrind can count inside it alone.
#[inline(never)]
fn draw_frame(machine: &mut Machine) {
    black_box(&mut *machine).draw();
}

/// Runs and jumps from places all over the map, so that the picture never stands still.
fn tour(setup: &Setup, frames: u32, mut on_frame: impl FnMut(&mut Machine)) -> Duration {
    let places =
        (0..).map(|index: u32| format!("{},{}", index * 448 % 4032 + 16, index * 320 % 1728 + 28));
    let mut starts = places.filter_map(|place| {
        let mut setup = setup.clone();
        setup.set("start", &place).and_then(|()| setup.load(&Disk)).ok().map(|()| setup)
    });
    let mut ticking = Duration::ZERO;
    for setup in starts.by_ref().take((frames / TICKS_PER_PLACE) as usize) {
        let mut machine = Machine::new(setup);
        // The first tick and the first frame also build the schedules.
        machine.step(&TickInput::default());
        for tick in 0..TICKS_PER_PLACE {
            let way = if tick < TICKS_PER_PLACE / 2 { Button::Right } else { Button::Left };
            let input =
                TickInput::holding([way, if tick % 25 < 20 { Button::A } else { Button::B }]);
            let started = Instant::now();
            machine.tick(&input);
            ticking += started.elapsed();
            on_frame(&mut machine);
        }
    }
    ticking
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let counted = arguments
        .iter()
        .position(|word| word == "--frames")
        .map(|at| arguments.split_off(at).pop().unwrap_or_default().parse());
    let game = arcade_loser_corps::GAMES[0];
    let maps = match (arguments.get(1), game.online) {
        (None, Some(Online::Match { content, .. })) => content.iter().map(|it| it.0).collect(),
        (map, _) => Vec::from_iter(map.map(String::as_str)),
    };
    let counted = counted.transpose()?;
    for map in maps {
        let mut setup = Setup::new(game, 0);
        setup.set("map", map)?;
        setup.set("data", arguments.first().map_or("", String::as_str))?;
        setup.load(&Disk)?;
        match counted {
            Some(frames) => _ = tour(&setup, frames, draw_frame),
            None => report(map, &setup),
        }
    }
    Ok(())
}

/// Prints the middle one of several rounds, since other load on the computer skews some.
fn report(map: &str, setup: &Setup) {
    let mut rounds = [(); ROUNDS].map(|()| time_round(setup));
    rounds.sort_by(|a, b| a.1.div_duration_f64(a.2).total_cmp(&b.1.div_duration_f64(b.2)));
    let (tick, frame, copy) = rounds[ROUNDS / 2];
    println!(
        "{map}: tick {tick:.1?}, frame {frame:.1?}, copy of {SCREEN_BYTES} bytes {copy:.2?}: {:.1} copies a frame",
        frame.div_duration_f64(copy)
    );
}

/// Returns the mean times of a tick, a frame and a copy of the screen's bytes.
fn time_round(setup: &Setup) -> (Duration, Duration, Duration) {
    let mut drawing = Duration::ZERO;
    let ticking = tour(setup, FRAMES, |machine| {
        let started = Instant::now();
        draw_frame(machine);
        drawing += started.elapsed();
    });
    // The copies are timed back to back, so that they have the cache to themselves.
    let (source, mut target, started) =
        (vec![1_u8; SCREEN_BYTES], vec![0_u8; SCREEN_BYTES], Instant::now());
    (0..FRAMES).for_each(|_| black_box(&mut target).copy_from_slice(black_box(&source)));
    (ticking / FRAMES, drawing / FRAMES, started.elapsed() / FRAMES)
}
