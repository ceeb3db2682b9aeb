//! A picture of all that surrounds the eye, with its depths, for the shaders to trace reflections in.

use anyhow::{Result, ensure};
use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Vec3};
use three_d::Context;
use three_d::context::{self as gl, HasContext};

use super::objects::{Framebuffer, Texture};

/// The distance of each face's near plane. The far plane is far enough to count as infinite.
pub const CUBE_NEAR: f32 = 0.08;
/// The direction and the up of each face, in OpenGL's order.
const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::NEG_Y),
    (Vec3::NEG_X, Vec3::NEG_Y),
    (Vec3::Y, Vec3::Z),
    (Vec3::NEG_Y, Vec3::NEG_Z),
    (Vec3::Z, Vec3::NEG_Y),
    (Vec3::NEG_Z, Vec3::NEG_Y),
];

pub struct CubeTarget {
    context: Context,
    frame: Framebuffer,
    colour: Texture,
    depth: Texture,
    pub side: u32,
}

impl CubeTarget {
    pub fn new(context: &Context, side: u32) -> Result<Self> {
        let texture = |[internal, format, kind]: [u32; 3], [minify, magnify]: [u32; 2]| {
            let texture = Texture::new(context)?;
            texture.set(
                gl::TEXTURE_CUBE_MAP,
                &[(gl::TEXTURE_MIN_FILTER, minify), (gl::TEXTURE_MAG_FILTER, magnify)],
            );
            for face in (gl::TEXTURE_CUBE_MAP_POSITIVE_X..).take(FACES.len()) {
                let (side, none) = (side as i32, gl::PixelUnpackData::Slice(None));
                unsafe { context.tex_image_2d(face, 0, internal as i32, side, side, 0, format, kind, none) };
            }
            anyhow::Ok(texture)
        };
        if !context.version().is_embedded {
            unsafe { context.enable(gl::TEXTURE_CUBE_MAP_SEAMLESS) };
        }
        let colour =
            texture([gl::RGBA8, gl::RGBA, gl::UNSIGNED_BYTE], [gl::LINEAR_MIPMAP_LINEAR, gl::LINEAR])?;
        unsafe { context.generate_mipmap(gl::TEXTURE_CUBE_MAP) };
        let depth =
            texture([gl::DEPTH_COMPONENT24, gl::DEPTH_COMPONENT, gl::UNSIGNED_INT], [gl::NEAREST; 2])?;
        Ok(Self { context: context.clone(), frame: Framebuffer::new(context)?, colour, depth, side })
    }

    /// Binds each face in turn and calls `paint` with its view and projection. Leaves the result bound for the shaders.
    pub fn draw(&self, eye: Vec3, mut paint: impl FnMut(Mat4) -> Result<()>) -> Result<()> {
        let projection = opengl::perspective(90_f32.to_radians(), 1.0, CUBE_NEAR, 400_000.0);
        for (face, (direction, up)) in (gl::TEXTURE_CUBE_MAP_POSITIVE_X..).zip(FACES) {
            let status = unsafe {
                self.context.bind_framebuffer(gl::FRAMEBUFFER, Some(self.frame.id));
                for (attachment, texture) in
                    [(gl::COLOR_ATTACHMENT0, &self.colour), (gl::DEPTH_ATTACHMENT, &self.depth)]
                {
                    self.context.framebuffer_texture_2d(
                        gl::FRAMEBUFFER,
                        attachment,
                        face,
                        Some(texture.id),
                        0,
                    );
                }
                self.context.check_framebuffer_status(gl::FRAMEBUFFER)
            };
            ensure!(status == gl::FRAMEBUFFER_COMPLETE, "OpenGL cannot draw reflections");
            paint(projection * view::look_to_mat4(eye, direction, up))?;
        }
        self.depth.bind(3, gl::TEXTURE_CUBE_MAP);
        self.colour.bind(2, gl::TEXTURE_CUBE_MAP);
        unsafe { self.context.generate_mipmap(gl::TEXTURE_CUBE_MAP) };
        Ok(())
    }
}
