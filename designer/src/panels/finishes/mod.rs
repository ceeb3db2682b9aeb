//! The Finishes palette: our own materials, and the building's.

mod animation;
mod swatches;

use std::path::{Path, PathBuf};

use egui::{Panel, Rect, ScrollArea, Ui};
use hoistway_formats::pictures::Pictures;
use hoistway_sim::building::{Building, Face, Finish, Look, Material, MaterialId, Object};
use hoistway_sim::edit::elements;
use hoistway_sim::units::Metres;

use crate::command::Command;
use crate::editor::{CommandId, Editor, FileRequest, Menu, Tab, Tool, chosen_asset};
use crate::widgets::{self, Icon, NumberField};
use swatches::Swatches;

#[derive(Default)]
pub struct FinishesPanel {
    query: String,
    swatches: Swatches,
}

impl FinishesPanel {
    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        ui.horizontal(|ui| {
            widgets::trailing(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                editor.commands.icon_button(ui, CommandId::AddImageFinish);
                editor.commands.icon_button(ui, CommandId::AddColourFinish);
                widgets::search_field(ui, "Search finishes", &mut self.query);
            });
        });
        let foot =
            Panel::bottom("chosen").frame(egui::Frame::NONE).resizable(false).show_separator_line(false);
        foot.show(ui, |ui| {
            widgets::section(ui, editor.committed().look_name(editor.finish.look()));
            if let Look::Material(id) = editor.finish.look() {
                material(ui, id, editor);
            }
            ui.horizontal_wrapped(|ui| {
                editor.commands.button(ui, CommandId::PaintSelection);
                editor.commands.icon_button(ui, CommandId::ChooseTool(Tool::Paint));
                editor.commands.icon_button(ui, CommandId::ChooseTool(Tool::Pick));
            });
        });
        self.grid(ui, editor);
        self.swatches.update(editor);
    }

    fn grid(&mut self, ui: &mut Ui, editor: &mut Editor) {
        let (building, query) = (editor.committed().clone(), self.query.trim().to_lowercase());
        let (columns, size) = widgets::swatch_grid(ui);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (heading, mut looks) in widgets::finish_groups(&building) {
                let is_wanted = |name: &str| name.to_lowercase().contains(&query);
                looks.retain(|&look| is_wanted(heading) || is_wanted(building.look_name(look)));
                if !looks.is_empty() {
                    ui.weak(heading);
                }
                for row in looks.chunks(columns) {
                    ui.horizontal(|ui| {
                        row.iter().for_each(|&look| self.cell(ui, size, &building, look, editor))
                    });
                }
            }
        });
    }

    fn cell(&mut self, ui: &mut Ui, size: egui::Vec2, building: &Building, look: Look, editor: &mut Editor) {
        // An import has hundreds of materials, so pictures are made only for those in view.
        let is_in_view = ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size));
        let picture = is_in_view.then(|| self.swatches.get(building, look)).flatten();
        let response = widgets::swatch(
            ui,
            size,
            building.look_name(look),
            building.look_colour(look).0,
            picture,
            editor.finish.look() == look,
        );
        if response.clicked() {
            editor.finish = Finish::from(look);
        }
        if response.double_clicked() {
            editor.commands.request(CommandId::PaintSelection);
        }
    }

    pub fn commands() -> Vec<Command<Self>> {
        let is_paintable = |object: &Object| !matches!(object, Object::Floor(_) | Object::Group(_));
        let paint = move |_: &mut Self, editor: &mut Editor| {
            let (objects, finish, scope) = (editor.selection.clone(), editor.finish, editor.scope());
            editor.edit("Paint", |building| {
                let painted =
                    objects.iter().map(|object| elements::paint(building, object, Face::All, finish, scope));
                // Objects that cannot be painted, such as rooms, must not stop the others from being painted.
                painted.reduce(Result::or).unwrap_or(Ok(()))
            });
        };
        vec![
            Command::new(Menu::Edit, CommandId::PaintSelection, Icon::PaintBucket, paint)
                .help("Gives every face the finish that is chosen in the Finishes panel")
                .enabled(move |_, editor| editor.selection.iter().any(|object| is_paintable(&object))),
            Command::new(Menu::Unlisted, CommandId::AddImageFinish, Icon::ImagePlus, |_, editor| {
                editor.choose_file(image_request(), add_image);
            }),
            Command::new(Menu::Unlisted, CommandId::AddColourFinish, Icon::Plus, |_, editor| {
                add_material(
                    Material::new(format!("Colour {}", editor.committed().materials.len() + 1)),
                    editor,
                );
            }),
        ]
    }
}

/// The properties of one of the building's own materials.
fn material(ui: &mut Ui, id: MaterialId, editor: &mut Editor) {
    let Some(old) = editor.committed().materials.get(id).cloned() else { return };
    let mut new = old.clone();
    if let Some(name) = widgets::row(ui, "Name", |ui| widgets::text_field(ui, "Finish name", Some(&new.name)))
    {
        new.name = name;
    }
    if new.image.is_some() {
        for (axis, caption) in ["Repeat across", "Repeat up"].into_iter().enumerate() {
            let mut length = Metres(new.tile[axis]);
            widgets::row(ui, caption, |ui| {
                ui.add(NumberField::length(caption, &mut length, editor.units).range(0.01..=1000.0))
            });
            new.tile[axis] = length.0;
        }
    } else {
        let mut colour = new.colour.into();
        widgets::named(widgets::row(ui, "Colour", |ui| ui.color_edit_button_srgb(&mut colour)), "Colour");
        new.colour = colour.into();
    }
    let Material { opacity, shine, .. } = &mut new;
    let shares = [
        ("Opacity", opacity, "How much it hides what is behind it"),
        ("Gloss", &mut shine.gloss, "From matt to polished"),
        ("Metal", &mut shine.metal, "A metal reflects strongly, in its own colour"),
        ("Glow", &mut shine.glow, "Makes it a lamp, which lights its room"),
    ];
    for (caption, share, help) in shares {
        let mut percent = *share * 100.0;
        let field = NumberField::new(caption, &mut percent).unit("%").range(0.0..=100.0).step(5.0);
        if widgets::row(ui, caption, |ui| ui.add(field)).on_hover_text(help).changed() {
            *share = percent / 100.0;
        }
    }
    if new.image.is_some() {
        animation::rows(ui, id, &mut new, editor);
    }
    if new != old {
        editor.nudge("Change finish", |building| {
            building.materials.insert(id, new);
            Ok(())
        });
    }
}

fn image_request() -> FileRequest {
    FileRequest::image("Add a finish from an image")
}

pub fn is_image(path: &Path) -> bool {
    image_request().admits(path)
}

/// Reads an image in the background and, if that succeeds, adds it as a finish.
pub fn add_image(path: PathBuf, editor: &mut Editor) {
    let building = editor.committed().clone();
    let read = move |_: &_| {
        let image = chosen_asset(&path)?;
        let picture = Pictures::new(256).image(&building, &image)?;
        let mut material = Material::new(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        material.colour = (picture.average[0], picture.average[1], picture.average[2]);
        let [width, height] = picture.size().map(f64::from);
        material.tile.y = hoistway_sim::units::tidy(height / width);
        material.image = Some(image);
        Ok(material)
    };
    editor.run_task("Reading the image", read, add_material);
}

fn add_material(material: Material, editor: &mut Editor) {
    if let Some(id) = editor.edit("Add finish", |building| Ok(building.materials.add(material))) {
        editor.finish = Finish::Material(id);
        editor.show_tab(Tab::Finishes);
    }
}
