//! The lines for one thing's sounds, lights, actions or visibility, for putting into a script that an author wrote.

use std::collections::BTreeMap;

use hoistway_sim::building::behaviour::ActionList;
use hoistway_sim::building::{Building, CarId, FloorNumber, Frame, Look, Owner, Well, WellId};

use super::effects::{self, Host};
use super::listing::{Chapter, Section};
use super::textures::Textures;
use super::writer::Writer;
use super::{actions, car_settings, visibility};

pub(crate) struct BehaviourLines<'a>(Writer<'a>);

impl<'a> BehaviourLines<'a> {
    /// The names and numbers are those of the script.
    pub fn new(
        building: &'a Building,
        looks: &[(Look, String)],
        elevators: BTreeMap<CarId, usize>,
        wells: BTreeMap<WellId, usize>,
    ) -> Self {
        let existing = looks.iter().map(|(_, name)| name.clone()).collect();
        let mut writer = Writer::new(building, Textures::adding(building, String::new(), looks, existing));
        (writer.layout.cars, writer.layout.wells) = (elevators, wells);
        Self(writer)
    }

    pub fn of_site(&mut self) -> Vec<String> {
        effects::write_site(&mut self.0);
        self.take(|_| true)
    }

    pub fn of_floor(&mut self, number: FloorNumber) -> Vec<String> {
        let (section, name) = (Section::floor(number), "Floor %floor%".into());
        let host = Host { object: None, section, name, frame: Frame::default() };
        if let Some(floor) = self.0.building.floors.get(number) {
            effects::write(&mut self.0, &host, &floor.behaviour.effects);
        }
        self.take(|_| true)
    }

    pub fn of_well(&self, id: WellId, well: &Well) -> Vec<String> {
        visibility::of_well(&self.0, id, well, &[])
    }

    /// Those of the elevator itself, or of the deck with this index.
    pub fn of_car(&mut self, id: CarId, deck: Option<usize>) -> Vec<String> {
        let Some(car) = self.0.building.cars.get(id) else { return Vec::new() };
        let mut lines =
            if deck.is_none() { car_settings::machine_sounds(&mut self.0, id, car) } else { Vec::new() };
        car_settings::write(&mut self.0, id, car);
        let wanted = Section::Elevator(self.0.layout.elevator(id), deck.map(|index| index + 1));
        lines.extend(self.take(|section| section == wanted));
        lines
    }

    pub fn of_actions(&mut self, list: &ActionList, owner: Owner) -> Vec<String> {
        self.0.actions.name(list, owner, None);
        actions::write_named(&mut self.0);
        self.take(|_| true)
    }

    fn take(&mut self, is_wanted: impl Fn(Section) -> bool) -> Vec<String> {
        self.0.actions = Default::default();
        let parts = std::mem::take(&mut self.0.listing).0.into_iter();
        let wanted = parts.filter(|((chapter, section), _)| *chapter != Chapter::Kept && is_wanted(*section));
        wanted.flat_map(|(_, commands)| commands).map(|command| command.text).collect()
    }
}
