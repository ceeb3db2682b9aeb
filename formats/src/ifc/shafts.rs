//! Finds elevator shafts, which models seldom declare: spaces or loops of wall of a car's size, one over
//! another, with a doorway on each floor.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{GlobalId, Side};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::Metres;

use super::geometry::Bounds;
use super::levels::slabs_at;
use super::plan::{self, Rectangle, round_point};
use super::products::{Contents, Kind, Product};
use super::words::means_elevator;

/// The clear sizes of a shaft: its least and greatest shorter side, and the longer side for four cars.
const NARROWEST: f64 = 1.3;
const DEEPEST: f64 = 3.6;
const LONGEST: f64 = 12.0;
/// Walls that stop short of one another by twice this still close a loop.
const SLACK: f64 = 0.02;
const NARROWEST_DOORWAY: f64 = 0.69;

/// What may be an elevator shaft.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProposedShaft {
    /// What the model calls it, if anything.
    pub name: String,
    /// Its middle.
    pub centre: DVec2,
    /// Its clear width and depth.
    pub size: DVec2,
    /// The heights of the proposed floors at which it has a doorway.
    pub stops: Vec<Metres>,
    /// Whether it becomes a shaft with cars.
    pub is_accepted: bool,
    pub(super) void: ShaftVoid,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct ShaftVoid {
    pub plan: Rectangle,
    pub base: f64,
    pub head: f64,
    /// Of the space that fills it.
    pub id: Option<GlobalId>,
    name: String,
    /// Whether a name or a class says that it is for an elevator.
    is_declared: bool,
}

/// A gap in a shaft's wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Doorway {
    pub side: Side,
    /// From the middle of that side, in the direction of [`Side::along`].
    pub offset: f64,
    pub width: f64,
    pub wall_thickness: f64,
}

/// `floors` are the heights of the floors, lowest first.
pub(super) fn propose(contents: &Contents, floors: &[f64]) -> Vec<ProposedShaft> {
    let mut voids = Vec::<ShaftVoid>::new();
    let mut spaces: Vec<_> = contents.of_kind(Kind::Space).filter_map(|it| of_space(contents, it)).collect();
    spaces.sort_by(|one, other| one.base.total_cmp(&other.base));
    let loops =
        (0..floors.len()).flat_map(|floor| wall_loops(contents, floors[floor], floors.get(floor + 1)));
    for new in spaces.into_iter().chain(loops) {
        let is_floored = slabs_at(contents, new.base).any(|slab| covers(slab, new.plan.centre));
        match voids.iter_mut().find(|old| old.continues_in(&new, is_floored)) {
            Some(old) => old.extend(new),
            None => voids.push(new),
        }
    }
    for elevator in contents.of_kind(Kind::Elevator) {
        match voids.iter_mut().find(|void| void.holds(elevator.bounds)) {
            Some(void) => void.is_declared = true,
            None => voids.extend(around_elevator(elevator)),
        }
    }
    let proposal = |void: ShaftVoid| {
        let stops = floors.iter().copied().filter(|&height| void.passes(height));
        let stops: Vec<_> = stops.filter(|&height| !void.doorways(contents, height).is_empty()).collect();
        let has_car = contents.of_kind(Kind::Elevator).any(|elevator| void.holds(elevator.bounds));
        (has_car || stops.len() >= 2).then(|| ProposedShaft {
            name: void.name.clone(),
            centre: round_point(void.plan.centre),
            size: round_point(void.plan.size),
            is_accepted: void.is_declared || void.is_empty_well(contents, &stops),
            stops: stops.into_iter().map(Metres).collect(),
            void,
        })
    };
    voids.into_iter().filter_map(proposal).collect()
}

fn covers(product: &Product, point: DVec2) -> bool {
    product.footprint().iter().any(|region| region.contains(point))
}

fn is_car_sized(plan: Rectangle) -> bool {
    (NARROWEST..=DEEPEST).contains(&plan.size.min_element()) && plan.size.max_element() <= LONGEST
}

/// The rectangle that a ring nearly fills.
fn as_rectangle(ring: &[DVec2]) -> Option<Rectangle> {
    Some(Rectangle::around_ring(ring)).filter(|it| polygon::area(ring) >= 0.88 * it.size.element_product())
}

