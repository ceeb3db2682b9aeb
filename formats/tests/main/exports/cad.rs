//! What BIM and CAD programs find in the IFC and DXF exports.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_formats::export::Options;
use hoistway_formats::native;
use hoistway_sim::building::{
    Building, Component, Element, ElementId, FloorNumber, FloorSet, PlacedComponent, Placement, Shape,
};
use hoistway_sim::edit;
use hoistway_sim::glam::{DVec2, dvec2};

use super::{bytes, ifc_ids, text, tower};

/// An 8 m wall along X with a door at its middle, for each way that one can hang, 10 m apart along Y.
fn doors() -> Building {
    let wall = |(id, door): (usize, &str)| {
        let (y, opening) = (10 * id, format!("(at: 4, width: 1, height: 2, filling: Door({door}))"));
        format!(
            r#"{id}: (on: Floors("0"), shape: Wall(start: (0, {y}), end: (8, {y}), thickness: 0.2, openings: [{opening}])),"#
        )
    };
    let ways = ["", "hinged_at_end: true", "opens_right: true", "hinged_at_end: true, opens_right: true"];
    let walls: String = (1..).zip(ways).map(wall).collect();
    let room =
        r#"9: (on: Floors("0"), name: "Café 大", shape: Room(outline: [(0, 0), (8, 0), (8, 5), (0, 5)]))"#;
    let floors = r#"{0: (label: "G", height: 3, interfloor: 0)}"#;
    native::from_str(&format!("(version: 1, floors: {floors}, elements: {{{walls} {room}}})")).unwrap()
}

struct Model<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Model<'a> {
    fn of(text: &'a str) -> Self {
        Self(text.lines().filter_map(|line| line.split_once('=')).collect())
    }

    fn all(&self, class: &str) -> Vec<&'a str> {
        self.0.values().copied().filter(|entity| entity.split('(').next() == Some(class)).collect()
    }

    fn attribute(entity: &str, index: usize) -> &str {
        entity.split_once('(').unwrap().1.split(',').nth(index).unwrap().trim_matches(['(', ')', ';'])
    }

    fn point(&self, reference: &str) -> Option<DVec2> {
        let entity = self.0.get(reference)?;
        Some([0, 1].map(|axis| Self::attribute(entity, axis).parse::<f64>().unwrap()).into())
    }

    /// A local placement's origin and X axis, in plan.
    fn axes(&self, placement: &str) -> (DVec2, DVec2) {
        let Some(placement) = self.0.get(placement) else { return (DVec2::ZERO, DVec2::X) };
        let ((origin, x), own) =
            (self.axes(Self::attribute(placement, 0)), self.0[Self::attribute(placement, 1)]);
        let [at, along] = [0, 2].map(|index| self.point(Self::attribute(own, index)));
        (origin + x.rotate(at.unwrap()), x.rotate(along.unwrap_or(DVec2::X)))
    }
}

#[test]
fn each_ifc_door_is_hinged_and_swings_where_it_does_here() {
    let text = text(&doors(), "ifc");
    let model = Model::of(&text);
    let hinge_and_swing = |door| {
        let (origin, x) = model.axes(Model::attribute(door, 5));
        (if door.contains("SINGLE_SWING_LEFT") { origin } else { origin + x }, x.perp().y)
    };
    let mut found: Vec<_> = model.all("IFCDOOR").into_iter().map(hinge_and_swing).collect();
    found.sort_by(|one, other| one.0.y.total_cmp(&other.0.y));
    let right = [(3.5, 10.0, 1.0), (4.5, 20.0, 1.0), (3.5, 30.0, -1.0), (4.5, 40.0, -1.0)];
    assert_eq!(found, right.map(|(x, y, swing)| (dvec2(x, y), swing)));
}

#[test]
fn ifc_products_have_types_and_quantities() {
    let text = text(&doors(), "ifc");
    let model = Model::of(&text);
    assert_eq!(["IFCDOORTYPE", "IFCWALLTYPE"].map(|class| model.all(class).len()), [2, 1]);
    for (quantity, count) in
        [("'NetSideArea',$,$,22.,", 4), ("'NetVolume',$,$,4.4,", 4), ("'GrossFloorArea',$,$,40.,", 1)]
    {
        assert_eq!(text.matches(quantity).count(), count, "{quantity}");
    }
}

