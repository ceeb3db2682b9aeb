//! Asks for a picture's size and file.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::editor::{Editor, FileRequest};
use crate::viewport::gl::LARGEST_PICTURE;
use crate::widgets;

/// A size and a file.
pub type PictureRequest = ([u32; 2], PathBuf);

#[derive(Default)]
pub struct PictureDialog {
    /// The size so far, while the dialog is open.
    pub size: Option<[u32; 2]>,
    order: Rc<RefCell<Option<PictureRequest>>>,
}

impl PictureDialog {
    /// Returns the size and the file once both have been chosen.
    pub fn show(&mut self, editor: &mut Editor) -> Option<PictureRequest> {
        let Some(size) = &mut self.size else { return self.order.take() };
        let mut accepted = false;
        let dismissed = widgets::dialog(editor.ctx(), "Save picture", 340.0, |ui| {
            let presets = [([1280, 720], "HD"), ([1920, 1080], "Full HD"), ([3840, 2160], "4K")];
            widgets::row(ui, "Size", |ui| widgets::segmented(ui, size, &presets));
            for (name, side) in ["Width", "Height"].into_iter().zip(size.iter_mut()) {
                widgets::row(ui, name, |ui| {
                    widgets::count_field(ui, name, side, 16..=LARGEST_PICTURE);
                    ui.weak("pixels");
                });
            }
            widgets::dialog_buttons(ui, |ui| {
                accepted = widgets::primary_button(ui, "Save…").clicked();
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
        if accepted {
            let (order, size) = (self.order.clone(), *size);
            let mut request = FileRequest::save("Save picture", &editor.title(), "png");
            request.extensions.extend(["jpg", "jpeg"]);
            editor.choose_file(request, move |path, editor| {
                order.replace(Some((size, path)));
                editor.ctx().request_repaint();
            });
        }
        if accepted || dismissed {
            self.size = None;
        }
        None
    }
}
