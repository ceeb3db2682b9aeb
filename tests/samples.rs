//! The samples, and the building that the manual spells out.

use hoistway::samples;
use hoistway_formats::native;
use hoistway_sim::building::Building;
use hoistway_sim::{analysis, checks};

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
