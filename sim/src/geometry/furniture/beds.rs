//! Beds.

use super::solids::{Solids, about, bays, ends, inset, middle};
use super::{lamps, storage};
use crate::building::Stock::{BlueFabric, Brass, Linen, Plaster, Walnut};
use crate::building::{Finish, Side};

pub(super) fn bed(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.block([0.06, w - 0.06], [0.08, d - 0.08], [0.0, 0.28], Walnut);
    it.cushion([0.03, w - 0.03], [0.03, d - 0.08], [0.26, 0.54], Plaster);
    it.cushion([0.012, w - 0.012], [0.012, d - 0.7], [0.22, 0.58], Linen);
    it.cushion([0.0, w], [0.2, 0.75], [0.18, 0.595], main);
    for x in bays([0.0, w], 0.85) {
        it.cushion(x, [d - 0.09, d], [0.2, h], main);
        it.cushion(inset(x, 0.09), [d - 0.52, d - 0.11], [0.53, 0.68], Plaster);
        it.cushion(about(middle(x), 0.4), [d - 0.3, d - 0.17], [0.62, 0.88], Linen);
    }
}

/// With a table and a lamp on each side.
pub(super) fn king_bed(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.piece(bed, [[0.52, w - 0.52], [0.0, d - 0.03], [0.0, h - 0.1]], Side::Front, main);
    it.block([0.0, w], [d - 0.03, d], [0.0, h], Walnut);
    for x in ends([0.0, w], 0.48) {
        it.piece(storage::drawers, [x, [d - 0.43, d - 0.03], [0.0, 0.52]], Side::Front, Walnut);
        let lamp = [about(middle(x), 0.26), about(d - 0.22, 0.26), [0.52, 0.98]];
        it.piece(lamps::standing_lamp, lamp, Side::Front, Brass);
    }
}

pub(super) fn bunk_bed(it: &mut Solids, [w, d, h]: [f64; 3], main: Finish) {
    it.legs([0.0, w], [0.0, d], 0.06, h, main);
    for base in [0.22, h - 0.5] {
        it.block([0.01, w - 0.01], [0.01, d - 0.01], [base, base + 0.1], main);
        it.cushion([0.06, w - 0.06], [0.06, d - 0.06], [base + 0.08, base + 0.24], Plaster);
        it.cushion([0.04, w - 0.04], [0.05, d - 0.6], [base + 0.1, base + 0.27], BlueFabric);
        it.cushion([0.2, w - 0.2], [d - 0.5, d - 0.12], [base + 0.22, base + 0.34], Plaster);
    }
    it.rim([0.01, w - 0.01], [0.01, d - 0.01], [h - 0.1, h - 0.03], 0.03, main);
    bays([0.35, h - 0.5], 0.3)
        .for_each(|z| it.block([0.06, w - 0.06], [0.01, 0.05], about(middle(z), 0.04), main));
}
