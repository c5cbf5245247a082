//! The cabinet's colours, fonts and zoom.

use std::sync::Arc;

use bevy_egui::egui::{self, Color32, FontData, FontDefinitions, FontFamily, FontId, Vec2};

pub(crate) const DESK: Color32 = Color32::from_rgb(17, 19, 28);
pub(crate) const DESK_DOT: Color32 = Color32::from_rgb(33, 37, 52);
pub(crate) const PANEL: Color32 = Color32::from_rgb(29, 33, 48);
pub(crate) const RAISED: Color32 = Color32::from_rgb(45, 51, 72);
pub(crate) const OUTLINE: Color32 = Color32::from_rgb(70, 78, 106);
pub(crate) const TEXT: Color32 = Color32::from_rgb(244, 240, 230);
pub(crate) const MUTED: Color32 = Color32::from_rgb(176, 183, 204);
pub(crate) const AMBER: Color32 = Color32::from_rgb(255, 184, 56);
pub(crate) const CORAL: Color32 = Color32::from_rgb(240, 84, 72);
pub(crate) const TEAL: Color32 = Color32::from_rgb(64, 214, 196);
pub(crate) const WIRE_BLUE: Color32 = Color32::from_rgb(58, 124, 230);

pub(crate) fn body(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn mono(size: f32) -> FontId {
    FontId::monospace(size)
}

/// Returns `color` made darker if `amount` is below 0, or lighter if it is above 0.
pub(crate) fn shade(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(if amount < 0.0 { Color32::BLACK } else { Color32::WHITE }, amount.abs())
}

/// Installs only two of egui's fonts, because its emoji fonts would add 700 KB to the download.
pub(super) fn install_fonts(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in
        [("body", epaint_default_fonts::UBUNTU_LIGHT), ("mono", epaint_default_fonts::HACK_REGULAR)]
    {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
    }
    fonts.families.insert(FontFamily::Proportional, vec!["body".into(), "mono".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["mono".into()]);
    context.set_fonts(fonts);
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

/// Returns the zoom for a window of `size`. It starts from the zoom at which the spacious layouts
/// fit, raises it for touch, and scales it by the player's `percent`. It is capped so that the
/// compact layouts still fit.
pub(crate) fn zoom_for(size: Vec2, percent: u32, is_touch: bool) -> f32 {
    const LEAST_FOR_FINGERS: f32 = 0.875;
    let fit = |width: f32, height: f32| (size.x / width).min(size.y / height);
    let roomy = fit(900.0, 640.0).max(fit(420.0, 760.0));
    let tight = fit(700.0, 400.0).max(fit(350.0, 620.0));
    let usual = if is_touch { roomy.max(LEAST_FOR_FINGERS) } else { roomy };
    // The zoom moves in steps, so that resizing the window does not rebuild the fonts on every
    // frame.
    (((usual * percent as f32 / 100.0).min(tight) * 16.0).floor() / 16.0).max(0.25)
}
