//! Paints with egui. Each plugin adds its own painters, which run in the order of [`PaintSystems`].

mod brush;
pub(crate) mod help;
mod legible;
pub(crate) mod notices;
pub(crate) mod pen;
mod quiet;
mod reader;
pub(crate) mod theme;
pub(crate) mod workbench;

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Mutex;

use bevy::ecs::system::{ScheduleSystem, SystemParam};
use bevy_camera::Camera;
use bevy_egui::egui::{self, Align2, CursorIcon, LayerId, Rect, Response, Sense, UiBuilder, pos2};
use bevy_egui::{
    EguiContext, EguiOutput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext,
};

use super::input::TouchTargets;
use super::prelude::*;
use brush::Textures;
pub(crate) use brush::{Brush, WHOLE_TEXTURE};

/// The space between the window's edge and what is painted in it.
pub(crate) const MARGIN: f32 = 28.0;

/// Starts egui. No painter runs without this plugin, so the tests leave it out and need no window.
pub(crate) fn plugin(app: &mut App) {
    use PaintSystems::*;
    // The painters' commands wait until the end, so that one frame never shows two screens.
    let layers = (Layout, Background, Screen, Overlay, Editor, Menu, Notices, SidePanel, Narration);
    app.add_plugins(EguiPlugin::default())
        .configure_sets(EguiPrimaryContextPass, layers.chain_ignore_deferred())
        .add_systems(Startup, spawn_camera)
        .add_systems(PreUpdate, reader::forward_requests.before(EguiPreUpdateSet::ProcessInput))
        .add_painter(Layout, begin_frame)
        .add_painter(Background, paint_background)
        .add_painter(Notices, notices::paint)
        .add_painter(Narration, reader::publish);
}

/// The layers of the picture, from the bottom to the top.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PaintSystems {
    /// Paints nothing, but decides the zoom and how the window is divided.
    Layout,
    Background,
    /// The launcher, the attract mode or the open game.
    Screen,
    /// Small things that are drawn over the screen, such as the toolbar.
    Overlay,
    /// An editor that fills the window, and stays in view under its own menus.
    Editor,
    Menu,
    Notices,
    /// A panel at the right of the window, as wide as [`Easel::side_panel_share`] says.
    SidePanel,
    /// Paints nothing, but sends a screen reader the text that the other layers have recorded.
    Narration,
}

pub(crate) trait PaintApp {
    /// Adds a system that paints in `layer`.
    fn add_painter<M>(
        &mut self,
        layer: PaintSystems,
        painter: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;
}

impl PaintApp for App {
    fn add_painter<M>(
        &mut self,
        layer: PaintSystems,
        painter: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.add_systems(EguiPrimaryContextPass, painter.in_set(layer))
    }
}

/// The egui context, with the cabinet's fonts installed and its textures made.
#[derive(Resource)]
pub(crate) struct Easel {
    pub(crate) context: egui::Context,
    textures: Textures,
    /// The fraction of the window's width, at its right, that is kept for a side panel.
    pub(crate) side_panel_share: f32,
    marks_colors: bool,
    words: Mutex<reader::Words>,
}

fn spawn_camera(mut commands: Commands, zoom: Zoom) {
    let mut context = EguiContext::default();
    let egui = context.get_mut().clone();
    // Set the zoom now, or the first frame would rasterise the fonts at a size that is never
    // reused.
    egui.options_mut(|options| options.zoom_factor = zoom.factor());
    let pixels_per_point = zoom.factor() * zoom.window.scale_factor();
    theme::install_fonts(&egui);
    egui.add_plugin(quiet::Quiet::default());
    commands.insert_resource(Easel {
        textures: Textures::new(&egui),
        context: egui,
        side_panel_share: 0.0,
        marks_colors: false,
        words: default(),
    });
    let output = EguiOutput { pixels_per_point, ..default() };
    commands.spawn((Camera::default(), context, output, PrimaryEguiContext));
}

/// The inputs to the zoom factor: the window's size, the saved scale and whether touch is in use.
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

/// The parameters that every painter needs. A painter acts on a click by queueing a command, such
/// as a [`MenuInput`].
#[derive(SystemParam)]
pub(crate) struct Canvas<'w, 's> {
    pub(crate) easel: Res<'w, Easel>,
    pub(crate) seating: Res<'w, Seating>,
    pub(crate) navigation: Navigation<'w>,
    pub(crate) content: Res<'w, PageContent>,
    pub(crate) commands: Commands<'w, 's>,
}

impl Canvas<'_, '_> {
    /// Returns the window without its side panel.
    pub(crate) fn rect(&self) -> Rect {
        let window = self.easel.context.viewport_rect();
        window.split_left_right_at_fraction(1.0 - self.easel.side_panel_share).0
    }

