//! Sections, and the tags that open them.

use super::math::number;
use super::text::after;
use crate::legacy::fault::{Fault, Result, quoted};

/// The section that a line runs in, with the numbers of the current pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Section {
    Outside,
    Globals,
    Textures,
    Buildings,
    Access,
    Floor(i32),
    Elevator(i32),
    Car { elevator: i32, car: i32 },
    Controller(i32),
    Vehicle(i32),
    CallStation { floor: i32, station: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::legacy) enum Kind {
    Globals,
    Textures,
    Buildings,
    Floor,
    Elevator,
    Car,
    Controller,
    Vehicle,
    CallStation,
    Access,
}

impl Kind {
    const NAMES: [(Self, &str); 10] = [
        (Self::Globals, "Globals"),
        (Self::Textures, "Textures"),
        (Self::Buildings, "Buildings"),
        (Self::Floor, "Floor"),
        (Self::Elevator, "Elevator"),
        (Self::Car, "Car"),
        (Self::Controller, "Controller"),
        (Self::Vehicle, "Vehicle"),
        (Self::CallStation, "CallStation"),
        (Self::Access, "Access"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// The kind whose name starts this text, and the rest.
    pub fn starting(text: &str) -> Option<(Self, &str)> {
        Self::NAMES.iter().find_map(|(kind, name)| Some((*kind, after(text, name)?)))
    }

    pub fn is_numbered(self) -> bool {
        !matches!(self, Self::Globals | Self::Textures | Self::Buildings | Self::Access)
    }

    /// The kind of section that it must be inside.
    pub fn parent(self) -> Option<Self> {
        match self {
            Self::Car => Some(Self::Elevator),
            Self::CallStation => Some(Self::Floor),
            _ => None,
        }
    }

    pub fn numbered(self, number: i32, parent: i32) -> Section {
        match self {
            Self::Globals => Section::Globals,
            Self::Textures => Section::Textures,
            Self::Buildings => Section::Buildings,
            Self::Access => Section::Access,
            Self::Floor => Section::Floor(number),
            Self::Elevator => Section::Elevator(number),
            Self::Car => Section::Car { elevator: parent, car: number },
            Self::Controller => Section::Controller(number),
            Self::Vehicle => Section::Vehicle(number),
            Self::CallStation => Section::CallStation { floor: parent, station: number },
        }
    }
}

/// The kind of section that a line opens, with its first and last numbers.
pub(in crate::legacy) fn opening(line: &str) -> Option<(Kind, Result<(i32, i32)>)> {
    let (kind, rest) = Kind::starting(line.strip_prefix('<')?)?;
    if !kind.is_numbered() {
        return rest.starts_with('>').then_some((kind, Ok((0, 0))));
    }
    let inside = rest.split('>').next().unwrap_or_default();
    match after(inside, "s") {
        Some(bounds) => Some((kind, range(bounds))),
        None if range(inside).is_ok() && inside.starts_with(' ') => {
            let name = kind.name();
            let fault = Fault::new(format!("<{name}> takes one number, not a range"));
            Some((
                kind,
                Err(fault
                    .with_hint(format!("a range is written with the plural: `<{name}s {}>`", inside.trim()))),
            ))
        }
        None => inside.starts_with(' ').then(|| (kind, bound(inside).map(|number| (number, number)))),
    }
}

/// Reads `a to b`.
pub(in crate::legacy) fn range(text: &str) -> Result<(i32, i32)> {
    let text = text.to_ascii_lowercase();
    let (first, last) =
        text.split_once("to").ok_or_else(|| Fault::new("a range is written `first to last`"))?;
    Ok((bound(first)?, bound(last)?))
}

fn bound(text: &str) -> Result<i32> {
    let text = text.trim();
    number(text).map(|number| number as i32).ok_or_else(|| {
        Fault::new(format!("{} is not a number", quoted(text)))
            .with_hint("a tag takes variables, but no arithmetic")
    })
}
