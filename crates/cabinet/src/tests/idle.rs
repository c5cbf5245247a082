//! Tests the attract mode, sleep and the kiosk.

use bevy::window::WindowOccluded;

use super::*;
use crate::base::menu::SETTINGS;
use crate::base::screen::{Asleep, Slide};
use crate::shell::how_to_play::HOW_TO_PLAY;

impl Rig {
    /// Lets `seconds` pass. Returns the card whose demo is showing, and whether the arcade is
    /// asleep.
    fn after_seconds(&mut self, seconds: u32) -> (Option<usize>, bool) {
        self.frames(seconds, 1);
        let world = self.app.world();
        let screen = **world.resource::<State<Screen>>();
        let card = if let Screen::Attract(Slide::Demo(card)) = screen { Some(card) } else { None };
        (card, world.resource::<Asleep>().0)
    }
}

#[test]
fn an_idle_launcher_shows_each_game_once_and_then_sleeps() {
    let mut rig = Rig::new(Launch::launcher());
    let seen = [40, 10, 15, 15, 600].map(|seconds| rig.after_seconds(seconds));
    assert_eq!(
        seen,
        [(None, false), (Some(0), false), (Some(1), false), (None, true), (None, true)]
    );
    rig.type_keys(&[KeyCode::ArrowRight]);
    assert_eq!(rig.after_seconds(50), (Some(1), false));
    rig.type_keys(&[KeyCode::Enter]);
    assert_eq!(rig.after_seconds(1), (None, false));
    assert!(rig.machine().is_none() && rig.save().best_scores.is_empty(), "the key only ends it");
}

#[test]
fn an_abandoned_or_hidden_game_pauses_sleeps_and_does_not_make_the_time_up() {
    let mut rig = Rig::playing();
    assert_eq!((rig.after_seconds(290), rig.menu()), ((None, false), None));
    assert_eq!((rig.after_seconds(20), rig.menu()), ((None, true), Some(PAUSE)));
    for hidden_seconds in [1, 5, 60] {
        let ticks = rig.ticks();
        rig.key(KeyCode::Escape, ButtonState::Pressed);
        rig.key(KeyCode::Escape, ButtonState::Released);
        rig.frames(1, 5);
        for occluded in [true, false] {
            rig.app
                .world_mut()
                .write_message(WindowOccluded { window: Entity::PLACEHOLDER, occluded });
            assert_eq!(rig.after_seconds(if occluded { hidden_seconds } else { 1 }).1, occluded);
        }
        assert_eq!((rig.ticks(), rig.menu()), (ticks + 1, Some(PAUSE)));
    }
}

#[test]
fn a_kiosk_has_no_way_out_and_goes_back_to_its_attract_mode_for_ever() {
    let mut rig = Rig::new(Launch::launcher().with_kiosk(true));
    rig.type_keys(&[KeyCode::F2]);
    assert_eq!(rig.menu(), None);
    rig.open_page(SETTINGS);
    assert_eq!(rig.labels()[2..], ["Controls", "Comfort", "High scores", "Back"]);
    rig.menus().close_all();
    rig.type_keys(&[KeyCode::Enter]);
    rig.after_seconds(125);
    assert!(rig.machine().is_none());
    assert!(matches!(rig.after_seconds(600), (Some(_), false)));
}

#[test]
fn the_how_to_play_card_starts_its_game() {
    let mut rig = Rig::new(Launch::launcher());
    rig.type_keys(&[KeyCode::ArrowRight, KeyCode::F1]);
    assert_eq!(rig.menu(), Some(HOW_TO_PLAY));
    rig.type_keys(&[KeyCode::Enter]);
    assert_eq!((rig.menu(), rig.machine().unwrap().setup().game().id), (None, COUNTER.id));
}
