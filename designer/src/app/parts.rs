//! The panels and the state they share, other than the editor.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::faults::PanickedPanels;
use crate::dialogs::Dialog;
use crate::editor::{Editor, Tab};
use crate::job::catch_panic;
use crate::link::LiveLink;
use crate::panels::catalogue::CataloguePanel;
use crate::panels::finishes::FinishesPanel;
use crate::panels::floors::FloorsPanel;
use crate::panels::history::HistoryPanel;
use crate::panels::import_report::ImportReportPanel;
use crate::panels::inspector::InspectorPanel;
use crate::panels::outline::OutlinePanel;
use crate::panels::plan::PlanPanel;
use crate::panels::problems::ProblemsPanel;
use crate::panels::script::ScriptPanel;
use crate::panels::section::SectionPanel;
use crate::panels::stops::StopsPanel;
use crate::panels::traffic::TrafficPanel;
use crate::panels::{finishes, log};
use crate::play::Play;
use crate::session::{Session, Source};
use crate::tools::Tools;
use crate::viewport::Viewport;

pub struct Parts {
    pub session: Session,
    pub dialog: Dialog,
    pub faults: PanickedPanels,
    pub(super) wants_usual_layout: bool,
    pub tools: Tools,
    pub play: Play,
    pub link: LiveLink,
    pub viewport: Viewport,
    pub plan: PlanPanel,
    pub section: SectionPanel,
    pub traffic: TrafficPanel,
    pub floors: FloorsPanel,
    pub stops: StopsPanel,
    pub problems: ProblemsPanel,
    pub(super) inspector: InspectorPanel,
    pub(super) outline: OutlinePanel,
    pub(super) finishes: FinishesPanel,
    pub(super) catalogue: CataloguePanel,
    history: HistoryPanel,
    import_report: ImportReportPanel,
    script: ScriptPanel,
}

impl Parts {
    pub(super) fn new(
        creation: &eframe::CreationContext,
        session: Session,
        data_folder: Option<&Path>,
    ) -> Self {
        Self {
            session,
            dialog: Dialog::None,
            faults: PanickedPanels::default(),
            wants_usual_layout: false,
            tools: Tools::new(creation.storage),
            play: Play::default(),
            link: LiveLink::default(),
            viewport: Viewport::new(creation),
            plan: PlanPanel::default(),
            section: SectionPanel::default(),
            traffic: TrafficPanel::default(),
            floors: FloorsPanel::default(),
            stops: StopsPanel::default(),
            problems: ProblemsPanel::default(),
            inspector: InspectorPanel::default(),
            outline: OutlinePanel::default(),
            finishes: FinishesPanel::default(),
            catalogue: CataloguePanel::new(data_folder),
            history: HistoryPanel::default(),
            import_report: ImportReportPanel::default(),
            script: ScriptPanel::default(),
        }
    }

    /// Handles a file dropped on the window: an image becomes a finish, a plan an underlay, and anything
    /// else is opened.
    pub(super) fn take_file(&mut self, path: PathBuf, editor: &mut Editor) {
        if self.session.has_document() && finishes::is_image(&path) {
            finishes::add_image(path, editor);
        } else if hoistway_formats::plans::is_plan(&path) {
            if !self.session.has_document() {
                self.session.begin_untitled(crate::session::blank_building(), editor);
            }
            crate::tools::add_plan(path, editor);
        } else {
            self.session.open(Source::File(path), editor);
        }
    }

    /// Advances the simulation, and stops it if it panics.
    pub(super) fn advance(&mut self, editor: &mut Editor) {
        self.link.apply_requests(&mut self.play, editor);
        if let Err(fault) = catch_panic(|| self.play.update(editor)) {
            self.play = Play::default();
            editor.log.error(fault);
        }
        self.link.publish(&self.play, editor);
    }

    pub(super) fn panel(&mut self, tab: Tab, ui: &mut Ui, editor: &mut Editor) {
        self.faults.explain(tab, ui);
        self.faults.guard(tab, editor, |editor| match tab {
            Tab::Traffic | Tab::Stops if editor.open_cab().is_some() => {
                crate::widgets::empty_state(
                    ui,
                    crate::widgets::Icon::Pencil,
                    "Finish editing the cab to see this.",
                );
            }
            Tab::Plan => self.plan.ui(ui, editor, &mut self.tools, &mut self.play),
            Tab::Section => self.section.ui(ui, editor, &mut self.play),
            Tab::View => self.viewport.ui(ui, editor, &mut self.tools, &mut self.play),
            Tab::Floors => self.floors.ui(ui, editor),
            Tab::Traffic => self.traffic.ui(ui, editor, &mut self.play),
            Tab::Problems => self.problems.ui(ui, editor),
            Tab::Stops => self.stops.ui(ui, editor),
            Tab::Inspector => self.inspector.ui(ui, editor),
            Tab::Outline => self.outline.ui(ui, editor),
            Tab::Finishes => self.finishes.ui(ui, editor),
            Tab::Catalogue => self.catalogue.ui(ui, editor, &mut self.tools),
            Tab::History => self.history.ui(ui, editor),
            Tab::Log => log::ui(ui, editor),
            Tab::ImportReport => self.import_report.ui(ui, editor, self.session.report.as_ref()),
            Tab::Script => self.script.ui(ui, editor, self.session.script.as_mut()),
        });
    }

    pub(super) fn update(&mut self, editor: &mut Editor) {
        self.faults.guard(Tab::Plan, editor, |editor| self.plan.update(editor, &mut self.tools));
        self.faults.guard(Tab::Section, editor, |editor| self.section.update(editor));
        self.faults.guard(Tab::Traffic, editor, |editor| self.traffic.update(editor, &mut self.play));
        self.faults.guard(Tab::Floors, editor, |editor| self.floors.update(editor));
        self.faults.guard(Tab::Stops, editor, |editor| self.stops.update(editor));
        self.faults.guard(Tab::Problems, editor, |editor| self.problems.update(editor));
        self.inspector.update(editor);
        self.faults.guard(Tab::View, editor, |editor| self.viewport.update(editor, &mut self.play));
    }
}
