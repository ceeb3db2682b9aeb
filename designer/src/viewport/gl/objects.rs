//! OpenGL objects that delete themselves.
//!
//! three-d's own buffers hold one attribute each and its texture arrays are filled whole, so these
//! go to the context directly. Every `unsafe` call here needs only that the context is current,
//! which holds wherever a renderer is used, and that sizes match the data, which is checked.

use std::mem::offset_of;
use std::ops::Range;

use anyhow::{Error, Result, ensure};
use three_d::Context;
use three_d::context::{self as gl, HasContext};

use crate::viewport::batch::{AlphaMode, Batch, Instance, TexturePage, Vertex};
use crate::viewport::frame::{LAMP_RAYS, Lamp, MOST_LAMPS, Upload};

macro_rules! owned {
    ($name:ident, $create:ident, $delete:ident) => {
        pub struct $name {
            context: Context,
            pub id: gl::$name,
        }

        impl $name {
            pub fn new(context: &Context) -> Result<Self> {
                Ok(Self { context: context.clone(), id: unsafe { context.$create() }.map_err(Error::msg)? })
            }
        }

        impl Drop for $name {
            fn drop(&mut self) {
                unsafe { self.context.$delete(self.id) }
            }
        }
    };
}

owned!(Buffer, create_buffer, delete_buffer);
owned!(VertexArray, create_vertex_array, delete_vertex_array);
owned!(Texture, create_texture, delete_texture);
owned!(Renderbuffer, create_renderbuffer, delete_renderbuffer);
owned!(Framebuffer, create_framebuffer, delete_framebuffer);

impl Buffer {
    pub fn fill(&self, target: u32, bytes: &[u8]) {
        unsafe {
            self.context.bind_buffer(target, Some(self.id));
            self.context.buffer_data_u8_slice(target, bytes, gl::STATIC_DRAW);
        }
    }
}

impl Texture {
    pub fn bind(&self, unit: u32, target: u32) {
        unsafe {
            self.context.active_texture(gl::TEXTURE0 + unit);
            self.context.bind_texture(target, Some(self.id));
        }
    }

    pub fn set(&self, target: u32, parameters: &[(u32, u32)]) {
        self.bind(0, target);
        for &(name, value) in parameters {
            unsafe { self.context.tex_parameter_i32(target, name, value as i32) }
        }
    }

    /// An empty texture array for a page.
    pub fn page(context: &Context, page: TexturePage, anisotropic: bool) -> Result<Self> {
        let (texture, target) = (Self::new(context)?, gl::TEXTURE_2D_ARRAY);
        texture.set(target, &[(gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_LINEAR)]);
        if anisotropic {
            texture.set(target, &[(gl::TEXTURE_MAX_ANISOTROPY, 8)]);
        }
        for level in 0..=page.side.ilog2() as i32 {
            let (side, layers) = (page.side as i32 >> level, page.layers() as i32);
            let (format, none) = (gl::RGBA8 as i32, gl::PixelUnpackData::Slice(None));
            unsafe {
                context.tex_image_3d(
                    target,
                    level,
                    format,
                    side,
                    side,
                    layers,
                    0,
                    gl::RGBA,
                    gl::UNSIGNED_BYTE,
                    none,
                );
            }
        }
        Ok(texture)
    }

    /// Fills it with a row of wall distances for each lamp.
    pub fn fill_with_walls(&self, lamps: &[Lamp]) {
        let mut rows: Vec<u8> = lamps.iter().flat_map(|lamp| lamp.walls).collect();
        rows.resize(LAMP_RAYS * MOST_LAMPS, 0);
        self.set(gl::TEXTURE_2D, &[(gl::TEXTURE_MIN_FILTER, gl::LINEAR)]);
        let (width, height, rows) =
            (LAMP_RAYS as i32, MOST_LAMPS as i32, gl::PixelUnpackData::Slice(Some(&rows)));
        unsafe {
            self.context.tex_image_2d(
                gl::TEXTURE_2D,
                0,
                gl::R8 as i32,
                width,
                height,
                0,
                gl::RED,
                gl::UNSIGNED_BYTE,
                rows,
            )
        };
    }

    pub fn fill_layer(&self, upload: &Upload) -> Result<()> {
        let (target, layer) = (gl::TEXTURE_2D_ARRAY, upload.layer as i32);
        self.bind(0, target);
        for (level, pixels) in (0..).zip(&upload.levels) {
            let side = upload.page.side as i32 >> level;
            ensure!(pixels.len() == (side * side * 4) as usize, "an image does not fit its page");
            let (pixels, bytes) = (gl::PixelUnpackData::Slice(Some(pixels)), gl::UNSIGNED_BYTE);
            unsafe {
                self.context.tex_sub_image_3d(
                    target,
                    level,
                    0,
                    0,
                    layer,
                    side,
                    side,
                    1,
                    gl::RGBA,
                    bytes,
                    pixels,
                );
            }
        }
        Ok(())
    }
}

