//! Real clients with real machines, each behind a TCP proxy (a `Line`) that a test can cut.

use std::collections::BTreeMap;
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use arcade_devices::{Button, Buttons, InputEvent, Seat, SeatInput, TickInput};
use arcade_machine::{Game, Machine};
use arcade_online::{Client, Credentials, Event, Link, Status};
use serde_json::Value;

use crate::support::{Club, PATIENCE, catalog};

/// The pause between frames. It keeps a client just under the club's rate limit on messages.
const FRAME: Duration = Duration::from_millis(7);

#[derive(Default)]
struct Wires {
    /// The club's address, or `None` while the line is cut.
    club: Option<SocketAddr>,
    open: Vec<TcpStream>,
}

pub struct Line(SocketAddr, Arc<Mutex<Wires>>);

impl Line {
    fn to(club: &Club) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let line = Self(listener.local_addr().unwrap(), Arc::default());
        line.mend(club);
        let wires = line.1.clone();
        std::thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let mut wires = wires.lock().unwrap();
                let Some(Ok(far)) = wires.club.map(TcpStream::connect) else { continue };
                for ends in [[&near, &far], [&far, &near]] {
                    let [mut from, mut to] = ends.map(|end| end.try_clone().unwrap());
                    to.set_nodelay(true).ok();
                    std::thread::spawn(move || {
                        std::io::copy(&mut from, &mut to).ok();
                        to.shutdown(Shutdown::Both).ok();
                    });
                }
                wires.open.extend([near, far]);
            }
        });
        line
    }

    pub fn cut(&self) {
        let wires = std::mem::take(&mut *self.1.lock().unwrap());
        wires.open.iter().for_each(|end| drop(end.shutdown(Shutdown::Both)));
    }

    pub fn mend(&self, club: &Club) {
        self.1.lock().unwrap().club = Some(club.server.address());
    }
}

pub fn game(id: &str) -> Game {
    catalog().find(id).unwrap()
}

pub struct Visitor {
    pub client: Client,
    pub line: Line,
    pub machine: Option<Machine>,
    /// The news that the client has reported. Its problems are in `problems`.
    pub said: Vec<String>,
    pub problems: Vec<String>,
    pub held: Buttons,
    /// A button to press for the next tick only.
    pub tapped: Option<Button>,
    pub card: Option<String>,
    /// Whether the visitor acts as a hidden tab, which runs no frames.
    pub is_hidden: bool,
    pub ticks_a_frame: u32,
    /// The match's state hash at each tick, as first predicted, before any rollback.
    pub hashes: BTreeMap<u32, u64>,
    born: Instant,
}

fn client(line: &Line, credentials: Credentials) -> Client {
    Client::new(catalog(), Link::parse(&line.0.to_string()).unwrap().club, credentials)
}

impl Visitor {
    pub fn new(club: &Club, name: &str) -> Self {
        let line = Line::to(club);
        let join_key = Credentials::new_join_key();
        Self {
            client: client(
                &line,
                Credentials::Join { name: name.into(), join_code: None, join_key },
            ),
            line,
            machine: None,
            said: vec![],
            problems: vec![],
            held: Buttons::default(),
            tapped: None,
            card: None,
            is_hidden: false,
            ticks_a_frame: 2,
            hashes: BTreeMap::new(),
            born: Instant::now(),
        }
    }

    /// Acts like a page reload, which loses everything but the token.
    pub fn reload(&mut self) {
        self.client = client(&self.line, self.client.credentials().clone());
        (self.machine, self.hashes) = (None, BTreeMap::new());
    }

    pub fn id(&self) -> i64 {
        self.client.me().unwrap().id
    }

    pub fn is_in(&self) -> bool {
        *self.client.status() == Status::In
    }

    pub fn summary(&self) -> Value {
        self.machine.as_ref().map(Machine::summary).unwrap_or_default()
    }

    /// Returns the summary of the machine's first player: Simon's ring or Profemon's ball.
    pub fn own(&self) -> Value {
        self.summary()["players"][0].clone()
    }

    pub fn was_told(&self, words: &str) -> bool {
        self.said.iter().any(|text| text.contains(words))
    }

    pub fn is_held_up(&self, words: &str) -> bool {
        self.client.hold_up().is_some_and(|text| text.contains(words))
    }

    fn frame(&mut self) {
        for event in self.client.poll(self.born.elapsed()) {
            match event {
                Event::Play(machine) => {
                    (self.machine, self.hashes) = (Some(*machine), BTreeMap::new())
                }
                Event::Stop => self.machine = None,
                Event::News(text) => self.said.push(text),
                Event::Problem(text) => self.problems.push(text),
                _ => {}
            }
        }
        let Some(machine) = &mut self.machine else { return };
        for _ in 0..self.ticks_a_frame {
            let (mut input, held) =
                (TickInput::default(), self.held.iter().chain(self.tapped.take()).collect());
            input.seats[0] = SeatInput { present: true, held };
            input.events.extend(self.card.take().map(|card| (Seat(0), InputEvent::Card(card))));
            self.client.tick(machine, input);
            if self.client.is_in_match() {
                self.hashes.insert(machine.ticks(), machine.state_hash());
            }
        }
        self.client.flush();
        machine.draw();
    }
}

pub fn frame(visitors: &mut [Visitor]) {
    visitors.iter_mut().filter(|visitor| !visitor.is_hidden).for_each(Visitor::frame);
    std::thread::sleep(FRAME);
}

/// Runs frames until `step`, which may also press buttons, says that it is done.
#[track_caller]
pub fn until(visitors: &mut [Visitor], mut step: impl FnMut(&mut [Visitor]) -> bool) {
    let started = Instant::now();
    while !step(visitors) {
        let describe = |it: &Visitor| {
            format!(
                "{:?} {:?} {:?} {:?} {}\n",
                it.client.status(),
                it.client.hold_up(),
                it.said,
                it.problems,
                it.summary()
            )
        };
        assert!(
            started.elapsed() < PATIENCE,
            "stuck:\n{}",
            visitors.iter().map(describe).collect::<String>()
        );
        frame(visitors);
    }
}

#[track_caller]
pub fn until_all(visitors: &mut [Visitor], is_done: impl Fn(&Visitor) -> bool) {
    until(visitors, |all| all.iter().filter(|visitor| !visitor.is_hidden).all(&is_done));
}

pub fn tap(visitors: &mut [Visitor], who: usize, buttons: &[Button]) {
    for &button in buttons {
        visitors[who].tapped = Some(button);
        frame(visitors);
    }
}

pub fn arrive<const N: usize>(club: &Club, names: [&str; N]) -> [Visitor; N] {
    let mut visitors = names.map(|name| Visitor::new(club, name));
    until_all(&mut visitors, |visitor| visitor.client.count_here() == N && visitor.is_in());
    visitors
}
