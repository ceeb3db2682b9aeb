//! Lays the building out from left to right: each group's landing, its shafts, and then the stairs.

use std::collections::BTreeMap;

use egui::Rangef;
use glam::DVec2;
use hoistway_sim::building::{Building, CarId, FloorSet, Object, WellId, WellKind};

const NARROWEST_CAR: f32 = 2.0;
/// Zooming in widens the cars to this, even if the columns then overflow.
const ROOMY_CAR: f32 = 26.0;
const WIDEST_CAR: f32 = 40.0;
/// In cars' widths.
const LANDING: f32 = 2.5;
const GAP: f32 = 0.2;
const WIDEST_LANDING: f32 = 220.0;

pub(super) struct CarColumn {
    pub id: CarId,
    pub x: Rangef,
    pub serves: FloorSet,
    /// Its index in [`Columns::banks`].
    pub bank: usize,
    pub on_plan: DVec2,
}

/// The shafts of one group, and the landing where its people queue.
pub(super) struct Bank {
    /// The group, or a car that works alone.
    pub object: Object,
    pub landing: Rangef,
    /// The landing and the shafts together.
    pub x: Rangef,
}

#[derive(Default)]
pub(super) struct Columns {
    pub banks: Vec<Bank>,
    pub wells: Vec<(WellId, Rangef)>,
    /// The column and the outline on plan of each stairwell.
    pub stairs: Vec<(Rangef, Vec<DVec2>)>,
    /// From left to right.
    pub cars: Vec<CarColumn>,
    pub width: f32,
}

impl Columns {
    /// Fills this width, or more of it as the view is magnified.
    pub fn new(building: &Building, room: f32, magnification: f32) -> Self {
        let mut cars_in: BTreeMap<WellId, Vec<_>> = BTreeMap::new();
        let shown = |id: WellId| building.wells.get(id).is_some_and(|well| !well.hidden);
        for (id, car) in building.cars.iter().filter(|(_, car)| !car.hidden && shown(car.shaft)) {
            cars_in.entry(car.shaft).or_default().push((id, car));
        }
        let mut shafts_of: BTreeMap<Object, Vec<_>> = BTreeMap::new();
        for (&shaft, cars) in &cars_in {
            let (id, car) = cars[0];
            shafts_of.entry(car.group.map_or(Object::Car(id), Object::Group)).or_default().push(shaft);
        }
        let mut others: Vec<_> =
            building.wells.iter().filter(|(id, _)| !cars_in.contains_key(id) && shown(*id)).collect();
        others.sort_by_key(|(_, well)| well.kind);

        let (slots, banks) =
            ((cars_in.values().map(Vec::len).sum::<usize>() + others.len()) as f32, shafts_of.len() as f32);
        let gaps = GAP * (building.wells.len() + 1) as f32;
        let fitting = room / (slots + gaps + LANDING * banks).max(1.0);
        let slot = fitting.max((fitting * magnification).min(ROOMY_CAR)).clamp(NARROWEST_CAR, WIDEST_CAR);
        let landing = ((room - slot * (slots + gaps)) / banks.max(1.0)).clamp(LANDING * slot, WIDEST_LANDING);
        let gap = GAP * slot;

        let mut columns = Self::default();
        for (object, shafts) in shafts_of {
            let landing = columns.take(landing);
            for shaft in shafts {
                let left = columns.width;
                for &(id, car) in &cars_in[&shaft] {
                    let (x, bank) = (columns.take(slot), columns.banks.len());
                    columns.cars.push(CarColumn {
                        id,
                        x,
                        serves: car.serves(),
                        bank,
                        on_plan: building.car_frame(id).origin,
                    });
                }
                columns.wells.push((shaft, Rangef::new(left, columns.width)));
                columns.take(gap);
            }
            columns.banks.push(Bank { object, landing, x: Rangef::new(landing.min, columns.width - gap) });
        }
        for (id, well) in others {
            columns.take(gap);
            let x = columns.take(slot);
            columns.wells.push((id, x));
            if well.kind == WellKind::Stairwell {
                columns.stairs.push((x, well.footprint()));
            }
        }
        columns
    }

    fn take(&mut self, width: f32) -> Rangef {
        self.width += width;
        Rangef::new(self.width - width, self.width)
    }

    /// The index of the car whose column is nearest to a distance from the left.
    pub fn nearest_car(&self, x: f32) -> usize {
        self.cars.partition_point(|car| car.x.max < x).min(self.cars.len().saturating_sub(1))
    }
}
