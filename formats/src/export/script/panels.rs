//! Buttons: on the panels of cars, and on the call buttons and call stations of landings.

use std::collections::BTreeMap;

use glam::DVec2;
use hoistway_sim::building::behaviour::Lock;
use hoistway_sim::building::{Building, Car, CarId, Direction, FloorNumber, FloorSet, Kept, Object, Role};
use hoistway_sim::units::FOOT;

use super::actions::panel_word;
use super::controllers::elevator_list;
use super::elevators::elevator_id;
use super::listing::{Chapter, Command, Section};
use super::panel_grid::{Grid, Rectangle};
use super::placed_fixture::{PlacedFixture, call_button, call_textures, face};
use super::words::{self, feet, point, point_in_space, side};
use super::writer::Writer;
use super::{kept, locks};
use crate::export::words::decimal;
use crate::legacy::vocabulary::PLATE_NAME;
use crate::pictures::Legend;

/// The simulator sets a button this far in front of its panel, in metres.
const RELIEF: f64 = 0.01 * FOOT;
/// A station for more floors than this gets a keypad rather than a button for each.
pub(super) const MOST_FLOOR_BUTTONS: usize = 30;
const KEYS: [(&str, &str); 12] = [
    ("1", "input1"),
    ("2", "input2"),
    ("3", "input3"),
    ("4", "input4"),
    ("5", "input5"),
    ("6", "input6"),
    ("7", "input7"),
    ("8", "input8"),
    ("9", "input9"),
    ("*", "inputstar"),
    ("0", "input0"),
    ("-", "inputminus"),
];

/// Buttons that share a plate, or that lie side by side without one.
pub(super) struct Panel<'a> {
    pub plate: Option<PlacedFixture<'a>>,
    pub buttons: Vec<PlacedFixture<'a>>,
}

/// A button, placed from the middle of its panel in metres.
struct Control<'a> {
    middle: DVec2,
    size: DVec2,
    /// The action and the texture of each position.
    positions: Vec<(String, String)>,
    start_position: u16,
    sound: String,
    lock: Option<Lock>,
    kept: &'a [Kept],
}

impl Control<'_> {
    /// `row, column`, then `width, height` and the nudge in buttons.
    fn cell(&self, grid: &Grid) -> [String; 3] {
        let (cell, nudge) = grid.locate(self.middle);
        [DVec2::new(cell.y, cell.x), self.size / grid.button, nudge].map(shares)
    }

    fn with_settings(&self, command: String) -> String {
        kept::before(locks::control(command, self.lock), self.kept)
    }
}

impl<'a> Panel<'a> {
    /// Sorts buttons onto panels, taking the plates that they lie on.
    pub fn gather(buttons: Vec<PlacedFixture<'a>>, plates: &mut Vec<PlacedFixture<'a>>) -> Vec<Self> {
        let (mut panels, mut loose) = (Vec::<Self>::new(), Vec::new());
        for button in buttons {
            if let Some(panel) =
                panels.iter_mut().find(|panel| panel.plate.is_some_and(|it| it.backs(&button)))
            {
                panel.buttons.push(button);
            } else if let Some(index) = plates.iter().position(|plate| plate.backs(&button)) {
                panels.push(Self { plate: Some(plates.remove(index)), buttons: vec![button] });
            } else {
                loose.push(button);
            }
        }
        // A display shows nothing unless it is part of its station, though it may stand off the plate.
        loose.sort_by_key(|button| button.fixture.role == Role::Assignment);
        for button in loose {
            let distance = |panel: &Self| panel.origin().offset_of(&button).length();
            let takes = |panel: &&mut Self| {
                (panel.plate.is_none() || button.fixture.role == Role::Assignment)
                    && panel.buttons[0].is_level_with(&button)
                    && distance(panel) < 1.0
            };
            match panels
                .iter_mut()
                .filter(takes)
                .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            {
                Some(panel) => panel.buttons.push(button),
                None => panels.push(Self { plate: None, buttons: vec![button] }),
            }
        }
        panels
    }

