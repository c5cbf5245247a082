//! The C header that the VGA board's firmware includes.

use super::ConvertArgs;
use super::frames::Frames;

const WORDS_PER_LINE: usize = 8;

pub(super) fn write(
    Frames { width, height, frames }: &Frames,
    source: &str,
    name: &str,
    args: &ConvertArgs,
) -> String {
    let name: String = name
        .chars()
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
        .collect();
    let order = if args.no_scramble { [0, 1, 2, 3] } else { [2, 3, 0, 1] };
    let rows = frames.iter().flat_map(|frame| frame.chunks(*width as usize));
    let words = rows.flat_map(|row| row.chunks(4)).map(|pixels| {
        let bytes =
            order.map(|index| pixels.get(index).map_or(0, |color| color.byte()) | args.sync);
        format!("0x{:08x},", u32::from_le_bytes(bytes))
    });
    let words: Vec<_> = words.collect();

    // A file's name holds no slash, so it cannot close the comment.
    let mut lines = vec![
        format!("/* Converted from {} */", source.replace(char::is_control, "?")),
        String::new(),
    ];
    let facts = [
        ("width", *width),
        ("height", *height),
        ("stride", width.div_ceil(4)),
        ("num_spr", frames.len() as u32),
    ];
    lines.extend(facts.map(|(fact, value)| format!("#define img_{name}_{fact} {value}")));
    lines.extend([String::new(), format!("const unsigned int img_{name}_data[] = {{")]);
    lines.extend(words.chunks(WORDS_PER_LINE).map(|line| format!("  {}", line.concat())));
    lines.extend(["};".into(), String::new()]);
    lines.join(if args.no_crlf { "\n" } else { "\r\n" })
}
