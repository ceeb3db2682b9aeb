//! Makes one element of those that repeat from floor to floor, and one wall of two skins.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;

use glam::DVec2;
use hoistway_sim::building::{
    Element, Face, Filling, FloorNumber, FloorSet, Layer, Level, Opening, Placement, Shape, Wall, tidy_point,
};
use hoistway_sim::units::Metres;

use crate::legacy::fault::{Result, within};

/// How many look-alikes are compared, which bounds the work that a script can ask for.
const CANDIDATES: usize = 64;
/// Skins further apart than this have a space between them.
const THICKEST_WALL: f64 = 0.5;

/// The parts that an element is made of, by their indices, with the floor of each if it repeats.
pub(super) type Origins = Vec<(Option<FloorNumber>, usize)>;

#[derive(Default)]
pub(super) struct Merger {
    /// One for each element.
    origins: Vec<Origins>,
    /// A repeating wall's openings are set aside, each with its floors.
    elements: Vec<(Element, Vec<(Opening, FloorSet)>)>,
    alike: HashMap<u64, Vec<usize>>,
}

fn fingerprint(element: &Element) -> u64 {
    let mut hasher = DefaultHasher::new();
    (element.owner, element.layer, mem::discriminant(&element.shape)).hash(&mut hasher);
    let (points, height) = match &element.shape {
        Shape::Wall(wall) => ([wall.start, wall.end], wall.bottom),
        Shape::Leaf(leaf) => ([leaf.panel.start, leaf.panel.end], leaf.panel.top),
        Shape::Fixture(fixture) => ([fixture.at, fixture.size], fixture.level),
        Shape::Slab(slab) => ([slab.outline[0], slab.outline[2]], slab.top),
        Shape::Column(column) => ([column.outline[0], column.outline[2]], column.bottom),
        shape => ([shape.footprint().first().copied().unwrap_or_default(); 2], Level::FLOOR),
    };
    (points.map(|point| point.to_array().map(f64::to_bits)), height.offset().0.to_bits()).hash(&mut hasher);
    hasher.finish()
}

impl Merger {
    pub fn add(&mut self, mut element: Element, part: usize) -> Result {
        within(self.elements.len() + 1, hoistway_sim::building::limits::ELEMENTS, "elements")?;
        let Some(floor) = (if let Placement::Floors(floors) = &element.on { floors.first() } else { None })
        else {
            self.elements.push((element, Vec::new()));
            self.origins.push(vec![(None, part)]);
            return Ok(());
        };
        let openings = if let Shape::Wall(wall) = &mut element.shape {
            mem::take(&mut wall.openings)
        } else {
            Vec::new()
        };
        let alike = self.alike.entry(fingerprint(&element)).or_default();
        let same = alike.iter().rev().take(CANDIDATES).copied().find(|&index| {
            let old = &self.elements[index].0;
            (old.owner, old.layer) == (element.owner, element.layer)
                && !old.on.includes(floor)
                && old.kept == element.kept
                // Actions find escalators and walkways by name.
                && (old.name == element.name || !matches!(old.shape, Shape::Escalator(_) | Shape::Walkway(_)))
                && old.shape == element.shape
        });
        let index = same.unwrap_or_else(|| {
            alike.push(self.elements.len());
            self.elements.push((element, Vec::new()));
            self.origins.push(Vec::new());
            self.elements.len() - 1
        });
        self.origins[index].push((Some(floor), part));
        let (merged, known) = &mut self.elements[index];
        if let Placement::Floors(floors) = &mut merged.on {
            floors.insert(floor);
        }
        openings.into_iter().for_each(|opening| add_opening(known, opening, floor));
        Ok(())
    }

    pub fn finish(mut self) -> impl Iterator<Item = (Element, Origins)> {
        let with_openings = self.elements.into_iter().map(|(mut element, openings)| {
            if let (Shape::Wall(wall), Placement::Floors(all)) = (&mut element.shape, &element.on) {
                for (mut opening, floors) in openings {
                    opening.floors = Some(floors).filter(|floors| floors != all);
                    wall.openings.push(opening);
                }
            }
            Some(element)
        });
        let mut elements: Vec<_> = with_openings.collect();
        join_skins(&mut elements, &mut self.origins);
        elements.into_iter().zip(self.origins).filter_map(|(element, origins)| Some((element?, origins)))
    }
}

