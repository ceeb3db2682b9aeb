//! Keeps the pictures of floor labels true on buttons, signs and indicators.

use std::collections::{BTreeMap, BTreeSet};

use crate::building::{
    Building, Element, ElementId, Face, Finish, Fixture, FloorNumber, FloorSet, ImageStep, LabelPictures,
    Level, Look, Material, MaterialId, Owner, Placement, Role, Series, Shape, Wall,
};
use crate::units::Degrees;

/// A longer wall is not a sign, in metres.
const WIDEST_SIGN: f64 = 2.0;

/// After floors have been added, moved or relabelled, gives each button and sign the picture of the
/// label that its floor now has.
pub(crate) fn follow_labels(before: &Building, building: &mut Building) {
    if building.materials.is_empty() {
        return;
    }
    let materials = building.materials.clone();
    let mut supply = Supply { existing: LabelPictures::new(&materials), made: BTreeMap::new() };
    follow_buttons(before, building, &mut supply);
    follow_signs(before, building, &mut supply);
    supply_series(building, &mut supply);
}

/// Makes the pictures that panels, signs and indicators lack for their floors, where a script drew the
/// others by writing on an image.
pub(crate) fn supply_label_pictures(building: &mut Building) {
    if !building.materials.is_empty() {
        let materials = building.materials.clone();
        supply_series(
            building,
            &mut Supply { existing: LabelPictures::new(&materials), made: BTreeMap::new() },
        );
    }
}

/// Finds the picture of a label, or makes it.
struct Supply<'a> {
    existing: LabelPictures<'a>,
    made: BTreeMap<String, MaterialId>,
}

impl Supply<'_> {
    /// `example` is another of the series.
    fn picture(
        &mut self,
        building: &mut Building,
        (series, example): (&Series, MaterialId),
        label: &str,
    ) -> Option<MaterialId> {
        let name = series.name(label);
        if let Some(id) = self.existing.find(series, label).or_else(|| self.made.get(&name).copied()) {
            return Some(id);
        }
        let mut material = Material { name: name.clone(), ..building.materials.get(example)?.clone() };
        let mut steps = material.steps.iter_mut().rev();
        let lettering =
            steps.find_map(|it| if let ImageStep::Text(text) = it { Some(text) } else { None })?;
        // There is room for two characters, or for as many as the example has.
        let room = lettering.text.chars().count().max(2) as f64;
        lettering.size *= (room / label.chars().count() as f64).min(1.0);
        lettering.text = label.into();
        Some(*self.made.entry(name).or_insert(building.materials.add(material)))
    }

    /// The finish with the picture of this label, or `None` if that cannot be had.
    fn relabel(
        &mut self,
        building: &mut Building,
        mut finish: Finish,
        series: &Series,
        label: &str,
    ) -> Option<Finish> {
        let id = finish.material_mut()?;
        *id = self.picture(building, (series, *id), label)?;
        Some(finish)
    }
}

/// Floor buttons that are stored one by one. Those of a grid find their own pictures.
fn follow_buttons(before: &Building, building: &mut Building, supply: &mut Supply) {
    let mut pictured = BTreeMap::<Look, BTreeSet<String>>::new();
    for button in before.elements.values().flat_map(Element::stored_fixtures) {
        let Some(floor) = button.floor() else { continue };
        for finish in &button.looks {
            pictured.entry(finish.look()).or_default().insert(before.floors.label(floor));
        }
    }
    // A face that several floors share shows none of them.
    let series_of = |finish: Finish| {
        let (Look::Material(id), labels) = (finish.look(), pictured.get(&finish.look())?) else {
            return None;
        };
        Series::of(before.materials.get(id)?, labels.first().filter(|_| labels.len() == 1)?)
    };
    let has_buttons = |(_, element): &(_, &Element)| element.stored_fixtures().any(|it| it.floor().is_some());
    let elements = building.elements.clone();
    for (id, old) in elements.iter().filter(has_buttons) {
        let mut element = old.clone();
        let mut relabel = |button: &mut Fixture| {
            let Some(label) = button.floor().map(|floor| building.floors.label(floor)) else { return };
            let looks = button.looks.iter().map(|&finish| match series_of(finish) {
                Some(series) => supply.relabel(building, finish, &series, &label),
                None => Some(finish),
            });
            button.looks = looks.collect::<Option<_>>().unwrap_or_default();
        };
        if let Shape::Fixture(fixture) = &mut element.shape {
            relabel(fixture);
            fixture.panel.iter_mut().flat_map(|panel| panel.fixtures_mut()).for_each(relabel);
        }
        if element != *old {
            building.elements.insert(id, element);
        }
    }
}

