//! Gathers commands in any order, and prints them in the order that the interpreter needs.

use std::collections::BTreeMap;

use hoistway_sim::building::{FloorNumber, FloorSet};

/// A cut only affects what already exists. So whatever is meant to be cut comes before its cuts, and
/// everything else after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Chapter {
    Settings,
    Textures,
    Floors,
    Cameras,
    Slabs,
    Wells,
    WellWalls,
    WellOpenings,
    Walls,
    Openings,
    Elevators,
    LandingDoors,
    LandingsFinished,
    Fabric,
    Stairs,
    Controllers,
    Stations,
    Fixtures,
    Extras,
    Actions,
    Triggers,
}

impl Chapter {
    fn heading(self) -> &'static str {
        match self {
            Self::Settings => "Settings",
            Self::Textures => "Textures",
            Self::Floors => "Floors",
            Self::Cameras => "Cameras, whose pictures are textures",
            Self::Slabs => "Slabs",
            Self::Wells => "Shafts and stairwells, which cut the slabs above",
            Self::WellWalls => "Shaft and stairwell walls that have doorways",
            Self::WellOpenings => "Shaft and stairwell doorways",
            Self::Walls => "Walls that have openings",
            Self::Openings => "Doors and other openings",
            Self::Elevators => "Elevators",
            Self::LandingDoors => "Landing doors that only some floors have",
            Self::LandingsFinished => "Those landing doors, finished",
            Self::Fabric => "Walls, slabs and columns that nothing cuts",
            Self::Stairs => "Stairs, escalators and walkways",
            Self::Controllers => "Controllers",
            Self::Stations => "Call stations",
            Self::Fixtures => "Call buttons, lanterns, indicators, signs and models",
            Self::Extras => "Sounds, lights, visibility and other buildings",
            Self::Actions => "Actions",
            Self::Triggers => "Triggers, vehicles and the run loop",
        }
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
        let wrap = |body: String, (open, close): (String, String)| {
            format!("{open}\n    {}\n{close}", body.replace('\n', "\n    "))
        };
        self.tags().into_iter().rev().fold(body.to_owned(), wrap)
    }

    /// Its opening and closing tags, outermost first.
    fn tags(self) -> Vec<(String, String)> {
        let tag = |name: &str, rest: String| (format!("<{name}{rest}>"), format!("<End{name}>"));
        match self {
            Self::Globals => vec![tag("Globals", String::new())],
            Self::Textures => vec![tag("Textures", String::new())],
            Self::Buildings => vec![tag("Buildings", String::new())],
            Self::Floors(first, last) if first == last => vec![tag("Floor", format!(" {first}"))],
            Self::Floors(first, last) => vec![tag("Floors", format!(" {first} to {last}"))],
            Self::Elevator(number, car) => [tag("Elevator", format!(" {number}"))]
                .into_iter()
                .chain(car.map(|car| tag("Car", format!(" {car}"))))
                .collect(),
            Self::Controller(number) => vec![tag("Controller", format!(" {number}"))],
            Self::Outside => Vec::new(),
        }
    }
}

/// The sticky settings that a drawing command needs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub sides: Option<[bool; 6]>,
    pub autosize: Option<[bool; 2]>,
}

/// One or more lines that stay together.
#[derive(Clone, Debug)]
pub(super) struct Command {
    pub text: String,
    pub style: Style,
}

impl From<String> for Command {
    fn from(text: String) -> Self {
        Self { text, style: Style::default() }
    }
}

#[derive(Debug, Default)]
pub(super) struct Listing(BTreeMap<(Chapter, Section), Vec<Command>>);

impl Listing {
    pub fn add(&mut self, chapter: Chapter, section: Section, command: impl Into<Command>) {
        let (commands, command) = (self.0.entry((chapter, section)).or_default(), command.into());
        // One cut goes through all the skins of a wall.
        let is_repeat = command.text.starts_with("CutAll")
            && commands.iter().rev().take(64).any(|known| known.text == command.text);
        if !is_repeat {
            commands.push(command);
        }
    }

    pub fn add_to_each(&mut self, chapter: Chapter, sections: &[Section], command: impl Into<Command>) {
        let command = command.into();
        sections.iter().for_each(|&section| self.add(chapter, section, command.clone()));
    }

    /// Takes out a chapter and those after it.
    pub fn split_off(&mut self, chapter: Chapter) -> Self {
        Self(self.0.split_off(&(chapter, Section::Globals)))
    }

    pub fn print(&self, mut script: String) -> String {
        let mut last_chapter = None;
        for ((chapter, section), commands) in &self.0 {
            if last_chapter.replace(*chapter) != Some(*chapter) {
                script += &format!("\n# ---- {} ----\n", chapter.heading());
            }
            script.push('\n');
            let tags = section.tags();
            let mut line = |depth: usize, text: &str| {
                text.lines()
                    .for_each(|text| script.extend(std::iter::repeat_n("    ", depth).chain([text, "\n"])));
            };
            tags.iter().enumerate().for_each(|(depth, (open, _))| line(depth, open));
            // A range runs its lines again from the top, so the draw state is unknown as a section begins.
            let mut current = Style::default();
            for Command { text, style } in commands {
                if let Some(sides) = style.sides.filter(|sides| current.sides.replace(*sides) != Some(*sides))
                {
                    line(
                        tags.len(),
                        &format!("DrawWalls = {}", sides.map(|drawn| drawn.to_string()).join(", ")),
                    );
                }
                if let Some([across, up]) =
                    style.autosize.filter(|auto| current.autosize.replace(*auto) != Some(*auto))
                {
                    line(tags.len(), &format!("SetAutoSize = {across}, {up}"));
                }
                line(tags.len(), text);
                // Stairs, doors and fixtures choose their own sides, and may leave them chosen.
                current.sides = current.sides.and(style.sides);
            }
            tags.iter().enumerate().rev().for_each(|(depth, (_, close))| line(depth, close));
        }
        script
    }
}
