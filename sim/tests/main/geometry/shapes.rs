//! Arcs, roofs, railings, ramps and stairs.

use std::f64::consts::PI;

use hoistway_sim::building::*;
use hoistway_sim::checks::check;
use hoistway_sim::edit::elements::{self, Grip, Scope};
use hoistway_sim::edit::floors;
use hoistway_sim::edit::massing::{self, Massing};
use hoistway_sim::geometry::{OutlineKind, Scene, Surface, polygon};
use hoistway_sim::glam::DVec2;
use hoistway_sim::people::Site;
use hoistway_sim::template::Tower;
use hoistway_sim::units::{Degrees, Metres};

use super::{add, area, assert_near, bare, point, volume};

const ALL: Scope = Scope::AllFloors;

fn surfaces(building: &Building, id: ElementId) -> Vec<Surface> {
    let scene = Scene::of(building);
    let piece = scene.pieces().iter().find(|piece| piece.object == Object::Element(id)).unwrap();
    piece.variants[0].mesh.surfaces.clone()
}

fn shape(building: &Building, id: ElementId) -> &Shape {
    &building.elements.get(id).unwrap().shape
}

/// Four floors of 30 by 20 m.
fn floored() -> (Building, ElementId) {
    let mut building = bare();
    let slab =
        add(&mut building, "0 to 3", Shape::Slab(Slab::new(rectangle(point(0.0, 0.0), point(30.0, 20.0)))));
    (building, slab)
}

fn messages(building: &Building) -> String {
    check(building).into_iter().map(|problem| problem.message + "\n").collect()
}

#[test]
fn a_round_slab_with_a_round_hole_is_closed_and_smooth_either_way_round() {
    let mut building = bare();
    let mut slab = Slab::new(Vec::new());
    slab.set_contours(vec![
        Contour::circle(DVec2::ZERO, Metres(10.0)),
        Contour::circle(DVec2::X, Metres(4.0)),
    ]);
    let id = add(&mut building, "0", Shape::Slab(slab));
    for _ in 0..2 {
        let surfaces = surfaces(&building, id);
        assert!((volume(&surfaces) / (0.3 * PI * 84.0) - 1.0).abs() < 1e-3);
        let upright = surfaces.iter().filter(|it| !matches!(it.face, Face::Top | Face::Bottom));
        assert!(upright.clone().all(|it| it.smooth && it.visible_edges().count() * 4 == it.edges.len()));
        elements::mirror(&mut building, &[Object::Element(id)], DVec2::ZERO, Degrees(90.0), ALL).unwrap();
    }
    elements::drag_grip(&mut building, Object::Element(id), Grip::Corner(1), point(12.0, 0.0), ALL).unwrap();
    assert_eq!(shape(&building, id).contours()[0].as_circle(), Some((DVec2::ZERO, Metres(12.0))));
}

#[test]
fn bending_a_facade_takes_along_its_slabs_its_roof_and_its_door() {
    let mut building = Tower::new(Use::Office, 4, 1).build().unwrap();
    let named =
        |building: &Building, name| building.elements.iter().find(|(_, it)| it.name == name).unwrap().0;
    let facade = named(&building, "South facade");
    elements::bend(&mut building, facade, 0, Degrees(60.0), ALL).unwrap();

    for name in ["Lobby floor", "Typical floor", "Roof", "South parapet"] {
        assert_eq!(elements::sides(&building, named(&building, name))[0].turn, Degrees(60.0), "{name}");
    }
    let wall = shape(&building, facade).wall().unwrap();
    assert!(wall.point_at(wall.openings[0].at).abs_diff_eq(wall.centre_line().middle(), 1e-4));
    assert_eq!(messages(&building), "");
}

