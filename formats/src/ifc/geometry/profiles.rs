//! The cross-sections that solids are swept from. Fillets are left square.

use std::f64::consts::TAU;

use glam::{DAffine3, DVec2};
use hoistway_sim::building::rectangle;
use hoistway_sim::geometry::polygon::{self, Region};

use super::curves::arc_angles;
use super::{ShapeError, ShapeReader};
use crate::ifc::step::Value;

impl ShapeReader<'_> {
    pub(super) fn profile(&self, profile: Value) -> Result<Vec<Region>, ShapeError> {
        let (profile, _nested) = (profile.resolved(), self.nest()?);
        let moved = |regions: Vec<Region>, by: DAffine3| -> Vec<_> {
            let moved = regions.iter().map(|it| it.map(|at| by.transform_point3(at.extend(0.0)).truncate()));
            moved.map(|it| region(it.outline, it.holes)).collect()
        };
        Ok(match profile.class() {
            "ARBITRARYCLOSEDPROFILEDEF" | "ARBITRARYPROFILEDEFWITHVOIDS" => {
                let holes = profile.at(3).items().map(|hole| self.ring(hole)).collect::<Result<_, _>>()?;
                vec![region(self.ring(profile.at(2))?, holes)]
            }
            "CENTERLINEPROFILEDEF" => {
                let (line, half) = (self.curve(profile.at(2))?, self.length(profile.at(3)) / 2.0);
                let strips = line.windows(2).map(|ends| {
                    let (from, to) = (ends[0].truncate(), ends[1].truncate());
                    let aside = (to - from).normalize_or_zero().perp() * half;
                    Region::of(&[from - aside, to - aside, to + aside, from + aside])
                });
                polygon::union(&strips.collect::<Vec<_>>())
            }
            "COMPOSITEPROFILEDEF" => {
                profile.at(2).items().map(|part| self.profile(part)).collect::<Result<Vec<_>, _>>()?.concat()
            }
            "DERIVEDPROFILEDEF" => moved(self.profile(profile.at(2))?, self.operator(profile.at(3))),
            "MIRROREDPROFILEDEF" => {
                moved(self.profile(profile.at(2))?, DAffine3::from_scale(glam::dvec3(-1.0, 1.0, 1.0)))
            }
            _ => {
                let section = self.standard_profile(profile)?;
                self.spend(section.corners().count() / super::CORNERS_OF_A_FACE)?;
                moved(vec![section], self.axes(profile.at(2)))
            }
        })
    }

    /// A closed curve, without its repeated first point.
    pub(super) fn ring(&self, curve: Value) -> Result<Vec<DVec2>, ShapeError> {
        let mut ring: Vec<_> = self.curve(curve)?.into_iter().map(|point| point.truncate()).collect();
        if let [first, .., last] = ring[..]
            && first.abs_diff_eq(last, 1e-6)
        {
            ring.pop();
        }
        Ok(ring)
    }

    /// One that is given by its sizes, about the middle of its box.
    fn standard_profile(&self, profile: Value) -> Result<Region, ShapeError> {
        let [a, b, c, d] = [3, 4, 5, 6].map(|at| self.length(profile.at(at)));
        let block = |width: f64, depth: f64| {
            rectangle(-DVec2::new(width, depth) / 2.0, DVec2::new(width, depth) / 2.0)
        };
        let oval = |x: f64, y: f64| -> Vec<_> {
            arc_angles(x.max(y), 0.0, TAU)
                .skip(1)
                .map(|at| DVec2::from_angle(at) * DVec2::new(x, y))
                .collect()
        };
        // Half of a symmetrical shape, and then its image.
        let doubled = |half: &[(f64, f64)], by: (f64, f64)| -> Vec<_> {
            let half = half.iter().copied().map(DVec2::from);
            let image: Vec<_> = half.clone().map(|at| at * DVec2::from(by)).collect();
            if by.0 == by.1 {
                half.chain(image).collect()
            } else {
                half.chain(image.into_iter().rev()).collect()
            }
        };
        // Steel sections state their depth first, except for the I.
        let (x, y) = (b / 2.0, a / 2.0);
        let outline = match profile.class() {
            "RECTANGLEPROFILEDEF" | "ROUNDEDRECTANGLEPROFILEDEF" => block(a, b),
            "RECTANGLEHOLLOWPROFILEDEF" => {
                return Ok(region(block(a, b), vec![block(a - 2.0 * c, b - 2.0 * c)]));
            }
            "CIRCLEPROFILEDEF" => oval(a, a),
            "CIRCLEHOLLOWPROFILEDEF" => return Ok(region(oval(a, a), vec![oval(a - b, a - b)])),
            "ELLIPSEPROFILEDEF" => oval(a, b),
            "ISHAPEPROFILEDEF" | "ASYMMETRICISHAPEPROFILEDEF" => {
                let (x, y, web) = (y, x, c / 2.0);
                doubled(&[(x, -y), (x, d - y), (web, d - y), (web, y - d), (x, y - d), (x, y)], (-1.0, 1.0))
            }
            "TSHAPEPROFILEDEF" => {
                doubled(&[(c / 2.0, -y), (c / 2.0, y - d), (x, y - d), (x, y)], (-1.0, 1.0))
            }
            "USHAPEPROFILEDEF" => doubled(&[(c - x, y - d), (x, y - d), (x, y), (-x, y)], (1.0, -1.0)),
            "CSHAPEPROFILEDEF" => doubled(
                &[(c - x, y - c), (x - c, y - c), (x - c, y - d), (x, y - d), (x, y), (-x, y)],
                (1.0, -1.0),
            ),
            "ZSHAPEPROFILEDEF" => {
                let (web, toe) = (c / 2.0, b - c / 2.0);
                doubled(&[(-web, -y), (toe, -y), (toe, d - y), (web, d - y)], (-1.0, -1.0))
            }
            "LSHAPEPROFILEDEF" => {
                let x = if b > 0.0 { x } else { y };
                [(-x, -y), (x, -y), (x, c - y), (c - x, c - y), (c - x, y), (-x, y)].map(DVec2::from).to_vec()
            }
            "TRAPEZIUMPROFILEDEF" => {
                let (x, y) = (a / 2.0, c / 2.0);
                [(-x, -y), (x, -y), (d + b - x, y), (d - x, y)].map(DVec2::from).to_vec()
            }
            class => return Err(ShapeError::unknown(class)),
        };
        Ok(region(outline, Vec::new()))
    }
}

/// Winds the rings as a [`Region`] needs.
fn region(outline: Vec<DVec2>, holes: Vec<Vec<DVec2>>) -> Region {
    let holes = holes.iter().map(|hole| Region::of(hole).outline.into_iter().rev().collect());
    Region { holes: holes.collect(), ..Region::of(&outline) }
}
