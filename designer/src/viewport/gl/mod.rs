//! Draws frames with OpenGL, through three-d.

mod cube;
mod headless;
mod objects;
mod passes;
mod programs;

use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use glam::{Mat4, Vec2, Vec3};
use image::RgbImage;
use three_d::context::{self as gl, HasContext};
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, Context, DepthTest, RenderStates, Viewport, WriteMask,
};

use cube::CubeTarget;
pub use headless::Headless;
pub use objects::Target;
use objects::VertexArray;
use passes::{Passes, matrix};
use programs::ShaderFlags;

use super::frame::{Cost, Effects, Frame, Uploads};

const SHADOW_SIDE: u32 = 2048;
/// A large picture is drawn in tiles of this side, each with a margin for the shading of corners.
const TILE_SIDE: u32 = 1920;
const TILE_MARGIN: u32 = 96;
/// The longest side of a picture.
pub const LARGEST_PICTURE: u32 = 16_384;

/// Draws frames into a picture of its own, which it can show or read back.
pub struct Renderer {
    context: Context,
    passes: Passes,
    no_vertices: VertexArray,
    copier: three_d::Program,
    picture: Option<Target>,
    samples: Option<Target>,
    occlusion: Option<Target>,
    shadow_map: Option<Target>,
    shadow_key: Option<u64>,
    surroundings: Option<CubeTarget>,
    mirror: Option<Target>,
    software: bool,
}

/// The target in `slot`, made anew if it is not of this size.
fn sized<'a>(
    slot: &'a mut Option<Target>,
    context: &Context,
    size: [u32; 2],
    make: fn(&Context, [u32; 2]) -> Result<Target>,
) -> Result<&'a Target> {
    let kept = slot.take().filter(|target| target.size == size);
    Ok(slot.insert(kept.map_or_else(|| make(context, size), Ok)?))
}

impl Renderer {
    /// The context must be current whenever the renderer is used or dropped.
    pub fn new(gl: Arc<gl::Context>) -> Result<Self> {
        let version = gl.version();
        let least = if version.is_embedded { (3, 0) } else { (3, 3) };
        ensure!((version.major, version.minor) >= least, "the 3D view needs OpenGL 3.3");
        let context = Context::from_gl_context(gl)?;
        let name = unsafe { context.get_parameter_string(gl::RENDERER) }.to_lowercase();
        let software = ["llvmpipe", "softpipe", "swiftshader", "software"].iter().any(|it| name.contains(it));
        let anisotropic = context.supported_extensions().contains("GL_EXT_texture_filter_anisotropic");
        Ok(Self {
            passes: Passes::new(&context, anisotropic && !software)?,
            no_vertices: VertexArray::new(&context)?,
            copier: programs::compile(&context, ShaderFlags::SCREEN)?,
            context,
            picture: None,
            samples: None,
            occlusion: None,
            shadow_map: None,
            shadow_key: None,
            surroundings: None,
            mirror: None,
            software,
        })
    }

    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Whether this is a software renderer.
    pub fn is_software(&self) -> bool {
        self.software
    }

    /// Waits for earlier drawing, and for the screen to take the last frame.
    pub fn wait_until_idle(&self) {
        unsafe { self.context.finish() }
    }

    /// Gives back the video memory of its pictures and meshes. Each is made again when it is next needed.
    fn free_memory(&mut self) {
        (self.picture, self.samples, self.occlusion, self.mirror) = (None, None, None, None);
        (self.shadow_map, self.shadow_key, self.surroundings) = (None, None, None);
        self.passes.free_meshes();
    }

    /// Takes the textures that have been made so far, so that they do not pile up while others are read.
    pub fn upload(&mut self, uploads: &Uploads) -> Result<()> {
        self.passes.upload(uploads)
    }

    /// Draws a frame into the renderer's picture, and waits until it is done.
    pub fn draw(&mut self, frame: &Frame, size: [u32; 2]) -> Result<Cost> {
        self.draw_through(frame, frame.projection, size)
    }

    fn draw_through(&mut self, frame: &Frame, projection: Mat4, size: [u32; 2]) -> Result<Cost> {
        let context = self.context.clone();
        let (window, scissored) = unsafe {
            (
                context.get_parameter_framebuffer(gl::DRAW_FRAMEBUFFER_BINDING),
                context.is_enabled(gl::SCISSOR_TEST),
            )
        };
        unsafe { context.disable(gl::SCISSOR_TEST) };
        let drawn = self.draw_passes(frame, projection, size);
        unsafe {
            context.finish();
            context.disable(gl::POLYGON_OFFSET_FILL);
            if !context.version().is_embedded {
                context.disable(gl::CLIP_DISTANCE0);
            }
            context.active_texture(gl::TEXTURE0);
            context.bind_framebuffer(gl::FRAMEBUFFER, window);
            if scissored {
                context.enable(gl::SCISSOR_TEST);
            }
        }
        // OpenGL reports this only when asked. The count ends the loop for a lost context, whose error stays.
        let errors =
            (0..16).map(|_| unsafe { context.get_error() }).take_while(|&error| error != gl::NO_ERROR);
        let is_out_of_memory = errors.filter(|&error| error == gl::OUT_OF_MEMORY).count() > 0;
        let drawn = if is_out_of_memory { Err(anyhow!("the graphics card is out of memory")) } else { drawn };
        drawn.map(|()| self.passes.cost).inspect_err(|_| self.free_memory())
    }

