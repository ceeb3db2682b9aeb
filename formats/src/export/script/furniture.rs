//! Chooses the furniture that a script has room for.

use std::collections::BTreeSet;
use std::sync::Arc;

use hoistway_sim::building::Shape;
use hoistway_sim::geometry::{Piece, Scene, Variant};

use super::writer::Writer;

/// A script has no copies, so each face on each floor is an object of its own.
const MOST_TRIANGLES: usize = 30_000;

/// The indices of the pieces that are left out, each with a warning. What repeats on fewest floors is kept first.
pub(super) fn left_out(writer: &mut Writer, scene: &Scene) -> BTreeSet<usize> {
    let floors = |piece: &Piece| piece.element.on.floors().len();
    let triangles = |variant: &Variant| {
        let own: usize = variant.mesh.surfaces.iter().map(|surface| surface.indices.len() / 3).sum();
        own * variant.floors.len().max(1)
    };
    let is_furniture = |(_, piece): &(usize, &Arc<Piece>)| matches!(piece.element.shape, Shape::Furniture(_));
    let mut pieces: Vec<_> = scene.pieces().iter().enumerate().filter(is_furniture).collect();
    pieces.sort_by_key(|(_, piece)| floors(piece));
    let (mut total, mut left_out) = (0, BTreeSet::new());
    for (index, piece) in pieces {
        total += piece.variants.iter().map(triangles).sum::<usize>();
        if total > MOST_TRIANGLES {
            left_out.insert(index);
            let why = format!(
                "furniture is left out, because a script takes only {MOST_TRIANGLES} triangles of it"
            );
            writer.notes.warn_about(piece.object, why);
        }
    }
    left_out
}