#[test]
fn ifc_ids_outlast_renaming_and_inserted_moved_and_deleted_floors() {
    let storey = |building: &Building, name: &str| {
        let text = text(building, "ifc");
        let storeys = Model::of(&text).all("IFCBUILDINGSTOREY");
        Model::attribute(storeys.into_iter().find(|storey| storey.contains(name)).unwrap(), 0).to_owned()
    };
    let mut building = tower();
    building.floors.update(FloorNumber(3), |floor| floor.name = "Library".into());
    let (before, library) = (ifc_ids(&building), storey(&building, "Library"));

    building.settings_mut().name = "Renamed".into();
    edit::floors::insert_below(&mut building, FloorNumber(2)).unwrap();
    edit::floors::repeat(&mut building, FloorNumber(1), 2).unwrap();
    building = native::from_str(&native::to_string(&building).unwrap()).unwrap();
    let after = ifc_ids(&building);
    let kinds = [
        "IFCPROJECT",
        "IFCBUILDINGSTOREY",
        "IFCWALL",
        "IFCSLAB",
        "IFCDOOR",
        "IFCSTAIR",
        "IFCTRANSPORTELEMENT",
    ];
    let lost: Vec<_> = before
        .iter()
        .filter(|(id, class)| kinds.contains(&class.as_str()) && after.get(*id) != Some(class))
        .collect();
    assert!(lost.is_empty(), "{lost:?}");

    edit::floors::reorder(&mut building, FloorNumber(6), FloorNumber(2)).unwrap();
    edit::floors::delete(&mut building, &FloorSet::single(FloorNumber(1))).unwrap();
    assert_eq!(storey(&building, "Library"), library);
    assert!(ifc_ids(&doors()).keys().all(|id| !before.contains_key(id)));
}

/// Each entity's kind and layer, with its other codes and values.
fn dxf_entities(text: &str) -> Vec<(&str, BTreeMap<u16, &str>)> {
    let lines: Vec<_> = text.split_once("ENTITIES\r\n").unwrap().1.lines().collect();
    let mut entities = Vec::new();
    for [code, value] in lines.as_chunks().0 {
        match code.trim().parse().unwrap() {
            0 => entities.push((*value, BTreeMap::new())),
            code => _ = entities.last_mut().unwrap().1.insert(code, *value),
        }
    }
    entities
}

#[test]
fn dxf_plans_are_full_size_on_conventional_layers() {
    for (feet, per_metre) in [(false, 1.0), (true, 1.0 / 0.0254)] {
        let mut options = Options::default();
        options.feet = feet;
        let text = String::from_utf8(bytes(&doors(), "dxf", &options)).unwrap();
        let entities = dxf_entities(&text);
        let on =
            |kind, layer| entities.iter().filter(move |it| it.0 == kind && it.1[&8] == layer).map(|it| &it.1);
        let in_millimetres =
            |value: &str| (value.parse::<f64>().unwrap() / per_metre * 1000.0).round() as i32;
        let ends: BTreeSet<_> = on("VERTEX", "A-WALL").map(|vertex| in_millimetres(vertex[&10])).collect();
        assert_eq!((ends, on("POLYLINE", "A-WALL").count()), ([0, 3500, 4500, 8000].into(), 8));
        assert!(on("POLYLINE", "A-DOOR").count() >= 4);
        assert_eq!(
            on("TEXT", "A-AREA-IDEN").map(|text| text[&1]).collect::<Vec<_>>(),
            [r"Caf\U+00E9 \U+5927"]
        );
    }
}

#[test]
fn a_room_in_a_component_has_its_own_name_in_a_dxf() {
    let mut building = doors();
    let mut room = building.elements.get(ElementId(9)).unwrap().clone();
    let on = std::mem::replace(&mut room.on, Placement::Fixed);
    room.name = "Bedroom".into();
    let flat = building.components.add(Component::new("Flat".into(), vec![room]));
    building.elements.add(Element::new(on, Shape::Component(PlacedComponent::new(flat, dvec2(20.0, 0.0)))));
    assert!(text(&building, "dxf").contains("\r\nBedroom\r\n"));
}
