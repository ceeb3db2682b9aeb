//! The layout of the docked panels.

use egui::{CornerRadius, Margin, Stroke, Ui};
use egui_dock::{DockArea, DockState, NodeIndex, TabInteractionStyle, TabStyle, TabViewer};
use serde::{Deserialize, Serialize};

use super::parts::Parts;
use crate::editor::{Editor, Tab};
use crate::theme::Theme;
use crate::widgets;

/// The tab groups of the default layout. A reopened panel rejoins its group.
const VIEWS: &[Tab] = &[Tab::Plan, Tab::Section];
const LEFT: &[Tab] = &[Tab::Floors, Tab::Outline];
const RIGHT: &[Tab] = &[Tab::Inspector, Tab::Finishes, Tab::Catalogue];
const BOTTOM: &[Tab] = &[Tab::Traffic, Tab::Problems, Tab::Stops, Tab::History, Tab::Log];
/// In a window narrower than this many points, the tabs on the right fit only without their icons.
const NARROWEST_WITH_ICONS: f32 = 1400.0;

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Dock(DockState<Tab>);

impl Default for Dock {
    fn default() -> Self {
        let mut state = DockState::new(VIEWS.to_vec());
        let tree = state.main_surface_mut();
        let [rest, _] = tree.split_left(NodeIndex::root(), 0.16, LEFT.to_vec());
        let [middle, _] = tree.split_right(rest, 0.77, RIGHT.to_vec());
        let [views, _] = tree.split_below(middle, 0.7, BOTTOM.to_vec());
        tree.split_right(views, 0.56, vec![Tab::View]);
        Self(state)
    }
}

impl Dock {
    pub(super) fn show_tab(&mut self, tab: Tab) {
        if self.0.find_tab(&tab).is_none() {
            let home = if tab == Tab::View { Some(VIEWS) } else { None };
            let home = home.or([VIEWS, LEFT, RIGHT].into_iter().find(|tabs| tabs.contains(&tab)));
            if let Some(neighbour) = self.0.find_tab_from(|other| home.unwrap_or(BOTTOM).contains(other)) {
                self.0.set_focused_node_and_surface(neighbour.node_path());
            }
            self.0.push_to_focused_leaf(tab);
        }
        if let Some(path) = self.0.find_tab(&tab) {
            self.0.set_active_tab(path).ok();
        }
    }

    pub(super) fn close_tab(&mut self, tab: Tab) {
        if let Some(path) = self.0.find_tab(&tab) {
            self.0.remove_tab(path);
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, parts: &mut Parts, editor: &mut Editor) {
        "Float".clone_into(&mut self.0.translations.tab_context_menu.eject_button);
        DockArea::new(&mut self.0)
            .style(style(ui, editor.theme()))
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut Viewer { parts, editor });
        name_dividers(ui);
    }
}

/// Names the splitters for screen readers, which egui_dock does not do.
fn name_dividers(ui: &Ui) {
    let draggable: Vec<_> = ui.viewport(|viewport| {
        let widgets = viewport.this_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
        widgets.filter(|widget| widget.sense.senses_drag()).map(|widget| widget.id).collect()
    });
    for id in draggable.into_iter().filter(|&id| ui.has_accesskit_node(id)) {
        ui.accesskit_node_builder(id, |node| {
            if node.role() == egui::Role::Splitter && node.label().is_none() {
                node.set_label("Resize the panels");
            }
        });
    }
}

struct Viewer<'a> {
    parts: &'a mut Parts,
    editor: &'a mut Editor,
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        if self.editor.ctx().content_rect().width() < NARROWEST_WITH_ICONS {
            return tab.label().into();
        }
        widgets::with_icon(tab.icon(), tab.label()).into()
    }

    fn on_tab_button(&mut self, tab: &mut Tab, response: &egui::Response) {
        let name = format!("{} tab", tab.label());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Tab, true, &name));
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        self.parts.panel(*tab, ui, self.editor);
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false, false]
    }

    fn tab_style_override(&self, tab: &Tab, usual: &TabStyle) -> Option<TabStyle> {
        matches!(tab, Tab::Plan | Tab::Section | Tab::View).then(|| {
            let mut edge_to_edge = usual.clone();
            edge_to_edge.tab_body.inner_margin = Margin::ZERO;
            edge_to_edge
        })
    }
}

fn style(ui: &Ui, theme: &Theme) -> egui_dock::Style {
    let mut style = egui_dock::Style::from_egui(ui.style());
    style.dock_area_padding = None;
    style.main_surface_border_stroke = Stroke::NONE;
    style.separator.width = 3.0;
    style.separator.extra = 90.0;
    style.separator.color_idle = theme.chrome;
    style.separator.color_hovered = theme.accent_soft;
    style.separator.color_dragged = theme.accent;
    style.tab_bar.bg_fill = theme.chrome;
    style.tab_bar.height = 28.0;
    style.tab_bar.corner_radius = CornerRadius::ZERO;
    style.tab_bar.hline_color = theme.chrome;
    style.tab_bar.show_scroll_bar_on_overflow = false;
    style.overlay.selection_color = theme.accent.gamma_multiply(0.3);
    let tab = |bg_fill, text_color| TabInteractionStyle {
        outline_color: bg_fill,
        corner_radius: CornerRadius { nw: 6, ne: 6, sw: 0, se: 0 },
        bg_fill,
        text_color,
    };
    let keyed =
        |style: &TabInteractionStyle| TabInteractionStyle { outline_color: theme.accent, ..style.clone() };
    let tabs = &mut style.tab;
    tabs.active = tab(theme.panel, theme.text_strong);
    tabs.focused = tabs.active.clone();
    tabs.inactive = tab(theme.chrome, theme.text_weak);
    tabs.hovered = tab(theme.chrome, theme.text_strong);
    tabs.active_with_kb_focus = keyed(&tabs.active);
    tabs.focused_with_kb_focus = keyed(&tabs.active);
    tabs.inactive_with_kb_focus = keyed(&tabs.inactive);
    tabs.tab_body.bg_fill = theme.panel;
    tabs.tab_body.stroke = Stroke::NONE;
    tabs.tab_body.corner_radius = CornerRadius::ZERO;
    tabs.tab_body.inner_margin = Margin::same(8);
    style
}
