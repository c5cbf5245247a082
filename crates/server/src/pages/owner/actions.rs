//! What the owner can do.

use arcade_machine::FileBundle;
use arcade_online::protocol::PlayerId;
use axum::Json;
use axum::body::Body;
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::choices::{self, Choices};
use super::{Owner, cards, roster};
use crate::club::{Desk, Done, deny};
use crate::members;
use crate::notify::{self, Channel, Event};
use crate::pages::http::{Answer, read_json, web_address};
use crate::pages::pictures;

/// `home` is the club's address as phones reach it, which the club cannot know behind a proxy.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    Rename { player: PlayerId, name: String },
    Remove { player: PlayerId },
    ReplaceToken { player: PlayerId, home: String },
    Set(Choices),
    ForgetRoster,
    Cards { home: String },
    RevokeCode { code: String },
    RevokeAllCodes,
    TestChat,
}

pub(super) async fn act(Owner(club): Owner, body: Body) -> Answer<Json<Value>> {
    match read_json(body).await? {
        Action::Rename { player, name } => {
            club.work(move |desk| members::rename(desk, player, &name)).await?
        }
        Action::Remove { player } => club.work(move |desk| members::remove(desk, player)).await?,
        Action::ReplaceToken { player, home } => {
            let home = read_home(&home)?;
            let token = club.work(move |desk| members::replace_token(desk, player)).await?;
            let link = format!("{home}#token={token}");
            let qr_code = pictures::qr_code(&link)?;
            return Ok(Json(json!({ "token": token, "link": link, "qr_code": qr_code })));
        }
        Action::Set(choices) => club.work(move |desk| choices::set(desk, choices)).await?,
        Action::ForgetRoster => roster::adopt(&club, FileBundle::default()).await?,
        Action::Cards { home } => return cards::sheet(&club, read_home(&home)?).await.map(Json),
        Action::RevokeCode { code } => club.work(move |desk| cards::revoke(desk, &code)).await?,
        Action::RevokeAllCodes => club.work(cards::revoke_all).await?,
        Action::TestChat => club.work(test_chat).await?,
    }
    Ok(Json(json!({})))
}

fn read_home(typed: &str) -> Done<Url> {
    let mut home = web_address("The club's address", typed)?;
    home.set_query(None);
    if !home.path().ends_with('/') {
        home.set_path(&format!("{}/", home.path()));
    }
    Ok(home)
}

fn test_chat(desk: &mut Desk) -> Done {
    for channel in Channel::ALL {
        if channel.destination(desk.db)?.is_some() {
            return notify::queue(desk, &Event::Test);
        }
    }
    deny("Set up Telegram or a webhook first.")
}
