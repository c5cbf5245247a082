//! A battle's course: pairing, selection, secret moves, the timer and the end.

use arcade_machine::Chance;
use arcade_online::protocol::{PlayerId, ToPlayer};
use arcade_profemon::club::{self, Duel, Ending, RUNGS, Refusal, Reply, Standing};
use rusqlite::Connection;
use serde_json::json;

use super::{Bout, captures, switch_off_radio, tell, turn_down};
use crate::clock::{Millis, SECOND};
use crate::club::{Desk, Done, deny};
use crate::database::Queries;
use crate::secrets;

/// It includes watching the turn before, and is enough to reload a page in.
const TURN_LASTS: Millis = 60 * SECOND;

/// Lots that have nothing to do with the battle's seed, and so tell nothing of it.
fn lots() -> Chance {
    Chance::new(secrets::seed() as u64)
}

/// Nobody could move while the club was down.
pub(crate) fn restart_timers(db: &Connection, now: Millis) -> rusqlite::Result<()> {
    db.run(
        "UPDATE battles SET deadline = ? WHERE ended_at IS NULL AND deadline IS NOT NULL",
        [now + TURN_LASTS],
    )
    .map(drop)
}

pub(super) fn extend_timers(desk: &Desk, time: Millis) -> Done {
    let sql = "UPDATE battles SET deadline = deadline + ? WHERE ended_at IS NULL AND deadline IS NOT NULL";
    Ok(desk.db.run(sql, [time]).map(drop)?)
}

pub(super) fn challenge(desk: &mut Desk, player: PlayerId, rung: usize) -> Done {
    if rung >= RUNGS || rung > captures::progress(desk, player)?.rungs_won {
        return turn_down(desk, player, Refusal::Locked);
    }
    switch_off_radio(desk, player)?;
    begin(desk, player, None, Some(rung as u32))
}

pub(super) fn begin(
    desk: &mut Desk,
    first: PlayerId,
    second: Option<PlayerId>,
    rung: Option<u32>,
) -> Done {
    desk.db.run(
        "INSERT INTO battles (rules, seed, player0, player1, rung, started_at) VALUES (?, ?, ?, ?, ?, ?)",
        (arcade_profemon::GAMES[0].rules_version, secrets::seed(), first, second, rung, desk.now),
    )?;
    let Some(mut bout) = Bout::of(desk, first)? else { return Ok(()) };
    let opponents = [bout.opponent_of(desk, 0)?, bout.opponent_of(desk, 1)?];
    bout.tell_all(desk, |side| Reply::Paired { game: bout.id, opponent: opponents[side].clone() });
    wind_timer(desk, &mut bout)
}

fn wind_timer(desk: &mut Desk, bout: &mut Bout) -> Done {
    bout.deadline = bout.rung.is_none().then_some(desk.now + TURN_LASTS);
    desk.db.run("UPDATE battles SET deadline = ? WHERE id = ?", (bout.deadline, bout.id))?;
    if let Some(clock) = bout.clock(desk.now) {
        bout.tell_all(desk, |_| clock.clone());
    }
    Ok(())
}

pub(super) fn tell_standing(desk: &mut Desk, player: PlayerId) -> Done {
    let Some(bout) = Bout::of(desk, player)? else {
        let last = desk.db.one::<(_, _, String)>(
            "SELECT id, winner = (player0 IS NOT ?1), ending FROM battles WHERE id IN (
                 (SELECT max(id) FROM battles WHERE player0 = ?1),
                 (SELECT max(id) FROM battles WHERE player1 = ?1)
             ) ORDER BY id DESC",
            [player],
        )?;
        let last = last.and_then(|(id, won, ending)| {
            Some((id, won, serde_json::from_value(json!(ending)).ok()?))
        });
        tell(desk, player, &Reply::Standing(Standing::Free { last }));
        return Ok(());
    };
    let side = bout.side_of(player);
    bout.tell_standing(desk, player, side, bout.opponent_of(desk, side)?);
    Ok(())
}

pub(super) fn choose(desk: &mut Desk, bout: Bout, player: PlayerId, professor: usize) -> Done {
    let side = bout.side_of(player);
    if bout.professors[side].is_some() {
        return deny("You have chosen already.");
    } else if captures::progress(desk, player)?.capture_of(professor).is_none() {
        // The owner may just have stopped counting it, so the ball goes back to choosing.
        turn_down(desk, player, Refusal::NotCaptured)?;
        return tell_standing(desk, player);
    }
    let roster = desk.roster.clone();
    let computers = bout
        .rung
        .map(|rung| (1, Duel::computer_professor(&roster.roster, rung, professor, &mut lots())));
    for (side, number) in [(side, professor)].into_iter().chain(computers) {
        let name = club::professor(&roster.roster, number)
            .map_or(club::rung_name(RUNGS - 1), |professor| professor.name);
        let sql = format!(
            "UPDATE battles SET professor{side} = ?, professor_name{side} = ? WHERE id = ?"
        );
        desk.db.run(&sql, (number as u32, name, bout.id))?;
    }
    let Some(mut bout) = Bout::open(desk, bout.id)? else { return Ok(()) };
    let Some(duel) = &bout.duel else { return Ok(()) };
    bout.tell_all(desk, |side| duel.start_seen_from(side));
    desk.radio.is_list_stale = true;
    wind_timer(desk, &mut bout)
}

