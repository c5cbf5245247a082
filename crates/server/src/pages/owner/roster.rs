//! Takes in a roster with its moves and portraits.

use std::sync::Arc;
use std::time::Duration;

use arcade_machine::FileBundle;
use arcade_online::protocol::Reason;
use axum::Json;
use axum::body::Body;
use serde_json::{Value, json};

use super::Owner;
use crate::club::{Club, Fault};
use crate::pages::http::{Answer, Failure, aside, read_body};
use crate::profemon::{self, ClubRoster};

pub(super) const MAX_UPLOAD_BYTES: usize = 64 << 20;
const MAX_FILES: usize = 1000;
const MAX_NAME_BYTES: usize = 255;
const PATIENCE: Duration = Duration::from_secs(15 * 60);

pub(super) async fn import(Owner(club): Owner, body: Body) -> Answer<Json<Value>> {
    let upload = read_body(body, MAX_UPLOAD_BYTES, PATIENCE).await?;
    adopt(&club, aside(move || unpack(&upload)).await?).await?;
    Ok(Json(json!({})))
}

/// With no files, the built-in roster.
pub(super) async fn adopt(club: &Arc<Club>, files: FileBundle) -> Answer<()> {
    let refuse = |cause| Fault::Refused(Reason::Denied, cause).into();
    let roster = aside(move || ClubRoster::import(&files).map_err(refuse)).await?;
    Ok(club.work(|desk| profemon::replace_roster(desk, roster)).await?)
}

/// An upload is a line of JSON, `[[name, size], ..]`, and then those files' bytes end to end.
fn unpack(upload: &[u8]) -> Answer<FileBundle> {
    let mut parts = upload.splitn(2, |&byte| byte == b'\n');
    let (list, mut rest) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let list: Vec<(String, usize)> = serde_json::from_slice(list).map_err(Failure::malformed)?;
    if !(1..=MAX_FILES).contains(&list.len()) {
        return Err(Failure::malformed(format!("it must have from 1 to {MAX_FILES} files")));
    }
    let (mut files, misfit) =
        (FileBundle::default(), || Failure::malformed("the files' sizes do not add up"));
    for (name, size) in list {
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) || name.contains('/') {
            let cause = format!("a file's name has 1 to {MAX_NAME_BYTES} bytes, and no folder");
            return Err(Failure::malformed(cause));
        }
        files.insert(&format!("picked/{name}"), rest.split_off(..size).ok_or_else(misfit)?.into());
    }
    if rest.is_empty() { Ok(files) } else { Err(misfit()) }
}
