//! Checks that ticks do not allocate, and that loading does so in measure. It is a separate test
//! program, because counting replaces the global allocator.

#[path = "support/field.rs"]
mod field;

use arcade_machine::{FileBundle, Machine, Setup};
use field::{field, romp};

#[test]
fn after_warming_up_a_tick_with_shots_and_enemies_allocates_nothing() {
    let mut machine = Machine::new(field(60, 12, 20));
    // Warm up first, since storage grows until it has held the largest number of shots.
    (0..9000).for_each(|tick| machine.step(&romp(tick)));
    let (mut allocations, mut ticks_with_shots) = (0, 0);
    for input in (9000..12_000).map(romp) {
        allocations += allocation_counter::measure(|| machine.step(&input)).count_total;
        let shots = machine.summary()["players"][0]["shots"].as_array().unwrap().len();
        ticks_with_shots += usize::from(shots > 0);
    }
    assert!(ticks_with_shots > 1000, "{ticks_with_shots}");
    assert_eq!(allocations, 0);
}

#[test]
fn a_long_text_in_a_legend_is_not_copied_for_each_tile_that_uses_it() {
    for kind in ["torch", "info/text"] {
        let entry = format!("(kind: {kind:?}, text: {:?})", "a".repeat(1 << 20));
        let row = "x".repeat(2000);
        let text = format!("(version: 1, legend: {{'x': {entry}}}, rows: [\"{row}@\"])");
        let mut setup = Setup::for_level(arcade_loser_corps::GAMES[0], &text).unwrap();
        let bytes =
            allocation_counter::measure(|| _ = setup.load(&FileBundle::default())).bytes_total;
        assert!(bytes < 100 << 20, "{bytes} for {kind}");
    }
}
