//! Cab styles: the look that the cars of a bank share.

use crate::building::{Building, CabFinishes, Car, DoorStyle, Finish, FixtureDesign, Role, Shape, Stock};
use crate::units::Metres;

record! {
    /// How a derived cab, its entrances and its fixtures are fitted out. It suits a cab of any size.
    pub struct CabStyle {
        required {
            /// What users call it.
            name: String,
        }
        optional {
            /// The finishes that a car is given with the style. A car can then change its own.
            finishes: CabFinishes = CabFinishes::default(),
            /// The finish of the skirting, cornice, joints, handrail and door frames.
            trim: Finish = Finish::Stock(Stock::Steel),
            /// Divides the walls into panels no wider than this.
            panel_width: Option<Metres> = None,
            /// The strip between two wall panels.
            joint_width: Metres = Metres(0.02),
            /// The finish of the walls below the handrail, if they differ there.
            dado: Option<Finish> = None,
            /// The height of the skirting.
            skirting: Metres = Metres(0.1),
            /// What there is to hold on to.
            handrail: Handrail = Handrail::Round,
            /// Whether the wall opposite the door has a mirror above the handrail.
            mirror: bool = false,
            /// What is on the ceiling.
            lighting: CabLighting = CabLighting::Downlights,
            /// The finish of a band round the edge of the floor.
            floor_border: Option<Finish> = None,
            /// The doors that a car is given with the style. A car can then change its own.
            door: Option<DoorStyle> = None,
            /// What its buttons and indicators look like, in the cab and on the landings.
            fixtures: FixtureDesign = FixtureDesign::default(),
            /// Whether arrows beside the indicator over the door show the way that the car is moving.
            travel_arrows: bool = false,
            /// Anything else in the cab, such as a bench or a notice.
            parts: Vec<CabPart> = Vec::new(),
        }
    }
}

choice! {
    /// The rail round a cab's walls.
    #[non_exhaustive]
    pub enum Handrail {
        None = "None",
        Round = "Round",
        Flat = "Flat",
        /// Two deep rails that keep trolleys off the walls.
        Bumpers = "Bumper rails",
    }
}

choice! {
    /// The lamps of a cab.
    #[non_exhaustive]
    pub enum CabLighting {
        None = "None",
        Downlights = "Downlights",
        /// Lit panes in a grid.
        Luminous = "Luminous ceiling",
        /// A dropped ceiling with light round its edge.
        Cove = "Cove",
        /// One glass bowl.
        Bowl = "Bowl",
        /// Two long fittings.
        Battens = "Battens",
    }
}

record! {
    /// Something drawn in a cab that belongs to its style, and so is in every cab of that style.
    pub struct CabPart {
        required {
            /// What it is, for a cab whose first door is towards −Y, measured from its anchor.
            shape: Shape,
        }
        optional {
            /// What it is called.
            name: String = String::new(),
            /// What it keeps its distance from, whatever the cab's size.
            anchor: CabAnchor = CabAnchor::Middle,
        }
    }
}

choice! {
    /// A point of a cab's floor. Left and right are for someone at the first door, looking in.
    #[non_exhaustive]
    pub enum CabAnchor {
        Middle = "The middle",
        Back = "The back wall",
        Left = "The left wall",
        Right = "The right wall",
        Door = "The door's wall",
    }
}

impl Shape {
    /// Whether it can be a [`CabPart`]: it names no floor, door or component, which differ from car to car.
    pub(crate) fn can_be_in_a_style(&self) -> bool {
        match self {
            Self::Fixture(fixture) => {
                matches!(fixture.role, Role::Sign(_) | Role::Indicator | Role::Lantern(_))
            }
            Self::Wall(wall) => wall.openings.iter().all(|opening| opening.floors.is_none()),
            Self::Slab(_)
            | Self::Column(_)
            | Self::Prop(_)
            | Self::Furniture(_)
            | Self::Faces(_)
            | Self::Railing(_) => true,
            Self::Stair(_)
            | Self::Escalator(_)
            | Self::Walkway(_)
            | Self::Room(_)
            | Self::Leaf(_)
            | Self::Reference(_)
            | Self::Roof(_)
            | Self::Ramp(_)
            | Self::Component(_) => false,
        }
    }
}

impl Building {
    /// A car's style, if it has one.
    pub fn style_of(&self, car: &Car) -> Option<&CabStyle> {
        self.cab_styles.get(car.style?)
    }
}
