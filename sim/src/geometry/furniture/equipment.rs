//! Machines and appliances.

use super::solids::{Form, Solids, about, bays, ends, inset, middle};
use super::{storage, washroom};
use crate::building::Stock::{
    BlueFabric, BluePaint, Brass, CharcoalPaint, Chrome, ClayPaint, DarkMetal, FrostedGlass, Glass, Granite,
    GreenEnamel, Leather, Linen, Plaster, RedCarpet, Rubber, SagePaint, Steel, Water,
};
use crate::building::{Finish, Side};

pub(super) fn computer(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block(about(w / 2.0, 0.42), [0.0, 0.13], [0.0, 0.015], main);
    it.block(about(w / 2.0, 0.2), [d - 0.16, d], [0.0, 0.012], main);
    it.block(about(w / 2.0, 0.05), [d - 0.06, d - 0.04], [0.01, h * 0.6], main);
    it.block([0.0, w], [d - 0.085, d - 0.06], [h * 0.28, h], main);
    it.block([0.012, w - 0.012], [d - 0.09, d - 0.085], [h * 0.28 + 0.012, h - 0.012], BluePaint);
}

pub(super) fn television(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.005, d], [0.0, h], main);
    it.block([0.015, w - 0.015], [0.0, 0.005], [0.02, h - 0.015], Rubber);
}

pub(super) fn printer(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.piece(storage::drawers, [[0.0, w], [0.03, d], [0.0, h * 0.66]], Side::Front, main);
    it.block([0.04, w - 0.04], [0.14, d], [h * 0.66, h * 0.8], CharcoalPaint);
    it.block([0.0, w], [0.1, d], [h * 0.8, h * 0.93], main);
    it.block([0.04, w * 0.7], [0.16, d - 0.04], [h * 0.93, h], CharcoalPaint);
    it.block([w * 0.5, w - 0.04], [0.0, 0.1], [h * 0.84, h * 0.88], BluePaint);
}

pub(super) fn water_cooler(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.01, d], [0.0, h * 0.7], main);
    it.block([0.06, w - 0.06], [0.0, 0.01], [h * 0.45, h * 0.63], CharcoalPaint);
    it.cylinder([0.03, w - 0.03], [0.04, d - 0.02], [h * 0.7, h], Water);
}

pub(super) fn sink(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let (top, x, y) = (h - 0.28, [0.08, w / 2.0], [0.08, d - 0.14]);
    it.piece(storage::counter, [[0.0, w], [0.0, d], [0.0, top]], Side::Front, main);
    it.block([0.05, w - 0.05], inset(y, -0.03), [top, top + 0.006], Steel);
    it.block(x, y, [top + 0.006, top + 0.01], DarkMetal);
    bays(y, 0.08)
        .for_each(|y| it.block([w / 2.0 + 0.06, w - 0.1], inset(y, 0.025), [top, top + 0.012], Chrome));
    washroom::tap(it, (middle(x), d - 0.06), [top, h]);
}

pub(super) fn cooker(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.04, d], [0.0, h - 0.02], main);
    it.block([0.05, w - 0.05], [0.03, 0.04], [0.2, h - 0.26], Granite);
    it.block([0.05, w - 0.05], [0.0, 0.04], about(h - 0.2, 0.02), Chrome);
    for x in bays([0.03, w - 0.03], 0.28) {
        it.add(Form::Dial, about(middle(x), 0.05), [0.015, 0.04], about(h - 0.1, 0.05), DarkMetal);
        bays([0.06, d - 0.02], 0.28)
            .for_each(|y| it.pole((middle(x), middle(y)), 0.19, [h - 0.02, h], Rubber));
    }
}

pub(super) fn fridge(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.005, w - 0.005], [0.09, d], [0.0, h - 0.005], CharcoalPaint);
    for z in [[0.05, h * 0.36], [h * 0.37, h]] {
        it.block([0.0, w], [0.035, 0.09], z, main);
        it.block([0.05, 0.07], [0.0, 0.035], about(middle(z), 0.36), Chrome);
    }
}