fn add_opening(known: &mut Vec<(Opening, FloorSet)>, opening: Opening, floor: FloorNumber) {
    match known.iter_mut().rev().take(4 * CANDIDATES).find(|(old, _)| *old == opening) {
        Some((_, floors)) => floors.insert(floor),
        None => known.push((opening, FloorSet::single(floor))),
    }
}

/// A wall with only one face, that face, and how far left of the origin it lies.
fn skin(element: &Option<Element>) -> Option<(&Element, &Wall, Face, f64)> {
    let element = element.as_ref()?;
    let Shape::Wall(wall) = &element.shape else { return None };
    let face = *wall.faces.0.keys().next().filter(|_| wall.faces.0.len() == 1)?;
    let side = [(Face::Left, 0.5), (Face::Right, -0.5)].into_iter().find(|(side, _)| *side == face)?.1;
    Some((element, wall, face, wall.direction().perp_dot(wall.start) + side * wall.thickness.0))
}

/// Joins walls that are the two sides of one: as long, as high, holed alike, and back to back.
fn join_skins(elements: &mut [Option<Element>], origins: &mut [Origins]) {
    let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
    for index in 0..elements.len() {
        let Some((element, wall, face, offset)) = skin(&elements[index]) else { continue };
        let direction = wall.direction();
        let rounded = [direction.x, direction.y, direction.dot(wall.start), direction.dot(wall.end)]
            .map(|value| (value * 1e4).round() as i64);
        let others = alike.entry((element.owner, element.on.clone(), rounded)).or_default();
        let partners = others.iter().rev().take(CANDIDATES).filter_map(|&other| {
            let (other_element, other_wall, other_face, other_offset) = skin(&elements[other])?;
            let thickness = if face == Face::Left { offset - other_offset } else { other_offset - offset };
            let layers = [element.layer, other_element.layer];
            let fits = other_face != face
                && (-1e-6..THICKEST_WALL).contains(&thickness)
                && (layers[0] == layers[1]
                    || layers.iter().all(|layer| matches!(layer, Layer::Interior | Layer::Exterior)))
                && has_same_outline(wall, other_wall);
            fits.then_some((other, thickness, (offset + other_offset) / 2.0))
        });
        match partners.min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((other, thickness, middle)) => {
                if let (Some(back), Some(front)) = (elements[index].take(), &mut elements[other]) {
                    join(front, back, thickness, middle);
                    let of_back = mem::take(&mut origins[index]);
                    origins[other].extend(of_back);
                }
            }
            None => others.push(index),
        }
    }
}

fn has_same_outline(wall: &Wall, other: &Wall) -> bool {
    let heights = |wall: &Wall| (wall.bottom, wall.top, wall.bottom_rise, wall.top_rise);
    let is_same_hole = |(a, b): (&Opening, &Opening)| {
        (a.at, a.width, a.height, a.sill, &a.floors) == (b.at, b.width, b.height, b.sill, &b.floors)
            && (a.filling == Filling::Nothing || b.filling == Filling::Nothing)
    };
    heights(wall) == heights(other)
        && wall.openings.len() == other.openings.len()
        && wall.openings.iter().zip(&other.openings).all(is_same_hole)
}

fn join(front: &mut Element, back: Element, thickness: f64, middle: f64) {
    let (Shape::Wall(wall), Shape::Wall(mut other)) = (&mut front.shape, back.shape) else { return };
    for skin in [&mut *wall, &mut other] {
        let left: DVec2 = skin.direction().perp();
        let shift = middle - left.dot(skin.start);
        (skin.start, skin.end) = (tidy_point(skin.start + left * shift), tidy_point(skin.end + left * shift));
        for opening in &mut skin.openings {
            if let Filling::Door(door) = &mut opening.filling {
                door.inset = (door.inset - Metres(shift)).tidy();
            }
        }
    }
    for (opening, twin) in
        wall.openings.iter_mut().zip(other.openings).filter(|(_, twin)| twin.filling != Filling::Nothing)
    {
        opening.filling = twin.filling;
    }
    wall.thickness = Metres(thickness.max(0.0)).tidy();
    wall.faces.0.extend(other.faces.0);
    front.layer = front.layer.max(back.layer);
}