pub(super) fn take_move(
    desk: &mut Desk,
    mut bout: Bout,
    player: PlayerId,
    turn: u8,
    slot: usize,
) -> Done {
    let side = bout.side_of(player);
    let computers = match &bout.duel {
        None => return deny("The battle has not begun."),
        Some(duel) if duel.turn() != turn => {
            return deny(format!("This is turn {}, not {turn}.", duel.turn()));
        }
        Some(_) if bout.moves[side].is_some() => {
            return deny("You have moved already on this turn.");
        }
        Some(duel) if !duel.has_move(side, slot) => return deny("There is no such move."),
        Some(duel) => bout.rung.map(|rung| duel.computer_move(rung, &mut lots())),
    };
    keep_move(desk, &mut bout, side, slot, false)?;
    match (computers, bout.players[1 - side]) {
        (Some(slot), _) => keep_move(desk, &mut bout, 1, slot, false)?,
        (None, Some(other)) if bout.moves[1 - side].is_none() => {
            tell(desk, other, &Reply::OpponentMoved)
        }
        _ => {}
    }
    resolve(desk, bout)
}

fn keep_move(desk: &Desk, bout: &mut Bout, side: usize, slot: usize, is_late: bool) -> Done {
    let turn = bout.duel.as_ref().map(Duel::turn);
    desk.db.run(
        "INSERT INTO battle_moves VALUES (?, ?, ?, ?, ?)",
        (bout.id, turn, side as u8, slot as u8, is_late),
    )?;
    bout.moves[side] = Some(slot);
    Ok(())
}

/// Plays the turn, if both moves are in.
fn resolve(desk: &mut Desk, mut bout: Bout) -> Done {
    let (Some(mut duel), [Some(first), Some(second)]) = (bout.duel.take(), bout.moves) else {
        return Ok(());
    };
    duel.play([first, second]);
    bout.tell_all(desk, |side| duel.turn_seen_from(side));
    match duel.winner() {
        Some(winner) => end(desk, &bout, Some(winner), Ending::Fainted),
        None => wind_timer(desk, &mut bout),
    }
}

pub(super) fn forfeit(desk: &mut Desk, bout: &Bout, player: PlayerId) -> Done {
    match bout.duel {
        Some(_) => end(desk, bout, Some(1 - bout.side_of(player)), Ending::Forfeit),
        None => end(desk, bout, None, Ending::Cancelled),
    }
}

fn end(desk: &mut Desk, bout: &Bout, winner: Option<usize>, ending: Ending) -> Done {
    desk.db.run(
        "UPDATE battles SET ended_at = ?, ending = ?, winner = ?, deadline = NULL WHERE id = ?",
        (desk.now, json!(ending).as_str(), winner.map(|side| side as u8), bout.id),
    )?;
    if ending != Ending::Fainted {
        bout.tell_all(desk, |side| Reply::Ended {
            won: winner.map(|winner| winner == side),
            ending,
        });
    }
    desk.radio.spectators.retain(|_, battle| *battle != bout.id);
    desk.radio.is_list_stale = true;
    bout.players[0]
        .filter(|_| bout.rung.is_some())
        .map_or(Ok(()), |player| captures::tell_progress(desk, player))
}

pub(super) fn cancel_all(desk: &mut Desk) -> Done {
    for (id,) in desk.db.all("SELECT id FROM battles WHERE ended_at IS NULL", [])? {
        Bout::open(desk, id)?.map_or(Ok(()), |bout| end(desk, &bout, None, Ending::Cancelled))?;
    }
    Ok(())
}

/// A player who is late has a move drawn for them. Being late twice in a row loses.
pub(super) fn run_timers(desk: &mut Desk) -> Done {
    for (id,) in desk
        .db
        .all("SELECT id FROM battles WHERE ended_at IS NULL AND deadline <= ?", [desk.now])?
    {
        let Some(mut bout) = Bout::open(desk, id)? else { continue };
        match [0, 1]
            .map(|side| bout.duel.is_none() || bout.moves[side].is_none() && bout.were_late[side])
        {
            [true, true] => end(desk, &bout, None, Ending::Cancelled)?,
            [true, false] => end(desk, &bout, Some(1), Ending::Timeout)?,
            [false, true] => end(desk, &bout, Some(0), Ending::Timeout)?,
            [false, false] => {
                for side in 0..2 {
                    let Some(player) = bout.players[side].filter(|_| bout.moves[side].is_none())
                    else {
                        continue;
                    };
                    keep_move(desk, &mut bout, side, lots().below(4) as usize, true)?;
                    let text =
                        "Your time ran out, so a move was drawn for you. Twice in a row loses."
                            .into();
                    desk.tell(player, ToPlayer::News { text });
                }
                resolve(desk, bout)?;
            }
        }
    }
    Ok(())
}
