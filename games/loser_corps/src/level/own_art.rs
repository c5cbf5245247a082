//! The tiles and the hero that a level brings with it.

use arcade_devices::{Pix, PixFrame, Rgb, Sheet, VgaColor};
use arcade_machine::{Files, SpriteFile};
use serde::Deserialize;

use super::source::{self, Source};
use crate::art::{Cast, Look, Pic, TileGrid};
use crate::files::{file_name, is_plain_name};

/// The longest side of a hero's frame.
const MAX_HERO_SIDE: u32 = 64;

/// The `art` field of a level's file. Each value is a file's name, or the lines of a `.pix` file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ArtFile {
    tiles: Option<String>,
    hero: Option<String>,
}

/// One of the pictures that a level can bring.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    Tiles,
    Hero,
}

/// A level's own pictures, each with as few frames as its maker drew.
#[derive(Default)]
pub(super) struct OwnArt {
    tiles: Option<Sheet>,
    hero: Option<Sheet>,
}

impl Slot {
    fn field(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Hero => "hero",
        }
    }

    fn usual(self) -> &'static Sheet {
        match self {
            Self::Tiles => Pic::CastleTiles.sheet(),
            Self::Hero => Pic::Hero.sheet(),
        }
    }

    /// Cuts a PNG or a `.pix` file into frames. An error is a phrase for the player.
    fn cut(self, bytes: &[u8]) -> Result<Sheet, String> {
        let file = SpriteFile::read(bytes)?;
        let (width, height) = file.frame_size();
        let side = self.usual().width() as u32;
        let frames = if self == Self::Hero && width.max(height) <= MAX_HERO_SIDE {
            file.cut(None, None)?
        } else if width.is_multiple_of(side) && height.is_multiple_of(side) {
            file.cut(Some(side), Some(side))?
        } else {
            return Err(format!(
                "it is {width}x{height}, and must be made of {side}x{side} frames"
            ));
        };
        let all = self.usual().frames();
        let few = if self == Self::Tiles { "1, 2" } else { "1" };
        let count = match frames.count() {
            count if count >= all => all,
            count if count == 1 || count == 2 && self == Self::Tiles => count,
            count => return Err(format!("it has {count} frames, and must have {few} or {all}")),
        };
        let to_color = |pixel: &Option<Rgb>| match *pixel {
            Some(Rgb(red, green, blue)) => VgaColor::from_rgb([red, green, blue]),
            None => VgaColor::TRANSPARENT,
        };
        let area = usize::from(frames.width) * usize::from(frames.height);
        let colors = frames.pixels.iter().take(count * area).map(to_color);
        Sheet::new(frames.width, frames.height, colors).map_err(|error| error.to_string())
    }

    /// Returns a level's text with the picture in `bytes` put inside it, or with none.
    pub(super) fn embed(self, text: &str, bytes: Option<&[u8]>) -> Result<String, String> {
        let value = match bytes {
            Some(bytes) => source::quote(&format!("\n{}", to_pix(&self.cut(bytes)?))),
            None => "None".into(),
        };
        let art = Source::of(text)?.field("art").unwrap_or("()");
        source::with_field(text, "art", &source::with_field(art, self.field(), &value)?)
    }
}

impl ArtFile {
    /// Reads the `art` field of a level's text, and ignores the rest.
    fn of(text: &str) -> Self {
        let field = Source::of(text).ok().and_then(|level| level.field("art"));
        field.and_then(source::read).unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values().next().is_none()
    }

    fn values(&self) -> impl Iterator<Item = (Slot, &str)> {
        let slots = [(Slot::Tiles, &self.tiles), (Slot::Hero, &self.hero)];
        slots.into_iter().filter_map(|(slot, value)| Some((slot, value.as_deref()?)))
    }
}

/// Returns whether a value of the `art` field is a file's name, and not the lines of a picture.
fn is_file_name(value: &str) -> bool {
    !value.contains(['\n', '\r'])
}

