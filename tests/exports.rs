//! Exporting from the command line.

use std::fs;

use crate::command_line::{exits, json_of, text};

#[test]
fn convert_chooses_the_format_by_extension_and_says_what_it_left_out() {
    let folder = tempfile::tempdir().unwrap();
    exits(0, folder.path(), "new tower.ron --floors 3 --cars 1");
    let formats = [
        ("GLB", "glTF"),
        ("ifc", "ISO-10303-21;"),
        ("pdf", "%PDF"),
        ("svg", "<?xml"),
        ("html", "<!DOCTYPE"),
        ("csv", "time_s,"),
    ];
    for (extension, signature) in formats {
        exits(0, folder.path(), &format!("convert tower.ron out.{extension}"));
        assert!(
            fs::read(folder.path().join("out").with_extension(extension))
                .unwrap()
                .starts_with(signature.as_bytes())
        );
    }

    assert!(text(&exits(0, folder.path(), "convert tower.ron out.bld").stderr).contains("populations"));
    let [drawn, scripted] = ["tower.ron", "out.bld"]
        .map(|file| json_of(&exits(0, folder.path(), &format!("info {file} --json"))));
    assert_eq!(
        (&drawn["shafts"], &drawn["cars"][0]["decks"]),
        (&scripted["shafts"], &scripted["cars"][0]["decks"])
    );
    assert_eq!(scripted["import"]["errors"], 0);
}
