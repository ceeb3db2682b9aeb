//! Sanitary fittings.

use super::solids::{Form, Solids, about, bays, ends, inset, middle};
use super::storage;
use crate::building::Stock::{Chrome, DarkMetal, Glass, Linen, Marble, Mirror, Steel, Tile, WhiteEnamel};
use crate::building::{Finish, Side};

/// A tap that stands at a point, and reaches forwards.
pub(super) fn tap(it: &mut Solids, (x, y): (f64, f64), [foot, head]: [f64; 2]) {
    it.pole((x, y), 0.035, [foot, head - 0.02], Chrome);
    it.block(about(x, 0.025), [y - 0.14, y + 0.015], [head - 0.02, head], Chrome);
}

/// A bowl that narrows downwards, with a darker top to stand for its hollow.
fn bowl(it: &mut Solids, [x, y, z]: [[f64; 2]; 3], finish: Finish) {
    it.add(Form::Round([0.55, 1.0]), x, y, z, finish);
    it.cylinder(inset(x, 0.04), inset(y, 0.04), [z[1], z[1] + 0.004], Tile);
    it.pole((middle(x), middle(y)), 0.04, [z[1], z[1] + 0.008], Steel);
}

pub(super) fn toilet(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.cushion(about(w / 2.0, w * 0.55), [0.14, d - 0.04], [0.0, 0.38], main);
    it.add(Form::Round([0.55, 1.0]), [0.01, w - 0.01], [0.0, d - 0.16], [0.14, 0.4], main);
    it.cylinder([0.02, w - 0.02], [0.01, d - 0.18], [0.4, 0.43], main);
    it.cushion([0.0, w], [d - 0.19, d], [0.36, h - 0.006], main);
    it.pole((w / 2.0, d - 0.1), 0.05, [h - 0.01, h], Chrome);
}

pub(super) fn urinal(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.cushion([0.0, w], [d - 0.12, d], [0.05, h - 0.12], main);
    bowl(it, [[0.0, w], [0.0, d - 0.02], [0.0, 0.2]], main);
    it.pole((w / 2.0, d - 0.04), 0.04, [h - 0.13, h], Chrome);
}

pub(super) fn basin(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.pole((w / 2.0, d * 0.6), 0.2, [0.0, h - 0.3], main);
    bowl(it, [[0.0, w], [0.0, d - 0.06], [h - 0.32, h - 0.15]], main);
    it.block([0.08, w - 0.08], [d - 0.13, d], [h - 0.24, h - 0.14], main);
    tap(it, (w / 2.0, d - 0.06), [h - 0.14, h]);
}

pub(super) fn vanity(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.piece(storage::drawers, [[0.02, w - 0.02], [0.01, d], [0.0, 0.76]], Side::Front, main);
    it.block([0.0, w], [0.0, d], [0.76, 0.8], Marble);
    it.block([0.03, w - 0.03], [d - 0.02, d], [1.08, h], Mirror);
    for x in bays([0.0, w], 0.85).map(middle) {
        bowl(it, [about(x, 0.46), [0.03, d - 0.13], [0.8, 0.9]], WhiteEnamel.into());
        tap(it, (x, d - 0.07), [0.8, 1.02]);
    }
}

pub(super) fn bath(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.rim([0.0, w], [0.0, d], [0.0, h - 0.14], 0.08, main);
    it.block([0.08, w - 0.08], [0.08, d - 0.08], [0.0, 0.15], main);
    it.pole((0.3, d / 2.0), 0.07, [0.15, 0.155], Chrome);
    tap(it, (0.3, d - 0.04), [h - 0.14, h]);
}

pub(super) fn shower(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.0, d], [0.0, 0.06], main);
    it.pole((w / 2.0, d / 2.0), 0.09, [0.06, 0.065], Steel);
    it.block([0.0, w], [0.0, 0.01], [0.06, h - 0.1], Glass);
    for x in ends([0.0, w], 0.02) {
        it.block(inset(x, 0.005), [0.02, d], [0.06, h - 0.1], Glass);
        it.block(x, [0.0, 0.02], [0.06, h - 0.09], Chrome);
    }
    it.pole((w / 2.0, d - 0.03), 0.03, [1.0, h - 0.02], Chrome);
    it.block(about(w / 2.0, 0.02), [d - 0.25, d - 0.02], [h - 0.02, h], Chrome);
    it.pole((w / 2.0, d - 0.25), 0.2, [h - 0.04, h - 0.02], Chrome);
}

pub(super) fn cubicles(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    for x in bays([0.0, w], 0.9) {
        for side in ends(x, 0.015) {
            it.block(side, [0.02, d], [0.12, h], main);
            it.block(side, [0.02, 0.06], [0.0, 0.12], Steel);
        }
        it.block(inset(x, 0.025), [0.02, 0.045], [0.16, h - 0.06], main);
        it.block(about(x[1] - 0.1, 0.05), [0.0, 0.02], [1.0, 1.05], Steel);
        it.piece(toilet, [about(middle(x), 0.4), [d - 0.68, d], [0.0, 0.8]], Side::Front, WhiteEnamel);
    }
}

pub(super) fn hand_dryer(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.cushion([0.0, w], [0.0, d], [0.02, h], main);
    it.block(about(w / 2.0, w / 3.0), [0.05, 0.1], [0.0, 0.03], DarkMetal);
}

pub(super) fn towel_rail(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    ends([0.0, w], 0.03).into_iter().for_each(|x| it.block(x, [d - 0.06, d], [0.0, h], main));
    bays([0.0, h], 0.15)
        .for_each(|z| it.block([0.03, w - 0.03], [d - 0.055, d - 0.035], about(middle(z), 0.02), main));
    it.cushion([0.1, w - 0.1], [0.0, d - 0.02], [h * 0.3, h * 0.8], Linen);
}
