//! Keeps a copy of the draft in the store, so that closing or reloading the arcade loses nothing.

use super::unsaved::{KeptDraft, KeptDrafts};
use super::{DRAFT, Draft, is_free_to_open};
use crate::base::prelude::*;
use crate::base::storage::fresh_id;

/// This window's draft as it was last put in the store.
#[derive(Resource, Default)]
pub(super) struct LastKept(pub(super) Option<KeptDraft>);

/// Updates the draft's copy in the store, or removes it once the draft has no changes.
pub(super) fn keep_draft(
    draft: Res<Draft>,
    menus: Res<Menus>,
    mut last_kept: ResMut<LastKept>,
    mut drafts: ResMut<Stored<KeptDrafts>>,
) {
    let is_up_to_date = match &last_kept.0 {
        None => !draft.has_changed(),
        Some(kept) => {
            // Another window may have gone on with the copy, or thrown it away. If the player is
            // still looking at the draft here, it needs a copy of its own.
            let is_missing = menus.contains(DRAFT) && !drafts.get().all().contains(kept);
            draft.has_changed() && *kept == copy_of(&draft, kept.id) && !is_missing
        }
    };
    if !is_up_to_date {
        let new = draft.has_changed().then(|| copy_of(&draft, fresh_id()));
        let old = std::mem::replace(&mut last_kept.0, new.clone());
        drafts.edit(move |drafts| drafts.replace(old.as_ref(), new.as_ref()));
    }
}

fn copy_of(draft: &Draft, id: u64) -> KeptDraft {
    KeptDraft {
        id,
        board: draft.board.clone(),
        unchanged: draft.unchanged.clone(),
        saved: draft.saved.clone(),
        port: draft.port.clone(),
    }
}

/// Opens a draft from the store.
pub(super) fn go_on_with(world: &mut World, kept: &KeptDraft) {
    world.resource_mut::<Menus>().open(DRAFT);
    if is_free_to_open(world) {
        let KeptDraft { board, unchanged, saved, port, .. } = kept.clone();
        world.insert_resource(Draft { unchanged, saved, port, ..Draft::of(board) });
        world.insert_resource(LastKept(Some(kept.clone())));
    }
}

/// Lets go of the draft's copy, so that it stays in the store when this window forgets the draft.
pub(super) fn set_aside(world: &mut World) {
    run_once(world, keep_draft);
    world.insert_resource(LastKept(None));
}
