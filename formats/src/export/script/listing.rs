//! Gathers commands in any order, by chapter and section.

use std::collections::BTreeMap;

use hoistway_sim::building::{FloorNumber, FloorSet};

use super::layout::Target;

/// A cut only affects what already exists. So whatever is meant to be cut comes before its cuts, and
/// everything else after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Chapter {
    Settings,
    Textures,
    Floors,
    Cameras,
    TurnedDoors,
    HoledSlabs,
    SlabHoles,
    Slabs,
    Wells,
    WellWalls,
    WellOpenings,
    Walls,
    Openings,
    Elevators,
    CarDoors,
    Cabs,
    CarFixtures,
    Landings,
    CarBehaviour,
    LandingDoors,
    LandingsFinished,
    LateLandings,
    Components,
    Fabric,
    Stairs,
    Controllers,
    Stations,
    CallButtons,
    Fixtures,
    Extras,
    Kept,
    Actions,
    Triggers,
}

impl Chapter {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Settings => "Settings",
            Self::Textures => "Textures",
            Self::Floors => "Floors",
            Self::Cameras => "Cameras, whose pictures are textures",
            Self::TurnedDoors => "Doors in slanted walls, hung before there is anything for them to cut",
            Self::HoledSlabs => "Slabs that have holes",
            Self::SlabHoles => "Those holes",
            Self::Slabs => "Slabs",
            Self::Wells => "Shafts and stairwells, which cut the slabs above",
            Self::WellWalls => "Shaft and stairwell walls that have doorways",
            Self::WellOpenings => "Shaft and stairwell doorways",
            Self::Walls => "Walls that have openings",
            Self::Openings => "Doors and other openings",
            Self::Elevators => "Elevators",
            Self::CarDoors => "Doors",
            Self::Cabs => "Cab",
            Self::CarFixtures => "Panels and indicators",
            Self::Landings => "In the shaft and on the landings",
            Self::CarBehaviour => "Signals and sounds",
            Self::LateLandings => "The rails, lanterns and signs of those elevators",
            Self::Components => "Copies of components",
            Self::CallButtons => "Call buttons",
            Self::Kept => "Other lines of the imported script",
            Self::LandingDoors => "Landing doors that only some floors have",
            Self::LandingsFinished => "Those landing doors, finished",
            Self::Fabric => "Walls, slabs and columns that nothing cuts",
            Self::Stairs => "Stairs, escalators and walkways",
            Self::Controllers => "Controllers",
            Self::Stations => "Call stations",
            Self::Fixtures => "Lanterns, indicators, signs and models",
            Self::Extras => "Sounds, lights, visibility and other buildings",
            Self::Actions => "Actions",
            Self::Triggers => "Triggers, vehicles and the run loop",
        }
    }

    /// The chapter that it is printed in. Each elevator is one block, with a part for each of these.
    pub fn whole(self) -> Self {
        if (Self::Elevators..=Self::CarBehaviour).contains(&self) { Self::Elevators } else { self }
    }

    /// Whether the commands of one floor have to stay in the order in which they were added.
    pub fn is_ordered(self) -> bool {
        matches!(self, Self::Cameras | Self::Stations | Self::CallButtons) || self >= Self::Extras
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Globals,
    Textures,
    Buildings,
    Floors(FloorNumber, FloorNumber),
    /// An elevator, or with a second number one of its cars.
    Elevator(usize, Option<usize>),
    Controller(usize),
    /// In no section.
    Outside,
}

impl Section {
    pub fn floor(floor: FloorNumber) -> Self {
        Self::Floors(floor, floor)
    }

    pub fn runs(floors: &FloorSet) -> Vec<Self> {
        floors.runs().iter().map(|&(first, last)| Self::Floors(first, last)).collect()
    }

    /// The section as text, for one whose place in the order matters.
    pub fn around(self, body: &str) -> String {
        self.wrap(body.lines().map(str::to_owned).collect()).join("\n")
    }

    /// Puts lines between its tags. Those of a car still need their elevator's.
    pub fn wrap(self, lines: Vec<String>) -> Vec<String> {
        match self {
            Self::Globals => tagged("Globals", "", lines),
            Self::Textures => tagged("Textures", "", lines),
            Self::Buildings => tagged("Buildings", "", lines),
            Self::Floors(first, last) if first == last => tagged("Floor", &format!(" {first}"), lines),
            Self::Floors(first, last) => tagged("Floors", &format!(" {first} to {last}"), lines),
            Self::Elevator(number, None) => tagged("Elevator", &format!(" {number}"), lines),
            Self::Elevator(_, Some(car)) => tagged("Car", &format!(" {car}"), lines),
            Self::Controller(number) => tagged("Controller", &format!(" {number}"), lines),
            Self::Outside => lines,
        }
    }
}

/// Indents lines between an opening and a closing tag.
pub(super) fn tagged(name: &str, numbers: &str, lines: Vec<String>) -> Vec<String> {
    let body = lines.into_iter().map(|line| if line.is_empty() { line } else { format!("    {line}") });
    [format!("<{name}{numbers}>")].into_iter().chain(body).chain([format!("<End{name}>")]).collect()
}

/// The sticky settings that a drawing command needs.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Style {
    pub autosize: Option<[bool; 2]>,
    pub sides: Option<[bool; 6]>,
    /// A `SetTextureMapping` line, unless the image lies the usual way.
    pub pinning: Option<String>,
}

/// One or more lines that stay together. Where their order is free, commands are sorted, so that an
/// export does not depend on the order of the building's elements.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Command {
    /// The mesh that it draws in, for a comment.
    pub target: Option<Target>,
    pub style: Style,
    pub text: String,
}

impl Command {
    pub fn autosized(text: String, autosize: Option<[bool; 2]>) -> Self {
        Self { style: Style { autosize, ..Style::default() }, ..text.into() }
    }
}

impl From<String> for Command {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

#[derive(Debug, Default)]
pub(super) struct Listing(pub BTreeMap<(Chapter, Section), Vec<Command>>);

impl Listing {
    pub fn add(&mut self, chapter: Chapter, section: Section, command: impl Into<Command>) {
        let chapter = match (chapter, section) {
            (Chapter::Extras, Section::Elevator(..)) => Chapter::CarBehaviour,
            (Chapter::Fixtures, Section::Elevator(..)) => Chapter::CarFixtures,
            (Chapter::Fabric | Chapter::Openings, Section::Elevator(..)) => Chapter::Cabs,
            _ => chapter,
        };
        self.0.entry((chapter, section)).or_default().push(command.into());
    }

    pub fn add_to_each(&mut self, chapter: Chapter, sections: &[Section], command: impl Into<Command>) {
        let command = command.into();
        sections.iter().for_each(|&section| self.add(chapter, section, command.clone()));
    }

    /// Takes out a chapter and those after it.
    pub fn split_off(&mut self, chapter: Chapter) -> Self {
        Self(self.0.split_off(&(chapter, Section::Globals)))
    }
}
