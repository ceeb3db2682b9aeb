//! The language as text: lines, variables, arithmetic, conditions and section tags.

pub(super) mod arguments;
pub(super) mod condition;
pub(super) mod functions;
pub(super) mod math;
pub(super) mod program;
pub(super) mod section;
pub(super) mod text;
