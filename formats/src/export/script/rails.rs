//! Finds the guide rails that `AddRails` made, and writes that command again.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Face, Finish, Owner, Shape};
use hoistway_sim::geometry::{Piece, polygon};

use super::listing::{Command, Section};
use super::tiling::Tiling;
use super::words::{feet, point};
use super::writer::Writer;

const NEAR: f64 = 1e-4;
/// For each box of one rail, in widths of the rail: how far out it stands, its depth and its breadth.
const BOXES: [(f64, f64, f64); 3] = [(-0.25, 0.5, 0.125), (0.25, 0.5, 0.125), (0.5, 0.125, 1.0)];

/// Gives the indices of the pieces that it has written.
pub(super) fn write(writer: &mut Writer, pieces: &[&Piece]) -> BTreeSet<usize> {
    let mut written = BTreeSet::new();
    for (first, six) in pieces.windows(2 * BOXES.len()).enumerate() {
        let Owner::Landing(car, 0) = six[0].element.owner else { continue };
        if let Some(command) = (!written.contains(&first)).then(|| command(writer, six)).flatten() {
            let section = Section::Elevator(writer.layout.elevator(car), None);
            writer.listing.add(writer.landings_chapter(car), section, command);
            written.extend(first..first + six.len());
        }
    }
    written
}

struct RailBox {
    /// From the elevator in plan, with absolute heights.
    low: DVec3,
    high: DVec3,
    finish: Finish,
}

impl RailBox {
    fn of(writer: &Writer, piece: &Piece) -> Option<Self> {
        let (Shape::Column(column), [variant]) = (&piece.element.shape, &piece.variants[..]) else {
            return None;
        };
        let finish = column.faces.get(Face::All)?;
        let is_plain = column.outline.len() == 4 && column.inside.get(Face::All) == Some(finish);
        let base = writer.building.floors.elevation(variant.floors.first()?);
        let (low, high) = polygon::bounds(column.outline.iter().map(|at| piece.frame.turn(*at)))?;
        let (bottom, top) = variant.heights();
        (is_plain && variant.floors.len() == 1).then(|| Self {
            low: low.extend((base + bottom).0),
            high: high.extend((base + top).0),
            finish,
        })
    }

    fn middle(&self) -> DVec2 {
        self.low.midpoint(self.high).truncate()
    }
}

fn command(writer: &mut Writer, pieces: &[&Piece]) -> Option<Command> {
    let (building, owner) = (writer.building, pieces[0].element.owner);
    let own = |piece: &&Piece| RailBox::of(writer, piece).filter(|_| piece.element.owner == owner);
    let boxes = pieces.iter().map(own).collect::<Option<Vec<_>>>()?;
    let car = building.cars.get(owner.car()?)?;
    let shaft = building.wells.get(car.shaft)?;
    let motor = car.behaviour.motor.map(|motor| motor.absolute(&building.floors).z);
    let heights =
        (writer.layout.altitude(shaft.bottom).0, motor.unwrap_or(building.floors.elevation(shaft.top).0));

    let (centre, span) =
        (boxes[2].middle().midpoint(boxes[5].middle()), boxes[5].middle() - boxes[2].middle());
    let axis = span.abs().max_position();
    let (outward, across) = (DVec2::AXES[axis], DVec2::AXES[1 - axis]);
    let width = (boxes[2].high - boxes[2].low)[1 - axis];
    let half_span = (span[axis] - width) / 2.0;
    let is_in_place = |(index, found): (usize, &RailBox)| {
        let (side, (out, deep, wide)) =
            (if index < BOXES.len() { -1.0 } else { 1.0 }, BOXES[index % BOXES.len()]);
        let middle = centre + outward * side * (half_span + out * width);
        let half = (outward * deep + across * wide) * width / 2.0;
        found.low.abs_diff_eq((middle - half).extend(heights.0), NEAR)
            && found.high.abs_diff_eq((middle + half).extend(heights.1), NEAR)
            && found.finish == boxes[(index % BOXES.len()).min(1)].finish
    };
    let [edge, main] = [0, 1].map(|index| Tiling::of_finish(building, boxes[index].finish));
    // A drawn car's motor is put where the export chooses.
    let is_standard = car.source.is_some() && edge == main && main.repeats == Tiling::once().repeats;
    (is_standard && boxes.iter().enumerate().all(is_in_place)).then(|| {
        let [edge_texture, main_texture] =
            [0, 1].map(|index| writer.textures.look(boxes[index].finish.look()));
        let shape = format!("{}, {}, {}, {}", point(centre), axis == 1, feet(half_span), feet(width));
        Command::autosized(format!("AddRails {main_texture}, {edge_texture}, {shape}"), main.autosize)
    })
}
