//! Tests the parts of the sprite editor that need no app: drawing, history and names.

use arcade_cartridge::Cartridge;
use arcade_devices::{Pix, VgaColor};
use bevy::prelude::IVec2;

use super::drawing::{Drawing, Ink};
use super::names;
use crate::base::history::{History, MAX_STEPS};

const WHITE: Ink = Some(VgaColor::WHITE);

/// Makes a drawing from text, with a space between rows and ` | ` between frames.
fn drawing(frames: &str) -> Drawing {
    let rows: Vec<_> = frames.split(' ').take_while(|&row| row != "|").collect();
    let body = frames.replace(' ', "\n").replace('|', "frame");
    let size = format!("size {} {}", rows[0].len(), rows.len());
    Drawing::new(Pix::parse(&format!("{size}\ncolor w 333\ncolor r 300\n{body}")).unwrap())
}

#[track_caller]
fn check(before: &str, change: impl FnOnce(&mut Drawing), after: &str) {
    let mut changed = drawing(before);
    change(&mut changed);
    assert_eq!(changed.pix.to_string(), drawing(after).pix.to_string());
}

#[test]
fn a_line_has_no_gaps_and_may_leave_the_frame() {
    let line = |from: [i32; 2], to: [i32; 2]| {
        move |it: &mut Drawing| it.draw_line(from.into(), to.into(), WHITE)
    };
    check(".... ....", line([0, 0], [3, 1]), "ww.. ..ww");
    check(".... ....", line([90, 1], [-90, 1]), ".... wwww");
    check(".... ....", line([1, 0], [1, 0]), ".w.. ....");
}

#[test]
fn a_fill_stops_at_other_colours_and_at_corners() {
    check("..r .r. r..", |it| it.fill(IVec2::ZERO, WHITE), "wwr wr. r..");
    check("ww", |it| it.fill(IVec2::ZERO, WHITE), "ww");
    check("..", |it| it.fill(IVec2::new(2, 0), WHITE), "..");
}

#[test]
fn only_the_shown_frame_is_mirrored_or_flipped() {
    check("wr .. | wr ..", Drawing::mirror, "rw .. | wr ..");
    check("wr .. | wr ..", Drawing::flip, ".. wr | wr ..");
}

#[test]
fn frames_are_added_moved_and_removed_but_one_always_remains() {
    check("w | r", |it| it.add_frame().unwrap(), "w | . | r");
    check("w | r", |it| it.copy_frame().unwrap(), "w | w | r");
    check("w | r | .", |it| (0..5).for_each(|_| it.move_frame(1)), "r | . | w");
    check("w | r", |it| it.move_frame(-1), "w | r");
    check("w | r", |it| (0..5).for_each(|_| it.remove_frame()), "r");
}

#[test]
fn a_new_size_crops_or_pads_or_cuts() {
    check("wr rw | r. ..", |it| it.resize((3, 1)).unwrap(), "wr. | r..");
    check("wwrr ..wr", |it| it.cut((2, 1)).unwrap(), "ww | rr | .. | wr");
    for size in [(0, 1), (1, 2049)] {
        check("www", |it| assert!(it.resize(size).is_err()), "www");
    }
    for size in [(0, 1), (2, 1)] {
        check("www", |it| assert!(it.cut(size).is_err()), "www");
    }
}

#[test]
fn a_change_after_an_undo_drops_what_could_be_redone() {
    let mut history = History::new(drawing("."));
    history.record(drawing("w"));
    history.undo();
    assert_eq!((history.previous(), history.following()), (None, Some(&drawing("w"))));
    history.record(drawing("r"));
    assert_eq!((history.previous(), history.following()), (Some(&drawing(".")), None));
}

#[test]
fn the_history_is_bounded_and_is_shorter_for_a_huge_picture() {
    let steps_kept = |drawing: &Drawing, changes: usize| {
        let mut history = History::new(drawing.clone());
        (0..changes).for_each(|_| history.record(drawing.clone()));
        let mut steps = 0;
        while history.previous().is_some() {
            history.undo();
            steps += 1;
        }
        steps
    };
    let mut picture = drawing("w");
    assert_eq!(steps_kept(&picture, MAX_STEPS + 5), MAX_STEPS);
    picture.resize((2048, 2048)).unwrap();
    assert_eq!(steps_kept(&picture, 6), 3);
}

#[test]
fn the_usage_line_is_valid_python_whatever_the_file_is_called() {
    assert_eq!(names::usage("art/my-hero.pix", None), "my_hero = Sprite(\"art/my-hero.pix\")");
    assert_eq!(names::usage("1up.png", Some((8, 4))), "sprite_1up = Sprite(\"1up.png\", 8, 4)");
    assert_eq!(names::usage("screen.pix", None), "sprite_screen = Sprite(\"screen.pix\")");
}

#[test]
fn the_code_is_searched_for_a_files_name_and_its_frame_size() {
    let source = "a = Sprite('a.png', 16, height=8)\nb = Sprite(\"b{n}.png\") # 3 4";
    let cartridge = Cartridge::new("game", source);
    let found = ["a.png", "b12.png", "b.png"].map(|name| names::is_in_code(&cartridge, name));
    assert_eq!(found, [true, true, false]);
    let sizes = ["a.png", "b1.png"].map(|name| names::frame_size_in_code(&cartridge, name));
    assert_eq!(sizes, [Some((16, 8)), None]);
}
