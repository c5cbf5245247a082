//! Paints a game's drawing commands at any size, with a texture for each of its sheets.

use std::collections::BTreeMap;

use arcade_devices::{DrawCommand, Sheet, TileLayer, VgaColor};
use arcade_machine::Stamp;
use bevy_egui::egui::emath::TSTransform;
use bevy_egui::egui::{
    Color32, ColorImage, Mesh, Rect, TextureHandle, TextureId, TextureOptions, Vec2, pos2, vec2,
};

use crate::base::paint::Brush;

/// How far a frame's edge is moved inwards, in its pixels, so that its neighbour never shows.
const FRAME_INSET: f32 = 0.02;

/// The textures that have been made, by the hash of their sheet.
#[derive(Default)]
pub(in crate::features::levels) struct SheetTextures(BTreeMap<u64, TextureHandle>);

fn to_color32(color: VgaColor) -> Color32 {
    let [red, green, blue] = color.rgb();
    Color32::from_rgb(red, green, blue)
}

/// Returns a picture of a sheet's frames, one below another.
pub(in crate::features::levels) fn to_image(sheet: &Sheet) -> ColorImage {
    let bytes = (0..sheet.frames()).filter_map(|frame| sheet.frame(frame)).flatten();
    let pixels = bytes.map(|&byte| match VgaColor::from_byte(byte) {
        VgaColor::TRANSPARENT => Color32::TRANSPARENT,
        color => to_color32(color),
    });
    let size = [sheet.width() as usize, sheet.height() as usize * sheet.frames()];
    ColorImage::new(size, pixels.collect())
}

fn frame_size(sheet: &Sheet) -> Vec2 {
    vec2(sheet.width() as f32, sheet.height() as f32)
}

/// Returns the part of a sheet's texture that holds a frame.
fn place_in_texture(sheet: &Sheet, frame: usize) -> Rect {
    let size = frame_size(sheet);
    let pixels = Rect::from_min_size(pos2(0.0, frame as f32 * size.y), size).shrink(FRAME_INSET);
    let whole = size * vec2(1.0, sheet.frames() as f32);
    Rect::from_min_size((pixels.min.to_vec2() / whole).to_pos2(), pixels.size() / whole)
}

impl SheetTextures {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    fn texture(&mut self, brush: &Brush, sheet: &Sheet) -> TextureId {
        let load = || brush.ctx().load_texture("sheet", to_image(sheet), TextureOptions::NEAREST);
        self.0.entry(sheet.content_hash()).or_insert_with(load).id()
    }

    /// Paints a stamp's picture in the middle of `room`.
    pub(super) fn paint_icon(
        &mut self,
        brush: &Brush,
        Stamp { sheet, frame, .. }: &Stamp,
        room: Rect,
    ) {
        let scale = (room.size() / frame_size(sheet)).min_elem().min(2.0);
        let rect = Rect::from_center_size(room.center(), frame_size(sheet) * scale);
        brush.image(
            self.texture(brush, sheet),
            rect,
            place_in_texture(sheet, *frame),
            Color32::WHITE,
        );
    }

    /// Paints those of `commands` that are inside the brush's clip area. `to_window` converts their
    /// positions.
    pub(super) fn paint(
        &mut self,
        brush: &Brush,
        commands: &[DrawCommand],
        to_window: TSTransform,
    ) {
        let shown = to_window.inverse() * brush.clip_rect();
        let rect_at = |x: i32, y: i32, size| Rect::from_min_size(pos2(x as f32, y as f32), size);
        for command in commands {
            match command {
                DrawCommand::Fill(area, color) => {
                    let rect = rect_at(area.x, area.y, vec2(area.width as f32, area.height as f32));
                    brush.rect_filled(to_window * rect.intersect(shown), 0.0, to_color32(*color));
                }
                DrawCommand::Blit { sheet, frame, x, y, style } => {
                    let rect = rect_at(*x, *y, frame_size(sheet));
                    let mut place = place_in_texture(sheet, *frame);
                    if style.mirrored {
                        std::mem::swap(&mut place.min.x, &mut place.max.x);
                    }
                    if rect.intersects(shown) {
                        brush.image(
                            self.texture(brush, sheet),
                            to_window * rect,
                            place,
                            Color32::WHITE,
                        );
                    }
                }
                DrawCommand::Tiles { layer, x, y } => {
                    let to_window =
                        to_window * TSTransform::from_translation(vec2(*x as f32, *y as f32));
                    self.paint_tiles(brush, layer, to_window);
                }
                DrawCommand::Clip(_) | DrawCommand::Text { .. } => {}
            }
        }
    }

    fn paint_tiles(&mut self, brush: &Brush, layer: &TileLayer, to_window: TSTransform) {
        let sheet = layer.sheet();
        let size = frame_size(sheet);
        let shown = to_window.inverse() * brush.clip_rect();
        let first = (shown.min.to_vec2() / size).floor();
        let end = (shown.max.to_vec2() / size).ceil();
        let mut mesh = Mesh::with_texture(self.texture(brush, sheet));
        let rows = layer.cells().chunks(layer.columns()).enumerate();
        for (row, frames) in rows.take(end.y as usize).skip(first.y as usize) {
            let frames = frames.iter().map(|&frame| usize::from(frame)).enumerate();
            for (column, frame) in frames.take(end.x as usize).skip(first.x as usize) {
                if frame < sheet.frames() {
                    let corner = (vec2(column as f32, row as f32) * size).to_pos2();
                    let rect = to_window * Rect::from_min_size(corner, size);
                    mesh.add_rect_with_uv(rect, place_in_texture(sheet, frame), Color32::WHITE);
                }
            }
        }
        brush.add(mesh);
    }
}
