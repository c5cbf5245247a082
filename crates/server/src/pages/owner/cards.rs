//! The printed cards, whose codes stand in for UIDs and can be revoked.

use std::sync::Arc;

use arcade_profemon::club::{Professor, professors, with_card};
use serde_json::{Value, json};
use url::Url;

use crate::club::{Club, Desk, Done, deny};
use crate::database::Queries;
use crate::pages::http::{Answer, aside};
use crate::pages::pictures;
use crate::secrets;

/// A card that has no code is given one.
pub(super) async fn sheet(club: &Arc<Club>, home: Url) -> Answer<Value> {
    let issue = club.work(|desk| {
        follow_respelt_cards(desk)?;
        let codes = professors(&desk.roster.roster).map(|professor| code_of(desk, &professor.card));
        Ok((codes.collect::<Done<Vec<_>>>()?, desk.roster.clone()))
    });
    let (codes, roster) = issue.await?;
    aside(move || {
        let card = |(professor, code): (Professor, String)| {
            let link = format!("{home}card?code={code}");
            Ok(json!({
                "name": professor.name,
                "subject": professor.subject,
                "portrait": pictures::portrait(professor.portrait)?,
                "code": code,
                "qr_code": pictures::qr_code(&link)?,
                "link": link,
            }))
        };
        let cards = professors(&roster.roster).zip(codes).map(card).collect::<Answer<Value>>()?;
        Ok(json!({ "cards": cards }))
    })
    .await
}

/// A new roster may write a card without its leading zeros. Its printed code stays the same.
fn follow_respelt_cards(desk: &Desk) -> Done {
    for (card,) in desk.db.all::<(String,)>("SELECT card FROM card_codes", [])? {
        if let Some(owner) =
            with_card(&desk.roster.roster, &card).filter(|owner| owner.card != card)
        {
            desk.db.run(
                "UPDATE OR REPLACE card_codes SET card = ? WHERE card = ?",
                [owner.card, card],
            )?;
        }
    }
    Ok(())
}

fn code_of(desk: &Desk, card: &str) -> Done<String> {
    if let Some((code,)) = desk.db.one("SELECT code FROM card_codes WHERE card = ?", [card])? {
        return Ok(code);
    }
    let code = secrets::token().replace('-', "");
    desk.db.run("INSERT INTO card_codes VALUES (?, ?)", [card, &code])?;
    Ok(code)
}

pub(super) fn revoke(desk: &mut Desk, code: &str) -> Done {
    match desk.db.run("DELETE FROM card_codes WHERE code = upper(?)", [code])? {
        0 => deny("No card has that code. It may have been revoked already."),
        _ => Ok(()),
    }
}

/// Those of earlier rosters too, which would work again if their roster came back.
pub(super) fn revoke_all(desk: &mut Desk) -> Done {
    Ok(desk.db.run("DELETE FROM card_codes", []).map(drop)?)
}
