//! Lamps. Their glowing parts light the room.

use glam::DVec2;

use super::solids::{Form, Solids, about};
use crate::building::Finish;
use crate::building::Stock::Lamp;

pub(super) fn panel(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.0, w], [0.0, d], [h / 4.0, h], main);
    it.block([0.02, w - 0.02], [0.02, d - 0.02], [0.0, h / 4.0], Lamp);
}

pub(super) fn ceiling_light(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.cylinder([0.0, w], [0.0, d], [h * 0.6, h], main);
    it.add(Form::Round([0.8, 1.0]), [0.02, w - 0.02], [0.02, d - 0.02], [0.0, h * 0.6], Lamp);
}

/// A longer one has a longer cord.
pub(super) fn pendant(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let globe = w.min(d).min(h * 0.7);
    it.ball([0.0, w], [0.0, d], [0.0, globe], Lamp);
    it.pole((w / 2.0, d / 2.0), 0.015, [globe, h - 0.02], main);
    it.pole((w / 2.0, d / 2.0), 0.1, [globe - 0.03, globe + 0.04], main);
    it.pole((w / 2.0, d / 2.0), 0.14, [h - 0.02, h], main);
}

pub(super) fn chandelier(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let tier = (w * 0.14).min(h / 5.0);
    for (step, share) in [(0.0, 0.36), (1.0, 0.68), (2.0, 1.0)] {
        let (x, y, base) = (about(w / 2.0, w * share), about(d / 2.0, d * share), tier * step);
        it.add(Form::Round([0.9, 0.97]), x, y, [base, base + tier * 0.75], Lamp);
        it.cylinder(x, y, [base + tier * 0.75, base + tier], main);
    }
    it.pole((w / 2.0, d / 2.0), 0.04, [3.0 * tier, h - 0.03], main);
    it.pole((w / 2.0, d / 2.0), 0.3, [h - 0.03, h], main);
}

pub(super) fn wall_lamp(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block(about(w / 2.0, w / 2.0), [d - 0.03, d], [0.0, h], main);
    it.cylinder([0.0, w], [0.0, d - 0.02], [h * 0.12, h * 0.88], Lamp);
}

pub(super) fn standing_lamp(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    let shade = h - (w * 0.75).min(h / 2.0);
    it.cylinder(about(w / 2.0, w * 0.6), about(d / 2.0, d * 0.6), [0.0, 0.025], main);
    it.pole((w / 2.0, d / 2.0), 0.03, [0.025, shade], main);
    it.add(Form::Round([1.0, 0.7]), [0.0, w], [0.0, d], [shade, h], Lamp);
}

pub(super) fn street_lamp(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.pole((w / 2.0, d / 2.0), 0.2, [0.0, 0.8], main);
    it.pole((w / 2.0, d / 2.0), 0.1, [0.8, h - 0.6], main);
    it.add(Form::Round([0.5, 0.9]), [0.0, w], [0.0, d], [h - 0.6, h - 0.15], Lamp);
    it.add(Form::Block(DVec2::splat(0.2)), [0.0, w], [0.0, d], [h - 0.15, h], main);
}
