//! What a floor, a deck or the site holds that cannot be seen: sounds, lights, triggers and cameras.
//!
//! Points are measured from the holder: from a floor's walking surface, from the middle of a deck's floor,
//! or from the building's origin.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::ActionList;
use crate::building::{
    AssetPath, Building, CarId, FloorNumber, FloorSet, MaterialId, Reference, References, Relink, Stack,
};
use crate::units::{Degrees, Metres, tidy};

record! {
    /// The unseen things of a floor, a deck or the site.
    pub struct Effects {
        optional {
            /// Its sounds.
            sounds: Vec<PlacedSound> = Vec::new(),
            /// Where sounds echo.
            reverbs: Vec<Reverb> = Vec::new(),
            /// Its lights.
            lights: Vec<Light> = Vec::new(),
            /// Its triggers.
            triggers: Vec<Trigger> = Vec::new(),
            /// Its cameras.
            cameras: Vec<MaterialCamera> = Vec::new(),
            /// Its teleporters.
            teleporters: Vec<Teleporter> = Vec::new(),
        }
    }
}

/// What has [`Effects`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EffectHolder {
    /// The building as a whole.
    Site,
    /// A floor.
    Floor(FloorNumber),
    /// A car's deck.
    Deck(CarId, usize),
}

impl Building {
    /// The effects of the floors, the decks and the site.
    pub fn effects(&self) -> impl Iterator<Item = (EffectHolder, &Effects)> {
        let floors =
            self.floors.iter().map(|(number, floor)| (EffectHolder::Floor(number), &floor.behaviour.effects));
        let decks = self.cars.iter().flat_map(|(id, car)| {
            car.decks
                .iter()
                .enumerate()
                .map(move |(index, deck)| (EffectHolder::Deck(id, index), &deck.behaviour.effects))
        });
        floors.chain(decks).chain([(EffectHolder::Site, &self.settings.behaviour.effects)])
    }

    /// Those of one holder.
    pub fn effects_of(&self, holder: EffectHolder) -> Option<&Effects> {
        Some(match holder {
            EffectHolder::Site => &self.settings.behaviour.effects,
            EffectHolder::Floor(floor) => &self.floors.get(floor)?.behaviour.effects,
            EffectHolder::Deck(car, deck) => &self.cars.get(car)?.decks.get(deck)?.behaviour.effects,
        })
    }

    /// The cameras of the site, the floors and the decks.
    pub fn cameras(&self) -> impl Iterator<Item = &MaterialCamera> {
        self.effects().flat_map(|(_, effects)| &effects.cameras)
    }
}

record! {
    /// What a floor does, besides holding elements.
    pub struct FloorBehaviour {
        optional {
            /// A script's own word for its use, such as `Skylobby`.
            kind: String = String::new(),
            /// A script's description of it.
            description: String = String::new(),
            /// What is typed on a keypad to reach it, if that is not its label.
            keypad_number: Option<i32> = None,
            /// What an indicator shows for it, in place of its label.
            indicator: Option<MaterialId> = None,
            /// The floors that are heard from this one, and drawn even from its open air, as in an atrium.
            shown_with: FloorSet = FloorSet::default(),
            /// Its unseen things.
            effects: Effects = Effects::default(),
        }
    }
}

record! {
    /// What the building as a whole does.
    pub struct SiteBehaviour {
        optional {
            /// Named actions that no control or trigger holds. A kept script line may run them.
            actions: Vec<ActionList> = Vec::new(),
            /// Opposite corners of boxes in which Skyscraper shows whichever floor the walker is level with.
            open_areas: Vec<[FloorPoint; 2]> = Vec::new(),
            /// The unseen things that are on no floor.
            effects: Effects = Effects::default(),
        }
    }
}

/// A point whose height follows a floor. If that floor is deleted, it follows a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct FloorPoint {
    /// The floor.
    pub floor: FloorNumber,
    /// The point, with its height above that floor's walking surface.
    pub at: DVec3,
}

impl FloorPoint {
    /// A point measured from a floor.
    pub fn new(floor: FloorNumber, at: DVec3) -> Self {
        Self { floor, at }
    }

    /// Measures a point from the floor that it is on, unless there are no floors.
    pub fn of(point: DVec3, floors: &Stack) -> Option<Self> {
        let floor = floors.floor_at(Metres(point.z));
        let at = (point - DVec3::Z * floors.elevation(floor).0).map(tidy);
        floors.contains(floor).then_some(Self { floor, at })
    }

    /// The point with its absolute height.
    pub fn absolute(self, floors: &Stack) -> DVec3 {
        self.at + DVec3::Z * floors.elevation(self.floor).0
    }
}

