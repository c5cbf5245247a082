//! Searches for a way through a level and prints it as an inputs file, which proves that the level
//! can be finished: `cargo run --release --example find_run -- LEVEL.ron [STOP]...`.
//!
//! The run makes each STOP on the way, in the order given. A stop is a medal's number, such as `2`,
//! or the column and row of a tile to stand in, such as `40,12`. All of these count from 1. A few
//! tiles along the route make the search of a long or tricky level much quicker.

mod explore;
mod fight;
mod stop;
#[path = "../support/mod.rs"]
mod support;

use std::error::Error;

use arcade_devices::{Button, Buttons, TickInput};
use arcade_machine::{Machine, Snapshot};
use serde_json::Value;

use stop::Stop;
use support::{number, open_level};

/// The buttons held on each of eight ticks. A player's fingers could change buttons this often.
type Move = [Buttons; 8];

/// Returns every possible move: a direction with or without jump, or use. Each one also taps fire.
fn moves() -> impl Iterator<Item = Move> {
    use Button::*;
    let held: [&[Button]; 7] = [&[Right], &[Right, A], &[Left], &[Left, A], &[], &[A], &[X]];
    held.into_iter().map(|held| {
        let on_tick = |tick| {
            held.iter()
                .copied()
                .filter(|&button| button != X || tick == 0)
                .chain((tick < 3).then_some(B))
                .collect()
        };
        std::array::from_fn(on_tick)
    })
}

/// Makes a move from the snapshot `from`, and returns the game's summary after it.
fn try_move(machine: &mut Machine, from: &Snapshot, buttons: &Move) -> Value {
    machine.restore(from).expect("the snapshot is this machine's own");
    buttons.iter().for_each(|held| machine.tick(&TickInput::holding(held.iter())));
    machine.summary()
}

fn actors(state: &Value) -> impl Iterator<Item = &Value> {
    state["actors"].as_array().into_iter().flatten()
}

fn champion(state: &Value) -> Option<&Value> {
    actors(state).find(|actor| actor["kind"] == "champion")
}

fn is_at_exit(state: &Value) -> bool {
    state["screen"] == "result"
}

fn meets_champion(state: &Value) -> bool {
    let is_near = |champion: &Value, axis, pixels| {
        (number(champion, axis) - number(&state["players"][0], axis)).abs() < pixels
    };
    champion(state)
        .is_some_and(|champion| is_near(champion, "x", 200) && is_near(champion, "y", 40))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: find_run LEVEL.ron [STOP]...")?;
    let stop_names: Vec<_> = arguments.collect();
    let stops = stop_names.iter().map(|name| name.parse()).collect::<Result<Vec<Stop>, _>>()?;
    let mut machine = open_level(&path)?;

    // Each stop has a search of its own, which starts where the last one ended.
    let mut run = vec![];
    for (stop, name) in stops.iter().zip(&stop_names) {
        run.extend(explore::until(&mut machine, Some(stop), |state| stop.is_made(state))?);
        eprintln!("stop {name} is made by tick {}", machine.ticks());
    }
    run.extend(explore::until(&mut machine, None, |state| {
        is_at_exit(state) || meets_champion(state)
    })?);
    if !is_at_exit(&machine.summary()) {
        run.extend(fight::win(&mut machine)?);
        run.extend(explore::until(&mut machine, None, is_at_exit)?);
    }

    let run = run.concat();
    println!("# Found by the find_run example. It reaches the exit within {} ticks.", run.len());
    if !stops.is_empty() {
        println!("# Its stops are: {}", stop_names.join(" "));
    }
    let before = std::iter::once(Buttons::default()).chain(run.iter().copied());
    for (tick, (now, before)) in
        run.iter().copied().chain([Buttons::default()]).zip(before).enumerate()
    {
        now.without(before).iter().for_each(|button| println!("{tick} {} down", button.name()));
        before.without(now).iter().for_each(|button| println!("{tick} {} up", button.name()));
    }
    Ok(())
}
