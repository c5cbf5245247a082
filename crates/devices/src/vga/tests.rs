use super::*;

const PLAIN: BlitStyle = BlitStyle::new(false, None);

/// Builds a sheet from text, in which digits are pixel bytes and `.` is transparent.
fn sheet(width: u16, height: u16, pixels: &str) -> Sheet {
    let color = |digit: char| match digit.to_digit(10) {
        Some(byte) => VgaColor::from_byte(byte as u8),
        None => VgaColor::TRANSPARENT,
    };
    Sheet::new(width, height, pixels.chars().filter(|&digit| digit != ' ').map(color)).unwrap()
}

#[track_caller]
fn check(draw: impl FnOnce(&mut VgaFramebuffer), expected: &str) {
    let mut screen = VgaFramebuffer::new(4, 3);
    draw(&mut screen);
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<String>();
    assert_eq!(screen.pixels().chunks(4).map(row).collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn red_is_lowest_in_a_pixel_byte() {
    assert_eq!(VgaColor::new(1, 2, 3).byte(), 0b11_10_01);
    assert_eq!(VgaColor::from_byte(0xc0 | 0b11_10_01).rgb(), [85, 170, 255]);
    assert_eq!(VgaColor::TRANSPARENT.byte(), 0x0c);
}

#[test]
fn a_fill_stays_inside_the_clip() {
    let draw = |screen: &mut VgaFramebuffer| {
        screen.clip(PixelRect::new(1, 1, 9, 1));
        screen.fill(PixelRect::new(-5, -5, 8, 20), VgaColor::from_byte(7));
    };
    check(draw, "0000 0770 0000");
}

#[test]
fn a_blit_skips_transparent_pixels_and_is_cut_at_the_edges() {
    let art = sheet(3, 2, "123 4.6");
    check(|screen| screen.blit(&art, 0, 1, 1, PLAIN), "0000 0123 0406");
    check(|screen| screen.blit(&art, 0, -1, -1, PLAIN), "0600 0000 0000");
    check(|screen| screen.blit(&art, 1, 0, 0, PLAIN), "0000 0000 0000");
}

#[test]
fn a_blit_can_be_mirrored_or_a_silhouette() {
    let art = sheet(3, 2, "123 4.6");
    check(|screen| screen.blit(&art, 0, 2, 0, BlitStyle::new(true, None)), "0032 0060 0000");
    check(|screen| screen.blit(&art, 0, -1, 0, BlitStyle::new(true, None)), "2100 0400 0000");
    let shadow = BlitStyle::new(false, Some(VgaColor::from_byte(9)));
    check(|screen| screen.blit(&art, 0, 0, 0, shadow), "9990 9090 0000");
}

#[test]
fn a_tile_layer_equals_its_tiles_blitted_one_by_one_at_every_offset() {
    let art = sheet(2, 2, "12 34 5. .6 .. ..");
    let cells = [0, 1, TileLayer::EMPTY, 2, 0, 1];
    let layer = TileLayer::new(art.clone(), 3, cells);
    for (x, y) in (-8..6).flat_map(|x| (-6..5).map(move |y| (x, y))) {
        let (mut layered, mut blitted) = (VgaFramebuffer::new(4, 3), VgaFramebuffer::new(4, 3));
        // The previous frame's pixels must not show through.
        layered.fill(layered.bounds(), VgaColor::WHITE);
        layered.begin_frame();
        layered.tiles(&layer, x, y);
        for (cell, frame) in (0..).zip(cells) {
            blitted.blit(&art, frame.into(), x + cell % 3 * 2, y + cell / 3 * 2, PLAIN);
        }
        assert_eq!(layered.pixels(), blitted.pixels(), "at {x}, {y}");
    }
}

#[test]
fn the_quick_paths_draw_what_the_plain_ones_do() {
    for (width, clear_every) in
        [5, 9, 16, 21, 32, 47, 64, 67].into_iter().flat_map(|width| [(width, 3), (width, 999)])
    {
        let color = |at: u16| {
            if at % clear_every == 2 {
                VgaColor::TRANSPARENT
            } else {
                VgaColor::from_byte(at as u8 % 11 + 1)
            }
        };
        let art = Sheet::new(width, 3, (0..3 * width).map(color)).unwrap();
        let (mut whole, mut by_columns) = (VgaFramebuffer::new(70, 9), VgaFramebuffer::new(70, 9));
        let draw = |screen: &mut VgaFramebuffer| {
            screen.blit(&art, 0, 2, 1, PLAIN);
            screen.text("Ag é", 3, 1, 1, VgaColor::WHITE);
        };
        draw(&mut whole);
        for x in 0..70 {
            by_columns.clip(PixelRect::new(x, 0, 1, 9));
            draw(&mut by_columns);
        }
        assert_eq!(whole.pixels(), by_columns.pixels(), "{width} wide");
    }
}

#[test]
fn text_draws_only_its_lit_dots() {
    let ink = VgaColor::from_byte(1);
    check(|screen| screen.text("T", 0, 0, 1, ink), "1111 0010 0010");
    check(|screen| screen.text("L", 0, 0, 2, ink), "1100 1100 1100");
}

#[test]
fn drawing_far_outside_changes_nothing() {
    let art = sheet(2, 2, "12 34");
    for far in [i32::MIN, -70_000, 70_000, i32::MAX] {
        let draw = |screen: &mut VgaFramebuffer| {
            screen.fill(PixelRect::new(far, far, 5, 5), VgaColor::WHITE);
            screen.blit(&art, usize::MAX, 0, 0, PLAIN);
            screen.blit(&art, 0, far, far, PLAIN);
            screen.tiles(&TileLayer::new(art.clone(), 1, [0]), far, far);
            screen.text("far", far, far, 255, VgaColor::WHITE);
        };
        check(draw, "0000 0000 0000");
    }
}

#[test]
fn a_frame_keeps_its_commands_until_the_next_begins() {
    let mut screen = VgaFramebuffer::new(4, 3);
    screen.clip(PixelRect::new(0, 0, 2, 2));
    screen.text(format_args!("{}up", 1), 0, 0, 1, VgaColor::WHITE);
    let [DrawCommand::Clip(_), DrawCommand::Text { text, .. }] = screen.commands() else {
        panic!("unexpected commands: {:?}", screen.commands());
    };
    assert_eq!(&screen.frame_text()[text.clone()], "1up");
    screen.begin_frame();
    screen.end_frame();
    assert_eq!(screen, VgaFramebuffer::new(4, 3));
}

#[test]
fn a_sheet_needs_whole_frames() {
    for (width, height, pixels) in [(2, 2, 5), (0, 2, 4), (2, 2, 0)] {
        assert!(Sheet::new(width, height, vec![VgaColor::BLACK; pixels]).is_err());
    }
}

#[test]
fn a_banded_layer_through_gaps_is_the_plain_layer_there_whatever_the_last_frame_left() {
    let tiles = sheet(2, 2, "1234 0.5. .... 6667");
    let layer = TileLayer::new(tiles, 3, [0, 3, 0, 3, 0, 3, 1, 0, TileLayer::EMPTY, 2, 2, 2]);
    let gaps = [PixelRect::new(-1, 1, 3, 2), PixelRect::new(3, 0, 9, 9)];
    for (x, y) in (-3..3).flat_map(|x| (-5..3).map(move |y| (x, y))) {
        let [plain, banded] = [false, true].map(|is_quick| {
            let mut screen = VgaFramebuffer::new(5, 4);
            screen.fill(screen.bounds(), VgaColor::WHITE);
            screen.begin_frame();
            match is_quick {
                true => screen.tiles_through(&layer.clone().with_bands(), x, y, gaps),
                false => screen.tiles(&layer, x, y),
            }
            for cover in [(0, 0, 3, 1), (2, 0, 1, 4), (0, 3, 3, 1)] {
                screen.fill(
                    PixelRect::new(cover.0, cover.1, cover.2, cover.3),
                    VgaColor::new(1, 1, 1),
                );
            }
            screen.end_frame();
            screen.pixel_hash()
        });
        assert_eq!(plain, banded, "at {x}, {y}");
    }
}

#[test]
fn text_at_any_scale_and_place_is_its_dots() {
    for (scale, x) in (1..=3).flat_map(|scale| (-7..40).map(move |x| (scale, x))) {
        let [mut written, mut dotted] = [(); 2].map(|()| VgaFramebuffer::new(40, 16));
        written.text("g#É", x, 0, scale as u8, VgaColor::WHITE);
        for (column, row) in crate::font::dots("g#É") {
            dotted.fill(
                PixelRect::new(x + column * scale, row * scale, scale, scale),
                VgaColor::WHITE,
            );
        }
        assert_eq!(written.pixels(), dotted.pixels(), "scale {scale} at {x}");
    }
}