#[test]
fn pitched_roofs_cover_their_outline_once_and_reach_the_right_height() {
    let ell = [(0.0, 0.0), (12.0, 0.0), (12.0, 6.0), (6.0, 6.0), (6.0, 14.0), (0.0, 14.0)].map(DVec2::from);
    let yu = [(0, 0), (18, 0), (18, 12), (14, 12), (14, 4), (4, 4), (4, 12), (0, 12)]
        .map(|(x, y)| point(x.into(), y.into()));
    let oblong = rectangle(DVec2::ZERO, point(12.0, 8.0));
    let cases = [
        (RoofForm::Shed, Contour::polygon(oblong.clone()), 8.0),
        (RoofForm::Gable, Contour::polygon(oblong.clone()), 4.0),
        (RoofForm::Hip, Contour::polygon(oblong), 4.0),
        (RoofForm::Hip, Contour::polygon(ell.to_vec()), 3.0),
        (RoofForm::Hip, Contour::polygon(yu.into_iter().rev().collect()), 2.0),
        (RoofForm::Hip, Contour::circle(DVec2::ZERO, Metres(5.0)), 5.0),
    ];
    for (form, outline, rise) in cases {
        let mut building = bare();
        let id = elements::add_roof(&mut building, outline.clone(), FloorNumber(3), form).unwrap();
        let Shape::Roof(roof) = &mut building.elements.get_mut(id).unwrap().shape else { panic!() };
        (roof.pitch, roof.overhang) = (Degrees(45.0), Metres::ZERO);
        let scene = Scene::of(&building);
        let piece = &scene.pieces()[0];
        let (covered, expected) =
            (area(piece, 0, Face::Top) / 2.0_f64.sqrt(), polygon::area(&outline.points()));
        assert!((covered - expected).abs() < 0.01, "{form}: {covered} m² of {expected}");
        assert!((f64::from(piece.variants[0].mesh.high.z) - 3.5 - rise).abs() < 0.01, "{form}");
        assert_eq!(scene.plan(FloorNumber(3)).outlines[0].kind, OutlineKind::Roof);
    }
}

#[test]
fn a_roof_has_its_parapet_stays_on_top_and_follows_its_slab() {
    let (mut building, slab) = floored();
    let outline = shape(&building, slab).contours().remove(0);
    let roof = elements::add_roof(&mut building, outline.clone(), FloorNumber(3), RoofForm::Flat).unwrap();
    assert!(elements::is_roofed(&building, &outline, FloorNumber(3)));
    assert!((volume(&surfaces(&building, roof)) - (600.0 * 0.5 + (600.0 - 29.6 * 19.6) * 1.1)).abs() < 0.01);

    floors::repeat(&mut building, FloorNumber(3), 2).unwrap();
    assert_eq!(elements::floors_of(&building, Object::Element(roof)).to_string(), "5");
    elements::drag_grip(&mut building, Object::Element(slab), Grip::Edge(1), point(34.0, 3.0), ALL).unwrap();
    assert_eq!(shape(&building, roof).footprint(), rectangle(DVec2::ZERO, point(34.0, 20.0)));
}

#[test]
fn every_stair_of_either_hand_is_comfortable_and_joins_its_floors() {
    for (&form, mirrored) in StairForm::ALL.iter().flat_map(|form| [(form, false), (form, true)]) {
        let (mut building, _) = floored();
        let mut stair = Stair::from_foot(point(10.0, 10.0), point(11.0, 10.0), form, Metres(1.2), mirrored);
        stair.railing = Some(Balustrade::default());
        let id = elements::add_stair(&mut building, stair, &"0 to 3".parse().unwrap()).unwrap();
        assert!(Site::new(&building).unreachable_floors().is_empty(), "{form}");
        assert!(!messages(&building).contains("Stair"), "{form}: {}", messages(&building));

        let Shape::Stair(stair) = shape(&building, id) else { panic!() };
        let (riser, tread) = stair.step(Metres(3.5));
        assert!(riser.0 <= 0.18 && tread.0 > 0.279, "{form}: {riser:?} by {tread:?}");
        let treads = surfaces(&building, id).into_iter().filter(|it| it.face == Face::Top);
        let mut heights: Vec<_> =
            treads.flat_map(|it| it.positions).map(|at| (f64::from(at.z) / riser.0).round() as u16).collect();
        heights.sort_unstable();
        heights.dedup();
        assert_eq!(heights, Vec::from_iter(1..=stair.riser_count(Metres(3.5))), "{form}");
    }
}

#[test]
fn mirroring_swaps_the_flights_of_a_switchback_and_of_a_stairwell() {
    let first_step = |building: &Building| {
        let part =
            building.parts().into_iter().find(|part| matches!(part.element.shape, Shape::Stair(_))).unwrap();
        let Shape::Stair(stair) = &part.element.shape else { panic!() };
        building.frame(part.element.owner).to_world(stair.walking_line()[0].truncate())
    };
    let (mut drawn, mut in_a_well) = (bare(), bare());
    let stair = Stair::from_foot(DVec2::ZERO, point(0.0, 5.0), StairForm::Switchback, Metres(1.2), false);
    let stair = Object::Element(add(&mut drawn, "0", Shape::Stair(stair)));
    let well = elements::fitted_stairwell(
        &in_a_well.floors,
        point(-1.5, 0.0),
        point(1.5, 6.0),
        (FloorNumber(0), FloorNumber(3)),
    );
    let well = Object::Well(in_a_well.wells.add(well));
    for (mut building, object) in [(drawn, stair), (in_a_well, well)] {
        let before = first_step(&building);
        elements::mirror(&mut building, &[object], DVec2::ZERO, Degrees(90.0), ALL).unwrap();
        assert!(before.x > 0.5 && first_step(&building).abs_diff_eq(before * point(-1.0, 1.0), 1e-6));
    }
}

