//! A small picture of a building's massing.

use egui::{Painter, Pos2, Rect, Shape, Stroke, pos2};
use glam::{DVec2, DVec3};
use hoistway_sim::building::{self, Building, Layer, Owner};

use crate::theme::Theme;

/// The box round one floor.
struct Storey {
    low: DVec3,
    high: DVec3,
}

/// An axonometric picture of the floors above ground, with the shafts showing through.
#[derive(Default)]
pub struct Sketch {
    storeys: Vec<Storey>,
    /// Each car's lowest and highest point, and the number of its group.
    cars: Vec<(DVec3, DVec3, usize)>,
}

impl Sketch {
    pub fn of(building: &Building) -> Self {
        let floors = &building.floors;
        let elements: Vec<_> = building.all_elements().map(|(_, element)| element).collect();
        let slabs = elements.iter().filter_map(|element| match &element.shape {
            building::Shape::Slab(slab)
                if element.owner == Owner::Building && element.layer < Layer::Landscape =>
            {
                Some((&element.on, &slab.outline))
            }
            _ => None,
        });
        let slabs: Vec<_> = slabs.collect();
        let storeys = floors.iter().filter(|(number, _)| number.0 >= 0).filter_map(|(number, floor)| {
            let corners =
                slabs.iter().filter(|(on, _)| on.includes(number)).flat_map(|(_, outline)| *outline);
            let (low, high) =
                (corners.clone().copied().reduce(DVec2::min)?, corners.copied().reduce(DVec2::max)?);
            let foot = floors.elevation(number);
            Some(Storey { low: low.extend(foot.0), high: high.extend((foot + floor.floor_to_floor()).0) })
        });
        let cars = building.cars.iter().filter_map(|(id, car)| {
            let (at, serves) = (building.car_frame(id).origin, car.serves());
            let end = |floor| at.extend(floors.elevation(floor).0.max(0.0));
            let group = building.groups.ids().position(|group| Some(group) == car.group).unwrap_or_default();
            Some((end(serves.first()?), end(serves.last()?), group))
        });
        Self { storeys: storeys.collect(), cars: cars.collect() }
    }

    /// Paints it as large as fits. With no storeys it is an empty site.
    pub fn paint(&self, painter: &Painter, within: Rect, theme: &Theme) {
        let low = self.storeys.iter().map(|storey| storey.low).reduce(DVec3::min).unwrap_or_default();
        let high = self
            .storeys
            .iter()
            .map(|storey| storey.high)
            .reduce(DVec3::max)
            .unwrap_or(DVec3::new(9.0, 9.0, 0.0));
        let margin = (high - low).truncate().extend(0.0) * 0.3;
        let site = Storey { low: low - margin, high: (high + margin).with_z(low.z) };

        let flat = |point: DVec3| {
            pos2(
                (point.x * 0.87 - point.y * 0.62) as f32,
                -(point.x * 0.24 + point.y * 0.36 + point.z) as f32,
            )
        };
        let corners = self.storeys.iter().chain([&site]).flat_map(|storey| storey.roof()).map(flat);
        let extent = Rect::from_points(&corners.collect::<Vec<_>>());
        let scale = (within.size() / extent.size()).min_elem();
        let place = |point: DVec3| within.center() + (flat(point) - extent.center()) * scale;
        let face = |corners: [DVec3; 4], fill| {
            let corners: Vec<Pos2> = corners.map(place).into();
            painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
        };

        face(site.roof(), theme.grid_major);
        let [a, b, c, d] = site.roof();
        for share in (0..=8).map(|line| f64::from(line) / 8.0) {
            for ends in [[a.lerp(b, share), d.lerp(c, share)], [a.lerp(d, share), b.lerp(c, share)]] {
                painter.line_segment(ends.map(place), (0.6, theme.ghost));
            }
        }
        let (lit, shaded) = (
            theme.control_hovered.lerp_to_gamma(theme.glazing, 0.3),
            theme.control.lerp_to_gamma(theme.accent, 0.2),
        );
        let same_plate =
            |a: &Storey, b: &Storey| a.roof().map(DVec3::truncate) == b.roof().map(DVec3::truncate);
        for block in self.storeys.chunk_by(same_plate) {
            let [near, right, far, left] = block[block.len() - 1].roof();
            let foot = |corner: DVec3| corner.with_z(block[0].low.z);
            face([foot(near), near, right, foot(right)], lit);
            face([foot(left), left, near, foot(near)], shaded);
            face([near, left, far, right], lit.lerp_to_gamma(theme.wall, 0.25));
            let pitch = (block[0].high.z - block[0].low.z) as f32 * scale;
            for storey in block.iter().step_by((3.0 / pitch).ceil().max(1.0) as usize) {
                let edge = [left, near, right].map(|corner| place(corner.with_z(storey.low.z)));
                painter.line(edge.into(), (0.7, theme.canvas.gamma_multiply(0.7)));
            }
        }
        for &(foot, head, group) in &self.cars {
            painter.line_segment([place(foot), place(head)], (1.3, theme.series(group + 1)));
        }
    }
}

impl Storey {
    /// Anticlockwise from the corner nearest the eye.
    fn roof(&self) -> [DVec3; 4] {
        let (low, high) = (self.low.with_z(self.high.z), self.high);
        [low, low.with_x(high.x), high, low.with_y(high.y)]
    }
}
