//! The C header that the VGA board's firmware includes.

use std::io::{self, Write};

use super::ConvertArgs;
use super::frames::Frames;

const WORDS_PER_LINE: usize = 8;

pub(super) fn write(
    out: &mut dyn Write,
    frames: &Frames,
    source: &str,
    name: &str,
    args: &ConvertArgs,
) -> io::Result<()> {
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let line_end = if args.no_crlf { "\n" } else { "\r\n" };
    let mut write_line = |line: &str| write!(out, "{line}{line_end}");

    // A file's name holds no slash, so it cannot close the comment.
    write_line(&format!("/* Converted from {} */", source.replace(char::is_control, "?")))?;
    write_line("")?;
    let facts = [
        ("width", frames.width),
        ("height", frames.height),
        ("stride", frames.width.div_ceil(4)),
        ("num_spr", frames.count),
    ];
    for (fact, value) in facts {
        write_line(&format!("#define img_{name}_{fact} {value}"))?;
    }
    write_line("")?;
    write_line(&format!("const unsigned int img_{name}_data[] = {{"))?;

    let order = if args.no_scramble { [0, 1, 2, 3] } else { [2, 3, 0, 1] };
    let rows = frames.pixels.chunks(frames.width as usize);
    let words = rows.flat_map(|row| row.chunks(4)).map(|pixels| {
        let bytes =
            order.map(|index| pixels.get(index).map_or(0, |color| color.byte()) | args.sync);
        format!("0x{:08x},", u32::from_le_bytes(bytes))
    });
    let mut words = words.peekable();
    while words.peek().is_some() {
        write_line(&format!("  {}", words.by_ref().take(WORDS_PER_LINE).collect::<String>()))?;
    }
    write_line("};")
}
