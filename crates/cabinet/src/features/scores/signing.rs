//! Asks for the initials that go beside new high scores.

use std::sync::Arc;

use arcade_machine::Catalog;

use super::HighScores;
use super::keeping::{self, NewScores};
use crate::base::menu::{self, Question};
use crate::base::prelude::*;
use crate::play::club_requests::{ClubRequest, ClubScores};

const SIGNING: Page =
    Page { has_values: true, is_listed_on_boards: true, ..Page::new("New high score") };
const LETTER_NAMES: [&str; 3] = ["First letter", "Second letter", "Third letter"];
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";
const FIRST_INITIALS: &str = "AAA";

pub(super) fn plugin(app: &mut App) {
    let ask = ask_at_launcher.after(keeping::write_when_due).in_set(CabinetSystems::Output);
    app.init_resource::<Signing>()
        .add_systems(menu::PAUSE, add_link)
        .add_systems(menu::GAME_OVER, add_link)
        .add_systems(SIGNING, list_rows)
        .add_systems(Update, ask.run_if(in_state(Screen::Launcher)));
}

#[derive(Resource, Default)]
struct Signing {
    rows: Vec<u64>,
    letters: [char; LETTER_NAMES.len()],
}

impl Signing {
    fn initials(&self) -> String {
        String::from_iter(self.letters).trim().into()
    }

    /// Takes the letters from what was typed, which may have stops or spaces between them.
    fn spell(&mut self, typed: &str) {
        let typed = typed.to_uppercase();
        let mut letters = typed.chars().filter(|letter| letter.is_alphanumeric());
        self.letters = std::array::from_fn(|_| letters.next().unwrap_or(' '));
    }
}

/// Opens the page that signs those of `rows` that are still in a table, if any are.
pub(super) fn ask(world: &mut World, mut rows: Vec<u64>) {
    let scores = world.resource::<Stored<HighScores>>().get();
    rows.retain(|&row| scores.locate(row).is_some());
    if rows.is_empty() {
        return;
    }
    let mut signing = Signing { rows, ..default() };
    signing.spell(if scores.initials.is_empty() { FIRST_INITIALS } else { &scores.initials });
    world.insert_resource(signing);
    world.resource_mut::<Menus>().open(SIGNING);
}

fn ask_at_launcher(menus: Res<Menus>, mut new: ResMut<NewScores>, mut commands: Commands) {
    if menus.top().is_none() && !new.unsigned.is_empty() {
        let rows = std::mem::take(&mut new.unsigned);
        commands.queue(move |world: &mut World| ask(world, rows));
    }
}

fn add_link(mut page: ResMut<PageContent>, new: Res<NewScores>, scores: Res<Stored<HighScores>>) {
    let places = new.unsigned.iter().filter_map(|&row| scores.get().locate(row));
    if let Some(index) = places.map(|(_, index)| index).min() {
        let rows = new.unsigned.clone();
        let sign = Row::new("Sign your score").on_accept(move |world| ask(world, rows.clone()));
        page.add(sign.with_text(format!("number {}", index + 1)).at(25));
    }
}

fn list_rows(
    mut page: ResMut<PageContent>,
    signing: Res<Signing>,
    scores: Res<Stored<HighScores>>,
    club: Res<ClubScores>,
) {
    let places = signing.rows.iter().filter_map(|&row| scores.get().locate(row));
    if let Some((table, index)) = places.min_by_key(|&(_, index)| index) {
        let score = table.measure.describe(table.rows[index].score);
        let others = match signing.rows.len() - 1 {
            0 => String::new(),
            count => format!(" You have {count} more in the tables."),
        };
        page.set_note(format!("{}: {score} is number {} here.{others}", table.title, index + 1));
    }
    let initials = signing.initials();
    if club.is_signed_in {
        let send = Row::new("Sign it and send it to the club").on_accept(|world| {
            if sign(world) {
                let rows = world.resource::<Signing>().rows.clone();
                send_best_of(world, &rows);
            }
        });
        page.add(send.with_text(&initials));
    }
    page.add(Row::new("Sign it").with_text(initials).on_accept(|world| _ = sign(world)));
    for (index, name) in LETTER_NAMES.into_iter().enumerate() {
        let change = move |world: &mut World, step| {
            let letter = &mut world.resource_mut::<Signing>().letters[index];
            *letter = stepped(LETTERS.chars(), *letter, step);
        };
        page.add(Row::new(name).with_choice(signing.letters[index]).on_step(change).repeating());
    }
    page.add(Row::new("Type them").on_accept(ask_to_type));
    page.back = Row::closing("Not now").at(Row::BACK_ORDER);
}

fn ask_to_type(world: &mut World) {
    let question = Question {
        title: "Your initials",
        hint: "Type up to three letters or digits.".into(),
        is_complaint: false,
        text: String::new(),
        // There is room for stops between the letters.
        max_chars: 2 * LETTER_NAMES.len(),
        on_answer: Arc::new(|world, typed| {
            if !typed.is_empty() {
                world.resource_mut::<Signing>().spell(&typed);
            }
        }),
    };
    let mut menus = world.resource_mut::<Menus>();
    // The page is opened afresh, so that the answer leads straight to signing.
    menus.close_top();
    menus.open(SIGNING);
    menus.ask(SIGNING, question);
}

/// Writes the initials into the rows and closes the page. Returns whether there were any to write.
fn sign(world: &mut World) -> bool {
    let signing = world.resource::<Signing>();
    let rows = signing.rows.clone();
    let initials = signing.initials();
    if initials.is_empty() {
        world.resource_mut::<Notices>().post("Choose at least one letter.".into());
        return false;
    }
    world.resource_mut::<NewScores>().unsigned.retain(|row| !rows.contains(row));
    world.resource_mut::<Stored<HighScores>>().edit(move |scores| scores.sign(&rows, &initials));
    world.resource_mut::<Menus>().close_top();
    true
}

/// Sends the club the best of `rows` in each table, since it keeps only a member's best.
pub(super) fn send_best_of(world: &mut World, rows: &[u64]) {
    let scores = world.resource::<Stored<HighScores>>().get();
    let bests =
        scores.tables.iter().filter_map(|it| it.rows.iter().find(|row| rows.contains(&row.id)));
    let replays: Vec<_> =
        bests.map(|row| scores.replay(row.id, world.resource::<Catalog>())).collect();
    for replay in replays {
        match replay {
            Ok(replay) => _ = world.write_message(ClubRequest::SendReplay(replay)),
            Err(cause) => {
                world.resource_mut::<Notices>().post(format!("That was not sent: {cause}."))
            }
        }
    }
}
