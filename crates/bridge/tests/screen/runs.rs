//! The recorded runs of Loser Corps' two campaigns.

use arcade_bridge::Outputs;
use arcade_bridge::testing::{Encoder, Limits, ScreenFitter};
use arcade_devices::{Tone, VgaFramebuffer};
use arcade_machine::{FileBundle, Machine, Script, Setup};

pub const CAMPAIGN: [&str; 16] = [
    "gatehouse",
    "dungeon",
    "ramparts",
    "glacier",
    "caverns",
    "gears",
    "belfry",
    "champion",
    "sprint",
    "foundry",
    "hush",
    "moon",
    "trapdoors",
    "gale",
    "moat",
    "rematch",
];

/// Plays a level's recorded run, and calls `on_frame` with the screen after each tick.
pub fn play(level: &str, mut on_frame: impl FnMut(&VgaFramebuffer)) {
    let path =
        format!("{}/../../assets/loser_corps/runs/{level}.inputs", env!("CARGO_MANIFEST_DIR"));
    let script = Script::parse(&std::fs::read(path).unwrap()).unwrap();
    let mut setup = Setup::new(arcade_loser_corps::GAMES[0], 0);
    setup.set("map", level).unwrap();
    setup.load(&FileBundle::default()).unwrap();
    let (last_tick, mut inputs) = (script.last_tick().unwrap(), script.play());
    let mut machine = Machine::new(setup);
    for _ in 0..=last_tick {
        machine.step(&inputs.next_input());
        on_frame(machine.devices(0).screen.unwrap());
    }
}

/// Returns the mean length of a frame in the screen stream, art included, when every frame of a
/// level's run is fitted to a board's screen and sent.
pub fn stream_bytes_a_frame(level: &str, limits: Limits) -> usize {
    let mut fitter = ScreenFitter::default();
    let mut encoder = Encoder::new(limits);
    let mut lengths = vec![];
    play(level, |screen| {
        let outputs = Outputs::new(None, Some(screen), Tone::SILENCE);
        lengths.push(encoder.encode(&fitter.screen(outputs, limits.width, limits.height)).len());
    });
    lengths.iter().sum::<usize>() / lengths.len()
}
