//! The functions that the page's JavaScript calls.

use std::error::Error;

use arcade_cabinet::{Launch, LocalFiles};
use arcade_cartridge::Cartridge;
use arcade_machine::{FileBundle, Machine, Playback, Replay, Request, Setup, level_from_link};
use arcade_online::Link;
use js_sys::Uint8Array;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::games::{CARTRIDGE, catalog};

/// Starts the cabinet on the canvas `#arcade`, and opens the game, club, cartridge or level that the
/// page's address names. If that fails, the launcher opens with the reason.
#[wasm_bindgen]
pub fn start(game: Option<String>, club: Option<String>, fragment: &str) -> Result<(), JsError> {
    let launch = if let Some(linked) = Cartridge::from_link(fragment) {
        linked.and_then(|it| it.setup(CARTRIDGE)).map(Launch::loaded)
    } else if let Some(linked) = level_from_link(fragment, &catalog()) {
        linked.map(|setup| Launch::game(setup, None))
    } else {
        game_or_club(game, club).map_err(|error| error.to_string())
    };
    let launch = launch.unwrap_or_else(|cause| {
        let cause = cause.trim_end_matches('.');
        let stop = if cause.ends_with('?') { "" } else { "." };
        Launch::launcher().with_notice(format!("That link cannot be opened: {cause}{stop}"))
    });
    arcade_cabinet::run(catalog(), launch)?;
    Ok(())
}

/// Chooses what to open. A game that has no online mode is played locally, even if the address also
/// names a club.
fn game_or_club(game: Option<String>, club: Option<String>) -> Result<Launch, Box<dyn Error>> {
    let game = game.map(|id| catalog().find(&id)).transpose()?;
    // A cartridge is started from its source, never by this id.
    let game = game.filter(|game| game.id != CARTRIDGE.id);
    Ok(match (game, club.filter(|_| game.is_none_or(|game| game.online.is_some()))) {
        (game, Some(club)) => Launch::club(Link::parse(&club)?, game),
        (Some(game), None) => Launch::game(Setup::new(game, 0), None),
        (None, None) => Launch::launcher(),
    })
}

/// Plays a replay without showing it, a few ticks at a time. A cartridge's replay needs this,
/// because the page cannot block while the Worker runs a tick.
#[wasm_bindgen]
pub struct ReplayRun(Machine, Playback);

#[wasm_bindgen]
impl ReplayRun {
    /// Parses a replay file and starts it.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Self, JsError> {
        let (machine, playback) = Replay::parse(file, &catalog())?.start();
        Ok(Self(machine, playback))
    }

    /// Returns the ticks that have finished since the last call, each as JSON with `tick`, `leds`,
    /// `tone`, `frame`, `state`, `printed` and `failure`. After the last tick it returns
    /// `undefined`, or throws if the digest differs.
    pub fn poll(&mut self) -> Result<Option<Vec<String>>, JsError> {
        const TICKS_AT_A_TIME: usize = 256;
        let Self(machine, playback) = self;
        if let Some(verdict) = playback.verdict(machine) {
            return Ok(verdict.map(|()| None)?);
        }
        (machine.backlog()..TICKS_AT_A_TIME).for_each(|_| playback.submit(machine));
        let step = || {
            playback.step_answered(machine)?;
            Some(describe_tick(machine).to_string())
        };
        Ok(Some(std::iter::from_fn(step).collect()))
    }
}

fn describe_tick(machine: &Machine) -> Value {
    let devices = machine.devices(0);
    let mut tick = json!({
        "tick": machine.ticks() - 1,
        "leds": devices.leds().iter().map(ToString::to_string).collect::<Vec<_>>(),
        "tone": devices.tone().pitch_hz(),
        "frame": format!("{:016x}", devices.picture_hash()),
        "state": machine.summary(),
        "printed": "",
        "failure": null,
    });
    for request in machine.requests() {
        match request {
            Request::Print(text) => tick["printed"] = json!(text),
            Request::Fail(cause) => tick["failure"] = json!(cause),
            _ => {}
        }
    }
    tick
}

/// Plays a replay file without showing it, checks its digest, and returns the final state hash.
#[wasm_bindgen(js_name = verifyReplay)]
pub fn verify_replay(file: &[u8]) -> Result<String, JsError> {
    Ok(format!("{:016x}", Replay::parse(file, &catalog())?.verify()?.state_hash()))
}

/// Takes the files of a folder that the player has picked. Each path starts with the folder's name.
#[wasm_bindgen(js_name = receiveFolder)]
pub fn receive_folder(paths: Vec<String>, contents: Vec<Uint8Array>) {
    let mut files = FileBundle::default();
    paths.iter().zip(contents).for_each(|(path, bytes)| files.insert(path, bytes.to_vec()));
    let name = paths.first().and_then(|path| path.split('/').next()).unwrap_or_default();
    LocalFiles::receive_folder(name.into(), files);
}
