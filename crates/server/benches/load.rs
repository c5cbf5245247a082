//! Measures how long a relayed packet takes, and the server's peak memory, at a full club on
//! loopback. All the while, members send it replays to check.

use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arcade_server::{Config, Server};
use serde_json::{Value, json};
use support::Player;
use tungstenite::protocol::Role;
use tungstenite::{Message, WebSocket};

#[path = "../tests/support/replays.rs"]
mod replays;
#[path = "../tests/support/mod.rs"]
mod support;

const FOLDER_VARIABLE: &str = "ARCADE_BENCH_CLUB_FOLDER";
const PLAYERS: usize = 1000;
const MATCHES: usize = 25;
const SEATS: usize = 4;
const FRAMES: u32 = 20 * 60;
/// The size in Base64 of a typical packet: an input message with a round trip's worth of inputs,
/// and an acknowledgement.
const PACKET_BYTES: usize = 120;
/// The time for one pass over the lobby's players. In each pass, one leaves and another joins.
const LOBBY_TURN: Duration = Duration::from_millis(200);
const TURNS_A_PING: usize = 10;
/// The members who send replays. With several, a replay is always waiting for its turn.
const SENDERS: usize = 4;
const REPLAY_MINUTES: u32 = 10;

fn serve(folder: std::ffi::OsString) {
    let mut config = Config::new(folder.into());
    config.listen.set_port(0);
    config.games = support::catalog();
    let server = Server::start(config).unwrap();
    println!("{}", server.address());
    std::io::stdin().read_to_end(&mut vec![]).unwrap();
}

fn join(address: SocketAddr, number: usize) -> Player {
    let mut player = Player::greet(address, json!({ "name": format!("Player {number}") }));
    player.heard.clear();
    player
}

fn start_match(players: &mut [Player]) {
    players[0].send(json!({ "type": "open_room", "game": "bench", "capacity": SEATS }));
    let code = players[0].wait_until("a room", |it| it["room"].get("code").cloned());
    for player in &mut *players {
        player.send(json!({ "type": "join_room", "code": code }));
        player.send(
            json!({ "type": "ready", "options": {}, "build": { "version": "", "content": "" } }),
        );
        player.send(json!({ "type": "ping", "stamp": 0 }));
        player.wait_for("pong");
    }
    players[0].send(json!({ "type": "start" }));
    players.iter_mut().for_each(|player| drop(player.wait_for("leg")));
}

/// Reads what is waiting, and fails if the club has hung up.
fn drain(player: &mut Player) {
    loop {
        match player.socket.read() {
            Ok(_) => {}
            Err(tungstenite::Error::Io(error))
                if error.kind() == std::io::ErrorKind::WouldBlock =>
            {
                return;
            }
            Err(error) => panic!("a player in the lobby was cut off: {error}"),
        }
    }
}

fn keep_lobby(address: SocketAddr, is_full: &AtomicBool, is_over: &AtomicBool) {
    let (mut lobby, mut numbers) = (vec![], MATCHES * SEATS..);
    for turn in (0..).take_while(|_| !is_over.load(Ordering::Relaxed)) {
        let wanted = (lobby.len() + 100).min(PLAYERS - MATCHES * SEATS + 1);
        while lobby.len() < wanted {
            lobby.push(join(address, numbers.next().unwrap()));
            lobby[lobby.len() - 1].socket.get_ref().set_nonblocking(true).unwrap();
        }
        if lobby.len() > PLAYERS - MATCHES * SEATS {
            lobby.swap_remove(turn % (PLAYERS - MATCHES * SEATS));
            is_full.store(true, Ordering::Relaxed);
        }
        // Spread the pings over the pass, because real players do not all ping at the same moment.
        let pause = LOBBY_TURN * 20 / lobby.len() as u32;
        for (index, player) in lobby.iter_mut().enumerate() {
            drain(player);
            if (index + turn) % TURNS_A_PING == 0 {
                player.send(json!({ "type": "ping", "stamp": turn }));
            }
            if index % 20 == 0 {
                std::thread::sleep(pause);
            }
        }
    }
}

/// Sends a replay again and again, and returns how many times the club has checked it.
fn send_replays(mut player: Player, replay: &str, is_over: &AtomicBool) -> u32 {
    let mut checked = 0;
    while !is_over.load(Ordering::Relaxed) {
        player.send(json!({ "type": "send_replay", "replay": replay }));
        assert_eq!(player.wait_for("verdict")["is_accepted"], true);
        player.heard.clear();
        checked += 1;
    }
    checked
}

