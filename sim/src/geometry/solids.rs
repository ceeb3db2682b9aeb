//! Meshes one element in one setting.

use glam::{DVec2, DVec3, Vec2};

use super::builder::Builder;
use super::layout::{Cut, Setting};
use super::mesh::{Mesh, Motion};
use super::polygon::{self, Region};
use super::wall::Standing;
use super::{filling, stairs, wall};
use crate::building::{Column, Face, Fixture, Material, MaterialId, Shape, Slab, Stock, Table};

pub(super) fn mesh(shape: &Shape, setting: &Setting, materials: &Table<MaterialId, Material>) -> Mesh {
    let mut builder = Builder::new(materials);
    match shape {
        Shape::Slab(plate) => slab(&mut builder, plate, setting),
        Shape::Wall(panel) => {
            let standing = Standing::new(panel, setting);
            wall::mesh(&mut builder, &standing);
            filling::mesh(&mut builder, &standing);
        }
        Shape::Leaf(leaf) => {
            builder.motion = Some(Motion::Slide(leaf.travel));
            wall::mesh(&mut builder, &Standing::new(&leaf.panel, setting));
        }
        Shape::Column(prism) => column(&mut builder, prism, setting),
        Shape::Stair(stair) => stairs::stair(&mut builder, stair, setting),
        Shape::Escalator(conveyor) => stairs::conveyor(&mut builder, conveyor, setting, true),
        Shape::Walkway(conveyor) => stairs::conveyor(&mut builder, conveyor, setting, false),
        Shape::Fixture(plate) => fixture(&mut builder, plate, setting.bottom),
        Shape::Faces(free) => {
            for face in &free.faces {
                let corners: Vec<_> =
                    face.corners.iter().map(|corner| corner + DVec3::Z * setting.bottom).collect();
                builder.textured(face.finish, Face::All, &corners, &corners, &face.texture);
            }
        }
        Shape::Room(_) | Shape::Prop(_) | Shape::Reference(_) => {}
    }
    builder.finish()
}

/// What is left of a slab in plan without its holes and these cuts.
pub(super) fn slab_regions<'a>(slab: &Slab, cuts: impl Iterator<Item = &'a Cut>) -> Vec<Region> {
    let holes = slab.holes.iter().map(|hole| Region::of(hole));
    let holes: Vec<_> = holes.chain(cuts.map(|cut| Region::of(&cut.outline))).collect();
    let whole = vec![Region::of(&slab.outline)];
    if holes.is_empty() { whole } else { polygon::difference(&whole, &holes) }
}

fn slab(builder: &mut Builder, slab: &Slab, setting: &Setting) {
    let Some(&first) = slab.outline.first() else { return };
    let on_plane = |height: f64| move |at: DVec2| at.extend(height + slab.slope.dot(at - first));
    let (upper, lower) = (on_plane(setting.top), on_plane(setting.bottom));
    let ring = Region::of(&slab.outline).outline;

    let top = slab_regions(slab, setting.cuts.iter().filter(|cut| cut.top));
    builder.regions(
        &slab.faces,
        Face::Top,
        &ring.iter().copied().map(upper).collect::<Vec<_>>(),
        &top,
        upper,
    );
    let differs = setting.cuts.iter().any(|cut| cut.top != cut.bottom);
    let bottom = differs.then(|| slab_regions(slab, setting.cuts.iter().filter(|cut| cut.bottom)));
    let whole: Vec<_> = ring.iter().rev().copied().map(lower).collect();
    builder.regions(&slab.faces, Face::Bottom, &whole, bottom.as_ref().unwrap_or(&top), lower);
    if slab.thickness.0 <= 0.0 {
        return;
    }

    let side = |from, to| [lower(from), lower(to), upper(to), upper(from)];
    if slab.holes.is_empty() && setting.cuts.is_empty() {
        for (index, (from, to)) in anticlockwise_edges(&slab.outline).enumerate() {
            builder.polygon(&slab.faces, Face::Edge(index as u16), &side(from, to));
        }
        return;
    }
    for (from, to) in top.iter().flat_map(Region::rings).flat_map(|ring| polygon::edges(ring)) {
        let lies_on = |(a, b): &(DVec2, DVec2)| {
            [from, to]
                .into_iter()
                .all(|at| polygon::nearest_on_segment(*a, *b, at).distance_squared(at) < 1e-7)
        };
        if setting.cuts.iter().any(|cut| cut.lined && polygon::edges(&cut.outline).any(|edge| lies_on(&edge)))
        {
            continue;
        }
        match polygon::edges(&slab.outline).enumerate().find(|(_, edge)| lies_on(edge)) {
            Some((index, (a, b))) => {
                builder.part_of(&slab.faces, Face::Edge(index as u16), &side(a, b), &side(from, to))
            }
            None => builder.polygon(&slab.faces, Face::Reveal, &side(from, to)),
        }
    }
}

fn column(builder: &mut Builder, column: &Column, setting: &Setting) {
    let (bottom, top) = (setting.bottom.min(setting.top), setting.bottom.max(setting.top));
    let mut add = |face, corners: &mut [DVec3]| {
        builder.polygon(&column.faces, face, corners);
        corners.reverse();
        builder.polygon(&column.inside, face, corners);
    };
    for (index, (from, to)) in anticlockwise_edges(&column.outline).enumerate() {
        add(
            Face::Edge(index as u16),
            &mut [from.extend(bottom), to.extend(bottom), to.extend(top), from.extend(top)],
        );
    }
    let ring = Region::of(&column.outline).outline;
    add(Face::Top, &mut ring.iter().map(|at| at.extend(top)).collect::<Vec<_>>());
    add(Face::Bottom, &mut ring.iter().rev().map(|at| at.extend(bottom)).collect::<Vec<_>>());
}

/// An outline's sides in their own order, each running so that the inside is on its left.
fn anticlockwise_edges(outline: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    let clockwise = polygon::signed_area(outline) < 0.0;
    polygon::edges(outline).map(move |(from, to)| if clockwise { (to, from) } else { (from, to) })
}

fn fixture(builder: &mut Builder, fixture: &Fixture, height: f64) {
    let right = fixture.facing.direction().perp() * fixture.size.x;
    let uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
    let corners = uvs.map(|uv| {
        let from_middle = uv.as_dvec2() - 0.5;
        (fixture.at + right * from_middle.x).extend(height - fixture.size.y * from_middle.y)
    });
    let finish = fixture.looks.first().copied().unwrap_or(Stock::Steel.into());
    builder.textured(finish, Face::All, &corners, &corners, &uvs);
}
