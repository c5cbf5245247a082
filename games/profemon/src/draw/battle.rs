//! A battle.

use arcade_devices::{PixelRect, TICKS_PER_SECOND, VgaColor};

use super::collection::move_line;
use super::pen::*;
use super::{HEIGHT, WIDTH, words};
use crate::art::{ART, Mark};
use crate::ball::{ENTRANCE_TICKS, Fight, IMPACT_TICK, Stage, Way};
use crate::referee::{Beat, FINAL_RUNG, Opponent};
use crate::roster::{Directory, Profile};
use crate::rules::{Condition, Effect, Happening, Impact, Matchup, Move, OVERTIME_AFTER};

/// The top left of each portrait. In this pair and those below, the player comes first.
const PORTRAITS: [(i32, i32); 2] = [(2, 40), (110, 2)];
const PLATES: [PixelRect; 2] = [PixelRect::new(53, 53, 106, 34), PixelRect::new(1, 1, 106, 34)];
/// The direction along x in which each side faces its opponent.
const FORWARD: [i32; 2] = [1, -1];
const BOX_TOP: i32 = 88;
const SHOCK_TICKS: u32 = 18;
pub(super) const FORFEIT_QUESTION: &str = "Give this battle up?";
pub(super) const FORFEIT_ROWS: [&str; 2] = ["Fight on", "Forfeit"];
pub(super) const LOCKED_IN: &str = "Locked in. Waiting for the other player.";

pub(super) fn fight(pen: &mut Pen, fight: &Fight, directory: &Directory, ticks_left: Option<u32>) {
    let profiles = fight.profiles(directory);
    pen.sprite(&ART.hall, 0, 0, 0);
    for side in [1, 0] {
        fighter(pen, fight, profiles[side], side);
        plate(pen, fight, profiles, side);
    }
    if let Stage::Watching(beat) = &fight.stage {
        flourish(pen, beat, profiles[beat.side], fight.age);
    }
    pen.fill(0, BOX_TOP, WIDTH, HEIGHT - BOX_TOP, BLACK);
    if let Some(is_sure) = fight.forfeit {
        pen.centered(FORFEIT_QUESTION, BOX_TOP + 2, WHITE);
        for (row, (text, is_chosen)) in (0..).zip(FORFEIT_ROWS.into_iter().zip([!is_sure, is_sure]))
        {
            pen.row(
                PixelRect::new(40, BOX_TOP + 13 + 13 * row, 80, 13),
                text,
                16,
                is_chosen,
                WHITE,
            );
        }
        return;
    }
    match &fight.stage {
        Stage::Entrance => {
            pen.paragraph(&entrance_words(fight, profiles[1]), BOX_TOP + 6, 3, WHITE)
        }
        Stage::Picking { pointed } => moves(pen, profiles, *pointed),
        Stage::Waiting => match &fight.opponent {
            Opponent::Computer { .. } => {}
            Opponent::Watched { names } => {
                pen.paragraph(&choosing_words(names), BOX_TOP + 6, 3, SKY)
            }
            _ => pen.paragraph(LOCKED_IN, BOX_TOP + 11, 2, GREEN),
        },
        Stage::Watching(beat) => {
            let (text, sequel) = words::beat(beat, profiles[beat.side]);
            pen.paragraph(&text, BOX_TOP + 1, 3, WHITE);
            pen.centered(
                if fight.age >= beat.lands_at() { sequel } else { "" },
                BOX_TOP + 31,
                GOLD,
            );
        }
    }
    if matches!(fight.stage, Stage::Picking { .. }) {
        pen.centered(&turn_note(fight), if ticks_left.is_some() { 36 } else { 40 }, SKY);
    }
    if let (Some(ticks), Stage::Picking { .. } | Stage::Waiting) = (ticks_left, &fight.stage) {
        let seconds = ticks.div_ceil(TICKS_PER_SECOND);
        pen.centered(&format!("{seconds} s"), 44, if seconds <= 10 { ROSE } else { WHITE });
    }
}

pub(super) fn entrance_words(fight: &Fight, foe: &Profile) -> String {
    let opponent = words::opponent_name(&fight.opponent);
    let foe = &foe.name;
    match fight.opponent {
        Opponent::Computer { rung: FINAL_RUNG } => format!("{foe} will see you now."),
        _ => format!("{opponent} calls on {foe}!"),
    }
}

