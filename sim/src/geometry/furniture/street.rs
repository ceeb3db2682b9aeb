//! Trees, street furniture and a car.

use glam::DVec2;

use super::seats;
use super::solids::{Form, Solids, about, bays, ends, inset, middle};
use crate::building::Stock::{
    CharcoalPaint, Chrome, DarkMetal, Glass, Granite, Plaster, RedEnamel, Rubber, Steel, Timber, Walnut,
};
use crate::building::{Finish, Side};

/// A mass of leaves.
pub(super) fn crown(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    // The middle and the width of each clump, as shares of the whole.
    let clumps = [
        (0.5, 0.5, 0.66, 0.68),
        (0.27, 0.42, 0.36, 0.54),
        (0.74, 0.56, 0.42, 0.52),
        (0.56, 0.25, 0.27, 0.5),
        (0.44, 0.75, 0.3, 0.5),
    ];
    for (x, y, z, width) in clumps {
        it.ball(about(w * x, w * width), about(d * y, d * width), about(h * z, h * width), main);
    }
}

pub(super) fn tree(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.add(
        Form::Round([1.0, 0.6]),
        about(w / 2.0, w * 0.07),
        about(d / 2.0, w * 0.07),
        [0.0, h * 0.55],
        Walnut,
    );
    it.piece(crown, [[0.0, w], [0.0, d], [h * 0.32, h]], Side::Front, main);
}

pub(super) fn conifer(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.pole((w / 2.0, d / 2.0), w * 0.1, [0.0, h * 0.2], Walnut);
    for (share, tip, z) in [(1.0, 0.35, [0.16, 0.5]), (0.72, 0.3, [0.42, 0.74]), (0.44, 0.02, [0.68, 1.0])] {
        let (x, y) = (about(w / 2.0, w * share), about(d / 2.0, d * share));
        it.add(Form::Round([1.0, tip]), x, y, z.map(|share| h * share), main);
    }
}

pub(super) fn hedge(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.cushion([0.0, w], [0.0, d], [0.0, h * 0.85], main);
    bays([0.0, w], 0.75).for_each(|x| it.ball(x, [0.0, d], [h * 0.6, h], main));
}

pub(super) fn bollard(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.cylinder([0.01, w - 0.01], [0.01, d - 0.01], [0.0, h], main);
    it.cylinder([0.0, w], [0.0, d], [h - 0.16, h - 0.1], Plaster);
}

pub(super) fn litter_bin(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.add(Form::Round([0.85, 1.0]), [0.01, w - 0.01], [0.01, d - 0.01], [0.0, h - 0.06], main);
    it.cylinder([0.0, w], [0.0, d], [h - 0.06, h - 0.005], Steel);
    it.cylinder([0.1, w - 0.1], [0.1, d - 0.1], [h - 0.005, h], Rubber);
}

pub(super) fn bicycle_rack(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    ends([0.0, d], 0.06).into_iter().for_each(|y| it.block([0.0, w], y, [0.0, 0.02], main));
    for x in bays([0.0, w], 0.8).map(|bay| about(middle(bay), 0.05)) {
        ends([0.0, d], 0.05).into_iter().for_each(|y| it.cylinder(x, y, [0.02, h - 0.025], main));
        it.add(Form::Dial, x, [0.0, d], [h - 0.05, h], main);
    }
}

pub(super) fn motor_car(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let (sill, waist, wheel) = (h * 0.14, h * 0.62, h * 0.44);
    let (x, y, roof) = ([0.08, w - 0.08], [d * 0.27, d * 0.92], DVec2::new(0.8, 0.56));
    it.cushion([0.02, w - 0.02], [0.01, d - 0.01], [sill, waist], main);
    it.add(Form::Block(roof), x, y, [waist, h - 0.04], Granite);
    it.cushion(
        about(w / 2.0, (x[1] - x[0]) * 0.83),
        about(middle(y), (y[1] - y[0]) * 0.59),
        [h - 0.06, h],
        main,
    );
    for y in [0.19, 0.8].map(|share| about(d * share, wheel)) {
        ends([0.006, w - 0.006], 0.22)
            .into_iter()
            .for_each(|x| it.add(Form::Wheel, x, y, [0.0, wheel], Rubber));
        it.add(Form::Wheel, [0.0, w], inset(y, wheel * 0.22), inset([0.0, wheel], wheel * 0.22), Steel);
    }
    for x in ends([0.12, w - 0.12], 0.34) {
        it.block(x, [0.0, 0.03], [waist - 0.22, waist - 0.1], Chrome);
        it.block(x, [d - 0.03, d], [waist - 0.22, waist - 0.1], RedEnamel);
    }
    it.block([0.52, w - 0.52], [0.0, 0.03], [sill + 0.15, waist - 0.14], CharcoalPaint);
}

pub(super) fn bus_shelter(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.legs([0.1, w - 0.1], [0.35, d], 0.07, h - 0.1, main);
    it.block([0.0, w], [0.0, d], [h - 0.1, h], main);
    it.block([0.17, w - 0.17], [d - 0.04, d - 0.03], [0.2, h - 0.2], Glass);
    ends([0.13, w - 0.13], 0.01)
        .into_iter()
        .for_each(|x| it.block(x, [0.42, d - 0.07], [0.2, h - 0.2], Glass));
    it.piece(
        seats::park_bench,
        [about(w / 2.0, w * 0.6), [d - 0.62, d - 0.08], [0.0, 0.8]],
        Side::Front,
        Timber,
    );
}

pub(super) fn parasol(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.pole((w / 2.0, d / 2.0), 0.45, [0.0, 0.06], DarkMetal);
    it.pole((w / 2.0, d / 2.0), 0.05, [0.06, h], Timber);
    it.add(Form::Round([1.0, 0.03]), [0.0, w], [0.0, d], [h * 0.8, h - 0.05], main);
}
