//! Chairs, sofas and benches.

use super::solids::{Form, Solids, about, bays, ends, inset};
use crate::building::Finish;
use crate::building::Stock::{Brass, Chrome, DarkMetal, Linen, Walnut};

pub(super) fn chair(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.legs([0.01, w - 0.01], [0.01, d], 0.035, 0.42, main);
    it.block([0.0, w], [0.0, d - 0.035], [0.42, 0.46], main);
    for x in ends([0.01, w - 0.01], 0.035) {
        it.block(x, [d - 0.035, d], [0.42, h - 0.2], main);
    }
    it.block([0.0, w], [d - 0.04, d], [h - 0.2, h], main);
}

pub(super) fn office_chair(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], about(d / 2.0, 0.05), [0.0, 0.06], DarkMetal);
    it.block(about(w / 2.0, 0.05), [0.0, d], [0.0, 0.065], DarkMetal);
    it.pole((w / 2.0, d / 2.0), 0.06, [0.06, 0.42], Chrome);
    it.cushion([0.06, w - 0.06], [0.03, d - 0.1], [0.42, 0.5], main);
    it.cushion([0.08, w - 0.08], [d - 0.12, d - 0.04], [0.52, h], main);
    for x in ends([0.0, w], 0.06) {
        it.block(x, [0.16, d - 0.08], [0.65, 0.68], DarkMetal);
        it.block(x, about(d * 0.6, 0.04), [0.44, 0.65], DarkMetal);
    }
}

pub(super) fn stool(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.add(Form::Round([1.0, 0.2]), [0.02, w - 0.02], [0.02, d - 0.02], [0.0, 0.05], Brass);
    it.pole((w / 2.0, d / 2.0), 0.05, [0.04, h - 0.07], Brass);
    it.cylinder([0.0, w], [0.0, d], [h - 0.07, h], main);
}

pub(super) fn sofa(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let (arm, seat) = (0.15, h * 0.56);
    it.legs([0.05, w - 0.05], [0.05, d - 0.05], 0.05, 0.12, Walnut);
    it.block([arm / 2.0, w - arm / 2.0], [0.04, d - 0.04], [0.12, seat - 0.14], main);
    it.cushion([arm / 2.0, w - arm / 2.0], [d - 0.16, d], [0.1, h - 0.06], main);
    ends([0.0, w], arm).into_iter().for_each(|x| it.cushion(x, [0.0, d], [0.1, h * 0.76], main));
    for x in bays([arm, w - arm], 0.65) {
        it.cushion(x, [0.0, d - 0.28], [seat - 0.15, seat], main);
        it.cushion(x, [d - 0.32, d - 0.12], [seat - 0.04, h], main);
    }
    if w > 1.5 {
        for x in ends([arm + 0.03, w - arm - 0.03], 0.36) {
            it.cushion(x, [d - 0.44, d - 0.31], [seat - 0.01, h - 0.04], Linen);
        }
    }
}

pub(super) fn corner_sofa(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    sofa(it, [w, 0.9, h], main);
    it.map(|at| at.with_y(at.y + d - 0.9));
    let (x, y) = ([0.0, 0.8], [0.0, d - 0.9]);
    it.legs(inset(x, 0.05), inset(y, 0.05), 0.05, 0.12, Walnut);
    it.cushion(x, y, [0.1, h * 0.56 - 0.13], main);
    it.cushion(x, y, [h * 0.56 - 0.15, h * 0.56], main);
}

pub(super) fn ottoman(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.cylinder([0.04, w - 0.04], [0.04, d - 0.04], [0.0, 0.05], Brass);
    it.cylinder([0.0, w], [0.0, d], [0.05, h - 0.04], main);
    it.add(Form::Round([1.0, 0.86]), [0.0, w], [0.0, d], [h - 0.04, h], main);
}

pub(super) fn bench(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.legs([0.06, w - 0.06], [0.04, d - 0.04], 0.04, h - 0.14, Brass);
    it.block([0.02, w - 0.02], [0.02, d - 0.02], [h - 0.14, h - 0.1], Walnut);
    bays([0.0, w], 0.6).for_each(|x| it.cushion(x, [0.0, d], [h - 0.11, h], main));
}

pub(super) fn park_bench(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.legs([0.15, w - 0.15], [0.02, d], 0.05, 0.42, DarkMetal);
    for x in ends([0.15, w - 0.15], 0.05) {
        it.block(x, [0.02, d], [0.38, 0.425], DarkMetal);
        it.block(x, [d - 0.04, d], [0.42, h - 0.02], DarkMetal);
    }
    bays([0.0, d - 0.08], 0.13).for_each(|y| it.block([0.0, w], inset(y, 0.008), [0.425, 0.46], main));
    bays([0.54, h], 0.14).for_each(|z| it.block([0.0, w], [d - 0.07, d - 0.04], [z[0] + 0.02, z[1]], main));
}
