//! Shapes derived from the building: meshes for 3D and outlines for plans.
//!
//! ```
//! use hoistway_sim::building::*;
//! use hoistway_sim::geometry::Scene;
//! use hoistway_sim::glam::DVec2;
//!
//! let mut building = Building::default();
//! let slab = Slab::new(rectangle(DVec2::ZERO, DVec2::new(10.0, 5.0)));
//! building.elements.add(Element::new(Placement::Fixed, Shape::Slab(slab)));
//!
//! // Two faces of 50 m², and 30 m of edge 0.3 m deep.
//! assert!((Scene::of(&building).surface_area().0 - 109.0).abs() < 1e-6);
//! ```

mod builder;
mod component_meshes;
mod context;
mod conveyor;
mod facade;
mod furniture;
mod junctions;
mod mesh;
mod mesher;
mod openings;
mod plan;
mod railing;
mod roof;
mod scene;
mod shapes;
mod slab;
mod stairs;
mod symbol;
mod wall;

pub use mesh::{Mesh, Motion, Surface};
pub use mesher::Mesher;
pub use plan::{Outline, OutlineKind, Plan};
pub use scene::{Instance, Piece, Scene, Variant};
pub use symbol::Symbol;

/// Polygons in a plane. A polygon is its corners, in either winding, with the first not repeated.
pub mod polygon {
    pub use crate::polygon::*;
}
