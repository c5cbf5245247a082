//! Real MicroPython behind a pseudo-terminal, with fake pins, in step with a simulated clock.
//!
//! While a program runs, the fakes stop at each wait until they are told the time. At the REPL,
//! the clock stops until a command is answered. So a loaded machine changes nothing.

use std::fmt::Display;
use std::io::{BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use arcade_bridge::BoardKind;
use serialport::{SerialPort, TTYPort};

use super::panel::Panel;

const FAKES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/fakes");
/// The REPL reads nothing for this long at a time, as a board does while it collects garbage.
const REPL_STALL: Duration = Duration::from_millis(30);
const HUNG: Duration = Duration::from_secs(60);

/// What the fakes were last told.
#[derive(Default)]
pub struct Hardware {
    /// The pin, and the bytes in the order sent.
    pub leds: (u32, Vec<u8>),
    /// Every write to the LEDs, until someone takes them.
    pub led_writes: Vec<Vec<u8>>,
    /// The pin, the frequency and the duty.
    pub pwm: (u32, u16, u16),
    pub panel: Panel,
    pub is_microphone_on: bool,
}

#[derive(Clone, Copy)]
pub struct Model {
    pub kind: BoardKind,
    pub free_heap: usize,
    /// Whether the owner's `main.py` is still running.
    pub is_looping: bool,
}

impl Model {
    pub fn of(kind: BoardKind) -> Self {
        let free_kib = match kind {
            BoardKind::Profeball => 96,
            // Less than a T3 has. Objects here are 1.6 times a 32-bit board's, so it is also less
            // than a CPX's 17 KiB.
            _ => 24,
        };
        Self { kind, free_heap: free_kib << 10, is_looping: false }
    }
}

pub struct Python {
    pub hardware: Hardware,
    /// Bytes lost to a full receive buffer.
    pub overflowed: usize,
    /// Whether a program is waiting to be told the time; if not, the REPL has the line.
    pub is_running: bool,
    child: Child,
    terminal: TTYPort,
    _far_end: TTYPort,
    findings: Receiver<(u8, u32, Vec<u8>)>,
    orders: String,
    output: Vec<u8>,
    capacity: usize,
    buffered: usize,
    drain_due: Duration,
}

impl Python {
    pub fn start(model: Model) -> Self {
        let (platform, capacity) = match model.kind {
            BoardKind::T3 => ("esp8266", 256),
            BoardKind::Cpx => ("Atmel SAMD21", 128),
            _ => ("esp32", 256),
        };
        let (mut terminal, far_end) = TTYPort::pair().unwrap();
        terminal.set_timeout(Duration::ZERO).unwrap();
        // The pipes become the side channel, and the terminal takes their place.
        let script = r#"terminal=$1; shift; exec "$@" 3<&0 4>&1 <"$terminal" >"$terminal" 2>&1"#;
        let mut child = Command::new("sh")
            .args(["-c", script, "sh", &far_end.name().unwrap()])
            .arg(std::env::var_os("MICROPYTHON").unwrap_or("micropython".into()))
            .args(["-X", "heapsize=256K", "-i", &format!("{FAKES}/boot.py"), platform])
            .args([model.free_heap, model.is_looping.into()].map(|number| number.to_string()))
            // It would keep its history there.
            .env_remove("HOME")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let findings = read_findings(child.stdout.take().unwrap());
        let mut python = Self {
            hardware: Hardware::default(),
            overflowed: 0,
            is_running: false,
            child,
            terminal,
            _far_end: far_end,
            findings,
            orders: String::new(),
            output: vec![],
            capacity,
            buffered: 0,
            drain_due: Duration::ZERO,
        };
        let has_started = python.await_rest(HUNG);
        assert!(has_started, "set MICROPYTHON: {}", String::from_utf8_lossy(&python.output));
        python
    }

    /// Sets a pin's level, or the `card`, `loudness` or `pulses` of `world.py`, at the next step.
    pub fn set(&mut self, name: &str, value: impl Display) {
        self.orders += &format!("{name} {value}\n");
    }

    /// Delivers `received`, runs until `now`, and gives what was printed.
    pub fn step(&mut self, now: Duration, received: &[u8]) -> Vec<u8> {
        if !self.is_running && now >= self.drain_due {
            (self.buffered, self.drain_due) = (0, now + REPL_STALL);
        }
        // A board catches Ctrl-C as it arrives, if a program is running.
        let mut taken: Vec<u8> =
            received.iter().copied().filter(|&byte| byte != 3 || !self.is_running).collect();
        let signal = if taken.len() < received.len() { '!' } else { ' ' };
        let room = self.capacity - self.buffered;
        self.overflowed += taken.len().saturating_sub(room);
        taken.truncate(room);
        self.buffered += taken.len();
        self.terminal.write_all(&taken).unwrap();
        if self.is_running {
            let orders =
                format!("{}@{signal}{}\n", std::mem::take(&mut self.orders), now.as_micros());
            self.child.stdin.as_mut().unwrap().write_all(orders.as_bytes()).unwrap();
            assert!(self.await_rest(HUNG), "{}", String::from_utf8_lossy(&self.output));
        } else if taken.iter().any(|byte| [1, 4].contains(byte)) {
            // On a noisy line there may be no answer to wait for.
            self.await_rest(Duration::from_secs(1));
            self.buffered = 0;
        }
        self.read_terminal();
        // A board's text output has CR before LF.
        let with_return = |byte| if byte == b'\n' { vec![b'\r', byte] } else { vec![byte] };
        self.output.drain(..).filter(|&byte| byte != b'\r').flat_map(with_return).collect()
    }

    /// Unix MicroPython exits where a board would reset itself.
    pub fn has_exited(&mut self) -> bool {
        !self.is_running && self.child.try_wait().unwrap().is_some()
    }

    /// Waits until a program waits, or there is a prompt.
    fn await_rest(&mut self, limit: Duration) -> bool {
        let deadline = Instant::now() + limit;
        self.is_running = false;
        while Instant::now() < deadline {
            match self.findings.recv_timeout(Duration::from_micros(500)) {
                Ok((b'w', bytes_read, _)) => {
                    self.buffered = self.buffered.saturating_sub(bytes_read as usize);
                    self.is_running = true;
                    return true;
                }
                Ok(finding) => self.hardware.note(finding),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    self.read_terminal();
                    let prompts: [&[u8]; 4] = [b"\x04>", b"\n>", b">>> ", b"... "];
                    if prompts.iter().any(|prompt| self.output.ends_with(prompt)) {
                        return true;
                    }
                }
            }
        }
        self.read_terminal();
        false
    }

    fn read_terminal(&mut self) {
        let mut buffer = [0; 1024];
        while let Ok(count @ 1..) = self.terminal.read(&mut buffer) {
            self.output.extend(&buffer[..count]);
        }
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Hardware {
    fn note(&mut self, (tag, number, data): (u8, u32, Vec<u8>)) {
        let word = |at: usize| u16::from_le_bytes([data[at], data[at + 1]]);
        match tag {
            b'l' => {
                self.led_writes.push(data.clone());
                self.leds = (number, data);
            }
            b't' => self.pwm = (number, word(0), word(2)),
            b's' => self.panel.write(number == 1, &data),
            b'm' => self.is_microphone_on = number == 1,
            _ => panic!("the fakes said {tag}"),
        }
    }
}

fn read_findings(pipe: impl Read + Send + 'static) -> Receiver<(u8, u32, Vec<u8>)> {
    let (sender, findings) = mpsc::channel();
    let mut pipe = BufReader::new(pipe);
    std::thread::spawn(move || -> Option<()> {
        loop {
            let mut head = [0; 9];
            pipe.read_exact(&mut head).ok()?;
            let number = |at: usize| u32::from_le_bytes(head[at..at + 4].try_into().unwrap());
            let mut data = vec![0; number(5) as usize];
            pipe.read_exact(&mut data).ok()?;
            sender.send((head[0], number(1), data)).ok()?;
        }
    });
    findings
}
