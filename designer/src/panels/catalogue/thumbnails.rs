//! Small pictures of furniture and components, drawn without a graphics context.

use egui::{Color32, ColorImage};
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};
use hoistway_sim::building::{Building, Colour, Level, Shape};
use hoistway_sim::geometry::Scene;
use hoistway_sim::units::Metres;

/// The same in both themes, and apart from both white enamel and dark metal.
pub(super) const BACKDROP: Colour = (158, 166, 176);
/// About twice the size that it is shown at, which smooths its edges.
const SIZE: [usize; 2] = [160, 120];
/// Walls are cut down to this height, to show what is inside them.
const WALL_HEIGHT: f32 = 0.9;

struct Triangle {
    /// To the right, up, and towards the eye.
    corners: [Vec3; 3],
    brightness: Vec3,
    colour: Vec3,
    opacity: f32,
}

pub(super) fn of(building: &Building) -> ColorImage {
    let mut triangles = triangles(building);
    triangles.sort_by_key(|triangle| triangle.opacity < 1.0);
    let corners = triangles.iter().flat_map(|triangle| triangle.corners).map(Vec3Swizzles::xy);
    let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let size = Vec2::from(SIZE.map(|side| side as f32));
    let zoom = (size * 0.86 / (high - low)).min_element() * Vec2::new(1.0, -1.0);

    let mut pixels = vec![(f32::MIN, vector(BACKDROP)); SIZE[0] * SIZE[1]];
    for triangle in triangles {
        let [a, b, c] = triangle.corners.map(|at| (at.xy() - low.midpoint(high)) * zoom + size / 2.0);
        let (area, depths) = ((b - a).perp_dot(c - a), Vec3::from(triangle.corners.map(|at| at.z)));
        let (from, to) = (a.min(b).min(c).as_usizevec2(), a.max(b).max(c).ceil().min(size).as_usizevec2());
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let [a, b, c] = [a, b, c].map(|corner| corner - Vec2::new(x as f32, y as f32) - 0.5);
            let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / area;
            let (nearest, colour) = &mut pixels[y * SIZE[0] + x];
            if weights.cmpge(Vec3::splat(-1e-4)).all() && weights.dot(depths) > *nearest {
                *nearest = weights.dot(depths);
                *colour = colour.lerp(triangle.colour * weights.dot(triangle.brightness), triangle.opacity);
            }
        }
    }
    let pixel = |(_, it): (f32, Vec3)| Color32::from_rgb(it.x as u8, it.y as u8, it.z as u8);
    ColorImage::new(SIZE, pixels.into_iter().map(pixel).collect())
}

/// Those that face an eye at the front right, looking down.
fn triangles(building: &Building) -> Vec<Triangle> {
    let (scene, mut triangles) = (Scene::of(building), Vec::new());
    let is_overhead = |shape: &Shape| matches!(shape.levels().0, Level::Ceiling(_) | Level::NextFloor(_));
    let hangs = scene.pieces().iter().all(|piece| is_overhead(&piece.element.shape));
    let pitch: f32 = if hangs {
        -105.0
    } else if building.components.is_empty() {
        -66.0
    } else {
        -40.0
    };
    let view = Mat3::from_rotation_x(pitch.to_radians()) * Mat3::from_rotation_z(-0.55);
    let light = Vec3::new(-0.35, 0.7, 0.62);
    for piece in scene.pieces().iter().filter(|piece| hangs || !is_overhead(&piece.element.shape)) {
        let place = piece.transform(Metres::ZERO);
        let top = if matches!(piece.element.shape, Shape::Wall(_)) { WALL_HEIGHT } else { f32::MAX };
        for surface in piece.variants.iter().take(1).flat_map(|variant| &variant.mesh.surfaces) {
            let (colour, opacity) = building.look_colour(surface.look);
            let glows = building.look_shine(surface.look).glow > 0.0;
            let corner = |index: u32| {
                let at = place.transform_point3(surface.positions[index as usize]);
                view * at.with_z(at.z.min(top))
            };
            let brightness = |index: u32| {
                let normal = view * place.transform_vector3(surface.normals[index as usize]);
                if glows { 1.0 } else { 0.66 + 0.45 * normal.dot(light).max(0.0) }
            };
            for indices in surface.indices.as_chunks::<3>().0 {
                let corners @ [a, b, c] = indices.map(corner);
                if (b - a).cross(c - a).z > 0.0 {
                    let brightness = indices.map(brightness).into();
                    triangles.push(Triangle {
                        corners,
                        brightness,
                        colour: vector(colour),
                        opacity: opacity as f32,
                    });
                }
            }
        }
    }
    triangles
}

fn vector((red, green, blue): Colour) -> Vec3 {
    [red, green, blue].map(f32::from).into()
}
