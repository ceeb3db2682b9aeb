//! The current tool's options, which float over the Plan.

mod plan;

use std::ops::RangeInclusive;

use egui::{Id, Ui, vec2};
use hoistway_sim::building::{
    AssetPath, DoorKind, DoorStyle, FacadeStyle, FloorSet, FurnitureKind, RailingStyle, RoofForm, Side,
    StairForm, StandardCar, Use,
};
use hoistway_sim::units::Metres;

use super::measuring::{Purpose, choose_underlay, underlay_mut, underlay_on};
use super::options::{Options, SlabKind, StairKind};
use super::{Tools, components, painting, plan_underlay};
use crate::editor::Tool;
use crate::editor::{Editor, FileRequest, Tab, chosen_asset};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, FloorNames, Icon, NumberField};

/// The key under which a chosen model is passed to the options bar, since the file dialog's callback can
/// reach only the editor.
fn chosen_model() -> Id {
    Id::unique("chosen model")
}

/// Asks for a model, and gives it to the Prop tool once it has been read.
pub(super) fn choose_model(editor: &mut Editor) {
    editor.choose_file(
        FileRequest::open("Choose a model", hoistway_formats::models::EXTENSIONS),
        |path, editor| {
            let read =
                move |_: &_| hoistway_formats::models::load(&path, 16).and_then(|_| chosen_asset(&path));
            editor.run_task("Reading the model", read, |path, editor| {
                editor.ctx().data_mut(|data| data.insert_temp(chosen_model(), Some(path)));
            });
        },
    );
}

impl Tools {
    pub fn has_options(&self, editor: &Editor) -> bool {
        editor.open_component().is_some()
            || editor.open_cab().is_some()
            || !matches!(self.tool, Tool::Select | Tool::Curve | Tool::Measure | Tool::Pick)
    }

    /// Lays the options out in a row that wraps.
    pub fn options_ui(&mut self, ui: &mut Ui, editor: &mut Editor) {
        components::banner(ui, editor);
        super::cabs::banner(ui, editor);
        let options = &mut self.options;
        let mut options_bar = OptionsBar { ui, editor };
        match self.tool {
            Tool::Slab => {
                options_bar.pick(
                    &mut options.slab,
                    &[
                        (SlabKind::Floor, "Floor"),
                        (SlabKind::Hole, "Hole"),
                        (SlabKind::Roof, "Roof"),
                        (SlabKind::Ceiling, "Ceiling"),
                    ],
                );
                if options.slab == SlabKind::Roof {
                    options_bar.roof(&mut options.roof);
                } else if options.slab == SlabKind::Ceiling {
                    options_bar.ceiling(options);
                }
                options_bar.tick("Circle", &mut options.circle);
            }
            Tool::Wall => {
                options_bar.wall(&mut options.glazed_wall, &mut options.wall_thickness);
                options_bar.tick("Circle", &mut options.circle);
            }
            Tool::Enclose => {
                options_bar.wall(&mut options.glazed_enclosure, &mut options.wall_thickness);
                if options.glazed_enclosure {
                    options_bar.choose("Facade", 120.0, &mut options.facade, FacadeStyle::ALL, |style| {
                        style.label().into()
                    });
                }
                options_bar.tick("Add a roof", &mut options.roofed);
                if options.roofed {
                    options_bar.roof(&mut options.roof);
                }
            }
            Tool::Railing => {
                options_bar.pick(&mut options.railing_path, &[(false, "On an edge"), (true, "Along a path")]);
                options_bar.railing(&mut options.railing);
            }
            Tool::Door => {
                let before = options.door;
                options_bar.pick(
                    &mut options.door,
                    &DoorKind::ALL.iter().map(|kind| (*kind, kind.label())).collect::<Vec<_>>(),
                );
                if options.door != before {
                    options.door_width = Options::usual_width(options.door);
                }
                options_bar.length("Width", &mut options.door_width, 0.3..=20.0);
            }
            Tool::Window => {
                options_bar.length("Width", &mut options.window_width, 0.1..=100.0);
                options_bar.length("Height", &mut options.window_height, 0.1..=20.0);
                options_bar.length("Sill", &mut options.window_sill, 0.0..=20.0);
            }
            Tool::Column => {
                options_bar.pick(&mut options.round_column, &[(false, "Square"), (true, "Round")]);
                options_bar.length("Width", &mut options.column_width, 0.1..=20.0);
            }
            Tool::Room => {
                let uses: Vec<_> = std::iter::once(None).chain(Use::ALL.iter().copied().map(Some)).collect();
                options_bar.choose("Use", 110.0, &mut options.room_use, &uses, |usage| {
                    usage.map_or("As the floor", Use::label).into()
                });
                options_bar.captioned("People", 56.0, |ui| {
                    widgets::count_field(
                        ui,
                        "People in a new room",
                        &mut options.room_population,
                        0..=100_000,
                    )
                });
                options_bar.tick("Circle", &mut options.circle);
            }
            Tool::Shaft => options_bar.floors("Floors", &mut options.well_floors),
            Tool::Car | Tool::Bank => options_bar.car(options, self.tool == Tool::Bank),
            Tool::Stair => options_bar.stair(options),
            Tool::Escalator => {
                options_bar.pick(&mut options.walkway, &[(false, "Escalator"), (true, "Walkway")]);
                options_bar.ui.checkbox(
                    &mut options.reversed,
                    if options.walkway { "Runs backwards" } else { "Runs down" },
                );
            }
            Tool::Furniture => options_bar.furniture(options),
            Tool::Prop => options_bar.prop(options),
            Tool::Paint => options_bar.finish(),
            Tool::Underlay => {
                match plan_underlay::on_floor(options_bar.editor.committed(), options_bar.editor.floor())
                    .cloned()
                {
                    Some(plan) => {
                        options_bar.plan_underlay(&mut options.underlay_purpose, &plan, &self.traced)
                    }
                    None => options_bar.underlay(&mut options.underlay_purpose),
                }
            }
            Tool::Select | Tool::Curve | Tool::Measure | Tool::Pick => {}
        }
    }
}

