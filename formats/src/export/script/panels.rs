//! Buttons: on the panels of cars, and on the call buttons and call stations of landings.

use glam::DVec2;
use hoistway_sim::building::behaviour::Lock;
use hoistway_sim::building::{Car, CarId, FloorSet, Kept, Object, Role};
use hoistway_sim::units::FOOT;

use super::actions::panel_word;
use super::controllers::elevator_list;
use super::elevators::elevator_id;
use super::listing::{Chapter, Command, Section, Style};
use super::placed_fixture::{PlacedFixture, arrows, face};
use super::words::{self, feet, number, point, side};
use super::writer::Writer;
use super::{kept, locks};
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
    fn with_settings(&self, command: String) -> String {
        kept::before(locks::control(command, self.lock), self.kept)
    }
}

impl<'a> Panel<'a> {
    /// Sorts buttons onto panels, taking the plates that they lie on.
    pub fn gather(buttons: Vec<PlacedFixture<'a>>, plates: &mut Vec<PlacedFixture<'a>>) -> Vec<Self> {
        let mut panels: Vec<Self> = Vec::new();
        for button in buttons {
            let beside = |other: &PlacedFixture| {
                other.is_level_with(&button) && other.offset_of(&button).length() < 1.0
            };
            let known = panels.iter().position(|panel| {
                panel.plate.map_or_else(|| beside(&panel.buttons[0]), |plate| plate.backs(&button))
            });
            let index = known.unwrap_or_else(|| {
                let plate =
                    plates.iter().position(|plate| plate.backs(&button)).map(|index| plates.remove(index));
                panels.push(Self { plate, buttons: Vec::new() });
                panels.len() - 1
            });
            panels[index].buttons.push(button);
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

    /// The panel is one cell as large as its plate, so a button is placed in shares of that.
    fn cell(&self, control: &Control) -> String {
        let cell = self.origin().fixture.size.max(DVec2::splat(0.001));
        let [size, middle] = [control.size / cell, control.middle / cell]
            .map(|shares| format!("{}, {}", number(shares.x), number(shares.y)));
        format!("{size}, {middle}")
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

    pub fn in_car(&self, writer: &mut Writer, section: Section, panel: usize) {
        let (origin, texture) = (self.origin(), self.plate_texture(writer));
        let shape = format!(
            "{}, {}, {}, 0, 0, {}",
            side(origin.facing),
            point(origin.at),
            point(origin.fixture.size),
            feet(origin.height)
        );
        let mut lines = vec![format!("CreatePanel {texture}, 1, 1, {shape}, 1, 1")];
        for button in &self.buttons {
            let control = self.control(writer, button);
            let (first, (action, lit)) =
                (&control.positions[0].1, &control.positions[control.positions.len() - 1]);
            let sound = &control.sound;
            let line = match button.fixture.role {
                Role::Control(_) => format!(
                    "AddControl {panel}, {sound}, 1, 1, {}, {}",
                    self.cell(&control),
                    listed(&control.positions, control.start_position)
                ),
                _ => format!(
                    "AddButton {panel}, {sound}, {first}, {lit}, 1, 1, {action}, {}",
                    self.cell(&control)
                ),
            };
            lines.push(control.with_settings(line));
        }
        writer.listing.add(Chapter::Elevators, section, unsized_command(lines));
    }

    /// Plain call buttons if that is all it holds, and otherwise the call station with this number.
    pub fn on_landing(
        &self,
        writer: &mut Writer,
        floors: &FloorSet,
        (controller, cars): (usize, &[CarId]),
        station: usize,
    ) {
        let (origin, texture) = (self.origin(), self.plate_texture(writer));
        if self.buttons.iter().all(|button| matches!(button.fixture.role, Role::Call(_))) {
            // The simulator sizes the buttons from the plate.
            let size =
                self.plate.map_or(origin.fixture.size * DVec2::new(2.0, 3.5), |plate| plate.fixture.size);
            let middle = self
                .plate
                .map_or(origin.height.midpoint(self.buttons[self.buttons.len() - 1].height), |plate| {
                    plate.height
                });
            let arrows = arrows(writer, &self.buttons, Role::Call).join(", ");
            let shape = format!(
                "{}, {}, {}, {}",
                point(origin.at),
                feet(middle - size.y / 2.0),
                side(origin.facing),
                point(size)
            );
            let sounds =
                [0, self.buttons.len() - 1].map(|index| self.buttons[index].sound(writer)).join(", ");
            let buttons = format!(
                "CreateCallButtons {sounds}, {texture}, {arrows}, {shape}, {}, 1, 1",
                self.plate.is_some()
            );
            let text = format!(
                "CallButtonElevators = {}\n{}",
                elevator_list(writer, cars),
                locks::control(buttons, self.buttons[0].fixture.lock)
            );
            writer.actions.add_station(&Section::runs(floors), None, cars);
            return writer.listing.add_to_each(Chapter::Fixtures, &Section::runs(floors), text);
        }
        let mut lines = vec![
            format!("Controller = {controller}"),
            format!(
                "CreatePanel {texture}, 1, 1, {}, {}, 0, 0, 1, 1",
                side(origin.facing),
                point(origin.fixture.size)
            ),
        ];
        let named = self.plate.map(|plate| &plate.piece.element).filter(|plate| plate.source.is_some());
        let name = named
            .map(|plate| words::phrase(&plate.name))
            .filter(|name| !["", PLATE_NAME].contains(&&name[..]));
        lines.extend(name.map(|name| format!("Name = {name}")));
        lines
            .extend(self.plate.iter().flat_map(|plate| &plate.piece.element.kept).map(|kept| kept.0.clone()));
        for button in &self.buttons {
            let controls = match button.fixture.role {
                Role::Keypad => self.keypad(writer, button, cars),
                Role::Assignment => {
                    lines.push(self.assignment(writer, button, cars));
                    continue;
                }
                _ => vec![self.control(writer, button)],
            };
            for mut control in controls {
                // The simulator never switches a station's floor button off again, so it gets no lit position.
                if matches!(button.fixture.role, Role::Floor(_)) {
                    control.positions =
                        vec![(control.positions[1].0.clone(), control.positions[0].1.clone())];
                }
                lines.push(control.with_settings(format!(
                    "AddControl {}, 1, 1, {}, {}",
                    control.sound,
                    self.cell(&control),
                    listed(&control.positions, control.start_position)
                )));
            }
        }
        lines.push(format!(
            "SetPosition {}, {}, {}",
            feet(origin.at.x),
            feet(origin.height),
            feet(origin.at.y)
        ));
        let body = lines.join("\n").replace('\n', "\n    ");
        let command = unsized_command(vec![format!("<CallStation {station}>\n    {body}\n<EndCallStation>")]);
        writer.actions.add_station(&Section::runs(floors), Some(station), cars);
        writer.listing.add_to_each(Chapter::Stations, &Section::runs(floors), command);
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

    fn assignment(&self, writer: &mut Writer, display: &PlacedFixture, cars: &[CarId]) -> String {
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
            let typed = typed
                .filter(|text| has_keys || text.parse::<i32>().is_err())
                .map(|text| (text.clone(), text));
            let faces: Vec<_> =
                names.chain(typed).map(|(ending, text)| (ending, Legend::Display(text, None))).collect();
            writer.textures.series("Car", faces.into_iter(), display.fixture.size)
        });
        let origin = self.origin();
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

/// A plate's texture covers it once.
fn unsized_command(lines: Vec<String>) -> Command {
    Command { text: lines.join("\n"), style: Style { sides: None, autosize: Some([false; 2]) } }
}
