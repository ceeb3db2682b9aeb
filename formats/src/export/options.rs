//! What an export is asked for, and what it answers.

use std::path::{Path, PathBuf};

use hoistway_sim::analysis::design_traffic;
use hoistway_sim::building::{Building, Pattern};
use hoistway_sim::traffic::Scenario;
use hoistway_sim::units::Seconds;

use crate::Diagnostic;

/// A kind of file that a building can be exported to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A script for the Skyscraper simulator, with its textures in a `data` folder.
    Script,
    /// Binary glTF 2.0.
    Gltf,
    /// IFC 4.
    Ifc,
    /// The plans, the section, the stacking diagram and the schedules, a page each.
    Pdf,
    /// The same sheets, one below another.
    Svg,
    /// The traffic report.
    Html,
    /// A run's results for each passenger, with those for each car in a second file.
    Csv,
    /// The plans at full size, for CAD programs.
    Dxf,
}

impl Format {
    /// Every format, in the order a menu lists them.
    pub const ALL: &[Self] =
        &[Self::Script, Self::Gltf, Self::Ifc, Self::Pdf, Self::Svg, Self::Dxf, Self::Html, Self::Csv];

    /// Its file extension, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Script => "bld",
            Self::Gltf => "glb",
            Self::Ifc => "ifc",
            Self::Pdf => "pdf",
            Self::Svg => "svg",
            Self::Dxf => "dxf",
            Self::Html => "html",
            Self::Csv => "csv",
        }
    }

    /// What users call it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Script => "Skyscraper script",
            Self::Gltf => "glTF model",
            Self::Ifc => "IFC model",
            Self::Pdf => "PDF drawings",
            Self::Svg => "SVG drawings",
            Self::Dxf => "DXF plans",
            Self::Html => "Traffic report",
            Self::Csv => "Traffic results as CSV",
        }
    }

    /// The format that a path's extension names, in any letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub(super) fn required_by(path: &Path) -> Result<Self, Diagnostic> {
        Self::of(path).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|format| format!(".{}", format.extension())).collect();
            let hint = format!("end the name in one of {}", known.join(", "));
            Diagnostic::error("the name does not say what to export").with_hint(hint).in_file(path)
        })
    }
}

/// A table of the design itself, for a CSV file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Schedule {
    /// Each car, with its shaft.
    Lifts,
    /// Each floor, with its areas.
    Areas,
}

/// How to export. Each format reads only the fields that name it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Drawings: dimensions in feet and inches rather than metres. DXF: inches as the unit.
    pub feet: bool,
    /// Drawings: the plans' scale is 1 to this. Without one, the largest usual scale that fits A3.
    pub scale: Option<u32>,
    /// glTF: animates the cars and doors for this much simulated traffic.
    pub animation: Option<Seconds>,
    /// glTF animation, report and CSV: the traffic. Without one, that of the first criterion.
    pub traffic: Option<Pattern>,
    /// glTF animation, report and CSV: the seed of the traffic.
    pub seed: u64,
    /// CSV: a schedule, in place of a run's results.
    pub schedule: Option<Schedule>,
}

impl Default for Options {
    fn default() -> Self {
        Self { feet: false, scale: None, animation: None, traffic: None, seed: 1, schedule: None }
    }
}

impl Options {
    /// The traffic asked for, at the demand of the building's criterion for it.
    pub(super) fn scenario(&self, building: &Building) -> Scenario {
        let mut scenario = design_traffic(building, self.traffic);
        scenario.seed = self.seed;
        scenario
    }
}

/// What an export did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exported {
    /// The files written: the one asked for, then any that go with it.
    pub files: Vec<PathBuf>,
    /// What the format could not carry, and what else the user should know.
    pub notes: Vec<Diagnostic>,
}
