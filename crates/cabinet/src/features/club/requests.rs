//! Does what the other features ask of the club.

use arcade_online::Work;

use super::Club;
use crate::base::prelude::*;
use crate::play::club_requests::ClubRequest;

pub(super) fn run_requests(mut requests: MessageReader<ClubRequest>, mut club: Club) {
    for request in requests.read() {
        if let Err(problem) = club.run_request(request) {
            club.notices.post(problem);
        }
    }
}

impl Club<'_, '_> {
    /// An error is a sentence for the player.
    fn run_request(&mut self, request: &ClubRequest) -> Result<(), String> {
        let is_signed_in = self.connection.signed_in().is_some();
        let Some(client) = self.connection.client.as_mut().filter(|_| is_signed_in) else {
            return self.read_hosted_scores();
        };
        match request {
            ClubRequest::RefreshTables => client.refresh_tables(),
            ClubRequest::FetchReplay(row) => client.fetch_replay(*row),
            ClubRequest::SendReplay(replay) => {
                client
                    .send_replay(replay)
                    .map_err(|cause| format!("That was not sent: {cause}."))?;
                self.notices.flash("The club is checking the replay…".into());
            }
            ClubRequest::Publish(setup) => {
                let work = Work::of(setup).ok_or_else(|| "it is not a cartridge or a level".into());
                let sent = work.and_then(|work| client.publish(&work));
                sent.map_err(|cause| format!("That was not published: {cause}."))?;
            }
        }
        Ok(())
    }

    /// Reads the tables of the club on this computer, which needs nobody to be signed in.
    fn read_hosted_scores(&mut self) -> Result<(), String> {
        if let Some(hosting) = &self.connection.hosting {
            let read = hosting.club.scores();
            let (name, tables) =
                read.map_err(|cause| format!("The scores cannot be read: {cause}."))?;
            self.scores.club_name = name;
            self.scores.tables = tables;
        }
        Ok(())
    }
}
