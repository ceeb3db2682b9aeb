//! The samples, and the building that the manual spells out.

use egui::epaint::{ClippedShape, Tessellator};
use egui::{Event, Mesh, Rect, Shape};
use hoistway::samples;
use hoistway_formats::native;
use hoistway_sim::building::Building;
use hoistway_sim::{analysis, checks};

use crate::driver::Driver;

fn problems(building: &Building) -> Vec<String> {
    checks::check(building).into_iter().map(|problem| problem.message).collect()
}

#[test]
fn every_sample_has_no_problems_and_meets_its_traffic_criteria() {
    for sample in samples::ALL {
        let building = sample.building().unwrap();
        assert_eq!(building.settings.name, sample.name);
        assert_eq!(problems(&building), [""; 0], "{}", sample.name);
        let verdict = analysis::verdict(&building, &Default::default()).unwrap();
        assert!(verdict.passes() && !verdict.findings.is_empty(), "{}: {verdict}", sample.name);
    }
}

#[test]
fn no_sample_saturates_in_a_whole_day() {
    for sample in samples::ALL {
        let building = sample.building().unwrap();
        let day = analysis::design_traffic(&building, Some(hoistway_sim::building::Pattern::Day));
        let found = hoistway_sim::traffic::run(&building, &day, &Default::default()).unwrap();
        let saturated: Vec<_> =
            found.groups.iter().filter(|group| group.saturated).map(|group| &group.name).collect();
        assert!(saturated.is_empty() && found.summary.unreachable == 0, "{}: {saturated:?}", sample.name);
    }
}

#[test]
fn the_example_of_the_file_format_has_no_problems() {
    let page = include_str!("../docs/file-format.md");
    let example = page.split("```").find_map(|block| block.strip_prefix("ron")).unwrap();
    assert_eq!(problems(&native::from_str(example).unwrap()), [""; 0]);
}

/// How far, in points, the ink of any line or polygon in the window strays from its corners.
fn furthest_stray(driver: &Driver) -> f32 {
    let stray = |clipped: &ClippedShape| {
        let Shape::Path(path) = &clipped.shape else { return 0.0 };
        let (mut mesh, corners) = (Mesh::default(), Rect::from_points(&path.points));
        Tessellator::new(1.0, Default::default(), [1, 1], Vec::new()).tessellate_path(path, &mut mesh);
        assert!(mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()), "{:?}", path.points);
        mesh.vertices.iter().map(|vertex| corners.distance_to_pos(vertex.pos)).fold(0.0, f32::max)
    };
    driver.harness.output().shapes.iter().map(stray).fold(0.0, f32::max)
}

#[test]
fn no_outline_in_a_samples_plan_spills_beyond_its_corners_at_any_zoom() {
    for sample in samples::ALL {
        let mut driver = Driver::with(sample.building().unwrap());
        driver.settle();
        driver.send(Event::PointerMoved(driver.app().parts.plan.to_screen(glam::DVec2::ZERO)));
        let mut strays = Vec::new();
        for zoom in [1.0, 1.3, 1.3, 1.3, 0.3, 0.7, 0.7, 0.5] {
            driver.send(Event::Zoom(zoom));
            driver.frames(1);
            strays.push(furthest_stray(&driver));
        }
        assert!(strays.iter().all(|stray| (0.1..6.0).contains(stray)), "{}: {strays:?}", sample.name);
    }
}
