//! Builds the machines that are played at a club, from what the club has sent.

use arcade_devices::{Button, MAX_SEATS, SeatInput, TickInput};
use arcade_machine::{FileBundle, Game, Machine, Online, SettingKind, Setup, Venue};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::Work;
use crate::history::History;
use crate::protocol::{Build, Options, PlayerId, Room};
use crate::rollback::Rollback;
use crate::shared_level::SharedLevel;

/// The version of the messages between peers. Peers can play together only if it matches.
const PEER_PROTOCOL: u32 = 2;
/// The number of ticks that are simulated to fingerprint a build.
const TRIAL_TICKS: u32 = 90;

/// Builds a machine with no access to files, so that settings from other players cannot name any
/// file on this computer.
fn load(mut setup: Setup) -> Result<Machine, String> {
    setup.load(&FileBundle::default()).map_err(|error| error.to_string())?;
    Ok(Machine::new(setup))
}

pub(crate) fn refereed_machine(game: Game, briefing: &str) -> Result<Machine, String> {
    load(Setup::new(game, 0).at_club(Venue::Refereed(briefing.into())))
}

/// Returns the cartridge that a room plays, or `None` if its game is not the cartridge's.
///
/// A cartridge is code, so it is taken only from the club's shelf, and never from a room's host.
fn cartridge_of(game: Game, room: &Room, level: &SharedLevel) -> Result<Option<Setup>, String> {
    if !Work::is_cartridge_game(game) {
        return Ok(None);
    }
    let text = level.text_for(&room.options)?.filter(|_| room.shelf_title.is_some());
    Work::new(game, text.ok_or("it is not on the club's shelf")?).setup().map(Some)
}

/// Builds the machine of a room's match.
fn room_machine(
    game: Game,
    room: &Room,
    level: &SharedLevel,
    seed: u64,
) -> Result<Machine, String> {
    let players = room.seats.len();
    let Some(loaded) = cartridge_of(game, room, level)? else {
        return match_machine(game, &room.options, level, players, seed);
    };
    let files = loaded.files().cloned().unwrap_or_default();
    let mut setup = loaded.with_seed(seed).at_club(Venue::Match(players));
    setup.load(&files).map_err(|error| error.to_string())?;
    Ok(Machine::new(setup))
}

/// Builds a built-in game's machine. It accepts only the options and values that the game offers.
fn match_machine(
    game: Game,
    chosen: &Options,
    level: &SharedLevel,
    players: usize,
    seed: u64,
) -> Result<Machine, String> {
    let Some(Online::Match { options, seats, .. }) = game.online else {
        return Err(format!("{} is not played in rooms", game.title));
    };
    if players > seats.min(MAX_SEATS) {
        return Err(format!("{} takes at most {seats} players", game.title));
    }
    let mut setup = Setup::new(game, seed).at_club(Venue::Match(players));
    for option in options {
        let SettingKind::Choice(choices @ [first, ..]) = option.kind else { continue };
        let value = chosen.get(option.key).map_or(*first, String::as_str);
        if !choices.contains(&value) {
            return Err(format!("The room's {} is one that this version lacks", option.key));
        }
        setup.set(option.key, value).map_err(|error| error.to_string())?;
    }
    if let Some(text) = level.text_for(chosen)? {
        let kit = game.levels.ok_or_else(|| format!("{} takes no levels", game.title))?;
        setup.unset(kit.built_in_setting);
        setup.set(kit.setting, text).map_err(|error| error.to_string())?;
    }
    load(setup)
}

/// Fails if the room has a level or a cartridge that cannot be played here.
pub(crate) fn check_content(game: Game, room: &Room, level: &SharedLevel) -> Result<(), String> {
    if cartridge_of(game, room, level)?.is_none() && level.text_for(&room.options)?.is_some() {
        match_machine(game, &room.options, level, 2, 0)?;
    }
    Ok(())
}

/// Fingerprints this copy of the game by hashing its files and a short simulation, which detects
/// changes to its code. If this version lacks a chosen option, the hash differs from that of any
/// version that has it. A cartridge is not simulated, since every player has the club's copy.
pub(crate) fn build(game: Game, options: &Options, level: &SharedLevel) -> Build {
    let trial = match_machine(game, options, level, 2, 0).map_or(0, |mut machine| {
        let mut input = TickInput::default();
        for tick in 0..TRIAL_TICKS {
            let held = [Button::Right, [Button::A, Button::B][tick as usize / 15 % 2]]
                .into_iter()
                .collect();
            input.seats[..2].fill(SeatInput { present: true, held });
            machine.tick(&input);
        }
        machine.state_hash()
    });
    let files = if let Some(Online::Match { content, .. }) = game.online { content } else { &[] };
    let content = files.iter().fold(trial, |hash, (_, bytes)| xxh3_64_with_seed(bytes, hash));
    Build {
        version: format!(
            "{} (rules {}, online {PEER_PROTOCOL})",
            env!("CARGO_PKG_VERSION"),
            game.rules_version
        ),
        content: format!("{content:016x}"),
    }
}

