use super::*;

#[test]
fn records_go_by_level_then_time_and_an_equal_result_breaks_none() {
    let mut simon = Simon::new(0);
    let games = [
        (0, 0, false),
        (2, 50, true),
        (2, 50, false),
        (2, 51, false),
        (1, 0, false),
        (2, 49, true),
        (3, 3000, true),
        (2, 0, false),
    ];
    for (level, dawdle, is_record) in games {
        simon.reach(level, dawdle);
        assert_eq!(simon.stay_quiet(), is_record, "level {level} after {dawdle}");
    }
    let board = simon.machine.scoreboard().unwrap();
    let places: Vec<_> = board.ranking.iter().map(|row| format!("{}:{}", row[0], row[2])).collect();
    assert_eq!(places, ["1:3", "2:2", "3:2", "4:2", "4:2", "6:2", "7:1", "8:0"]);
    let levels = board.history.iter().map(|&(.., level)| level as usize);
    assert!(levels.eq(games.map(|(level, ..)| level)));
}

#[test]
fn saved_results_come_back_with_their_time_and_keep_their_record() {
    let mut first = Simon::new(0);
    first.event(InputEvent::Time("2026-12-25T23:59:58+01:00".parse().unwrap()));
    first.reach(2, 10);
    first.stay_quiet();
    let mut second = Simon::with(9, &[("results", &first.log.join("\n"))]);
    assert_eq!(second.machine.scoreboard(), first.machine.scoreboard());
    assert_eq!(second.machine.scoreboard().unwrap().ranking[0][5], "2026-12-26 00:00");
    second.reach(2, 10);
    assert!(!second.stay_quiet());
}

#[test]
fn the_first_formats_sample_exports_with_the_originals_code_which_does_not_rank() {
    let simon = Simon::with(0, &[("results", include_str!("../../samples/results-v1.log"))]);
    assert_eq!(
        String::from_utf8(simon.machine.export("scores").unwrap()).unwrap(),
        "time,player,level,seconds,rank,code,mode,sequence,scream,voice\n\
         2026-12-24T09:00:00+01:00,2,7,45.50,2,207045,duel,growing,50,microphone\n\
         2026-12-24T09:00:07+01:00,1,7,52.00,3,107052,duel,growing,,\n\
         ,1,10,1200.01,1,110999,solo,fresh,100,buttons\n"
    );
}
