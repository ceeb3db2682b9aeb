//! Our own file dialog, for desktops that offer none.

use std::io;
use std::path::{Path, PathBuf};

use egui::{Frame, Key, Label, ScrollArea, TextEdit, Ui, vec2};

use crate::editor::{Editor, FileRequest, Purpose};
use crate::job::Job;
use crate::theme::{RADIUS, ROW_HEIGHT};
use crate::widgets::{self, Icon};

#[derive(PartialEq)]
pub(super) enum Answer {
    Pending,
    Chosen(PathBuf),
    Cancelled,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Item {
    is_file: bool,
    sort_key: String,
    name: String,
}

enum Listing {
    Reading(Job<io::Result<Vec<Item>>>),
    Read(Vec<Item>),
    Failed(String),
}

pub(super) struct FileBrowser {
    folder: PathBuf,
    listing: Listing,
    /// A name in the folder, or any path.
    typed: String,
    wants_focus: bool,
    /// The existing file that the user has been asked about.
    replacing: Option<PathBuf>,
    objection: Option<&'static str>,
}

impl FileBrowser {
    pub(super) fn new(request: &FileRequest, folder: PathBuf, editor: &Editor) -> Self {
        let typed = if let Purpose::Save(name) = &request.purpose { name.clone() } else { String::new() };
        let (wanted, place) = (request.clone(), folder.clone());
        let listing = Listing::Reading(editor.workers.spawn(move |_| list(&place, &wanted)));
        Self { folder, listing, typed, wants_focus: true, replacing: None, objection: None }
    }

    /// Opens with the question of whether to replace this file.
    pub(super) fn replacing(request: &FileRequest, file: PathBuf, editor: &Editor) -> Self {
        let browser = Self::new(request, file.parent().unwrap_or(&file).to_owned(), editor);
        let typed = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { typed, replacing: Some(file), ..browser }
    }

    pub(super) fn show(&mut self, request: &FileRequest, editor: &Editor) -> Answer {
        if let Listing::Reading(job) = &self.listing {
            match job.poll() {
                Some(Ok(Ok(items))) => self.listing = Listing::Read(items),
                Some(Ok(Err(error))) => self.listing = Listing::Failed(error.to_string()),
                Some(Err(fault)) => self.listing = Listing::Failed(fault.to_string()),
                None => {}
            }
        }
        let mut answer = Answer::Pending;
        let left = widgets::dialog(editor.ctx(), &request.title, 600.0, |ui| {
            let mut entering = self.places(ui);
            let mut accepted = false;
            if let Some((item, twice)) = self.items(ui, editor) {
                if item.is_file {
                    (self.typed, self.replacing, self.objection, accepted) =
                        (item.name.clone(), None, None, twice);
                } else {
                    entering = Some(self.folder.join(&item.name));
                }
            }
            if let Some(folder) = entering {
                let name = std::mem::take(&mut self.typed);
                *self = Self::new(request, folder, editor);
                if matches!(request.purpose, Purpose::Save(_)) {
                    self.typed = name;
                }
            }
            accepted |= self.name_field(ui);
            widgets::dialog_buttons(ui, |ui| accepted |= self.buttons(ui, request, editor));
            if accepted {
                answer = self.accept(request, editor);
            }
        });
        if left { Answer::Cancelled } else { answer }
    }

    fn places(&self, ui: &mut Ui) -> Option<PathBuf> {
        let places = ui.horizontal(|ui| {
            let up = widgets::icon_button(ui, Icon::ArrowUp, "Parent folder").clicked();
            let home = widgets::icon_button(ui, Icon::House, "Home folder").clicked();
            ui.add(Label::new(self.folder.display().to_string()).truncate());
            let parent = self.folder.parent().filter(|_| up).map(Path::to_owned);
            parent.or_else(|| std::env::home_dir().filter(|_| home))
        });
        places.inner
    }

