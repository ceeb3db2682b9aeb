//! Writes a building for other tools.
