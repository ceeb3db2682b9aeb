//! The panels and the state they share, other than the editor.

use std::path::PathBuf;

use egui::Ui;

use crate::dialogs::Dialog;
use crate::editor::{Editor, Tab};
use crate::panels::floors::FloorsPanel;
use crate::panels::plan::PlanPanel;
use crate::panels::problems::ProblemsPanel;
use crate::panels::section::SectionPanel;
use crate::panels::stops::StopsPanel;
use crate::panels::traffic::TrafficPanel;
use crate::play::Play;
use crate::session::{Session, Source};
use crate::tools::Tools;
use crate::viewport::Viewport;

pub struct Parts {
    pub session: Session,
    pub dialog: Dialog,
    pub(super) wants_usual_layout: bool,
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
    pub(super) fn new(creation: &eframe::CreationContext, session: Session) -> Self {
        Self {
            session,
            dialog: Dialog::None,
            wants_usual_layout: false,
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

    /// Does what suits a file that was dropped on the window.
    pub(super) fn take_file(&mut self, path: PathBuf, editor: &mut Editor) {
        self.session.open(Source::File(path), editor);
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
