//! The sun's position and the colours of daylight through the day.

use glam::Vec3;

use super::frame::Light;

/// The sun follows its path of late April in central Europe, with north along +Y.
const LATITUDE_DEGREES: f32 = 48.0;
const DECLINATION_DEGREES: f32 = 10.0;
/// The lights come on when the sine of the sun's elevation falls below this.
const LIGHTS_ON_BELOW: f32 = 0.02;
const ROOM_BY_DAY: Vec3 = Vec3::new(0.95, 0.95, 0.96);
const ROOM_BY_NIGHT: Vec3 = Vec3::new(0.97, 0.89, 0.75);

/// The sine of the sun's elevation, then the colours of the sun, the shade, the horizon and the zenith.
#[rustfmt::skip]
const COLOURS: [(f32, [[f32; 3]; 4]); 5] = [
    (-0.25, [[0.0, 0.0, 0.0],    [0.15, 0.17, 0.25], [0.10, 0.12, 0.20], [0.02, 0.03, 0.09]]),
    (-0.09, [[0.1, 0.03, 0.0],   [0.28, 0.29, 0.41], [0.52, 0.39, 0.43], [0.09, 0.13, 0.32]]),
    (0.02,  [[0.48, 0.2, 0.05],  [0.46, 0.44, 0.53], [0.98, 0.68, 0.48], [0.22, 0.31, 0.57]]),
    (0.2,   [[0.56, 0.38, 0.18], [0.58, 0.58, 0.66], [0.95, 0.86, 0.78], [0.24, 0.46, 0.80]]),
    (0.5,   [[0.43, 0.39, 0.30], [0.66, 0.69, 0.75], [0.87, 0.91, 0.95], [0.20, 0.50, 0.88]]),
];

/// A time of day, in hours after midnight by the sun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hour(pub f32);

impl Default for Hour {
    fn default() -> Self {
        Self(14.0)
    }
}

impl std::fmt::Display for Hour {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let minutes = (self.0 * 60.0).round() as u32;
        write!(formatter, "{}:{:02}", minutes / 60, minutes % 60)
    }
}

impl std::str::FromStr for Hour {
    type Err = &'static str;

    /// Reads `18` or `18:30`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (hours, minutes) = text.trim().split_once(':').unwrap_or((text.trim(), "0"));
        match (hours.parse::<u8>(), minutes.parse::<u8>()) {
            (Ok(hours @ ..24), Ok(minutes @ ..60)) | (Ok(hours @ 24), Ok(minutes @ 0)) => {
                Ok(Self(f32::from(hours) + f32::from(minutes) / 60.0))
            }
            _ => Err("expected a time from 0:00 to 24:00, such as 18:30"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Daylight {
    pub towards_sun: Vec3,
    pub sun: Vec3,
    shade: Vec3,
    pub horizon: Vec3,
    pub zenith: Vec3,
}

/// What decides how the eye adapts to the daylight.
#[derive(Clone, Copy)]
pub struct Exposure {
    /// From 0, well outside, to 1 in the building.
    pub indoors: f32,
    /// From 0 to 1, how far lamps replace the even light of rooms.
    pub lamplit: f32,
    /// Whether there is a shadow map with the roofs in it.
    pub has_roof_shadows: bool,
    /// Whether the building is cut open, and so must stay legible at night.
    pub is_cut_open: bool,
    /// From the eye to the building.
    pub distance: f32,
}

impl Daylight {
    pub fn at(hour: Hour) -> Self {
        let [latitude, declination, angle] =
            [LATITUDE_DEGREES, DECLINATION_DEGREES, (hour.0 - 12.0) * 15.0].map(f32::to_radians);
        let towards_meridian = declination.cos() * angle.cos();
        let towards_sun = Vec3::new(
            -declination.cos() * angle.sin(),
            latitude.cos() * declination.sin() - latitude.sin() * towards_meridian,
            latitude.sin() * declination.sin() + latitude.cos() * towards_meridian,
        );
        let next = COLOURS.partition_point(|row| row.0 < towards_sun.z).clamp(1, COLOURS.len() - 1);
        let (lower, higher) = (COLOURS[next - 1], COLOURS[next]);
        let share = ((towards_sun.z - lower.0) / (higher.0 - lower.0)).clamp(0.0, 1.0);
        let [sun, shade, horizon, zenith] =
            std::array::from_fn(|index| Vec3::from(lower.1[index]).lerp(higher.1[index].into(), share));
        Self { towards_sun, sun, shade, horizon, zenith }
    }

    pub fn light(&self, exposure: Exposure) -> Light {
        let (Exposure { indoors, lamplit, .. }, Self { horizon, zenith, .. }) = (exposure, *self);
        let haze = 130.0 + exposure.distance * 1.3;
        let light = Light { towards_sun: Vec3::Z, horizon, zenith, haze, indoors, ..Light::default() };
        if self.towards_sun.z >= LIGHTS_ON_BELOW {
            // The eye adapts to a room, which lifts its shade and tames the patches of sun.
            let dusk = 1.0 - (self.towards_sun.z / 0.5).min(1.0);
            let room = ROOM_BY_DAY.lerp(ROOM_BY_NIGHT * 0.92, dusk) * (1.0 - 0.24 * lamplit);
            let (ambient, sun) =
                (self.shade.lerp(room, indoors), self.sun * (1.0 - (0.6 - 0.35 * dusk) * indoors));
            return Light { towards_sun: self.towards_sun, sun, ambient, ..light };
        }
        let room = ROOM_BY_NIGHT * (1.0 - 0.44 * lamplit);
        if exposure.has_roof_shadows && !exposure.is_cut_open {
            Light { ambient: room, unshaded: self.shade - room, eaves: 2.5 * (1.0 - indoors), ..light }
        } else {
            Light {
                ambient: self.shade.lerp(room, if exposure.is_cut_open { 0.85 } else { indoors.max(0.2) }),
                ..light
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_rises_in_the_east_and_culminates_in_the_south() {
        let sun = |hour| Daylight::at(Hour(hour)).towards_sun;
        assert!(sun(5.0).z < 0.0 && sun(6.0).z > 0.0 && sun(6.0).x > 0.9 && sun(18.0).x < -0.9);
        let elevation = sun(12.0).z.asin().to_degrees();
        assert!((elevation - 52.0).abs() < 0.01 && sun(12.0).y < 0.0 && sun(12.0).x.abs() < 1e-6);
    }

    #[test]
    fn hours_are_read_as_on_a_clock() {
        assert_eq!(["18:30", " 7", "24:00"].map(str::parse), [18.5, 7.0, 24.0].map(|hour| Ok(Hour(hour))));
        assert!(["18.30", "24:01", "7:60", "-1", ""].iter().all(|text| text.parse::<Hour>().is_err()));
    }
}
