//! The Plan's context menu.

use egui::Ui;
use hoistway_sim::building::Object;

use crate::editor::{CommandId, Editor};
use crate::tools::selected_copy;

/// `under` is what lay under the right click, smallest first.
pub(super) fn show(ui: &mut Ui, editor: &mut Editor, under: &[Object]) {
    ui.set_min_width(210.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    let groups: &[&[CommandId]] = if editor.selection.is_empty() {
        &[&[CommandId::Paste, CommandId::SelectAll], &[CommandId::ThisFloorOnly, CommandId::FitPlan]]
    } else {
        &[
            &[
                CommandId::Cut,
                CommandId::Copy,
                CommandId::Paste,
                CommandId::Duplicate,
                CommandId::Array,
                CommandId::Delete,
            ],
            &[
                CommandId::RotateLeft,
                CommandId::RotateRight,
                CommandId::MirrorLeftToRight,
                CommandId::MirrorFrontToBack,
            ],
            &[CommandId::Rename, CommandId::Hide, CommandId::Lock, CommandId::ThisFloorOnly],
        ]
    };
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|&id| editor.commands.menu_item(ui, id));
    }
    if !editor.selection.is_empty() {
        ui.separator();
        let of_copy = [CommandId::EditComponent, CommandId::MakeUnique, CommandId::ExplodeComponent];
        let commands =
            if selected_copy(editor).is_some() { &of_copy[..] } else { &[CommandId::MakeComponent] };
        commands.iter().for_each(|&command| editor.commands.menu_item(ui, command));
    }
    if under.len() > 1 {
        ui.separator();
        ui.weak("Under the pointer");
        for &object in under.iter().take(8) {
            let name = editor.committed().name_of(object);
            let row = ui.selectable_label(editor.selection.contains(object), name);
            if row.hovered() {
                editor.set_hover(object);
            }
            if row.clicked() {
                editor.selection.set([object]);
            }
        }
    }
}