    /// The plate, or what stands in for one.
    fn origin(&self) -> PlacedFixture<'a> {
        let first = self.buttons[0];
        self.plate.unwrap_or(PlacedFixture { at: first.at - first.facing.outward() * RELIEF, ..first })
    }

    fn plate_texture(&self, writer: &mut Writer) -> String {
        self.plate.map(|plate| plate.texture(writer, false)).unwrap_or_default()
    }

    /// The grid that is the plate, and the one that holds the buttons if that cannot.
    fn grids(&self, controls: &[Control]) -> (Grid, Option<Grid>) {
        let plate = self.origin().fixture.size.max(DVec2::splat(0.001));
        let buttons: Vec<Rectangle> = controls.iter().map(|it| (it.middle, it.size)).collect();
        if buttons.is_empty() {
            return (Grid::filling(plate, &[(DVec2::ZERO, plate)]), None);
        }
        let own = Grid::spanning(&buttons);
        if self.plate.is_none() {
            return (own, None);
        }
        let filling = Grid::filling(plate, &buttons);
        (filling, Some(own).filter(|own| own.hits(&buttons) > 2 * filling.hits(&buttons) + 2))
    }

    /// The middle of a grid, with its height.
    fn middle_of(&self, grid: &Grid) -> PlacedFixture<'a> {
        let origin = self.origin();
        let at = origin.at + origin.facing.along() * grid.middle.x;
        PlacedFixture { at, height: origin.height + grid.middle.y, ..origin }
    }

    fn control(&self, writer: &mut Writer, button: &PlacedFixture<'a>) -> Control<'a> {
        let single =
            |writer: &mut Writer, action: &str| vec![(action.to_owned(), button.texture(writer, false))];
        let lamp = |writer: &mut Writer, action: String| {
            vec![("off".to_owned(), button.texture(writer, false)), (action, button.texture(writer, true))]
        };
        let positions = match &button.fixture.role {
            Role::Floor(floor) => lamp(writer, floor.to_string()),
            Role::Call(direction) => lamp(writer, direction.label().to_lowercase()),
            Role::OpenDoors => single(writer, "open"),
            Role::CloseDoors => single(writer, "close"),
            Role::Alarm => single(writer, "alarm"),
            Role::Control(lists) if !lists.is_empty() => {
                let words = panel_words(writer, button).unwrap_or_default();
                button.with_textures(writer, words)
            }
            _ => single(writer, "off"),
        };
        Control {
            middle: self.origin().offset_of(button),
            size: button.fixture.size,
            positions,
            start_position: button.fixture.start_position,
            sound: button.sound(writer),
            lock: button.fixture.lock,
            kept: &button.piece.element.kept,
        }
    }

    /// `panels` counts those that the car has.
    pub fn in_car(&self, writer: &mut Writer, section: Section, panels: &mut usize) {
        let controls: Vec<_> = self.buttons.iter().map(|button| self.control(writer, button)).collect();
        let create = |texture: &str, grid: &Grid| {
            let middle = self.middle_of(grid);
            let (cells, buttons) = (shares(DVec2::new(grid.cells.y, grid.cells.x)), cell_sizes(grid));
            let (facing, at, height) = (side(middle.facing), point(middle.at), feet(middle.height));
            format!("CreatePanel {texture}, {cells}, {facing}, {at}, {buttons}, {height}, 1, 1")
        };
        let (texture, (plate, own)) = (self.plate_texture(writer), self.grids(&controls));
        let mut lines = match own {
            Some(own) => {
                let size = self.origin().fixture.size;
                vec![create("", &own), create(&texture, &Grid::filling(size, &[(DVec2::ZERO, size)]))]
            }
            None => vec![create(&texture, &plate)],
        };
        let (panel, grid) = (*panels + 1, own.unwrap_or(plate));
        *panels += lines.len();
        let mut buttons: Vec<_> = self.buttons.iter().zip(&controls).collect();
        buttons.sort_by_key(|(_, control)| reading_order(control));
        for (button, control) in buttons {
            let (first, (action, lit)) =
                (&control.positions[0].1, &control.positions[control.positions.len() - 1]);
            let (sound, [cell, size, nudge]) = (&control.sound, control.cell(&grid));
            let line = match button.fixture.role {
                Role::Control(_) => {
                    let positions = listed(&control.positions, control.start_position);
                    format!("AddControl {panel}, {sound}, {cell}, {size}, {nudge}, {positions}")
                }
                _ => {
                    let nudge =
                        if nudge == shares(DVec2::ZERO) { String::new() } else { format!(", {nudge}") };
                    format!("AddButton {panel}, {sound}, {first}, {lit}, {cell}, {action}, {size}{nudge}")
                }
            };
            lines.push(control.with_settings(line));
        }
        writer.listing.add(Chapter::CarFixtures, section, unsized_command(lines.join("\n")));
    }

    /// Whether `CreateCallButtons` can say all that there is to it.
    pub fn has_only_call_buttons(&self) -> bool {
        self.buttons.iter().all(|button| matches!(button.fixture.role, Role::Call(_)))
            && self.station_settings().is_empty()
    }

    fn station_settings(&self) -> Vec<String> {
        let Some(plate) = self.plate.map(|plate| &plate.piece.element) else { return Vec::new() };
        let name = Some(words::phrase(&plate.name));
        let name = name.filter(|name| plate.source.is_some() && !["", PLATE_NAME].contains(&&name[..]));
        name.map(|name| format!("Name = {name}"))
            .into_iter()
            .chain(plate.kept.iter().map(|it| it.0.clone()))
            .collect()
    }

    /// `others` are the fixtures of all the deck's landings.
    pub fn as_call_buttons(
        &self,
        writer: &mut Writer,
        floors: &FloorSet,
        cars: &[CarId],
        others: &[PlacedFixture<'a>],
    ) {
        let (origin, texture) = (self.origin(), self.plate_texture(writer));
        // The simulator sizes the buttons from the plate.
        let size = self.plate.map_or(origin.fixture.size * DVec2::new(2.0, 3.5), |plate| plate.fixture.size);
        let between_buttons = origin.height.midpoint(self.buttons[self.buttons.len() - 1].height);
        let foot = feet(self.plate.map_or(between_buttons, |plate| plate.height) - size.y / 2.0);
        let arrows = call_textures(writer, &self.buttons, others).join(", ");
        let shape = format!("{}, {foot}, {}, {}", point(origin.at), side(origin.facing), point(size));
        let sounds = [Direction::Up, Direction::Down]
            .map(|way| call_button(&self.buttons, others, way).unwrap_or(self.buttons[0]).sound(writer))
            .join(", ");
        let buttons = format!(
            "CreateCallButtons {sounds}, {texture}, {arrows}, {shape}, {}, 1, 1",
            self.plate.is_some()
        );
        let buttons = locks::control(buttons, self.buttons[0].fixture.lock);
        let mut by_cars = BTreeMap::<_, Vec<_>>::new();
        for floor in floors.iter() {
            by_cars.entry(self.cars_called(writer.building, floor, cars)).or_default().push(floor);
        }
        for (called, floors) in by_cars {
            let floors: FloorSet = floors.into_iter().collect();
            let text = format!("CallButtonElevators = {}\n{buttons}", elevator_list(writer, &called));
            writer.actions.add_station(&floors, None, &text, &called);
            writer.listing.add_to_each(Chapter::CallButtons, &Section::runs(&floors), text);
        }
    }

    /// The simulator makes a button for each way that a called car can go, so a panel that lacks one
    /// calls only the cars that cannot go that way.
    fn cars_called(&self, building: &Building, floor: FloorNumber, cars: &[CarId]) -> Vec<CarId> {
        let has = |way| self.buttons.iter().any(|button| button.fixture.role == Role::Call(way));
        let (up, down) = (has(Direction::Up), has(Direction::Down));
        if up && down {
            return cars.to_vec();
        }
        let stops = |id: &CarId| building.cars.get(*id).map(Car::serves).unwrap_or_default();
        let fits = |id: &CarId| {
            let stops = stops(id);
            (up || stops.last() <= Some(floor)) && (down || stops.first() >= Some(floor))
        };
        let called: Vec<_> = cars.iter().copied().filter(fits).collect();
        if called.iter().any(|id| stops(id).contains(floor)) { called } else { cars.to_vec() }
    }

    /// The lines inside its `<CallStation>` section.
    pub fn as_station(&self, writer: &mut Writer, controller: usize, cars: &[CarId]) -> String {
        let (mut controls, mut displays) = (Vec::new(), Vec::new());
        for button in &self.buttons {
            match button.fixture.role {
                Role::Keypad => controls.extend(self.keypad(writer, button, cars)),
                Role::Assignment => displays.push(button),
                Role::Floor(_) => {
                    // The simulator never switches a station's floor button off again, so it gets no lit position.
                    let mut control = self.control(writer, button);
                    control.positions =
                        vec![(control.positions[1].0.clone(), control.positions[0].1.clone())];
                    controls.push(control);
                }
                _ => controls.push(self.control(writer, button)),
            }
        }
        controls.sort_by_key(reading_order);
        // A station has one panel, so buttons that do not suit their plate are nudged.
        let (texture, (grid, _)) = (self.plate_texture(writer), self.grids(&controls));
        let (middle, cells) = (self.middle_of(&grid), shares(DVec2::new(grid.cells.y, grid.cells.x)));
        let mut lines = vec![
            format!("Controller = {controller}"),
            format!("CreatePanel {texture}, {cells}, {}, {}, 1, 1", side(middle.facing), cell_sizes(&grid)),
        ];
        lines.extend(self.station_settings());
        lines.extend(controls.iter().map(|control| {
            let (cell, positions) = (control.cell(&grid), listed(&control.positions, control.start_position));
            control.with_settings(format!("AddControl {}, {}, {positions}", control.sound, cell.join(", ")))
        }));
        lines.extend(displays.into_iter().map(|display| assignment(writer, display, &middle, cars)));
        lines.push(format!("SetPosition {}", point_in_space(middle.at.extend(middle.height))));
        lines.join("\n")
    }

    fn keypad(&self, writer: &mut Writer, keypad: &PlacedFixture, cars: &[CarId]) -> Vec<Control<'a>> {
        let served = cars
            .iter()
            .filter_map(|&car| writer.building.cars.get(car))
            .map(Car::serves)
            .collect::<FloorSet>();
        let keys: Vec<_> = match served.len() {
            ..=MOST_FLOOR_BUTTONS => served
                .iter()
                .map(|floor| {
                    (
                        floor.to_string(),
                        face(writer, &Role::Floor(floor), (DVec2::ONE, keypad.fixture.design), false),
                    )
                })
                .collect(),
            _ => KEYS
                .map(|(key, action)| {
                    (
                        action.to_owned(),
                        writer.textures.legend(
                            &format!("Key{key}"),
                            Legend::Button(key.into()),
                            DVec2::ONE,
                            false,
                        ),
                    )
                })
                .into(),
        };
        let columns = ((keys.len() as f64 * 0.75).sqrt().ceil() as usize).max(1);
        let grid = DVec2::new(columns as f64, keys.len().div_ceil(columns) as f64);
        let (pitch, middle) = ((keypad.fixture.size / grid).min_element(), self.origin().offset_of(keypad));
        let sound = keypad.sound(writer);
        let key = |(index, position)| {
            let cell = DVec2::new((index % columns) as f64, (index / columns) as f64) - (grid - 1.0) / 2.0;
            Control {
                middle: middle + cell * DVec2::new(pitch, -pitch),
                size: DVec2::splat(pitch * 0.92),
                positions: vec![position],
                start_position: 0,
                sound: sound.clone(),
                lock: keypad.fixture.lock,
                kept: &[],
            }
        };
        keys.into_iter().enumerate().map(key).collect()
    }
}