    /// Says whether the top page is `menu` or a part of it. It is false during a question, since
    /// one painter paints the questions of every menu.
    pub(crate) fn shows_menu(&self, menu: Page) -> bool {
        self.navigation.menus.is_in(menu) && !self.navigation.menus.is_asking()
    }
}

impl Easel {
    pub(crate) fn brush(&self) -> Brush<'_> {
        Brush {
            painter: self.context.layer_painter(LayerId::background()),
            textures: &self.textures,
            marks_colors: self.marks_colors,
        }
    }

    /// Makes `rect` clickable, with `label` for a screen reader. Later areas lie on top of earlier
    /// ones.
    pub(crate) fn clickable(&self, rect: Rect, name: impl Hash + Debug, label: &str) -> Response {
        let response = self.sense(rect, name, Sense::click());
        self.say_control(response.id, label, rect);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }

    /// Paints a plain button that shows `text`. A screen reader says `label` for it.
    pub(crate) fn button(&self, rect: Rect, text: &str, label: &str) -> Response {
        let (brush, response) = (self.brush(), self.clickable(rect, ("button", label), label));
        let fill = if response.hovered() { theme::RAISED } else { theme::PANEL };
        brush.shadow(rect, rect.height() / 2.0, 4.0);
        brush.slab(rect, rect.height() / 2.0, fill, theme::TEAL);
        let width = rect.width() - 12.0;
        brush.fitted_label(
            rect.center(),
            Align2::CENTER_CENTER,
            text,
            theme::body(18.0),
            theme::TEXT,
            width,
        );
        response
    }

    pub(crate) fn sense(&self, rect: Rect, name: impl Hash + Debug, sense: Sense) -> Response {
        let id = egui::Id::new(name);
        // The area is not focusable, or both egui and the menus would act on Enter and the arrows.
        let ui = self.ui(self.context.viewport_rect(), id.with("ui"));
        ui.interact(rect, id, sense - Sense::FOCUSABLE)
    }

    /// Returns a `Ui` in `rect` for egui's own widgets.
    pub(crate) fn ui(&self, rect: Rect, id: egui::Id) -> egui::Ui {
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(rect);
        egui::Ui::new(self.context.clone(), id, builder)
    }

    /// Says whether the mouse has just clicked or moved over this control. A mouse that lies still
    /// does not count, so that it cannot take the focus back from the keys.
    pub(crate) fn is_pointed_at(&self, response: &Response) -> bool {
        let has_moved = |event: &egui::Event| matches!(event, egui::Event::PointerMoved(_));
        response.clicked()
            || response.hovered() && self.context.input(|input| input.events.iter().any(has_moved))
    }
}

/// Applies the zoom and the colour marks setting, and clears the last frame's touch targets.
fn begin_frame(zoom: Zoom, mut easel: ResMut<Easel>, mut targets: ResMut<TouchTargets>) {
    easel.context.set_zoom_factor(zoom.factor());
    easel.marks_colors = zoom.saves.get().comfort.color_marks;
    targets.0.clear();
}

fn paint_background(canvas: Canvas) {
    const PITCH: f32 = 28.0;
    let steps =
        |length: f32| (0..=(length / PITCH) as u16).map(|step| (f32::from(step) + 0.5) * PITCH);
    let size = canvas.rect().size();
    let dots = steps(size.x).flat_map(|x| steps(size.y).map(move |y| pos2(x, y)));
    canvas.easel.brush().specks(dots, 2.0, theme::DESK_DOT);
}