pub(super) fn washing_machine(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.04, d], [0.0, h], main);
    it.add(Form::Dial, about(w / 2.0, 0.44), [0.01, 0.04], about(h * 0.47, 0.44), Chrome);
    it.add(Form::Dial, about(w / 2.0, 0.34), [0.0, 0.01], about(h * 0.47, 0.34), Rubber);
    it.block([w / 2.0, w - 0.04], [0.03, 0.04], [h - 0.11, h - 0.04], CharcoalPaint);
}

pub(super) fn vending_machine(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let goods = [ClayPaint, Linen, BluePaint, SagePaint];
    it.block([0.0, w], [0.03, d], [0.0, h], main);
    it.block([0.06, w - 0.24], [0.02, 0.03], [0.55, h - 0.1], CharcoalPaint);
    it.block([0.06, w - 0.24], [0.015, 0.03], [0.18, 0.38], DarkMetal);
    it.block([w - 0.18, w - 0.06], [0.015, 0.03], [1.0, 1.3], Steel);
    for (row, z) in bays([0.58, h - 0.12], 0.28).enumerate() {
        for (column, x) in bays([0.08, w - 0.26], 0.14).enumerate() {
            it.block(inset(x, 0.025), [0.0, 0.02], inset(z, 0.05), goods[(row + column) % goods.len()]);
        }
    }
}

pub(super) fn turnstiles(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let lanes = bays([0.09, w - 0.09], 1.0);
    for x in lanes.clone().map(|lane| lane[0]).chain([w - 0.09]) {
        it.block(about(x, 0.16), [0.01, d - 0.01], [0.0, h - 0.03], main);
        it.block(about(x, 0.18), [0.0, d], [h - 0.03, h - 0.005], Granite);
        it.block(about(x, 0.1), [0.06, 0.18], [h - 0.005, h], GreenEnamel);
    }
    // The wings stand open, so that the walker can pass.
    for x in lanes.flat_map(|lane| ends(inset(lane, 0.1), 0.012)) {
        it.block(x, [d / 2.0, d / 2.0 + 0.38], [0.25, h - 0.05], FrostedGlass);
    }
}

pub(super) fn luggage_cart(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.legs([0.08, w - 0.08], [0.06, d - 0.06], 0.08, 0.14, Rubber);
    it.block([0.0, w], [0.0, d], [0.14, 0.19], main);
    it.block([0.05, w - 0.05], [0.05, d - 0.05], [0.19, 0.2], RedCarpet);
    for x in ends([0.0, w], 0.035) {
        ends([0.0, d], 0.035).into_iter().for_each(|y| it.cylinder(x, y, [0.19, h - 0.02], main));
        it.add(Form::Dial, x, [0.0, d], [h - 0.035, h], main);
    }
    it.add(Form::Wheel, [0.0, w], about(d / 2.0, 0.035), [h - 0.035, h], main);
    it.cushion([0.12, w - 0.2], [0.08, d - 0.08], [0.2, 0.46], Leather);
    it.cushion([0.2, w - 0.35], [0.12, d - 0.12], [0.46, 0.66], BlueFabric);
}

pub(super) fn directory(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let face = d / 2.0 - 0.04;
    it.block([0.0, w], [0.0, d], [0.0, 0.03], Steel);
    it.block([0.02, w - 0.02], about(d / 2.0, 0.08), [0.03, h], main);
    it.block([0.08, w - 0.08], [face - 0.005, face], [h - 0.24, h - 0.12], Brass);
    for (line, z) in bays([h * 0.4, h - 0.32], 0.1).enumerate() {
        it.block([0.08, w - 0.1 - 0.08 * (line % 3) as f64], [face - 0.005, face], inset(z, 0.035), Plaster);
    }
    it.block([0.05, w - 0.05], [face - 0.02, face - 0.012], [h * 0.37, h - 0.06], Glass);
}
