//! Turns a frame's draws into calls, pass by pass.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, PoisonError, Weak};

use anyhow::Result;
use glam::{Mat3, Mat4, Vec3, Vec4};
use three_d::context::{self as gl, HasContext};
use three_d::{Blend, Context, Cull, DepthTest, Program, RenderStates, Viewport, WriteMask};

use super::cube::CubeTarget;
use super::objects::{Buffer, Mesh, Target, Texture};
use super::programs::{Programs, ShaderFlags};
use crate::viewport::batch::{AlphaMode, Batch, BatchId, DrawKind, TexturePage};
use crate::viewport::frame::{Cost, Draw, Effects, Frame, Shadows, Style, UNCUT, Uploads};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Shadow,
    Opaque,
    Edges,
    Translucent,
}

/// Holds the batches and textures that are on the graphics card, and draws with them.
pub struct Passes {
    context: Context,
    pub programs: Programs,
    meshes: HashMap<BatchId, (Weak<Batch>, Mesh)>,
    pages: HashMap<TexturePage, Texture>,
    uploads: Uploads,
    instances: Buffer,
    lamp_walls: Texture,
    /// The programs that have the current view's uniforms.
    prepared: HashSet<ShaderFlags>,
    anisotropic: bool,
    pub cost: Cost,
}

impl Passes {
    pub fn new(context: &Context, anisotropic: bool) -> Result<Self> {
        Ok(Self {
            context: context.clone(),
            programs: Programs::default(),
            meshes: HashMap::new(),
            pages: HashMap::new(),
            uploads: Uploads::default(),
            instances: Buffer::new(context)?,
            lamp_walls: Texture::new(context)?,
            prepared: HashSet::new(),
            anisotropic,
            cost: Cost::default(),
        })
    }

    /// Copies the waiting images to their pages.
    pub fn upload(&mut self, queue: &Uploads) -> Result<()> {
        if !Arc::ptr_eq(&self.uploads, queue) {
            self.pages.clear();
            self.uploads = queue.clone();
        }
        let uploads = std::mem::take(&mut *self.uploads.lock().unwrap_or_else(PoisonError::into_inner));
        // Newest first, so that the allocator can give memory back as it goes.
        for upload in uploads.into_iter().rev() {
            if !self.pages.contains_key(&upload.page) {
                self.pages.insert(upload.page, Texture::page(&self.context, upload.page, self.anisotropic)?);
            }
            self.pages[&upload.page].fill_layer(&upload)?;
        }
        Ok(())
    }

    /// Uploads the frame's new textures and instances, and frees the meshes whose batches have been dropped.
    pub fn prepare(&mut self, frame: &Frame) -> Result<()> {
        self.cost = Cost::default();
        self.meshes.retain(|_, (batch, _)| batch.strong_count() > 0);
        self.upload(&frame.uploads)?;
        if !self.anisotropic {
            // Blending two sizes of a texture doubles a software renderer's lookups.
            let filter = if frame.effects == Effects::Off {
                gl::LINEAR_MIPMAP_NEAREST
            } else {
                gl::LINEAR_MIPMAP_LINEAR
            };
            self.pages
                .values()
                .for_each(|page| page.set(gl::TEXTURE_2D_ARRAY, &[(gl::TEXTURE_MIN_FILTER, filter)]));
        }
        self.instances.fill(gl::ARRAY_BUFFER, bytemuck::cast_slice(&frame.instances));
        if !frame.lamps.is_empty() {
            self.lamp_walls.fill_with_walls(&frame.lamps);
            self.lamp_walls.bind(4, gl::TEXTURE_2D);
        }
        Ok(())
    }

    pub fn free_meshes(&mut self) {
        self.meshes.clear();
    }

    pub fn cast_shadows(&mut self, frame: &Frame, shadows: &Shadows, map: &Target) -> Result<()> {
        map.bind();
        self.begin_view(frame);
        let view = View {
            eye: frame.eye,
            cut: frame.cut,
            frame,
            viewport: map.viewport(),
            view_projection: shadows.view_projection,
            effects: Effects::Off,
        };
        shadows.casters.iter().try_for_each(|draw| self.draw(&view, draw, Pass::Shadow))
    }

    pub fn paint_surroundings(&mut self, frame: &Frame, cube: &CubeTarget) -> Result<()> {
        let viewport = Viewport::new_at_origo(cube.side, cube.side);
        cube.draw(frame.eye, |view_projection| {
            let view = View {
                eye: frame.eye,
                cut: frame.cut,
                frame,
                viewport,
                view_projection,
                effects: Effects::Some,
            };
            self.paint_draws(&view, &frame.surroundings)
        })
    }

