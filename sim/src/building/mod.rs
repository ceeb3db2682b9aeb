//! The building: one plain, serialisable value that is cheap to clone.
//!
//! Floors are referred to by number and everything else by a typed id. A clone shares its parts
//! with the original until one of them is changed, which is how a [`Patch`] and every cache tell
//! what an edit touched.

pub mod behaviour;
mod car;
mod derived;
mod door_set;
mod element;
mod finish;
mod fixture;
mod floor;
mod floor_set;
mod frame;
mod group;
mod ids;
mod kept;
mod label_pictures;
mod level;
mod material;
mod panel;
mod patch;
mod references;
mod settings;
mod shaft_space;
mod shapes;
mod size;
mod standard_car;
mod table;
mod validate;
mod wall;
mod well;
mod whole;

pub use car::*;
pub use derived::Part;
pub(crate) use derived::{Doorways, standard_name};
pub use door_set::*;
pub use element::*;
pub use finish::*;
pub use fixture::*;
pub use floor::*;
pub use floor_set::*;
pub use frame::*;
pub use group::*;
pub use ids::*;
pub use kept::*;
pub(crate) use label_pictures::{LabelPictures, Series};
pub use level::*;
pub use material::*;
pub use panel::*;
pub use patch::*;
pub(crate) use references::{Reference, References, Relink, Renumbered};
pub use settings::*;
pub(crate) use shaft_space::PERSON;
pub use shaft_space::ShaftSpace;
pub use shapes::*;
pub use size::limits;
pub use standard_car::*;
pub use table::*;
pub use validate::*;
pub use wall::*;
pub use well::*;
pub use whole::*;
