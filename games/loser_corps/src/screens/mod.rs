//! The screens around play, and how buttons move between them.

mod menus;

use arcade_devices::{Button, Buttons};
use arcade_machine::prelude::*;
use serde::{Deserialize, Serialize};

use crate::pack::Pack;
use crate::play::{Champion, LevelEntry, Stage};
use crate::progress::{Progress, Record};
use crate::sound::{Effect, Jukebox, Tune};
use crate::{TickSystems, options, progress};
pub(crate) use menus::{Choice, Menu, Shelf};

/// How long buttons are ignored after a finish, so that a player who is still pressing them does
/// not skip the result.
const RESULT_HOLD_TICKS: u32 = 45;

#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Screen {
    /// A menu, and the index of its chosen line.
    Menu(Menu, usize),
    Playing,
    /// Play has just ended. The result follows within the same tick.
    Finishing,
    Result {
        age: u32,
        is_best: bool,
    },
    Ending {
        age: u32,
    },
}

impl Screen {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Menu(Menu::Title, _) => "title",
            Self::Menu(Menu::Levels(_), _) => "levels",
            Self::Menu(Menu::Pause, _) => "paused",
            Self::Playing => "playing",
            Self::Finishing | Self::Result { .. } => "result",
            Self::Ending { .. } => "ending",
        }
    }

    pub(crate) fn shows_level(self) -> bool {
        !matches!(self, Self::Menu(Menu::Title | Menu::Levels(_), _) | Self::Ending { .. })
    }
}

pub(super) fn plugin(app: &mut App) {
    let has_map = app.world().resource::<Pack>().chosen.is_some();
    app.insert_state_resource(if has_map { Screen::Playing } else { Screen::Menu(Menu::Title, 0) })
        .add_systems(
            Tick,
            (progress::follow_save, options::follow_save, navigate, clear_level)
                .chain()
                .in_set(TickSystems::Menus),
        )
        .add_systems(
            Tick,
            (show_result, choose_tune).chain().after(TickSystems::Play).before(TickSystems::Sound),
        );
}

fn navigate(
    inputs: Res<Inputs>,
    pack: Res<Pack>,
    progress: Res<Progress>,
    setup: Res<Setup>,
    mut screen: ResMut<Screen>,
    mut stage: ResMut<Stage>,
    mut jukebox: ResMut<Jukebox>,
    mut requests: ResMut<Requests>,
) {
    let pressed =
        (0..stage.players).fold(Buttons::default(), |all, seat| all.union(inputs.pressed(seat)));
    let is_accepted = pressed.contains(Button::A) || pressed.contains(Button::Start);
    *screen = match *screen {
        Screen::Playing if pressed.contains(Button::Start) => Screen::Menu(Menu::Pause, 0),
        Screen::Menu(menu, line) => {
            menu.answer(line, pressed, &pack, &progress, &mut stage, &mut jukebox, &mut requests)
        }
        Screen::Result { age, .. } if age >= RESULT_HOLD_TICKS && is_accepted => {
            move_on(&pack, &mut stage)
        }
        Screen::Result { age, .. } if age >= RESULT_HOLD_TICKS && pressed.contains(Button::B) => {
            Screen::Menu(Menu::Title, 0)
        }
        Screen::Result { age, is_best } => Screen::Result { age: age.saturating_add(1), is_best },
        Screen::Ending { age } if age >= 4 * RESULT_HOLD_TICKS && is_accepted => {
            Screen::Menu(Menu::Title, 0)
        }
        Screen::Ending { age } => Screen::Ending { age: age.saturating_add(1) },
        other => other,
    };
    if matches!(*screen, Screen::Menu(Menu::Title, _)) && setup.rules_version() >= 2 {
        stage.players = stage.chosen_players;
        stage.bots = 0;
    }
}

/// Leaves the result screen. The campaign goes on to its next level or its ending, and anything
/// else is played again.
fn move_on(pack: &Pack, stage: &mut Stage) -> Screen {
    let is_deathmatch = stage.is_deathmatch;
    let campaign = pack.campaign_of(stage.level).filter(|_| !is_deathmatch);
    let level = stage.level + usize::from(campaign.is_some());
    if campaign.is_some_and(|campaign| level == pack.campaign(campaign).end) {
        return Screen::Ending { age: 0 };
    }
    stage.next = Some(LevelEntry::new(level, is_deathmatch).with_bots(stage.bots));
    Screen::Playing
}

fn clear_level(mut commands: Commands, screen: Res<Screen>, entities: Query<Entity, With<Id>>) {
    if !screen.shows_level() {
        entities.iter().for_each(|entity| commands.entity(entity).despawn());
    }
}

fn show_result(
    pack: Res<Pack>,
    stage: Res<Stage>,
    assistance: Res<Assistance>,
    mut screen: ResMut<Screen>,
    mut progress: ResMut<Progress>,
    mut requests: ResMut<Requests>,
    mut jukebox: ResMut<Jukebox>,
) {
    if *screen != Screen::Finishing {
        return;
    }
    let name = &pack.levels[stage.level].name;
    let counts = stage.is_ranked && !stage.is_deathmatch && pack.campaign_of(stage.level).is_some();
    let sets_records = counts && assistance.allows_records();
    let is_best = sets_records && progress.record(name).is_none_or(|best| stage.ticks < best.ticks);
    if counts {
        let run = Record { ticks: stage.ticks, medals: stage.medals };
        progress.add(name, if sets_records { run } else { Record::PASSED }, &mut requests);
    }
    jukebox.play(Effect::Fanfare);
    *screen = Screen::Result { age: 0, is_best };
}

fn choose_tune(
    screen: Res<Screen>,
    pack: Res<Pack>,
    stage: Res<Stage>,
    champions: Query<&Champion>,
    mut jukebox: ResMut<Jukebox>,
) {
    jukebox.set_tune(match *screen {
        Screen::Menu(Menu::Pause, _) | Screen::Finishing | Screen::Result { .. } => None,
        Screen::Menu(..) => Some(Tune::Title),
        Screen::Playing if champions.iter().any(|champion| champion.is_awake) => {
            Some(Tune::Champion)
        }
        Screen::Playing => Some(pack.levels[stage.level].tune),
        Screen::Ending { .. } => Some(Tune::Ending),
    });
}
