//! Compares two buildings by their triangles, which shares no code with the proof of an update.

use std::collections::BTreeMap;

use hoistway_sim::building::{Building, Look, Object};
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::{DVec3, DVec4};

/// The first moments and the area of each material, and their sizes without their signs.
fn moments(building: &Building) -> BTreeMap<String, [DVec4; 2]> {
    let (scene, mut sums) = (Scene::of(building), BTreeMap::<Option<Look>, [DVec4; 2]>::new());
    for piece in scene.pieces().iter().filter(|piece| matches!(piece.object, Object::Element(_))) {
        for instance in piece.instances(building) {
            for surface in &instance.variant.mesh.surfaces {
                // A landing's sign finds its picture by the floor, but a face written in its place names it.
                let look = Some(surface.look).filter(|_| piece.element.name != "Sign");
                let sum = sums.entry(look).or_default();
                for triangle in surface.indices.as_chunks::<3>().0 {
                    let [a, b, c] = triangle.map(|index| surface.positions[index as usize].as_dvec3());
                    let middle = (a + b + c) / 3.0;
                    let middle =
                        DVec3::from((piece.frame.to_world(middle.truncate()), middle.z + instance.height.0));
                    let moment = middle.extend(1.0) * (b - a).cross(c - a).length() / 2.0;
                    *sum = [sum[0] + moment, sum[1] + moment.abs()];
                }
            }
        }
    }
    let mut named = BTreeMap::<String, [DVec4; 2]>::new();
    for (look, sum) in sums {
        // An export respells a name that would be read as a subtraction.
        let name = look.map_or("Signs".into(), |look| building.look_name(look).to_string());
        let name = name.trim_start_matches("Hoistway").replace(' ', "").replace('-', "_");
        let known = named.entry(name.to_lowercase()).or_default();
        *known = [known[0] + sum[0], known[1] + sum[1]];
    }
    named
}

pub(super) fn compare(wanted: &Building, made: &Building) -> Result<(), String> {
    compare_within(wanted, made, 1e-5)
}

pub(crate) fn compare_within(wanted: &Building, made: &Building, share: f64) -> Result<(), String> {
    let (wanted, made) = (moments(wanted), moments(made));
    for name in wanted.keys().chain(made.keys()) {
        let [[one, size], [other, _]] =
            [&wanted, &made].map(|sums| sums.get(name).copied().unwrap_or_default());
        if (one - other).abs().cmpgt(0.02 + size * share).any() {
            return Err(format!("{name} has the moments {other}, not {one}"));
        }
    }
    Ok(())
}
