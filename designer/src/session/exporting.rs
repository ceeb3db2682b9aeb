//! The Export submenu.

use std::path::Path;

use hoistway_formats::export::{self, Exported, Format, Options, Schedule};
use hoistway_formats::files::is_same_file;
use hoistway_sim::units::Seconds;

use crate::command::Command;
use crate::editor::{CommandId, Editor, FileRequest, Menu, Tab};
use crate::measure::{Units, counted};
use crate::paths::file_name;
use crate::widgets::Icon;

pub fn commands<T: 'static>() -> Vec<Command<T>> {
    let item = |format: Format, animation: Option<Seconds>| {
        let id =
            if animation.is_some() { CommandId::ExportAnimated(format) } else { CommandId::Export(format) };
        Command::new(Menu::File, id, Icon::FileOutput, move |_, editor| {
            begin(format, animation, None, editor)
        })
        .submenu("Export")
    };
    let mut commands = Vec::new();
    for &format in Format::ALL {
        commands.push(item(format, None));
        if format.extension() == "glb" {
            commands.push(
                item(format, Some(Seconds(120.0))).help("With two minutes of the cars and doors at work"),
            );
        }
    }
    let schedules =
        [(CommandId::ExportLiftSchedule, Schedule::Lifts), (CommandId::ExportAreaSchedule, Schedule::Areas)];
    commands.extend(schedules.map(|(id, schedule)| {
        let export = move |_: &mut T, editor: &mut Editor| begin(Format::Csv, None, Some(schedule), editor);
        Command::new(Menu::File, id, Icon::FileOutput, export).submenu("Export")
    }));
    commands
}

fn begin(format: Format, animation: Option<Seconds>, schedule: Option<Schedule>, editor: &mut Editor) {
    // An export lacks the original script's variables and comments, so it must never overwrite that script.
    // The same goes for an architect's model.
    let imported = editor.path().filter(|path| hoistway_formats::is_imported(path)).map(Path::to_owned);
    let (what, suffix) = match schedule {
        Some(Schedule::Lifts) => ("Lift schedule", " lifts"),
        Some(_) => ("Area schedule", " areas"),
        None if imported.is_some() && matches!(format, Format::Script | Format::Ifc) => {
            (format.label(), " (exported)")
        }
        None => (format.label(), ""),
    };
    let title = format!("Export: {what}");
    let request = FileRequest::save(&title, &(editor.title() + suffix), format.extension());
    editor.choose_file(request, move |path, editor| {
        if imported.is_some_and(|imported| is_same_file(&imported, &path)) {
            return editor.log.error("That is the file that you imported. Export under another name.");
        }
        let mut options = Options::default();
        options.feet = editor.units == Units::Imperial;
        (options.animation, options.schedule) = (animation, schedule);
        let (building, name, document) = (editor.stored().clone(), file_name(&path), editor.document());
        editor.run_writing_task(
            format!("Exporting {name}"),
            move |progress| export::export(&building, &path, &options, progress),
            move |mut exported, editor| {
                if editor.document() != document {
                    exported.notes.iter_mut().for_each(|note| note.objects.clear());
                }
                report(&name, &exported, editor)
            },
        );
    });
}

fn report(name: &str, exported: &Exported, editor: &mut Editor) {
    for note in &exported.notes {
        editor.log.report(note);
    }
    let mut summary = format!("Exported {name}");
    if exported.files.len() > 1 {
        summary += &format!(" and {}", counted(exported.files.len() - 1, "other file"));
    }
    if !exported.notes.is_empty() {
        summary += ". The Log says what it could not carry.";
        editor.show_tab(Tab::Log);
    }
    editor.log.note(summary);
}
