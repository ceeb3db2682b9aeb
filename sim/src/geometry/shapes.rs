//! Meshes one element in one context.

use glam::{DVec3, Vec2};

use super::builder::MeshBuilder;
use super::context::Context;
use super::facade::FacadeGeometry;
use super::mesh::{Mesh, Motion};
use super::wall::WallGeometry;
use super::{conveyor, furniture, openings, railing, roof, slab, stairs, wall};
use crate::building::{Face, Fixture, Material, MaterialId, Shape, Stock, Table};

pub(super) fn mesh(shape: &Shape, context: &Context, materials: &Table<MaterialId, Material>) -> Mesh {
    let mut builder = MeshBuilder::new(materials);
    match shape {
        Shape::Slab(plate) => slab::mesh(&mut builder, plate, context),
        Shape::Roof(cover) => roof::mesh(&mut builder, cover, context),
        Shape::Wall(panel) => {
            let geometry = WallGeometry::new(panel, context);
            wall::mesh(&mut builder, &geometry);
            openings::mesh(&mut builder, &geometry);
            if let Some(facade) = FacadeGeometry::of(&geometry) {
                facade.mesh(&mut builder);
            }
        }
        Shape::Leaf(leaf) => {
            builder.motion = Some(Motion::of_leaf(leaf));
            wall::mesh(&mut builder, &WallGeometry::new(&leaf.panel, context));
        }
        Shape::Column(prism) => slab::column(&mut builder, prism, context),
        Shape::Stair(stair) => stairs::stair(&mut builder, stair, context),
        Shape::Ramp(ramp) => stairs::ramp(&mut builder, ramp, context),
        Shape::Escalator(belt) => conveyor::mesh(&mut builder, belt, context, true, None),
        Shape::Walkway(belt) => conveyor::mesh(&mut builder, belt, context, false, None),
        Shape::Railing(rail) => {
            let line: Vec<_> = rail.line().into_iter().map(|at| at.extend(context.bottom)).collect();
            railing::mesh(&mut builder, &rail.balustrade, &line);
        }
        Shape::Furniture(piece) => return furniture::mesh(builder, piece, context.bottom),
        Shape::Fixture(plate) => fixture(&mut builder, plate, context.bottom),
        Shape::Faces(free) => {
            for face in &free.faces {
                let corners: Vec<_> =
                    face.corners.iter().map(|corner| corner + DVec3::Z * context.bottom).collect();
                builder.textured(face.finish, Face::All, &corners, &corners, &face.texture);
            }
        }
        // A component's parts are pieces of their own.
        Shape::Room(_) | Shape::Prop(_) | Shape::Reference(_) | Shape::Component(_) => {}
    }
    builder.finish()
}

fn fixture(builder: &mut MeshBuilder, fixture: &Fixture, height: f64) {
    let right = fixture.facing.direction().perp() * fixture.size.x;
    let uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
    let corners = uvs.map(|uv| {
        let from_middle = uv.as_dvec2() - 0.5;
        (fixture.at + right * from_middle.x).extend(height - fixture.size.y * from_middle.y)
    });
    let finish = fixture.looks.first().copied().unwrap_or(Stock::Steel.into());
    builder.textured(finish, Face::All, &corners, &corners, &uvs);
}