    /// Draws what the mirror in this plane shows, flipped left to right so that faces keep their winding.
    pub fn paint_mirror(
        &mut self,
        frame: &Frame,
        view_projection: Mat4,
        plane: Vec4,
        target: &Target,
    ) -> Result<()> {
        let normal = plane.truncate();
        let [x, y, z] = Vec3::AXES.map(|axis| axis.reflect(normal));
        let reflection =
            Mat4::from_translation(-2.0 * plane.w * normal) * Mat4::from_mat3(Mat3::from_cols(x, y, z));
        let view = View {
            frame,
            viewport: target.viewport(),
            eye: reflection.transform_point3(frame.eye),
            cut: plane - Vec4::W * 0.002,
            view_projection: Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * view_projection * reflection,
            effects: Effects::Some,
        };
        target.bind();
        self.paint_draws(&view, &frame.surroundings)
    }

    pub fn paint(&mut self, frame: &Frame, view_projection: Mat4, target: &Target) -> Result<()> {
        target.bind();
        let view = View {
            eye: frame.eye,
            cut: frame.cut,
            frame,
            viewport: target.viewport(),
            view_projection,
            effects: frame.effects,
        };
        self.paint_draws(&view, &frame.draws)
    }

    fn paint_draws(&mut self, view: &View, draws: &[Draw]) -> Result<()> {
        self.begin_view(view.frame);
        draws.iter().try_for_each(|draw| self.draw(view, draw, Pass::Opaque))?;
        draws.iter().try_for_each(|draw| self.draw(view, draw, Pass::Edges))?;
        draws.iter().rev().try_for_each(|draw| self.draw(view, draw, Pass::Translucent))
    }

    /// Clears the target that is bound.
    fn begin_view(&mut self, frame: &Frame) {
        self.prepared.clear();
        self.context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        let [red, green, blue] = frame.light.horizon.to_array();
        unsafe {
            self.context.clear_color(red, green, blue, 1.0);
            self.context.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        }
    }

    fn draw(&mut self, view: &View, draw: &Draw, pass: Pass) -> Result<()> {
        let Self { context, programs, meshes, pages, instances, cost, prepared, .. } = self;
        let key = draw.batch.id;
        if let std::collections::hash_map::Entry::Vacant(place) = meshes.entry(key) {
            place.insert((Arc::downgrade(&draw.batch), Mesh::new(context, &draw.batch)?));
        }
        let mesh = &meshes[&key].1;
        let mut call = |shader_flags, mode, indices: &std::ops::Range<usize>| {
            let program = programs.get(context, shader_flags)?;
            if prepared.insert(shader_flags) {
                view.set_uniforms(program);
            }
            view.set_draw_uniforms(program, draw);
            program.draw_with(states(draw.style, pass), view.viewport, || {
                set_depth_rules(context, draw, pass, view.cut != UNCUT);
                mesh.draw(mode, indices.clone(), instances, draw.instances.clone());
            });
            cost.draw_calls += 1;
            cost.triangles +=
                if mode == gl::TRIANGLES { indices.len() / 3 * draw.instances.len() } else { 0 };
            anyhow::Ok(())
        };
        if pass == Pass::Shadow {
            return if mesh.opaque.is_empty() {
                Ok(())
            } else {
                call(ShaderFlags::INKED, gl::TRIANGLES, &mesh.opaque)
            };
        }
        if pass == Pass::Edges {
            let shown = draw.edges > 0.02 && !mesh.edges.is_empty();
            return if shown { call(ShaderFlags::INKED, gl::LINES, &mesh.edges) } else { Ok(()) };
        }
        for (&(kind, _), indices) in draw.batch.triangles.iter().zip(&mesh.triangles) {
            let Some(shader_flags) = shader_flags(view, draw.style, kind, pass) else { continue };
            if let Some(page) = kind.page.and_then(|page| pages.get(&page)) {
                page.bind(0, gl::TEXTURE_2D_ARRAY);
            }
            call(shader_flags, gl::TRIANGLES, indices)?;
        }
        Ok(())
    }
}

struct View<'a> {
    frame: &'a Frame,
    viewport: Viewport,
    eye: Vec3,
    cut: Vec4,
    view_projection: Mat4,
    /// Those of the frame, or fewer for a picture that is only seen in reflections.
    effects: Effects,
}

pub fn matrix(matrix: Mat4) -> three_d::Mat4 {
    matrix.to_cols_array_2d().into()
}

