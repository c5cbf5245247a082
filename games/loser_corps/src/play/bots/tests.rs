//! Tests that pit one skill against another, which the settings do not offer.

use arcade_devices::TickInput;
use arcade_machine::{Console, FileBundle, Game, Machine};

use super::*;
use crate::{GAMES, TickSystems};

/// Builds the game with the seat that the seed picks one skill better than the other.
fn one_step_apart(app: &mut App) {
    add_champion(app, |skill| skill.step(true));
}

fn two_steps_apart(app: &mut App) {
    add_champion(app, |skill| skill.step(true).step(true));
}

fn add_champion(app: &mut App, improve: fn(Skill) -> Skill) {
    crate::plugin(app);
    let seat = app.world().resource::<Setup>().seed() as usize % 2;
    let train = move |here: Here, mut bots: Query<(&mut Bot, &Player)>| {
        for (mut bot, _) in bots.iter_mut().filter(|(_, player)| player.seat == seat) {
            bot.skill = improve(here.options.skill);
        }
    };
    app.add_systems(Tick, train.after(TickSystems::Enter).before(TickSystems::Play));
}

/// Returns how many of five one-minute matches the better player wins.
fn wins(plugin: fn(&mut App), lesser: &str, arena: &str) -> usize {
    let is_win = |&seed: &u64| {
        let game = Game::new("uneven", "Uneven", Console::Vga, plugin)
            .with_rules_version(GAMES[0].rules_version)
            .with_settings(GAMES[0].settings)
            .with_loader(crate::pack::load, &[]);
        let mut setup = Setup::new(game, seed);
        for (key, value) in [("map", arena), ("skill", lesser), ("players", "2"), ("bots", "2")] {
            setup.set(key, value).unwrap();
        }
        setup.load(&FileBundle::default()).unwrap();
        let mut machine = Machine::new(setup);
        (0..3600).for_each(|_| machine.tick(&TickInput::default()));
        let score = |seat: u64| machine.summary()["players"][seat as usize % 2]["score"].as_i64();
        score(seed) > score(seed + 1)
    };
    (0..5).filter(is_win).count()
}

#[test]
fn hard_beats_easy_in_four_matches_of_five_on_every_arena() {
    for arena in ["courtyard", "rink", "workshop", "orbit", "hatches"] {
        assert!(wins(two_steps_apart, "easy", arena) >= 4, "{arena}");
    }
}

#[test]
fn each_skill_mostly_beats_the_one_below() {
    for lesser in ["easy", "normal"] {
        assert!(wins(one_step_apart, lesser, "courtyard") >= 3, "{lesser}");
    }
}
