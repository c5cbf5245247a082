//! Colours, text and panels that the HUD and the menus share.

use std::fmt::{self, Display, Write};

use arcade_devices::{
    BlitStyle, MAX_SEATS, PixelRect, TICKS_PER_SECOND, VgaColor, VgaFramebuffer, font,
};

use crate::art::Pic;

pub(super) const WHITE: VgaColor = VgaColor::WHITE;
pub(super) const GOLD: VgaColor = VgaColor::new(3, 3, 0);
pub(super) const GREY: VgaColor = VgaColor::new(2, 2, 2);
pub(super) const SLATE: VgaColor = VgaColor::new(1, 1, 2);
pub(super) const NAVY: VgaColor = VgaColor::new(0, 0, 1);
pub(super) const GREEN: VgaColor = VgaColor::new(1, 3, 0);
pub(super) const RED: VgaColor = VgaColor::new(3, 0, 0);
pub(super) const SEAT_COLORS: [VgaColor; MAX_SEATS] =
    [VgaColor::new(3, 1, 1), VgaColor::new(1, 3, 3), VgaColor::new(1, 3, 0), GOLD];
pub(super) const SEAT_NAMES: [&str; MAX_SEATS] = ["Red", "Blue", "Green", "Yellow"];

/// The frames of the HUD's sheet.
#[derive(Clone, Copy)]
pub(super) enum Icon {
    Heart,
    Tank,
    EmptyTank,
    Bolt,
    EmptyBolt,
    Medal,
    EmptyMedal,
    Clock,
    Skull,
    Lock,
}

pub(super) fn icon(screen: &mut VgaFramebuffer, icon: Icon, x: i32, y: i32) {
    screen.blit(Pic::Hud.sheet(), icon as usize, x, y, BlitStyle::default());
}

/// Draws a row of `count` medals. Each is lit if its bit in `found` is set.
pub(super) fn medals(screen: &mut VgaFramebuffer, found: u8, count: usize, x: i32, y: i32) {
    for place in 0..count.min(8) as i32 {
        icon(
            screen,
            if found >> place & 1 == 1 { Icon::Medal } else { Icon::EmptyMedal },
            x + 9 * place,
            y,
        );
    }
}

/// Draws text with a shadow, so that it is readable on any scenery.
pub(super) fn write(
    screen: &mut VgaFramebuffer,
    text: impl Display,
    x: i32,
    y: i32,
    scale: u8,
    color: VgaColor,
) {
    screen.text(&text, x + 1, y + 1, scale, VgaColor::BLACK);
    screen.text(&text, x, y, scale, color);
}

pub(super) fn write_centered(
    screen: &mut VgaFramebuffer,
    text: impl Display,
    center_x: i32,
    y: i32,
    scale: u8,
    color: VgaColor,
) {
    write(screen, &text, center_x - width(&text) * i32::from(scale) / 2, y, scale, color);
}

/// Returns the width of `text` in pixels, without allocating.
pub(super) fn width(text: impl Display) -> i32 {
    struct Ruler(i32);
    impl Write for Ruler {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += font::width(text);
            Ok(())
        }
    }
    let mut ruler = Ruler(0);
    write!(ruler, "{text}").map_or(0, |()| ruler.0)
}

/// Breaks `text` at spaces and line ends into lines of at most `columns` characters.
pub(super) fn wrap(mut text: &str, columns: usize) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let end = match text.char_indices().nth(columns.max(1)) {
            Some((limit, ' ')) => limit,
            Some((limit, _)) => text[..limit].rfind(' ').unwrap_or(limit),
            None => text.len(),
        };
        let (line, rest) = text.split_at(text[..end].find('\n').unwrap_or(end));
        text = rest;
        Some(line).filter(|line| !line.is_empty())
    })
}

pub(super) fn frame(
    screen: &mut VgaFramebuffer,
    PixelRect { x, y, width, height }: PixelRect,
    color: VgaColor,
) {
    for edge in [
        (x, y, width, 1),
        (x, y + height - 1, width, 1),
        (x, y, 1, height),
        (x + width - 1, y, 1, height),
    ] {
        screen.fill(PixelRect::new(edge.0, edge.1, edge.2, edge.3), color);
    }
}

pub(super) fn panel(screen: &mut VgaFramebuffer, rect: PixelRect) {
    screen.fill(rect, VgaColor::BLACK);
    screen.fill(rect.grown(-3), NAVY);
    frame(screen, rect.grown(-1), VgaColor::new(3, 2, 0));
}

/// A number of ticks that displays as minutes and seconds. `{:#}` adds hundredths.
pub(super) struct Time(pub(super) u32);

impl Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0 / TICKS_PER_SECOND;
        write!(formatter, "{}:{:02}", seconds / 60, seconds % 60)?;
        if formatter.alternate() {
            write!(formatter, ".{:02}", self.0 % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_wraps_at_spaces_and_splits_only_words_that_cannot_fit() {
        assert_eq!(
            wrap("one two three\nété abcdefghij", 7).collect::<Vec<_>>(),
            ["one two", "three", "été", "abcdefg", "hij"]
        );
    }
}