/// Returns a packed replay in which the first level is finished, and the second is then played badly.
fn long_replay() -> String {
    let run = include_str!("../../../assets/loser_corps/runs/gatehouse.inputs");
    let ticks = REPLAY_MINUTES * 60 * 60;
    let jumps =
        (3000..ticks).step_by(40).map(|tick| format!("\n{tick} a down\n{} a up", tick + 20));
    let inputs = jumps.fold(format!("{run}\n3000 right down"), |inputs, jump| inputs + &jump);
    arcade_machine::pack(
        replays::record("loser-corps", &[("map", "gatehouse")], &inputs, ticks).as_bytes(),
    )
}

/// Returns the delay of each packet that the player receives. A packet holds its sending time.
fn time_packets(mut player: Player, epoch: Instant) -> Vec<Duration> {
    let mut delays = vec![];
    while delays.len() < FRAMES as usize * (SEATS - 1) {
        let Message::Text(text) = player.socket.read().expect("every packet arrives") else {
            continue;
        };
        let (now, message) = (epoch.elapsed(), serde_json::from_str::<Value>(&text).unwrap());
        let sent = message["packet"].as_str().map(|micros| micros.parse().unwrap());
        delays.extend(sent.map(|micros| now - Duration::from_micros(micros)));
    }
    delays
}

fn play(mut players: Vec<Player>) -> Vec<Duration> {
    players.chunks_mut(SEATS).for_each(start_match);
    let writer = |player: &Player| {
        WebSocket::from_raw_socket(player.socket.get_ref().try_clone().unwrap(), Role::Client, None)
    };
    let (mut writers, epoch): (Vec<_>, _) = (players.iter().map(writer).collect(), Instant::now());
    let readers: Vec<_> = players
        .into_iter()
        .map(|player| std::thread::spawn(move || time_packets(player, epoch)))
        .collect();
    let (start, count) = (Instant::now(), writers.len() as u32);
    for frame in 0..FRAMES {
        for (index, writer) in writers.iter_mut().enumerate() {
            let due =
                start + Duration::from_secs((frame * count + index as u32).into()) / (60 * count);
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            let packet = format!("{:0PACKET_BYTES$}", epoch.elapsed().as_micros());
            let packets: Vec<_> =
                (0..SEATS).filter(|&to| to != index % SEATS).map(|to| (to, &packet)).collect();
            let relay = json!({ "type": "relay", "leg": 1, "packets": packets });
            writer.send(Message::text(relay.to_string())).unwrap();
        }
    }
    println!("{FRAMES} frames of {count} players took {:.1?}", start.elapsed());
    readers.into_iter().flat_map(|reader| reader.join().unwrap()).collect()
}

fn main() {
    if let Some(folder) = std::env::var_os(FOLDER_VARIABLE) {
        return serve(folder);
    }
    rlimit::increase_nofile_limit(4 * PLAYERS as u64).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let mut child = Command::new(std::env::current_exe().unwrap())
        .env(FOLDER_VARIABLE, folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
    let address = line.unwrap().unwrap().parse().unwrap();

    let replay = long_replay();
    static IS_FULL: AtomicBool = AtomicBool::new(false);
    static IS_OVER: AtomicBool = AtomicBool::new(false);
    let lobby = std::thread::spawn(move || keep_lobby(address, &IS_FULL, &IS_OVER));
    while !IS_FULL.load(Ordering::Relaxed) && !lobby.is_finished() {
        std::thread::sleep(LOBBY_TURN);
    }
    let start_sender = |number| {
        let player = Player::greet(address, json!({ "name": format!("Sender {number}") }));
        let replay = replay.clone();
        std::thread::spawn(move || send_replays(player, &replay, &IS_OVER))
    };
    let senders: Vec<_> = (0..SENDERS).map(start_sender).collect();
    let mut delays = play((0..MATCHES * SEATS).map(|number| join(address, number)).collect());
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    IS_OVER.store(true, Ordering::Relaxed);
    lobby.join().unwrap();
    let checked: u32 = senders.into_iter().map(|sender| sender.join().unwrap()).sum();
    // `wait` closes the server's standard input, which makes it exit.
    child.wait().unwrap();

    delays.sort();
    let [median, p90, p99, p999] =
        [500, 900, 990, 999].map(|part| delays[delays.len() * part / 1000]);
    println!("{PLAYERS} players, {} packets relayed", delays.len());
    println!("{checked} replays of {REPLAY_MINUTES} minutes checked meanwhile");
    println!(
        "delay: median {median:.2?}, 90th {p90:.2?}, 99th {p99:.2?} (goal: under 10 ms), 99.9th {p999:.2?}"
    );
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
    println!("server's peak memory: {} (goal: under 200 MB)", peak.trim());
}
