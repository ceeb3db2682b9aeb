//! The panels and the state they share, other than the editor.

use egui::Ui;

use crate::command::Command;
use crate::editor::{Editor, Tab};
use crate::panels::floors::FloorsPanel;
use crate::panels::plan::PlanPanel;
use crate::panels::problems::ProblemsPanel;
use crate::panels::section::SectionPanel;
use crate::panels::stops::StopsPanel;
use crate::panels::traffic::TrafficPanel;
use crate::play::Play;
use crate::tools::Tools;
use crate::viewport::Viewport;

pub struct Parts {
    pub tools: Tools,
    pub play: Play,
    pub viewport: Viewport,
    pub plan: PlanPanel,
    pub section: SectionPanel,
    pub traffic: TrafficPanel,
    pub floors: FloorsPanel,
    pub stops: StopsPanel,
    pub problems: ProblemsPanel,
}

impl Parts {
    pub(super) fn new(creation: &eframe::CreationContext) -> Self {
        Self {
            tools: Tools::default(),
            play: Play::default(),
            viewport: Viewport::new(creation),
            plan: PlanPanel::default(),
            section: SectionPanel::default(),
            traffic: TrafficPanel::default(),
            floors: FloorsPanel::default(),
            stops: StopsPanel::default(),
            problems: ProblemsPanel::default(),
        }
    }

    pub(super) fn commands() -> Vec<Command<Self>> {
        let mut all = Vec::new();
        macro_rules! gather {
            ($($field:ident: $part:ty),*) => {$(
                all.extend(<$part>::commands().into_iter().map(|command| {
                    command.within(|parts: &Self| &parts.$field, |parts| &mut parts.$field)
                }));
            )*};
        }
        gather!(
            tools: Tools, plan: PlanPanel, section: SectionPanel, viewport: Viewport, floors: FloorsPanel,
            stops: StopsPanel, problems: ProblemsPanel, play: Play, traffic: TrafficPanel
        );
        all
    }

    pub(super) fn panel(&mut self, tab: Tab, ui: &mut Ui, editor: &mut Editor) {
        match tab {
            Tab::Plan => self.plan.ui(ui, editor, &mut self.tools, &mut self.play),
            Tab::Section => self.section.ui(ui, editor, &mut self.play),
            Tab::View => self.viewport.ui(ui, editor, &mut self.tools, &mut self.play),
            Tab::Floors => self.floors.ui(ui, editor),
            Tab::Traffic => self.traffic.ui(ui, editor, &mut self.play),
            Tab::Problems => self.problems.ui(ui, editor),
            Tab::Stops => self.stops.ui(ui, editor),
            _ => {}
        }
    }

    pub(super) fn update(&mut self, frame: &mut eframe::Frame, editor: &mut Editor) {
        self.plan.update(editor, &mut self.tools, &mut self.play);
        self.section.update(editor, &mut self.play);
        self.traffic.update(editor, &mut self.play);
        self.floors.update(editor);
        self.stops.update(editor);
        self.problems.update(editor);
        self.viewport.update(frame, editor, &mut self.play);
    }
}
