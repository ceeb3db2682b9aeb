//! The plan symbols of props, which only their files can give.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3, Mat4, Vec3Swizzles};
use hoistway_sim::building::{AssetPath, Building, FloorNumber, Frame, Placed, Shape};
use hoistway_sim::geometry::polygon::{self, Region};
use hoistway_sim::geometry::{Plan, Scene, Symbol};
use hoistway_sim::units::Metres;
use rayon::prelude::*;

use super::{Model, load, placement};
use crate::pictures::locate;

/// A model with more triangles has its corners moved to a grid, which leaves few distinct ones.
const MOST_EXACT_TRIANGLES: usize = 5_000;
/// The cells of that grid along the model's longer side.
const CELLS: f64 = 64.0;
/// Level faces are outlined in this many bands of height.
const BANDS: f64 = 12.0;

/// A file, the bits of the tilt that it is seen at, and whether it is centred.
type View = (AssetPath, [u64; 2], bool);

/// What each of a building's models looks like from above.
#[derive(Clone, Debug, Default)]
pub struct Symbols(BTreeMap<View, Option<Symbol>>);

impl Symbols {
    /// Reads every model of a building. One that cannot be read has no symbol.
    pub fn of(building: &Building) -> Self {
        Self::default().with_those_of(building)
    }

    /// These, and those of any model of the building that has not been read yet.
    pub fn with_those_of(mut self, building: &Building) -> Self {
        let wanted: BTreeMap<_, _> = props(building).map(|placed| (view(placed), placed)).collect();
        let read = |(view, placed): (View, &Placed)| {
            let model = locate(building, &placed.file).and_then(|path| load(&path, 1)).ok();
            let mut tilted = Placed::new(placed.file.clone(), DVec2::ZERO);
            tilted.tilt = placed.tilt;
            let centring =
                |model: &Model| Mat4::from_translation(model.centring() * f32::from(placed.centred));
            (view, model.map(|model| from_above(&model, placement(&tilted, Metres::ZERO) * centring(&model))))
        };
        let new: Vec<_> =
            wanted.into_par_iter().filter(|(view, _)| !self.0.contains_key(view)).map(read).collect();
        self.0.extend(new);
        self
    }

    /// Whether every model of the building has been read.
    pub fn cover(&self, building: &Building) -> bool {
        props(building).all(|placed| self.0.contains_key(&view(placed)))
    }

    /// [`Scene::plan`], with the symbols in place of the squares that stand for props.
    pub fn plan(&self, scene: &Scene, floor: FloorNumber) -> Plan {
        let mut plan = scene.plan(floor);
        for outline in &mut plan.outlines {
            let Some(Shape::Prop(placed)) = outline.element.as_ref().map(|it| &it.shape) else { continue };
            let symbol = self.0.get(&view(placed)).and_then(Option::as_ref);
            let Some(symbol) = symbol.filter(|it| !it.regions.is_empty() && placed.scale > 0.0) else {
                continue;
            };
            let (own, frame) = (Frame { origin: placed.at, rotation: placed.rotation }, outline.frame);
            let place = |at: DVec2| frame.to_world(own.to_world(at * placed.scale));
            outline.regions = symbol.regions.iter().map(|region| region.map(place)).collect();
            outline.lines =
                symbol.lines.iter().map(|line| line.iter().copied().map(place).collect()).collect();
        }
        plan
    }
}

fn view(placed: &Placed) -> View {
    (placed.file.clone(), placed.tilt.to_array().map(f64::to_bits), placed.centred)
}

fn props(building: &Building) -> impl Iterator<Item = &Placed> {
    let parts = building.components.values().flat_map(|component| &component.parts);
    let elements = building.elements.values().chain(parts);
    elements.filter_map(|element| if let Shape::Prop(placed) = &element.shape { Some(placed) } else { None })
}

fn from_above(model: &Model, tilt: Mat4) -> Symbol {
    let triangles = model.parts.iter().zip(model.pose(0.0)).flat_map(|(part, pose)| {
        let corner =
            move |index: u32| (tilt * pose).transform_point3(part.positions[index as usize]).as_dvec3();
        part.indices.as_chunks::<3>().0.iter().map(move |corners| corners.map(corner))
    });
    let triangles: Vec<_> = triangles.filter(|corners| corners.iter().all(|at| at.is_finite())).collect();
    let (low, high) = triangles
        .iter()
        .flatten()
        .fold((DVec3::MAX, DVec3::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    let cells = if triangles.len() > MOST_EXACT_TRIANGLES { CELLS } else { 10_000.0 };
    let cell = ((high - low).xy().max_element() / cells).max(1e-9);

    // From the top down. Sloping faces come last, so that they add to the outline and draw no contours.
    let mut bands = BTreeMap::<u8, BTreeSet<[[i32; 2]; 3]>>::new();
    for corners @ [a, b, c] in triangles {
        let is_level = (b - a).cross(c - a).normalize_or_zero().z.abs() > 0.95;
        let depth = (high.z - a.z.max(b.z).max(c.z)) / (high.z - low.z).max(1e-9);
        let mut on_grid = corners.map(|at| ((at - low).xy() / cell).round().as_ivec2().to_array());
        on_grid.sort_unstable();
        bands.entry(if is_level { (depth * BANDS) as u8 } else { u8::MAX }).or_default().insert(on_grid);
    }
    let layer = |band: BTreeSet<[[i32; 2]; 3]>| {
        let place = |[x, y]: [i32; 2]| low.xy() + DVec2::new(x.into(), y.into()) * cell;
        let regions = band.into_iter().map(|corners| Region::of(&corners.map(place)));
        // Triangles that all cross one another would take one union a time that grows with their square.
        let regions: Vec<_> = regions.filter(|region| region.area() > cell * cell / 4.0).collect();
        polygon::union(&regions.chunks(200).flat_map(polygon::union).collect::<Vec<_>>())
    };
    Symbol::of(bands.into_values().map(layer))
}
