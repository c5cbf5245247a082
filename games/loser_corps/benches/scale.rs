//! Measures Loser Corps' speed against real time, how its costs grow, and whether its memory stays
//! flat.

#[path = "../tests/support/field.rs"]
mod field;

use std::time::{Duration, Instant};

use allocation_counter::measure;
use arcade_devices::{TICKS_PER_SECOND, TickInput};
use arcade_machine::{Machine, Recording, Replay, Script, Setup};
use field::{field, romp};

const MINUTE_TICKS: u32 = 60 * TICKS_PER_SECOND;
const RUNS: [(&str, &str); 3] = [
    ("dungeon", include_str!("../../../assets/loser_corps/runs/dungeon.inputs")),
    ("gears", include_str!("../../../assets/loser_corps/runs/gears.inputs")),
    ("champion", include_str!("../../../assets/loser_corps/runs/champion.inputs")),
];

/// Runs `work` five times. Returns the quickest run's time and its peak memory in bytes.
fn cost(mut work: impl FnMut()) -> (Duration, u64) {
    let mut once = || {
        let started = Instant::now();
        let bytes = measure(&mut work).bytes_max;
        (started.elapsed(), bytes)
    };
    (0..5).map(|_| once()).min().unwrap_or_default()
}

fn built_in(map: &str) -> Setup {
    let mut setup = Setup::new(arcade_loser_corps::GAMES[0], 0);
    setup
        .set("map", map)
        .and_then(|()| setup.load(&arcade_machine::FileBundle::default()))
        .unwrap();
    setup
}

/// Builds a level with `count` objects of one kind, spaced out on ledges.
fn crowd(kind: &str, count: usize) -> Setup {
    const PER_LEDGE: usize = 50;
    let width = 6 * PER_LEDGE;
    let mut rows = vec![format!("@{}", ".".repeat(width - 1)), "#".repeat(width)];
    for _ in 0..count / PER_LEDGE {
        rows.extend([".".repeat(width), "...1..".repeat(PER_LEDGE), "#".repeat(width)]);
    }
    let mut files = arcade_machine::FileBundle::default();
    let text = format!("(version: 1, legend: {{'1': (kind: {kind:?})}}, rows: {rows:?})");
    files.insert("./crowd.ron", text.into());
    let mut setup = Setup::new(arcade_loser_corps::GAMES[0], 0);
    setup.set("map", "./crowd.ron").and_then(|()| setup.load(&files)).unwrap();
    setup
}

fn play(machine: &mut Machine, ticks: u32) {
    (0..ticks).for_each(|_| machine.step(&romp(machine.ticks())));
}

fn replay_of(minutes: u32) -> String {
    let setup = field(100, 20, 20);
    let (mut machine, mut recording) = (Machine::new(setup.clone()), Recording::new(setup));
    for input in (0..minutes * MINUTE_TICKS).map(romp) {
        machine.step(&input);
        recording.push(&input, &machine);
    }
    recording.replay().to_text().unwrap()
}

fn compare(what: &str, usual: (Duration, u64), tenfold: (Duration, u64)) {
    let (time, memory) = (tenfold.0.div_duration_f64(usual.0), tenfold.1 as f64 / usual.1 as f64);
    println!(
        "ten times the {what}: {time:.1} times the time, {memory:.1} times the memory (goal: 15)"
    );
}

/// Prints what three computer players add to a tick, over a whole match from its first tick.
fn time_bots(arena: &str, skill: &str) {
    const TICKS: u32 = 3 * MINUTE_TICKS;
    let [(idle, _), (busy, slowest)] = ["0", "3"].map(|bots| {
        let mut setup = built_in(arena);
        for (key, value) in [("players", "4"), ("bots", bots), ("skill", skill), ("points", "99")] {
            setup.set(key, value).unwrap();
        }
        setup.load(&arcade_machine::FileBundle::default()).unwrap();
        let play_match = || {
            let mut machine = Machine::new(setup.clone());
            let time_tick = |_| {
                let started = Instant::now();
                machine.tick(&TickInput::default());
                started.elapsed()
            };
            let ticks: Vec<_> = (0..TICKS).map(time_tick).collect();
            (ticks.iter().sum::<Duration>() / TICKS, ticks.into_iter().max())
        };
        (0..5).map(|_| play_match()).min().unwrap_or_default()
    });
    println!(
        "three {skill} computer players in {arena}: {:.1?} more a tick (goal: 50 µs); \
         the slowest tick takes {:.1?}",
        busy.saturating_sub(idle),
        slowest.unwrap_or_default()
    );
}

fn main() {
    for (map, inputs) in RUNS {
        let (setup, script) = (built_in(map), Script::parse(inputs.as_bytes()).unwrap());
        let ticks = script.last_tick().unwrap();
        let (time, _) = cost(|| {
            let (mut machine, mut player) = (Machine::new(setup.clone()), script.clone().play());
            (0..ticks).for_each(|_| machine.step(&player.next_input()));
        });
        let played = Duration::from_secs(ticks.into()) / TICKS_PER_SECOND;
        println!(
            "{map}, with drawing: {:.0} times real time (goal: 300)",
            played.div_duration_f64(time)
        );
    }

    for arena in ["courtyard", "rink", "workshop", "orbit", "hatches"] {
        ["easy", "hard"].into_iter().for_each(|skill| time_bots(arena, skill));
    }

    let minute_in = |columns, rows, enemies| {
        cost(|| play(&mut Machine::new(field(columns, rows, enemies)), MINUTE_TICKS))
    };
    compare("enemies", minute_in(240, 20, 20), minute_in(240, 20, 200));
    compare("area", minute_in(100, 20, 20), minute_in(316, 64, 20));
    for kind in ["pushblock", "platform/horizontal", "cannon"] {
        let [usual, tenfold] = [100, 1000]
            .map(|count| crowd(kind, count))
            .map(|setup| cost(|| play(&mut Machine::new(setup.clone()), 10 * TICKS_PER_SECOND)));
        compare(&format!("things of the kind {kind}"), usual, tenfold);
    }
    let catalog = arcade_loser_corps::GAMES.iter().copied().collect();
    let [short, long] = [2, 20].map(replay_of).map(|text| {
        cost(|| drop(Replay::parse(text.as_bytes(), &catalog).unwrap().verify().unwrap()))
    });
    compare("replay", short, long);

    let mut machine = Machine::new(field(100, 20, 20));
    play(&mut machine, MINUTE_TICKS);
    let hour = measure(|| play(&mut machine, 60 * MINUTE_TICKS));
    println!(
        "an hour of play: {} bytes more, from {} allocations",
        hour.bytes_current, hour.count_total
    );
    let launch = || play(&mut Machine::new(built_in("dungeon")), 10);
    launch();
    println!(
        "1,000 launches: {} bytes more",
        measure(|| (0..1000).for_each(|_| launch())).bytes_current
    );
}
