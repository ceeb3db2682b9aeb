//! Working buildings to start from.
