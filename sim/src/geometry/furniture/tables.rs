//! Tables, desks and counters, some with their chairs.

use super::solids::{Form, Solids, about, bays, ends, inset, middle};
use super::{Design, equipment, seats, storage};
use crate::building::Stock::{self, BlueFabric, Brass, DarkMetal, Granite, Leather, Oak, SagePaint, Walnut};
use crate::building::{Finish, FurnitureKind, Side};

/// The height of a table that comes with chairs.
const TOP: f64 = FurnitureKind::TABLE_HEIGHT.0;

pub(super) fn desk(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.0, d], [h - 0.03, h], main);
    it.legs([0.03, w - 0.03], [0.03, d - 0.03], 0.04, h - 0.03, DarkMetal);
    it.piece(storage::drawers, [[w - 0.5, w - 0.09], [0.05, d - 0.1], [0.0, h - 0.12]], Side::Front, main);
}

pub(super) fn corner_desk(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.piece(desk, [[0.0, w], [d - 0.75, d], [0.0, h]], Side::Front, main);
    it.block([0.0, 0.6], [0.0, d - 0.75], [h - 0.03, h], main);
    it.block([0.03, 0.57], [0.03, 0.06], [0.0, h - 0.03], DarkMetal);
}

pub(super) fn workstations(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    for x in bays([0.0, w], 1.6) {
        it.block(inset(x, 0.04), about(d / 2.0, 0.04), [0.6, h], SagePaint);
        for x in ends(inset(x, 0.03), 0.03) {
            it.block(x, [0.7, d - 0.7], [0.0, TOP - 0.03], main);
        }
        for (side, edge, way) in [(Side::Front, 0.0, 1.0), (Side::Rear, d, -1.0)] {
            let from_edge = |near: f64, far: f64| about(edge + way * near.midpoint(far), far - near);
            it.block(inset(x, 0.005), from_edge(0.6, d / 2.0 - 0.02), [TOP - 0.03, TOP], Oak);
            let computer = [about(middle(x), 0.56), from_edge(0.7, 1.1), [TOP, TOP + 0.44]];
            it.piece(equipment::computer, computer, side, DarkMetal);
            let chair = [about(middle(x), 0.6), from_edge(0.0, 0.6), [0.0, 1.0]];
            it.piece(seats::office_chair, chair, side.opposite(), BlueFabric);
        }
    }
}

/// A chair of this size at each place along both long sides.
fn chairs(it: &mut Solids, [w, d, h]: [f64; 3], (design, size, finish): (Design, f64, Stock), spacing: f64) {
    for x in bays([0.1, w - 0.1], spacing) {
        for (y, faces) in ends([0.0, d], size).into_iter().zip([Side::Rear, Side::Front]) {
            it.piece(design, [about(middle(x), size), y, [0.0, h]], faces, finish);
        }
    }
}

pub(super) fn meeting_table(it: &mut Solids, size @ [w, d, _]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.5, d - 0.5], [TOP - 0.04, TOP], main);
    for x in ends([0.4, w - 0.4], 0.08) {
        it.block(x, about(d / 2.0, 0.5), [0.0, TOP - 0.04], DarkMetal);
    }
    chairs(it, size, (seats::office_chair, 0.6, Leather), 0.85);
}

pub(super) fn dining_table(it: &mut Solids, size @ [w, d, _]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.38, d - 0.38], [TOP - 0.04, TOP], main);
    it.legs([0.03, w - 0.03], [0.41, d - 0.41], 0.06, TOP - 0.04, main);
    chairs(it, size, (seats::chair, 0.46, Walnut), 0.7);
}

pub(super) fn pedestal_table(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.add(Form::Round([1.0, 0.15]), about(w / 2.0, w * 0.55), about(d / 2.0, d * 0.55), [0.0, 0.05], Brass);
    it.pole((w / 2.0, d / 2.0), 0.05, [0.04, h - 0.03], Brass);
    it.cylinder([0.0, w], [0.0, d], [h - 0.03, h], main);
}

pub(super) fn round_table(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.piece(pedestal_table, [[0.4, w - 0.4], [0.4, d - 0.4], [0.0, TOP]], Side::Front, main);
    for (y, faces) in ends([0.0, d], 0.48).into_iter().zip([Side::Rear, Side::Front]) {
        it.piece(seats::chair, [about(w / 2.0, 0.45), y, [0.0, h]], faces, Walnut);
    }
    for (x, faces) in ends([0.0, w], 0.48).into_iter().zip([Side::Right, Side::Left]) {
        it.piece(seats::chair, [x, about(d / 2.0, 0.45), [0.0, h]], faces, Walnut);
    }
}

pub(super) fn writing_desk(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.3, d], [TOP - 0.08, TOP], main);
    it.legs([0.02, w - 0.02], [0.32, d - 0.02], 0.035, TOP - 0.08, Brass);
    it.block(about(w / 2.0, 0.5), [0.36, d - 0.15], [TOP, TOP + 0.006], Leather);
    it.piece(seats::chair, [about(w / 2.0, 0.45), [0.0, 0.5], [0.0, h]], Side::Rear, main);
}

pub(super) fn coffee_table(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.0, d], [h - 0.04, h], main);
    it.block([0.05, w - 0.05], [0.05, d - 0.05], [0.12, 0.14], main);
    it.legs([0.03, w - 0.03], [0.03, d - 0.03], 0.03, h - 0.04, Brass);
}

pub(super) fn reception_desk(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.06, w - 0.06], [0.08, 0.3], [0.0, 0.1], Brass);
    it.block([0.0, w], [0.0, 0.36], [h - 0.06, h], main);
    it.block([0.06, w - 0.06], [0.05, 0.3], [0.1, h - 0.06], Walnut);
    it.block([0.06, w - 0.06], [0.3, d], [TOP - 0.04, TOP], Walnut);
    ends([0.0, w], 0.06).into_iter().for_each(|x| it.block(x, [0.0, d], [0.0, h - 0.06], main));
    bays([0.06, w - 0.06], 0.33)
        .for_each(|x| it.block(about(middle(x), 0.02), [0.035, 0.05], [0.1, h - 0.06], Brass));
    for x in bays([0.0, w], 2.0) {
        let computer = [about(middle(x), 0.5), [0.36, 0.72], [TOP, h]];
        it.piece(equipment::computer, computer, Side::Rear, DarkMetal);
    }
}

pub(super) fn bar(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.42, d], [h - 0.05, h], Granite);
    it.block([0.04, w - 0.04], [0.66, d - 0.03], [0.0, h - 0.05], main);
    it.add(Form::Wheel, [0.04, w - 0.04], [0.56, 0.6], [0.2, 0.24], Brass);
    for x in bays([0.0, w], 0.8) {
        it.piece(seats::stool, [about(middle(x), 0.4), [0.0, 0.4], [0.0, h * 0.7]], Side::Rear, Leather);
    }
}
