//! Tests of the engine through its public interface.

mod analysis;
mod checks;
mod edits;
mod evacuation;
mod floors;
mod geometry;
mod panels;
mod shaft_planning;
mod simulation;
mod sizing;
mod visible_flaws;
mod walker;
