//! Hangings, rugs, plants and ornaments.

use super::solids::{Form, Solids, about, bays, ends, inset, middle};
use super::{seats, street};
use crate::building::Stock::{
    BeigeCarpet, Brass, CharcoalPaint, ClayPaint, DarkMetal, Foliage, FrostedGlass, Leather, Linen, Mirror,
    Plaster, SagePaint, Steel, Walnut, Water,
};
use crate::building::{Finish, Side};

pub(super) fn whiteboard(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [d - 0.02, d], [0.0, h], Steel);
    it.block([0.02, w - 0.02], [d - 0.025, d - 0.02], [0.02, h - 0.02], main);
    it.block([0.2, w - 0.2], [0.0, d - 0.02], [0.0, 0.015], Steel);
}

pub(super) fn screen(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    bays([0.0, w], 0.8).for_each(|x| it.cushion(x, about(d / 2.0, 0.06), [0.03, h], main));
    ends([0.1, w - 0.1], 0.04).into_iter().for_each(|x| it.block(x, [0.0, d], [0.0, 0.04], DarkMetal));
}

pub(super) fn mirror(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.006, d], [0.0, h], main);
    it.block([0.03, w - 0.03], [0.0, 0.006], [0.03, h - 0.03], Mirror);
}

/// Hills and a low sun, under a sky of the main finish.
pub(super) fn painting(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let (x, z) = ([0.09, w - 0.09], [0.09, h - 0.09]);
    it.block([0.0, w], [0.02, d], [0.0, h], Walnut);
    it.block([0.025, w - 0.025], [0.015, 0.02], [0.025, h - 0.025], Plaster);
    it.block(x, [0.01, 0.015], z, main);
    it.add(Form::Dial, about(w * 0.66, h * 0.26), [0.005, 0.01], about(h * 0.56, h * 0.26), ClayPaint);
    it.add(Form::Block([0.1, 1.0].into()), [x[0], w * 0.7], [0.004, 0.01], [h * 0.3, h * 0.62], SagePaint);
    it.block(x, [0.0, 0.01], [z[0], h * 0.34], Linen);
}

pub(super) fn rug(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    for (step, margin, finish) in [(1.0, 0.0, main), (2.0, 0.14, BeigeCarpet.into()), (3.0, 0.22, main)] {
        it.block(inset([0.0, w], margin), inset([0.0, d], margin), [0.0, h * (0.4 + step / 5.0)], finish);
    }
}

/// Drawn back to each side.
pub(super) fn curtains(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], about(d / 2.0, 0.03), [h - 0.03, h], Brass);
    for fold in ends([0.0, w], 0.45).into_iter().flat_map(|x| bays(x, 0.11)) {
        it.cylinder(fold, [0.0, d], [0.0, h - 0.03], main);
    }
}

pub(super) fn potted_plant(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let (x, y, rim) = (about(w / 2.0, w * 0.55), about(d / 2.0, d * 0.55), h * 0.27);
    it.add(Form::Round([0.7, 1.0]), x, y, [0.0, rim], main);
    it.cylinder(inset(x, 0.03), inset(y, 0.03), [rim, rim + 0.005], CharcoalPaint);
    it.pole((w / 2.0, d / 2.0), 0.04, [rim, h * 0.6], Walnut);
    it.piece(street::crown, [[0.0, w], [0.0, d], [h * 0.42, h]], Side::Front, Foliage);
}

pub(super) fn planter(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.rim([0.0, w], [0.0, d], [0.0, h * 0.55], 0.05, main);
    it.block([0.05, w - 0.05], [0.05, d - 0.05], [0.0, h * 0.5], CharcoalPaint);
    for (index, x) in bays([0.08, w - 0.08], 0.36).enumerate() {
        it.ball(
            inset(x, -0.07),
            [0.04, d - 0.04],
            [h * 0.42, h * (1.0 - 0.07 * (index * 2 % 3) as f64)],
            Foliage,
        );
    }
}

pub(super) fn piano(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let (case, waist) = ([h * 0.64, h * 0.95], d * 0.58);
    it.piece(seats::bench, [about(w / 2.0, 0.7), [0.0, 0.36], [0.0, 0.48]], Side::Rear, Leather);
    it.block([0.0, w], [0.5, 0.7], [case[0], h * 0.73], main);
    it.block([0.07, w - 0.07], [0.51, 0.7], [h * 0.73, h * 0.745], Plaster);
    bays([0.1, w - 0.1], 0.11)
        .for_each(|x| it.block(inset(x, 0.03), [0.6, 0.7], [h * 0.745, h * 0.76], CharcoalPaint));
    it.block([0.0, w], [0.7, waist], case, main);
    it.block([0.0, w * 0.62], [waist, d - 0.45], case, main);
    it.cylinder([0.0, w * 0.62], [d - 0.9, d], [case[0], case[1] - 0.002], main);
    it.cylinder([w * 0.24, w], about(waist, 0.8), [case[0], case[1] - 0.002], main);
    it.block(about(w / 2.0, 0.6), [0.78, 0.8], [case[1], h], main);
    for at in [(0.1, 0.75), (w - 0.1, 0.75), (w * 0.3, d - 0.25)] {
        it.pole(at, 0.1, [0.0, case[0]], main);
    }
}

pub(super) fn fountain(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    for (share, taper, z) in [(1.0, 1.0, [0.0, h * 0.28]), (0.42, 0.25, [h * 0.5, h * 0.64])] {
        let (x, y) = (about(w / 2.0, w * share), about(d / 2.0, d * share));
        it.add(Form::Round([taper, 1.0]), x, y, z, main);
        it.cylinder(inset(x, 0.2 * share), inset(y, 0.2 * share), [z[1], z[1] + 0.01], Water);
    }
    it.pole((w / 2.0, d / 2.0), w * 0.1, [h * 0.28, h * 0.51], main);
    let jet = about(middle([0.0, w]), w * 0.07);
    it.add(Form::Round([0.25, 1.0]), jet, about(d / 2.0, w * 0.07), [h * 0.64, h * 0.92], FrostedGlass);
    it.ball(inset(jet, -0.04), about(d / 2.0, w * 0.07 + 0.08), [h * 0.86, h], FrostedGlass);
}
