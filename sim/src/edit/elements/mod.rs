//! Drawing and changing what stands on the floors: elements, wells and cars.
//!
//! Points and offsets are in the building's coordinates, whoever owns the thing that moves.

mod bank;
mod bending;
mod cars;
mod ceilings;
mod copying;
mod drawing;
mod extent;
mod fire_safety;
mod free_space;
mod furnishing;
mod moving;
mod neighbours;
mod painting;
mod parts;
mod railings;
mod removal;
mod reshaping;
mod roofs;
mod scope;
mod shaft_fitting;
mod stairs;
mod transform;
mod wells;

pub use bank::{Bank, add_bank};
pub use bending::{bend, sides};
pub use cars::{CarOptions, add_car, set_door_side};
pub(crate) use cars::{decks_for, seat_car};
pub use ceilings::add_ceiling;
pub(super) use copying::put_back;
pub use copying::{array, copy, copy_cab_style, duplicate, paste, paste_cab_style};
pub use drawing::{add_curved_hole, add_element, add_hole, add_opening, add_walls, wall_round};
pub use extent::{FloorAreas, areas, bounds, footprint};
pub(crate) use fire_safety::{
    add_firefighting_car, add_stairwell_for, floors_without_firefighting_car, floors_without_stair,
};
pub(crate) use free_space::{FreeSpace, Plot};
pub use furnishing::fit_furniture;
pub use moving::{mirror, move_by, move_with_joins, rotate};
pub use neighbours::left_behind;
pub use painting::{finish_of, paint};
pub use parts::make_editable;
pub use railings::{add_railing, add_railing_between};
pub use removal::delete;
pub use reshaping::{Grip, drag_grip, grips};
pub use roofs::{add_roof, is_roofed};
pub use scope::{Scope, floors_of, split, typical_floors};
pub(crate) use shaft_fitting::{fit_shaft_ends, needed_extent, needed_size, widen_shaft};
pub(super) use stairs::follow_with_holes;
pub(crate) use stairs::{ESCALATOR_RUN_PER_RISE, gap_of, open_above};
pub use stairs::{add_escalator, add_ramp, add_stair, fitted_stairwell};
pub use transform::move_shape;
pub use wells::{add_well, set_round};

pub(super) use drawing::require_sound;
pub(super) use roofs::{flat_roof, roof_element};
pub(super) use scope::{require_unlocked, restrict, roots};
