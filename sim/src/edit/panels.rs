//! Recognises panels among loose fixtures, as scripts and version 1 files have them.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use crate::building::{
    Building, ButtonGrid, ButtonPanel, Element, ElementId, Fixture, FloorNumber, FloorSet, LabelPictures,
    Level, Owner, Role, Shape, limits, standard_name, tidy_point,
};
use crate::units::Degrees;

/// How far in front of its plate a button can be, in metres.
const DEEPEST_RELIEF: f64 = 0.03;
/// Places closer than this are the same, in metres.
const SAME: f64 = 1e-4;
/// An owner with more plates is left as it is, which bounds the work that a file can ask for.
const MOST_PLATES: usize = 256;

/// Makes a panel of each plate in a car that has buttons on it, and of each plate on a landing that has
/// floor buttons. Every button keeps its place, look and action.
///
/// A stop with no button stays so in an imported car, as its script meant. In a drawn car it gets one.
pub fn gather(building: &mut Building) {
    let before = building.clone();
    let pictures = LabelPictures::new(&before.materials);
    let mut by_owner = BTreeMap::<Owner, Vec<Loose>>::new();
    for (id, element) in before.elements.iter() {
        if let (Owner::Car(..) | Owner::Landing(..), Some(fixture)) = (element.owner, element.fixture()) {
            by_owner.entry(element.owner).or_default().push(Loose { id, element, fixture });
        }
    }
    for (owner, fixtures) in by_owner {
        let (plates, mut loose): (Vec<_>, Vec<_>) =
            fixtures.into_iter().partition(|it| it.fixture.role == Role::Panel);
        if plates.len() > MOST_PLATES {
            continue;
        }
        let stops = before.panel_stops(owner);
        let with_buttons: FloorSet = loose.iter().filter_map(|it| it.fixture.floor()).collect();
        for plate in plates.iter().filter(|plate| plate.fixture.panel.is_none()) {
            let on_it: Vec<_> = loose.iter().filter_map(|it| Some((*it, plate.carries(it)?))).collect();
            let fixtures = on_it.iter().filter(|(it, _)| it.can_join(plate));
            let (ids, fixtures): (BTreeSet<_>, Vec<_>) = fixtures.map(|(it, on)| (it.id, on.clone())).unzip();
            let has_floors = fixtures.iter().any(|it| it.floor().is_some());
            // On a landing, buttons that differ from floor to floor cannot be one grid.
            let is_panel =
                if owner.travels() { !ids.is_empty() } else { has_floors && ids.len() == on_it.len() };
            let mut panel = recognise(&before, &pictures, plate.fixture.size, fixtures, &stops);
            if !is_panel || panel.controls.len() > limits::PANEL_CONTROLS {
                continue;
            }
            if let Some(grid) = panel.grid.as_mut().filter(|_| plate.element.source.is_none()) {
                grid.omitted = grid.omitted.intersection(&with_buttons);
            }
            loose.retain(|it| !ids.contains(&it.id));
            ids.into_iter().for_each(|id| _ = building.elements.remove(id));
            if let Some(Shape::Fixture(plate)) = building.elements.get_mut(plate.id).map(|it| &mut it.shape) {
                plate.panel = Some(Box::new(panel));
            }
        }
    }
}

/// A fixture that is an element of its own.
#[derive(Clone, Copy)]
struct Loose<'a> {
    id: ElementId,
    element: &'a Element,
    fixture: &'a Fixture,
}

impl Loose<'_> {
    /// The other fixture in this plate's frame, if it lies on the plate.
    fn carries(&self, other: &Self) -> Option<Fixture> {
        let (plate, fixture) = (self.fixture, other.fixture);
        let at = tidy_point((-plate.facing).direction().rotate(fixture.at - plate.at));
        let above = (fixture.level.offset() - plate.level.offset()).tidy();
        let (on, other_on) = (&self.element.on, &other.element.on);
        let lies_on_it = (-SAME..DEEPEST_RELIEF).contains(&at.x)
            && DVec2::new(at.y, above.0).abs().cmple(plate.size / 2.0).all()
            && plate.facing.direction().distance(fixture.facing.direction()) < SAME
            && std::mem::discriminant(&plate.level) == std::mem::discriminant(&fixture.level)
            && (on == other_on || !on.floors().intersection(&other_on.floors()).is_empty());
        lies_on_it.then(|| Fixture {
            at,
            level: Level::Floor(above),
            facing: Degrees::ZERO,
            ..fixture.clone()
        })
    }

    /// Whether nothing is lost when it stops being an element: a panel holds only its fixture.
    fn can_join(&self, plate: &Self) -> bool {
        let (element, plate) = (self.element, plate.element);
        let is_named_by_user = element.source.is_none()
            && !["", standard_name(&self.fixture.role)].contains(&element.name.as_str());
        let as_part = Element {
            name: element.name.clone(),
            source: element.source,
            owner: plate.owner,
            layer: plate.layer,
            hidden: plate.hidden,
            locked: plate.locked,
            ..Element::new(plate.on.clone(), element.shape.clone())
        };
        !is_named_by_user && self.fixture.panel.is_none() && as_part == *element
    }
}

