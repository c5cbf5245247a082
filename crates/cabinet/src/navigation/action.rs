//! What the player can ask for, by any device.

use bevy::prelude::*;

use crate::controls::{Function, Physical};
use crate::save::Preference;

/// Something that the player asked for, which another part of the cabinet carries out.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// Start the catalog's game at this index.
    Play(usize),
    Restart,
    Leave,
    /// Move a preference to its next value, or with -1 to the one before.
    Step(Preference, i8),
    /// The same for the game's setting at this index.
    StepOption(usize, i8),
    /// Empty the game's setting at this index.
    ClearOption(usize),
    /// Write the game's export at this index.
    Export(usize),
    /// Work the row at this index of the Devices screen.
    Device(usize, Nudge),
    /// The same for the club's screen.
    ClubRow(usize, Nudge),
    /// Or the room.
    LeaveClubGame,
    EndMatch,
    /// The same for the Cartridges screen.
    CartridgeRow(usize, Nudge),
    /// Open the editor on the cartridge being played, or with none the Cartridges screen.
    Edit,
    /// In the layout that the Controls screen shows.
    Bind(Function, Physical),
    ResetControls,
    SaveState,
    LoadState,
    SavePicture,
    SaveClip,
    SaveReplay,
    Replay(ReplayOrder),
    /// Of the game that is open or chosen.
    CopyLink,
    ExportSave {
        /// Whether what was imported from files, such as a roster, goes along.
        with_imports: bool,
    },
    /// Pick an exported save or a replay.
    OpenFile,
    SetVolume(u8),
    ToggleFullscreen,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReplayOrder {
    PlayOrPause,
    /// To the next speed, or with -1 to the one before.
    Speed(i8),
    /// A few seconds on, or with -1 back.
    Skip(i8),
    /// To this tick.
    Seek(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nudge {
    Accept,
    /// To the next value, or with -1 to the one before.
    Step(i8),
    /// The same, from a key that is being held.
    Repeated(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuInput {
    Left,
    Right,
    Up,
    Down,
    Accept,
    Back,
    /// Opens a menu, or closes the open one.
    Pause,
    /// From the launcher.
    PlayTogether,
    HowToPlay,
}
