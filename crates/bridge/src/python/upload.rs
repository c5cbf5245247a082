//! The upload, as raw REPL commands that each fit the board's receive buffer and can be repeated.
//!
//! That needs no raw paste, which old firmware lacks, and no damaged source is ever run.

use std::collections::VecDeque;
use std::time::Duration;

use super::answer::{Answer, has_raw_prompt};
use super::source;
use crate::{BoardKind, Failure};

const IDENTIFY: &str = "import sys;print(sys.implementation.name,sys.platform)";
/// Frees what the owner's program holds. A soft reset would start it again on old firmware.
const FREE_MEMORY: &str = "import sys;sys.modules.clear();globals().clear();__name__='agent';\
                           import gc;gc.collect();print(1)";
/// `A_` puts a piece of text at an offset and prints a checksum of it all. The last call tests it.
const DEFINE_APPEND: &str = "def A_(n,b):\n global S_\n S_=S_[:n]+b;\
                             print(sum(i*b for i,b in enumerate(S_,1)))\nS_=b'';A_(0,b'ab')";
/// Commands stay within 128 bytes for the CPX, and 256 for the others.
const PIECE_BYTES: [usize; 2] = [108, 232];
const MIN_PIECE_BYTES: usize = 24;
const TICK: Duration = Duration::from_millis(100);
const MAX_SETBACKS_IN_A_ROW: u8 = 30;
/// Noise does not cause the same error this often in a row.
const SAME_ERROR_LIMIT: u8 = 3;
const SILENT_TICKS_LIMIT: u32 = 80;
const KEPT_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Identify,
    FreeMemory,
    DefineAppend,
    /// Adds to the first part's text on the board, which has this many bytes of it.
    Append(usize),
    Compile,
    Start,
}

enum Awaited {
    Nothing,
    Prompt,
    /// An answer with this output, after which comes this step.
    Output(String, Step),
}

pub(crate) struct Upload {
    kind: Option<BoardKind>,
    parts: VecDeque<String>,
    step: Step,
    awaited: Awaited,
    heard: Vec<u8>,
    piece_bytes: usize,
    /// Time is counted in ticks, so that a stalled PC does not use it up.
    tick_due: Duration,
    ticks_waited: u32,
    silent_ticks: u32,
    setbacks: u8,
    last_error: (String, u8),
}

impl Upload {
    pub(crate) fn new(kind: Option<BoardKind>) -> Self {
        Self {
            kind,
            parts: VecDeque::new(),
            step: Step::Identify,
            awaited: Awaited::Nothing,
            heard: vec![],
            piece_bytes: MIN_PIECE_BYTES,
            tick_due: Duration::ZERO,
            ticks_waited: 0,
            silent_ticks: 0,
            setbacks: 0,
            last_error: Default::default(),
        }
    }

    /// Once the agent has been started, it sends `hello` until its caller sees a greeting.
    pub(crate) fn poll(
        &mut self,
        now: Duration,
        received: &[u8],
        hello: &[u8],
        out: &mut Vec<u8>,
    ) -> Result<(), Failure> {
        self.heard.extend(received.iter().take(KEPT_BYTES - self.heard.len()));
        self.silent_ticks *= u32::from(received.is_empty());
        let is_tick = now >= self.tick_due;
        if is_tick {
            self.tick_due = now + TICK;
            self.ticks_waited += 1;
            self.silent_ticks += 1;
        }
        match (&self.awaited, Answer::parse(&self.heard)) {
            _ if self.silent_ticks > SILENT_TICKS_LIMIT => return Err(Failure::Silent),
            (Awaited::Nothing, _) => self.send_command(out),
            (Awaited::Prompt, _) if has_raw_prompt(&self.heard) => self.send_command(out),
            (Awaited::Output(expected, next), Some(answer)) => {
                let next = (answer.output == *expected).then_some(*next);
                match self.judge(answer, next)? {
                    Some(next) => self.advance(next, out),
                    None => self.set_back(out)?,
                }
            }
            _ if self.ticks_waited > self.patience_ticks() => self.set_back(out)?,
            (Awaited::Output(..), _) if is_tick && self.step == Step::Start => out.extend(hello),
            _ => {}
        }
        Ok(())
    }

    fn patience_ticks(&self) -> u32 {
        match (&self.awaited, self.step) {
            (Awaited::Output(..), Step::Compile) => 50,
            (Awaited::Output(..), Step::Start | Step::FreeMemory) => 15,
            _ => 4,
        }
    }

