//! The sizes of car that makers offer.

use glam::DVec2;

use super::car::Car;
use crate::units::{Kilograms, Metres};

/// A common size of car.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StandardCar {
    /// Its rated load.
    pub load: Kilograms,
    /// The people who really fit, which is well below the load divided by 75 kg.
    pub capacity: u32,
    /// The cab's inside: along its door, and from door to back.
    pub size: DVec2,
    /// Its door's clear width.
    pub door_width: Metres,
}

impl StandardCar {
    /// The sizes from 630 to 2500 kg, smallest first.
    pub const ALL: &[Self] = &[
        Self::of(630.0, 6, 1.1, 1.4, 0.8),
        Self::of(800.0, 8, 1.35, 1.4, 0.9),
        Self::of(1000.0, 10, 1.6, 1.4, 1.0),
        Self::of(1275.0, 13, 2.0, 1.4, 1.1),
        Self::of(1600.0, 16, 2.1, 1.6, 1.1),
        Self::of(2000.0, 20, 2.35, 1.7, 1.2),
        Self::of(2500.0, 23, 2.35, 2.1, 1.2),
    ];

    const fn of(load: f64, capacity: u32, width: f64, depth: f64, door: f64) -> Self {
        Self { load: Kilograms(load), capacity, size: DVec2::new(width, depth), door_width: Metres(door) }
    }

    /// The smallest that holds this many people, or else the largest.
    pub fn holding(people: u32) -> &'static Self {
        Self::ALL.iter().find(|size| size.capacity >= people).unwrap_or(&Self::ALL[Self::ALL.len() - 1])
    }

    /// The clear width and depth of shaft that one such car needs, with its counterweight behind it.
    pub fn shaft_size(&self) -> DVec2 {
        Car::shaft_size_for(self.size)
    }
}
