//! The shaders, each compiled with only the parts that a draw needs.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context as _, Result};
use three_d::{Context, Program};

use super::cube::CUBE_NEAR;
use crate::viewport::frame::{LAMP_REACH, MOST_LAMPS};

/// The texture unit that each of the shaders' samplers reads.
const SAMPLER_UNITS: [(&str, i32); 8] = [
    ("page", 0),
    ("source", 0),
    ("shadow_map", 1),
    ("depths", 1),
    ("surroundings", 2),
    ("surrounding_depths", 3),
    ("lamp_walls", 4),
    ("mirror_image", 5),
];

/// A set of the shaders' `#define`s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ShaderFlags(u32);

macro_rules! shader_flags {
    ($($name:ident = $bit:literal,)*) => {
        impl ShaderFlags {
            $(pub const $name: Self = Self(1 << $bit);)*
            const NAMES: &[(Self, &str)] = &[$((Self::$name, stringify!($name))),*];
        }
    };
}

shader_flags! {
    TEXTURED = 0,
    MEAN = 1,
    CUTOUT = 2,
    SHADOWED = 3,
    SOFT = 4,
    GLAZED = 5,
    HAZY = 6,
    FIGURE = 7,
    INKED = 8,
    GHOST = 9,
    SCREEN = 10,
    OCCLUSION = 11,
    BLEND = 12,
    SHINY = 13,
    PER_PIXEL = 14,
    LAMPS = 15,
    REFLECTING = 16,
}

impl ShaderFlags {
    pub fn with(self, other: Self, wanted: bool) -> Self {
        if wanted { Self(self.0 | other.0) } else { self }
    }

    fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Default)]
pub struct Programs(HashMap<ShaderFlags, Program>);

impl Programs {
    pub fn get(&mut self, context: &Context, shader_flags: ShaderFlags) -> Result<&Program> {
        Ok(match self.0.entry(shader_flags) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(compile(context, shader_flags)?),
        })
    }
}

pub fn compile(context: &Context, shader_flags: ShaderFlags) -> Result<Program> {
    let chosen = ShaderFlags::NAMES.iter().filter(|(switch, _)| shader_flags.has(*switch));
    let mut defines: String = chosen.map(|(_, name)| format!("#define {name}\n")).collect();
    defines += &format!(
        "#define MOST_LAMPS {MOST_LAMPS}\n#define LAMP_REACH {LAMP_REACH:?}\n#define CUBE_NEAR {CUBE_NEAR:?}\n"
    );
    let (vertex, fragment) = if shader_flags.has(ShaderFlags::SCREEN) {
        (include_str!("screen.vert"), include_str!("screen.frag"))
    } else {
        defines += include_str!("lighting.glsl");
        (include_str!("surface.vert"), include_str!("surface.frag"))
    };
    let program = Program::from_source(context, &(defines.clone() + vertex), &(defines + fragment))
        .context("the 3D view needs OpenGL 3.3")?;
    for (sampler, unit) in SAMPLER_UNITS {
        program.use_uniform_if_required(sampler, unit);
    }
    Ok(program)
}
