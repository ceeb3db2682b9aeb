//! Finds and draws the images of materials.
