use super::*;

#[test]
fn unknown_names_get_the_nearest_valid_one() {
    let desk = Desk::new();
    desk.check_refused("run t3/tictac --ticks 1", &["unknown game", "\"t3/tic-tac\""]);
    desk.check_refused("play dice", &["unknown game", "\"t3/dice\""]);
    desk.check_refused(
        "run t3 --ticks 1 --set computr=classic",
        &["unknown setting", "\"computer\""],
    );
    desk.check_refused("run t3 --ticks 1 --set computer=unbetable", &["\"unbeatable\""]);
    desk.check_refused(
        "run t3/dice --ticks 1 --set sides=20",
        &["unknown setting \"sides\" for t3/dice"],
    );
    desk.check_refused("run t3 --ticks 1 --set computer", &["KEY=VALUE"]);
    desk.check_refused("run t3", &["--ticks"]);
}

#[test]
fn a_bad_inputs_file_is_named_with_its_line() {
    let desk = Desk::new();
    desk.write("keys.txt", "# go\n1 a down\n2 rigth down\n");
    desk.check_refused("run t3 --ticks 1 --inputs keys.txt", &["keys.txt", "line 3", "\"right\""]);
    desk.check_refused("run t3 --ticks 1 --inputs absent.txt", &["cannot read absent.txt"]);
    fs::File::create(desk.path("huge")).unwrap().set_len(40 << 20).unwrap();
    desk.check_refused("run t3 --ticks 1 --inputs huge", &["limit of 32 MiB"]);
    desk.check_refused("run huge", &["limit of 32 MiB"]);
}

#[test]
fn a_cut_off_edited_or_misused_replay_is_refused() {
    let desk = Desk::new();
    desk.run("run t3 --ticks 50 --seed 1 --record whole.replay");
    let text = fs::read_to_string(desk.path("whole.replay")).unwrap();
    desk.write("cut.replay", &text[..text.len() / 2]);
    desk.write("edited.replay", text.replace("seed: 1", "seed: 2"));
    desk.check_refused("run cut.replay", &["cut.replay", "cut off at line"]);
    desk.check_refused("play cut.replay", &["cut off at line"]);
    desk.check_refused("run edited.replay", &["digest does not match"]);
    desk.check_refused("run edited.replay --ticks 1", &["digest does not match"]);
    desk.check_refused("run absent.replay", &["cannot read absent.replay"]);
    desk.check_refused("run whole.replay --seed 2", &["--seed"]);
    desk.check_refused("run whole.replay --inputs keys", &["--inputs"]);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_run() {
    let desk = Desk::new();
    desk.write("old.png", "kept");
    for flag in ["--screenshot", "--record", "--wav"] {
        desk.check_refused(
            &format!("run t3 --ticks 2000000 {flag} absent/out"),
            &["cannot write absent/out"],
        );
    }
    desk.check_refused("run t3 --ticks 4000000000 --screenshot old.png --wav a.wav", &["12 hours"]);
    desk.check_refused("run t3 --ticks 4000000000 --record a.replay", &["24 hours"]);
    assert_eq!(fs::read_to_string(desk.path("old.png")).unwrap(), "kept");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_is_refused_with_advice() {
    Desk::new().check_refused("play t3", &["needs a display", "arcade run"]);
}
