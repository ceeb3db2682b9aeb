//! Writes a building as a script.
