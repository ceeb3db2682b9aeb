//! Asks for a file, with the system's dialog if there is one and otherwise with our own.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::file_browser::{Answer, FileBrowser};
use crate::editor::{Editor, FileRequest, PathCallback, Purpose};
use crate::job::Job;
use crate::widgets;

enum ChooserKind {
    System(Job<SystemAnswer>, PathBuf),
    Own(FileBrowser),
}

enum SystemAnswer {
    Chosen(PathBuf),
    Cancelled,
    Unavailable,
}

pub struct FileChooser {
    system_works: bool,
    asking: Option<(FileRequest, PathCallback, ChooserKind)>,
    last_folder: Option<PathBuf>,
}

impl FileChooser {
    pub fn new(try_system: bool) -> Self {
        // Elsewhere the dialog is a desktop portal, which is reached through the session bus.
        let reachable =
            cfg!(any(windows, target_os = "macos")) || std::env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some();
        Self { system_works: try_system && reachable, asking: None, last_folder: None }
    }

    pub fn show(&mut self, editor: &mut Editor) {
        if let Some((request, then)) = editor.wanted_file.take() {
            let kind = self.begin(&request, editor);
            self.asking = Some((request, then, kind));
        }
        let Some((request, _, kind)) = &mut self.asking else { return };
        let answer = match kind {
            ChooserKind::Own(browser) => browser.show(request, editor),
            ChooserKind::System(job, folder) => match job.poll() {
                None if wait_for_system(request, editor) => {
                    *kind = ChooserKind::Own(FileBrowser::new(request, folder.clone(), editor));
                    Answer::Pending
                }
                None => Answer::Pending,
                Some(Ok(SystemAnswer::Cancelled)) => Answer::Cancelled,
                Some(Ok(SystemAnswer::Chosen(path))) => match request.complete(path.clone()) {
                    // Adding the extension gives an existing file, which the system's dialog did not ask
                    // about replacing.
                    complete if complete != path && complete.exists() => {
                        *kind = ChooserKind::Own(FileBrowser::replacing(request, complete, editor));
                        Answer::Pending
                    }
                    complete => Answer::Chosen(complete),
                },
                Some(Ok(SystemAnswer::Unavailable) | Err(_)) => {
                    self.system_works = false;
                    *kind = ChooserKind::Own(FileBrowser::new(request, folder.clone(), editor));
                    Answer::Pending
                }
            },
        };
        if answer != Answer::Pending {
            editor.ctx().request_repaint();
            if let (Some((_, then, _)), Answer::Chosen(path)) = (self.asking.take(), answer) {
                self.last_folder = path.parent().map(Path::to_owned);
                then(path, editor);
            }
        }
    }

    fn begin(&self, request: &FileRequest, editor: &Editor) -> ChooserKind {
        let beside_document = editor.path().and_then(Path::parent).map(Path::to_owned);
        let folders =
            [request.folder.clone(), beside_document, self.last_folder.clone(), std::env::current_dir().ok()];
        let folder = folders.into_iter().flatten().find(|folder| folder.is_dir()).unwrap_or_default();
        if !self.system_works {
            return ChooserKind::Own(FileBrowser::new(request, folder, editor));
        }
        let (request, start) = (request.clone(), folder.clone());
        ChooserKind::System(editor.workers.spawn(move |_| ask_system(&request, &start)), folder)
    }
}

/// Blocks the window while the system's dialog is open. Returns whether the user asked for our own instead.
fn wait_for_system(request: &FileRequest, editor: &Editor) -> bool {
    widgets::dialog(editor.ctx(), &request.title, 380.0, |ui| {
        ui.label("Choose in the window that your system has opened.");
        widgets::dialog_buttons(ui, |ui| {
            if ui.button("Choose here instead").clicked() {
                ui.close();
            }
        });
    })
}

fn ask_system(request: &FileRequest, folder: &Path) -> SystemAnswer {
    let mut dialog = rfd::FileDialog::new().set_title(&request.title).set_directory(folder);
    if !request.extensions.is_empty() {
        let upper = request.extensions.iter().map(|extension| extension.to_uppercase());
        let spellings: Vec<_> = request.extensions.iter().map(ToString::to_string).chain(upper).collect();
        dialog = dialog.add_filter(format!(".{}", request.extensions.join(", .")), &spellings);
    }
    let asked = Instant::now();
    let chosen = match &request.purpose {
        Purpose::Open => dialog.pick_file(),
        Purpose::Save(name) => dialog.set_file_name(name).save_file(),
        Purpose::Folder => dialog.pick_folder(),
    };
    match chosen {
        Some(path) => SystemAnswer::Chosen(path),
        // rfd reports a failure and Cancel alike, so an immediate answer is taken as a failure.
        None if asked.elapsed() < Duration::from_millis(600) => SystemAnswer::Unavailable,
        None => SystemAnswer::Cancelled,
    }
}
