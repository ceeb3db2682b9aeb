//! What stands outside a curtain wall: spandrels, piers and balconies.

use super::finish::{Finish, Stock};
use super::wall::Wall;
use crate::units::Metres;

record! {
    /// The cladding of a curtain wall, whose mullions set its bays.
    pub struct Facade {
        optional {
            /// How far a solid band rises above each floor. It also covers the slab's edge. 0 for none.
            spandrel: Metres = Metres::ZERO,
            /// The width of a pier between each bay and the next. 0 for none.
            pier: Metres = Metres::ZERO,
            /// How far piers stand out from the glass.
            pier_depth: Metres = Metres(0.3),
            /// The depth of a railed balcony along each floor above the ground. 0 for none.
            balcony: Metres = Metres::ZERO,
            /// The finish of all three.
            finish: Finish = Finish::Stock(Stock::Travertine),
            /// Whether the outside is on the wall's left.
            on_left: bool = false,
        }
    }
}

choice! {
    /// A starting point for a facade.
    #[non_exhaustive]
    pub enum FacadeStyle {
        Plain = "Plain glass",
        Ribbon = "Ribbon windows",
        Bays = "Stone bays",
        Brick = "Brick bays",
        Fins = "Bronze fins",
        Balconies = "Balconies",
    }
}

impl FacadeStyle {
    /// Gives a wall this style's bays and cladding. The outside stays on the side where it was.
    pub fn apply(self, wall: &mut Wall) {
        let (bay, [spandrel, pier, pier_depth, balcony], finish) = match self {
            Self::Plain => (1.5, [0.0; 4], Stock::Glass),
            Self::Ribbon => (1.5, [0.9, 0.0, 0.3, 0.0], Stock::WhiteEnamel),
            Self::Bays => (3.0, [0.6, 0.7, 0.4, 0.0], Stock::Travertine),
            Self::Brick => (2.4, [0.8, 0.8, 0.3, 0.0], Stock::Brick),
            Self::Fins => (1.5, [0.15, 0.1, 0.5, 0.0], Stock::Bronze),
            Self::Balconies => (2.0, [0.0, 0.0, 0.3, 1.6], Stock::Plaster),
        };
        let [spandrel, pier, pier_depth, balcony] = [spandrel, pier, pier_depth, balcony].map(Metres);
        let on_left = wall.facade.as_ref().is_some_and(|old| old.on_left);
        let facade = Facade { spandrel, pier, pier_depth, balcony, finish: finish.into(), on_left };
        (wall.mullions, wall.facade) = (Some(Metres(bay)), (self != Self::Plain).then(|| Box::new(facade)));
    }
}

impl Wall {
    /// Its facade, if it is a curtain wall and has one.
    pub(crate) fn cladding(&self) -> Option<&Facade> {
        self.facade.as_deref().filter(|_| self.mullions.is_some())
    }
}
