//! Runs of a building under traffic, and what they show.
