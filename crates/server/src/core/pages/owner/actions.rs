//! Carries out the actions that the owner posts to `/api/owner`.

use arcade_online::protocol::{ItemId, VersionId};
use axum::Json;
use axum::body::Body;

use super::Owner;
use super::changes::{self, Changes};
use crate::core::chat::{self, Channel};
use crate::core::members;
use crate::core::pages::http::{club_address, parse_json, read_json_bytes, run_blocking};
use crate::core::pages::pictures;
use crate::core::prelude::*;
use crate::core::shelf::review;
use crate::core::tables;

/// An owner's action that belongs to no game. `home` is the address at which phones reach the club,
/// which a club behind a proxy cannot know.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    Rename {
        player: PlayerId,
        name: String,
    },
    Remove {
        player: PlayerId,
    },
    ReplaceToken {
        player: PlayerId,
        home: String,
    },
    /// Asks for the files of a version on the shelf, and for a link that plays it.
    OpenWork {
        version: VersionId,
    },
    Approve {
        version: VersionId,
    },
    Decline {
        version: VersionId,
    },
    RemoveItem {
        item: ItemId,
    },
    RemoveScore {
        row: i64,
    },
    Set(Changes),
    TestChat,
    #[serde(other)]
    Unknown,
}

pub(super) async fn act(Owner(club): Owner, body: Body) -> HttpResult<Json<Value>> {
    let body = read_json_bytes(body).await?;
    for referee in club.referees {
        if let Some(action) = referee.owner_action(club.clone(), &body)? {
            return action.await.map(Json);
        }
    }
    let answer = match parse_json(&body)? {
        Action::Rename { player, name } => {
            apply(club, move |tx| members::rename(tx, player, &name)).await
        }
        Action::Remove { player } => apply(club, move |tx| members::remove(tx, player)).await,
        Action::ReplaceToken { player, home } => {
            let home = club_address(&home)?;
            let token = club.transact(move |tx| members::replace_token(tx, player)).await?;
            let link = format!("{home}#token={token}");
            Ok(json!({ "token": token, "link": link, "qr_code": pictures::qr_code(&link)? }))
        }
        Action::OpenWork { version } => run_blocking(move || review::open(&club, version)).await,
        Action::Approve { version } => apply(club, move |tx| review::approve(tx, version)).await,
        Action::Decline { version } => apply(club, move |tx| review::decline(tx, version)).await,
        Action::RemoveItem { item } => apply(club, move |tx| review::remove(tx, item)).await,
        Action::RemoveScore { row } => apply(club, move |tx| tables::remove_row(tx, row)).await,
        Action::Set(changes) => {
            let for_referees = changes::check_for_referees(&club, &changes)?;
            apply(club, move |tx| changes::set(tx, changes, for_referees)).await
        }
        Action::TestChat => apply(club, test_chat).await,
        Action::Unknown => Err(HttpError::malformed("there is no such action")),
    };
    answer.map(Json)
}

/// Makes a change for the owner. Its answer is an empty object.
pub(crate) async fn apply(
    club: Arc<Club>,
    change: impl FnOnce(&mut Transaction) -> Result + Send + 'static,
) -> HttpResult<Value> {
    Ok(club.transact(change).await.map(|()| json!({}))?)
}

fn test_chat(tx: &mut Transaction) -> Result {
    for channel in Channel::ALL {
        if channel.destination(tx.db)?.is_some() {
            return chat::queue(tx, &chat::test_event());
        }
    }
    deny("Set up Telegram or a webhook first.")
}
