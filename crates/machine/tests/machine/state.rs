use arcade_machine::{Caption, Machine};

use super::*;

#[test]
fn a_fresh_machine_restored_on_every_tick_keeps_step() {
    let mut chance = Chance::new(1);
    let mut original = Machine::new(Setup::new(SPARKS, 7));
    for _ in 0..200 {
        let mut restored = Machine::new(Setup::new(SPARKS, 0));
        restored.restore(&original.snapshot()).unwrap();
        let input = random_input(&mut chance);
        original.step(&input);
        restored.step(&input);
        assert_eq!(restored.state_hash(), original.state_hash());
        assert_eq!(restored.devices(0).leds(), original.devices(0).leds());
        assert_eq!(restored.devices(0).tone(), original.devices(0).tone());
    }
}

#[test]
fn rolling_back_removes_what_was_spawned_since() {
    let mut machine = Machine::new(Setup::new(SPARKS, 7));
    let (snapshot, hash) = (machine.snapshot(), machine.state_hash());
    machine.step(&TickInput::holding([Button::A]));
    assert_ne!(machine.state_hash(), hash);
    machine.restore(&snapshot).unwrap();
    machine.draw();
    assert_eq!((machine.state_hash(), machine.ticks()), (hash, 0));
    assert_eq!(machine.devices(0).leds(), [Rgb::OFF; 4]);
}

#[test]
fn a_snapshot_of_other_settings_is_refused() {
    let mut hot = Setup::new(SPARKS, 0);
    hot.set("heat", "high").unwrap();
    assert!(Machine::new(Setup::new(SPARKS, 0)).restore(&Machine::new(hot).snapshot()).is_err());
}

#[test]
fn in_a_match_this_computer_has_controls_for_one_player_whatever_the_game_says() {
    fn for_two(app: &mut App) {
        app.add_systems(Draw, |mut caption: ResMut<Caption>| caption.players = 2);
    }
    let mut machine = Machine::new(Setup::new(Game::new("two", "Two", Console::T3, for_two), 0));
    machine.draw();
    assert_eq!(machine.caption().players, 2);
    machine.set_viewer(1);
    machine.draw();
    assert_eq!(machine.caption().players, 1);
}

#[test]
fn a_request_lasts_for_its_own_tick() {
    let mut machine = Machine::new(Setup::new(SPARKS, 0));
    let mut count_requests = || {
        machine.tick(&TickInput::holding([Button::A]));
        machine.requests().len()
    };
    assert_eq!([count_requests(), count_requests()], [1, 0]);
}

#[test]
#[should_panic(expected = "conflict")]
fn systems_in_an_ambiguous_order_are_refused() {
    fn careless(app: &mut App) {
        app.add_systems(Tick, (|_: ResMut<Chance>| {}, |_: ResMut<Chance>| {}));
    }
    let game = Game::new("careless", "Careless", Console::T3, careless);
    Machine::new(Setup::new(game, 0)).tick(&TickInput::default());
}