pub(super) fn choosing_words([near, far]: &[String; 2]) -> String {
    format!("{near} and {far} are choosing.")
}

pub(super) fn turn_note(fight: &Fight) -> String {
    match fight.turn {
        _ if fight.has_opponent_moved => "Foe set".into(),
        turn if turn > OVERTIME_AFTER => "Overtime".into(),
        turn => format!("Turn {turn}"),
    }
}

/// Returns the word for how a move's type fares against `foe`, and the word's colour. The word is
/// empty if the type makes no difference.
pub(super) fn matchup(details: &Move, foe: &Profile) -> (&'static str, VgaColor) {
    match details.element.against(foe.build.element) {
        Matchup::Strong if details.power > 0 => ("Strong", GREEN),
        Matchup::Weak if details.power > 0 => ("Weak", ROSE),
        _ => ("", WHITE),
    }
}

/// Returns the side that a beat hurts, if it hurts one.
fn victim(beat: &Beat) -> Option<usize> {
    match beat.happening {
        Happening::Used { impact: Impact::Hit(_), .. } | Happening::HitAgain { .. } => {
            Some(1 - beat.side)
        }
        Happening::Suffered(Condition::Confused | Condition::Stressed)
        | Happening::Recoiled
        | Happening::Overtime => Some(beat.side),
        _ => None,
    }
}

/// Returns a portrait's offset from its usual place, and the colour to fill it with if it is
/// flashing.
fn pose(fight: &Fight, side: usize) -> ((i32, i32), Option<VgaColor>) {
    let age = fight.age as i32;
    let forward = FORWARD[side];
    // Rises from 0 to `reach` and falls back, over twice that many ticks.
    let swing = |since: i32, reach: i32| (reach - (since - reach).abs()).max(0);
    match &fight.stage {
        Stage::Entrance => (
            (-forward * (60 - 3 * age).max(0), 0),
            (fight.age < ENTRANCE_TICKS / 3).then_some(BLACK),
        ),
        Stage::Watching(beat) => {
            let since_impact =
                fight.age.checked_sub(beat.lands_at()).filter(|&since| since < SHOCK_TICKS);
            match (beat.happening, since_impact) {
                (Happening::Fainted, _) if beat.side == side => {
                    ((0, (2 * age).min(PORTRAIT)), None)
                }
                (_, Some(since)) if victim(beat) == Some(side) => {
                    ((if since / 2 % 2 == 0 { 2 } else { -2 }, 0), (since < 4).then_some(WHITE))
                }
                (Happening::Used { impact: Impact::Missed, .. }, _) if beat.side != side => {
                    ((0, 2 * swing(age - IMPACT_TICK as i32 + 10, 12)), None)
                }
                _ if beat.side == side && beat.thrown_slot().is_some() => {
                    ((forward * swing(age, 6), 0), None)
                }
                _ => ((0, 0), None),
            }
        }
        _ => ((0, 0), None),
    }
}

pub(super) fn condition_mark(condition: Condition, age: u32) -> usize {
    let first = match condition {
        Condition::Confused => Mark::Confused,
        Condition::Dozing => Mark::Dozing,
        Condition::Stressed => Mark::Stressed,
    };
    first as usize + age as usize / 20 % 2
}

fn fighter(pen: &mut Pen, fight: &Fight, profile: &Profile, side: usize) {
    let (x, y) = PORTRAITS[side];
    let ((dx, dy), flash) = pose(fight, side);
    let state = fight.fighters[side];
    // Clip at the desk, so that a fighter who ducks or faints sinks behind it.
    pen.0.clip(PixelRect::new(0, 0, WIDTH, y + PORTRAIT));
    pen.portrait(profile, x + dx, y + dy, flash);
    pen.0.clip(pen.0.bounds());
    if state.hp == 0 {
        return;
    }
    if let Some((condition, _)) = state.condition {
        pen.sprite(&ART.marks, condition_mark(condition, fight.age), x + 32, y - 2);
    }
    let shifts = [
        (state.stages.iter().any(|&it| it > 0), Mark::Up),
        (state.stages.iter().any(|&it| it < 0), Mark::Down),
    ];
    for ((_, mark), place) in shifts.into_iter().filter(|&(is_shown, _)| is_shown).zip(0..) {
        pen.mark(mark, x - 3 + place * 12, y + 32);
    }
}

