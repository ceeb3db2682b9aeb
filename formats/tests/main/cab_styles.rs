//! Cab styles in files.

use std::path::Path;

use hoistway_formats::export::{Options, export};
use hoistway_formats::{OpenOptions, Progress, open, save};
use hoistway_sim::building::{CarId, StandardStyle, Use};
use hoistway_sim::edit::properties::styles::{set_style, standard_style};
use hoistway_sim::template::Tower;

/// `docs/images/make-cab-styles` draws the files that this leaves.
#[test]
fn every_standard_style_is_saved_whole_and_exported_as_a_script_that_runs() {
    let (folder, progress) = (tempfile::tempdir().unwrap(), Progress::default());
    for &standard in StandardStyle::ALL {
        let mut building = Tower::new(Use::Office, 12, 1).build().unwrap();
        let style = standard_style(&mut building, standard);
        set_style(&mut building, &[CarId(1)], Some(style)).unwrap();

        let saved = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("cab-style-{standard:?}.ron"));
        save(&building, &saved).unwrap();
        assert_eq!(open(&saved, &OpenOptions::default(), &progress).unwrap().building, building);

        if !building.cab_styles.get(style).unwrap().parts.is_empty() {
            let script = folder.path().join(format!("{standard:?}.bld"));
            export(&building, &script, &Options::default(), &progress).unwrap();
            let imported = open(&script, &OpenOptions::default(), &progress).unwrap();
            assert_eq!(imported.import.unwrap().errors, 0, "{standard}");
            assert!(imported.building.elements.values().any(|element| element.name.contains("Cornice")));
        }
    }
}