impl View<'_> {
    fn set_draw_uniforms(&self, program: &Program, draw: &Draw) {
        let ink = Vec4::from(self.frame.ink.map(f32::from)) / 255.0 * Vec4::new(1.0, 1.0, 1.0, draw.edges);
        for (name, value) in
            [("cut", if draw.cut || self.frame.mirror.is_some() { self.cut } else { UNCUT }), ("ink", ink)]
        {
            program.use_uniform_if_required(name, three_d::Vec4::from(value.to_array()));
        }
    }

    fn set_uniforms(&self, program: &Program) {
        let Frame { light, mirror, shadows, lamps, .. } = self.frame;
        program.use_uniform("view_projection", matrix(self.view_projection));
        for (name, value) in [
            ("eye", self.eye),
            ("towards_sun", light.towards_sun),
            ("sun", light.sun),
            ("ambient", light.ambient),
            ("unshaded", light.unshaded),
            ("horizon", light.horizon),
            ("zenith", light.zenith),
        ] {
            program.use_uniform_if_required(name, three_d::Vec3::from(value.to_array()));
        }
        program.use_uniform_if_required("mirror", three_d::Vec4::from(mirror.unwrap_or(UNCUT).to_array()));
        program.use_uniform_if_required("haze", light.haze);
        program.use_uniform_if_required("eaves", light.eaves);
        program.use_uniform_if_required("indoors", light.indoors);
        if program.requires_uniform("lamps") {
            let rows = lamps.iter().flat_map(|lamp| {
                [
                    lamp.bounds.centre().extend(lamp.room[0]),
                    (lamp.bounds.size() / 2.0).extend(lamp.room[1]),
                    lamp.facing.extend(lamp.facing.length()),
                    lamp.light.extend(0.0),
                ]
            });
            program.use_uniform_array(
                "lamps",
                &Vec::from_iter(rows.map(|row| three_d::Vec4::from(row.to_array()))),
            );
            program.use_uniform("lamp_count", lamps.len() as i32);
        }
        if let Some(shadows) = shadows {
            program.use_uniform_if_required("sun_view_projection", matrix(shadows.view_projection));
            program.use_uniform_if_required("shadow_texel", shadows.span / super::SHADOW_SIDE as f32);
        }
    }
}

/// The shader for some triangles in a pass, or `None` if the pass leaves them out.
fn shader_flags(view: &View, style: Style, kind: DrawKind, pass: Pass) -> Option<ShaderFlags> {
    let (frame, finest) = (view.frame, view.effects == Effects::All);
    let translucent = kind.alpha_mode == AlphaMode::Translucent;
    match (pass, style) {
        (Pass::Translucent, Style::Ghost) => return Some(ShaderFlags::GHOST),
        (_, Style::Ghost | Style::Wire) => return None,
        _ if translucent != (pass == Pass::Translucent) => return None,
        _ => {}
    }
    let mean = kind.page.is_some() && style == Style::Distant && kind.alpha_mode != AlphaMode::Cutout;
    let shadowed = frame.shadows.is_some() && style != Style::Sky && !translucent;
    let lamplit = !frame.lamps.is_empty()
        && !translucent
        && matches!(style, Style::Solid | Style::Distant | Style::Person);
    let reflects = kind.shiny && finest;
    let shader_flags = ShaderFlags::default()
        .with(ShaderFlags::SHINY, kind.shiny && !translucent)
        .with(ShaderFlags::PER_PIXEL, lamplit || reflects)
        .with(ShaderFlags::LAMPS, lamplit)
        .with(ShaderFlags::REFLECTING, reflects && !frame.surroundings.is_empty())
        .with(ShaderFlags::MEAN, mean)
        .with(ShaderFlags::TEXTURED, kind.page.is_some() && !mean)
        .with(ShaderFlags::CUTOUT, kind.alpha_mode == AlphaMode::Cutout)
        .with(ShaderFlags::GLAZED, translucent)
        .with(ShaderFlags::SHADOWED, shadowed)
        .with(ShaderFlags::SOFT, shadowed && finest)
        .with(ShaderFlags::HAZY, matches!(style, Style::Ground | Style::GroundBehind))
        .with(ShaderFlags::FIGURE, style == Style::Person);
    Some(shader_flags)
}

fn states(style: Style, pass: Pass) -> RenderStates {
    let solid = RenderStates { depth_test: DepthTest::LessOrEqual, cull: Cull::Back, ..Default::default() };
    match pass {
        Pass::Shadow => RenderStates { cull: Cull::None, write_mask: WriteMask::DEPTH, ..solid },
        Pass::Opaque if style == Style::Sky => RenderStates { write_mask: WriteMask::COLOR, ..solid },
        Pass::Opaque => solid,
        Pass::Edges | Pass::Translucent => {
            RenderStates { write_mask: WriteMask::COLOR, blend: Blend::TRANSPARENCY, ..solid }
        }
    }
}

/// Sets what three-d's render states do not cover.
fn set_depth_rules(context: &Context, draw: &Draw, pass: Pass, cutting: bool) {
    let switch = |what, on| unsafe { if on { context.enable(what) } else { context.disable(what) } };
    if !context.version().is_embedded {
        switch(gl::CLIP_DISTANCE0, cutting);
    }
    // Faces are pushed back so that their edge lines show, and the ground further so that slabs on it show.
    let offset = match draw.style {
        Style::Ground => 3.0,
        _ if pass == Pass::Shadow => 1.0,
        _ if draw.edges > 0.0 => 1.0,
        _ => 0.0,
    };
    switch(gl::POLYGON_OFFSET_FILL, offset > 0.0);
    let (near, far) = match draw.style {
        Style::Sky => (1.0, 1.0),
        Style::GroundBehind => (0.999_999_8, 0.999_999_8),
        _ => (0.0, 1.0),
    };
    unsafe {
        context.polygon_offset(offset, offset * 2.0);
        if context.version().is_embedded {
            context.depth_range_f32(near as f32, far as f32);
        } else {
            context.depth_range_f64(near, far);
        }
    }
}
