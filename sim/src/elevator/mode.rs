//! The key switches that take a car out of normal service.

use crate::units::Speed;

choice! {
    /// Whom a car obeys. In every mode but the first it hands its hall calls and riders on.
    #[non_exhaustive]
    pub enum ServiceMode {
        /// Works with its group.
        Normal = "Normal",
        /// Stands with its doors shut and obeys nothing.
        OutOfService = "Out of service",
        /// Obeys its own panel alone, and waits with its doors open.
        Independent = "Independent",
        /// Creeps to the floors pressed on its panel, with its doors shut.
        Inspection = "Inspection",
        /// Goes straight to its recall floor, and waits there with its doors open.
        FireRecall = "Fire recall",
        /// Obeys its own panel alone, and opens its doors only when told to.
        Firefighter = "Firefighter operation",
    }
}

impl ServiceMode {
    /// The most that a car on inspection may do.
    pub(crate) const INSPECTION_SPEED: Speed = Speed(0.63);

    pub(crate) fn takes_car_calls(self) -> bool {
        !matches!(self, Self::OutOfService | Self::FireRecall)
    }

    pub(crate) fn opens_for_car_calls(self) -> bool {
        matches!(self, Self::Normal | Self::Independent)
    }

    pub(crate) fn waits_with_doors_open(self) -> bool {
        matches!(self, Self::Independent | Self::FireRecall | Self::Firefighter)
    }
}
