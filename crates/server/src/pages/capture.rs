//! What a phone asks after it has read a printed card.

use std::sync::Arc;

use arcade_online::protocol::{Location, Reason};
use arcade_profemon::club::{self, Professor, Scan};
use axum::body::Body;
use axum::extract::{Path, State};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::http::{Answer, Failure, read_json};
use super::pictures;
use super::turnstile::Turnstile;
use crate::club::{Club, Desk, Done, refuse};
use crate::database::Queries;
use crate::members::{self, Applicant};
use crate::profemon::{self, Source};
use crate::settings;

const UNKNOWN: &str = "This card's code has been revoked, or is not one of this club's. Ask the owner for a new card.";

/// Does a job with the professor whose printed card has this code.
async fn with_card<T: Send + 'static>(
    turnstile: Turnstile,
    club: &Arc<Club>,
    code: String,
    job: impl FnOnce(&mut Desk, &Professor) -> Done<T> + Send + 'static,
) -> Answer<T> {
    let done = turnstile.work(club, move |desk| {
        let sql = "SELECT card FROM card_codes WHERE code = upper(?)";
        let (card, roster) = (desk.db.one::<(String,)>(sql, [code])?, desk.roster.clone());
        let professor = card.and_then(|(card,)| club::with_card(&roster.roster, &card));
        professor.map(|professor| job(desk, &professor)).transpose()
    });
    done.await?.ok_or_else(|| Failure::not_found(UNKNOWN))
}

/// It changes nothing, since chat apps and cameras fetch links to preview them.
pub(super) async fn show(
    State(club): State<Arc<Club>>,
    Extension(turnstile): Extension<Turnstile>,
    Path(code): Path<String>,
) -> Answer<Json<Value>> {
    let look = with_card(turnstile, &club, code, |desk, professor| {
        let card = json!({
            "club": settings::club_name(desk.db)?,
            "needs_join_code": !settings::get(desk.db, settings::JOIN_CODE)?.is_empty(),
            "name": professor.name,
            "subject": professor.subject,
        });
        Ok((card, professor.portrait.clone()))
    });
    let (mut card, portrait) = look.await?;
    card["portrait"] = pictures::portrait(&portrait)?.into();
    Ok(Json(card))
}

#[derive(Deserialize)]
struct Claim {
    #[serde(flatten)]
    applicant: Applicant,
    location: Option<Location>,
}

pub(super) async fn capture(
    State(club): State<Arc<Club>>,
    Extension(turnstile): Extension<Turnstile>,
    Path(code): Path<String>,
    body: Body,
) -> Answer<Json<Value>> {
    let claim: Claim = read_json(body).await?;
    let capture = with_card(turnstile, &club, code, move |desk, professor| {
        if claim.location.is_some_and(|location| !location.is_on_earth()) {
            return refuse(Reason::Malformed, "That location is not on Earth.");
        }
        let (player, new_token) = members::admit(desk, &claim.applicant)?;
        let scan = profemon::capture(desk, player, professor, Source::Code, claim.location)?;
        Ok(json!({
            "player": desk.name_of(player)?,
            "token": new_token,
            "is_new": matches!(scan, Scan::Captured(_)),
        }))
    });
    capture.await.map(Json)
}
