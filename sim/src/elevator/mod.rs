//! How cars and their doors move.