#[test]
fn a_ramp_grows_to_one_in_twelve_opens_the_slab_and_is_checked() {
    let mut building = bare();
    add(&mut building, "0 to 1", Shape::Slab(Slab::new(rectangle(DVec2::ZERO, point(60.0, 20.0)))));
    let id =
        elements::add_ramp(&mut building, Ramp::new(point(5.0, 5.0), point(9.0, 5.0)), &"0".parse().unwrap())
            .unwrap();
    assert_eq!(elements::grips(&building, Object::Element(id))[1].1, point(47.0, 5.0));
    assert_eq!(Site::new(&building).unreachable_floors().to_string(), "2 to 3");

    elements::drag_grip(&mut building, Object::Element(id), Grip::Corner(1), point(26.0, 5.0), ALL).unwrap();
    let problems = check(&building);
    let steep = problems
        .iter()
        .find(|it| it.message.ends_with("it climbs 1 in 6.0, and a wheelchair needs 1 in 12"))
        .unwrap();
    steep.fix.as_ref().unwrap().apply(&mut building).unwrap();
    assert!(!messages(&building).contains("Ramp"), "{}", messages(&building));
}

#[test]
fn railing_a_hole_goes_all_round_but_where_people_step_off_a_stair() {
    let length = |building: &Building, railings: &[Object]| -> f64 {
        let sides = railings.iter().flat_map(|it| {
            if let Object::Element(id) = it { elements::sides(building, *id) } else { vec![] }
        });
        sides.map(|side| side.length().0).sum()
    };
    let (mut building, slab) = floored();
    elements::add_curved_hole(&mut building, slab, Contour::circle(point(20.0, 10.0), Metres(3.0)), ALL)
        .unwrap();
    let round =
        elements::add_railing(&mut building, slab, point(20.0, 10.0), Balustrade::default(), ALL).unwrap();
    assert_eq!(round.len(), 1);
    assert_near(length(&building, &round), 6.0 * PI);
    assert!(
        elements::add_railing(&mut building, slab, point(20.0, 10.0), Balustrade::default(), ALL).is_err()
    );

    let stair = Stair::new(point(3.0, 10.0), point(9.0, 10.0), Metres(1.2));
    elements::add_stair(&mut building, stair, &"0".parse().unwrap()).unwrap();
    let above = building
        .elements
        .iter()
        .find(|(_, it)| it.shape.slab().is_some_and(|slab| slab.holes.len() == 2))
        .unwrap()
        .0;
    let guard =
        elements::add_railing(&mut building, above, point(6.0, 10.0), Balustrade::default(), ALL).unwrap();
    assert!(
        guard.len() == 1 && (length(&building, &guard) - 13.2).abs() < 0.7,
        "{}",
        length(&building, &guard)
    );
    assert_eq!(Site::new(&building).unreachable_floors().to_string(), "2 to 3");
}

#[test]
fn reshaped_floors_keep_their_facade_on_their_slab_and_their_ledges_roofed() {
    let tower = Tower::new(Use::Office, 8, 2).build().unwrap();
    let gross = |building: &Building, floor| elements::areas(building, FloorNumber(floor)).gross.0;
    let (mut building, mut massing) = (tower.clone(), Massing::default());
    (massing.setback, massing.twist) = (Metres(1.0), Degrees(3.0));
    assert_eq!(massing::reshape(&mut building, &"4 to 7".parse().unwrap(), massing), Ok(Vec::new()));
    assert_eq!((building.validate(), messages(&building).as_str()), (Ok(()), ""));
    assert_near(gross(&building, 3), gross(&tower, 3));
    assert!(gross(&building, 4) < gross(&tower, 4) - 50.0);

    let on = |floor, name: &'static str| {
        let here = building
            .elements
            .values()
            .filter(move |it| it.on.includes(FloorNumber(floor)) && it.name == name);
        here.map(|it| &it.shape)
    };
    let facade = on(7, "South facade").next().unwrap().wall().unwrap();
    assert_near(Degrees::of(facade.direction()).0, 12.0);
    let slab = on(7, "Typical floor").next().unwrap().footprint();
    assert!(facade.start.distance(slab[0]) < 0.4 && on(7, "Roof").next().unwrap().footprint() == slab);
    assert!(on(3, "Ledge").count() > 0 && on(7, "Ledge").count() == 0);

    let (low, high) = polygon::bounds(slab).unwrap();
    massing.setback = Metres((high - low).min_element() / 2.0 - 3.0);
    let refusal = massing::reshape(&mut tower.clone(), &"4 to 7".parse().unwrap(), massing).unwrap_err();
    assert!(refusal.to_string().ends_with("would be left outside floor 4"), "{refusal}");
}

