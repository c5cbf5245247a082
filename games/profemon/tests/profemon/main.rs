//! Tests that play Profemon through its joystick and read its screen.

mod balance;
mod battle;
mod capture;
mod opening;
mod portraits;
mod roster;
mod screens;
mod spoken;

use arcade_devices::Button::{self, *};
use arcade_devices::{DrawCommand, InputEvent, PixelRect, Seat, TickInput, VgaFramebuffer, font};
use arcade_machine::{FileBundle, Machine, Request, Setup};
use serde_json::{Value, json};

const ADA: &str = "0A 1B 2C 3D";
const BRUNO: &str = "1B 2C 3D 4E";
const HEADER: &str = "cipher,name,hp,atk,def,spatk,spdef,spd,move1,move2,move3,move4";

fn setup(seed: u64, settings: &[(&str, &str)], files: &[(&str, &[u8])]) -> Result<Setup, String> {
    let mut setup = Setup::new(arcade_profemon::GAMES[0], seed);
    settings
        .iter()
        .try_for_each(|(key, value)| setup.set(key, value))
        .map_err(|error| error.to_string())?;
    setup.load(&bundle(files)).map(|()| setup).map_err(|error| error.to_string())
}

fn bundle(files: &[(&str, &[u8])]) -> FileBundle {
    let mut bundle = FileBundle::default();
    files.iter().for_each(|(path, bytes)| bundle.insert(&format!("club/{path}"), bytes.to_vec()));
    bundle
}

/// Returns each line of text on a screen, with the area that it covers.
fn texts(screen: &VgaFramebuffer) -> Vec<(&str, PixelRect)> {
    let line = |command: &DrawCommand| match *command {
        DrawCommand::Text { ref text, x, y, scale, .. } => {
            let (text, scale) = (&screen.frame_text()[text.clone()], i32::from(scale));
            Some((
                text,
                PixelRect::new(x, y, font::width(text) * scale - scale, font::HEIGHT * scale),
            ))
        }
        _ => None,
    };
    screen.commands().iter().filter_map(line).filter(|(text, _)| !text.is_empty()).collect()
}

struct Balls {
    machine: Machine,
    /// The journal lines that the host would have saved.
    journal: Vec<String>,
}

impl Balls {
    fn new(seed: u64) -> Self {
        Self::of(setup(seed, &[], &[]).unwrap())
    }

    fn of(setup: Setup) -> Self {
        let mut balls = Self { machine: Machine::new(setup), journal: vec![] };
        balls.wait(1);
        balls
    }

    /// Runs one tick, and checks that no text is cut off, overlaps other text, or has a letter that
    /// the font lacks.
    fn step(&mut self, input: &TickInput) {
        self.machine.step(input);
        for request in self.machine.requests() {
            if let Request::Append { line, .. } = request {
                self.journal.push(line.clone());
            }
        }
        for screen in [self.display(0), self.display(1)] {
            let texts = texts(screen);
            for (index, &(text, area)) in texts.iter().enumerate() {
                assert_eq!(area.intersect(screen.bounds()), Some(area), "{text:?} is cut off");
                assert_eq!(
                    texts[..index].iter().find(|other| other.1.overlaps(area)),
                    None,
                    "under {text:?}"
                );
                assert!(
                    font::glyphs(text).all(|glyph| font::glyphs("\u{fffd}").ne([glyph])),
                    "{text:?}"
                );
            }
        }
    }

    fn display(&self, seat: usize) -> &VgaFramebuffer {
        self.machine.devices(seat).screen.unwrap()
    }

    /// Returns whether the screen shows `text`, even if it is split over several lines.
    fn shows(&self, seat: usize, text: &str) -> bool {
        self.display(seat).frame_text().replace(' ', "").contains(&text.replace(' ', ""))
    }

    fn hold(&mut self, seat: usize, buttons: &[Button], ticks: u32) {
        let mut input = TickInput::default();
        input.seats[seat].held = buttons.iter().copied().collect();
        (0..ticks).for_each(|_| self.step(&input));
    }

    fn wait(&mut self, ticks: u32) {
        self.hold(0, &[], ticks);
    }

    fn tap(&mut self, seat: usize, buttons: &[Button]) {
        for &button in buttons {
            self.hold(seat, &[button], 1);
            self.wait(1);
        }
    }

    fn event(&mut self, event: InputEvent) {
        let mut input = TickInput::default();
        input.events.push((Seat(0), event));
        self.step(&input);
    }

    /// Scans a card and waits for the answer.
    fn scan(&mut self, card: &str) -> Value {
        self.event(InputEvent::Card(card.into()));
        self.wait(130);
        self.screen(0)
    }

    fn state(&self, seat: usize) -> Value {
        self.machine.summary()["players"][seat].take()
    }

    fn screen(&self, seat: usize) -> Value {
        self.state(seat)["screen"].take()
    }

    /// Waits until the player can pick a move. Returns false if the battle ends first.
    fn wait_for_turn(&mut self, seat: usize) -> bool {
        for _ in 0..2000 {
            match &self.state(seat)["battle"] {
                Value::Null => return false,
                battle if battle["picking"] == true => return true,
                _ => self.wait(1),
            }
        }
        panic!("stuck at {}", self.state(seat));
    }

    /// Repeats one move against the computer until the battle ends, and returns whether the player
    /// won.
    fn fight(&mut self, way: Button) -> bool {
        while self.wait_for_turn(0) {
            self.tap(0, &[way, A]);
        }
        self.wait(30);
        self.screen(0) == "won"
    }

    /// Pairs the two balls. It starts from the first line of the main menu, and ends with both
    /// players on the selection screen.
    fn pair(&mut self) {
        self.tap(0, &[Up, A, Down, A]);
        self.tap(1, &[A, A]);
    }
}
