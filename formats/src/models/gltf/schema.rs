//! The parts of a glTF file's JSON that we draw, with the specification's defaults.
//!
//! The `gltf` crate's types refuse some valid files, such as one with an empty scene, and its readers
//! panic on some damaged ones.

use std::collections::HashMap;

use glam::{Mat4, Vec2, Vec3, Vec4};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// Declares JSON objects whose members may be left out. They then have the value after `=`, or their
/// type's default.
macro_rules! objects {
    ($($name:ident { $($(#[$note:meta])* $field:ident: $kind:ty $(= $default:expr)?,)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {
            $($(#[$note])* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: None$(.or(Some($default)))?.unwrap_or_default(),)* }
            }
        }
    )*};
}

/// Accessors by the name of what they hold, such as `POSITION`.
pub(super) type Attributes = HashMap<String, usize>;

objects! {
    Root {
        asset: Asset,
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        animations: Vec<Animation>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
    }
    Asset { version: String, }
    Scene { nodes: Vec<usize>, }
    Node {
        children: Vec<usize>,
        mesh: Option<usize>,
        skin: Option<usize>,
        weights: Option<Vec<f32>>,
        matrix: Option<Mat4>,
        translation: Vec3,
        rotation: Vec4 = Vec4::W,
        scale: Vec3 = Vec3::ONE,
    }
    Mesh { primitives: Vec<Primitive>, weights: Vec<f32>, }
    Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: u32 = TRIANGLES,
        targets: Vec<Attributes>,
    }
    Skin { joints: Vec<usize>, inverse_bind_matrices: Option<usize>, }

    Animation { channels: Vec<Channel>, samplers: Vec<Keys>, }
    Channel { sampler: usize, target: Target, }
    Target { node: Option<usize>, path: String, }
    Keys { input: usize, output: usize, interpolation: String, }

    Material {
        pbr_metallic_roughness: Surface,
        normal_texture: Option<IgnoredAny>,
        occlusion_texture: Option<IgnoredAny>,
        emissive_factor: Vec3,
        emissive_texture: Option<TextureUse>,
        alpha_mode: AlphaMode,
        alpha_cutoff: f32 = 0.5,
        double_sided: bool,
        extensions: MaterialExtensions,
    }
    Surface {
        #[serde(alias = "diffuseFactor")]
        base_color_factor: Vec4 = Vec4::ONE,
        #[serde(alias = "diffuseTexture")]
        base_color_texture: Option<TextureUse>,
        #[serde(alias = "specularGlossinessTexture")]
        metallic_roughness_texture: Option<IgnoredAny>,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        specular_glossiness: Option<Surface>,
        #[serde(rename = "KHR_materials_transmission")]
        transmission: Transmission,
        #[serde(rename = "KHR_materials_emissive_strength")]
        emission: EmissiveStrength,
        #[serde(rename = "KHR_materials_unlit")]
        unlit: Option<IgnoredAny>,
    }
    Transmission { transmission_factor: f32, transmission_texture: Option<TextureUse>, }
    EmissiveStrength { emissive_strength: f32 = 1.0, }
    TextureUse { index: usize, tex_coord: usize, extensions: TextureExtensions, }
    TextureExtensions {
        #[serde(rename = "KHR_texture_transform")]
        transform: TextureTransform,
    }
    TextureTransform { offset: Vec2, rotation: f32, scale: Vec2 = Vec2::ONE, tex_coord: Option<usize>, }
    Texture { source: Option<usize>, sampler: Option<usize>, }
    Sampler { mag_filter: u32, wrap_s: u32, wrap_t: u32, }
    Image { uri: Option<String>, buffer_view: Option<usize>, }

    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        #[serde(rename = "type")]
        shape: String,
        sparse: Option<Sparse>,
    }
    Sparse { count: usize, indices: SparseList, values: SparseList, }
    SparseList { buffer_view: usize, byte_offset: usize, component_type: u32, }
    BufferView { buffer: usize, byte_offset: usize, byte_length: usize, byte_stride: usize, }
    Buffer { uri: Option<String>, }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum AlphaMode {
    #[default]
    Opaque,
    Mask,
    Blend,
}

pub(super) const TRIANGLES: u32 = 4;
pub(super) const TRIANGLE_STRIP: u32 = 5;
pub(super) const TRIANGLE_FAN: u32 = 6;
pub(super) const NEAREST: u32 = 9728;
pub(super) const CLAMP_TO_EDGE: u32 = 33071;
pub(super) const MIRRORED_REPEAT: u32 = 33648;