    /// The step to go on to, if the answer is good.
    fn judge(&mut self, answer: Answer, next: Option<Step>) -> Result<Option<Step>, Failure> {
        let complaint = match self.step {
            _ if !answer.error.is_empty() => Failure::from_board(&answer.error),
            Step::Identify => match identify(self.kind, &answer.output) {
                Some(kind) => {
                    (self.kind, self.parts) = (Some(kind), source::parts(kind).into());
                    return Ok(Some(Step::FreeMemory));
                }
                None => Failure::WrongBoard(answer.output),
            },
            _ => return Ok(next),
        };
        let text = complaint.to_string();
        let times = if self.last_error.0 == text { self.last_error.1 + 1 } else { 1 };
        // A damaged command is most often a syntax error, so that one proves nothing.
        let is_noise = text.contains("SyntaxError") && self.step != Step::Compile;
        self.last_error = (text, times);
        if times >= SAME_ERROR_LIMIT && !is_noise { Err(complaint) } else { Ok(None) }
    }

    fn advance(&mut self, next: Step, out: &mut Vec<u8>) {
        if self.step == Step::Compile {
            self.parts.pop_front();
        }
        let most = PIECE_BYTES[usize::from(self.kind != Some(BoardKind::Cpx))];
        self.piece_bytes = most.min(self.piece_bytes * 3 / 2);
        (self.step, self.setbacks, self.last_error) = (next, 0, Default::default());
        self.send_command(out);
    }

    /// Asks for a fresh prompt, which also flushes out any late answer.
    fn set_back(&mut self, out: &mut Vec<u8>) -> Result<(), Failure> {
        self.setbacks += 1;
        if self.setbacks > MAX_SETBACKS_IN_A_ROW {
            return Err(Failure::Silent);
        }
        self.piece_bytes = MIN_PIECE_BYTES.max(self.piece_bytes / 2);
        // A damaged command may have spoilt the text that the board already had.
        if matches!(self.step, Step::Append(_)) && self.setbacks.is_multiple_of(12) {
            self.step = Step::Append(0);
        }
        // Ctrl-C is for a command that hangs. It goes alone, since it empties the receive buffer.
        let hangs = matches!(self.awaited, Awaited::Prompt) && self.setbacks.is_multiple_of(3);
        out.extend(if hangs { b"\x03" } else { b"\x01" });
        self.wait_for(Awaited::Prompt);
        Ok(())
    }

    fn send_command(&mut self, out: &mut Vec<u8>) {
        let after_part = if self.parts.len() > 1 { Step::Append(0) } else { Step::Start };
        let (command, output, next) = match self.step {
            Step::Identify => (IDENTIFY.into(), String::new(), Step::FreeMemory),
            Step::FreeMemory => (FREE_MEMORY.into(), "1".into(), Step::DefineAppend),
            Step::DefineAppend => (DEFINE_APPEND.into(), "293".into(), Step::Append(0)),
            Step::Append(start) => append(&self.parts[0], start, self.piece_bytes),
            // Collecting first keeps the code at one end of the heap, and the rest in one piece.
            Step::Compile => ("gc.collect();exec(S_);print(2)".into(), "2".into(), after_part),
            // It never returns, so no answer is good.
            Step::Start => ("S_=0;gc.collect();main()".into(), "\x04".into(), Step::Start),
        };
        out.extend(command.bytes().chain([4]));
        self.wait_for(Awaited::Output(output, next));
    }

    fn wait_for(&mut self, awaited: Awaited) {
        (self.awaited, self.ticks_waited) = (awaited, 0);
        self.heard.clear();
    }
}

/// The command that adds a piece of `part` from `start`, what it prints, and the step after it.
fn append(part: &str, start: usize, piece_bytes: usize) -> (String, String, Step) {
    let (mut literal, mut end) = (String::new(), start);
    while end < part.len() && literal.len() + 2 <= piece_bytes {
        match part.as_bytes()[end] {
            b'"' => literal.push('"'),
            byte => literal.extend(byte.escape_ascii().map(char::from)),
        }
        end += 1;
    }
    let command = format!("A_({start},b'{literal}')");
    let sum: u64 = part.bytes().take(end).zip(1..).map(|(byte, at)| u64::from(byte) * at).sum();
    (command, sum.to_string(), if end == part.len() { Step::Compile } else { Step::Append(end) })
}

/// Which agent suits a board that gave this implementation and platform.
fn identify(wanted: Option<BoardKind>, identity: &str) -> Option<BoardKind> {
    match (wanted, identity.split_once(' ')?) {
        (None, ("micropython", "esp8266")) => Some(BoardKind::T3),
        (None, ("micropython", "esp32")) => Some(BoardKind::Profeball),
        (None, ("circuitpython", "Atmel SAMD21")) => Some(BoardKind::Cpx),
        (Some(BoardKind::Cpx), ("circuitpython", _)) => wanted,
        (Some(BoardKind::T3 | BoardKind::Profeball), ("micropython", _)) => wanted,
        _ => None,
    }
}
