//! The kinds of element that need no file of their own.

use glam::{DVec2, DVec3, Vec2};

use super::behaviour::{KeyId, Physics};
use super::contour::Curves;
use super::finish::{Face, Faces, Finish, Stock};
use super::floor::{Occupancy, Use};
use super::ids::WellId;
use super::level::Level;
use super::material::AssetPath;
use super::wall::Wall;
use crate::units::{Degrees, Metres, Speed};

record! {
    /// A floor plate, ceiling or piece of ground. The wells that pass through the
    /// building's own slabs cut them.
    pub struct Slab {
        required {
            /// Its corners, in either winding.
            outline: Vec<DVec2>,
        }
        optional {
            /// The sides of its outline that are arcs.
            curves: Curves = Curves::default(),
            /// Holes other than those that wells make.
            holes: Vec<Vec<DVec2>> = Vec::new(),
            /// The arcs of each hole in turn. Holes beyond the end of this list have none.
            hole_curves: Vec<Curves> = Vec::new(),
            /// Its upper face, at the first corner.
            top: Level = Level::FLOOR,
            /// Hangs below the upper face.
            thickness: Metres = Metres(0.3),
            /// Its rise for each metre along X and along Y.
            slope: DVec2 = DVec2::ZERO,
            /// Uses `Top`, `Bottom`, `Edge` and `Reveal`.
            faces: Faces = Faces::all(Stock::Concrete),
            /// Wells that leave it whole.
            uncut_by: Vec<WellId> = Vec::new(),
        }
    }
}

record! {
    /// An upright prism.
    pub struct Column {
        required {
            /// Its corners, in either winding.
            outline: Vec<DVec2>,
        }
        optional {
            /// The sides of its outline that are arcs.
            curves: Curves = Curves::default(),
            /// Its foot.
            bottom: Level = Level::FLOOR,
            /// Its head.
            top: Level = Level::CEILING,
            /// Uses `Top`, `Bottom` and `Edge`.
            faces: Faces = Faces::all(Stock::Concrete),
            /// The same faces seen from within, which only a hollow one has.
            inside: Faces = Faces::default(),
        }
    }
}

record! {
    /// An escalator or a moving walkway.
    pub struct Conveyor {
        required {
            /// The middle of its lower end.
            start: DVec2,
            /// The middle of its upper end.
            end: DVec2,
            /// Its height at the end: the next floor for an escalator, this one for a walkway.
            top: Level,
        }
        optional {
            /// Its height at the start.
            bottom: Level = Level::FLOOR,
            /// The width of a step.
            width: Metres = Metres(1.0),
            /// Positive from start to end, negative the other way, 0 when stopped.
            speed: Speed = Speed(0.5),
            /// Uses `Top` for treads, `Reveal` for risers, and `Left` and `Right` for balustrades.
            faces: Faces = Faces::all(Stock::DarkMetal).with(Face::Left, Stock::Glass).with(Face::Right, Stock::Glass),
            /// Plays while it runs.
            sound: Option<AssetPath> = None,
        }
    }
}

record! {
    /// A named area where people belong. The element's name is the room's.
    pub struct Room {
        required {
            /// Its corners, in either winding.
            outline: Vec<DVec2>,
        }
        optional {
            /// The sides of its outline that are arcs.
            curves: Curves = Curves::default(),
            /// What it is for.
            usage: Use = Use::Office,
            /// On each of its floors.
            population: u32 = 0,
            /// Where its population comes from, if not from that count.
            occupancy: Occupancy = Occupancy::Counted,
            /// The name of the exit or stair that its people take in an evacuation. Without one, they choose.
            exit: String = String::new(),
        }
    }
}

choice! {
    /// How the leaf of an elevator's door gets out of the way.
    #[non_exhaustive]
    pub enum LeafMovement {
        Slides = "Slides",
        /// It closes up like a gate, towards the end that its travel points to.
        Folds = "Folds",
        /// It turns away from the cab, on the end that its travel points to.
        Swings = "Swings",
    }
}

record! {
    /// A leaf of a car door or a landing door.
    pub struct Leaf {
        required {
            /// The leaf when shut.
            panel: Wall,
            /// How far its leading edge has moved along the doorway when it is fully open.
            travel: DVec3,
        }
        optional {
            /// Its door set, as an index into its deck's [`doors`](super::Deck::doors).
            door: usize = 0,
            /// How it opens.
            movement: LeafMovement = LeafMovement::Slides,
        }
    }
}

record! {
    /// Something kept in a file of its own: a model, or another building.
    pub struct Placed {
        required {
            /// The file.
            file: AssetPath,
            /// Where its origin stands.
            at: DVec2,
        }
        optional {
            /// The height of its origin.
            level: Level = Level::FLOOR,
            /// Its turn about the vertical.
            rotation: Degrees = Degrees::ZERO,
            /// Its turns about X and about Y in degrees, made before `rotation`.
            tilt: DVec2 = DVec2::ZERO,
            /// Multiplies its size.
            scale: f64 = 1.0,
            /// Makes it a key, which a click picks up.
            key: Option<KeyId> = None,
            /// Whether Skyscraper stands a model on its lowest point, about its middle.
            centred: bool = true,
            /// Skyscraper does not draw a model from further than this.
            draw_distance: Option<Metres> = None,
            /// How a model behaves when it is pushed.
            physics: Physics = Physics::default(),
            /// Opposite corners of the box that a placed building keeps within.
            bounds: Option<[DVec3; 2]> = None,
        }
    }
}

record! {
    /// Whatever a script drew that is no other kind of element.
    pub struct FreeFaces {
        required {
            /// The faces.
            faces: Vec<FreeFace>,
        }
        optional {
            /// What their heights are measured from.
            level: Level = Level::FLOOR,
        }
    }
}

record! {
    /// A flat, one-sided polygon.
    pub struct FreeFace {
        required {
            /// Its corners, anticlockwise seen from the front.
            corners: Vec<DVec3>,
            /// Its finish.
            finish: Finish,
        }
        optional {
            /// A texture coordinate for each corner. Without them the finish says how the image lies.
            texture: Vec<Vec2> = Vec::new(),
        }
    }
}
