//! A texture that is rewritten on every frame.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_egui::egui::{self, ColorImage, TextureId};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};

/// A Bevy image, because bevy_egui converts one of egui's own into a new asset on every change.
#[derive(Clone)]
pub(crate) struct Picture {
    pub(crate) id: TextureId,
    pub(crate) size: egui::Vec2,
    image: Handle<Image>,
}

#[derive(SystemParam)]
pub(super) struct Pictures<'w> {
    images: ResMut<'w, Assets<Image>>,
    textures: ResMut<'w, EguiUserTextures>,
}

impl Pictures<'_> {
    /// Writes `pixels` over `old`, or into a new picture. `mag_filter` says how it is enlarged.
    pub(super) fn write(
        &mut self,
        old: Option<&Picture>,
        pixels: &ColorImage,
        mag_filter: ImageFilterMode,
    ) -> Picture {
        let size =
            Extent3d { width: pixels.width() as u32, height: pixels.height() as u32, ..default() };
        let format = TextureFormat::Rgba8UnormSrgb;
        let mut image = Image::new(
            size,
            TextureDimension::D2,
            pixels.as_raw().into(),
            format,
            RenderAssetUsages::default(),
        );
        image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
            mag_filter,
            ..ImageSamplerDescriptor::linear()
        });
        let handle = old.map_or_else(|| self.images.reserve_handle(), |old| old.image.clone());
        if let Err(error) = self.images.insert(&handle, image) {
            warn!("A picture was lost: {error}");
        }
        let id = self.textures.add_image(EguiTextureHandle::Weak(handle.id()));
        Picture { id, size: egui::vec2(size.width as f32, size.height as f32), image: handle }
    }
}
