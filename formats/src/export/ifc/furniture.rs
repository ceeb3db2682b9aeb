//! Props and the catalogue's pieces as furniture.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec3, Mat4, Vec3};
use hoistway_sim::building::{AssetPath, FurnitureFamily, FurnitureKind, Placed};
use hoistway_sim::geometry::{Mesh, Variant};
use hoistway_sim::units::Metres;

use super::definitions::{Class, ProductType};
use super::project::{Body, Design, Project, THUMBNAIL_SIDE};
use super::step::{Ref, entity, list, real};
use crate::Diagnostic;
use crate::models;
use crate::pictures::locate;

/// Triangles are written once, as a representation map that each copy refers to.
#[derive(Default)]
pub(super) struct Furniture {
    models: HashMap<AssetPath, Result<(Ref, Vec3), Diagnostic>>,
    /// By the address of a mesh, which the copies of a component share.
    meshes: HashMap<*const Mesh, Option<Ref>>,
}

impl Furniture {
    /// The body of a piece from the catalogue.
    pub fn body(&mut self, project: &mut Project, variant: &Variant) -> Option<Body> {
        let item = self.meshes.entry(Arc::as_ptr(&variant.mesh)).or_insert_with(|| {
            let items = list(&project.tessellation(variant.mesh.surfaces.iter())?.items);
            let (context, step) = (project.context, &mut project.step);
            let shape = entity!(step, "IFCSHAPEREPRESENTATION({context},'Body','Tessellation',{items})");
            let map = entity!(step, "IFCREPRESENTATIONMAP({},{shape})", step.origin);
            let origin = step.point(DVec3::ZERO);
            let unmoved = entity!(step, "IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,{origin},$,$)");
            Some(entity!(step, "IFCMAPPEDITEM({map},{unmoved})"))
        });
        item.map(Body::mapped)
    }

    /// A prop whose origin is at this height in its owner's frame.
    pub fn design(
        &mut self,
        project: &mut Project,
        name: &str,
        placed: &Placed,
        height: Metres,
    ) -> Result<Design, Diagnostic> {
        if placed.scale <= 0.0 {
            return Err(Diagnostic::error("it has no size"));
        }
        let (map, centring) = self
            .models
            .entry(placed.file.clone())
            .or_insert_with(|| write_model(project, &placed.file))
            .clone()?;
        let place =
            models::placement(placed, height) * Mat4::from_translation(centring * f32::from(placed.centred));
        let (place, step) = (place.as_dmat4(), &mut project.step);
        let [x, y, z] = [place.x_axis, place.y_axis, place.z_axis]
            .map(|axis| step.direction(axis.truncate().normalize_or_zero()));
        let (origin, scale) = (step.point(place.w_axis.truncate()), real(placed.scale.max(1e-6)));
        let transform = entity!(step, "IFCCARTESIANTRANSFORMATIONOPERATOR3D({x},{y},{origin},{scale},{z})");
        let body = Body::mapped(entity!(step, "IFCMAPPEDITEM({map},{transform})"));

        let model =
            Path::new(placed.file.as_str()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let kind = ProductType {
            entity: "IFCFURNITURE",
            name: model,
            attributes: ".NOTDEFINED.,.NOTDEFINED.".into(),
        };
        Ok(Design {
            kind: Some(kind),
            ..Design::new(Class::element("IFCFURNITURE", "NOTDEFINED"), name, body)
        })
    }
}

/// A piece from the catalogue, in the class that other programs schedule it under.
pub(super) fn of_catalogue(kind: FurnitureKind, name: &str, body: Body) -> Design {
    use FurnitureKind as Kind;
    let (entity, predefined) = match kind {
        Kind::Toilet => ("IFCSANITARYTERMINAL", "TOILETPAN"),
        Kind::Urinal => ("IFCSANITARYTERMINAL", "URINAL"),
        Kind::Basin | Kind::Vanity => ("IFCSANITARYTERMINAL", "WASHHANDBASIN"),
        Kind::Bath => ("IFCSANITARYTERMINAL", "BATH"),
        Kind::Shower => ("IFCSANITARYTERMINAL", "SHOWER"),
        Kind::KitchenSink => ("IFCSANITARYTERMINAL", "SINK"),
        Kind::Tree | Kind::Conifer | Kind::Hedge => ("IFCGEOGRAPHICELEMENT", "NOTDEFINED"),
        _ if kind == Kind::StreetLamp || kind.family() == FurnitureFamily::Lighting => {
            ("IFCLIGHTFIXTURE", "NOTDEFINED")
        }
        _ => ("IFCFURNITURE", "NOTDEFINED"),
    };
    // A furniture type also says where it is assembled.
    let assembly = if entity == "IFCFURNITURE" { ".NOTDEFINED.," } else { "" };
    let kind =
        ProductType { entity, name: kind.label().into(), attributes: format!("{assembly}.{predefined}.") };
    Design { kind: Some(kind), ..Design::new(Class::element(entity, predefined), name, body) }
}

/// Also gives the model's centring.
fn write_model(project: &mut Project, file: &AssetPath) -> Result<(Ref, Vec3), Diagnostic> {
    let model = models::load(&locate(project.building, file)?, THUMBNAIL_SIDE)?;
    let (context, step) = (project.context, &mut project.step);
    let items = list(model.parts.iter().zip(model.pose(0.0)).map(|(part, pose)| {
        let item = step.triangles(part.positions.iter().map(|&at| pose.transform_point3(at)), &part.indices);
        let tint = part.colours.first().unwrap_or(&[255; 4]);
        let colour =
            std::array::from_fn(|at| (u16::from(part.picture.average[at]) * u16::from(tint[at]) / 255) as u8);
        let style = step.style("Prop", colour);
        step.apply_style(item, style);
        item
    }));
    let shape = entity!(step, "IFCSHAPEREPRESENTATION({context},'Body','Tessellation',{items})");
    Ok((entity!(step, "IFCREPRESENTATIONMAP({},{shape})", step.origin), model.centring()))
}
