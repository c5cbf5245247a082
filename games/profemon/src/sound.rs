//! The buzzer's riffs.

use arcade_devices::Riff;

use crate::rules::Element;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sound {
    Boot,
    Cursor,
    Select,
    Back,
    Scanning,
    Captured,
    Repeated,
    Refused,
    Paired,
    Fight,
    Attack(Element),
    Strike,
    StrongStrike,
    Miss,
    Rise,
    Fall,
    Dizzy,
    Faint,
    Win,
    Loss,
}

impl Sound {
    pub(crate) fn riff(self) -> Riff {
        let notes = match self {
            Self::Boot => "step=6 gap=1 duty=256 D5 F#5 A5 - B5 A5 F#5 A5 D6 - -",
            Self::Cursor => "step=2 duty=256 A5",
            Self::Select => "step=3 duty=256 D5 A5",
            Self::Back => "step=3 duty=256 A5 D5",
            Self::Scanning => "step=5 duty=128 A4 D5 . . B4 E5 . . C#5 F#5 . .",
            Self::Captured => "step=6 gap=1 D5 D5 F#5 A5 - G5 B5 - A5 C#6 D6 - - -",
            Self::Repeated => "step=7 gap=2 A5 F#5 A5 F#5",
            Self::Refused => "step=10 gap=3 duty=128 A3 F3 -",
            Self::Paired => "step=4 gap=1 A5 D6 A5 D6 F#6 -",
            Self::Fight => "step=5 gap=1 duty=256 E4 E4 B4 E4 E4 C5 E4 E4 D5 C5 B4 D#5 E5 - - -",
            Self::Attack(Element::Normal) => "step=4 gap=2 duty=128 G4 B4 G4 B4 D5 G5",
            Self::Attack(Element::Fire) => "step=2 duty=100 C3 G3 D3 A3 E3 B3 F3 C4 G3 D4 A3 E4",
            Self::Attack(Element::Ice) => "step=3 gap=1 duty=128 E6 B5 G6 E6 B6 G6 E7 B6",
            Self::Attack(Element::Nature) => "step=4 F4 A4 C5 G4 Bb4 D5",
            Self::Attack(Element::Electric) => {
                "step=1 duty=90 B5 B3 C6 C4 B5 B3 D6 D4 . . B5 B3 E6 E4 B5 B3 F6 F4 . . G6 G4"
            }
            Self::Attack(Element::Metal) => "step=4 gap=2 duty=200 C4 F#5 C4 F#5 C4 G5",
            Self::Attack(Element::Psychic) => "step=2 C5 D5 E5 F#5 G#5 F#5 E5 F#5 G#5 A#5 C6 D6",
            Self::Attack(Element::Fighting) => "step=6 gap=3 duty=300 A3 A3 C4 E4",
            Self::Strike => "step=2 duty=150 E4 A3 D3 A2",
            Self::StrongStrike => "step=2 duty=150 E5 A3 E4 A2 D4 G2 C4 E2",
            Self::Miss => "step=2 duty=128 A5 G5 E5 C5 A4",
            Self::Rise => "step=3 C5 E5 G5 D5 F#5 A5 E5 G#5 B5",
            Self::Fall => "step=3 B5 G5 E5 A5 F5 D5 G5 Eb5 C5",
            Self::Dizzy => "step=5 duty=256 E5 C5 Eb5 B4 D5 Bb4",
            Self::Faint => "step=4 duty=256 A4 G#4 G4 F4 Eb4 C4 A3 F3 D3 -",
            Self::Win => "step=7 gap=1 A4 D5 F#5 A5 - F#5 B5 - A5 G5 F#5 E5 F#5 - A5 - D6 - - -",
            Self::Loss => "step=14 gap=2 duty=256 F4 E4 D4 A3 Bb3 - A3 - D3 - -",
        };
        notes.parse().expect("the riffs are read in tests")
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;
    use super::*;

    #[test]
    fn every_sound_has_a_riff_of_its_own() {
        let menus = [Boot, Cursor, Select, Back, Scanning, Captured, Repeated, Refused, Paired];
        let battle = [Fight, Strike, StrongStrike, Miss, Rise, Fall, Dizzy, Faint, Win, Loss];
        let riffs: Vec<_> = menus
            .into_iter()
            .chain(battle)
            .chain(Element::ALL.map(Attack))
            .map(Sound::riff)
            .collect();
        assert!(riffs.iter().enumerate().all(|(index, riff)| !riffs[..index].contains(riff)));
    }
}
