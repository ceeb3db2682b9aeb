//! The script buildings of the Skyscraper simulator.

pub mod export;
