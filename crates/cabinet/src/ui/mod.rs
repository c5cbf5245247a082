//! Paints the screens with egui, and passes the mouse's wishes to the navigation.

mod breadboard;
mod brush;
mod cartridges;
mod club;
mod devices;
mod editor;
mod game;
mod help;
mod launcher;
mod list;
mod menus;
mod notices;
mod scoreboard;
pub(crate) mod theme;
mod toolbar;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, CursorIcon, LayerId, Rect, Response, Sense, UiBuilder, pos2};
use bevy_egui::{EguiContext, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext};

use crate::controls::Seating;
use crate::navigation::{Action, MenuInput, Navigation};
use crate::platform;
use crate::save::Saves;
use brush::Textures;
pub(crate) use brush::{Brush, WHOLE_TEXTURE};
pub(crate) use list::Line;

const MARGIN: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    let [red, green, blue, _] = theme::DESK.to_array();
    let paint = (
        editor::make_room,
        paint_desk,
        launcher::paint,
        game::paint,
        toolbar::paint,
        cartridges::paint,
        club::paint,
        devices::paint,
        menus::paint,
        notices::paint,
        editor::paint,
    );
    app.add_plugins(EguiPlugin::default())
        .insert_resource(ClearColor(Color::srgb_u8(red, green, blue)))
        .init_resource::<toolbar::Upright>()
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, paint.chain());
}

/// The egui context, with the cabinet's fonts installed and its textures made.
#[derive(Resource)]
struct Easel {
    context: egui::Context,
    textures: Textures,
    /// How much of the window, at its right, the editor has.
    docked_share: f32,
}

fn spawn_camera(mut commands: Commands) {
    let mut context = EguiContext::default();
    let egui = context.get_mut().clone();
    theme::install_fonts(&egui);
    commands.insert_resource(Easel {
        textures: Textures::new(&egui),
        context: egui,
        docked_share: 0.0,
    });
    // Egui smooths its own edges.
    commands.spawn((Camera2d, Msaa::Off, context, PrimaryEguiContext));
}

/// What every screen needs.
#[derive(SystemParam)]
struct Screen<'w, 's> {
    easel: Res<'w, Easel>,
    window: Single<'w, 's, &'static Window>,
    saves: Res<'w, Saves>,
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
        }
    }

    /// Makes `rect` answer the mouse. What is declared later lies on top.
    fn clickable(&self, rect: Rect, name: impl std::hash::Hash + std::fmt::Debug) -> Response {
        self.sense(rect, name, Sense::click()).on_hover_cursor(CursorIcon::PointingHand)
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

fn paint_desk(screen: Screen) {
    const PITCH: f32 = 28.0;
    let (window, context) = (&screen.window, &screen.easel.context);
    context.set_zoom_factor(theme::zoom_for(egui::vec2(window.width(), window.height())));
    let steps =
        |length: f32| (0..=(length / PITCH) as u16).map(|step| (f32::from(step) + 0.5) * PITCH);
    let size = screen.rect().size();
    let dots = steps(size.x).flat_map(|x| steps(size.y).map(move |y| pos2(x, y)));
    screen.easel.brush().specks(dots, 2.0, theme::DESK_DOT);
}
