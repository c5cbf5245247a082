//! Remembers who has been invited to what, so that an invitation can be taken up or taken back.

use arcade_online::protocol::Invitation;

use super::Hub;
use crate::core::prelude::*;

impl Hub {
    pub(crate) fn invite(&mut self, guest: PlayerId, invitation: Invitation) {
        if let Some(code) = &invitation.room {
            let Some(room_state) = self.rooms.get_mut(code) else { return };
            room_state.guests.insert(guest);
            if room_state.room.host().map(|host| host.player) == invitation.player {
                room_state.sent_away.remove(&guest);
            }
        } else if let Some(inviter) = invitation.player.and_then(|id| self.online.get_mut(&id)) {
            inviter.guests.insert(guest, invitation.game.clone());
        }
        self.send(guest, &ToPlayer::Invited(invitation));
    }

    /// Uses up an invitation to a refereed game. Returns whether there was one, from someone who is
    /// in that game now.
    pub(crate) fn take_invitation(
        &mut self,
        inviter: PlayerId,
        guest: PlayerId,
        game: &str,
    ) -> bool {
        let Some(online) = self.online.get_mut(&inviter) else { return false };
        let is_invited = online.guests.remove(&guest).is_some_and(|invited_to| invited_to == game);
        is_invited && online.game == Some(game) && inviter != guest
    }
}
