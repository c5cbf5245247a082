//! The stream's commands as bytes.

use arcade_devices::PixelRect;

use super::StreamError;

/// The most bytes in one [`Command::Store`], and the most glyphs in one [`Command::Text`].
pub(super) const LONGEST_RUN: usize = 64;
pub(super) const SHORTEST_REPEAT: usize = 3;
pub(super) const LONGEST_REPEAT: usize = 130;
pub(super) const FURTHEST_REPEAT: usize = 256;

const RESET: u8 = 0;
const SHOW: u8 = 1;
const CLIP: u8 = 2;
const FILL: u8 = 3;
const STAMP: u8 = 4;
const GRID: u8 = 5;
const TEXT: u8 = 6;
const SEEK: u8 = 7;
const STORE: u8 = 0x40;
const REPEAT: u8 = 0x80;

/// Every coordinate fits in 16 bits, since only what touches the screen is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command<'a> {
    Reset,
    Show,
    Clip(PixelRect),
    Fill(PixelRect, u8),
    Stamp { address: usize, x: i32, y: i32 },
    Grid { address: usize, x: i32, y: i32 },
    Text { x: i32, y: i32, scale: u8, color: u8, glyphs: &'a [u8] },
    Seek(usize),
    Store(&'a [u8]),
    Repeat { distance: usize, length: usize },
}

impl<'a> Command<'a> {
    pub(super) fn write(self, stream: &mut Vec<u8>) {
        let mut put = |code: u8, words: &[i32], bytes: &[&[u8]]| {
            stream.push(code);
            stream.extend(words.iter().flat_map(|&word| (word as u16).to_le_bytes()));
            bytes.iter().for_each(|bytes| stream.extend_from_slice(bytes));
        };
        let words = |area: PixelRect| [area.x, area.y, area.width, area.height];
        match self {
            Self::Reset => put(RESET, &[], &[]),
            Self::Show => put(SHOW, &[], &[]),
            Self::Clip(area) => put(CLIP, &words(area), &[]),
            Self::Fill(area, color) => put(FILL, &words(area), &[&[color]]),
            Self::Stamp { address, x, y } => put(STAMP, &[address as i32, x, y], &[]),
            Self::Grid { address, x, y } => put(GRID, &[address as i32, x, y], &[]),
            Self::Text { x, y, scale, color, glyphs } => {
                put(TEXT, &[x, y], &[&[scale, color, glyphs.len() as u8], glyphs])
            }
            Self::Seek(address) => put(SEEK, &[address as i32], &[]),
            Self::Store(bytes) => put(STORE + (bytes.len() - 1) as u8, &[], &[bytes]),
            Self::Repeat { distance, length } => {
                put(REPEAT + (length - SHORTEST_REPEAT) as u8, &[], &[&[(distance - 1) as u8]])
            }
        }
    }

    /// The command that `stream` starts with and its length, or `None` until all of it is there.
    pub(super) fn read(stream: &'a [u8]) -> Result<Option<(Self, usize)>, StreamError> {
        let Some(&code) = stream.first() else { return Ok(None) };
        let length = match code {
            RESET | SHOW => 1,
            CLIP => 9,
            FILL => 10,
            STAMP | GRID => 7,
            TEXT => match stream.get(7).map_or(0, |&count| count.into()) {
                count @ ..=LONGEST_RUN => 8 + count,
                _ => return Err(StreamError::BadCommand(code)),
            },
            SEEK => 3,
            STORE..REPEAT => 2 + usize::from(code - STORE),
            REPEAT.. => 2,
            _ => return Err(StreamError::BadCommand(code)),
        };
        let Some(bytes) = stream.get(1..length) else { return Ok(None) };
        let word =
            |index: usize| i32::from(i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]));
        let address = || usize::from(word(0) as u16);
        let area = || PixelRect::new(word(0), word(1), word(2), word(3));
        let command = match code {
            RESET => Self::Reset,
            SHOW => Self::Show,
            CLIP => Self::Clip(area()),
            FILL => Self::Fill(area(), bytes[8]),
            STAMP => Self::Stamp { address: address(), x: word(1), y: word(2) },
            GRID => Self::Grid { address: address(), x: word(1), y: word(2) },
            TEXT => Self::Text {
                x: word(0),
                y: word(1),
                scale: bytes[4],
                color: bytes[5],
                glyphs: &bytes[7..],
            },
            SEEK => Self::Seek(address()),
            REPEAT.. => Self::Repeat {
                distance: usize::from(bytes[0]) + 1,
                length: usize::from(code - REPEAT) + SHORTEST_REPEAT,
            },
            _ => Self::Store(bytes),
        };
        Ok(Some((command, length)))
    }
}

/// Writes the commands that put `bytes` in the cache at `address`, repeating what it can.
pub(super) fn upload(stream: &mut Vec<u8>, address: usize, bytes: &[u8]) {
    let store = |stream: &mut Vec<u8>, bytes: &[u8]| {
        bytes.chunks(LONGEST_RUN).for_each(|run| Command::Store(run).write(stream));
    };
    Command::Seek(address).write(stream);
    let (mut sent, mut at) = (0, 0);
    while at < bytes.len() {
        let (length, distance) = longest_repeat(bytes, at);
        if length < SHORTEST_REPEAT {
            at += 1;
            continue;
        }
        store(stream, &bytes[sent..at]);
        Command::Repeat { distance, length }.write(stream);
        at += length;
        sent = at;
    }
    store(stream, &bytes[sent..]);
}

/// The length of the longest earlier match for the bytes from `at` on, and how far back it starts.
fn longest_repeat(bytes: &[u8], at: usize) -> (usize, usize) {
    let wanted = &bytes[at..bytes.len().min(at + LONGEST_REPEAT)];
    let mut best = (0, 0);
    for distance in 1..=at.min(FURTHEST_REPEAT) {
        let earlier = &bytes[at - distance..];
        // Only a match that is right where the best one ends can beat it.
        if earlier[best.0] == wanted[best.0] {
            best = best
                .max((earlier.iter().zip(wanted).take_while(|(a, b)| a == b).count(), distance));
            if best.0 == wanted.len() {
                break;
            }
        }
    }
    best
}
