use super::*;

fn with_two(seed: u64) -> Balls {
    let mut balls = Balls::new(seed);
    balls.scan(ADA);
    balls.scan(BRUNO);
    balls.tap(0, &[A]);
    balls
}

fn friends(seed: u64) -> Balls {
    let mut balls = with_two(seed);
    balls.pair();
    balls.tap(0, &[A]);
    balls.tap(1, &[Right, A]);
    balls.wait_for_turn(0);
    balls
}

#[test]
fn each_opponent_opens_the_next_up_to_the_provost() {
    let mut balls = with_two(3);
    balls.tap(0, &[Up, A, A, Down, A]);
    assert!(balls.shows(0, "Beat the opponent before this one"));
    balls.tap(0, &[A, Up, A]);
    let mut last_foe = Value::Null;
    for attempt in 0..40 {
        balls.tap(0, &[A, A, A]);
        balls.tap(0, if attempt == 0 { &[Right, A] } else { &[A] });
        last_foe = balls.state(0)["battle"]["opponent"].take();
        let beaten = balls.machine.summary()["beaten"].as_u64().unwrap();
        let won = balls.fight(Up);
        assert_eq!(balls.machine.summary()["beaten"], beaten + u64::from(won));
        if balls.shows(0, "TENURE!") {
            break;
        }
        balls.tap(0, &[A]);
    }
    assert_eq!((last_foe, &balls.machine.summary()["beaten"]), (json!("The Provost"), &json!(4)));
}

#[test]
fn an_offer_lasts_ten_seconds() {
    let mut balls = with_two(0);
    balls.tap(0, &[Up, A, Down, A]);
    balls.tap(1, &[A]);
    balls.wait(596);
    assert!(balls.screen(0) == "broadcast" && balls.shows(1, "Player 1"));
    balls.wait(1);
    assert!(balls.shows(0, "Nobody took your offer") && balls.shows(1, "No offers yet"));
}

#[test]
fn leaving_the_selection_tells_the_other_and_playing_alone_puts_their_ball_away() {
    let mut balls = with_two(0);
    balls.pair();
    balls.tap(0, &[Down]);
    assert!(balls.shows(1, "The other player left"));
    balls.tap(0, &[A]);
    assert_eq!((balls.machine.caption().players, balls.display(1).is_in_use()), (1, false));
}

#[test]
fn nothing_seen_or_heard_tells_which_move_a_friend_picked() {
    let evidence = [Up, Left, Right, Down].map(|way| {
        let mut balls = friends(0);
        let watch = |tick| {
            balls.hold(0, if tick < 40 { std::slice::from_ref(&way) } else { &[] }, 1);
            assert!(balls.machine.caption().hides_buttons && balls.shows(0, "Locked in"));
            let pitches = [0, 1].map(|seat| balls.machine.devices(seat).tone().pitch_hz());
            assert_eq!(pitches, [0, 0]);
            ([0, 1].map(|seat| balls.display(seat).pixel_hash()), balls.machine.summary())
        };
        (0..60).map(watch).collect::<Vec<_>>()
    });
    assert!(evidence.iter().all(|seen| *seen == evidence[0]));
}

#[test]
fn two_friends_see_one_battle_each_from_their_own_side() {
    let mut balls = friends(2);
    balls.tap(1, &[Left]);
    balls.tap(0, &[Left]);
    assert!(
        balls.shows(0, "Ada Loopwright used Core Dump")
            && balls.shows(1, "Ada Loopwright used Core Dump")
    );
    while balls.wait_for_turn(0) {
        let [first, second] = [0, 1].map(|seat| balls.state(seat)["battle"].take());
        assert_eq!(
            (&first["player_hp"], &first["opponent"]),
            (&second["opponent_hp"], &second["player"])
        );
        assert_eq!(first["opponent_hp"], second["player_hp"]);
        [0, 1].into_iter().for_each(|seat| balls.tap(seat, &[Left]));
    }
    assert_ne!(balls.shows(0, "YOU WIN"), balls.shows(1, "YOU WIN"));
    assert_ne!(balls.shows(0, "YOU LOSE"), balls.shows(1, "YOU LOSE"));
}

#[test]
fn a_hit_flies_and_sounds_and_then_the_red_bar_drains() {
    let mut balls = friends(2);
    [0, 1].into_iter().for_each(|seat| balls.tap(seat, &[Left]));
    let (mut widths, mut pictures, mut pitches) = (vec![], vec![], vec![]);
    for _ in 0..90 {
        balls.wait(1);
        let foes_bar = &balls.display(0).pixels()[27 * 160..][..90];
        widths.push(foes_bar[14..].iter().filter(|&&pixel| pixel == 0b11).count());
        pictures.push(balls.display(0).pixel_hash());
        pitches.push(balls.machine.devices(0).tone().pitch_hz());
    }
    widths.dedup();
    pictures.dedup();
    pitches.dedup();
    assert!(widths[0] == 68 && widths.len() > 8 && widths.is_sorted_by(|a, b| a > b), "{widths:?}");
    assert!(pictures.len() > 40 && pitches.len() > 8);
}

#[test]
fn an_offer_cancelled_as_it_is_taken_leaves_nobody_in_a_game() {
    let mut balls = with_two(0);
    balls.tap(0, &[Up, A, Down, Down, A]);
    balls.tap(1, &[A]);
    let mut both = TickInput::holding([A]);
    both.seats[1] = both.seats[0];
    balls.step(&both);
    assert_eq!([balls.screen(0), balls.screen(1)], ["notice", "battle-menu"]);
}
