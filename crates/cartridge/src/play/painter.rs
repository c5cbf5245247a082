//! Draws a Breadboard cartridge's shapes, as a screen's commands or straight onto LEDs.

use arcade_devices::{BlitStyle, PixelRect, Rgb, Sheet, TileLayer, VgaColor, VgaFramebuffer, font};
use bevy_ecs::prelude::*;

use crate::messages::{Shape, SpriteSource};
use arcade_machine::{Frames, SpriteFile};

use crate::{Cartridge, Display};

const PURE_GREEN: VgaColor = VgaColor::TRANSPARENT;

#[derive(Resource)]
pub(super) struct Painter {
    bounds: PixelRect,
    /// The sprites by their numbers. The interpreter has read each one already, so none should be
    /// `None`.
    sprites: Vec<Option<Sprite>>,
}

struct Sprite {
    frames: Frames,
    sheet: Sheet,
    /// A sheet takes pure green to be transparent. So a sprite's green pixels are in this second
    /// sheet, which is drawn as a green silhouette.
    green_parts: Sheet,
    /// Whether each frame has any green pixels.
    has_green: Vec<bool>,
}

fn to_screen(Rgb(red, green, blue): Rgb) -> VgaColor {
    VgaColor::from_rgb([red, green, blue])
}

impl Sprite {
    fn load(cartridge: &Cartridge, source: &SpriteSource) -> Option<Self> {
        let file = SpriteFile::read(cartridge.data.get(&source.path)?).ok()?;
        let frames = file.cut(source.width, source.height).ok()?;
        let is_green = |pixel: &Option<Rgb>| pixel.map(to_screen) == Some(PURE_GREEN);
        let colors =
            frames.pixels.iter().map(|pixel| pixel.map_or(VgaColor::TRANSPARENT, to_screen));
        let mask = (frames.pixels.iter())
            .map(|pixel| if is_green(pixel) { VgaColor::WHITE } else { VgaColor::TRANSPARENT });
        let each_frame = frames.pixels.chunks(frames.pixels.len() / frames.count());
        Some(Self {
            sheet: Sheet::new(frames.width, frames.height, colors).ok()?,
            green_parts: Sheet::new(frames.width, frames.height, mask).ok()?,
            has_green: each_frame.map(|frame| frame.iter().any(is_green)).collect(),
            frames,
        })
    }

    fn draw_green_parts(&self, placed: Placed, screen: &mut VgaFramebuffer) {
        if self.has_green.get(placed.frame) == Some(&true) {
            let style = BlitStyle::new(placed.is_flipped, Some(PURE_GREEN));
            screen.blit(&self.green_parts, placed.frame, placed.x, placed.y, style);
        }
    }

    /// Returns the frame and the place of each cell of a tile map whose corner is at (`x`, `y`).
    fn place_tiles(
        &self,
        columns: usize,
        cells: &[u16],
        (x, y): (i32, i32),
    ) -> impl Iterator<Item = Placed> {
        cells.chunks(columns.max(1)).zip(0..).flat_map(move |(cells, row)| {
            cells.iter().zip(0..).map(move |(&frame, column)| Placed {
                frame: frame.into(),
                x: x + column * self.sheet.width(),
                y: y + row * self.sheet.height(),
                is_flipped: false,
            })
        })
    }
}

/// One frame of a sprite, at its place on the display.
#[derive(Clone, Copy)]
struct Placed {
    frame: usize,
    x: i32,
    y: i32,
    is_flipped: bool,
}

impl Painter {
    pub(super) fn new(display: Display) -> Self {
        let (width, height) = display.size();
        Self { bounds: PixelRect::new(0, 0, width.into(), height.into()), sprites: vec![] }
    }

    pub(super) fn add_sprite(&mut self, cartridge: &Cartridge, source: &SpriteSource) {
        self.sprites.push(Sprite::load(cartridge, source));
    }

    fn sprite(&self, number: usize) -> Option<&Sprite> {
        self.sprites.get(number)?.as_ref()
    }

    pub(super) fn draw_on_screen(&self, shape: &Shape, screen: &mut VgaFramebuffer) {
        match *shape {
            Shape::Fill(area, color) => screen.fill(area, to_screen(color)),
            Shape::Text { ref text, x, y, scale, color } => {
                screen.text(text, x, y, scale, to_screen(color))
            }
            Shape::Blit { sprite, frame, x, y, is_flipped } => {
                let Some(sprite) = self.sprite(sprite) else { return };
                screen.blit(&sprite.sheet, frame.into(), x, y, BlitStyle::new(is_flipped, None));
                sprite.draw_green_parts(Placed { frame: frame.into(), x, y, is_flipped }, screen);
            }
            Shape::Tiles { sprite, columns, ref cells, x, y } => {
                let Some(sprite) = self.sprite(sprite) else { return };
                screen.tiles(&TileLayer::new(sprite.sheet.clone(), columns, &cells[..]), x, y);
                for placed in sprite.place_tiles(columns, cells, (x, y)) {
                    sprite.draw_green_parts(placed, screen);
                }
            }
        }
    }

    pub(super) fn draw_on_leds(&self, shape: &Shape, leds: &mut [Rgb]) {
        match *shape {
            Shape::Fill(area, color) => self.light(leds, area, |_, _| Some(color)),
            Shape::Text { ref text, x, y, scale, color } => {
                let scale = i32::from(scale);
                for (column, row) in font::dots(text) {
                    let dot = PixelRect::new(x + column * scale, y + row * scale, scale, scale);
                    self.light(leds, dot, |_, _| Some(color));
                }
            }
            Shape::Blit { sprite, frame, x, y, is_flipped } => {
                let Some(sprite) = self.sprite(sprite) else { return };
                self.light_frame(leds, sprite, Placed { frame: frame.into(), x, y, is_flipped });
            }
            Shape::Tiles { sprite, columns, ref cells, x, y } => {
                let Some(sprite) = self.sprite(sprite) else { return };
                for placed in sprite.place_tiles(columns, cells, (x, y)) {
                    self.light_frame(leds, sprite, placed);
                }
            }
        }
    }

    fn light_frame(&self, leds: &mut [Rgb], sprite: &Sprite, placed: Placed) {
        let area = PixelRect::new(placed.x, placed.y, sprite.sheet.width(), sprite.sheet.height());
        if placed.frame >= sprite.sheet.frames() {
            return;
        }
        let pixels = &sprite.frames.pixels[placed.frame * (area.width * area.height) as usize..];
        self.light(leds, area, |x, y| {
            let column = if placed.is_flipped { area.right() - 1 - x } else { x - area.x };
            pixels[((y - area.y) * area.width + column) as usize]
        });
    }

    /// Sets each LED in `area` to the colour that `color_at` gives for its x and y, if any.
    fn light(&self, leds: &mut [Rgb], area: PixelRect, color_at: impl Fn(i32, i32) -> Option<Rgb>) {
        let Some(area) = area.intersect(self.bounds) else { return };
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                if let Some(color) = color_at(x, y) {
                    leds[(y * self.bounds.width + x) as usize] = color;
                }
            }
        }
    }
}
