//! Battles to watch, and a player's history.

use arcade_online::protocol::PlayerId;
use arcade_profemon::club::{self, Offer, Opponent, Refusal, Reply};

use super::{Bout, switch_off_radio, tell, turn_down};
use crate::club::{Desk, Done};
use crate::database::Queries;

fn open_battles(desk: &Desk) -> Done<Reply> {
    let rows = desk.db.all(
        "SELECT b.id, a.name || ' v ' || z.name FROM battles b
         JOIN players a ON a.id = player0 JOIN players z ON z.id = player1
         WHERE ended_at IS NULL AND professor0 IS NOT NULL AND professor1 IS NOT NULL ORDER BY b.id LIMIT 100",
        [],
    )?;
    Ok(Reply::Battles(rows.into_iter().map(|(id, name)| Offer { id, name }).collect()))
}

pub(super) fn browse(desk: &mut Desk, player: PlayerId) -> Done {
    switch_off_radio(desk, player)?;
    desk.radio.browsers.insert(player);
    tell(desk, player, &open_battles(desk)?);
    Ok(())
}

pub(super) fn refresh(desk: &mut Desk) -> Done {
    if std::mem::take(&mut desk.radio.is_list_stale) && !desk.radio.browsers.is_empty() {
        let battles = open_battles(desk)?;
        desk.radio.browsers.clone().into_iter().for_each(|player| tell(desk, player, &battles));
    }
    Ok(())
}

pub(super) fn watch(desk: &mut Desk, player: PlayerId, game: u32) -> Done {
    switch_off_radio(desk, player)?;
    // Before the battle begins, a spectator could pass one side's choice to the other.
    let Some(bout @ Bout { players: [Some(first), Some(second)], duel: Some(_), .. }) =
        Bout::open(desk, game)?
    else {
        return turn_down(desk, player, Refusal::BattleOver);
    };
    desk.radio.spectators.insert(player, game);
    let opponent = Opponent::Watched { names: [desk.name_of(first)?, desk.name_of(second)?] };
    bout.tell_standing(desk, player, 0, opponent);
    Ok(())
}

pub(super) fn tell_history(desk: &mut Desk, player: PlayerId) -> Done {
    let rows = desk.db.all::<(_, bool, Option<String>, Option<u32>)>(
        "SELECT b.id, won, name, rung FROM (
             SELECT id, winner = 0 AS won, player1 AS other, rung FROM battles WHERE player0 = ?1 AND winner IS NOT NULL
             UNION ALL
             SELECT id, winner = 1, player0, rung FROM battles WHERE player1 = ?1 AND winner IS NOT NULL
             ORDER BY id DESC LIMIT 50
         ) b LEFT JOIN players p ON p.id = other ORDER BY b.id DESC",
        [player],
    )?;
    let row = |(id, won, name, rung): (_, _, Option<String>, Option<u32>)| {
        let name = name
            .as_deref()
            .or(rung.map(|rung| club::rung_name(rung as usize)))
            .unwrap_or("someone who left");
        Offer { id, name: format!("{} {name}", if won { "Beat" } else { "Lost to" }) }
    };
    tell(desk, player, &Reply::History(rows.into_iter().map(row).collect()));
    Ok(())
}
