//! The launcher, where a game is chosen from cards.

mod breadboard;
mod card;
mod cards;
mod header;
mod last_played;
mod layout;
mod paint;
mod previews;

use arcade_machine::Catalog;

use super::Launch;
use crate::base::menu::Press;
use crate::base::prelude::*;
use crate::features::club;
pub(crate) use cards::{Card, CardKind, Cards, Records};
pub(crate) use previews::Preview;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ChosenCard>()
        .add_systems(Startup, choose_first_game)
        .add_observer(handle_press.run_if(in_state(Screen::Launcher)))
        .add_painter(PaintSystems::Screen, paint::paint.run_if(in_state(Screen::Launcher)))
        .add_plugins((cards::plugin, last_played::plugin, previews::plugin));
}

/// The index of the chosen card. The catalog's games come first, so a game has the same index there.
#[derive(Resource, Default)]
pub(crate) struct ChosenCard(pub(crate) usize);

/// Closes any menus and starts the game whose card is chosen.
pub(super) fn play_chosen_game(world: &mut World) {
    let cards = &world.resource::<Cards>().0;
    let Some(card) = cards.get(world.resource::<ChosenCard>().0) else { return };
    let kind = card.kind;
    world.resource_mut::<Menus>().close_all();
    kind.play(world);
}

fn choose_first_game(launch: Res<Launch>, catalog: Res<Catalog>, mut chosen: ResMut<ChosenCard>) {
    let first = launch.source.as_ref().map(|source| source.game().id);
    chosen.0 = catalog.games().iter().position(|game| Some(game.id) == first).unwrap_or(0);
}

fn handle_press(
    press: On<Press>,
    cards: Res<Cards>,
    mut chosen: ResMut<ChosenCard>,
    mut menus: ResMut<Menus>,
    mut commands: Commands,
) {
    let small = cards.small();
    if matches!(press.input, MenuInput::Up | MenuInput::Down) && !small.is_empty() {
        chosen.0 = if small.contains(&chosen.0) { 0 } else { small.start };
    } else if let Some(step) = press.input.step() {
        chosen.0 = stepped(0..cards.0.len().max(1), chosen.0, step);
    } else if press.input == MenuInput::Accept {
        commands.queue(play_chosen_game);
    } else if press.input == MenuInput::Extra {
        menus.open(club::HOME);
    }
}
