//! The elements that wells and cars are given without being drawn.
