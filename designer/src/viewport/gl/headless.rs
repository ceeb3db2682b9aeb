//! An OpenGL context that shows nothing on the screen.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, NotCurrentContext, NotCurrentGlContext, Version,
};
use glutin::display::{GetGlDisplay, GlDisplay};
use glutin_winit::{DisplayBuilder, GlWindow};
use three_d::context as gl;
use winit::event_loop::EventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::Window;

const API: ContextApi = ContextApi::OpenGl(Some(Version::new(3, 3)));

/// A context that is current on the thread that made it. Drop it after all that draws with it.
pub struct Headless {
    pub gl: Arc<gl::Context>,
    _current: Box<dyn std::any::Any>,
}

impl Headless {
    /// Without EGL, this works once in a process, on its main thread.
    pub fn new() -> Result<Self> {
        #[cfg(not(any(windows, target_vendor = "apple")))]
        if let Some(context) = with_egl() {
            return Ok(context);
        }
        with_hidden_window().context(if cfg!(target_os = "linux") {
            "drawing needs OpenGL 3.3, from a display or from EGL, which Mesa's `libegl1` package provides"
        } else {
            "drawing needs a desktop, and a graphics driver with OpenGL 3.3"
        })
    }
}

/// Needs no display.
#[cfg(not(any(windows, target_vendor = "apple")))]
fn with_egl() -> Option<Headless> {
    use glutin::api::egl::{device::Device, display::Display};
    use glutin::config::ConfigSurfaceTypes;

    // SAFETY: no native display or window is passed, so there is no handle that could dangle, and the
    // functions are loaded while the context that they belong to is current.
    Device::query_devices().ok()?.find_map(|device| unsafe {
        let display = Display::with_device(&device, None).ok()?;
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        let config = display.find_configs(template).ok()?.next()?;
        let attributes = ContextAttributesBuilder::new().with_context_api(API).build(None);
        let current = display.create_context(&config, &attributes).ok()?.make_current_surfaceless().ok()?;
        let gl = gl::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        Some(Headless { gl: Arc::new(gl), _current: Box::new(current) })
    })
}

fn with_hidden_window() -> Option<Headless> {
    let events = EventLoop::new().ok()?;
    let builder =
        DisplayBuilder::new().with_window_attributes(Some(Window::default_attributes().with_visible(false)));
    let first = |mut configs: Box<dyn Iterator<Item = Config> + '_>| {
        configs.next().expect("glutin fails if it finds none")
    };
    let (window, config) = builder.build(&events, ConfigTemplateBuilder::new(), first).ok()?;
    let (window, display) = (window?, config.display());
    let handle = window.window_handle().ok()?.as_raw();
    let attributes = ContextAttributesBuilder::new().with_context_api(API).build(Some(handle));
    // SAFETY: the window is dropped after its surface and context, and the functions are loaded while that
    // context is current.
    unsafe {
        let surface = window.build_surface_attributes(Default::default()).ok()?;
        let surface = display.create_window_surface(&config, &surface).ok()?;
        let context: NotCurrentContext = display.create_context(&config, &attributes).ok()?;
        let current = context.make_current(&surface).ok()?;
        let gl = gl::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        Some(Headless {
            gl: Arc::new(gl),
            _current: Box::new((current, surface, config, display, window, events)),
        })
    }
}
