//! Cupboards, drawers and shelves.

use super::solids::{Form, Solids, Span, about, bays, ends, inset, middle};
use crate::building::Stock::{
    BluePaint, Brass, CharcoalPaint, ClayPaint, DarkMetal, Granite, Leather, Linen, SagePaint, Steel,
};
use crate::building::{Finish, Side};

/// A carcass with a grid of fronts, each about this wide and high. Wide ones are drawers.
fn cabinet(it: &mut Solids, [x, y, z]: [Span; 3], [width, height]: [f64; 2], main: Finish) {
    let (handle, front) = ([y[0], y[0] + 0.02], [y[0] + 0.02, y[0] + 0.04]);
    it.block(x, [front[1] + 0.005, y[1]], z, main);
    it.block(inset(x, 0.01), [front[1], front[1] + 0.005], inset(z, 0.01), CharcoalPaint);
    for (index, x) in bays(x, width).enumerate() {
        for z in bays(z, height) {
            it.block(inset(x, 0.004), front, inset(z, 0.004), main);
            if width > height {
                it.block(about(middle(x), 0.12), handle, about(middle(z), 0.015), Steel);
            } else {
                let edge = if index % 2 == 0 { x[1] - 0.05 } else { x[0] + 0.05 };
                it.block(about(edge, 0.015), handle, about(middle(z), 0.16), Steel);
            }
        }
    }
}

pub(super) fn drawers(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.02, w - 0.02], [0.06, d], [0.0, 0.05], CharcoalPaint);
    cabinet(it, [[0.0, w], [0.0, d], [0.05, h]], [0.9, 0.27], main);
}

pub(super) fn cupboards(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    cabinet(it, [[0.0, w], [0.0, d], [0.0, h]], [0.55, 2.4], main);
}

pub(super) fn lockers(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.06, d], [0.0, 0.1], CharcoalPaint);
    cabinet(it, [[0.0, w], [0.0, d], [0.1, h]], [0.3, 0.85], main);
}

pub(super) fn mailboxes(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    cabinet(it, [[0.0, w], [0.0, d], [0.0, h]], [0.3, 0.22], main);
}

pub(super) fn sideboard(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.legs([0.06, w - 0.06], [0.07, d - 0.03], 0.03, 0.18, Brass);
    cabinet(it, [[0.0, w], [0.0, d], [0.18, h]], [0.42, 1.0], main);
}

pub(super) fn counter(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.08, d], [0.0, 0.1], CharcoalPaint);
    cabinet(it, [[0.0, w], [0.0, d], [0.1, h - 0.04]], [0.6, 1.0], main);
    it.block([0.0, w], [0.0, d], [h - 0.04, h], Granite);
}

pub(super) fn minibar(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.piece(counter, [[0.0, w], [0.0, d], [0.0, h - 0.2]], Side::Front, main);
    it.add(Form::Round([1.0, 0.7]), [0.08, 0.24], [d - 0.26, d - 0.1], [h - 0.2, h], Steel);
    ends([w - 0.26, w - 0.06], 0.08)
        .into_iter()
        .for_each(|x| it.cylinder(x, [0.14, 0.22], [h - 0.2, h - 0.12], Linen));
}

pub(super) fn bookcase(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let covers = [BluePaint, Linen, ClayPaint, SagePaint, Leather];
    it.block([0.0, w], [d - 0.015, d], [0.0, h - 0.025], main);
    it.block([0.0, w], [0.0, d], [h - 0.025, h], main);
    for (bay, x) in bays([0.0, w], 0.9).enumerate() {
        ends(x, 0.02).into_iter().for_each(|x| it.block(x, [0.0, d - 0.015], [0.0, h - 0.025], main));
        for (shelf, z) in bays([0.04, h], 0.39).enumerate() {
            it.block(inset(x, 0.02), [0.0, d - 0.015], [z[0], z[0] + 0.025], main);
            for (run, x) in bays(inset(x, 0.03), 0.2).enumerate() {
                let pick = bay + 2 * shelf + 3 * run;
                if let Some(&cover) = covers.get(pick % 7) {
                    it.block(
                        x,
                        [0.05, d - 0.03],
                        [z[0] + 0.025, z[0] + 0.2 + 0.03 * (pick % 3) as f64],
                        cover,
                    );
                }
            }
        }
    }
}

pub(super) fn luggage_rack(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.legs([0.0, w], [0.0, d], 0.04, h - 0.26, main);
    it.block([0.0, w], [0.0, d], [h - 0.26, h - 0.22], main);
    it.cushion([0.07, w - 0.07], [0.04, d - 0.04], [h - 0.22, h], Leather);
    it.block(about(w / 2.0, 0.14), [0.02, 0.05], about(h - 0.11, 0.02), DarkMetal);
}
