//! Draws a whole level as it is before play begins, with marks on what a player would not see.

use arcade_devices::{BlitStyle, DrawCommand, PixelRect, Sheet, VgaColor, VgaFramebuffer};
use arcade_machine::Cell;

use super::{Draft, UNKNOWN_KIND};
use crate::art::{Pic, Pose, Tile};
use crate::kinds::Kind;
use crate::level::HERO_SIZE;
use crate::physics::QUARTER;

const SKY_COLOR: VgaColor = VgaColor::new(1, 1, 2);

/// The frames of the editor's own sheet.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Unknown,
    Invisible,
    Secret,
    Sky,
}

/// Returns the sheet and the frame that stand for a kind of object.
pub(super) fn icon_of(kind: Kind) -> (Sheet, usize) {
    match kind.facts().picture {
        Some((pic, first, _)) => (pic.sheet().clone(), first.into()),
        None => (Pic::Marks.sheet().clone(), Mark::Invisible as usize),
    }
}

pub(super) fn draw(draft: &Draft) -> Vec<DrawCommand> {
    let layout = &draft.layout;
    let grid = &layout.grid;
    let scenery =
        grid.scenery(draft.look, &draft.art.tiles(draft.look), Some(layout.trimmings.clone()));
    let cast = draft.art.cast();
    // A screen with no pixels only records its commands.
    let mut screen = VgaFramebuffer::new(0, 0);
    screen.fill(PixelRect::new(0, 0, grid.columns * QUARTER, grid.rows() * QUARTER), SKY_COLOR);
    for layer in scenery.back.iter().chain([&scenery.front]) {
        screen.tiles(layer, 0, 0);
    }
    for (_, at) in grid.tiles.iter().zip(0..).filter(|(tile, _)| **tile == Tile::Secret) {
        draw_mark(&mut screen, Mark::Secret, (at % grid.columns, at / grid.columns));
    }
    for placed in &layout.placed {
        let object = &placed.object;
        match &cast.role(object.kind).figure {
            Some(figure) => {
                let frame = figure.frame(Pose::Stand, false, 0);
                figure.draw(&mut screen, frame, object.rect, object.facing, None);
            }
            None if object.kind.facts().name == UNKNOWN_KIND => {
                draw_mark(&mut screen, Mark::Unknown, placed.cell())
            }
            None => draw_mark(&mut screen, Mark::Invisible, placed.cell()),
        }
    }
    for (spawn, hero) in layout.spawns.iter().zip(cast.heroes.iter().cycle()) {
        let body = PixelRect::new(spawn.at.0, spawn.at.1, HERO_SIZE.0, HERO_SIZE.1);
        hero.draw(&mut screen, 0, body, spawn.facing, None);
    }
    screen.commands().into()
}

fn draw_mark(screen: &mut VgaFramebuffer, mark: Mark, (column, row): Cell) {
    let sheet = Pic::Marks.sheet();
    let margin = (QUARTER - sheet.width()) / 2;
    let x = column * QUARTER + margin;
    let y = row * QUARTER + margin;
    screen.blit(sheet, mark as usize, x, y, BlitStyle::default());
}
