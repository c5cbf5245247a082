//! Changing the running game's own settings from the cabinet's menu.

use arcade_machine::{Machine, SettingKind};
use bevy::prelude::*;

use super::{Session, Source, setups};
use crate::navigation::Action;
use crate::notices::Notices;
use crate::save::Saves;
use crate::{CabinetSystems, platform};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picking>().add_systems(
        Update,
        change_options.in_set(CabinetSystems::Act).before(super::session::switch_session),
    );
}

/// The setting that a folder is being chosen for, and the dialog that does it.
#[derive(Resource, Default)]
struct Picking(Option<(&'static str, platform::FolderDialog)>);

fn change_options(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    (mut picking, mut saves, mut notices): (ResMut<Picking>, ResMut<Saves>, ResMut<Notices>),
    current: Single<(&mut Session, &Machine)>,
) {
    let (mut session, machine) = current.into_inner();
    let mut change = None;
    for action in actions.p0().read() {
        let Action::StepOption(index, step) = *action else { continue };
        let setting = machine.setup().game().settings[index];
        match setting.kind {
            SettingKind::Choice(choices) => {
                let now = choices
                    .iter()
                    .position(|&choice| choice == machine.setup().get(setting.key))
                    .unwrap_or(0);
                change = Some((
                    setting.key,
                    choices[(now + choices.len()).wrapping_add_signed(step.into()) % choices.len()]
                        .into(),
                ));
            }
            _ if step < 0 => change = Some((setting.key, String::new())),
            _ => picking.0 = Some((setting.key, platform::FolderDialog::open(setting.help))),
        }
    }
    if let Some((key, answer)) =
        picking.0.as_ref().and_then(|(key, dialog)| Some((*key, dialog.answer()?)))
    {
        (picking.0, change) = (None, answer.map(|folder| (key, folder)));
    }

    let (Some((key, value)), Source::Game { setup, .. }) = (change, &mut session.source) else {
        return;
    };
    let mut changed = setup.clone();
    match changed.set(key, &value).and_then(|()| setups::complete(&changed, saves.get(), true)) {
        Ok(_) => {
            // A page cannot open a folder again by its name.
            let is_folder = setup
                .game()
                .settings
                .iter()
                .any(|setting| setting.key == key && setting.kind == SettingKind::Folder);
            if platform::IS_DESKTOP || !is_folder {
                saves.edit(|save| setups::remember(save, setup, key, &value));
            }
            *setup = changed;
            actions.p1().write(Action::Restart);
        }
        Err(error) => notices.post(format!("{error}.")),
    }
}
