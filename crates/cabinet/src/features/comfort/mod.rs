//! The Comfort page, whose settings make every game easier to see, to hear or to keep up with.

mod sound_sign;

use crate::base::menu;
use crate::base::prelude::*;

pub(crate) const COMFORT: Page = Page { has_values: true, ..Page::new("Comfort") };

pub(super) fn plugin(app: &mut App) {
    app.add_systems(menu::SETTINGS, menu::link(COMFORT, 40))
        .add_systems(COMFORT, list_rows)
        .add_painter(PaintSystems::Overlay, sound_sign::paint);
}

fn list_rows(mut page: ResMut<PageContent>, saves: Res<Saves>) {
    let comfort = saves.get().comfort;
    // An empty note reserves space for the rows' help, so that the page does not change size.
    page.set_note("");
    page.rows = vec![
        Row::new("Shapes for colours")
            .toggles(comfort.color_marks, |save| save.comfort.color_marks ^= true)
            .with_help("For colour blindness: each lit LED wears a shape for its colour."),
        Row::new("Reduced flashing")
            .toggles(comfort.reduced_flashing, |save| save.comfort.reduced_flashing ^= true)
            .with_help("Whatever flashes three times a second is smoothed."),
        Row::new("Game speed")
            .chooses(percent(comfort.speed_percent()), |save, step| save.comfort.step_speed(step))
            // Choosing the row would otherwise go round from full speed to the slowest.
            .on_accept(|world| {
                world.resource_mut::<Saves>().edit(|save| save.comfort.step_speed(-1))
            })
            .with_help("A slowed run sets no records. Games at a club keep full speed."),
        Row::new("Size of text")
            .chooses(percent(comfort.scale_percent()), |save, step| save.comfort.step_scale(step))
            .with_help("Menus and captions, as far as the window has room."),
        Row::new("Show each sound")
            .toggles(comfort.sound_sign, |save| save.comfort.sound_sign ^= true)
            .with_help("A small piano roll shows what the buzzer plays."),
    ];
}

fn percent(value: u32) -> String {
    format!("{value}%")
}
