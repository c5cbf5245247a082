//! Runs one game, deterministically, in a world of its own.
//!
//! A game is a Bevy plugin that turns [`Inputs`] into the state of its devices. The same seed,
//! settings and inputs give the same state on every tick and on every platform.
//!
//! ```
//! use arcade_devices::{Button, Piezo, TickInput, Tone};
//! use arcade_machine::prelude::*;
//! use arcade_machine::{Console, Game, Machine};
//!
//! fn plugin(app: &mut App) {
//!     app.add_seat(Piezo::default()).add_systems(Tick, beep);
//! }
//!
//! fn beep(inputs: Res<Inputs>, mut piezo: Single<&mut Piezo>) {
//!     piezo.sound(Tone::square(if inputs.held(0).contains(Button::A) { 440 } else { 0 }));
//! }
//!
//! let mut machine = Machine::new(Setup::new(Game::new("beep", "Beep", Console::T3, plugin), 0));
//! machine.tick(&TickInput::holding([Button::A]));
//! assert_eq!(machine.devices(0).tone().pitch_hz(), 440);
//! ```

mod assistance;
mod calendar;
mod catalog;
mod chance;
mod content;
mod file_kind;
mod game;
mod in_order;
mod latch;
mod levels;
mod log;
mod machine;
mod names;
mod online;
mod output;
mod pacer;
mod packing;
#[cfg(feature = "pictures")]
mod picture;
mod race;
mod registration;
mod remote_ticks;
mod replay;
mod report;
mod schedule;
mod scores;
mod script;
mod setting;
mod setup;
mod sprite_file;
mod state;
mod text;

pub use assistance::Assistance;
pub use calendar::Calendar;
pub use catalog::{Catalog, UnknownGame};
pub use chance::Chance;
pub use content::{FileBundle, FileKind, FileSource, Files, Loaded, Loader, MAX_CONTENT_BYTES};
pub use file_kind::describe_file;
pub use game::{Console, Game, Label};
pub use in_order::InOrder;
pub use latch::ButtonLatch;
pub use levels::{
    Cell, Edit, LevelDraft, LevelKit, MAX_LEVEL_BYTES, PlayedLevel, Property, PropertyKind, Stamp,
    level_from_link, level_to_fragment, level_to_link,
};
pub use log::{join_logs, log_line, read_log};
pub use machine::{Devices, Machine};
pub use names::{printable, shorten, unknown_name};
pub use online::{Online, Venue, Viewer};
pub use output::{Caption, Control, Request, Requests, SeatCaption, Wanted};
pub use pacer::Pacer;
pub use packing::{MAX_LINK_BYTES, check_link, pack, unpack};
#[cfg(feature = "pictures")]
pub use picture::{Picture, PictureError};
pub use race::{Ghost, Lap, RacedGhost, Run, RunRecorder, Spot};
pub use registration::GameApp;
pub use remote_ticks::RemoteTicks;
pub use replay::{
    MAX_REPLAY_TICKS, Playback, RecordedScore, Recording, RecordingMark, Replay, ReplayError,
    ScoringError, Shortening,
};
pub use report::{Export, Scoreboard};
pub use schedule::{Clock, Draw, Inputs, Tick};
pub use scores::{Course, Measure, Score, ScoreKeeper, ScoreRow, ScoreTable};
pub use script::{Script, ScriptError, ScriptPlayer};
pub use setting::{Importer, Merger, Setting, SettingKind};
pub use setup::{SettingError, Setup};
pub use sprite_file::{Frames, SpriteFile};
pub use state::{Id, Ids, Snapshot, SnapshotError};
pub use text::{
    MAX_TEXT_BYTES, TextError, VersionedError, check_text, decode_text, read_text, read_versioned,
    refuse_binary,
};

/// What a game's systems need.
pub mod prelude {
    pub use bevy_app::App;
    pub use bevy_ecs::prelude::*;

    pub use crate::{
        Assistance, Calendar, Caption, Chance, Clock, Control, Draw, GameApp, Id, Ids, InOrder,
        Inputs, Request, Requests, Setup, Tick,
    };
}
