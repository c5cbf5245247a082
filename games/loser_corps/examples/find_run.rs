//! Searches for a way through a level and prints it as an inputs file, which proves that the level
//! can be finished: `cargo run --example find_run -- LEVEL.ron [MEDAL]`.
//!
//! With MEDAL, counted from 1 in reading order, the run must pick that medal up on the way.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};

use arcade_devices::{Button, Buttons, TickInput};
use arcade_machine::{FileBundle, Machine, Setup, Snapshot};
use serde_json::Value;

/// Buttons change no faster than a player's fingers could change them.
const TICKS_PER_MOVE: usize = 8;
const MAX_EXPANSIONS: usize = 60_000;

struct Node {
    parent: usize,
    inputs: [Buttons; TICKS_PER_MOVE],
    /// Dropped once the node has been expanded.
    snapshot: Option<Snapshot>,
    region: u64,
    cost: i64,
}

/// Every move: a direction, with or without jump, and one of fire and use, which are tapped.
fn moves() -> impl Iterator<Item = [Buttons; TICKS_PER_MOVE]> {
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

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Sums a state up twice: finely, to skip what has been tried, and coarsely, to spread the effort.
fn classify(state: &Value, medal_mask: i64) -> (u64, u64) {
    let number = |value: &Value, key| value[key].as_i64().unwrap_or(0);
    let player = &state["players"][0];
    let (x, y) = (number(player, "x"), number(player, "y"));
    let doors = || state["doors"].as_array().into_iter().flatten().map(Value::as_i64);
    let mut world = hash((
        doors().map(|percent| percent > Some(0)).collect::<Vec<_>>(),
        number(state, "medals") & medal_mask,
    ));
    let (mut nearby, mut beat) =
        (hash(doors().map(|percent| percent.unwrap_or(0) / 34).collect::<Vec<_>>()), 0);
    for actor in state["actors"].as_array().into_iter().flatten() {
        let (actor_x, actor_y) = (number(actor, "x"), number(actor, "y"));
        let is_near = (actor_x - x).abs() < 260 && (actor_y - y).abs() < 260;
        match actor["kind"].as_str().unwrap_or_default() {
            "pushblock" if is_near => {
                (world, nearby) =
                    (hash((world, actor_x / 32, actor_y / 32)), hash((nearby, actor_x / 8)))
            }
            "champion" if is_near => {
                (world, beat) =
                    (hash((world, number(actor, "energy") / 60)), number(state, "time") / 8)
            }
            kind if is_near && kind.starts_with("platform") => {
                nearby = hash((nearby, actor_x / 16, actor_y / 16))
            }
            "cannon" if is_near => nearby = hash((nearby, number(actor, "energy"))),
            _ => {}
        }
    }
    let (vx, vy) = (number(player, "vx") / (3 << 16), number(player, "vy") >> 18);
    (
        hash((world, nearby, beat, x / 12, y / 16, vx, vy)),
        hash((world, beat / 2, x / 64 * i64::from(beat == 0), y / 64 * i64::from(beat == 0))),
    )
}

fn search(mut machine: Machine, medal_mask: i64) -> Result<Vec<Buttons>, String> {
    let root = Node {
        parent: 0,
        inputs: Default::default(),
        snapshot: Some(machine.snapshot()),
        region: 0,
        cost: 0,
    };
    let (mut nodes, mut open) = (vec![root], BinaryHeap::from([Reverse((0, 0, 0))]));
    let (mut cheapest, mut effort, mut reach) =
        (HashMap::<u64, i64>::new(), HashMap::<u64, u32>::new(), HashMap::new());
    let mut expansions = 0;
    while let Some(Reverse((queued_effort, cost, index))) =
        open.pop().filter(|_| expansions < MAX_EXPANSIONS)
    {
        let spent = effort.entry(nodes[index].region).or_default();
        if *spent / 4 > queued_effort {
            open.push(Reverse((*spent / 4, cost, index)));
            continue;
        }
        (*spent, expansions) = (*spent + 1, expansions + 1);
        let Some(snapshot) = nodes[index].snapshot.take() else { continue };
        for inputs in moves() {
            machine.restore(&snapshot).map_err(|error| error.to_string())?;
            inputs.iter().for_each(|held| machine.tick(&TickInput::holding(held.iter())));
            let state = machine.summary();
            let (player, number) =
                (&state["players"][0], |value: &Value| value.as_i64().unwrap_or(0));
            // A human would rather not change buttons, or be hurt.
            let fuss = i64::from(inputs[7] != nodes[index].inputs[7])
                + i64::from(inputs[7].contains(Button::A));
            let node = Node {
                parent: index,
                inputs,
                snapshot: None,
                region: 0,
                cost: nodes[index].cost + 8 + 2 * fuss,
            };
            if state["screen"] == "result" && number(&state["medals"]) & medal_mask == medal_mask {
                let path = std::iter::successors(Some(&node), |node| {
                    (node.parent > 0).then(|| &nodes[node.parent])
                });
                return Ok(path
                    .collect::<Vec<_>>()
                    .iter()
                    .rev()
                    .flat_map(|node| node.inputs)
                    .collect());
            }
            let champions = state["actors"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|actor| actor["kind"] == "champion");
            let to_do: i64 = champions.map(|champion| 12 * number(&champion["energy"])).sum();
            let hurt = 4 * (100 - number(&player["energy"]) - 100 * number(&player["tanks"]));
            let ((key, region), cost) = (
                classify(&state, medal_mask),
                node.cost + hurt + to_do - 60 * number(&player["power"]),
            );
            if state["screen"] == "playing"
                && player["deaths"] == 0
                && cheapest.get(&key).is_none_or(|&best| cost + 40 < best)
            {
                cheapest.insert(key, cost);
                if player["grounded"] == true {
                    let row: &mut std::collections::BTreeSet<_> =
                        reach.entry((number(&player["y"]) + 35) / 32).or_default();
                    row.insert((number(&player["x"]) + 16) / 32);
                }
                open.push(Reverse((
                    effort.get(&region).map_or(0, |spent| spent / 4),
                    cost,
                    nodes.len(),
                )));
                nodes.push(Node { snapshot: Some(machine.snapshot()), region, ..node });
            }
        }
    }
    let reach: std::collections::BTreeMap<_, _> = reach.into_iter().collect();
    Err(format!(
        "no way found in {expansions} tries; the columns stood in, by row, from 0: {reach:?}"
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("usage: find_run LEVEL.ron [MEDAL]")?;
    let medal = arguments.next().map(|number| number.parse::<u8>()).transpose()?;
    let (mut setup, mut files) =
        (Setup::new(arcade_loser_corps::GAMES[0], 0), FileBundle::default());
    files.insert(&path, std::fs::read(&path)?);
    setup.set("map", &path)?;
    setup.load(&files)?;

    let run = search(Machine::new(setup), medal.map_or(0, |number| 1 << (number.clamp(1, 8) - 1)))?;
    println!("# Found by the find_run example. It reaches the exit within {} ticks.", run.len());
    let before = std::iter::once(Buttons::default()).chain(run.iter().copied());
    for (tick, (now, before)) in
        run.iter().copied().chain([Buttons::default()]).zip(before).enumerate()
    {
        now.without(before).iter().for_each(|button| println!("{tick} {} down", button.name()));
        before.without(now).iter().for_each(|button| println!("{tick} {} up", button.name()));
    }
    Ok(())
}
