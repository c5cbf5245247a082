use super::*;

impl Balls {
    fn spoken(&self) -> &str {
        &self.machine.caption().spoken
    }

    /// Taps the first ball's buttons, and checks what is then said. Nothing may be painted as well.
    #[track_caller]
    fn check_spoken(&mut self, buttons: &[Button], expected: &str) {
        self.tap(0, buttons);
        assert_eq!(self.spoken(), expected);
        let caption = self.machine.caption();
        assert_eq!([&caption.status, &caption.seats[0].status], ["", ""]);
    }
}

const ADAS_HEADING: &str = "Ada Loopwright, electric, Computer science.";
const ADAS_STATS: &str = "HP 108. Speed 103. Attack 68. Defence 53. Sp.Atk 63. Sp.Def 63.";
const ADAS_MOVES: &str = "Up: Recurse. Left: Core Dump. Right: Off By One. Down: Optimize.";

/// Captures Ada, and leaves the cursor on the first line of the main menu.
fn with_ada() -> Balls {
    let mut balls = Balls::new(0);
    balls.scan(ADA);
    balls.tap(0, &[A]);
    balls
}

#[test]
fn the_main_menu_the_campus_and_a_notice_are_spoken() {
    let mut balls = Balls::new(0);
    balls.check_spoken(&[], "Main menu: Campus. No cards? Go looking");
    balls.check_spoken(&[A], "Campus. Nearest ↑→ Push: map");
    balls.check_spoken(&[A], "Campus map: Walk on");
    balls.check_spoken(&[Down], "Campus map: Leave");
    balls.check_spoken(&[A, Down, Down], "Main menu: Battle. Computer or friend");
    balls.check_spoken(
        &[A],
        "No Profemon: You need a Profemon to battle. Scan a card, or find one on the campus.",
    );
}

#[test]
fn each_answer_to_a_card_is_spoken() {
    let mut balls = Balls::new(0);
    balls.check_spoken(&[Up, A], "Capture: Hold a professor's card to the reader.");
    for (card, expected) in [
        (ADA, "Captured! Ada Loopwright"),
        (ADA, "Already captured: Ada Loopwright"),
        ("DE AD BE EF", "Unknown card: No professor has the card DE AD BE EF"),
    ] {
        balls.scan(card);
        assert_eq!(balls.spoken(), expected);
    }
}

#[test]
fn the_collection_speaks_each_page_and_names_nobody_who_is_not_captured() {
    let mut balls = with_ada();
    let stats = format!("Collection: stats, 1 of 12. {ADAS_HEADING} {ADAS_STATS}");
    balls.check_spoken(&[Down, Down, A], &stats);
    balls
        .check_spoken(&[Down], &format!("Collection: moves, 1 of 12. {ADAS_HEADING} {ADAS_MOVES}"));
    let met = "Captured at Card reader, Time unknown";
    balls.check_spoken(&[Down], &format!("Collection: met, 1 of 12. {ADAS_HEADING} {met}"));
    balls.check_spoken(&[Right], "Collection, 2 of 12. Not captured. Last seen: Helix statue");
}

#[test]
fn a_battle_is_spoken_from_its_menu_to_its_outcome() {
    let mut balls = with_ada();
    balls.check_spoken(&[Up, A], "Battle menu: Computer. Climb to the Provost");
    balls.check_spoken(
        &[A, Down],
        "Opponents: The Postdoc, locked. Medium. Runs on coffee, hits where it hurts.",
    );
    balls.check_spoken(&[Up, Up], "Opponents: Back");
    balls.check_spoken(
        &[Down, A],
        &format!("Pick a professor vs The Fresher, 1 of 1. {ADAS_HEADING} {ADAS_STATS}"),
    );
    balls.tap(0, &[A]);
    let battle = balls.state(0)["battle"].take();
    let (foe, foes_hp) = (battle["opponent"].as_str().unwrap(), &battle["opponent_hp"]);
    assert_eq!(balls.spoken(), format!("The Fresher calls on {foe}!"));
    balls.wait_for_turn(0);
    balls.check_spoken(
        &[],
        &format!("Turn 1. Ada Loopwright has 108 HP. {foe} has {foes_hp} HP. {ADAS_MOVES}"),
    );
    balls.check_spoken(&[Left], "Left: Core Dump, metal, power 100, hits 85%, Hurts user");
    balls.check_spoken(&[Up, A], "Ada Loopwright used Recurse. Top marks!");
    assert!(balls.fight(Up));
    assert_eq!(balls.spoken(), "YOU WIN! The Postdoc awaits.");
}

#[test]
fn two_balls_are_spoken_in_turn_and_a_secret_move_is_not() {
    let offering = "Player 1: Broadcast: Offering a game. Your friend chooses Listen.";
    for way in [Up, Left, Right, Down] {
        let mut balls = with_ada();
        balls.tap(0, &[Up, A, Down, A]);
        balls.tap(1, &[A]);
        let offer = "Listen: A challenge from: Player 1, 1 of 1";
        assert_eq!(balls.spoken(), format!("{offering}\nPlayer 2: {offer}"));
        balls.tap(1, &[A, A]);
        balls.tap(0, &[A]);
        balls.wait_for_turn(0);
        let waiting = "Locked in. Waiting for the other player.";
        let health = "Ada Loopwright has 108 HP.";
        balls.check_spoken(
            &[way],
            &format!("Player 1: {waiting}\nPlayer 2: Foe set. {health} {health} {ADAS_MOVES}"),
        );
    }
}

#[test]
fn a_countdown_does_not_change_what_is_spoken() {
    let mut balls = with_ada();
    balls.tap(0, &[Up, A, Down, A]);
    let at_first = balls.spoken().to_string();
    balls.wait(300);
    assert!(at_first.starts_with("Player 1: Broadcast"), "{at_first}");
    assert_eq!(balls.spoken(), at_first);
}
