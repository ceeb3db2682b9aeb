//! Saved buildings with a flaw that anyone would see, and the lines that their problems are given.

use hoistway_formats::{Diagnostic, ObjectPositions, native};
use hoistway_sim::building::*;
use hoistway_sim::checks::check;
use hoistway_sim::edit::elements::{Grip, Scope, drag_grip};
use hoistway_sim::edit::properties::{change_element, change_floor};
use hoistway_sim::glam::dvec2;
use hoistway_sim::units::Metres;

fn messages(building: &Building) -> Vec<String> {
    check(building).into_iter().map(|problem| problem.message).collect()
}

#[test]
fn each_flaw_is_a_problem_on_its_own_line_with_a_fix_that_works() {
    for (text, message, written) in [
        (
            include_str!("cases/door-behind-wall.ron"),
            "Door in Wall 2 is blocked by Wall 3 on floor G",
            "at: 4, width: 0.9",
        ),
        (
            include_str!("cases/openings-overlap.ron"),
            "Window in Wall 2 overlaps a door",
            "at: 3.4, width: 1.2",
        ),
        (
            include_str!("cases/car-outside-stops.ron"),
            "A parks at floor 5, where it does not stop",
            "1: (name: \"A\"",
        ),
    ] {
        let mut building = native::from_str(text).unwrap();
        let problem = check(&building).into_iter().find(|it| it.message == message).expect(message);

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("flawed.ron");
        std::fs::write(&path, text.replace('\n', "\r\n")).unwrap();
        let located =
            ObjectPositions::read(&path).locate(Diagnostic::error(""), &building, problem.objects[0]);
        let place = located.place.unwrap();
        assert!(
            text.lines().nth(place.line as usize - 1).unwrap()[place.column as usize - 1..]
                .starts_with(written)
        );

        let others = messages(&building).len() - 1;
        problem.fix.unwrap().apply(&mut building).unwrap();
        assert_eq!(messages(&building).len(), others, "{:#?}", messages(&building));
    }
}

#[test]
fn a_wall_is_not_shortened_on_to_its_openings_nor_lowered_through_them_in_silence() {
    let (building, wall) =
        (native::from_str(include_str!("cases/wall-to-shorten.ron")).unwrap(), ElementId(2));
    let drag = |x| {
        drag_grip(
            &mut building.clone(),
            Object::Element(wall),
            Grip::Corner(1),
            dvec2(x, 0.0),
            Scope::AllFloors,
        )
    };
    assert!(drag(-1.0).unwrap_err().to_string().contains("too short for its doors and windows"));
    assert_eq!(drag(3.0), Ok(()));
    let typed = change_element(&mut building.clone(), wall, |element| {
        if let Shape::Wall(wall) = &mut element.shape {
            wall.end.x = -1.0;
        }
    });
    assert!(typed.is_err());

    let mut low = building.clone();
    change_floor(&mut low, FloorNumber(0), |floor| floor.height = Metres(1.9)).unwrap();
    assert!(
        messages(&low).contains(&"Door in Wall 2 reaches above the top of the wall on floor G".to_owned())
    );
    assert!(messages(&building).iter().all(|message| !message.contains("Wall 2")));
}

#[test]
fn a_version_1_panel_that_lacks_a_button_gains_it() {
    let building = native::from_str(include_str!("cases/missing-button.ron")).unwrap();
    for car in [CarId(1), CarId(2)] {
        let parts = building.parts().into_iter().filter(|part| part.element.owner == Owner::Car(car, 0));
        let floors = parts.filter_map(|part| match part.element.shape {
            Shape::Fixture(Fixture { role: Role::Floor(floor), .. }) => Some(floor.0),
            _ => None,
        });
        assert_eq!(floors.collect::<Vec<_>>(), Vec::from_iter(0..=12));
    }
}