/// A batch on the graphics card.
pub struct Mesh {
    layout: VertexArray,
    buffers: [Buffer; 2],
    /// The indices of each kind of triangle, in the batch's order.
    pub triangles: Vec<Range<usize>>,
    /// The indices of all its opaque triangles.
    pub opaque: Range<usize>,
    pub edges: Range<usize>,
}

/// An attribute's count, type and offset.
type Attribute = (i32, u32, usize);

const VERTEX: [Attribute; 5] = [
    (3, gl::FLOAT, offset_of!(Vertex, position)),
    (4, gl::BYTE, offset_of!(Vertex, normal)),
    (2, gl::FLOAT, offset_of!(Vertex, uv)),
    (4, gl::UNSIGNED_BYTE, offset_of!(Vertex, colour)),
    (4, gl::UNSIGNED_BYTE, offset_of!(Vertex, finish)),
];

const INSTANCE: [Attribute; 5] = [
    (4, gl::FLOAT, offset_of!(Instance, rows)),
    (4, gl::FLOAT, offset_of!(Instance, rows) + 16),
    (4, gl::FLOAT, offset_of!(Instance, rows) + 32),
    (4, gl::UNSIGNED_BYTE, offset_of!(Instance, tint)),
    (1, gl::FLOAT, offset_of!(Instance, swing)),
];

/// Sets the attribute pointers into the bound buffer, starting at its `first` item of type `T`.
fn point<T>(context: &Context, attributes: &[Attribute], locations: u32, first: usize, divisor: u32) {
    for (location, &(count, kind, offset)) in (locations..).zip(attributes) {
        let (stride, offset) = (size_of::<T>() as i32, (first * size_of::<T>() + offset) as i32);
        unsafe {
            context.enable_vertex_attrib_array(location);
            context.vertex_attrib_pointer_f32(location, count, kind, kind != gl::FLOAT, stride, offset);
            context.vertex_attrib_divisor(location, divisor);
        }
    }
}

impl Mesh {
    pub fn new(context: &Context, batch: &Batch) -> Result<Self> {
        let mut indices = Vec::new();
        let mut place = |more: &[u32]| {
            indices.extend_from_slice(more);
            indices.len() - more.len()..indices.len()
        };
        let (mut triangles, mut opaque) = (vec![0..0; batch.triangles.len()], 0..0);
        let mut kinds: Vec<_> = batch.triangles.iter().zip(&mut triangles).collect();
        kinds.sort_by_key(|((kind, _), _)| kind.alpha_mode);
        for ((kind, indices), range) in kinds {
            *range = place(indices);
            if kind.alpha_mode == AlphaMode::Opaque {
                opaque.end = range.end;
            }
        }
        let edges = place(&batch.edges);
        let (layout, buffers) = (VertexArray::new(context)?, [Buffer::new(context)?, Buffer::new(context)?]);
        unsafe { context.bind_vertex_array(Some(layout.id)) };
        buffers[0].fill(gl::ARRAY_BUFFER, bytemuck::cast_slice(&batch.vertices));
        buffers[1].fill(gl::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&indices));
        Ok(Self { layout, buffers, triangles, opaque, edges })
    }

    /// Draws some of its indices with the program in use, once for each of a range of instances.
    pub fn draw(&self, mode: u32, indices: Range<usize>, instances: &Buffer, range: Range<usize>) {
        let context = &self.layout.context;
        unsafe {
            context.bind_vertex_array(Some(self.layout.id));
            // three-d switches a program's attributes off after each draw.
            context.bind_buffer(gl::ARRAY_BUFFER, Some(self.buffers[0].id));
            point::<Vertex>(context, &VERTEX, 0, 0, 0);
            context.bind_buffer(gl::ARRAY_BUFFER, Some(instances.id));
            point::<Instance>(context, &INSTANCE, VERTEX.len() as u32, range.start, 1);
            let (count, offset) = (indices.len() as i32, indices.start as i32 * 4);
            context.draw_elements_instanced(mode, count, gl::UNSIGNED_INT, offset, range.len() as i32);
        }
    }
}

/// Something to draw into.
pub struct Target {
    pub size: [u32; 2],
    pub frame: Framebuffer,
    pub colour: Option<Texture>,
    pub depth: Option<Texture>,
    samples: Vec<Renderbuffer>,
}

impl Target {
    fn empty(context: &Context, size: [u32; 2]) -> Result<Self> {
        let target =
            Self { size, frame: Framebuffer::new(context)?, colour: None, depth: None, samples: Vec::new() };
        target.bind();
        Ok(target)
    }