/// Builds the machine and rollback session for one leg of a match. `state` is the encoded history
/// of earlier legs. It fails if any player's build differs from this one.
pub(crate) fn begin_leg(
    game: Game,
    room: &Room,
    level: &SharedLevel,
    (player, seed): (PlayerId, u64),
    state: Option<&str>,
) -> Result<(Machine, Rollback), String> {
    let seat = room.seat_of(player).ok_or("The match has no seat for you")?;
    let mut machine = checked_machine(game, room, level, seed)?;
    let past = state.map_or(Some(History::default()), History::decode);
    let past = past.ok_or("The match so far came damaged")?;
    machine.set_viewer(seat);
    let seats = (0..room.seats.len()).filter(|&seat| !room.seats[seat].is_out).collect();
    let rollback = match machine.has_snapshots() {
        true => Rollback::new(past, seats, seat),
        false => Rollback::in_lockstep(&machine, past, seats, seat),
    };
    Ok((machine, rollback.map_err(|error| error.to_string())?))
}

/// Builds the machine of a room's match, unless any player's build differs from this one.
pub(crate) fn checked_machine(
    game: Game,
    room: &Room,
    level: &SharedLevel,
    seed: u64,
) -> Result<Machine, String> {
    let own = build(game, &room.options, level);
    if let Some(other) = room.playing().find(|seat| seat.build.as_ref() != Some(&own)) {
        return Err(format!("{}'s copy of the game differs from this one", other.name));
    }
    room_machine(game, room, level, seed)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: Game = arcade_loser_corps::GAMES[0];

    fn build(game: Game, options: &Options) -> Build {
        super::build(game, options, &SharedLevel::default())
    }

    fn match_machine(
        game: Game,
        options: &Options,
        players: usize,
        seed: u64,
    ) -> Result<Machine, String> {
        super::match_machine(game, options, &SharedLevel::default(), players, seed)
    }

    #[test]
    fn a_shared_level_is_played_only_if_it_is_the_one_that_the_room_names() {
        let text = GAME.levels.unwrap().starter;
        let packed = arcade_machine::pack(text.as_bytes());
        let options = [("level".into(), crate::protocol::level_hash(&packed))].into();
        let load =
            |packed| super::match_machine(GAME, &options, &SharedLevel::unpack(packed), 2, 0);
        assert_eq!(load(&packed).unwrap().level().unwrap().text, text.trim());
        assert_eq!(load(&packed[1..]).err().unwrap(), "it did not arrive whole");
    }

    #[test]
    fn other_rules_levels_or_options_make_another_build() {
        let (usual, none) = (build(GAME, &Options::new()), Options::new());
        assert_eq!(build(GAME, &none), usual);
        assert_ne!(
            build(GAME.with_rules_version(GAME.rules_version + 1), &none).version,
            usual.version
        );
        assert_ne!(build(GAME, &[("map".into(), "rink".into())].into()).content, usual.content);
        let Some(Online::Match { seats, options, .. }) = GAME.online else { panic!() };
        let edited =
            GAME.with_online(Online::Match { seats, options, content: &[("rink", b"edited")] });
        assert_ne!(build(edited, &none).content, usual.content);
    }

    #[test]
    fn a_host_can_choose_only_what_is_offered() {
        let Some(Online::Match { options, .. }) = GAME.online else { panic!() };
        for option in options {
            let SettingKind::Choice(choices) = option.kind else { panic!() };
            for choice in choices {
                assert!(
                    match_machine(GAME, &[(option.key.into(), (*choice).into())].into(), 4, 0)
                        .is_ok()
                );
            }
        }
        assert!(match_machine(GAME, &[("map".into(), "Cargo.toml".into())].into(), 2, 0).is_err());
        assert!(match_machine(GAME, &Options::new(), 5, 0).is_err());
        let unlisted = match_machine(GAME, &[("data".into(), "/".into())].into(), 2, 0).unwrap();
        assert!(!unlisted.setup().is_set("data"));
    }
}
