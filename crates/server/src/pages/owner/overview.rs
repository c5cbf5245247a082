//! All that the owner's page shows.

use arcade_online::protocol::PlayerId;
use arcade_profemon::club::professors;
use axum::Json;
use serde_json::{Value, json};
use url::Url;

use super::Owner;
use crate::clock::{self, Millis};
use crate::club::{Club, Desk, Done};
use crate::database::Queries;
use crate::notify::{self, Channel};
use crate::pages::http::{Answer, aside};
use crate::pages::snapshot;
use crate::settings;

pub(super) async fn overview(Owner(club): Owner) -> Answer<Json<Value>> {
    let mut overview = club.work(|desk| choices(desk)).await?;
    overview["players"] = aside(move || players(&club)).await?;
    Ok(Json(overview))
}

/// The bot's token and the webhook's path are never sent back.
fn choices(desk: &Desk) -> Done<Value> {
    let get = |key| settings::get(desk.db, key);
    let mut telegram = notify::report(desk, Channel::Telegram)?;
    telegram["chat"] = get(settings::TELEGRAM_CHAT)?.into();
    telegram["api"] = get(settings::TELEGRAM_API)?.into();
    telegram["usual_api"] = notify::TELEGRAM_API.into();
    telegram["has_token"] = (!get(settings::TELEGRAM_TOKEN)?.is_empty()).into();
    let mut webhook = notify::report(desk, Channel::Webhook)?;
    webhook["host"] =
        json!(Url::parse(&get(settings::WEBHOOK_URL)?).ok().as_ref().and_then(Url::host_str));
    let zone = settings::time_zone(desk.db)?;
    Ok(json!({
        "name": settings::club_name(desk.db)?,
        "join_code": get(settings::JOIN_CODE)?,
        "time_zone": get(settings::TIME_ZONE)?,
        "effective_time_zone": zone.iana_name(),
        "now": clock::rfc3339(desk.now, &zone),
        "walks_count": settings::walks_count(desk.db)?,
        "roster": {
            "file": desk.roster.file_name(),
            "professors": professors(&desk.roster.roster).count(),
            "unreadable_names": desk.roster.unreadable_names,
            "max_bytes": super::roster::MAX_UPLOAD_BYTES,
        },
        "telegram": telegram,
        "webhook": webhook,
    }))
}

fn players(club: &Club) -> Answer<Value> {
    let (rows, zone) = snapshot::read(club, |db| {
        let rows = db.all::<(PlayerId, String, Millis, u32, u32)>(
            "SELECT id, name, joined_at,
                 (SELECT count(DISTINCT card) FROM captures WHERE player = p.id),
                 (SELECT count(*) FROM simon_attempts WHERE player = p.id AND finished_at IS NOT NULL)
             FROM players p ORDER BY folded_name",
            [],
        )?;
        Ok((rows, settings::time_zone(db)?))
    })?;
    let entry = |(id, name, joined_at, captures, results)| {
        let is_here = club.hub().is_here(id);
        json!({
            "id": id,
            "name": name,
            "is_here": is_here,
            "joined": clock::day(joined_at, &zone),
            "captures": captures,
            "results": results,
        })
    };
    Ok(rows.into_iter().map(entry).collect())
}
