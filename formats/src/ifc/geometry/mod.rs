//! Turns IFC's many kinds of shape into meshes.

mod axes;
mod boolean;
mod curves;
mod mesh;
mod profiles;
mod solids;
mod surfaces;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt;

pub(super) use self::boolean::subtract;
pub(super) use self::mesh::{Bounds, Facet, Mesh};
use super::step::{EntityId, Value};
use super::units::Units;

/// Of shapes in shapes, and of placements in placements.
const DEEPEST_NESTING: u32 = 64;
/// The points and facets of one thing, and of the whole model.
const MOST_IN_ONE: usize = 4_000_000;
pub(super) const MOST_IN_ALL: usize = 40_000_000;
/// A long face counts once more for each this many corners, since a file can repeat it by reference.
const CORNERS_OF_A_FACE: usize = 8;
/// Further than any map's coordinates reach, in metres.
const FURTHEST: f64 = 1e8;

/// Why a shape cannot be made.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum ShapeError {
    Unsupported(String),
    Broken,
    /// It has only lines, or a box.
    NoFaces,
    TooDeep,
    TooLarge,
    TooFar,
}

impl ShapeError {
    fn unknown(class: &str) -> Self {
        if class.is_empty() { Self::Broken } else { Self::Unsupported(class.to_owned()) }
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported(class) => write!(formatter, "its shape uses IFC{class}, which cannot be read"),
            Self::Broken => write!(formatter, "its shape refers to something that is not in the file"),
            Self::NoFaces => write!(formatter, "its shape has no faces"),
            Self::TooDeep => {
                write!(formatter, "its shape holds itself, or is nested over {DEEPEST_NESTING} deep")
            }
            Self::TooLarge => write!(formatter, "its shape has over {MOST_IN_ONE} points and faces"),
            Self::TooFar => write!(formatter, "it is over {} km from the origin", FURTHEST / 1e3),
        }
    }
}

pub(super) struct ShapeReader<'a> {
    units: Units,
    /// The surface style of each representation item that has one.
    styles: &'a HashMap<EntityId, EntityId>,
    /// The representation maps that have been read.
    maps: RefCell<HashMap<EntityId, Result<Mesh, ShapeError>>>,
    depth: Cell<u32>,
    spent_on_this: Cell<usize>,
    spent: Cell<usize>,
}

/// Counts as one level of nesting until it is dropped.
struct Nested<'a>(&'a Cell<u32>);

impl Drop for Nested<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

impl<'a> ShapeReader<'a> {
    pub fn new(units: Units, styles: &'a HashMap<EntityId, EntityId>) -> Self {
        let (depth, spent_on_this, spent) = Default::default();
        Self { units, styles, maps: RefCell::default(), depth, spent_on_this, spent }
    }

    /// Whether the model has used up [`MOST_IN_ALL`].
    pub fn is_exhausted(&self) -> bool {
        self.spent.get() > MOST_IN_ALL
    }

    /// A product's body in the world's coordinates. It is empty if the product has none.
    pub fn body(&self, product: Value) -> Result<Mesh, ShapeError> {
        Ok(Mesh { facets: self.solids(product)?.into_iter().flat_map(|solid| solid.facets).collect() })
    }

    /// The same, with each item apart, as they may overlap.
    pub fn solids(&self, product: Value) -> Result<Vec<Mesh>, ShapeError> {
        self.spent_on_this.set(0);
        let bodies = product.at(6).at(2).items().map(Value::resolved).filter_map(|it| Some((rank(it)?, it)));
        let (mut bodies, mut solids): (Vec<_>, Vec<Mesh>) = (bodies.collect(), Vec::new());
        // Of several alike, the last is the latest. Some are only lines.
        bodies.sort_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        while let Some((_, body)) =
            bodies.pop().filter(|_| solids.iter().all(|solid| solid.facets.is_empty()))
        {
            let placement = self.placement(product.at(5))?;
            let items = body.at(3).items().map(|item| Ok(self.item(item)?.transformed(placement)));
            solids = items.collect::<Result<_, _>>()?;
        }
        let is_near = solids
            .iter()
            .flat_map(Mesh::corners)
            .all(|corner| corner.abs().cmplt(glam::DVec3::splat(FURTHEST)).all());
        if is_near { Ok(solids) } else { Err(ShapeError::TooFar) }
    }

