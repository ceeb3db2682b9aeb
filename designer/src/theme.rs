//! The look: colours named by role, in a dark and a light theme, and the fonts.

use std::sync::Arc;

use egui::style::WidgetVisuals;
use egui::{Color32, CornerRadius, FontData, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, vec2};
use hoistway_sim::building::Use;
use hoistway_sim::checks::Severity;

/// The corner radius of controls.
pub const RADIUS: u8 = 4;
/// The height of a control, and of a row in a list.
pub const ROW_HEIGHT: f32 = 22.0;

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

macro_rules! roles {
    ($($(#[$meta:meta])* $role:ident: $dark:literal $light:literal,)*) => {
        /// Every colour that the window uses.
        #[derive(Debug, PartialEq)]
        pub struct Theme {
            pub dark: bool,
            $($(#[$meta])* pub $role: Color32,)*
            /// For groups, cars and chart lines, which differ only in identity.
            series: [Color32; 8],
        }

        pub static DARK: Theme = Theme {
            dark: true,
            $($role: hex($dark),)*
            series: [
                hex(0x5aa2ff), hex(0xf2a949), hex(0x4cc9a0), hex(0xe879a6),
                hex(0xa990f5), hex(0x56c7e0), hex(0xc3cf5b), hex(0xf0836a),
            ],
        };

        pub static LIGHT: Theme = Theme {
            dark: false,
            $($role: hex($light),)*
            series: [
                hex(0x2470d8), hex(0xc97a0c), hex(0x13906b), hex(0xc8437c),
                hex(0x7455d6), hex(0x128ca8), hex(0x7f8c14), hex(0xd2502f),
            ],
        };
    };
}

roles! {
    /// Menus, toolbars, tab bars and the status bar.
    chrome: 0x14171c 0xe9ecf0,
    panel: 0x1c2027 0xfafbfc,
    /// Cards, pop-ups and dialogs.
    raised: 0x242932 0xffffff,
    /// Buttons at rest.
    control: 0x2d333e 0xe6e9ee,
    control_hovered: 0x39414f 0xd8dde5,
    /// Where text is typed.
    field: 0x13161b 0xffffff,
    border: 0x303742 0xd0d6de,
    text: 0xdde2ea 0x1c222b,
    text_strong: 0xffffff 0x000000,
    text_weak: 0x98a2b1 0x596373,
    accent: 0x5aa2ff 0x1f6bd6,
    /// Text and icons on `accent`, `error` and the like.
    on_accent: 0x07111f 0xffffff,
    /// Behind a selected row or a pressed toggle.
    accent_soft: 0x24405f 0xd5e5fb,
    success: 0x4cc98a 0x15824e,
    warning: 0xf2b64c 0xa86800,
    error: 0xf7766d 0xc9362c,

    /// The background of the Plan and the Section.
    canvas: 0x171a20 0xf4f5f7,
    grid_minor: 0x1f242c 0xe8eaee,
    grid_major: 0x2a303a 0xd7dbe2,
    slab: 0x282e38 0xffffff,
    slab_edge: 0x667183 0x8a94a3,
    wall: 0xc9d1dd 0x2e3642,
    glazing: 0x6cc3e6 0x2b94bd,
    door: 0xd9a866 0xa06b22,
    stair: 0x93a0b3 0x6b7788,
    room: 0x58b79a 0x3a9c7e,
    /// The void of a shaft or stairwell.
    well: 0x101318 0xdfe3ea,
    /// The floor below, and whatever else is only for reference.
    ghost: 0x414a59 0xc1c8d2,
    /// Earth under the ground floor.
    ground: 0x2a2621 0xe6dfd3,
    selection: 0x5aa2ff 0x1f6bd6,
    hover: 0xa5cbff 0x6aa3ef,
    /// What a tool is about to make.
    preview: 0x4cc9a0 0x13906b,
    /// Snap marks, guides and dimensions.
    guide: 0xe879a6 0xc8437c,

    car_idle: 0x8794a8 0x7c889a,
    car_up: 0x4cc98a 0x1b9a5e,
    car_down: 0xf0836a 0xd9593a,
    car_doors_open: 0xf2c94c 0xd19a0a,
    car_out_of_service: 0xa990f5 0x7455d6,
    /// A lit button or lantern.
    lamp: 0xffb840 0xe58e00,
    person: 0x8fc1ff 0x2c62ad,
}

impl Theme {
    /// The theme that this context is showing.
    pub fn of(ctx: &egui::Context) -> &'static Self {
        if ctx.theme() == egui::Theme::Dark { &DARK } else { &LIGHT }
    }

    pub fn use_colour(&self, usage: Use) -> Color32 {
        match usage {
            Use::Office => self.series(0),
            Use::Hotel => self.series(1),
            Use::Residential => self.series(2),
            Use::Retail | Use::Restaurant | Use::ViewingDeck => self.series(3),
            Use::Lobby => self.series(4),
            _ => self.text_weak,
        }
    }

    /// A colour for the group, car or line with this index.
    pub fn series(&self, index: usize) -> Color32 {
        self.series[index % self.series.len()]
    }

    pub fn severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Note => self.accent,
            Severity::Warning => self.warning,
            Severity::Error => self.error,
        }
    }

    /// From good at 0, through doubtful, to bad at 1.
    pub fn heat(&self, badness: f32) -> Color32 {
        match badness.clamp(0.0, 1.0) * 2.0 {
            low @ ..1.0 => self.success.lerp_to_gamma(self.warning, low),
            high => self.warning.lerp_to_gamma(self.error, high - 1.0),
        }
    }

    fn apply(&self, style: &mut egui::Style) {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(13.0)),
            (TextStyle::Button, FontId::proportional(13.0)),
            (TextStyle::Heading, FontId::proportional(18.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 4.0);
        spacing.button_padding = vec2(8.0, 3.0);
        spacing.interact_size = vec2(32.0, ROW_HEIGHT);
        spacing.window_margin = Margin::same(14);
        spacing.menu_margin = Margin::same(6);
        spacing.indent = 16.0;
        spacing.icon_width = 16.0;
        spacing.icon_width_inner = 9.0;
        spacing.combo_height = 360.0;
        spacing.tooltip_width = 360.0;

        let visuals = &mut style.visuals;
        // The text font is a light one, which needs the heavier rendering on white as well.
        visuals.text_options = egui::Visuals::dark().text_options;
        let hairline = Stroke::new(1.0, self.border);
        let widget = |fill, bg_stroke, text| WidgetVisuals {
            bg_fill: fill,
            weak_bg_fill: fill,
            bg_stroke,
            corner_radius: CornerRadius::same(RADIUS),
            fg_stroke: Stroke::new(1.2, text),
            expansion: 0.0,
        };
        let edge = |colour| Stroke::new(1.0, colour);
        visuals.widgets.noninteractive = widget(self.panel, hairline, self.text);
        visuals.widgets.inactive =
            widget(self.control, edge(self.border.lerp_to_gamma(self.text_weak, 0.12)), self.text);
        // Check boxes and the rails of sliders, which are too small to show in a button's fill.
        visuals.widgets.inactive.bg_fill = self.control_hovered.lerp_to_gamma(self.text_weak, 0.15);
        visuals.widgets.hovered = widget(self.control_hovered, edge(self.control_hovered), self.text_strong);
        visuals.widgets.active = widget(self.accent_soft, edge(self.accent), self.text_strong);
        visuals.widgets.open = widget(self.control_hovered, hairline, self.text_strong);
        visuals.selection.bg_fill = self.accent_soft;
        visuals.selection.stroke = edge(self.accent);
        visuals.weak_text_color = Some(self.text_weak);
        visuals.hyperlink_color = self.accent;
        visuals.faint_bg_color = self.panel.lerp_to_gamma(self.control, 0.35);
        visuals.extreme_bg_color = self.field;
        visuals.code_bg_color = self.field;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.error;
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.raised;
        visuals.window_stroke = hairline;
        visuals.window_corner_radius = CornerRadius::same(10);
        visuals.menu_corner_radius = CornerRadius::same(8);
        let color = Color32::from_black_alpha(if self.dark { 110 } else { 36 });
        visuals.window_shadow = Shadow { offset: [0, 8], blur: 24, spread: 0, color };
        visuals.popup_shadow = Shadow { offset: [0, 4], blur: 12, spread: 0, color };
        visuals.slider_trailing_fill = true;
        visuals.indent_has_left_vline = false;
        visuals.text_cursor.stroke = Stroke::new(1.5, self.accent);
        // A blinking cursor would repaint an idle window.
        visuals.text_cursor.blink = false;
    }
}

/// Gives a context both themes, the fonts and right-to-left text. Lucide's icons then work in any text.
pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let icons = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES)
        .tweak(egui::FontTweak { y_offset_factor: 0.08, ..Default::default() });
    fonts.font_data.insert("lucide".into(), Arc::new(icons));
    // Straight after the text font, since egui's own icons use the same private code points.
    let family = fonts.families.entry(FontFamily::Proportional).or_default();
    family.insert(family.len().min(1), "lucide".into());
    ctx.set_fonts(fonts);
    ctx.add_plugin(crate::bidi::ReadingOrder);
    ctx.style_mut_of(egui::Theme::Dark, |style| DARK.apply(style));
    ctx.style_mut_of(egui::Theme::Light, |style| LIGHT.apply(style));
}
