//! Changing the running game's own settings from the cabinet's menu.

use arcade_machine::{Machine, Setting, SettingError, SettingKind, Setup};
use bevy::prelude::*;

use super::{Session, Source, setups};
use crate::navigation::{Action, stepped};
use crate::notices::Notices;
use crate::platform::{self, Dialog};
use crate::save::Saves;
use crate::{CabinetSystems, LocalFiles};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picking>().add_systems(
        Update,
        change_options.in_set(CabinetSystems::Act).before(super::session::switch_session),
    );
}

/// The setting that a folder or files are being chosen for, and the dialog that does it.
#[derive(Resource, Default)]
struct Picking(Option<(Setting, Dialog)>);

fn change_options(
    mut actions: ParamSet<(MessageReader<Action>, MessageWriter<Action>)>,
    (mut picking, mut saves, mut notices): (ResMut<Picking>, ResMut<Saves>, ResMut<Notices>),
    current: Single<(&mut Session, &Machine)>,
) {
    let (mut session, machine) = current.into_inner();
    let (settings, mut change) = (machine.setup().game().settings, None);
    for &action in actions.p0().read() {
        let (setting, step) = match action {
            Action::StepOption(index, step) => (settings[index], Some(step)),
            Action::ClearOption(index) => (settings[index], None),
            _ => continue,
        };
        match (setting.kind, step) {
            (SettingKind::Choice(choices), Some(step)) => {
                let Source::Game { setup, .. } = &session.source else { continue };
                let saved = setups::with_remembered(setup, saves.get(), false);
                let next = stepped(choices.iter().copied(), saved.get(setting.key), step);
                change = Some((setting, Ok(next.into())));
            }
            (SettingKind::Import, Some(1..)) => {
                picking.0 = Some((setting, Dialog::files(setting.help)))
            }
            (SettingKind::Import, Some(_)) => {}
            (_, Some(1..)) => picking.0 = Some((setting, Dialog::folder(setting.help))),
            _ => change = Some((setting, Ok(String::new()))),
        }
    }
    if let Some((setting, paths)) =
        picking.0.as_ref().and_then(|(setting, dialog)| Some((*setting, dialog.answer()?)))
    {
        picking.0 = None;
        change = paths.first().map(|first| match setting.kind {
            SettingKind::Import => {
                (setting, machine.setup().import(setting.key, &paths, &LocalFiles))
            }
            _ => (setting, Ok(first.clone())),
        });
    }

    let (Some((setting, value)), Source::Game { setup, .. }) = (change, &mut session.source) else {
        return;
    };
    let applied = value.and_then(|value| apply(setup, setting, &value, &mut saves).map(|()| value));
    match (applied, setting.kind) {
        (Ok(value), kind) => {
            if let (SettingKind::Import, Some(name)) = (kind, value.lines().next()) {
                notices.clear();
                notices.confirm(format!("{name} is imported."));
            }
            actions.p1().write(Action::Restart);
        }
        (Err(error), SettingKind::Import) => {
            notices.post(format!("Nothing was imported. {error}."))
        }
        (Err(error), _) => notices.post(format!("{error}.")),
    }
}

/// Changes and remembers a setting, unless the game would not start with it.
fn apply(
    setup: &mut Setup,
    setting: Setting,
    value: &str,
    saves: &mut Saves,
) -> Result<(), SettingError> {
    let mut changed = setup.clone();
    changed.set(setting.key, value)?;
    setups::complete(&changed, saves.get(), true)?;
    // A page cannot open a folder again by its name.
    if platform::IS_DESKTOP || setting.kind != SettingKind::Folder {
        let (family, value) = (setup.game().family(), value.to_string());
        saves.edit(move |save| save.setting_mut(family, setting.key).clone_from(&value));
        // From now on it is whatever the save says.
        changed.unset(setting.key);
    }
    *setup = changed;
    Ok(())
}
