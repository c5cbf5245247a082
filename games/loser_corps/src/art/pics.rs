//! The list of our pictures, embedded from their `.pix` sources.

use std::sync::OnceLock;

use arcade_devices::Sheet;
use serde::{Deserialize, Serialize};

macro_rules! pictures {
    ($($name:ident = $file:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) enum Pic {
            $($name,)*
        }

        const SOURCES: &[(&str, &str)] = &[
            $(($file, include_str!(concat!("../../../../assets/loser_corps/art/", $file, ".pix"))),)*
        ];
    };
}

pictures! {
    Hero = "hero",
    Cannon = "cannon",
    Chaser = "ghost-chaser",
    Walker = "ghost-walker",
    Orange = "orange",
    Shadow = "shadow",
    Meatball = "meatball",
    Meatlord = "meatlord",
    Slug = "slug",
    Snail = "snail",
    Anvil = "anvil",
    Champion = "champion",
    Energy = "energy",
    Tank = "tank",
    Shield = "invincibility",
    Potion = "shadow-potion",
    PowerUp = "power-up",
    Medal = "medal",
    Shot = "shot",
    EnemyShot = "enemy-shot",
    Shockwave = "shockwave",
    Burst = "burst",
    Spark = "spark",
    Dust = "dust",
    Hud = "hud",
    Torch = "torch",
    Checkpoint = "checkpoint",
    Exit = "exit",
    Doorway = "doorway",
    Teleporter = "teleporter",
    Door = "door",
    Lever = "lever",
    Spindle = "spindle",
    Star = "star",
    Platform = "platform",
    PushBlock = "pushblock",
    Water = "water",
    Moss = "moss",
    Spikes = "spikes",
    Wind = "wind",
    Eyes = "eyes",
    Sign = "sign",
    Plaque = "plaque",
    Arrows = "arrows",
    Statue = "statue",
    Antenna = "antenna",
    Cloud = "cloud",
    Logo = "logo",
    Ending = "ending",
    CastleTiles = "castle-tiles",
    CastleFar = "castle-far",
    CastleNear = "castle-near",
    IceTiles = "ice-tiles",
    IceFar = "ice-far",
    IceNear = "ice-near",
    ClockTiles = "clock-tiles",
    ClockFar = "clock-far",
    ClockNear = "clock-near",
    Marks = "marks",
}

impl Pic {
    /// Returns the picture's sprite sheet, which is parsed on first use.
    pub(crate) fn sheet(self) -> &'static Sheet {
        static SHEETS: [OnceLock<Sheet>; SOURCES.len()] =
            [const { OnceLock::new() }; SOURCES.len()];
        let (name, text) = SOURCES[self as usize];
        SHEETS[self as usize].get_or_init(|| {
            Sheet::from_pix(text).unwrap_or_else(|error| panic!("{name}.pix: {error}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_is_well_formed() {
        for (name, text) in SOURCES {
            assert_eq!(Sheet::from_pix(text).err(), None, "{name}");
        }
    }
}
