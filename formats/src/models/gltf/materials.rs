//! glTF's materials.

use glam::{Affine2, Vec3, Vec4};
use image::RgbaImage;
use image::imageops::{self, FilterType};
use percent_encoding::percent_decode_str;

use super::data::{Data, damaged, inline_data, item};
use super::schema::{self, AlphaMode, CLAMP_TO_EDGE, MIRRORED_REPEAT, NEAREST, TextureUse};
use crate::Diagnostic;
use crate::models::material::{Mapping, Material, Texture, Wrap};
use crate::models::source::Source;
use crate::pictures::decode_image;

/// Clear glass still reflects, and could not be seen otherwise.
const CLEAR_GLASS_OPACITY: f32 = 0.2;
/// A small texture that asks for hard edges is enlarged to this, since the view smooths every texture.
const SHARP_SIDE: u32 = 512;

/// glTF's colours are linear, and its images are not.
pub(super) fn srgb(linear: Vec4) -> Vec4 {
    linear.truncate().max(Vec3::ZERO).powf(1.0 / 2.2).extend(linear.w)
}

pub(super) fn read(material: &schema::Material, data: &Data, source: &mut Source) -> Material {
    let (extensions, transmission) = (&material.extensions, &material.extensions.transmission);
    let surface = extensions.specular_glossiness.as_ref().unwrap_or(&material.pbr_metallic_roughness);
    if material.normal_texture.or(material.occlusion_texture).or(surface.metallic_roughness_texture).is_some()
    {
        source.note("its normal, occlusion and roughness maps are not drawn");
    }
    let mut texture = |used: &Option<TextureUse>| texture(used.as_ref()?, data, source);

    let mut base =
        texture(&surface.base_color_texture).unwrap_or_default().tinted(srgb(surface.base_color_factor));
    if material.alpha_mode != AlphaMode::Blend {
        let cutoff = if material.alpha_mode == AlphaMode::Mask { material.alpha_cutoff * 255.0 } else { 0.0 };
        base.pixels
            .pixels_mut()
            .for_each(|pixel| pixel[3] = if f32::from(pixel[3]) < cutoff { 0 } else { 255 });
    }
    if transmission.transmission_factor > 0.0 {
        let clarity = transmission.transmission_factor.min(1.0) * (1.0 - CLEAR_GLASS_OPACITY);
        let mask = texture(&transmission.transmission_texture).unwrap_or_default();
        base = base.masked(mask, |pixel| 1.0 - clarity * f32::from(pixel[0]) / 255.0);
    }

    let (unlit, light) =
        (extensions.unlit.is_some(), material.emissive_factor * extensions.emission.emissive_strength);
    let emission = match &material.emissive_texture {
        _ if unlit || light.max_element() <= 0.0 => None,
        None => Some(Texture::default()),
        used => texture(used),
    };
    Material {
        base: base.into_layer(),
        emission: emission.and_then(|texture| texture.into_emission(srgb(light.extend(1.0)).truncate())),
        two_sided: material.double_sided,
        unlit,
    }
}

fn texture(used: &TextureUse, data: &Data, source: &mut Source) -> Option<Texture> {
    let sampler =
        data.root.textures.get(used.index).and_then(|texture| data.root.samplers.get(texture.sampler?));
    let pixels = source.texture(|source| {
        let pixels = image(used.index, data, source)?;
        let times = SHARP_SIDE.min(source.longest_side) / pixels.width().max(pixels.height());
        Ok(match sampler.is_some_and(|sampler| sampler.mag_filter == NEAREST) && times > 1 {
            true => imageops::resize(
                &pixels,
                pixels.width() * times,
                pixels.height() * times,
                FilterType::Nearest,
            ),
            false => pixels,
        })
    })?;
    let wrap =
        sampler.map(|sampler| [sampler.wrap_s, sampler.wrap_t]).unwrap_or_default().map(|code| match code {
            CLAMP_TO_EDGE => Wrap::Clamp,
            MIRRORED_REPEAT => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
    let moved = &used.extensions.transform;
    // The angle is anticlockwise as the image is seen, and its Y points down.
    let transform = Affine2::from_scale_angle_translation(moved.scale, -moved.rotation, moved.offset);
    Some(Texture {
        pixels,
        mapping: Mapping { uv_set: moved.tex_coord.unwrap_or(used.tex_coord), transform, wrap },
    })
}

fn image(texture: usize, data: &Data, source: &mut Source) -> Result<RgbaImage, Diagnostic> {
    let Some(image) = item(&data.root.textures, texture)?.source else {
        let hint = "export it with PNG or JPEG textures";
        return Err(Diagnostic::error("a texture in WebP, KTX or the like is left out").with_hint(hint));
    };
    let image = item(&data.root.images, image)?;
    let embedded = |bytes: &[u8], source: &Source| {
        let failure = |problem: Diagnostic| Diagnostic::error(format!("a texture in it {}", problem.message));
        decode_image(bytes, source.path).map_err(failure)
    };
    match (&image.uri, image.buffer_view) {
        (Some(uri), _) => match inline_data(uri) {
            Some(bytes) => embedded(&bytes?, source),
            None => source.read_texture(&percent_decode_str(uri).decode_utf8_lossy()),
        },
        (None, Some(view)) => embedded(data.view(view)?, source),
        (None, None) => Err(damaged("an image has no data")),
    }
}
