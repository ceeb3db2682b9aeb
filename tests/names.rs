//! Names in any script stay whole in what is exported. These need the fonts and the PDF reader that
//! `tests/run` installs.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::command_line::{exits, text};

fn folder_with_rooms(names: &[&str]) -> TempDir {
    let room = |(index, name): (usize, &&str)| {
        let (id, front, back) = (index + 1, 4 * index, 4 * index + 4);
        let outline = format!("[(0, {front}), (20, {front}), (20, {back}), (0, {back})]");
        format!(r#"{id}: (on: Floors("0"), name: "{name}", shape: Room(outline: {outline})),"#)
    };
    let rooms: String = names.iter().enumerate().map(room).collect();
    let floors = r#"{0: (label: "G", height: 3, interfloor: 0.3)}"#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), format!("(version: 1, floors: {floors}, elements: {{{rooms}}})"))
        .unwrap();
    folder
}

fn poppler(tool: &str, folder: &Path, arguments: &[&str]) -> String {
    let output =
        Command::new(tool).current_dir(folder).args(arguments).output().expect("poppler-utils is installed");
    assert!(output.status.success() && output.stderr.is_empty(), "{}", text(&output.stderr));
    text(&output.stdout)
}

#[test]
fn a_pdf_embeds_subsets_and_its_text_can_be_extracted() {
    let names = [
        "회의실",
        "مكتب المدير",
        "قاعة الاستقبال",
        "חדר ישיבות",
        "ห้องประชุม",
        "Phòng họp lớn",
        "会议室",
        "Office fit-out",
    ];
    let folder = folder_with_rooms(&names);
    let here = folder.path();
    assert!(!text(&exits(0, here, "convert a.ron a.pdf").stderr).contains("warning"));
    let extracted = poppler("pdftotext", here, &["a.pdf", "-"]);
    names.iter().for_each(|name| assert!(extracted.contains(name), "{name} is not in {extracted}"));
    let fonts = poppler("pdffonts", here, &["a.pdf"]);
    assert!(
        fonts.lines().count() > 4 && fonts.lines().skip(2).all(|font| font.contains("yes yes yes")),
        "{fonts}"
    );
    assert!(fs::metadata(here.join("a.pdf")).unwrap().len() < 100_000);

    exits(0, here, "convert a.ron a.svg");
    let svg = fs::read_to_string(here.join("a.svg")).unwrap();
    let is_right_to_left =
        |name| svg.lines().find(|line| line.contains(name)).unwrap().contains(r#"direction="rtl""#);
    assert_eq!(names.map(is_right_to_left), [false, true, true, true, false, false, false, false]);
}

#[test]
fn a_letter_that_no_font_has_gets_a_warning_that_names_its_room() {
    let folder = folder_with_rooms(&["Office", "Store \u{10fff0}"]);
    let said = text(&exits(0, folder.path(), "convert a.ron a.pdf").stderr);
    assert!(said.contains("warning: Store \u{10fff0}: no installed font has"), "{said}");
}

#[test]
fn a_rendered_plan_shows_letters_and_not_boxes() {
    // Boxes would make these two alike.
    let [one, other] = ["회의실", "사무실"].map(|name| {
        let folder = folder_with_rooms(&[name]);
        exits(0, folder.path(), "render a.ron a.png --view plan --size 400x300");
        fs::read(folder.path().join("a.png")).unwrap()
    });
    assert!(one != other);
}
