//! Turns a frame's draws into calls, pass by pass.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, Weak};

use anyhow::Result;
use glam::{Mat4, Vec4};
use three_d::context::{self as gl, HasContext};
use three_d::{Blend, Context, Cull, DepthTest, Program, RenderStates, WriteMask};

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
            anisotropic,
            cost: Cost::default(),
        })
    }

    /// Sends the card what is new in a frame, and frees what no frame can use again.
    pub fn prepare(&mut self, frame: &Frame) -> Result<()> {
        self.cost = Cost::default();
        self.meshes.retain(|_, (batch, _)| batch.strong_count() > 0);
        if !Arc::ptr_eq(&self.uploads, &frame.uploads) {
            self.pages.clear();
            self.uploads = frame.uploads.clone();
        }
        let uploads = std::mem::take(&mut *self.uploads.lock().unwrap_or_else(PoisonError::into_inner));
        // Newest first, so that the allocator can give memory back as it goes.
        for upload in uploads.into_iter().rev() {
            if !self.pages.contains_key(&upload.page) {
                self.pages.insert(upload.page, Texture::page(&self.context, upload.page, self.anisotropic)?);
            }
            self.pages[&upload.page].fill_layer(&upload)?;
        }
        self.instances.fill(gl::ARRAY_BUFFER, bytemuck::cast_slice(&frame.instances));
        Ok(())
    }

    pub fn cast_shadows(&mut self, frame: &Frame, shadows: &Shadows, map: &Target) -> Result<()> {
        self.clear(map, frame);
        let view = View { frame, target: map, view_projection: shadows.view_projection };
        shadows.casters.iter().try_for_each(|draw| self.draw(&view, draw, Pass::Shadow))
    }

    pub fn paint(&mut self, frame: &Frame, view_projection: Mat4, target: &Target) -> Result<()> {
        self.clear(target, frame);
        let view = View { frame, target, view_projection };
        frame.draws.iter().try_for_each(|draw| self.draw(&view, draw, Pass::Opaque))?;
        frame.draws.iter().try_for_each(|draw| self.draw(&view, draw, Pass::Edges))?;
        frame.draws.iter().rev().try_for_each(|draw| self.draw(&view, draw, Pass::Translucent))
    }

    fn clear(&self, target: &Target, frame: &Frame) {
        target.bind();
        self.context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        let [red, green, blue] = frame.light.horizon.to_array();
        unsafe {
            self.context.clear_color(red, green, blue, 1.0);
            self.context.clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
        }
    }

    fn draw(&mut self, view: &View, draw: &Draw, pass: Pass) -> Result<()> {
        let Self { context, programs, meshes, pages, instances, cost, .. } = self;
        let key = draw.batch.id;
        if let std::collections::hash_map::Entry::Vacant(place) = meshes.entry(key) {
            place.insert((Arc::downgrade(&draw.batch), Mesh::new(context, &draw.batch)?));
        }
        let mesh = &meshes[&key].1;
        let mut call = |shader_flags, mode, indices: &std::ops::Range<usize>| {
            let program = programs.get(context, shader_flags)?;
            view.set_uniforms(program, draw);
            program.draw_with(states(draw.style, pass), view.target.viewport(), || {
                set_depth_rules(context, draw, pass, view.frame.cut != UNCUT);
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
            let Some(shader_flags) = shader_flags(view.frame, draw.style, kind, pass) else { continue };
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
    target: &'a Target,
    view_projection: Mat4,
}

pub fn matrix(matrix: Mat4) -> three_d::Mat4 {
    matrix.to_cols_array_2d().into()
}

impl View<'_> {
    fn set_uniforms(&self, program: &Program, draw: &Draw) {
        let Frame { eye, light, cut, ink, shadows, .. } = self.frame;
        program.use_uniform("view_projection", matrix(self.view_projection));
        let ink = Vec4::from(ink.map(f32::from)) / 255.0 * Vec4::new(1.0, 1.0, 1.0, draw.edges);
        for (name, value) in [("cut", if draw.cut { *cut } else { UNCUT }), ("ink", ink)] {
            program.use_uniform_if_required(name, three_d::Vec4::from(value.to_array()));
        }
        let lighting = [("towards_sun", light.towards_sun), ("sun", light.sun), ("ambient", light.ambient)];
        for (name, value) in lighting.into_iter().chain([("eye", *eye), ("horizon", light.horizon)]) {
            program.use_uniform_if_required(name, three_d::Vec3::from(value.to_array()));
        }
        program.use_uniform_if_required("haze", light.haze);
        if let Some(shadows) = shadows {
            program.use_uniform_if_required("sun_view_projection", matrix(shadows.view_projection));
            program.use_uniform_if_required("shadow_texel", shadows.span / super::SHADOW_SIDE as f32);
        }
    }
}

/// The shader for some triangles in a pass, or `None` if the pass leaves them out.
fn shader_flags(frame: &Frame, style: Style, kind: DrawKind, pass: Pass) -> Option<ShaderFlags> {
    let translucent = kind.alpha_mode == AlphaMode::Translucent;
    match (pass, style) {
        (Pass::Translucent, Style::Ghost) => return Some(ShaderFlags::GHOST),
        (_, Style::Ghost | Style::Wire) => return None,
        _ if translucent != (pass == Pass::Translucent) => return None,
        _ => {}
    }
    let mean = kind.page.is_some() && style == Style::Distant && kind.alpha_mode != AlphaMode::Cutout;
    let shadowed = frame.shadows.is_some() && style != Style::Sky && !translucent;
    let shader_flags = ShaderFlags::default()
        .with(ShaderFlags::MEAN, mean)
        .with(ShaderFlags::TEXTURED, kind.page.is_some() && !mean)
        .with(ShaderFlags::CUTOUT, kind.alpha_mode == AlphaMode::Cutout)
        .with(ShaderFlags::GLAZED, translucent)
        .with(ShaderFlags::SHADOWED, shadowed)
        .with(ShaderFlags::SOFT, shadowed && frame.effects == Effects::All)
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
        switch(gl::CLIP_DISTANCE0, cutting && draw.cut);
    }
    // Faces give way to their own edges, and the ground to whatever lies on it.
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
