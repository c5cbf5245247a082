//! Completes a game's setup with what is remembered, and reads its files.

use arcade_machine::{SettingError, SettingKind, Setup};

use crate::LocalFiles;
use crate::save::Save;

/// `asked`, with the remembered settings that it leaves open, loaded. Those that stand for files
/// can fail to load, so they can be left out.
pub(crate) fn complete(
    asked: &Setup,
    save: &Save,
    with_files: bool,
) -> Result<Setup, SettingError> {
    let (mut setup, remembered) = (asked.clone(), save.game_settings.get(asked.game().family()));
    for setting in asked.game().settings.iter().filter(|setting| !asked.is_set(setting.key)) {
        let value = remembered.and_then(|remembered| remembered.get(setting.key));
        if let Some(Err(error)) = value
            .filter(|_| {
                with_files || !matches!(setting.kind, SettingKind::Folder | SettingKind::Import)
            })
            .map(|value| setup.set(setting.key, value))
        {
            bevy::log::warn!("The save has a setting that is ignored: {error}");
        }
    }
    setup.load(&LocalFiles).map(|()| setup)
}

pub(super) fn remember(save: &mut Save, setup: &Setup, key: &str, value: &str) {
    save.game_settings
        .entry(setup.game().family().into())
        .or_default()
        .insert(key.into(), value.into());
}