/// Sorts a plate's fixtures into a grid and controls.
fn recognise(
    building: &Building,
    pictures: &LabelPictures,
    plate: DVec2,
    mut controls: Vec<Fixture>,
    stops: &FloorSet,
) -> ButtonPanel {
    let asks_for_stop = |fixture: &Fixture| fixture.floor().is_some_and(|floor| stops.contains(floor));
    let form = |fixture: &Fixture| {
        [fixture.size.x, fixture.size.y, fixture.at.x].map(|it| (it / SAME).round() as i64)
    };
    let mut by_form = BTreeMap::<_, usize>::new();
    let mut by_floor = BTreeMap::<_, usize>::new();
    for button in controls.iter().filter(|it| asks_for_stop(it)) {
        *by_form.entry(form(button)).or_default() += 1;
        *by_floor.entry(button.floor()).or_default() += 1;
    }
    let usual_form = by_form.into_iter().max_by_key(|(_, count)| *count).map(|(form, _)| form);
    let is_in_grid =
        |it: &Fixture| asks_for_stop(it) && Some(form(it)) == usual_form && by_floor[&it.floor()] == 1;
    // One button alone is more likely a shortcut to the lobby than a grid.
    if controls.iter().filter(|it| is_in_grid(it)).count() < 2 {
        return ButtonPanel { grid: None, controls };
    }
    let buttons: BTreeMap<_, _> =
        controls.extract_if(.., |it| is_in_grid(it)).filter_map(|it| Some((it.floor()?, it))).collect();

    let places: Vec<_> = buttons.values().map(Fixture::place_on_plate).collect();
    let grid = usual_grid(building, pictures, &buttons, &places).map(|mut grid| {
        let (regular, scale) = grid.arrange(places.len(), plate, &controls);
        if scale != 1.0 || regular.iter().zip(&places).any(|(cell, place)| cell.distance(*place) > SAME) {
            grid.places = places;
        }
        let present: FloorSet =
            buttons.keys().copied().chain(controls.iter().filter_map(Fixture::floor)).collect();
        grid.omitted = stops.difference(&present);
        grid
    });
    ButtonPanel { grid, controls }
}

/// The grid whose usual button stands for the most of these. The rest are its exceptions.
fn usual_grid(
    building: &Building,
    pictures: &LabelPictures,
    buttons: &BTreeMap<FloorNumber, Fixture>,
    places: &[DVec2],
) -> Option<ButtonGrid> {
    const SAMPLES: usize = 6;
    let cells = Cells::of(places, buttons.values().next()?.size);
    let in_first_cell = |button: &Fixture| {
        let mut button = button.clone();
        button.set_place_on_plate(cells.first);
        button
    };
    let candidate = |example: &Fixture, pictured_label| {
        let button = Fixture { role: Role::EachFloor, ..in_first_cell(example) };
        let mut grid = ButtonGrid::new(button, cells.pitch, cells.columns);
        (grid.by_columns, grid.pictured_label) = (cells.by_columns, pictured_label);
        let is_unusual = |(floor, button): &(FloorNumber, Fixture)| {
            grid.usual_button(*floor, &building.floors.label(*floor), pictures) != *button
        };
        let all = buttons.iter().map(|(floor, button)| (*floor, in_first_cell(button)));
        grid.exceptions = all.filter(is_unusual).map(|(_, button)| button).collect();
        grid
    };
    // From the top, as the lowest floors are the likeliest to have letters and looks of their own.
    let samples = buttons.iter().rev().step_by(buttons.len().div_ceil(SAMPLES));
    let candidates = samples.flat_map(|(floor, example)| {
        [None, Some(building.floors.label(*floor))].map(|label| candidate(example, label))
    });
    let mut grid = candidates.min_by_key(|grid| grid.exceptions.len())?;
    // Where each floor has a picture of its own and no rule names them, none suits a new floor.
    if grid.pictured_label.is_none() && grid.exceptions.len() + 1 == buttons.len() {
        grid.exceptions = buttons.values().map(in_first_cell).collect();
        grid.button.looks.clear();
    }
    Some(grid)
}

/// The rows and columns that some buttons lie in.
struct Cells {
    first: DVec2,
    pitch: DVec2,
    columns: u16,
    by_columns: bool,
}

impl Cells {
    /// `places` are in the order of their floors.
    fn of(places: &[DVec2], button: DVec2) -> Self {
        let steps = || places.windows(2).map(|pair| pair[1] - pair[0]);
        let along =
            |axis: usize| steps().map(move |it| (it[axis], it[1 - axis])).filter(|it| it.1.abs() < SAME);
        let by_columns = along(1).count() > along(0).count() && along(1).count() < steps().count();
        // The way that floors run within a line is that of most steps; from line to line it is overall.
        let way = |axis: usize| {
            let within_lines: f64 = along(axis).map(|(step, _)| step.signum()).sum();
            let overall: f64 = steps().map(|step| step[axis]).sum();
            let is_within = by_columns == (axis == 1) && within_lines != 0.0;
            if (if is_within { within_lines } else { overall }) < -SAME { -1.0 } else { 1.0 }
        };
        let [across, up] = [0, 1].map(|axis| {
            let mut lines: Vec<_> = places.iter().map(|place| place[axis] * way(axis)).collect();
            lines.sort_by(f64::total_cmp);
            lines.dedup_by(|next, kept| *next - *kept < SAME);
            // A button centred between two columns is no column of its own.
            let gaps = lines.iter().filter_map(|from| {
                let clear = lines.partition_point(|line| line - from < button[axis] - SAME);
                lines.get(clear).map(|line| line - from)
            });
            let pitch = gaps.reduce(f64::min).unwrap_or(button[axis] * 4.0 / 3.0).max(SAME);
            let count = ((lines[lines.len() - 1] - lines[0]) / pitch + 1.01) as u16;
            (lines[0] * way(axis), pitch * way(axis), count)
        });
        Self {
            first: DVec2::new(across.0, up.0),
            pitch: tidy_point(DVec2::new(across.1, up.1)),
            columns: across.2,
            by_columns,
        }
    }
}
