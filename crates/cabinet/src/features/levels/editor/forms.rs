//! The pages that open over the editor: properties, a level's own art, and what the check has found.

use std::io::{self, Cursor};
use std::sync::Arc;

use arcade_devices::Sheet;
use arcade_machine::{Cell, Edit, FileSource, Property, PropertyKind};
use bevy_egui::egui::vec2;
use image::{ImageFormat, RgbaImage};

use super::paint::to_image;
use super::{EDITOR, Editing, OpenLevel, act};
use crate::base::files;
use crate::base::menu::{Question, list, panel};
use crate::base::platform::{Dialog, LocalFiles};
use crate::base::prelude::*;

const PROPERTIES: Page =
    Page { has_own_painter: true, has_values: true, dims_screen: false, ..Page::new("Properties") };
const ART: Page = Page { has_values: false, ..PROPERTIES.part("art") };
pub(super) const PROBLEMS: Page = ART.part("problems");
/// How many problems fit on a small window. The others show as these are mended.
const MAX_PROBLEMS_SHOWN: usize = 4;
const MAX_DIGITS: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PROPERTIES, list_properties)
        .add_systems(ART, list_art)
        .add_systems(PROBLEMS, list_problems)
        .add_painter(PaintSystems::Menu, paint);
}

impl Editing<'_, '_> {
    /// Opens the properties of the thing in a cell or, with `None`, of the whole level.
    pub(super) fn open_properties(&mut self, subject: Option<Cell>) -> Result<(), String> {
        let Some(editor) = &mut self.open.0 else { return Ok(()) };
        editor.subject = subject;
        if editor.draft.properties(subject).is_empty() {
            self.shelf.notices.flash("That has nothing to change.".into());
        } else {
            self.shelf.navigation.menus.open(PROPERTIES);
        }
        Ok(())
    }

    fn edit_and_commit(&mut self, edit: &Edit) -> Result<(), String> {
        let Some(editor) = &mut self.open.0 else { return Ok(()) };
        editor.edit(edit)?;
        editor.commit(&mut self.shelf)
    }

    fn use_picture(&mut self, path: &str) -> Result<(), String> {
        let Some(editor) = &self.open.0 else { return Ok(()) };
        let bytes = LocalFiles.read(path).ok().flatten().ok_or("That file cannot be read.")?;
        self.edit_and_commit(&Edit::SetPicture(editor.picture_name, Some(bytes)))
    }
}

fn list_properties(mut page: ResMut<PageContent>, open: Res<OpenLevel>) {
    let Some(editor) = &open.0 else { return };
    let subject = editor.subject;
    page.title = subject.map_or("Level".into(), |cell| editor.draft.name_at(cell));
    for property in editor.draft.properties(subject) {
        page.add(row_for(property, subject).at(1));
    }
    // A level's list is long and fills a phone's screen, so the way out is at its top.
    if subject.is_none() {
        page.back = Row::closing("Back").at(0);
    }
}

fn row_for(Property { name, value, kind }: Property, subject: Option<Cell>) -> Row {
    let set = move |world: &mut World, value: String| {
        act(world, |editing| editing.edit_and_commit(&Edit::Set(subject, name, value)));
    };
    let ask = |hint: String, max_chars| {
        let text = value.clone();
        move |world: &mut World| {
            let question = Question {
                title: "Change",
                hint: hint.clone(),
                is_complaint: false,
                text: text.clone(),
                max_chars,
                on_answer: Arc::new(set),
            };
            world.resource_mut::<Menus>().ask(PROPERTIES, question);
        }
    };
    let row = Row::new(name);
    match kind {
        PropertyKind::Choice(choices) => row.with_choice(&value).on_step(move |world, step| {
            set(world, stepped(choices.iter().copied(), &value, step).into());
        }),
        PropertyKind::Number => {
            let number: i32 = value.parse().unwrap_or(0);
            let row = row.with_choice(&value).on_accept(ask(name.into(), MAX_DIGITS)).repeating();
            row.on_step(move |world, step| set(world, (number + i32::from(step)).to_string()))
        }
        PropertyKind::Text(max_chars) => {
            row.with_text(&value).on_accept(ask(name.into(), max_chars))
        }
        PropertyKind::Picture(_) => row.with_text(value).on_accept(move |world| {
            if let Some(editor) = &mut world.resource_mut::<OpenLevel>().0 {
                editor.picture_name = name;
            }
            world.resource_mut::<Menus>().open(ART);
        }),
    }
}