fn of_space(contents: &Contents, space: &Product) -> Option<ShaftVoid> {
    let [region] = space.footprint() else { return None };
    let name = if space.label.is_empty() || is_exported_shaft(space) { &space.name } else { &space.label };
    let void = ShaftVoid {
        plan: as_rectangle(&region.outline)?,
        base: space.bounds.low.z,
        head: space.bounds.high.z,
        id: Some(space.id.clone()),
        name: name.clone(),
        is_declared: means_elevator(&space.names()),
    };
    let is_tall = space.bounds.size().z > 5.0;
    let has_car = || contents.of_kind(Kind::Elevator).any(|elevator| void.holds(elevator.bounds));
    (is_car_sized(void.plan) && (void.is_declared || is_tall) || is_exported_shaft(space) && has_car())
        .then_some(void)
}

fn is_exported_shaft(space: &Product) -> bool {
    space.label == "Shaft"
}

/// The car-sized holes among the walls of one floor. Lintels close them over their doorways.
fn wall_loops(contents: &Contents, floor: f64, next_floor: Option<&f64>) -> Vec<ShaftVoid> {
    let ceiling = next_floor.map_or(floor + 6.0, |next| next - 0.2);
    let walls =
        contents.of_kind(Kind::Wall).filter(|it| it.bounds.low.z < ceiling && it.bounds.high.z > floor + 0.3);
    let footprints = walls.clone().flat_map(Product::footprint);
    let solid: Vec<_> = footprints
        .map(|region| polygon::Region { holes: region.holes.clone(), ..plan::grown(&region.outline, SLACK) })
        .collect();
    let holes = plan::simplified(polygon::union(&solid)).into_iter().flat_map(|region| region.holes);
    let rectangles = holes.filter_map(|hole| as_rectangle(&hole));
    let rectangles =
        rectangles.map(|it| Rectangle { size: it.size + 2.0 * SLACK, ..it }).filter(|it| is_car_sized(*it));
    let void = |plan: Rectangle| {
        let rim = [plan::grown(&plan.corners(), 0.05)];
        let near = walls.clone().filter(|wall| wall.bounds.is_within(0.1, bounds_of(plan, floor, ceiling)));
        let own: Vec<_> =
            near.filter(|wall| !polygon::intersection(wall.footprint(), &rim).is_empty()).collect();
        let base = own.iter().map(|wall| wall.bounds.low.z).fold(floor, f64::min);
        let head = own.iter().map(|wall| wall.bounds.high.z).fold(floor, f64::max);
        ShaftVoid {
            plan,
            base: if base < floor - 2.0 { floor } else { base },
            head: head.min(ceiling + 0.2),
            id: None,
            name: String::new(),
            is_declared: 2 * own.iter().filter(|wall| means_elevator(&wall.name)).count() > own.len(),
        }
    };
    rectangles.map(void).collect()
}

/// For an elevator that has no walls or space round it.
fn around_elevator(elevator: &Product) -> Option<ShaftVoid> {
    let plan = Rectangle::around_ring(&plan::hull(elevator.mesh.corners().map(DVec3::truncate).collect()));
    let (base, head) = (elevator.bounds.low.z, elevator.bounds.high.z);
    let name = elevator.name.clone();
    is_car_sized(plan).then_some(ShaftVoid { plan, base, head, id: None, name, is_declared: true })
}

fn bounds_of(plan: Rectangle, base: f64, head: f64) -> Bounds {
    Bounds::of(plan.corners().into_iter().flat_map(|at| [at.extend(base), at.extend(head)]))
        .unwrap_or_default()
}

impl ShaftVoid {
    /// Whether a car could stand at this height.
    pub fn passes(&self, floor: f64) -> bool {
        (self.base - 0.4..=self.head - 1.9).contains(&floor)
    }

    pub fn holds(&self, thing: Bounds) -> bool {
        self.plan.contains(thing.middle().truncate(), 0.0)
            && (self.base..=self.head).contains(&thing.middle().z)
    }