fn clad(style: FacadeStyle) -> Building {
    let mut building = bare();
    for (from, to) in polygon::edges(&rectangle(point(0.0, 0.0), point(12.0, 6.0))) {
        let mut wall = Wall::new(from, to);
        wall.thickness = Metres(0.1);
        style.apply(&mut wall);
        add(&mut building, "0 to 3", Shape::Wall(wall));
    }
    building
}

fn covered(building: &Building, floor: i32, kind: OutlineKind) -> f64 {
    let outlines = Scene::of(building).plan(FloorNumber(floor)).outlines.into_iter();
    let regions: Vec<_> = outlines.filter(|it| it.kind == kind).flat_map(|it| it.regions).collect();
    polygon::union(&regions).iter().map(|region| region.area()).sum()
}

#[test]
fn balconies_go_round_corners_above_the_ground_and_stay_outside_when_mirrored() {
    use hoistway_sim::edit::elements::{Scope, mirror};
    let mut building = clad(FacadeStyle::Balconies);
    let ring = (12.1 + 3.2) * (6.1 + 3.2) - 12.1 * 6.1;
    assert_eq!(covered(&building, 0, OutlineKind::LowWall), 0.0);
    assert!((covered(&building, 1, OutlineKind::LowWall) - ring).abs() < 1e-3);
    let walls: Vec<_> = building.elements.ids().map(Object::Element).collect();
    mirror(&mut building, &walls, point(6.0, 3.0), Degrees(90.0), Scope::AllFloors).unwrap();
    assert!((covered(&building, 3, OutlineKind::LowWall) - ring).abs() < 1e-3);
    assert!((Scene::of(&building).bounds().unwrap().1.x - 13.65).abs() < 1e-3);
}

#[test]
fn a_pier_stands_at_each_bay_but_not_in_a_doorway() {
    let mut building = clad(FacadeStyle::Bays);
    let before = covered(&building, 0, OutlineKind::Wall);
    let Shape::Wall(front) = &mut building.elements.get_mut(ElementId(1)).unwrap().shape else { panic!() };
    front.openings.push(Opening::new(Metres(6.0), Metres(2.0), Metres(2.1)));
    assert!((before - covered(&building, 0, OutlineKind::Wall) - 0.7 * 0.4).abs() < 1e-3);
    let scene = Scene::of(&building);
    let vertices =
        scene.pieces()[0].variants.iter().flat_map(|it| &it.mesh.surfaces).flat_map(|it| &it.positions);
    assert!(vertices.into_iter().all(|at| (at.x - 6.0).abs() > 0.9 || at.z > 2.0));
}

#[test]
fn an_imported_facade_moves_with_its_skins_its_neighbours_and_its_slab() {
    use hoistway_sim::edit::elements::{Scope, move_with_joins};
    let mut building = bare();
    let skin = |from: (f64, f64), to: (f64, f64)| {
        let mut wall = Wall::new(from.into(), to.into());
        (wall.thickness, wall.joins) = (Metres(0.03), false);
        Shape::Wall(wall)
    };
    let front = add(&mut building, "0 to 1", skin((0.0, -0.015), (10.0, -0.015)));
    add(&mut building, "0", skin((0.0, 0.015), (10.0, 0.015)));
    add(&mut building, "0 to 3", skin((-0.015, 0.0), (-0.015, 8.0)));
    add(&mut building, "0 to 1", skin((0.0, 8.0), (10.0, 8.0)));
    add(&mut building, "0 to 1", Shape::Slab(Slab::new(rectangle(point(0.0, 0.0), point(10.0, 8.0)))));
    building.elements.update_all(|_, element| element.source = Some(SourceLine::new(1)));
    move_with_joins(&mut building, &[Object::Element(front)], point(0.0, -2.0), Scope::AllFloors).unwrap();
    let fronts: Vec<_> = building
        .elements
        .values()
        .map(|element| {
            (element.on.floors().to_string(), polygon::bounds(element.shape.footprint()).unwrap().0.y.round())
        })
        .collect();
    let expected =
        [("0 to 1", -2.0), ("0", -2.0), ("0 to 1", -2.0), ("0 to 1", 8.0), ("0 to 1", -2.0), ("2 to 3", 0.0)];
    assert_eq!(fronts, expected.map(|(floors, y)| (floors.to_owned(), y)));
}
