use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::*;

const RED: Option<VgaColor> = Some(VgaColor::new(3, 0, 0));

fn pixels(text: &str) -> Vec<Option<VgaColor>> {
    Pix::parse(text).unwrap().pixels().collect()
}

#[track_caller]
fn check_refused(text: &str, expected: &str) {
    let error = Pix::parse(text).unwrap_err();
    assert!(error.starts_with(expected), "{error}");
}

#[test]
fn a_file_is_read_however_it_was_typed_and_saved() {
    for text in [
        "size 2 2\ncolor r 300\nframe a\nr.\n.r\n",
        "\u{feff}size 2 2\r\ncolor r 300\r\nframe a\r\nr.\r\n.r",
        "size 2 2\rcolor r 300\rframe a\rr.\r.r\r",
        "  SIZE\t2   2 \n\nColour\tr  300\t\nFrame\n\tr. \n\n .r\n\n",
        "#top\ncolor r 300 # red\nsize 2x2 # small\nr.\n#middle\n.r\n# end",
        "size 2 2\ncolor # 300\n#\n#.\n# a\n#note\n.#",
    ] {
        assert_eq!(pixels(text), [RED, None, None, RED], "{text}");
    }
}

#[test]
fn a_row_may_spell_a_keyword() {
    let colors = "color f 300\ncolor r 300\ncolor a 300\ncolor m 300\ncolor e 300";
    assert_eq!(pixels(&format!("size 5 1\n{colors}\nframe\nframe\nframe\nframe")), [RED; 10]);
}

#[test]
fn each_mistake_is_named_with_its_line() {
    check_refused("", "it has no rows");
    check_refused("..", "line 1: a line such as \"size 8 8\"");
    check_refused("size 2", "line 1: a size is a width and a height");
    check_refused("size 2 1\nsize 2 1", "line 2: the size was already given");
    check_refused("color r 400", "line 1: a colour is one letter");
    check_refused("color . 000", "line 1: a full stop is always transparent");
    check_refused("size 2 1\ncolr r 300", "line 2: a line is a size");
    check_refused("size 2 1\n\n.x", "line 3: the letter x has no colour");
    check_refused("size 2 1\n#.", "line 2: the letter # has no colour");
    check_refused("size 2 1\n.é", "line 2: 'é' cannot be a pixel");
    check_refused("size 2 1\nframe\n...", "line 3: this row is 3 wide, but the size says 2");
    check_refused("size 2 1\n..\n..", "line 3: this row is past the frame's height of 1");
    check_refused("size 2 2\nframe\n..\nframe\n..\n..", "line 2: this frame has 1 of its 2 rows");
    check_refused("size 2 2\n..\n..\nframe", "line 4: this frame has 0 of its 2 rows");
}

#[test]
fn sizes_have_limits() {
    for size in ["0 1", "2049 1", "1 65537"] {
        check_refused(&format!("size {size}"), "line 1: a frame must be from 1 to 2048");
    }
    let frames = "frame\n.\n".repeat(Pix::MAX_FRAMES + 1);
    check_refused(&format!("size 1 1\n{frames}"), "line 32770: the limit is 16384 frames");
    let largest = (".".repeat(2048) + "\n").repeat(2048);
    check_refused(&format!("size 2048 2048\n{largest}frame"), "line 2050: the limit is 4 million");
}

#[test]
fn pure_green_is_a_colour_except_in_a_sheet() {
    let text = "size 2 1\ncolor g 030\ng.";
    assert_eq!(pixels(text), [Some(VgaColor::new(0, 3, 0)), None]);
    assert_eq!(Sheet::from_pix(text).ok(), Sheet::new(2, 1, [VgaColor::TRANSPARENT; 2]).ok());
}

#[test]
fn writing_keeps_the_top_comments_the_names_and_the_letters() {
    let text = "# A door.\nsize 2 1\ncolor w 300\n\nframe half open\nw.\n";
    let mut pix = Pix::parse(text).unwrap();
    assert_eq!(pix.to_string(), text);
    pix.frames[0].pixels[1] = Some(VgaColor::WHITE);
    assert_eq!(
        pix.to_string(),
        "# A door.\nsize 2 1\ncolor w 300\ncolor k 333\n\nframe half open\nwk\n"
    );
}

#[test]
fn all_the_colours_fit_in_one_file() {
    let mut pix = Pix::parse("size 1 1\ncolor # 000\ncolor w 100\n#").unwrap();
    pix.width = 64;
    pix.frames[0].pixels = (0..64).map(|byte| Some(VgaColor::from_byte(byte))).collect();
    assert_eq!(Pix::parse(&pix.to_string()).unwrap().frames, pix.frames);
}

#[test]
fn random_pictures_are_read_back_as_they_were_written() {
    for seed in 0..200 {
        let mut state = 0_u64;
        let mut below = |limit: u64| {
            state = xxh3_64_with_seed(&state.to_le_bytes(), seed);
            state % limit
        };
        let (width, height) = (below(12) as u16 + 1, below(12) as u16 + 1);
        let mut frames = vec![];
        for _ in 0..=below(4) {
            let name = ["", "walk 2", "#1", "frame"][below(4) as usize].into();
            let bytes = (0..width * height).map(|_| below(80) as u8);
            let pixels = bytes.map(|byte| (byte < 64).then_some(VgaColor::from_byte(byte)));
            frames.push(PixFrame { name, pixels: pixels.collect() });
        }
        let text = Pix::new(width, height, frames.clone()).to_string();
        let (read, warnings) = Pix::parse_with_warnings(&text).unwrap();
        assert_eq!((read.width, read.height, &read.frames), (width, height, &frames), "{text}");
        assert_eq!((read.to_string(), warnings), (text, vec![]));
    }
}