    /// A slab between the two parts them, unless it is known to be a shaft whose slabs were left uncut.
    fn continues_in(&self, next: &Self, is_floored: bool) -> bool {
        let is_in_line = self.plan.contains(next.plan.centre, 0.0)
            && (self.id.is_some() && next.id.is_none() || self.plan.size.abs_diff_eq(next.plan.size, 0.4));
        let overlap = self.head.min(next.head) - self.base.max(next.base);
        let is_open = !is_floored || self.is_declared && next.is_declared;
        let is_another_space =
            self.id.is_some() && next.id.is_some() && !(self.is_declared && next.is_declared);
        is_in_line && !is_another_space && (overlap > 1.0 || overlap > -1.5 && is_open)
    }

    fn extend(&mut self, other: Self) {
        // A space states its ends, where walls only suggest them.
        if other.id.is_some() || self.id.is_none() || other.head > self.head + 2.0 {
            (self.base, self.head) = (self.base.min(other.base), self.head.max(other.head));
        }
        self.is_declared |= other.is_declared;
    }

    /// Whether nothing speaks against an elevator: no room by another name, stair, fitting or hinged door.
    fn is_empty_well(&self, contents: &Contents, stops: &[f64]) -> bool {
        let whole = bounds_of(self.plan, self.base, self.head);
        let rules_it_out = |it: &Product| match it.kind {
            Kind::Space => covers(it, self.plan.centre) && it.label.chars().any(char::is_alphabetic),
            Kind::Stair | Kind::Ramp | Kind::Other => self.holds(it.bounds) && !means_elevator(&it.name),
            Kind::Door => {
                it.variety.contains("SWING") && self.plan.contains(it.bounds.middle().truncate(), 0.4)
            }
            _ => false,
        };
        let is_one_way_in = |&height: &f64| {
            let doorways = self.doorways(contents, height);
            doorways
                .iter()
                .all(|it| it.width >= 0.79 && it.side.outward().dot(doorways[0].side.outward()) != 0.0)
        };
        !contents.products.iter().filter(|it| it.bounds.is_within(0.1, whole)).any(rules_it_out)
            && stops.iter().all(is_one_way_in)
    }

    /// The gaps that someone on a floor at this height could walk through.
    pub fn doorways(&self, contents: &Contents, floor: f64) -> Vec<Doorway> {
        const THICKEST_WALL: f64 = 0.45;
        let (frame, near) = (self.plan.frame(), bounds_of(self.plan, floor + 0.4, floor + 1.7));
        let walls = contents.of_kind(Kind::Wall).filter(|wall| wall.bounds.is_within(THICKEST_WALL, near));
        let cuts =
            walls.flat_map(|wall| [0.45, 1.65].into_iter().flat_map(move |up| wall.mesh.section(floor + up)));
        let lines: Vec<_> = cuts.map(|(from, to)| [from, to].map(|end| frame.to_local(end))).collect();
        let (mut doorways, mut open_sides) = (Vec::new(), Vec::new());
        for &side in Side::ALL {
            let [half, face] =
                [side.along(), side.outward()].map(|axis| self.plan.size.dot(axis).abs() / 2.0);
            let faces = lines
                .iter()
                .map(|ends| ends.map(|at| DVec2::new(at.dot(side.along()), at.dot(side.outward()) - face)));
            let faces =
                faces.filter(|[a, b]| (a.y - b.y).abs() < 0.05 && (-0.15..THICKEST_WALL).contains(&a.y));
            let faces: Vec<_> =
                faces.filter(|[a, b]| a.x.min(b.x) < half - 0.01 && a.x.max(b.x) > 0.01 - half).collect();
            let wall_thickness = faces.iter().map(|[a, _]| a.y).fold(0.05, f64::max);
            let solid = faces.iter().map(|[a, b]| (a.x.min(b.x), a.x.max(b.x)));
            for (from, to) in polygon::remainder((-half, half), solid) {
                let doorway = Doorway { side, offset: from.midpoint(to), width: to - from, wall_thickness };
                match faces.is_empty() {
                    true => open_sides.push(doorway),
                    false => doorways.extend((doorway.width >= NARROWEST_DOORWAY).then_some(doorway)),
                }
            }
        }
        // The wall with the doors is often left to the elevator's maker.
        if doorways.is_empty() && open_sides.len() == 1 { open_sides } else { doorways }
    }
}