/// Scripts draw the signs of stairs and lobbies as small walls, one for each floor. They are known by
/// hanging in the same place on several floors, each with the picture of its own label.
fn wall_signs(building: &Building) -> Vec<(ElementId, MaterialId, Series)> {
    let mut by_place = BTreeMap::<_, Vec<_>>::new();
    for (id, element) in building.elements.iter() {
        let (Shape::Wall(wall), Placement::Floors(on)) = (&element.shape, &element.on) else { continue };
        let is_small = on.len() == 1 && wall.length().0 <= WIDEST_SIGN && wall.openings.is_empty();
        let Some(label) = on.first().filter(|_| is_small).map(|floor| building.floors.label(floor)) else {
            continue;
        };
        let sign = wall.faces.0.values().find_map(|finish| {
            let Look::Material(id) = finish.look() else { return None };
            let material = building.materials.get(id)?;
            Some((id, Series::of(material, &label)?, material.lettering().is_some()))
        });
        if let Some((material, series, is_written)) = sign {
            let place = [wall.start.x, wall.start.y, wall.end.x, wall.end.y].map(f64::to_bits);
            by_place.entry((element.owner, place, series, is_written)).or_default().push((id, material));
        }
    }
    // A name alone is weaker evidence than the words on the picture.
    by_place.retain(|(.., is_written), signs| signs.len() >= if *is_written { 2 } else { 4 });
    let each = by_place.into_iter().flat_map(|((_, _, series, _), signs)| {
        signs.into_iter().map(move |(id, material)| (id, material, series.clone()))
    });
    each.collect()
}

fn follow_signs(before: &Building, building: &mut Building, supply: &mut Supply) {
    for (id, material, series) in wall_signs(before) {
        let Some(old) = building.elements.get(id).cloned() else { continue };
        let Shape::Wall(wall) = &old.shape else { continue };
        // A copy of its floor shares it, and needs one of its own.
        for (index, floor) in old.on.floors().iter().enumerate() {
            let mut sign = old.clone();
            sign.on = Placement::Floors(FloorSet::single(floor));
            match supply.picture(building, (&series, material), &building.floors.label(floor)) {
                Some(picture) => sign.shape.for_each_finish(|finish| {
                    finish
                        .material_mut()
                        .into_iter()
                        .filter(|it| **it == material)
                        .for_each(|it| *it = picture)
                }),
                None => sign.shape = standard_sign(building, floor, wall, material),
            }
            if index > 0 {
                building.elements.add(sign);
            } else if sign != old {
                building.elements.insert(id, sign);
            }
        }
    }
}

/// A floor sign of our own, in place of a wall whose picture cannot be made.
fn standard_sign(building: &Building, floor: FloorNumber, wall: &Wall, picture: MaterialId) -> Shape {
    let shows = |face| wall.faces.get(face).is_some_and(|finish| finish.look() == Look::Material(picture));
    let normal = wall.direction().perp() * if shows(Face::Left) { 1.0 } else { -1.0 };
    let [bottom, top] = [wall.bottom, wall.top].map(|level| building.floors.datums(floor).height(level));
    let at = wall.start.midpoint(wall.end) + normal * wall.thickness.0 / 2.0;
    let (level, size) = (Level::Floor(((bottom + top) / 2.0).tidy()), (wall.length().0, (top - bottom).0));
    Shape::Fixture(Fixture::new(Role::FloorSign, at, level, Degrees::of(normal), size.into()))
}

fn supply_series(building: &mut Building, supply: &mut Supply) {
    let mut wanted = BTreeMap::<Series, (Option<MaterialId>, FloorSet)>::new();
    let mut want = |series, example: Option<MaterialId>, floors: &FloorSet| {
        let (known, all) = wanted.entry(series).or_default();
        (*known, *all) = (known.or(example), all.union(floors));
    };
    for element in building.elements.values() {
        for fixture in element.stored_fixtures() {
            if let (Some(prefix), Some(floors)) =
                (&fixture.prefix, floors_shown(building, element, &fixture.role))
            {
                want(Series { prefix: prefix.clone(), suffix: String::new() }, None, &floors);
            }
        }
        let Some((panel, grid)) = element.panel().and_then(|it| Some((it, it.grid.as_ref()?))) else {
            continue;
        };
        for (finish, pictured) in grid.button.looks.iter().zip(grid.pictured_label.iter().cycle()) {
            if let Look::Material(id) = finish.look()
                && let Some(series) = building.materials.get(id).and_then(|it| Series::of(it, pictured))
            {
                want(series, Some(id), &building.grid_floors(element.owner, panel));
            }
        }
    }
    for (series, (example, floors)) in wanted {
        let written = || {
            let is_of_series =
                |it: &Material| it.lettering().is_some_and(|text| series.name(text.text.trim()) == it.name);
            // Numbers are written at the usual size, and words such as `Open` smaller.
            let is_number = |it: &Material| it.name.ends_with(char::is_numeric);
            let all = building.materials.iter().filter(|(_, it)| is_of_series(it));
            all.min_by_key(|(_, it)| !is_number(it)).map(|(id, _)| id)
        };
        let Some(example) = example.or_else(written) else { continue };
        for floor in floors.iter() {
            supply.picture(building, (&series, example), &building.floors.label(floor));
        }
    }
}

/// The floors whose labels a sign or an indicator shows.
fn floors_shown(building: &Building, element: &Element, role: &Role) -> Option<FloorSet> {
    match (role, element.owner) {
        (Role::FloorSign, _) => Some(element.on.floors()),
        (Role::Indicator, Owner::Car(car, _) | Owner::Landing(car, _)) => {
            let stops = building.cars.get(car)?.serves();
            Some(FloorSet::range(stops.first()?, stops.last()?))
        }
        _ => None,
    }
}
