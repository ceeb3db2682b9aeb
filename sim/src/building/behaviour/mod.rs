//! What a building does, as opposed to what it looks like: what its controls and triggers set off, its
//! locks, sounds and signals, and what is shown from where.
//!
//! An import fills these in and a script export writes them. They name floors, cars and materials by
//! number and id, so every edit keeps them true.

mod action;
mod car;
mod effects;
mod indicator;
mod lock;
mod material;
mod standard_control;
mod visibility;

pub use action::*;
pub use car::*;
pub use effects::*;
pub use lock::*;
pub use material::*;
pub use standard_control::*;
pub use visibility::*;
