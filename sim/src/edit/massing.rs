//! Setting back, tapering and twisting a range of floors.

use std::collections::BTreeMap;

use glam::{DAffine2, DVec2};

use super::Refusal;
use super::elements::{add_element, flat_roof, require_sound, roof_element};
use crate::building::{
    Building, Contour, Element, ElementId, FloorNumber, FloorSet, Layer, Object, Owner, Placement, Shape,
    tidy_point,
};
use crate::geometry::polygon::{self, Region};
use crate::units::{Degrees, Metres};

/// Ledges smaller than this many square metres get no roof.
const SMALLEST_LEDGE: f64 = 0.01;

/// How a range of floors changes shape. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Massing {
    /// How far every side of every floor steps in. Negative steps out.
    pub setback: Metres,
    /// How much further each floor steps in than the one below.
    pub taper: Metres,
    /// How much further each floor turns anticlockwise than the one below.
    pub twist: Degrees,
}

/// Reshapes the slabs, the facade and the roofs of these floors about the middle of the lowest, and
/// roofs what that uncovers. Wells, holes and what is inside stay, but for columns that would be left
/// in the air. Returns the elements that now reach beyond their floor.
pub fn reshape(building: &mut Building, floors: &FloorSet, massing: Massing) -> Result<Vec<Object>, Refusal> {
    let before = building.clone();
    let no_slab =
        |floor| Refusal::new(format!("Floor {} has no slab to reshape", before.floors.label(floor)));
    let lowest = floors.first().ok_or_else(|| Refusal::new("Choose the floors to reshape"))?;
    let (low, high) = polygon::bounds(plate(&before, lowest).iter().flat_map(Region::corners))
        .ok_or_else(|| no_slab(lowest))?;
    let (centre, size) = (low.midpoint(high), high - low);

    let mut moves = BTreeMap::new();
    for (index, floor) in floors.iter().enumerate() {
        let count = index as f64 + 1.0;
        let scale = 1.0 - 2.0 * (massing.setback + massing.taper * count).0 / size;
        if scale.min_element() < 0.05 {
            return Err(Refusal::new(format!(
                "Nothing would be left of floor {}",
                before.floors.label(floor)
            )));
        }
        let motion =
            DAffine2::from_scale_angle_translation(scale, (massing.twist * count).0.to_radians(), centre);
        moves.insert(floor, motion * DAffine2::from_translation(-centre));
    }
    moves.retain(|_, motion| !motion.abs_diff_eq(DAffine2::IDENTITY, 1e-9));
    let mut stranded = Vec::new();
    for (id, element) in
        before.elements.iter().filter(|(_, it)| it.owner == Owner::Building && !it.layer.is_surroundings())
    {
        if is_envelope(element)
            && matches!(element.on, Placement::Span(..))
            && moves.keys().any(|&floor| element.on.includes(floor))
        {
            let name = before.name_of(Object::Element(id));
            return Err(Refusal::new(format!("{name} stands in one piece, so it cannot follow each floor")));
        }
    }
    let plates: BTreeMap<_, _> = moves
        .iter()
        .map(|(&floor, motion)| {
            (
                floor,
                plate(&before, floor)
                    .iter()
                    .map(|it| it.map(|at| motion.transform_point2(at)))
                    .collect::<Vec<_>>(),
            )
        })
        .collect();
    for (&floor, plate) in &plates {
        require_wells_inside(&before, floor, plate)?;
    }
    for (id, element) in before.elements.iter() {
        let Placement::Floors(on) = &element.on else { continue };
        if element.owner != Owner::Building || element.layer.is_surroundings() {
            continue;
        }
        let footprint = super::elements::footprint(&before, Object::Element(id));
        let sticks_out = |floor: &FloorNumber| {
            !is_inside(&footprint, &plates[floor]) && is_inside(&footprint, &plate(&before, *floor))
        };
        let reshaped = moves.keys().copied().filter(|&floor| on.contains(floor));
        let moved: FloorSet = match element.shape {
            _ if is_envelope(element) => reshaped.collect(),
            Shape::Column(_) => reshaped.filter(sticks_out).collect(),
            _ => {
                stranded.extend(reshaped.filter(sticks_out).take(1).map(|_| Object::Element(id)));
                continue;
            }
        };
        move_by_floor(building, id, &moved, &moves)?;
    }
    let touched: FloorSet = moves.keys().flat_map(|&floor| [floor.offset(-1), floor]).collect();
    touched.iter().try_for_each(|floor| roof_ledges(building, floor))?;
    Ok(stranded)
}

/// The outlines of a floor's slabs, with no holes.
fn plate(building: &Building, floor: FloorNumber) -> Vec<Region> {
    let slabs = building.elements.values().filter(|it| is_floor_slab(it) && it.on.includes(floor));
    polygon::union(&slabs.map(|slab| Region::of(&slab.shape.footprint())).collect::<Vec<_>>())
}

fn is_floor_slab(element: &Element) -> bool {
    matches!(element.shape, Shape::Slab(_))
        && (element.owner, element.layer) == (Owner::Building, Layer::Interior)
}