    /// Returns the item that was clicked, and whether it was a double click.
    fn items(&self, ui: &mut Ui, editor: &Editor) -> Option<(Item, bool)> {
        let theme = editor.theme();
        let mut clicked = None;
        let frame = Frame::new().fill(theme.field).stroke((1.0, theme.border)).corner_radius(RADIUS);
        frame.inner_margin(4).show(ui, |ui| {
            let size =
                vec2(ui.available_width(), (ui.ctx().content_rect().height() - 300.0).clamp(80.0, 340.0));
            ui.set_min_size(size);
            ui.set_max_size(size);
            ui.spacing_mut().item_spacing.y = 0.0;
            let items = match &self.listing {
                Listing::Reading(_) => return,
                Listing::Failed(cause) => return widgets::empty_state(ui, Icon::FolderX, cause),
                Listing::Read(items) if items.is_empty() => {
                    return widgets::empty_state(ui, Icon::FolderOpen, "Nothing of this kind here");
                }
                Listing::Read(items) => items,
            };
            let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
            area.show_rows(ui, ROW_HEIGHT, items.len(), |ui, rows| {
                for item in &items[rows] {
                    let row = widgets::list_row(ui, &item.name, item.name == self.typed, |ui| {
                        let (icon, colour) = if item.is_file {
                            (Icon::File, theme.text_weak)
                        } else {
                            (Icon::Folder, theme.accent)
                        };
                        widgets::icon(ui, icon, colour);
                        ui.label(&item.name);
                    });
                    // The first click on a folder enters it, so the second would hit an unrelated item.
                    if row.clicked() && (!row.double_clicked() || item.name == self.typed) {
                        clicked = Some((item.clone(), row.double_clicked()));
                    }
                }
            });
        });
        clicked
    }

    /// Returns whether Enter was pressed in it.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let field =
            TextEdit::singleline(&mut self.typed).hint_text("A name, or a whole path").margin(vec2(6.0, 5.0));
        let field = widgets::named(ui.add(field.desired_width(f32::INFINITY)), "File name");
        if field.changed() {
            (self.replacing, self.objection) = (None, None);
        }
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if self.wants_focus && !ui.is_sizing_pass() {
            self.wants_focus = false;
            field.request_focus();
            widgets::select_all(ui, field.id, &self.typed);
        }
        entered
    }

    fn buttons(&self, ui: &mut Ui, request: &FileRequest, editor: &Editor) -> bool {
        let verb = match request.purpose {
            Purpose::Open => "Open",
            Purpose::Save(_) if self.replacing.is_some() => "Replace",
            Purpose::Save(_) => "Save",
            Purpose::Folder => "Use this folder",
        };
        let accepted = widgets::primary_button(ui, verb).clicked();
        if ui.button("Cancel").clicked() {
            ui.close();
        }
        if let Some(warning) = self.objection.or(self.replacing.as_ref().map(|_| "That file exists already."))
        {
            ui.colored_label(editor.theme().warning, warning);
        }
        accepted
    }

    fn accept(&mut self, request: &FileRequest, editor: &Editor) -> Answer {
        let typed = Path::new(self.typed.trim());
        let from_home = typed.strip_prefix("~").ok().zip(std::env::home_dir());
        let path = from_home.map_or_else(|| self.folder.join(typed), |(rest, home)| home.join(rest));
        self.wants_focus = true;
        match request.purpose {
            Purpose::Folder if path.is_dir() => return Answer::Chosen(path),
            _ if path.is_dir() => *self = Self::new(request, path.components().collect(), editor),
            Purpose::Folder => self.objection = Some("There is no such folder."),
            Purpose::Open if path.exists() => return Answer::Chosen(path),
            Purpose::Open => self.objection = Some("There is no such file."),
            Purpose::Save(_) => match request.complete(path) {
                path if path.exists() && self.replacing.as_ref() != Some(&path) => {
                    self.replacing = Some(path)
                }
                path => return Answer::Chosen(path),
            },
        }
        Answer::Pending
    }
}

fn list(folder: &Path, request: &FileRequest) -> io::Result<Vec<Item>> {
    let mut items = Vec::new();
    for entry in folder.read_dir()?.flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_file = !entry.path().is_dir();
        if !name.starts_with('.') && (!is_file || request.admits(&entry.path())) {
            items.push(Item { is_file, sort_key: name.to_lowercase(), name });
        }
    }
    items.sort();
    Ok(items)
}