    fn draw_passes(&mut self, frame: &Frame, projection: Mat4, size: [u32; 2]) -> Result<()> {
        let Self { context, passes, no_vertices, .. } = self;
        passes.prepare(frame)?;
        let picture = sized(&mut self.picture, context, size, Target::colour_and_depth)?;
        let smooth = frame.effects == Effects::All;
        let samples =
            smooth.then(|| sized(&mut self.samples, context, size, Target::multisampled)).transpose()?;
        if let Some(shadows) = &frame.shadows {
            let map = sized(&mut self.shadow_map, context, [SHADOW_SIDE; 2], Target::shadow_map)?;
            if self.shadow_key.replace(shadows.key) != Some(shadows.key) {
                passes.cast_shadows(frame, shadows, map)?;
            }
            map.depth.iter().for_each(|depth| depth.bind(1, gl::TEXTURE_2D));
        }
        if !frame.surroundings.is_empty() {
            let side = (size[1] / 2).next_power_of_two().clamp(128, if self.software { 512 } else { 1024 });
            let kept = self.surroundings.take().filter(|cube| cube.side == side);
            let cube = self.surroundings.insert(kept.map_or_else(|| CubeTarget::new(context, side), Ok)?);
            passes.paint_surroundings(frame, cube)?;
        }
        if let Some((plane, samples)) = frame.mirror.zip(samples) {
            let mirror = sized(&mut self.mirror, context, size, Target::colour_and_depth)?;
            passes.paint_mirror(frame, projection * frame.view, plane, samples)?;
            samples.resolve_into(mirror);
            mirror.colour.iter().for_each(|colour| colour.bind(5, gl::TEXTURE_2D));
        }
        passes.paint(frame, projection * frame.view, samples.unwrap_or(picture))?;
        let Some(samples) = samples else { return Ok(()) };
        samples.resolve_into(picture);

        let half = size.map(|side| side.div_ceil(2));
        let occlusion = sized(&mut self.occlusion, context, half, Target::colour)?;
        let mut cover = |target: &Target, flag, blend| {
            let program = passes.programs.get(context, ShaderFlags::SCREEN.with(flag, true))?;
            program.use_uniform_if_required("projection", matrix(projection));
            target.bind();
            cover_viewport(context, no_vertices, program, target.viewport(), blend);
            passes.cost.draw_calls += 1;
            anyhow::Ok(())
        };
        picture.depth.iter().for_each(|depth| depth.bind(1, gl::TEXTURE_2D));
        cover(occlusion, ShaderFlags::OCCLUSION, Blend::Disabled)?;
        occlusion.colour.iter().for_each(|colour| colour.bind(0, gl::TEXTURE_2D));
        cover(picture, ShaderFlags::BLEND, MULTIPLY)
    }

    /// Stretches the last picture over part of the window.
    pub fn show(&self, viewport: Viewport) {
        if let Some(colour) = self.picture.as_ref().and_then(|picture| picture.colour.as_ref()) {
            colour.bind(0, gl::TEXTURE_2D);
            cover_viewport(&self.context, &self.no_vertices, &self.copier, viewport, Blend::Disabled);
        }
    }

    /// Draws a frame at any size up to [`LARGEST_PICTURE`], and reads it back.
    pub fn render_image(&mut self, frame: &Frame, size: [u32; 2]) -> Result<RgbImage> {
        let fits = size.iter().all(|side| (1..=LARGEST_PICTURE).contains(side));
        ensure!(fits, "each side of a picture must be from 1 to {LARGEST_PICTURE} pixels");
        let margins = size.map(|side| if side > TILE_SIDE { TILE_MARGIN } else { 0 });
        let tile = [0, 1].map(|axis| size[axis].min(TILE_SIDE) + 2 * margins[axis]);
        let vector = |pair: [u32; 2]| Vec2::new(pair[0] as f32, pair[1] as f32);
        let window = unsafe { self.context.get_parameter_framebuffer(gl::DRAW_FRAMEBUFFER_BINDING) };
        let mut image = RgbImage::new(size[0], size[1]);
        let starts = |axis: usize| (0..size[axis]).step_by(TILE_SIDE as usize);
        for (left, bottom) in starts(0).flat_map(|left| starts(1).map(move |bottom| (left, bottom))) {
            let centre =
                (vector([left, bottom]) - vector(margins) + vector(tile) / 2.0) / vector(size) * 2.0 - 1.0;
            let crop = Mat4::from_scale((vector(size) / vector(tile)).extend(1.0))
                * Mat4::from_translation(Vec3::from((-centre, 0.0)));
            self.draw_through(frame, crop * frame.projection, tile)?;
            let pixels = self.picture.as_ref().map(Target::read).unwrap_or_default();
            let rows = pixels.chunks(tile[0] as usize * 4).skip(margins[1] as usize);
            for (y, row) in (bottom..size[1].min(bottom + TILE_SIDE)).zip(rows) {
                for (x, pixel) in
                    (left..size[0].min(left + TILE_SIDE)).zip(row.chunks(4).skip(margins[0] as usize))
                {
                    image.put_pixel(x, size[1] - 1 - y, image::Rgb([pixel[0], pixel[1], pixel[2]]));
                }
            }
        }
        unsafe { self.context.bind_framebuffer(gl::FRAMEBUFFER, window) };
        Ok(image)
    }
}

const MULTIPLY: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::DstColor,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::Zero,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

fn cover_viewport(
    context: &Context,
    no_vertices: &VertexArray,
    program: &three_d::Program,
    viewport: Viewport,
    blend: Blend,
) {
    let states = RenderStates {
        write_mask: WriteMask::COLOR,
        depth_test: DepthTest::Always,
        blend,
        ..Default::default()
    };
    program.draw_with(states, viewport, || unsafe {
        context.bind_vertex_array(Some(no_vertices.id));
        context.draw_arrays(gl::TRIANGLES, 0, 3);
    });
}
