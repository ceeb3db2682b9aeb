//! Sound, placed in space.
