//! An OpenGL context with no window and no display.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use three_d::context as gl;

/// A context that is current on the thread that made it. Drop it after all that draws with it.
pub struct Headless {
    pub gl: Arc<gl::Context>,
    _current: Box<dyn std::any::Any>,
}

impl Headless {
    pub fn new() -> Result<Self> {
        open().ok_or_else(|| {
            anyhow!(
                "drawing without a window needs EGL and OpenGL 3.3, which Mesa's `libegl1` package provides"
            )
        })
    }
}

#[cfg(target_vendor = "apple")]
fn open() -> Option<Headless> {
    None
}

#[cfg(not(target_vendor = "apple"))]
fn open() -> Option<Headless> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
    use glutin::display::GlDisplay;

    // SAFETY: no native display or window is passed, so there is no handle that could dangle, and the
    // functions are loaded while the context that they belong to is current.
    Device::query_devices().ok()?.find_map(|device| unsafe {
        let display = Display::with_device(&device, None).ok()?;
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        let config = display.find_configs(template).ok()?.next()?;
        let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
        let attributes = ContextAttributesBuilder::new().with_context_api(api).build(None);
        let current = display.create_context(&config, &attributes).ok()?.make_current_surfaceless().ok()?;
        let gl = gl::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        Some(Headless { gl: Arc::new(gl), _current: Box::new(current) })
    })
}
