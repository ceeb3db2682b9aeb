//! The tools that drag out a line: Measure, and Underlay, which uses the line to move or scale a scanned
//! plan.

use egui::CursorIcon;
use glam::DVec2;
use hoistway_formats::pictures::Pictures;
use hoistway_formats::plans;
use hoistway_sim::building::{Building, FloorNumber, Underlay, tidy_point};
use hoistway_sim::edit::Refusal;
use hoistway_sim::units::{Degrees, Metres};

use super::context::{Input, ToolContext};
use super::making::new_floors;
use super::{SnapKind, plan_underlay};
use crate::editor::{Editor, FileRequest, chosen_asset};
use crate::measure::number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Measure,
    MoveUnderlay,
    ScaleUnderlay,
    CropUnderlay,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Measuring {
    #[default]
    Idle,
    Stretching {
        from: DVec2,
    },
    /// The line stays until the next begins.
    Stretched {
        from: DVec2,
        to: DVec2,
    },
}

impl Measuring {
    pub fn hint(self, purpose: Purpose) -> Option<&'static str> {
        match (self, purpose) {
            (Self::Stretched { .. }, Purpose::ScaleUnderlay) => {
                Some("Type the true length of that line and press Enter")
            }
            (_, Purpose::ScaleUnderlay) => Some("Drag along something in the scan whose length you know"),
            (_, Purpose::CropUnderlay) => Some("Drag a box round the part of the plan to keep"),
            _ => None,
        }
    }

    pub fn step(self, input: Input, purpose: Purpose, context: &mut ToolContext) -> Self {
        let anchor = if let Self::Stretching { from } = self { Some(from) } else { None };
        // A scan has no corners to snap to, and the grid means nothing until its scale is set.
        let is_on_corner = purpose == Purpose::ScaleUnderlay
            && context.snapper.point(context.pointer.at, None).to == SnapKind::End;
        context.snapper.on &=
            purpose == Purpose::Measure || is_on_corner && !context.snapper.traced.is_empty();
        let snapped = context.snapper.point(context.pointer.at, anchor);
        (context.feedback.snapped, context.feedback.cursor) = (Some(snapped), CursorIcon::Crosshair);
        let (at, floor) = (snapped.at, context.floor_plan.floor());
        match (self, input) {
            (Self::Idle | Self::Stretched { .. }, Input::Press) => Self::Stretching { from: at },
            (Self::Stretching { from }, _) if purpose == Purpose::MoveUnderlay => {
                let commit = input == Input::Release;
                context.preview_or_commit("Move underlay", commit, |building| {
                    let anchor = match plan_underlay::on_floor_mut(building, floor) {
                        Some(plan) => &mut plan.origin,
                        None => &mut underlay_mut(building, floor)?.centre,
                    };
                    *anchor = tidy_point(*anchor + at - from);
                    Ok(Vec::new())
                });
                if commit { Self::Idle } else { self }
            }
            (Self::Stretching { from }, Input::Release) if purpose == Purpose::CropUnderlay => {
                if context.pointer.has_left(from) {
                    context.preview_or_commit("Crop underlay", true, |building| {
                        plan_underlay::on_floor_mut(building, floor)
                            .into_iter()
                            .for_each(|plan| plan.crop_between([from, at]));
                        Ok(Vec::new())
                    });
                }
                Self::Idle
            }
            (Self::Stretching { from }, Input::Hover) if purpose == Purpose::CropUnderlay => {
                let turn = plan_underlay::on_floor(context.editor.committed(), floor)
                    .map_or(DVec2::X, |it| it.rotation.direction());
                let side = turn * turn.dot(at - from);
                context.feedback.trace = vec![from, from + side, at, at - side, from];
                self
            }
            (Self::Stretching { from }, Input::Release | Input::Confirm)
                if context.pointer.has_left(from) && at != from =>
            {
                Self::Stretched { from, to: at }
            }
            (Self::Stretched { from, to }, Input::Confirm) if purpose == Purpose::ScaleUnderlay => {
                let Some(length) = context.typed.length(context.editor.units) else { return self };
                let factor = length.0 / from.distance(to);
                let scaled = context.preview_or_commit("Scale underlay", true, |building| {
                    scale(building, floor, from, factor).map(|()| Vec::new())
                });
                if scaled.is_some() { Self::Idle } else { self }
            }
            (Self::Stretching { from }, Input::Hover) => self.show(from, at, purpose, context),
            (Self::Stretched { from, to }, Input::Hover) => self.show(from, to, purpose, context),
            _ => self,
        }
    }

    fn show(self, from: DVec2, to: DVec2, purpose: Purpose, context: &mut ToolContext) -> Self {
        context.feedback.trace = vec![from, to];
        context.feedback.dimensions.push((from, to));
        let [across, up] = (to - from).abs().to_array().map(|part| context.editor.units.length(Metres(part)));
        context.feedback.note = match (self, purpose) {
            (Self::Stretched { .. }, Purpose::ScaleUnderlay) => "Type its true length".into(),
            _ => format!("{across} × {up} · {}°", number(Degrees::of(to - from).0, 1)),
        };
        self
    }
}

pub(super) fn has_underlay(building: &Building, floor: FloorNumber) -> bool {
    underlay_on(building, floor).is_some() || plan_underlay::on_floor(building, floor).is_some()
}

/// The index of the uppermost underlay on a floor.
pub(super) fn underlay_on(building: &Building, floor: FloorNumber) -> Option<usize> {
    building.settings.underlays.iter().rposition(|underlay| underlay.floors.contains(floor))
}

pub(super) fn underlay_mut(building: &mut Building, floor: FloorNumber) -> Result<&mut Underlay, Refusal> {
    let index =
        underlay_on(building, floor).ok_or_else(|| Refusal::new("Add an image to this floor first"))?;
    Ok(&mut building.settings_mut().underlays[index])
}

fn scale(building: &mut Building, floor: FloorNumber, about: DVec2, factor: f64) -> Result<(), Refusal> {
    if let Some(plan) = plan_underlay::on_floor_mut(building, floor) {
        plan.set_scale(plan.scale * factor, about);
        let is_usable = (1e-6..=1e3).contains(&plan.scale);
        return is_usable
            .then_some(())
            .ok_or_else(|| Refusal::new("A unit of the plan would be under 0.001 mm or over 1 km"));
    }
    let underlay = underlay_mut(building, floor)?;
    underlay.width = (underlay.width * factor).tidy();
    underlay.centre = tidy_point(about + (underlay.centre - about) * factor);
    if !(0.1..=10_000.0).contains(&underlay.width.0) {
        return Err(Refusal::new("The image would be under 0.1 m or over 10 km wide"));
    }
    Ok(())
}

/// Asks for a DXF, a PDF or an image, and lays it under the current floor once it has been read.
pub(super) fn choose_underlay(editor: &mut Editor) {
    let mut request = FileRequest::image("Choose a plan");
    request.extensions.extend(plans::EXTENSIONS);
    editor.choose_file(request, |path, editor| {
        if plans::is_plan(&path) {
            return plan_underlay::add_plan(path, editor);
        }
        let building = editor.committed().clone();
        let read = move |_: &_| {
            let image = chosen_asset(&path)?;
            Pictures::new(16).image(&building, &image).map(|_| image)
        };
        editor.run_task("Reading the image", read, |image, editor| {
            let floors = new_floors(editor.committed(), editor.floor(), editor.scope());
            editor.edit("Add underlay", |building| {
                building.settings_mut().underlays.push(Underlay::new(
                    image,
                    floors,
                    DVec2::ZERO,
                    Metres(40.0),
                ));
                Ok(())
            });
        });
    });
}
