//! Hoistway's own RON files.
