//! Edits to elements, wells and cars.
