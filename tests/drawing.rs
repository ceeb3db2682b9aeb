//! Drawing and editing in the Plan, through the window's own pointer and keys.

mod arranging;
mod atrium_hotel;
mod cabs;
mod every_shape;
mod furniture;
mod journeys;
mod shapes;
mod tools;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::DVec2;
use hoistway_sim::building::{Building, Element, FloorNumber, Object, Shape, Wall};
use hoistway_sim::edit::{elements, floors};
use hoistway_sim::{checks, template};

use crate::driver::Driver;

/// A point of the plan, in metres.
type Spot = (f64, f64);

/// A window on an empty site with this many floors.
fn site(floors: u32) -> Driver {
    let mut building = template::blank();
    if floors > 1 {
        floors::repeat(&mut building, FloorNumber::GROUND, floors - 1).unwrap();
    }
    Driver::with(building)
}

impl Driver {
    fn spot(&self, spot: Spot) -> Pos2 {
        self.app().parts.plan.to_screen(spot.into())
    }

    fn tap(&mut self, spot: Spot) {
        self.click_at(self.spot(spot));
    }

    fn draw(&mut self, from: Spot, to: Spot) {
        self.draw_with(Modifiers::NONE, from, to);
    }

    fn draw_with(&mut self, modifiers: Modifiers, from: Spot, to: Spot) {
        self.drag_with(PointerButton::Primary, modifiers, self.spot(from), self.spot(to));
    }

    fn point_at(&mut self, spot: Spot) {
        self.send(Event::PointerMoved(self.spot(spot)));
        self.frames(1);
    }

    fn button(&mut self, spot: Spot, pressed: bool) {
        self.point_at(spot);
        let (pos, button, modifiers) = (self.spot(spot), PointerButton::Primary, Modifiers::NONE);
        self.send(Event::PointerButton { pos, button, pressed, modifiers });
    }

    /// Chooses a tool by its key, and drags with it.
    fn draw_one(&mut self, tool: Key, from: Spot, to: Spot) {
        self.key(tool);
        self.draw(from, to);
    }

    fn steps(&self) -> Vec<&str> {
        let history = self.editor().history();
        (0..history.head()).filter_map(|index| history.name(index)).collect()
    }

    /// The corners of the box round the selection.
    fn selected_box(&self) -> (Spot, Spot) {
        let (low, high) = elements::bounds(self.building(), &self.editor().selection.to_vec()).unwrap();
        let rounded = |corner: DVec2| ((corner * 1000.0).round() / 1000.0).into();
        (rounded(low), rounded(high))
    }

    fn selected_names(&self) -> Vec<String> {
        self.editor().selection.iter().map(|object| self.building().name_of(object)).collect()
    }

    fn selected_floors(&self) -> String {
        elements::floors_of(self.building(), self.editor().selection.only().unwrap()).to_string()
    }

    fn selected_element(&self) -> &Element {
        let Some(Object::Element(id)) = self.editor().selection.only() else {
            panic!("no element is selected")
        };
        self.building().elements.get(id).unwrap()
    }
}

fn walls(building: &Building) -> Vec<&Wall> {
    let shapes = building.elements.values().map(|element| &element.shape);
    shapes.filter_map(|shape| if let Shape::Wall(wall) = shape { Some(wall) } else { None }).collect()
}

fn problems(building: &Building) -> String {
    checks::check(building).into_iter().map(|problem| problem.message + "\n").collect()
}

fn ends(wall: &Wall) -> (Spot, Spot) {
    (wall.start.into(), wall.end.into())
}
