//! DXF and PDF plans, and the walls that are made from them.

use std::f64::consts::PI;

use glam::DVec2;
use hoistway_formats::plans::{Plan, walls};
use hoistway_formats::{Diagnostic, FileChecker, Progress, export};
use hoistway_sim::building::{AssetPath, FloorSet, PlanUnderlay, Use, rectangle};
use hoistway_sim::geometry::polygon::edges;
use hoistway_sim::template::Tower;
use hoistway_sim::units::Degrees;

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Plan, Diagnostic> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Plan::read(&folder.path().join(name), 1, &Progress::default())
}

/// Codes and values are given with spaces between.
fn dxf(blocks: &str, entities: &str) -> String {
    let words = format!(
        "0 SECTION 2 HEADER 9 $INSUNITS 70 1 0 ENDSEC 0 SECTION 2 TABLES 0 LAYER 2 Old 70 1 0 ENDSEC \
         0 SECTION 2 BLOCKS {blocks} 0 ENDSEC 0 SECTION 2 ENTITIES {entities} 0 ENDSEC 0 EOF"
    );
    words.split_whitespace().flat_map(|word| [word, "\r\n"]).collect()
}

fn length(plan: &Plan, name: &str) -> f64 {
    plan.layers.iter().find(|layer| layer.name == name).unwrap().length()
}

#[test]
fn blocks_are_exploded_and_the_unit_follows_the_doors_not_the_header() {
    let door = "0 BLOCK 2 Door 10 100 20 0 0 ARC 8 0 10 100 20 0 40 900 50 0 51 90 0 ENDBLK";
    let entities = "0 INSERT 8 Doors 2 DOOR 10 5000 20 0 41 -1 43 0 70 3 44 2000 \
        0 LWPOLYLINE 8 W\\U+00E4nde 70 1 10 0 20 0 42 1 10 0 20 8000 \
        0 CIRCLE 8 Old 10 3000 20 0 40 500 230 -1 0 TEXT 8 Old 1 Hall 0 LINE 67 1 8 Sheet 11 1e6";
    let plan = read("a.dxf", dxf(door, entities)).unwrap();
    for (layer, expected) in [("Doors", 1350.0 * PI), ("Wände", 8000.0 + 4000.0 * PI), ("Old", 1000.0 * PI)]
    {
        assert!((length(&plan, layer) / expected - 1.0).abs() < 1e-3, "{layer}");
    }
    assert_eq!(plan.layers.iter().map(|layer| layer.is_hidden).collect::<Vec<_>>(), [false, true, false]);
    let (low, high) = plan.bounds().unwrap();
    assert!(
        low.abs_diff_eq(DVec2::new(-3500.0, -500.0), 1.0)
            && high.abs_diff_eq(DVec2::new(9000.0, 8000.0), 1.0)
    );
    assert_eq!(
        (plan.stated_scale.unwrap().name, plan.suggested_scale().name, plan.left_out["text"]),
        ("in", "mm", 1)
    );
}

#[test]
fn a_bad_drawing_is_refused_with_its_cause() {
    let (line, looped) = (dxf("", "0 LINE 8 0 11 5"), "0 BLOCK 2 A 0 INSERT 2 A 0 ENDBLK");
    let long = format!("0 BLOCK 2 A 0 MTEXT {} 0 ENDBLK", "3 words ".repeat(64_000));
    for (name, text, cause) in [
        ("a.dxf", line[..line.len() - 30].to_owned(), "cut short"),
        ("a.dxf", "Dear client,\nhere is the plan.\n".into(), "not a DXF"),
        ("a.dxf", "AC1032\0\0".into(), "DWG"),
        ("a.dxf", dxf(looped, "0 INSERT 2 A"), "the block A holds itself"),
        ("a.dxf", dxf("0 BLOCK 2 A 0 LINE 11 1 0 ENDBLK", "0 INSERT 2 A 70 30000 71 30000"), "limit"),
        ("a.dxf", dxf(&long, "0 INSERT 2 A 70 1000 71 1000"), "limit"),
        ("a.pdf", line.clone(), "not a PDF"),
        ("a.pdf", "%PDF-1.4\n1 0 obj".into(), "cut short"),
    ] {
        let message = read(name, text).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_pdf_gives_its_paths_by_layer_or_by_pen() {
    let pdf = "%PDF-1.5\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
        2 0 obj<</Kids[3 0 R]/Resources<</XObject<</F 5 0 R>>/Properties<</L<</Name(Walls \\(new\\))>>>>>>>>endobj\n\
        3 0 obj<</Parent 2 0 R/Contents[4 0 R]>>endobj\n\
        4 0 obj<</Length 9>>stream\nq 2 0 0 2 0 0 cm /OC/L BDC /F Do EMC Q 0 0 m 30 40 l S BT (re) Tj ET 0 0 9 9 re W n\nendstream endobj\n\
        5 0 obj<</Subtype/Form>>stream\n0 0 10 5 re f\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF";
    let plan = read("a.pdf", pdf).unwrap();
    assert_eq!(
        (plan.layers.len(), length(&plan, "Walls (new)"), length(&plan, "Lines of 0.35 mm")),
        (2, 60.0, 50.0)
    );
    assert!(
        read("a.pdf", pdf.replace("0 0 10 5 re f", "/F Do")).unwrap_err().message.contains("holds itself")
    );
}

#[test]
fn the_page_that_an_underlay_shows_is_the_one_that_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut building) =
        (folder.path().join("plans.pdf"), Tower::new(Use::Office, 3, 1).build().unwrap());
    export::export(&building, &path, &export::Options::default(), &Progress::default()).unwrap();
    let file = AssetPath::File(path.to_str().unwrap().into());
    building.settings_mut().plans.push(PlanUnderlay::new(file, FloorSet::default(), 1.0));
    let checker = FileChecker::default();
    assert_eq!(checker.check(&building).len(), 0);
    building.settings_mut().plans[0].page = 99;
    assert!(checker.check(&building)[0].problem.message.contains("page 99"));
}

