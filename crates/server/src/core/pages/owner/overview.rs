//! Gathers everything that the owner's page shows.

use axum::Json;
use url::Url;

use super::Owner;
use crate::core::chat::{self, Channel};
use crate::core::pages::http::{add_fields, run_blocking};
use crate::core::pages::snapshot;
use crate::core::prelude::*;
use crate::core::shelf::review;

pub(super) async fn overview(Owner(club): Owner) -> HttpResult<Json<Value>> {
    let mut overview = club.transact(|tx| current_settings(tx)).await?;
    run_blocking(move || {
        overview["players"] = players(&club)?;
        overview["shelf"] = snapshot::read(&club, review::list)?;
        Ok(Json(overview))
    })
    .await
}

/// Returns the settings and the chat's status. It leaves out the bot's token and the webhook's
/// path, which are secret.
fn current_settings(tx: &Transaction) -> Result<Value> {
    let get = |key| settings::get(tx.db, key);
    let mut telegram = chat::report(tx, Channel::Telegram)?;
    telegram["chat"] = get(settings::TELEGRAM_CHAT)?.into();
    telegram["api"] = get(settings::TELEGRAM_API)?.into();
    telegram["usual_api"] = chat::TELEGRAM_API.into();
    telegram["has_token"] = (!get(settings::TELEGRAM_TOKEN)?.is_empty()).into();
    let mut webhook = chat::report(tx, Channel::Webhook)?;
    webhook["host"] =
        json!(Url::parse(&get(settings::WEBHOOK_URL)?).ok().as_ref().and_then(Url::host_str));
    let zone = settings::time_zone(tx.db)?;
    let mut overview = json!({
        "name": settings::club_name(tx.db)?,
        "join_code": get(settings::JOIN_CODE)?,
        "time_zone": get(settings::TIME_ZONE)?,
        "effective_time_zone": zone.iana_name(),
        "now": clock::rfc3339(tx.now, &zone),
        "telegram": telegram,
        "webhook": webhook,
    });
    for referee in tx.club.referees {
        add_fields(&mut overview, referee.owner_overview(tx)?);
    }
    Ok(overview)
}

fn players(club: &Club) -> HttpResult<Value> {
    let counts = || club.referees.iter().flat_map(|referee| referee.player_counts());
    let columns: String = counts().map(|(field, sql)| format!(", ({sql}) AS {field}")).collect();
    let sql = format!("SELECT id, name, joined_at{columns} FROM players p ORDER BY folded_name");
    snapshot::read(club, |db| {
        let zone = settings::time_zone(db)?;
        snapshot::list(db, &sql, [], |row| {
            let id: PlayerId = row.get("id")?;
            let is_here = club.hub().is_here(id);
            let mut player = json!({
                "id": id,
                "name": row.get::<_, String>("name")?,
                "is_here": is_here,
                "joined": clock::day(row.get("joined_at")?, &zone),
            });
            for &(field, _) in counts() {
                player[field] = row.get::<_, u32>(field)?.into();
            }
            Ok(player)
        })
    })
}
