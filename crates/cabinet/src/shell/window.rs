//! Opens the window, restores fullscreen, and lowers the frame rate while the arcade is asleep.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::log::{DEFAULT_FILTER, Level, LogPlugin};
use bevy::window::{CursorOptions, WindowResizeConstraints};
use bevy::winit::{UpdateMode, WinitSettings};

use super::idle::Idleness;
use crate::base::display::{self, GraphicsFailure};
use crate::base::prelude::*;
use crate::base::screen::Asleep;

/// The window could not be opened, or was lost.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot show the window: {0}\nIt needs a display and a graphics driver; `arcade run` needs neither."
)]
pub struct WindowError(String);

/// The code with which Bevy exits after `close`.
const INTERRUPTED: u8 = 130;

static IS_STARTING: AtomicBool = AtomicBool::new(true);

/// Runs an app with a window, to which `build` adds the rest.
pub(crate) fn open(build: impl FnOnce(&mut App)) -> Result<(), WindowError> {
    let failure = GraphicsFailure::default();
    let note_start = || IS_STARTING.store(false, Ordering::Relaxed);
    let run = || {
        let mut app = App::new();
        // The engine can miss a window that has just closed, which is no reason to crash.
        app.set_error_handler(bevy::ecs::error::error)
            .insert_resource(failure.clone())
            .add_plugins((engine(), display::plugin))
            .add_systems(Startup, (note_start, restore_fullscreen))
            .add_systems(Last, follow_idleness);
        build(&mut app);
        app.run()
    };
    // With no display, Bevy panics as it starts. That panic's message is hidden here, and is
    // returned as an error below.
    if platform::IS_DESKTOP {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_STARTING.load(Ordering::Relaxed) {
                report(panic);
            }
        }));
    }
    match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(AppExit::Success) => Ok(()),
        Ok(AppExit::Error(code)) if code.get() == INTERRUPTED => Ok(()),
        Ok(AppExit::Error(_)) => {
            Err(WindowError(failure.0.get().map_or("it failed", String::as_str).into()))
        }
        Err(panic) if IS_STARTING.load(Ordering::Relaxed) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text =
                text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no cause was given");
            Err(WindowError(without_source_location(text).into()))
        }
        Err(panic) => panic::resume_unwind(panic),
    }
}

/// Extracts the cause from a winit error, whose text includes a source path that is of no use to a
/// player.
fn without_source_location(text: &str) -> &str {
    match text.split_once("error: Misc(\"") {
        Some((_, cause)) => cause.split('"').next().unwrap_or(cause),
        None if text.contains("event loop") => "the display cannot be reached",
        None => text,
    }
}

fn engine() -> impl PluginGroup {
    let window = Window {
        title: "Breadboard Arcade".into(),
        name: Some("breadboard-arcade".into()),
        resolution: platform::first_window_size().into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 320.0,
            min_height: 240.0,
            ..default()
        },
        canvas: Some("#arcade".into()),
        fit_canvas_to_parent: true,
        // The browser keeps its own shortcuts, such as reload. The page's script handles the other
        // keys.
        prevent_default_event_handling: false,
        ..default()
    };
    // `egui_wgpu` warns of blending in linear light, which is wanted here.
    let filter = format!("{DEFAULT_FILTER},egui_wgpu=error");
    DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(LogPlugin {
        level: Level::WARN,
        filter,
        ..default()
    })
}

fn follow_idleness(
    idleness: Res<Idleness>,
    asleep: Res<Asleep>,
    navigation: Navigation,
    mut settings: ResMut<WinitSettings>,
    mut cursor: Single<&mut CursorOptions>,
) {
    let polling = UpdateMode::reactive_low_power(idleness.poll_every);
    *settings = match asleep.0 {
        true => WinitSettings { focused_mode: polling, unfocused_mode: polling },
        false => WinitSettings::game(),
    };
    if cursor.visible == matches!(navigation.screen(), Screen::Attract(_)) {
        cursor.visible ^= true;
    }
}

fn restore_fullscreen(saves: Res<Saves>, navigation: Navigation, mut window: Single<&mut Window>) {
    // A page may go fullscreen only after a gesture.
    if platform::IS_DESKTOP && (saves.get().fullscreen || navigation.is_kiosk()) {
        platform::set_fullscreen(&mut window, true);
    }
}
