//! The High scores pages: the list of tables, one table, and one of its rows.

use std::time::Duration;

use arcade_machine::{Catalog, Measure, ScoreTable};
use bevy::ecs::system::SystemParam;
use bevy_egui::egui::vec2;

use super::format::{HighScores, UNSIGNED};
use super::opening::{self, Purpose};
use super::signing;
use crate::base::menu::{self, HIGH_SCORES, list, panel};
use crate::base::prelude::*;
use crate::play::club_requests::{ClubRequest, ClubScores};

const TABLE: Page = HIGH_SCORES.part("table");
const ROW: Page = HIGH_SCORES.part("row");
const REMOVAL: Page = HIGH_SCORES.part("removal");
/// How often the club's tables are asked for while they are shown.
const REFRESH_EVERY: Duration = Duration::from_secs(3);

pub(crate) const SHOW_SCORES: Shortcut = Shortcut {
    name: "high-scores",
    title: "High scores",
    order: 35,
    key: KeyCode::F6,
    pad_button: None,
    works_in_kiosk: true,
    action: |world| run_once(world, open_or_close),
};

pub(super) fn plugin(app: &mut App) {
    app.add_shortcut(&SHOW_SCORES)
        .init_resource::<Chosen>()
        .add_systems(menu::SETTINGS, menu::link(HIGH_SCORES, 55))
        .add_systems(HIGH_SCORES, list_tables)
        .add_systems(TABLE, list_table)
        .add_systems(ROW, list_row)
        .add_systems(REMOVAL, list_removal)
        .add_systems(Update, refresh_club_tables.in_set(CabinetSystems::Navigate))
        .add_painter(PaintSystems::Menu, paint);
}

/// The table and the row that the pages are about.
#[derive(Resource, Default)]
struct Chosen {
    is_at_club: bool,
    table: String,
    row: u64,
}

#[derive(SystemParam)]
struct Tables<'w> {
    own: Res<'w, Stored<HighScores>>,
    club: Res<'w, ClubScores>,
    chosen: Res<'w, Chosen>,
}

impl Tables<'_> {
    fn at(&self, is_at_club: bool) -> &[ScoreTable] {
        if is_at_club { &self.club.tables } else { &self.own.get().tables }
    }

    fn place(&self, is_at_club: bool) -> String {
        if is_at_club { format!("At {}", self.club.club_name) } else { "On this computer".into() }
    }

    fn chosen_table(&self) -> Option<&ScoreTable> {
        self.at(self.chosen.is_at_club).iter().find(|table| table.key == self.chosen.table)
    }
}

fn open_or_close(mut navigation: Navigation) {
    match navigation.menus.top() {
        Some(HIGH_SCORES) => navigation.menus.close_top(),
        None if !matches!(navigation.screen(), Screen::Attract(_)) => {
            navigation.menus.open(HIGH_SCORES)
        }
        _ => {}
    }
}

fn refresh_club_tables(
    time: Res<Time<Real>>,
    menus: Res<Menus>,
    mut requests: MessageWriter<ClubRequest>,
    mut next_refresh: Local<Duration>,
) {
    if !menus.is_in(HIGH_SCORES) {
        *next_refresh = Duration::ZERO;
    } else if time.elapsed() >= *next_refresh {
        *next_refresh = time.elapsed() + REFRESH_EVERY;
        requests.write(ClubRequest::RefreshTables);
    }
}

fn list_tables(mut page: ResMut<PageContent>, tables: Tables, catalog: Res<Catalog>) {
    for is_at_club in [true, false] {
        for table in tables.at(is_at_club) {
            let Some(best) = table.rows.first() else { continue };
            let key = table.key.clone();
            let open = Row::new(&table.title).on_accept(move |world| {
                world.insert_resource(Chosen { is_at_club, table: key.clone(), row: 0 });
                world.resource_mut::<Menus>().open(TABLE);
            });
            let game = catalog.find(&table.game).ok().filter(|_| table.measure == Measure::Ticks);
            let game = game.map(|game| format!(", in {}", game.title)).unwrap_or_default();
            let best = format!("{} {}", best.player, table.measure.describe(best.score));
            page.add(open.with_detail(tables.place(is_at_club) + &game).with_text(best));
        }
    }
    let note = match page.rows.is_empty() {
        true => {
            "No scores yet. Each game that has a score, each level and each cartridge gets a table here."
        }
        false => "Choose a table. Any score in it can be watched or raced.",
    };
    page.set_note(note);
}