fn is_envelope(element: &Element) -> bool {
    let is_outside = element.layer == Layer::Exterior
        && (element.shape.wall().is_some() || !element.shape.contours().is_empty());
    is_outside || is_floor_slab(element)
}

fn is_inside(corners: &[DVec2], plate: &[Region]) -> bool {
    let grown: Vec<_> = plate.iter().map(|region| polygon::grown(&region.outline, 0.15)).collect();
    corners.iter().all(|&corner| grown.iter().any(|outline| polygon::contains(outline, corner)))
}

fn require_wells_inside(
    building: &Building,
    floor: FloorNumber,
    new_plate: &[Region],
) -> Result<(), Refusal> {
    let old_plate = plate(building, floor);
    let mut passing = building.wells.iter().filter(|(_, well)| well.floors().contains(floor));
    match passing.find(|(_, well)| {
        is_inside(&well.footprint(), &old_plate) && !is_inside(&well.footprint(), new_plate)
    }) {
        Some((id, _)) => {
            let (name, label) = (building.name_of(Object::Well(id)), building.floors.label(floor));
            Err(Refusal::new(format!("{name} would be left outside floor {label}")))
        }
        None => Ok(()),
    }
}

/// Gives an element a copy of its own for each different motion on these floors.
fn move_by_floor(
    building: &mut Building,
    id: ElementId,
    floors: &FloorSet,
    moves: &BTreeMap<FloorNumber, DAffine2>,
) -> Result<(), Refusal> {
    let Some(original) = building.elements.get(id).filter(|_| !floors.is_empty()).cloned() else {
        return Ok(());
    };
    super::elements::require_unlocked(building, &[Object::Element(id)])?;
    let (floors, staying): (Vec<_>, _) = (floors.iter().collect(), original.on.floors().difference(floors));
    let on = |floors: FloorSet| {
        let mut element = original.clone();
        super::elements::restrict(&mut element, floors);
        element
    };
    let mut pieces: Vec<_> = (!staying.is_empty()).then(|| on(staying)).into_iter().collect();
    for alike in floors.chunk_by(|one, next| moves[one] == moves[next]) {
        let mut element = on(alike.iter().copied().collect());
        stretch(&mut element.shape, moves[&alike[0]]);
        require_sound(&element.shape)
            .map_err(|why| Refusal::new(format!("On floor {}: {why}", building.floors.label(alike[0]))))?;
        pieces.push(element);
    }
    let mut pieces = pieces.into_iter();
    pieces.next().into_iter().for_each(|first| building.elements.insert(id, first));
    pieces.for_each(|piece| _ = building.elements.add(piece));
    Ok(())
}

/// Unlike a rigid motion, this one may scale. Holes stay where they are, and a column keeps its size.
fn stretch(shape: &mut Shape, motion: DAffine2) {
    let place = |point: DVec2| tidy_point(motion.transform_point2(point));
    if let Shape::Wall(wall) = shape {
        let old_length = wall.length();
        (wall.start, wall.end) = (place(wall.start), place(wall.end));
        let stretch = wall.length() / old_length.max(Metres(1e-9));
        wall.openings.iter_mut().for_each(|opening| opening.at = (opening.at * stretch).tidy());
    } else if let Shape::Column(column) = shape {
        let middle = column.outline.iter().sum::<DVec2>() / column.outline.len().max(1) as f64;
        shape.transform(DAffine2::from_translation(place(middle) - middle));
    } else {
        let mut contours = shape.contours();
        contours
            .iter_mut()
            .take(1)
            .flat_map(|outline| &mut outline.corners)
            .for_each(|corner| *corner = place(*corner));
        shape.set_contours(contours);
    }
    if let Shape::Roof(roof) = shape {
        roof.falls_towards = Degrees::of(motion.transform_vector2(roof.falls_towards.direction()));
    }
}

/// Roofs whatever of a floor the one above no longer covers.
fn roof_ledges(building: &mut Building, floor: FloorNumber) -> Result<(), Refusal> {
    let above = plate(building, floor.offset(1));
    if above.is_empty() {
        return Ok(());
    }
    let roofs = building
        .elements
        .values()
        .filter(|it| it.shape.slab().is_some() && it.layer == Layer::Exterior && it.on.includes(floor));
    let covered: Vec<_> = roofs.flat_map(|roof| region_of(&roof.shape)).chain(above).collect();
    for ledge in polygon::difference(&plate(building, floor), &covered)
        .into_iter()
        .filter(|it| it.area() > SMALLEST_LEDGE)
    {
        let contours =
            ledge.rings().map(|ring| Contour::polygon(ring.iter().copied().map(tidy_point).collect()));
        let roof = flat_roof(building, contours.collect(), floor);
        add_element(building, Element { name: "Ledge".into(), ..roof_element(floor, roof) })?;
    }
    Ok(())
}

fn region_of(shape: &Shape) -> Vec<Region> {
    let regions: Vec<_> = shape.contours().iter().map(|contour| Region::of(&contour.points())).collect();
    regions
        .split_first()
        .map_or_else(Vec::new, |(outline, holes)| polygon::difference(std::slice::from_ref(outline), holes))
}
