//! The texture of one square metre.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::quality::Quality;

const SIDE: usize = 256;

/// A strong line round the metre and faint ones at its quarters, with all its smaller levels.
pub(crate) fn image(quality: Quality) -> Image {
    let shade = |at: usize| match (at + 1) % (SIDE / 4) {
        _ if (at + 2) % SIDE < 4 => 0.62,
        0 | 1 => 0.92,
        _ => 1.0,
    };
    let mut profile: Vec<f32> = (0..SIDE).map(shade).collect();
    let mut texels = Vec::new();
    while !profile.is_empty() {
        for (row, column) in profile.iter().flat_map(|row| profile.iter().map(move |it| (row, it)))
        {
            let grey = (255.0 * row * column) as u8;
            texels.extend([grey, grey, grey, 255]);
        }
        profile = profile.chunks_exact(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    }
    let size = Extent3d { width: SIDE as u32, height: SIDE as u32, ..default() };
    let format = TextureFormat::Rgba8Unorm;
    let mut image =
        Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::default());
    image.data = Some(texels);
    image.texture_descriptor.mip_level_count = SIDE.ilog2() + 1;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        anisotropy_clamp: if quality == Quality::Fine { 8 } else { 1 },
        ..ImageSamplerDescriptor::linear()
    });
    image
}
