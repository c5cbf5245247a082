//! Searches a level evenly, by always expanding the region where it has made the fewest tries.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use arcade_devices::Button;
use arcade_machine::{Machine, Snapshot};
use serde_json::Value;

use crate::stop::Stop;
use crate::{Move, actors, moves, number, try_move};

const MAX_TRIES: usize = 60_000;
const TRIES_PER_TURN: u32 = 4;
/// The most moves that a run may stand still for before it sets off.
const MAX_WAITING_MOVES: usize = 60;

#[derive(Default)]
struct Node {
    parent: usize,
    buttons: Move,
    /// The machine's state at this node. It is dropped once the node has been expanded.
    snapshot: Option<Snapshot>,
    region: u64,
    /// The further the node is from its goal, the larger this is, and the fewer tries it gets.
    remoteness: u32,
    cost: i64,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Returns two hashes of a state: a fine one to skip states already tried, and a coarse one to
/// spread the search over regions.
fn classify(state: &Value, medals: i64) -> (u64, u64) {
    let player = &state["players"][0];
    let x = number(player, "x");
    let y = number(player, "y");
    let doors = || state["doors"].as_array().into_iter().flatten().filter_map(Value::as_i64);
    let mut world = hash((
        doors().map(|percent| percent > 0).collect::<Vec<_>>(),
        number(state, "medals") & medals,
    ));
    let mut nearby = hash(doors().map(|percent| percent / 34).collect::<Vec<_>>());
    for actor in actors(state) {
        let actor_x = number(actor, "x");
        let actor_y = number(actor, "y");
        match actor["kind"].as_str().unwrap_or_default() {
            _ if (actor_x - x).abs().max((actor_y - y).abs()) >= 260 => {}
            "pushblock" => {
                (world, nearby) =
                    (hash((world, actor_x / 32, actor_y / 32)), hash((nearby, actor_x / 8)))
            }
            "platform/horizontal" | "platform/vertical" => {
                nearby = hash((nearby, actor_x / 16, actor_y / 16))
            }
            "anvil" => nearby = hash((nearby, actor_y / 64)),
            "cannon" => nearby = hash((nearby, number(actor, "energy"))),
            _ => {}
        }
    }
    let speed = (number(player, "vx") / (3 << 16), number(player, "vy") >> 18);
    (hash((world, nearby, x / 12, y / 16, speed)), hash((world, x / 64, y / 64)))
}

/// Returns the turn on which a region is expanded next, after `spent` tries in it.
fn turn_after(spent: u32, remoteness: u32) -> u32 {
    spent.saturating_mul(1 + remoteness) / TRIES_PER_TURN
}

/// Returns a node for the present state, and one for each length of wait after it. The search skips
/// states that look alike, so without these it could not wait for a platform that is far away.
fn starting_nodes(machine: &mut Machine) -> Vec<Node> {
    let mut nodes = vec![Node { snapshot: Some(machine.snapshot()), ..Node::default() }];
    for parent in 0..MAX_WAITING_MOVES {
        let before = machine.snapshot();
        let state = try_move(machine, &before, &Move::default());
        if state["screen"] != "playing" || state["players"][0]["deaths"] != 0 {
            break;
        }
        nodes.push(Node {
            parent,
            buttons: Move::default(),
            snapshot: Some(machine.snapshot()),
            // A region of its own gets the node expanded early.
            region: hash(parent),
            cost: nodes[parent].cost + 8,
            remoteness: 0,
        });
    }
    nodes
}

/// Searches for a state that `is_goal` accepts. Returns the moves that reach it, and leaves the
/// machine in it. If the goal is one of the run's stops, `stop` guides the search.
pub fn until(
    machine: &mut Machine,
    stop: Option<&Stop>,
    is_goal: impl Fn(&Value) -> bool,
) -> Result<Vec<Move>, String> {
    let medals = stop.map_or(0, Stop::medal_bit);
    let mut nodes = starting_nodes(machine);
    let mut open: BinaryHeap<_> =
        nodes.iter().enumerate().map(|(index, node)| Reverse((0, node.cost, index))).collect();
    let (mut cheapest, mut effort) = (HashMap::<u64, i64>::new(), HashMap::<u64, u32>::new());
    let (mut stood_in, mut tries) = (BTreeMap::<i64, BTreeSet<i64>>::new(), 0);
    while let Some(Reverse((turn, cost, index))) = open.pop().filter(|_| tries < MAX_TRIES) {
        let spent = effort.entry(nodes[index].region).or_default();
        let next_turn = turn_after(*spent, nodes[index].remoteness);
        if next_turn > turn {
            open.push(Reverse((next_turn, cost, index)));
            continue;
        }
        *spent += 1;
        tries += 1;
        let Some(snapshot) = nodes[index].snapshot.take() else { continue };
        for buttons in moves() {
            let state = try_move(machine, &snapshot, &buttons);
            let player = &state["players"][0];
            // Penalise what a human would avoid: changing buttons, jumping and (below) getting
            // hurt.
            let fuss = i64::from(buttons[7] != nodes[index].buttons[7])
                + i64::from(buttons[7].contains(Button::A));
            let node = Node {
                parent: index,
                buttons,
                cost: nodes[index].cost + 8 + 2 * fuss,
                ..Node::default()
            };
            if is_goal(&state) {
                let path: Vec<_> = std::iter::successors(Some(&node), |node| {
                    (node.parent > 0).then(|| &nodes[node.parent])
                })
                .collect();
                return Ok(path.iter().rev().map(|node| node.buttons).collect());
            }
            let (key, region) = classify(&state, medals);
            // A jump that is still held goes higher than one that looks the same but was let go.
            let key = hash((key, buttons[7].contains(Button::A) && number(player, "vy") < 0));
            let cost = node.cost + 4 * (100 - number(player, "energy"));
            let is_new = cheapest.get(&key).is_none_or(|&best| cost + 40 < best);
            if is_new && state["screen"] == "playing" && player["deaths"] == 0 {
                cheapest.insert(key, cost);
                if player["grounded"] == true {
                    stood_in
                        .entry((number(player, "y") + 35) / 32)
                        .or_default()
                        .insert((number(player, "x") + 16) / 32);
                }
                let remoteness = stop.map_or(0, |stop| stop.remoteness(&state));
                open.push(Reverse((
                    effort.get(&region).map_or(0, |&spent| turn_after(spent, remoteness)),
                    cost,
                    nodes.len(),
                )));
                nodes.push(Node { snapshot: Some(machine.snapshot()), region, remoteness, ..node });
            }
        }
    }
    Err(format!(
        "no way found in {tries} tries; the columns stood in, by row, from 0: {stood_in:?}"
    ))
}