/// A station's display, placed from the station's `origin`.
fn assignment(
    writer: &mut Writer,
    display: &PlacedFixture,
    origin: &PlacedFixture,
    cars: &[CarId],
) -> String {
    let prefix = display.fixture.prefix.as_deref().map(words::name);
    let settings = if prefix.is_none() { "ShowDirection = false\n" } else { "" };
    let prefix = prefix.unwrap_or_else(|| {
        let names =
            cars.iter().map(|&car| (elevator_id(writer, car), writer.building.name_of(Object::Car(car))));
        let typed = writer
            .floor_ids
            .values()
            .filter(|id| id.parse::<i32>().is_ok())
            .cloned()
            .chain(["*", "-", "XX", "??"].map(String::from));
        let has_keys = writer.building.floors.len() > MOST_FLOOR_BUTTONS;
        let typed =
            typed.filter(|text| has_keys || text.parse::<i32>().is_err()).map(|text| (text.clone(), text));
        let faces: Vec<_> =
            names.chain(typed).map(|(ending, text)| (ending, Legend::Display(text, None))).collect();
        writer.textures.series("Car", faces.into_iter(), display.fixture.size)
    });
    let relative =
        PlacedFixture { at: display.at - origin.at, height: display.height - origin.height, ..*display };
    format!(
        "{settings}AddIndicator {}, {prefix}, {}, {}, {}",
        display.sound(writer),
        display.texture(writer, false),
        relative.as_sign(0.0),
        display.display_time()
    )
}

