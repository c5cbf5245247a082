//! What the page calls.

use arcade_cabinet::{Launch, LocalFiles};
use arcade_cartridge::Cartridge;
use arcade_machine::{FileBundle, Machine, Playback, Replay, Request, Setup};
use arcade_online::Link;
use js_sys::Uint8Array;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::games::{CARTRIDGE, catalog};

/// Starts the cabinet on the canvas `#arcade`: in the game with this id, or else in the launcher.
/// With a `link` to a club it goes there, unless the game is not one that is played online.
#[wasm_bindgen]
pub fn start(game: Option<String>, link: Option<String>) -> Result<(), JsError> {
    let game = game.map(|id| catalog().find(&id)).transpose()?;
    let launch = match (game, link.filter(|_| game.is_none_or(|game| game.online.is_some()))) {
        (game, Some(link)) => Launch::club(Link::parse(&link)?, game),
        (Some(game), None) => Launch::game(Setup::new(game, 0), None),
        (None, None) => Launch::launcher(),
    };
    arcade_cabinet::run(catalog(), launch)?;
    Ok(())
}

/// Starts the cabinet in the cartridge that a link holds.
#[wasm_bindgen(js_name = startCartridge)]
pub fn start_cartridge(link: &str) -> Result<(), JsError> {
    let cartridge = Cartridge::from_link(link).unwrap_or(Err("the link holds no cartridge".into()));
    let setup = cartridge
        .and_then(|cartridge| cartridge.setup(CARTRIDGE))
        .map_err(|cause| JsError::new(&cause))?;
    arcade_cabinet::run(catalog(), Launch::loaded(setup))?;
    Ok(())
}

/// A replay that is played unseen, a little at a time, which a cartridge's needs.
#[wasm_bindgen]
pub struct ReplayRun(Machine, Playback);

#[wasm_bindgen]
impl ReplayRun {
    /// Takes a replay file.
    #[wasm_bindgen(constructor)]
    pub fn new(file: &[u8]) -> Result<Self, JsError> {
        let (machine, playback) = Replay::parse(file, &catalog())?.start();
        Ok(Self(machine, playback))
    }

    /// The ticks that have been answered since the last call, each as JSON with `tick`, `leds`,
    /// `tone` and `failure`. After the last it gives nothing, or throws if the digest differs.
    pub fn poll(&mut self) -> Result<Option<Vec<String>>, JsError> {
        const TICKS_AT_A_TIME: usize = 256;
        let Self(machine, playback) = self;
        if let Some(verdict) = playback.verdict(machine) {
            return Ok(verdict.map(|()| None)?);
        }
        (machine.backlog()..TICKS_AT_A_TIME).for_each(|_| playback.submit(machine));
        let step = || {
            playback.step_answered(machine)?;
            let devices = machine.devices(0);
            let leds: Vec<_> = devices.leds().iter().map(ToString::to_string).collect();
            let failure = machine.requests().iter().find_map(|request| match request {
                Request::Fail(cause) => Some(cause),
                _ => None,
            });
            Some(json!({ "tick": machine.ticks() - 1, "leds": leds, "tone": devices.tone().pitch_hz(), "failure": failure }).to_string())
        };
        Ok(Some(std::iter::from_fn(step).collect()))
    }
}

/// Plays a replay file without showing it, checks its digest, and gives the final state hash.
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