/// Draws one side's panel: its HP bar, and its name or the details of the move pointed at.
fn plate(pen: &mut Pen, fight: &Fight, profiles: [&Profile; 2], side: usize) {
    let area = PLATES[side];
    let profile = profiles[side];
    pen.panel(area, NAVY, SKY);
    if let (0, &Stage::Picking { pointed: Some(slot) }) = (side, &fight.stage) {
        let details = &profile.build.moves[slot];
        let (verdict, color) = matchup(details, profiles[1]);
        pen.text(
            format_args!("Hits {}", words::percent(details.hit_rate)),
            area.x + 2,
            area.y + 3,
            GOLD,
        );
        pen.text_to(verdict, area.right() - 2, area.y + 3, color);
        pen.text(words::effect(details), area.x + 2, area.y + 12, GOLD);
    } else {
        pen.label(&profile.name, area.x + 2, area.y + 3, WHITE);
    }
    let bar = PixelRect::new(area.x + 13, area.y + 23, 70, 7);
    let hp = fight.shown_hp[side];
    pen.type_icon(profile.build.element, area.x + 3, area.y + 22);
    pen.panel(bar, BLACK, WHITE);
    let filled = (u32::from(hp) * (bar.width as u32 - 2)).div_ceil(profile.build.hp.into());
    pen.fill(bar.x + 1, bar.y + 1, filled as i32, bar.height - 2, RED);
    pen.text_to(&hp.to_string(), area.right() - 2, area.y + 23, WHITE);
}

fn moves(pen: &mut Pen, [own, foe]: [&Profile; 2], pointed: Option<usize>) {
    for (slot, way) in Way::ALL.into_iter().enumerate() {
        let y = BOX_TOP + slot as i32 * LINE;
        if pointed == Some(slot) {
            pen.fill(0, y, WIDTH, LINE, BLUE);
        }
        pen.text(way.arrow(), 1, y + 1, GOLD);
        move_line(pen, own, slot, (8, y + 1), Some(foe.build.element));
    }
}

/// Draws a beat's animation: a move's particles in flight and on impact, or the symbols for a stat
/// change, healing or recovery.
fn flourish(pen: &mut Pen, beat: &Beat, subject: &Profile, age: u32) {
    let middle = |side: usize| (PORTRAITS[side].0 + 16, PORTRAITS[side].1 + 16);
    let from = middle(beat.side);
    let age = age as i32;
    let Some(slot) = beat.thrown_slot() else {
        let (mark, rise) = match beat.happening {
            Happening::Shifted(_, 1..) => (Mark::Up, 1),
            Happening::Shifted(..) => (Mark::Down, -1),
            Happening::Healed => (Mark::Heal, 1),
            Happening::Recovered(_) => (Mark::Sparkle, 1),
            _ => return,
        };
        for (dx, lag) in [(-14, 0), (0, 10), (14, 5)]
            .into_iter()
            .filter(|(_, lag)| (0..32).contains(&(age - lag)))
        {
            pen.mark(mark, from.0 + dx, from.1 + rise * (16 - (age - lag)));
        }
        return;
    };
    let details = subject.build.moves[slot];
    let is_for_self =
        details.power == 0 && matches!(details.effect, Some(Effect::Heal | Effect::Shift(_, 1..)));
    let is_miss = matches!(beat.happening, Happening::Used { impact: Impact::Missed, .. });
    let first_frame = details.element as usize * 3;
    let flight = IMPACT_TICK as i32 - 10;
    for ((dx, dy), lag) in [((0, -10), 10), ((-11, 7), 13), ((11, 4), 16)] {
        let (start, end) = match is_for_self {
            true => ((from.0 + 3 * dx, from.1 + 3 * dy), (from.0 + dx, from.1 + dy)),
            false => (
                from,
                (
                    middle(1 - beat.side).0 + dx,
                    middle(1 - beat.side).1 + dy - 10 * i32::from(is_miss),
                ),
            ),
        };
        let flown = age - lag;
        let (frame, travelled) = match flown - flight {
            _ if flown < 0 => continue,
            ..0 => (0, flown),
            0..20 if is_miss => (0, flown),
            0..8 => (1, flight),
            8..16 => (2, flight),
            _ => continue,
        };
        let along = |start: i32, end: i32| start + (end - start) * travelled / flight;
        pen.sprite(&ART.bursts, first_frame + frame, along(start.0, end.0), along(start.1, end.1));
    }
}