impl References for FloorPoint {
    fn visit<'a>(&'a self, visit: &mut dyn FnMut(Reference<'a>)) {
        let Self { floor, at: _ } = self;
        floor.visit(visit);
    }

    fn relink(&mut self, links: &dyn Relink) -> bool {
        self.floor = links.nearest_floor(self.floor);
        true
    }
}

record! {
    /// A sound that comes from a point.
    pub struct PlacedSound {
        required {
            /// What actions call it.
            name: String,
            /// The recording.
            file: AssetPath,
            /// Where it comes from.
            at: DVec3,
        }
        optional {
            /// Whether it plays all the time. Otherwise it waits for an action.
            repeats: bool = true,
            /// From 0 to 1.
            volume: f64 = 1.0,
            /// Multiplies its speed.
            speed: f64 = 1.0,
            /// It is at full volume this near.
            near: Metres = Metres(0.3048),
            /// It gets no quieter beyond this.
            far: Option<Metres> = None,
            /// The strength of its Doppler shift.
            doppler: f64 = 0.0,
            /// The way that it points, if it is louder one way.
            direction: DVec3 = DVec3::ZERO,
            /// The angle round that direction in which it is at full volume.
            inner_cone: Degrees = Degrees(360.0),
            /// The angle outside which it is at `outer_volume`.
            outer_cone: Degrees = Degrees(360.0),
            /// From 0 to 1.
            outer_volume: f64 = 1.0,
        }
    }
}

record! {
    /// A sphere in which sounds echo.
    pub struct Reverb {
        required {
            /// What a script calls it.
            name: String,
            /// The kind of space that it imitates, such as `ConcertHall`.
            preset: String,
            /// Its middle.
            at: DVec3,
            /// It is at full strength this near.
            near: Metres,
            /// It is not heard beyond this.
            far: Metres,
        }
        optional {}
    }
}

choice! {
    /// How a light shines.
    #[non_exhaustive]
    pub enum LightKind {
        Point = "Point",
        Directional = "Directional",
        Spot = "Spot",
    }
}

record! {
    /// A script's light. Only a point light shines in Hoistway.
    pub struct Light {
        required {
            /// What actions call it.
            name: String,
        }
        optional {
            /// How it shines.
            kind: LightKind = LightKind::Point,
            /// How far it has been moved from where Skyscraper makes it.
            offset: DVec3 = DVec3::ZERO,
        }
    }
}

record! {
    /// A box that steps to its next position each time the walker's eye enters or leaves it.
    pub struct Trigger {
        required {
            /// What users call it.
            name: String,
            /// Opposite corners. If both heights are 0, it reaches any height.
            corners: [DVec3; 2],
            /// What each position does. It starts in the first, so the second runs on entering.
            positions: Vec<ActionList>,
        }
        optional {
            /// Plays at each step.
            sound: Option<AssetPath> = None,
        }
    }
}

record! {
    /// A camera whose picture is a material's image.
    pub struct MaterialCamera {
        required {
            /// The material that it draws on.
            material: MaterialId,
            /// Where it stands.
            at: DVec3,
        }
        optional {
            /// Skyscraper's grade of resolution, from 1 to 3.
            quality: u8 = 1,
            /// Its field of view.
            field_of_view: Degrees = Degrees(71.0),
            /// The point that it looks at. Without one, `rotation` aims it.
            looks_at: Option<DVec3> = None,
            /// Its turns in degrees about X, Y and the vertical, in Skyscraper's senses.
            rotation: DVec3 = DVec3::ZERO,
        }
    }
}

record! {
    /// A booth that sends the walker elsewhere.
    pub struct Teleporter {
        required {
            /// What a script calls it.
            name: String,
            /// Its middle in plan.
            at: DVec2,
            /// Its width and height.
            size: DVec2,
            /// The floor that it leads to.
            to_floor: FloorNumber,
            /// Where the walker's eye arrives, measured from that floor.
            to: DVec3,
        }
        optional {
            /// Plays all the time.
            idle_sound: Option<AssetPath> = None,
            /// Plays when it is used.
            sound: Option<AssetPath> = None,
        }
    }
}

record! {
    /// How a model behaves when it is pushed.
    #[derive(Copy)]
    pub struct Physics {
        optional {
            /// Whether it moves at all.
            enabled: bool = false,
            /// From 0 to 1.
            bounce: f64 = 0.0,
            /// Its coefficient of friction.
            friction: f64 = 0.0,
            /// In Skyscraper's own measure.
            mass: f64 = 0.0,
        }
    }
}
