//! Quantities that cannot be mistaken for one another. Points and sizes are `glam` vectors of metres.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// Metres in one foot.
pub const FOOT: f64 = 0.3048;

/// Rounds to a millionth, so that arithmetic leaves no noise such as `3.5999999999` in a file.
pub fn tidy(value: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (value * 1e6).round() / 1e6 + 0.0
}

macro_rules! quantities {
    ($($(#[$meta:meta])* $name:ident,)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub f64);

        impl $name {
            /// None of it.
            pub const ZERO: Self = Self(0.0);

            /// The smaller of the two.
            pub fn min(self, other: Self) -> Self {
                Self(self.0.min(other.0))
            }

            /// The larger of the two.
            pub fn max(self, other: Self) -> Self {
                Self(self.0.max(other.0))
            }

            /// Its size, without a sign.
            pub fn abs(self) -> Self {
                Self(self.0.abs())
            }

            /// Rounded as [`tidy`] rounds.
            pub fn tidy(self) -> Self {
                Self(tidy(self.0))
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                self.0 += other.0;
            }
        }

        impl SubAssign for $name {
            fn sub_assign(&mut self, other: Self) {
                self.0 -= other.0;
            }
        }

        impl Neg for $name {
            type Output = Self;
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl Mul<f64> for $name {
            type Output = Self;
            fn mul(self, factor: f64) -> Self {
                Self(self.0 * factor)
            }
        }

        impl Div<f64> for $name {
            type Output = Self;
            fn div(self, divisor: f64) -> Self {
                Self(self.0 / divisor)
            }
        }

        impl Div for $name {
            type Output = f64;
            fn div(self, other: Self) -> f64 {
                self.0 / other.0
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
                Self(parts.map(|part| part.0).sum())
            }
        }
    )*};
}

quantities! {
    /// A length or a height.
    Metres,
    /// An area.
    SquareMetres,
    /// A duration, or an instant counted from the start of a run.
    Seconds,
    /// An angle in plan, anticlockwise from +X seen from above.
    Degrees,
    /// A mass.
    Kilograms,
    /// Metres per second.
    Speed,
    /// Metres per second squared.
    Acceleration,
    /// Metres per second cubed.
    Jerk,
}

impl Seconds {
    /// As `45 s`, `4 min 5 s` or `1 h 12 min`.
    pub fn in_words(self) -> String {
        match self.0.round() as u64 {
            seconds @ ..60 => format!("{seconds} s"),
            seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
            seconds => format!("{} h {} min", (seconds + 30) / 3600, (seconds + 30) / 60 % 60),
        }
    }
}

impl Degrees {
    /// The angle of a direction in plan.
    pub fn of(direction: glam::DVec2) -> Self {
        Self(direction.to_angle().to_degrees()).tidy()
    }

    /// The unit vector at this angle. Right angles come out exact.
    pub fn direction(self) -> glam::DVec2 {
        let direction = glam::DVec2::from_angle(self.0.to_radians());
        if self.0 % 90.0 == 0.0 { direction.round() } else { direction }
    }
}
