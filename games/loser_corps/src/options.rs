//! The game's settings.

use arcade_devices::MAX_SEATS;
use arcade_machine::prelude::*;
use arcade_machine::{MAX_LEVEL_BYTES, Setting, Venue};
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::play::Skill;

pub(crate) const LEVEL: &str = "level";
pub(crate) const PROGRESS: &str = "progress";

const SKILL: Setting =
    Setting::choice("skill", "How well the computer plays", &["normal", "hard", "easy"]);

pub(crate) const SETTINGS: &[Setting] = &[
    Setting::text("map", "A level's name or file, to play at once"),
    Setting::text(LEVEL, "A level's whole text, to play at once").with_max_bytes(MAX_LEVEL_BYTES),
    Setting::folder("data", "A copy of the original game's data").in_menu("Original game"),
    Setting::number("players", "How many play", 1, 4, 1),
    Setting::number("bots", "How many of the last players the computer plays", 0, 4, 0),
    SKILL,
    Setting::choice(
        "mode",
        "How several players play the map; auto fights where there is no exit",
        &["auto", "co-op", "deathmatch"],
    ),
    Setting::number("points", "The score that wins a deathmatch", 1, 99, 5),
    Setting::number("minutes", "The longest that a deathmatch lasts", 1, 60, 3),
    Setting::choice("physics", "The level's own, or exactly the ESP32 port's", &["level", "port"]),
    Setting::text("start", "X,Y: where the top left of the player's box starts on the map"),
    Setting::choice("screen", "The picture's size", &["320x240", "240x240"])
        .in_menu("Picture")
        .followed(),
    Setting::choice(
        "split",
        "Whether each player has a whole screen, or a part of the first",
        &["own-screens", "one-screen"],
    )
    .shown_as(&["a screen each", "one screen"])
    .in_menu("Split screen")
    .followed(),
    Setting::choice("music", "Whether tunes play between the effects", &["on", "off"])
        .in_menu("Music")
        .followed(),
    Setting::choice("ghost", "Whether a lone player races their best run", &["on", "off"])
        .in_menu("Ghost")
        .followed(),
    Setting::text(PROGRESS, "Best times and medals, as the game saves them")
        .merged_by(crate::progress::merge)
        .followed(),
];

/// The options that the host of a club room can set.
pub(crate) const ROOM_OPTIONS: &[Setting] = &[
    Setting::choice(
        "map",
        "An arena or a level of the campaign",
        &[
            "courtyard",
            "rink",
            "workshop",
            "orbit",
            "hatches",
            "gatehouse",
            "dungeon",
            "ramparts",
            "glacier",
            "caverns",
            "gears",
            "belfry",
            "champion",
            "sprint",
            "foundry",
            "hush",
            "moon",
            "trapdoors",
            "gale",
            "moat",
            "rematch",
        ],
    )
    .shown_as(&[
        "The Courtyard",
        "The Rink",
        "The Workshop",
        "The Orbit",
        "The Hatches",
        "The Gatehouse",
        "The Dungeon",
        "The Ramparts",
        "The Glacier",
        "The Cold Caverns",
        "Among the Gears",
        "The Belfry",
        "The Champion",
        "Closing Time",
        "The Foundry",
        "Nobody Is Here",
        "Light Duties",
        "Mind the Floor",
        "A Stiff Breeze",
        "The Moat",
        "The Rematch",
    ])
    .in_menu("Level"),
    Setting::choice("mode", "Auto fights in arenas", &["auto", "co-op", "deathmatch"])
        .shown_as(&["as the level suits", "together", "against each other"])
        .in_menu("We play"),
    Setting::choice("points", "The score that wins", &["5", "10", "20", "1", "3"])
        .in_menu("Points to win"),
    Setting::choice("minutes", "The time limit", &["3", "5", "10", "1"]).in_menu("Minutes"),
    Setting::choice("bots", "They take the free seats of a deathmatch", &["0", "1", "2"])
        .in_menu("Computer players"),
    SKILL.in_menu("Their skill"),
];