struct OptionsBar<'a> {
    ui: &'a mut Ui,
    editor: &'a mut Editor,
}

impl OptionsBar<'_> {
    fn text_width(&self, text: &str) -> f32 {
        let font = egui::TextStyle::Body.resolve(self.ui.style());
        self.ui.painter().layout_no_wrap(text.into(), font, self.editor.theme().text).size().x
    }

    /// Keeps contents of a known width together when the row wraps.
    fn together<R>(&mut self, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let layout = egui::Layout::left_to_right(egui::Align::Center);
        self.ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), layout, contents).inner
    }

    fn captioned<R>(&mut self, caption: &str, width: f32, control: impl FnOnce(&mut Ui) -> R) {
        self.together(self.text_width(caption) + 5.0 + width, |ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.weak(caption);
            ui.push_id(caption, control);
        });
    }

    fn pick<T: Copy + PartialEq>(&mut self, value: &mut T, options: &[(T, &str)]) {
        let padding = 2.0 * self.ui.spacing().button_padding.x;
        let width = options.iter().map(|(_, label)| self.text_width(label) + padding).sum();
        self.together(width, |ui| widgets::segmented(ui, value, options));
    }

    fn choose<T: Copy + PartialEq>(
        &mut self,
        caption: &str,
        width: f32,
        value: &mut T,
        all: &[T],
        label: impl Fn(T) -> String,
    ) {
        self.together(width, |ui| {
            let picked =
                widgets::choose(ui, &format!("{caption} to draw"), Some(*value), all.iter().copied(), label);
            *value = picked.unwrap_or(*value);
        });
    }

    fn length(&mut self, caption: &str, value: &mut Metres, range: RangeInclusive<f64>) {
        let (name, units) = (format!("{caption} to draw"), self.editor.units);
        self.captioned(caption, 64.0, |ui| ui.add(NumberField::length(&name, value, units).range(range)));
    }

    /// An empty field stands for all floors.
    fn floors(&mut self, caption: &str, floors: &mut Option<FloorSet>) {
        let stack = self.editor.committed().floors.clone();
        let names = FloorNames::new(&stack);
        let text =
            floors.as_ref().map_or("All".into(), |floors| names.write(&stack.all().intersection(floors)));
        self.captioned(caption, 96.0, |ui| {
            let read = |text: &str| match text.trim().to_lowercase().as_str() {
                "" | "all" => Ok(None),
                _ => names.read(text).map(Some),
            };
            let (response, typed) =
                widgets::parsed_field(ui, &format!("{caption} to draw"), Some(&text), 96.0, read);
            response.on_hover_text(names.advice());
            if let Some(typed) = typed {
                *floors = typed;
            }
        });
    }

    fn wall(&mut self, glazed: &mut bool, thickness: &mut Metres) {
        self.pick(glazed, &[(false, "Wall"), (true, "Glazing")]);
        if !*glazed {
            self.length("Thickness", thickness, 0.0..=5.0);
        }
    }

    fn tick(&mut self, caption: &str, value: &mut bool) {
        self.together(self.text_width(caption) + 22.0, |ui| ui.checkbox(value, caption));
    }

    fn roof(&mut self, form: &mut RoofForm) {
        self.choose("Roof", 72.0, form, RoofForm::ALL, |form| form.label().into());
    }

    fn ceiling(&mut self, options: &mut Options) {
        self.length("Drop", &mut options.ceiling_drop, 0.06..=20.0);
        let lamps = [
            None,
            Some(FurnitureKind::CeilingPanel),
            Some(FurnitureKind::Downlight),
            Some(FurnitureKind::Pendant),
        ];
        self.choose("Lamps", 110.0, &mut options.ceiling_lamp, &lamps, |lamp| {
            lamp.map_or("No lamps", FurnitureKind::label).into()
        });
    }

    fn railing(&mut self, style: &mut RailingStyle) {
        self.choose("Railing", 72.0, style, RailingStyle::ALL, |style| style.label().into());
    }

    fn stair(&mut self, options: &mut Options) {
        let stairs = StairForm::ALL.iter().map(|&form| (StairKind::Stair(form), form.label()));
        let kinds: Vec<_> = [(StairKind::Stairwell, "Stairwell")]
            .into_iter()
            .chain(stairs)
            .chain([(StairKind::Ramp, "Ramp")])
            .collect();
        self.pick(&mut options.stair, &kinds);
        match options.stair {
            StairKind::Stairwell => return self.floors("Floors", &mut options.well_floors),
            StairKind::Stair(StairForm::Spiral) => {}
            StairKind::Stair(_) => self.length("Flight width", &mut options.flight_width, 0.5..=20.0),
            StairKind::Ramp => {
                let mut whole_floor = options.ramp_rise.is_none();
                self.tick("To the next floor", &mut whole_floor);
                options.ramp_rise = (!whole_floor).then(|| options.ramp_rise.unwrap_or(Metres(0.5)));
                options.ramp_rise.iter_mut().for_each(|rise| self.length("Rise", rise, -10.0..=10.0));
                self.length("Width", &mut options.flight_width, 0.5..=20.0);
            }
        }
        self.tick("Railing", &mut options.stair_railed);
        if options.stair_railed {
            self.railing(&mut options.railing);
        }
    }

    fn car(&mut self, options: &mut Options, is_bank: bool) {
        if is_bank {
            self.pick(&mut options.facing, &[(false, "Row"), (true, "Facing")]);
        }
        let car = &mut options.car;
        self.floors("Stops", &mut car.serves);
        self.choose("Load", 84.0, &mut car.size, StandardCar::ALL, |size| format!("{} kg", size.load.0));
        self.choose("Doors", 110.0, &mut car.side, Side::ALL, |side| format!("{side} doors"));
        self.choose("Opening", 126.0, &mut car.style, DoorStyle::ALL, |style| {
            match style {
                DoorStyle::ToLeft => "Opens to left",
                DoorStyle::ToRight => "Opens to right",
                _ => style.label(),
            }
            .into()
        });
        for (value, caption) in [(&mut car.rear_door, "Rear door"), (&mut car.double_deck, "Double deck")] {
            self.tick(caption, value);
        }
    }

    fn furniture(&mut self, options: &Options) {
        self.ui.label(options.furniture.label());
        if widgets::button(self.ui, Icon::Sofa, "Choose a piece").clicked() {
            self.editor.show_tab(Tab::Catalogue);
        }
    }

    fn prop(&mut self, options: &mut Options) {
        if let Some(path) =
            self.ui.data_mut(|data| data.remove_temp::<Option<AssetPath>>(chosen_model()).flatten())
        {
            options.prop = Some(path);
        }
        if widgets::button(self.ui, Icon::FolderOpen, "Choose a model…").clicked() {
            choose_model(self.editor);
        }
        if let Some(file) = &options.prop {
            self.ui.label(file.file_name());
        }
    }

    fn finish(&mut self) {
        let (name, (red, green, blue)) = painting::look(self.editor.committed(), self.editor.finish);
        let (swatch, _) = self.ui.allocate_exact_size(vec2(18.0, 18.0), egui::Sense::hover());
        self.ui.painter().rect_filled(swatch, 4, egui::Color32::from_rgb(red, green, blue));
        self.ui.label(name);
        if widgets::button(self.ui, Icon::Palette, "Choose a finish").clicked() {
            self.editor.show_tab(Tab::Finishes);
        }
    }

    fn underlay(&mut self, purpose: &mut Purpose) {
        let floor = self.editor.floor();
        let Some(index) = underlay_on(self.editor.committed(), floor) else {
            if widgets::button(self.ui, Icon::ImagePlus, "Choose a plan…").clicked() {
                choose_underlay(self.editor);
            }
            return;
        };
        if *purpose == Purpose::CropUnderlay {
            *purpose = Purpose::MoveUnderlay;
        }
        self.pick(purpose, &[(Purpose::MoveUnderlay, "Move"), (Purpose::ScaleUnderlay, "Set scale")]);
        let old = self.editor.committed().settings.underlays[index].clone();
        let (mut new, mut percent) = (old.clone(), old.opacity * 100.0);
        self.length("Width", &mut new.width, 0.1..=10_000.0);
        self.captioned("Opacity", 56.0, |ui| {
            if ui
                .add(
                    NumberField::new("Underlay opacity", &mut percent).unit("%").range(5.0..=100.0).step(5.0),
                )
                .changed()
            {
                new.opacity = percent / 100.0;
            }
        });
        if new != old {
            self.editor.nudge("Change underlay", |building| {
                underlay_mut(building, floor).map(|underlay| *underlay = new)
            });
        }
        if widgets::icon_button(self.ui, Icon::Trash2, "Remove the underlay").clicked() {
            self.editor
                .edit("Remove underlay", |building| Ok(building.settings_mut().underlays.remove(index)));
        }
    }
}