    fn attach(&self, attachment: u32, [internal, format, kind]: [u32; 3], filter: u32) -> Result<Texture> {
        let context = &self.frame.context;
        let (texture, [width, height]) = (Texture::new(context)?, self.size.map(|side| side as i32));
        let (flat, edge) = (gl::TEXTURE_2D, gl::CLAMP_TO_EDGE);
        texture.set(flat, &[(gl::TEXTURE_MIN_FILTER, filter), (gl::TEXTURE_MAG_FILTER, filter)]);
        texture.set(flat, &[(gl::TEXTURE_WRAP_S, edge), (gl::TEXTURE_WRAP_T, edge)]);
        unsafe {
            let none = gl::PixelUnpackData::Slice(None);
            context.tex_image_2d(flat, 0, internal as i32, width, height, 0, format, kind, none);
            context.framebuffer_texture_2d(gl::FRAMEBUFFER, attachment, flat, Some(texture.id), 0);
        }
        Ok(texture)
    }

    fn with_depth(mut self, filter: u32) -> Result<Self> {
        let format = [gl::DEPTH_COMPONENT24, gl::DEPTH_COMPONENT, gl::UNSIGNED_INT];
        self.depth = Some(self.attach(gl::DEPTH_ATTACHMENT, format, filter)?);
        self.checked()
    }

    fn checked(self) -> Result<Self> {
        let status = unsafe { self.frame.context.check_framebuffer_status(gl::FRAMEBUFFER) };
        let [width, height] = self.size;
        ensure!(status == gl::FRAMEBUFFER_COMPLETE, "OpenGL cannot draw a picture of {width} by {height}");
        Ok(self)
    }

    pub fn colour(context: &Context, size: [u32; 2]) -> Result<Self> {
        let mut target = Self::empty(context, size)?;
        let format = [gl::RGBA8, gl::RGBA, gl::UNSIGNED_BYTE];
        target.colour = Some(target.attach(gl::COLOR_ATTACHMENT0, format, gl::LINEAR)?);
        target.checked()
    }

    pub fn colour_and_depth(context: &Context, size: [u32; 2]) -> Result<Self> {
        Self::colour(context, size)?.with_depth(gl::NEAREST)
    }

    pub fn shadow_map(context: &Context, size: [u32; 2]) -> Result<Self> {
        let target = Self::empty(context, size)?;
        unsafe {
            context.draw_buffers(&[gl::NONE]);
            context.read_buffer(gl::NONE);
        }
        let target = target.with_depth(gl::LINEAR)?;
        if let Some(depth) = &target.depth {
            depth.set(gl::TEXTURE_2D, &[(gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE)]);
        }
        Ok(target)
    }

    pub fn multisampled(context: &Context, size: [u32; 2]) -> Result<Self> {
        let (mut target, [width, height]) = (Self::empty(context, size)?, size.map(|side| side as i32));
        for (attachment, format) in
            [(gl::COLOR_ATTACHMENT0, gl::RGBA8), (gl::DEPTH_ATTACHMENT, gl::DEPTH_COMPONENT24)]
        {
            let (buffer, kind) = (Renderbuffer::new(context)?, gl::RENDERBUFFER);
            unsafe {
                let samples = context.get_parameter_i32(gl::MAX_SAMPLES).min(4);
                context.bind_renderbuffer(kind, Some(buffer.id));
                context.renderbuffer_storage_multisample(kind, samples, format, width, height);
                context.framebuffer_renderbuffer(gl::FRAMEBUFFER, attachment, kind, Some(buffer.id));
            }
            target.samples.push(buffer);
        }
        target.checked()
    }

    pub fn bind(&self) {
        unsafe { self.frame.context.bind_framebuffer(gl::FRAMEBUFFER, Some(self.frame.id)) }
    }

    pub fn viewport(&self) -> three_d::Viewport {
        three_d::Viewport::new_at_origo(self.size[0], self.size[1])
    }

    /// Copies its colours and depths to a target of the same size.
    pub fn resolve_into(&self, other: &Self) {
        let (context, [width, height]) = (&self.frame.context, self.size.map(|side| side as i32));
        unsafe {
            context.bind_framebuffer(gl::READ_FRAMEBUFFER, Some(self.frame.id));
            context.bind_framebuffer(gl::DRAW_FRAMEBUFFER, Some(other.frame.id));
            for buffer in [gl::COLOR_BUFFER_BIT, gl::DEPTH_BUFFER_BIT] {
                context.blit_framebuffer(0, 0, width, height, 0, 0, width, height, buffer, gl::NEAREST);
            }
        }
    }

    /// Its pixels as RGBA, bottom row first.
    pub fn read(&self) -> Vec<u8> {
        let [width, height] = self.size.map(|side| side as i32);
        let mut pixels = vec![0; self.size[0] as usize * self.size[1] as usize * 4];
        self.bind();
        let into = gl::PixelPackData::Slice(Some(&mut pixels));
        unsafe { self.frame.context.read_pixels(0, 0, width, height, gl::RGBA, gl::UNSIGNED_BYTE, into) };
        pixels
    }
}
