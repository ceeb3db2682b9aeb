//! Opens the native window.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::anyhow;
use eframe::glow::HasContext;

use crate::app::{App, Startup};

const APP_ID: &str = "hoistway";

/// Runs the designer until its window is closed, opening `file` if one is given.
pub fn open_window(file: Option<PathBuf>, legacy_root: Option<PathBuf>) -> anyhow::Result<()> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Hoistway")
        .with_app_id(APP_ID)
        .with_drag_and_drop(true)
        .with_icon(eframe::icon_data::from_png_bytes(crate::widgets::ICON_PNG).unwrap_or_default())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 520.0]);
    let options = eframe::NativeOptions {
        viewport,
        depth_buffer: 24,
        dithering: false,
        // The default menu takes Cmd+H and Cmd+Q, and quits without asking about unsaved work.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..Default::default()
    };
    let startup =
        Startup { file, legacy_root, data_folder: eframe::storage_dir(APP_ID), system_dialogs: true };
    let create: eframe::AppCreator = Box::new(|creation| {
        require_modern_gl(creation)?;
        Ok(Box::new(App::new(creation, startup)))
    });
    eframe::run_native(APP_ID, options, create).map_err(explain).inspect_err(|error| {
        // After a double click there is no terminal to read the error in.
        if cfg!(any(windows, target_os = "macos")) && !std::io::stderr().is_terminal() {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Hoistway");
            dialog.set_description(format!("Hoistway cannot start: {error}.")).show();
        }
    })
}

fn explain(error: eframe::Error) -> anyhow::Error {
    match error {
        eframe::Error::WinitEventLoop(winit::error::EventLoopError::ExitFailure(_)) => {
            anyhow!("the connection to the display was lost")
        }
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            anyhow!("there is no display to open a window on; `hoistway --help` lists what works without one")
        }
        eframe::Error::AppCreation(offered) => {
            anyhow!("the window needs OpenGL 3.3, and this display has {offered}")
        }
        error => anyhow!("the window needs OpenGL 3.3, which this display does not offer ({error})"),
    }
}

/// The 3D view needs a newer OpenGL than egui does.
fn require_modern_gl(creation: &eframe::CreationContext) -> Result<(), String> {
    match creation.gl.as_ref().map(|gl| gl.version()) {
        Some(gl) if (gl.major, gl.minor) < (3, if gl.is_embedded { 0 } else { 3 }) => {
            Err(format!("only {}.{}", gl.major, gl.minor))
        }
        _ => Ok(()),
    }
}