fn list_art(mut page: ResMut<PageContent>, open: Res<OpenLevel>) {
    let Some(editor) = &open.0 else { return };
    let name = editor.picture_name;
    let found = editor.draft.properties(None).into_iter().find(|property| property.name == name);
    let Some(Property { value, kind: PropertyKind::Picture(sheet), .. }) = found else { return };
    page.title = name.into();
    page.set_note(format!(
        "The level has {value}. Export it, draw over it in any paint program, and drop it here."
    ));
    let row = |label, action: Box<dyn Fn(&mut Editing) -> Result<(), String> + Send + Sync>| {
        Row::new(label).on_accept(move |world| act(world, &action))
    };
    let export = move |Editing { shelf, .. }: &mut Editing| {
        let file_name = format!("{}.png", files::stem_for(name));
        files::hand_out(&file_name, to_png(&sheet), shelf.levels.store(), &mut shelf.notices);
        Ok(())
    };
    let pick = |editing: &mut Editing| {
        if let Some(editor) = &mut editing.open.0 {
            editor.dialog = Some(Dialog::files("A PNG or .pix picture"));
        }
        Ok(())
    };
    let remove =
        move |editing: &mut Editing| editing.edit_and_commit(&Edit::SetPicture(name, None));
    page.add(row("Export it as a PNG", Box::new(export)));
    page.add(row("Choose a picture", Box::new(pick)));
    page.add(row("Use the game's", Box::new(remove)));
}

/// Writes a sheet's frames one below another.
fn to_png(sheet: &Sheet) -> io::Result<Vec<u8>> {
    let image = to_image(sheet);
    let samples = image.pixels.iter().flat_map(|pixel| pixel.to_array()).collect();
    let picture = RgbaImage::from_vec(image.width() as u32, image.height() as u32, samples);
    let mut file = Cursor::new(vec![]);
    picture.unwrap_or_default().write_to(&mut file, ImageFormat::Png).map_err(io::Error::other)?;
    Ok(file.into_inner())
}

pub(super) fn take_picked_picture(mut editing: Editing) {
    let Some(editor) = &mut editing.open.0 else { return };
    let Some(paths) = editor.dialog.as_ref().and_then(Dialog::answer) else { return };
    editor.dialog = None;
    if let Some(Err(problem)) = paths.first().map(|path| editing.use_picture(path)) {
        editing.shelf.notices.post(problem);
    }
}

/// Uses a dropped picture as the art whose page is open. Returns false, having done nothing, if the
/// editor is closed.
pub(in crate::features::levels) fn take_dropped_picture(world: &mut World, path: &str) -> bool {
    let is_editing = world.resource::<Menus>().contains(EDITOR);
    act(world, |editing| match editing.shelf.navigation.menus.top() {
        Some(ART) => editing.use_picture(path),
        _ if is_editing => {
            Err("Press the level's name, choose which art this is, and drop it again.".into())
        }
        _ => Ok(()),
    });
    is_editing
}

fn list_problems(mut page: ResMut<PageContent>, open: Res<OpenLevel>) {
    let Some(editor) = &open.0 else { return };
    page.title = "Check".into();
    match editor.problems.as_deref() {
        None => page.set_note("Checking…"),
        Some([]) => page.set_note("Nothing is wrong. The check ignores enemies, so play it too."),
        Some(problems) => {
            page.set_problem(problems[..problems.len().min(MAX_PROBLEMS_SHOWN)].join("\n"))
        }
    }
}

fn paint(mut canvas: Canvas) {
    if !canvas.shows_menu(PROPERTIES) {
        return;
    }
    let note_lines = canvas.content.note.as_ref().map_or(0, |note| 1 + 2 * note.lines().count());
    let height = panel::frame_height(canvas.content.rows.len()) + 20.0 * note_lines as f32;
    let mut room = panel::paint_frame(&mut canvas, vec2(520.0, height));
    if note_lines > 0 {
        room = panel::paint_note(&canvas, room);
    }
    list::paint_rows(&mut canvas, room);
}