#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Options {
    pub(crate) people: usize,
    pub(crate) bots: usize,
    pub(crate) skill: Skill,
    /// Whether to play a deathmatch rather than co-op. With `None`, the map decides.
    pub(crate) is_deathmatch: Option<bool>,
    pub(crate) points: i32,
    pub(crate) minutes: u32,
    /// Whether to use the ESP32 port's movement, shots and camera in place of the level's.
    pub(crate) is_port: bool,
    pub(crate) start: Option<(i32, i32)>,
    pub(crate) width: u16,
    pub(crate) shares_one_screen: bool,
    pub(crate) has_music: bool,
    pub(crate) has_ghost: bool,
}

impl Options {
    pub(crate) fn read(setup: &Setup) -> Self {
        let bots = setup.number("bots") as usize;
        let people = match setup.venue() {
            Some(&Venue::Match(people)) => people.clamp(1, MAX_SEATS),
            _ if setup.is_set("players") => (setup.number("players") as usize).saturating_sub(bots),
            _ => usize::from(bots < MAX_SEATS),
        };
        Self {
            people,
            bots: bots.min(MAX_SEATS - people),
            skill: Skill::named(setup.get("skill")),
            is_deathmatch: (setup.get("mode") != "auto").then(|| setup.get("mode") == "deathmatch"),
            points: setup.number("points") as i32,
            minutes: setup.number("minutes"),
            is_port: setup.get("physics") == "port",
            start: parse_point(setup.get("start")),
            width: width_of(setup.get("screen")),
            shares_one_screen: setup.get("split") == "one-screen",
            has_music: setup.get("music") == "on",
            has_ghost: setup.get("ghost") == "on",
        }
    }

    pub(crate) fn is_deathmatch_on(&self, level: &Level) -> bool {
        self.is_deathmatch.unwrap_or(self.people + self.bots > 1 && level.is_for_deathmatch())
    }
}

/// Fails if the computer players that the settings ask for cannot play. In a club's room they are
/// left out instead, since its host changes the options one at a time.
pub(crate) fn check_bots(setup: &Setup, chosen: Option<&Level>) -> Result<(), String> {
    let bots = setup.number("bots");
    if bots == 0 || setup.venue().is_some() {
        return Ok(());
    }
    let players = setup.number("players");
    if setup.is_set("players") && players < bots.max(2) {
        return Err(format!(
            "players counts the computer players too, so with bots={bots} it is at least {}",
            bots.max(2)
        ));
    }
    if chosen.is_some_and(|level| !Options::read(setup).is_deathmatch_on(level)) {
        return Err("computer players only fight: choose an arena, or set mode=deathmatch".into());
    }
    Ok(())
}

pub(crate) fn follow_save(inputs: Res<Inputs>, mut options: ResMut<Options>) {
    if let Some(screen) = inputs.saved("screen") {
        options.width = width_of(screen);
    }
    if let Some(split) = inputs.saved("split") {
        options.shares_one_screen = split == "one-screen";
    }
    if let Some(music) = inputs.saved("music") {
        options.has_music = music == "on";
    }
    if let Some(ghost) = inputs.saved("ghost") {
        options.has_ghost = ghost == "on";
    }
}

fn width_of(screen: &str) -> u16 {
    if screen == "240x240" { 240 } else { 320 }
}

pub(crate) fn parse_point(text: &str) -> Option<(i32, i32)> {
    let (x, y) = text.split_once(',')?;
    x.trim().parse().ok().zip(y.trim().parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::Pack;

    #[test]
    fn a_room_shows_each_level_by_its_title() {
        for level in Pack::built_in(&Setup::new(crate::GAMES[0], 0)).levels {
            assert_eq!(ROOM_OPTIONS[0].label_of(&level.name), level.title);
        }
    }
}