#[test]
fn packed_objects_are_read_once_however_many_share_an_offset() {
    const COUNT: usize = 30_000;
    let page = "<</Contents 4 0 R>>";
    let shared: String = (10..10 + COUNT).map(|id| format!("{id} {} ", page.len())).collect();
    let (index, array) = (shared + "3 0 ", "0 ".repeat(COUNT));
    let pdf = format!(
        "%PDF-1.5\n1 0 obj<</Pages 3 0 R>>endobj\n\
         2 0 obj<</Type/ObjStm/First {}>>stream\n{index}{page}[{array}]\nendstream endobj\n\
         4 0 obj<</Length 15>>stream\n0 0 m 30 40 l S\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF",
        index.len()
    );
    assert_eq!(length(&read("a.pdf", pdf).unwrap(), "Lines of 0.35 mm"), 50.0);
}

#[test]
fn a_pdf_with_an_endless_list_is_refused() {
    let values = "0 ".repeat(1_000_002);
    for content in [values.clone(), format!("[{values}] TJ")] {
        let pdf = format!(
            "%PDF-1.5\n1 0 obj<</Pages 3 0 R>>endobj\n3 0 obj<</Contents 4 0 R>>endobj\n\
             4 0 obj<</Length {}>>stream\n{content}\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF",
            content.len()
        );
        assert!(read("a.pdf", pdf).unwrap_err().to_string().contains("over 1000000 values"));
    }
}

#[test]
fn our_own_drawings_read_back_and_the_dxf_has_sections() {
    let (folder, tower) = (tempfile::tempdir().unwrap(), Tower::default().build().unwrap());
    let [dxf, pdf] = ["a.dxf", "a.pdf"].map(|name| {
        let (path, progress) = (folder.path().join(name), Progress::default());
        export::export(&tower, &path, &export::Options::default(), &progress).unwrap();
        Plan::read(&path, 1, &progress).unwrap()
    });
    assert_eq!(length(&dxf, "A-SECT-IDEN").round(), 2.0 * 5.0 * tower.floors.len() as f64);
    assert!(length(&dxf, "A-SECT-MCUT") > 8.0 * tower.floors.elevation(tower.floors.highest()).0);
    assert!(pdf.pages > 1 && pdf.bounds().is_some());
}

#[test]
fn an_underlay_is_scaled_cropped_turned_and_moved() {
    let plan = read("a.dxf", dxf("", "0 LINE 8 A 10 0 20 100 11 1000 21 100")).unwrap();
    let mut underlay = PlanUnderlay::new(AssetPath::File("a.dxf".into()), FloorSet::default(), 0.01);
    underlay.set_rotation(Degrees(90.0), DVec2::ZERO);
    underlay.crop_between([DVec2::new(-5.0, 2.0), DVec2::new(5.0, 4.0)]);
    underlay.set_scale(0.02, DVec2::new(-1.0, 2.0));
    let [(from, to)] = plan.layers.iter().flat_map(|it| it.placed(&underlay)).collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert!(from.abs_diff_eq(DVec2::new(-1.0, 2.0), 1e-9) && to.abs_diff_eq(DVec2::new(-1.0, 6.0), 1e-9));
}

#[test]
fn double_lines_become_walls_that_meet_with_a_doorway_at_the_gap() {
    let ring = |inset: f64| rectangle(DVec2::splat(inset), DVec2::new(6.0, 4.0) - inset);
    let mut lines: Vec<_> =
        [ring(0.0), ring(0.2)].iter().flat_map(|ring| edges(ring).skip(1).collect::<Vec<_>>()).collect();
    let more = [
        (0.0, 0.0, 2.0, 0.0),
        (0.2, 0.2, 2.0, 0.2),
        (2.9, 0.0, 6.0, 0.0),
        (2.9, 0.2, 5.8, 0.2),
        (2.0, 0.0, 2.0, 0.2),
        (2.9, 0.0, 2.9, 0.2),
    ];
    lines.extend(more.map(|(a, b, c, d)| (DVec2::new(a, b), DVec2::new(c, d))));
    for turn in [DVec2::X, DVec2::new(0.8, 0.6)] {
        let made =
            walls(&lines.iter().map(|(from, to)| (turn.rotate(*from), turn.rotate(*to))).collect::<Vec<_>>())
                .unwrap();
        let mut lengths: Vec<_> =
            made.iter().map(|wall| ((wall.length().0 * 100.0).round() as i32, wall.thickness.0)).collect();
        lengths.sort_by_key(|length| length.0);
        assert_eq!(lengths, [(380, 0.2), (380, 0.2), (580, 0.2), (580, 0.2)]);
        let doorways: Vec<_> =
            made.iter().flat_map(|wall| &wall.openings).map(|it| (it.at.0, it.width.0)).collect();
        assert_eq!(doorways, [(2.35, 0.9)]);
    }
    assert!(walls(&lines[..1]).unwrap_err().message.contains("no parallel lines"));
}