/// The word for each position of a control, unless it needs named actions and so cannot be on a panel.
pub(super) fn panel_words(writer: &mut Writer, control: &PlacedFixture) -> Option<Vec<String>> {
    let (Role::Control(lists), element) = (&control.fixture.role, &control.piece.element) else {
        return None;
    };
    // An imported wall control may have lost its actions, or have them only as kept lines.
    let names_actions = !element.name.is_empty()
        && element.source.is_some()
        && lists.iter().all(|list| list.actions.is_empty() && !list.name.is_empty());
    let words = lists.iter().map(|list| panel_word(writer, list, !element.owner.travels()));
    words.collect::<Option<_>>().filter(|_| !names_actions)
}

/// The starting position, each action, and each texture.
pub(super) fn listed(positions: &[(String, String)], start: u16) -> String {
    let (actions, textures): (Vec<_>, Vec<_>) = positions.iter().cloned().unzip();
    format!(
        "{}, {}, {}",
        (usize::from(start) + 1).min(positions.len()),
        actions.join(", "),
        textures.join(", ")
    )
}

/// From the top row down, and from left to right.
fn reading_order(control: &Control) -> [i64; 2] {
    [-control.middle.y, control.middle.x].map(|metres| (metres * 500.0 + 0.37).round() as i64)
}

/// Two numbers that count buttons.
fn shares(pair: DVec2) -> String {
    format!("{}, {}", decimal(pair.x, 3), decimal(pair.y, 3))
}

/// The size of a button, then the gaps.
fn cell_sizes(grid: &Grid) -> String {
    format!("{}, {}", point(grid.button), shares(grid.gap))
}

/// A plate's texture covers it once.
pub(super) fn unsized_command(text: String) -> Command {
    Command::autosized(text, Some([false; 2]))
}
