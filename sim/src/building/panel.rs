//! Panels: plates whose floor buttons follow the stops and the floors' labels.

use glam::DVec2;

use super::element::{Element, Owner, Shape};
use super::fixture::{Fixture, Role};
use super::floor_set::FloorSet;
use super::ids::FloorNumber;
use super::level::Level;
use super::whole::Building;
use crate::units::{Degrees, Metres};

record! {
    /// What is on a plate. Its fixtures are placed in the plate's frame: X points out of the plate and
    /// Y to the right of someone facing it, and their levels are measured from its middle.
    pub struct ButtonPanel {
        optional {
            /// Its floor buttons.
            grid: Option<ButtonGrid> = None,
            /// What stays in one place: door buttons, key switches, indicators and signs. A floor that
            /// has a button here gets none in the grid.
            controls: Vec<Fixture> = Vec::new(),
        }
    }
}

record! {
    /// A button for each stop, lowest floor first. When they no longer fit the plate, they are set
    /// closer and made smaller.
    pub struct ButtonGrid {
        required {
            /// The button that each floor gets, in the first cell. Its role is [`Role::EachFloor`].
            button: Fixture,
            /// From one column to the next, rightwards, and from one row to the next, upwards.
            pitch: DVec2,
            /// The buttons in a row.
            columns: u16,
        }
        optional {
            /// Whether the floors run along each column in turn, rather than along each row.
            by_columns: bool = false,
            /// The places of the first buttons, if they do not simply fill the cells: to the right of
            /// the plate's middle, and above it.
            places: Vec<DVec2> = Vec::new(),
            /// The label that the pictures of `button` show. Each floor gets the materials that are
            /// named alike for its own label. Without one, all get the same pictures.
            pictured_label: Option<String> = None,
            /// Floor buttons with a look, sound or lock of their own. They take their turn in the grid.
            exceptions: Vec<Fixture> = Vec::new(),
            /// Only the stops of the door set with this index, as for a panel beside a second door.
            door: Option<usize> = None,
            /// Stops that have no button here.
            omitted: FloorSet = FloorSet::default(),
        }
    }
}

impl Fixture {
    /// A fixture for a [`ButtonPanel`], this far to the right of the plate's middle and above it.
    pub fn on_plate(role: Role, place: DVec2, size: DVec2) -> Self {
        /// How far it stands off the plate, in metres.
        const RELIEF: f64 = 0.006;
        let mut fixture = Self::new(role, DVec2::X * RELIEF, Level::FLOOR, Degrees::ZERO, size);
        fixture.set_place_on_plate(place);
        fixture
    }

    /// How far a fixture of a [`ButtonPanel`] is to the right of the plate's middle, and above it.
    pub fn place_on_plate(&self) -> DVec2 {
        DVec2::new(self.at.y, self.level.offset().0)
    }

    /// Moves a fixture of a [`ButtonPanel`] over its plate.
    pub fn set_place_on_plate(&mut self, place: DVec2) {
        (self.at.y, self.level) = (Metres(place.x).tidy().0, Level::Floor(Metres(place.y).tidy()));
    }

    /// Whether it is the plate behind this button. Both are elements of one owner.
    pub(crate) fn backs(&self, button: &Self) -> bool {
        self.role == Role::Panel
            && button.at.distance(self.at) < self.size.x / 2.0 + 0.03
            && (button.level.offset() - self.level.offset()).abs().0 < self.size.y / 2.0
    }

    /// Whether, on a landing, it acts for its car's whole group rather than showing something of the car.
    pub(crate) fn is_call_station(&self) -> bool {
        let is_of_car = matches!(
            self.role,
            Role::Panel | Role::Lantern(_) | Role::Indicator | Role::FloorSign | Role::Sign(_)
        );
        !is_of_car || self.panel.is_some()
    }

    /// The floor that it asks for, if it is a floor button.
    pub(crate) fn floor(&self) -> Option<FloorNumber> {
        if let Role::Floor(floor) = self.role { Some(floor) } else { None }
    }
}

impl ButtonPanel {
    /// Its controls, then the grid's exceptions, then the grid's usual button.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = &Fixture> {
        let of_grid = self.grid.iter().flat_map(|grid| grid.exceptions.iter().chain([&grid.button]));
        self.controls.iter().chain(of_grid)
    }

    /// The same, to change.
    pub(crate) fn fixtures_mut(&mut self) -> impl Iterator<Item = &mut Fixture> {
        let of_grid = self.grid.iter_mut().flat_map(|it| it.exceptions.iter_mut().chain([&mut it.button]));
        self.controls.iter_mut().chain(of_grid)
    }
}

impl Element {
    /// The element as a fixture, if it is one.
    pub(crate) fn fixture(&self) -> Option<&Fixture> {
        if let Shape::Fixture(fixture) = &self.shape { Some(fixture) } else { None }
    }

    /// Its fixture, and those stored on it if it is a panel.
    pub(crate) fn stored_fixtures(&self) -> impl Iterator<Item = &Fixture> {
        self.fixture().into_iter().chain(self.panel().into_iter().flat_map(ButtonPanel::fixtures))
    }

    /// What is on it, if it is the plate of a panel.
    pub(crate) fn panel(&self) -> Option<&ButtonPanel> {
        self.fixture()?.panel.as_deref()
    }
}

impl Building {
    /// The floors that a panel of this owner can ask for: its deck's stops, or on a landing its group's.
    pub(crate) fn panel_stops(&self, owner: Owner) -> FloorSet {
        let Some(car) = owner.car().and_then(|id| self.cars.get(id)) else { return FloorSet::default() };
        match (owner, car.group) {
            (Owner::Car(_, deck), _) => car.decks.get(deck).map(|deck| deck.serves()).unwrap_or_default(),
            (_, Some(group)) => self.cars_of(group).map(|(_, car)| car.serves()).collect(),
            (_, None) => car.serves(),
        }
    }

    /// The floors that have a button in the grid of a panel of this owner.
    pub(crate) fn grid_floors(&self, owner: Owner, panel: &ButtonPanel) -> FloorSet {
        let Some(grid) = &panel.grid else { return FloorSet::default() };
        let of_door = |door| {
            let (Owner::Car(car, deck) | Owner::Landing(car, deck)) = owner else { return None };
            Some(self.cars.get(car)?.decks.get(deck)?.doors.get::<usize>(door)?.serves.clone())
        };
        let stops = grid.door.and_then(of_door).unwrap_or_else(|| self.panel_stops(owner));
        let among_controls: FloorSet = panel.controls.iter().filter_map(Fixture::floor).collect();
        stops.difference(&grid.omitted.union(&among_controls))
    }
}