/// Returns the text of the level at `path`, with the pictures that it names put inside it.
pub(super) fn embed_files(text: &str, path: &str, files: &mut Files) -> Result<String, String> {
    let folder = &path[..path.len() - file_name(path).len()];
    let mut embedded = text.to_string();
    for (slot, name) in ArtFile::of(text).values().filter(|(_, value)| is_file_name(value)) {
        let is_picture = [".png", ".pix"].iter().any(|it| name.to_lowercase().ends_with(it));
        if !is_picture || !is_plain_name(name) {
            return Err(format!("{name:?} must be a .png or .pix file in the level's folder"));
        }
        let bytes = files.read(&format!("{folder}{name}"))?;
        let bytes = bytes.ok_or_else(|| format!("there is no {name} beside the level"))?;
        embedded =
            slot.embed(&embedded, Some(&bytes)).map_err(|cause| format!("{name}: {cause}"))?;
    }
    Ok(embedded)
}

impl OwnArt {
    /// Reads the pictures that are inside a level's text.
    pub(super) fn of(text: &str) -> Result<Self, String> {
        let mut art = Self::default();
        for (slot, value) in ArtFile::of(text).values() {
            if is_file_name(value) {
                return Err(format!("the picture {value:?} did not come with the level"));
            }
            let sheet = slot.cut(value.as_bytes());
            let sheet = sheet.map_err(|cause| format!("in the {}, {cause}", slot.field()))?;
            match slot {
                Slot::Tiles => art.tiles = Some(sheet),
                Slot::Hero => art.hero = Some(sheet),
            }
        }
        Ok(art)
    }

    pub(super) fn has(&self, slot: Slot) -> bool {
        match slot {
            Slot::Tiles => self.tiles.is_some(),
            Slot::Hero => self.hero.is_some(),
        }
    }

    /// Returns a whole sheet of tiles. A single tile stands for all the ground, and a second for
    /// all the plain wall. The look supplies the rest.
    pub(super) fn tiles(&self, look: Look) -> Sheet {
        let Some(own) = &self.tiles else { return look.tiles().clone() };
        let frame = |index: u16| match index {
            _ if own.frames() > 2 => own.frame(index.into()),
            ..TileGrid::WALL => own.frame(0),
            TileGrid::WALL..TileGrid::WINDOW if own.frames() == 2 => own.frame(1),
            _ => look.tiles().frame(index.into()),
        };
        join(own, (0..look.tiles().frames() as u16).filter_map(frame))
    }

    /// Returns all the hero's frames. A single frame stands for every pose.
    pub(super) fn hero(&self) -> Sheet {
        let usual = Pic::Hero.sheet();
        let Some(own) = &self.hero else { return usual.clone() };
        join(own, (0..usual.frames()).filter_map(|index| own.frame(index % own.frames())))
    }

    pub(super) fn cast(&self) -> std::sync::Arc<Cast> {
        match self.hero {
            Some(_) => Cast::ours().with_hero(&self.hero()).into(),
            None => Cast::ours(),
        }
    }
}

/// Makes a sheet of `frames`, which have the size of those of `like`.
fn join<'a>(like: &Sheet, frames: impl Iterator<Item = &'a [u8]>) -> Sheet {
    let colors = frames.flatten().map(|&byte| VgaColor::from_byte(byte));
    Sheet::new(like.width() as u16, like.height() as u16, colors).unwrap_or_else(|_| like.clone())
}

fn to_pix(sheet: &Sheet) -> Pix {
    let to_pixel =
        |&byte| Some(VgaColor::from_byte(byte)).filter(|&it| it != VgaColor::TRANSPARENT);
    let frames = (0..sheet.frames()).filter_map(|index| sheet.frame(index));
    let frames = frames.map(|bytes| PixFrame {
        name: String::new(),
        pixels: bytes.iter().map(to_pixel).collect(),
    });
    Pix::new(sheet.width() as u16, sheet.height() as u16, frames.collect())
}
