//! Paints the screens with egui, and passes the mouse's wishes to the navigation.

mod attract;
mod breadboard;
mod brush;
mod card;
mod cartridges;
mod club;
mod devices;
mod editor;
mod field;
mod game;
mod help;
mod how_to_play;
mod indent;
mod item;
mod launcher;
mod legible;
mod list;
mod menus;
mod notices;
mod panel;
mod quiet;
mod reader;
mod scoreboard;
mod sound_sign;
mod stage;
pub(crate) mod theme;
mod toolbar;
mod touch_pad;
mod transport;

use std::sync::Mutex;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_camera::Camera;
use bevy_egui::egui::{self, Align2, CursorIcon, LayerId, Rect, Response, Sense, UiBuilder, pos2};
use bevy_egui::{
    EguiContext, EguiOutput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext,
};

use crate::controls::{Seating, TouchTargets};
use crate::navigation::{Action, MenuInput, Navigation};
use crate::platform;
use crate::play::SavedView;
use crate::save::Saves;
use brush::Textures;
pub(crate) use brush::{Brush, WHOLE_TEXTURE};
pub(crate) use list::Line;

const MARGIN: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    let paint = (
        editor::make_room,
        adapt,
        paint_desk,
        launcher::paint,
        game::paint,
        toolbar::paint,
        attract::paint,
        cartridges::paint,
        club::paint,
        devices::paint,
        menus::paint,
        how_to_play::paint,
        notices::paint,
        editor::paint,
        reader::publish,
    );
    app.add_plugins(EguiPlugin::default())
        .init_resource::<toolbar::Upright>()
        .add_systems(Startup, spawn_camera)
        .add_systems(PreUpdate, reader::forward_requests.before(EguiPreUpdateSet::ProcessInput))
        .add_systems(EguiPrimaryContextPass, paint.chain());
}

/// The egui context, with the cabinet's fonts installed and its textures made.
#[derive(Resource)]
struct Easel {
    context: egui::Context,
    textures: Textures,
    /// How much of the window, at its right, the editor has.
    docked_share: f32,
    marks_colors: bool,
    words: Mutex<reader::Words>,
}

fn spawn_camera(mut commands: Commands, zoom: Zoom) {
    let mut context = EguiContext::default();
    let egui = context.get_mut().clone();
    // Otherwise the first frame would draw every letter at a size that is never used again.
    egui.options_mut(|options| options.zoom_factor = zoom.factor());
    let pixels_per_point = zoom.factor() * zoom.window.scale_factor();
    theme::install_fonts(&egui);
    egui.add_plugin(quiet::Quiet::default());
    commands.insert_resource(Easel {
        textures: Textures::new(&egui),
        context: egui,
        docked_share: 0.0,
        marks_colors: false,
        words: default(),
    });
    let output = EguiOutput { pixels_per_point, ..default() };
    commands.spawn((Camera::default(), context, output, PrimaryEguiContext));
}

/// What decides how large everything is painted.
#[derive(SystemParam)]
struct Zoom<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    saves: Res<'w, Saves>,
    seating: Res<'w, Seating>,
}

impl Zoom<'_, '_> {
    fn factor(&self) -> f32 {
        let size = egui::vec2(self.window.width(), self.window.height());
        theme::zoom_for(size, self.saves.get().comfort.scale_percent(), self.seating.is_touch())
    }
}

/// What every screen needs.
#[derive(SystemParam)]
struct Screen<'w, 's> {
    easel: Res<'w, Easel>,
    window: Single<'w, 's, &'static Window>,
    saves: Res<'w, Saves>,
    saved: Res<'w, SavedView>,
    seating: Res<'w, Seating>,
    navigation: ResMut<'w, Navigation>,
    actions: MessageWriter<'w, Action>,
}

impl Screen<'_, '_> {
    fn rect(&self) -> Rect {
        self.easel
            .context
            .viewport_rect()
            .split_left_right_at_fraction(1.0 - self.easel.docked_share)
            .0
    }

    fn best_score(&self, game: &arcade_machine::Game) -> Option<u32> {
        self.saved.best_score(game, self.saves.get())
    }

    fn is_fullscreen(&self) -> bool {
        platform::is_fullscreen(&self.window)
    }

    fn send(&mut self, input: MenuInput) {
        self.actions.write_batch(self.navigation.handle(input));
    }
}

impl Easel {
    fn brush(&self) -> Brush<'_> {
        Brush {
            painter: self.context.layer_painter(LayerId::background()),
            textures: &self.textures,
            marks_colors: self.marks_colors,
        }
    }

    /// Makes `rect` answer the mouse. What is declared later lies on top.
    fn clickable(
        &self,
        rect: Rect,
        name: impl std::hash::Hash + std::fmt::Debug,
        label: &str,
    ) -> Response {
        let response = self.sense(rect, name, Sense::click());
        self.say_control(response.id, label, rect);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    /// A plain button. `label` is for a screen reader.
    fn button(&self, rect: Rect, text: &str, label: &str) -> Response {
        let (brush, response) = (self.brush(), self.clickable(rect, ("button", label), label));
        let fill = if response.hovered() { theme::RAISED } else { theme::PANEL };
        brush.shadow(rect, rect.height() / 2.0, 4.0);
        brush.slab(rect, rect.height() / 2.0, fill, theme::TEAL);
        brush.label(rect.center(), Align2::CENTER_CENTER, text, theme::body(18.0), theme::TEXT);
        response
    }

    fn sense(
        &self,
        rect: Rect,
        name: impl std::hash::Hash + std::fmt::Debug,
        sense: Sense,
    ) -> Response {
        let id = egui::Id::new(name);
        // Not focusable, or egui would act on Enter and the arrows as well as the navigation.
        self.ui(self.context.viewport_rect(), id.with("ui")).interact(
            rect,
            id,
            sense - Sense::FOCUSABLE,
        )
    }

    /// Room for egui's own widgets.
    fn ui(&self, rect: Rect, id: egui::Id) -> egui::Ui {
        egui::Ui::new(
            self.context.clone(),
            id,
            UiBuilder::new().layer_id(LayerId::background()).max_rect(rect),
        )
    }

    /// A mouse lying still must not take the focus back from the keys.
    fn is_pointed_at(&self, response: &Response) -> bool {
        let has_moved = |event: &egui::Event| matches!(event, egui::Event::PointerMoved(_));
        response.clicked()
            || response.hovered() && self.context.input(|input| input.events.iter().any(has_moved))
    }
}

/// Begins a frame as the window and the player's settings ask.
fn adapt(zoom: Zoom, mut easel: ResMut<Easel>, mut targets: ResMut<TouchTargets>) {
    easel.context.set_zoom_factor(zoom.factor());
    easel.marks_colors = zoom.saves.get().comfort.color_marks;
    targets.0.clear();
}

fn paint_desk(screen: Screen) {
    const PITCH: f32 = 28.0;
    let steps =
        |length: f32| (0..=(length / PITCH) as u16).map(|step| (f32::from(step) + 0.5) * PITCH);
    let size = screen.rect().size();
    let dots = steps(size.x).flat_map(|x| steps(size.y).map(move |y| pos2(x, y)));
    screen.easel.brush().specks(dots, 2.0, theme::DESK_DOT);
}
