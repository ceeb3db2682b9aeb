//! Shapes derived from the building.
