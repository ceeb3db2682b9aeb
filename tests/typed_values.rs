//! Typed values are read rightly, or refused with the reason.

use std::fs;

use hoistway::measure::{Quantity, Units, Unreadable, read_quantity};

use crate::command_line::{exits, json_of, text};

#[test]
fn fractions_and_thousands_are_read_as_drawings_write_them() {
    for (spellings, metres) in [
        (
            &["10'6-1/2\"", "126-1/2\"", "10'-6 1/2\"", "10'-6-1/2", "10’ 6½”", "126-½ in", "10 ft. 6.5 in."]
                [..],
            3.2131,
        ),
        (&["1,200 mm", "1200mm", "1,200.0 mm", "1.200,0 mm", "1,2 m", "1,2000 m", "1.200 m"], 1.2),
        (&["10'-6", "10-1/2'", "11' - 1/2 ft"], 3.2004),
        (&["10' 1/2", "10'-1/2\"", "10'-0 1/2\""], 3.0607),
        (&["1,234,500 mm"], 1234.5),
        (&["0,125 m"], 0.125),
        (&["6\" - 1/2\""], 0.1397),
    ] {
        for (text, units) in
            spellings.iter().flat_map(|text| [(text, Units::Metric), (text, Units::Imperial)])
        {
            assert_eq!(units.parse_length(text).map(|length| length.0), Some(metres), "{text}");
        }
    }
    assert_eq!(["2,500", "2.500"].map(|text| read_quantity(text, Quantity::Count)), [Ok(2500.0), Ok(2500.0)]);
    assert_eq!(read_quantity("1600 KG + 25", Quantity::Number("kg")), Ok(1625.0));
}

#[test]
fn what_could_mean_two_things_is_refused() {
    for text in ["1,200", "1,200 m", "1.200 mm", "10-1/2", "3-1/2 m", "1'200", "10' - 6\"", "10' - 6 1/2\""] {
        assert!(
            matches!(read_quantity(text, Quantity::Length(1.0)), Err(Unreadable::Ambiguous(_))),
            "{text}"
        );
    }
    assert!(matches!(read_quantity("1,600 kg", Quantity::Number("kg")), Err(Unreadable::Ambiguous(_))));
    for text in ["1 200/2", "1,20,0", "1.2.3", "1 200 mm"] {
        assert_eq!(Units::Metric.parse_length(text), None, "{text}");
    }
    for text in ["1s5", "500 ms"] {
        assert_eq!(read_quantity(text, Quantity::Number("s")), Err(Unreadable::Malformed), "{text}");
    }
}

#[test]
fn a_mean_of_no_riders_is_not_zero_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    exits(0, here, "new tower.ron --floors 3 --cars 1");
    let run = json_of(&exits(0, here, "run tower.ron --demand 0 --runs 2 --json --report run.html"));
    for key in [
        "/mean_wait_s",
        "/max_wait_s",
        "/mean_journey_s",
        "/groups/0/mean_wait_s",
        "/confidence_95/mean_wait_s",
    ] {
        assert!(run.pointer(key).unwrap().is_null(), "{key}");
    }
    assert!(text(&exits(0, here, "run tower.ron --demand 0").stdout).contains("Nobody rode"));
    let report = fs::read_to_string(here.join("run.html")).unwrap();
    assert!(report.contains("Nobody rode") && !report.contains("<dt>Longest wait"));
}

#[test]
fn a_survey_timed_from_midnight_runs_as_the_same_people_starting_at_zero() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    exits(0, here, "new tower.ron --floors 3 --cars 1");
    let run = |time: fn(u32) -> String, flags: &str| {
        let rows: String = (0..49).map(|row| format!("{},0,{}\n", time(5 * row), 1 + row % 2)).collect();
        fs::write(here.join("survey.csv"), format!("time_s,from,to\n{rows}")).unwrap();
        exits(0, here, &format!("run tower.ron --passengers survey.csv --no-walking {flags}"))
    };
    for flags in ["--json", "--json --minutes 2"] {
        let plain = json_of(&run(|seconds| seconds.to_string(), flags));
        assert!(plain["handling_capacity"].as_f64().unwrap() > 20.0);
        assert_eq!(json_of(&run(|seconds| (28_800 + seconds).to_string(), flags)), plain);
        let by_clock = run(|seconds| format!("8:{:02}:{:02}", seconds / 60, seconds % 60), flags);
        assert!(json_of(&by_clock) == plain && text(&by_clock.stderr).contains("first arrival, at 08:00:00"));
    }
}
