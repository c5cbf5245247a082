//! The Game options page, which changes the open game's own settings and starts it again.

use arcade_machine::{Machine, Setting, SettingError, SettingKind, Setup};
use bevy::ecs::system::SystemParam;

use super::exports;
use super::saved_view::{self, SavedView};
use crate::base::menu;
use crate::base::platform::{Dialog, LocalFiles};
use crate::base::prelude::*;
use crate::play::{RunningGame, Source, restart_game, setups};

pub(crate) const OPTIONS: Page = Page { has_values: true, ..Page::new("Game options") };

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenDialog>()
        .add_systems(menu::PAUSE, add_link.run_if(in_state(Screen::LocalGame)))
        .add_systems(OPTIONS, (saved_view::refresh, list_rows, exports::list_rows).chain())
        .add_systems(Update, take_picked_files.in_set(CabinetSystems::Act));
}

/// The open file dialog, and the setting that its answer is for.
#[derive(Resource, Default)]
struct OpenDialog(Option<(Setting, Dialog)>);

fn add_link(mut page: ResMut<PageContent>, running: Single<&RunningGame>) {
    let game = running.source.game();
    let has_options = game.settings.iter().any(|setting| setting.menu_label.is_some());
    if has_options || !game.exports.is_empty() {
        page.add(Row::link(OPTIONS).at(40));
    }
}

fn list_rows(mut page: ResMut<PageContent>, view: Res<SavedView>) {
    page.set_note("A change starts the game again.");
    let Some(setup) = &view.setup else { return };
    for &setting in setup.game().settings {
        let Some(label) = setting.menu_label else { continue };
        let shown = match (setting.kind, setup.get(setting.key)) {
            (SettingKind::Folder, "") => "Choose a folder",
            (SettingKind::Import, value) => value.lines().next().unwrap_or("Choose files"),
            (SettingKind::Choice(_), value) => setting.label_of(value),
            (_, value) => value.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(""),
        };
        let row = Row::new(label).with_text(shown).on_step(move |world, step| {
            with_param::<Options>(world, |options| options.step(setting, step))
        });
        let is_choice = matches!(setting.kind, SettingKind::Choice(_));
        page.add(if is_choice { row } else { row.hidden_in_kiosk() });
        if setting.kind == SettingKind::Import {
            page.add(Row::new("Forget the import").hidden_in_kiosk().on_accept(move |world| {
                with_param::<Options>(world, |options| options.set(setting, Ok(String::new())))
            }));
        }
    }
}

#[derive(SystemParam)]
struct Options<'w, 's> {
    game: Single<'w, 's, (&'static mut RunningGame, &'static Machine)>,
    dialog: ResMut<'w, OpenDialog>,
    saves: ResMut<'w, Saves>,
    notices: ResMut<'w, Notices>,
    commands: Commands<'w, 's>,
}

impl Options<'_, '_> {
    /// Steps through a choice. For any other setting, right opens a dialog and left empties it.
    fn step(&mut self, setting: Setting, step: i8) {
        let Source::Game { setup, .. } = &self.game.0.source else { return };
        match (setting.kind, step) {
            (SettingKind::Choice(choices), _) => {
                let saved = setups::with_remembered(setup, self.saves.get(), false);
                let next = stepped(choices.iter().copied(), saved.get(setting.key), step);
                self.set(setting, Ok(next.into()));
            }
            (SettingKind::Import, 1..) => {
                self.dialog.0 = Some((setting, Dialog::files(setting.help)))
            }
            (SettingKind::Import, _) => {}
            (_, 1..) => self.dialog.0 = Some((setting, Dialog::folder(setting.help))),
            _ => self.set(setting, Ok(String::new())),
        }
    }

    /// Changes a setting and restarts the game, or tells the player why it cannot.
    fn set(&mut self, setting: Setting, value: Result<String, SettingError>) {
        let Source::Game { setup, .. } = &mut self.game.0.source else { return };
        let is_import = setting.kind == SettingKind::Import;
        match value.and_then(|value| apply(setup, setting, &value, &mut self.saves).map(|()| value))
        {
            Ok(value) => {
                if let Some(name) = value.lines().next().filter(|_| is_import) {
                    self.notices.clear();
                    self.notices.confirm(format!("{name} is imported."));
                }
                self.commands.queue(restart_game);
            }
            Err(error) if is_import => self.notices.post(format!("Nothing was imported. {error}.")),
            Err(error) => self.notices.post(format!("{error}.")),
        }
    }
}

fn take_picked_files(mut options: Options) {
    let Some((setting, dialog)) = &options.dialog.0 else { return };
    let Some(paths) = dialog.answer() else { return };
    let setting = *setting;
    options.dialog.0 = None;
    let value = match paths.first() {
        None => return,
        Some(_) if setting.kind == SettingKind::Import => {
            options.game.1.setup().import(setting.key, &paths, &LocalFiles)
        }
        Some(folder) => Ok(folder.clone()),
    };
    options.set(setting, value);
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
    // A browser cannot open a folder again by its name, so there it is not remembered.
    if platform::IS_DESKTOP || setting.kind != SettingKind::Folder {
        let family = setup.game().family();
        let value = value.to_string();
        saves.edit(move |save| save.setting_mut(family, setting.key).clone_from(&value));
        // Unsetting the value here makes the game take it from the save from now on.
        changed.unset(setting.key);
    }
    *setup = changed;
    Ok(())
}