    fn representation(&self, representation: Value) -> Result<Mesh, ShapeError> {
        let mut mesh = Mesh::default();
        for item in representation.at(3).items() {
            mesh.facets.extend(self.item(item)?.facets);
        }
        Ok(mesh)
    }

    fn item(&self, reference: Value) -> Result<Mesh, ShapeError> {
        let (item, _nested) = (reference.resolved(), self.nest()?);
        let mut mesh = match item.class() {
            "EXTRUDEDAREASOLID" | "EXTRUDEDAREASOLIDTAPERED" => self.extrusion(item)?,
            "REVOLVEDAREASOLID" => self.revolution(item)?,
            "SWEPTDISKSOLID" | "SWEPTDISKSOLIDPOLYGONAL" => self.swept_disk(item)?,
            "SURFACECURVESWEPTAREASOLID" | "FIXEDREFERENCESWEPTAREASOLID" => self.swept_area(item)?,
            "BLOCK" | "RIGHTCIRCULARCYLINDER" => self.primitive(item),
            "BOOLEANRESULT" | "BOOLEANCLIPPINGRESULT" => self.boolean(item)?,
            "CSGSOLID" => self.item(item.at(0))?,
            "FACETEDBREP" | "FACETEDBREPWITHVOIDS" | "ADVANCEDBREP" | "ADVANCEDBREPWITHVOIDS" => {
                self.shells([item.at(0)].into_iter())?
            }
            "SHELLBASEDSURFACEMODEL" | "FACEBASEDSURFACEMODEL" => self.shells(item.at(0).items())?,
            "TRIANGULATEDFACESET" | "TRIANGULATEDIRREGULARNETWORK" | "POLYGONALFACESET" => {
                self.face_set(item)?
            }
            "MAPPEDITEM" => self.map(item.at(0))?.transformed(self.operator(item.at(1))),
            // Lines and points have no faces.
            "POLYLINE" | "INDEXEDPOLYCURVE" | "TRIMMEDCURVE" | "COMPOSITECURVE" | "CIRCLE"
            | "GEOMETRICSET" | "GEOMETRICCURVESET" | "CARTESIANPOINT" | "BOUNDINGBOX" => Mesh::default(),
            class => return Err(ShapeError::unknown(class)),
        };
        let faces: usize = mesh.facets.iter().map(|it| 1 + it.corners.len() / CORNERS_OF_A_FACE).sum();
        self.spend(1 + faces)?;
        mesh.paint(reference.id().and_then(|id| self.styles.get(&id).copied()));
        Ok(mesh)
    }

    fn map(&self, map: Value) -> Result<Mesh, ShapeError> {
        let id = map.id().ok_or(ShapeError::Broken)?;
        if let Some(known) = self.maps.borrow().get(&id) {
            return known.clone();
        }
        let mesh = self.representation(map.at(1)).map(|mesh| mesh.transformed(self.axes(map.at(0))));
        self.maps.borrow_mut().insert(id, mesh.clone());
        mesh
    }

    fn nest(&self) -> Result<Nested<'_>, ShapeError> {
        if self.depth.get() >= DEEPEST_NESTING {
            return Err(ShapeError::TooDeep);
        }
        self.spend(1)?;
        self.depth.set(self.depth.get() + 1);
        Ok(Nested(&self.depth))
    }

    fn spend(&self, amount: usize) -> Result<(), ShapeError> {
        self.spent.set(self.spent.get() + amount);
        self.spent_on_this.set(self.spent_on_this.get() + amount);
        if self.spent_on_this.get() > MOST_IN_ONE { Err(ShapeError::TooLarge) } else { Ok(()) }
    }
}

/// How well a representation serves as the body, lowest best. Outlines, axes and clearances do not.
fn rank(representation: Value) -> Option<u8> {
    let is_for_plans = representation.at(0).at(1).text().eq_ignore_ascii_case("plan");
    let rank = match representation.at(1).text().to_lowercase().as_str() {
        "body" => 0,
        "facetation" | "body-fallback" | "mesh" => 1,
        "" | "reference" | "surface" => 2,
        _ => return None,
    };
    Some(rank + 3 * u8::from(is_for_plans))
}
