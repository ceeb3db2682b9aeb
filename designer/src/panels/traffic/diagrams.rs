//! Small pictures of a design's elevators: its stacking diagram, and its core in plan.

use egui::{Align2, FontId, Pos2, Rangef, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use glam::DVec2;
use hoistway_sim::building::{Building, Car, FloorNumber, FloorSet, Object, Shape as ElementShape, WellKind};
use hoistway_sim::edit::elements::footprint;
use hoistway_sim::geometry::polygon;

use crate::play::group_colour;
use crate::theme::Theme;
use crate::widgets;

/// The width of the floors' uses and labels.
const USES: f32 = 96.0;
const LINE: f32 = 13.0;

/// A bar for each group: wide where it stops, thin where it runs express, with its number of cars on top.
pub(super) fn stacking(ui: &mut Ui, building: &Building, size: Vec2) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let (theme, painter, floors) = (Theme::of(ui), ui.painter_at(rect), &building.floors);
    painter.rect_filled(rect, 6, theme.canvas);
    let (inside, font) = (rect.shrink(6.0).with_min_y(rect.top() + 20.0), FontId::proportional(11.0));
    let row = (inside.height() / floors.len().max(1) as f32).min(20.0);
    let rows = |bottom: FloorNumber, top: FloorNumber| {
        let above_lowest = |floor: FloorNumber| (floor.0 - floors.lowest().0) as f32 * row;
        Rangef::new(inside.bottom() - above_lowest(top) - row, inside.bottom() - above_lowest(bottom))
    };
    let all: Vec<_> = floors.iter().collect();
    for run in all.chunk_by(|one, other| one.1.usage == other.1.usage) {
        let ((bottom, floor), top) = (run[0], run[run.len() - 1].0);
        let (band, colour) =
            (Rect::from_x_y_ranges(inside.x_range(), rows(bottom, top)), theme.use_colour(floor.usage));
        painter.rect_filled(band, 0, colour.gamma_multiply(0.12));
        painter.rect_filled(band.with_max_x(band.left() + 3.0), 0, colour);
        let floors = floors.labels(&FloorSet::range(bottom, top));
        let words = match band.height() {
            height if height >= 2.0 * LINE => format!("{}\n{floors}", floor.usage),
            height if height >= LINE - 2.0 => floor.usage.to_string(),
            _ => continue,
        };
        painter.text(
            band.left_center() + vec2(8.0, 0.0),
            Align2::LEFT_CENTER,
            words,
            font.clone(),
            theme.text_weak,
        );
    }
    let groups = building.car_groups();
    let pitch = ((inside.width() - USES) / groups.len().max(1) as f32).min(60.0);
    let mut pointed = None;
    for (index, (object, ids)) in groups.iter().enumerate() {
        let cars: Vec<_> = ids.iter().filter_map(|&id| building.cars.get(id)).collect();
        let stops: FloorSet = cars.iter().map(|car| car.serves()).collect();
        let Some((lowest, highest)) = stops.first().zip(stops.last()) else { continue };
        let (x, colour) = (
            inside.left() + USES + (index as f32 + 0.5) * pitch,
            group_colour(theme, building, cars[0].group),
        );
        let (span, is_double) = (rows(lowest, highest), cars.iter().any(|car| car.decks.len() > 1));
        painter.vline(x, span, (1.5, colour));
        for &(bottom, top) in stops.runs() {
            let block =
                Rect::from_x_y_ranges(Rangef::point(x).expand((pitch * 0.3).min(10.0)), rows(bottom, top));
            painter.rect_filled(block.expand2(vec2(0.0, (3.0 - block.height()).max(0.0) / 2.0)), 1, colour);
            if is_double {
                painter.vline(x, block.y_range(), (1.5, theme.canvas));
            }
        }
        let count = format!("{}{}", cars.len(), if is_double { " DD" } else { "" });
        painter.text(pos2(x, span.min - 2.0), Align2::CENTER_BOTTOM, count, font.clone(), theme.text);
        if response.hover_pos().is_some_and(|at| (at.x - x).abs() < pitch / 2.0) {
            pointed = Some(format!("{}: {}", building.name_of(*object), floors.labels(&stops)));
        }
    }
    let response = widgets::named(response, "Stacking diagram");
    pointed.into_iter().for_each(|words| _ = response.clone().on_hover_text_at_pointer(words));
}

/// The slabs, shafts, stairwells and escalators of the ground floor.
pub(super) fn core_plan(ui: &mut Ui, building: &Building, size: Vec2) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    widgets::named(response, "Plan of the core");
    let (theme, painter) = (Theme::of(ui), ui.painter_at(rect));
    painter.rect_filled(rect, 6, theme.canvas);
    let floor = building.floors.nearest(FloorNumber::GROUND);
    let outline = |object| footprint(building, object);
    let here =
        building.elements.iter().filter(|(_, it)| it.on.includes(floor) && !it.layer.is_surroundings());
    let of_kind = |is_kind: fn(&ElementShape) -> bool| {
        here.clone()
            .filter(move |(_, it)| is_kind(&it.shape))
            .map(|(id, _)| outline(Object::Element(id)))
            .collect::<Vec<_>>()
    };
    let slabs = of_kind(|shape| matches!(shape, ElementShape::Slab(_)));
    let wells: Vec<_> = building.wells.iter().filter(|(_, well)| well.floors().contains(floor)).collect();
    let corners = slabs.iter().flatten().copied().chain(wells.iter().flat_map(|(_, well)| well.footprint()));
    let Some((low, high)) = polygon::bounds(corners) else { return };
    let room = rect.shrink(8.0).with_min_y(rect.top() + 22.0);
    let zoom =
        (DVec2::new(room.width().into(), room.height().into()) / (high - low).max(DVec2::ONE)).min_element();
    let place = |corners: Vec<DVec2>| -> Vec<Pos2> {
        let from_middle = corners.into_iter().map(|at| (at - low.midpoint(high)) * zoom);
        from_middle.map(|at| room.center() + vec2(at.x as f32, -at.y as f32)).collect()
    };
    for slab in slabs {
        painter.add(widgets::closed_line(place(slab), Stroke::new(1.0, theme.slab_edge)));
    }
    let fill = |corners, colour| _ = painter.add(Shape::convex_polygon(place(corners), colour, Stroke::NONE));
    for escalator in of_kind(|shape| matches!(shape, ElementShape::Escalator(_))) {
        fill(escalator, theme.text_weak);
    }
    for (id, well) in wells {
        fill(
            well.footprint(),
            if well.kind == WellKind::Shaft { theme.control_hovered } else { theme.control },
        );
        for (id, Car { group, .. }) in building.cars_in(id) {
            fill(outline(Object::Car(id)), group_colour(theme, building, *group));
        }
    }
    let caption = format!("Core on floor {}", building.floors.label(floor));
    painter.text(
        rect.left_top() + vec2(8.0, 6.0),
        Align2::LEFT_TOP,
        caption,
        FontId::proportional(11.0),
        theme.text_weak,
    );
}
