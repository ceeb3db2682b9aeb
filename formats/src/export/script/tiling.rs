//! Says in a script's terms how an image lies on a facet.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{Building, Finish, Look, Mapping, Material, Repeat, Stock};
use hoistway_sim::geometry::polygon;
use hoistway_sim::units::{FOOT, Metres};

use super::facets::{Facet, Plane};
use crate::export::words::decimal;
use crate::pictures::stock_tile;

/// A shift of an image that is too small to see, in repeats of the image.
const UNNOTICED: f64 = 0.004;

/// A command's `tw, th`, and whether each is per foot rather than per face.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tiling {
    pub repeats: String,
    pub autosize: Option<[bool; 2]>,
}

impl Tiling {
    fn new(repeats: DVec2, autosize: [bool; 2]) -> Self {
        // The interpreter reads 0 as 1.
        let repeats = repeats.to_array().map(|times| {
            decimal(if times.abs() < 1e-5 { 1e-5 } else { times }, if times.abs() < 0.1 { 5 } else { 3 })
        });
        Self { repeats: repeats.join(", "), autosize: Some(autosize) }
    }

    /// The image once over the face.
    pub fn once() -> Self {
        Self::new(DVec2::ONE, [false; 2])
    }

    /// For a command that lays a finish itself, such as a flight of stairs.
    pub fn of_finish(building: &Building, finish: Finish) -> Self {
        match finish {
            Finish::Mapped(_, Mapping { across, down, .. }) => {
                let repeats = [across, down].map(|repeat| f64::from(repeat.along(Metres(FOOT))));
                Self::new(repeats.into(), per_foot(across, down))
            }
            Finish::Material(id) => Self::new(
                FOOT / building.materials.get(id).map_or(DVec2::ONE, |material| material.tile),
                [true; 2],
            ),
            // A stock texture is loaded with its size.
            _ => Self { repeats: "0, 0".into(), autosize: None },
        }
    }

    /// `None` if the image is shifted or turned, so that it has to be pinned to the corners.
    pub fn of(building: &Building, facet: &Facet) -> Option<Self> {
        let autosize = match (facet.look, facet.finish) {
            (Look::Stock(stock), _) => return Some(Self::of_finish(building, stock.into())),
            (Look::Material(id), _) if building.materials.get(id).is_some_and(is_plain) => {
                return Some(Self::once());
            }
            // An import keeps only the texture coordinates of a face that is no wall or slab.
            (_, Some(Finish::Mapped(..))) if !facet.is_level() && !facet.is_wall() => [false; 2],
            (_, Some(Finish::Mapped(_, mapping))) => per_foot(mapping.across, mapping.down),
            (_, Some(finish)) => return Some(Self::of_finish(building, finish)),
            (_, None) => [false; 2],
        };
        let corners = default_corners(facet);
        let [first, second, third] = corners.map(|corner| facet.image.at(corner));
        let strays = [(first - first.round()).abs().max_element(), second.y - first.y, third.x - second.x];
        let lengths = [corners[0].distance(corners[1]), corners[1].distance(corners[2])];
        let per = DVec2::from([0, 1].map(|axis| if autosize[axis] { lengths[axis] } else { 1.0 }));
        // Rounding a corner moves a fine pattern further than a coarse one.
        let slack = UNNOTICED + 0.001 * ((third - first).abs() / DVec2::from(lengths)).max_element();
        strays.iter().all(|stray| stray.abs() < slack).then(|| Self::new((third - first) / per, autosize))
    }
}

/// A door leaf's `tw, th`, which are never per foot. `size` is in metres.
pub(super) fn on_leaf(building: &Building, finish: Finish, size: DVec2) -> String {
    let repeats = match finish {
        Finish::Mapped(_, Mapping { across, down, .. }) => DVec2::from(
            [(across, size.x), (down, size.y)]
                .map(|(repeat, metres)| f64::from(repeat.along(Metres(metres)))),
        ),
        Finish::Material(id) => {
            size / building.materials.get(id).map_or(DVec2::ONE, |material| material.tile)
        }
        _ => size / FOOT,
    };
    Tiling::new(repeats, [false; 2]).repeats
}

/// The repeats per foot that a stock texture is loaded with.
pub(super) fn stock_rate(stock: Stock) -> String {
    decimal(FOOT / f64::from(stock_tile(stock)), 4)
}

/// Pins the image to a command's first three corners.
pub(super) fn pinned(facet: &Facet, corners: [DVec3; 3]) -> String {
    // The pins lay the image along their own plane's normal, which on a warped face is not the face's.
    let across = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    let on_face = |corner: DVec3| {
        let moved = corner - across * (facet.normal.dot(corner - corners[0]) / facet.normal.dot(across));
        if facet.is_flat() || !moved.is_finite() { corner } else { moved }
    };
    let at = |corner: DVec3| (facet.image.at(on_face(corner)) * 1000.0).round() / 1000.0;
    let pin = |index: usize| {
        let uv = at(corners[index]) - at(corners[0]).floor();
        format!("{index}, {}, {}", decimal(uv.x, 3), decimal(uv.y, 3))
    };
    format!("SetTextureMapping {}, {}, {}", pin(0), pin(1), pin(2))
}

fn is_plain(material: &Material) -> bool {
    material.image.is_none() && material.steps.is_empty() && material.animation.is_none()
}

fn per_foot(across: Repeat, down: Repeat) -> [bool; 2] {
    [across, down].map(|repeat| matches!(repeat, Repeat::PerMetre(_)))
}

/// Where the interpreter puts an image's top left, top right and bottom right unless told otherwise.
fn default_corners(facet: &Facet) -> [DVec3; 3] {
    // A warped face lies in no one plane, and the interpreter takes that of the corner which is written first.
    let first = if facet.is_flat() { 0 } else { facet.corners.len() - 1 };
    let flat = Plane::facing(facet.normal, facet.corners[first]);
    let (low, high) =
        polygon::bounds(facet.corners.iter().map(|&corner| flat.project(corner))).unwrap_or_default();
    let forwards = facet.normal[flat.axis] > 0.0;
    let (left, right) = if forwards == (flat.axis != 1) { (low.x, high.x) } else { (high.x, low.x) };

    [(left, high.y), (right, high.y), (right, low.y)].map(|corner| flat.unproject(corner.into()))
}