fn list_table(mut page: ResMut<PageContent>, tables: Tables) {
    let Some(table) = tables.chosen_table() else { return page.set_note("This table is empty.") };
    page.title.clone_from(&table.title);
    let about = match tables.chosen.is_at_club {
        true => "The club has run each replay itself, but it cannot tell a bot from a player.",
        false => "The best ten.",
    };
    page.set_note(format!("{}. {about}", tables.place(tables.chosen.is_at_club)));
    for (row, place) in table.rows.iter().zip(1..) {
        let id = row.id;
        let open = Row::new(format!("{place}. {}", row.player)).on_accept(move |world| {
            world.resource_mut::<Chosen>().row = id;
            world.resource_mut::<Menus>().open(ROW);
        });
        page.add(open.with_text(table.measure.describe(row.score)));
    }
}

fn list_row(mut page: ResMut<PageContent>, tables: Tables, navigation: Navigation) {
    let Chosen { is_at_club, row: id, .. } = *tables.chosen;
    let table = tables.chosen_table();
    let Some((table, row)) =
        table.zip(table.and_then(|it| it.rows.iter().find(|row| row.id == id)))
    else {
        return page.set_note("This score is no longer in the table.");
    };
    page.title.clone_from(&table.title);
    let has_replay =
        if is_at_club { tables.club.is_signed_in } else { tables.own.get().has_replay(id) };
    let remark = match navigation.screen() {
        _ if !has_replay && is_at_club => "Sign in to the club to watch it.",
        _ if !has_replay => "There was no room to keep its replay.",
        Screen::OnlineGame => "Leave the game to watch it.",
        Screen::LocalGame => "Watching or racing it leaves the open game.",
        _ => "",
    };
    let deed = if table.measure == Measure::Ticks { "finished in" } else { "scored" };
    page.set_note(format!("{} {deed} {}. {remark}", row.player, table.measure.describe(row.score)));

    if has_replay && !navigation.is_online() {
        let open = if is_at_club { opening::open_club_row } else { opening::open_own_row };
        let race =
            if table.measure == Measure::Ticks { "against its ghost" } else { "try to beat it" };
        page.add(Row::new("Watch it").on_accept(move |world| open(world, id, Purpose::Watch)));
        page.add(
            Row::new("Race it")
                .with_text(race)
                .on_accept(move |world| open(world, id, Purpose::Race)),
        );
    }
    if is_at_club {
        return;
    }
    if has_replay && tables.club.is_signed_in {
        let send = Row::new("Send it to the club")
            .on_accept(move |world| signing::send_best_of(world, &[id]));
        page.add(send.hidden_in_kiosk());
    }
    let sign =
        Row::new("Change its initials").on_accept(move |world| signing::ask(world, vec![id]));
    page.add(if row.player == UNSIGNED { sign } else { sign.hidden_in_kiosk() });
    page.add(Row::new("Remove").opens(REMOVAL).hidden_in_kiosk());
}

fn list_removal(mut page: ResMut<PageContent>, chosen: Res<Chosen>) {
    let row = chosen.row;
    page.set_note("This score and its replay will be gone from the table for good.");
    page.add(Row::closing("Keep it"));
    page.add(Row::new("Remove it").on_accept(move |world| {
        world.resource_mut::<Stored<HighScores>>().edit(move |scores| scores.remove(row));
        let mut menus = world.resource_mut::<Menus>();
        menus.close_top();
        menus.close_top();
    }));
}

fn paint(mut canvas: Canvas) {
    if canvas.shows_menu(HIGH_SCORES) {
        const NOTE_HEIGHT: f32 = 72.0;
        let height = panel::frame_height(canvas.content.rows.len()) + NOTE_HEIGHT;
        let room = panel::paint_frame(&mut canvas, vec2(640.0, height));
        let room = panel::paint_note(&canvas, room);
        list::paint_rows(&mut canvas, room);
    }
}
