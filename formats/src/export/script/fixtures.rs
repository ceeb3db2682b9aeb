//! Buttons, lanterns, indicators and signs, as the working fixtures that a script has for them.

use std::collections::BTreeMap;

use hoistway_sim::building::{CarId, FloorNumber, FloorSet, Owner, Role};

use super::drawing::DrawCommand;
use super::elevators::deck_stops;
use super::fabric::still_facets;
use super::lanterns::Lanterns;
use super::layout::Target;
use super::listing::{Chapter, Section, tagged};
use super::panels::{Panel, listed, panel_words, unsized_command};
use super::placed_fixture::PlacedFixture;
use super::words::title;
use super::writer::Writer;
use super::{kept, locks};

pub(super) fn write(writer: &mut Writer, fixtures: Vec<PlacedFixture>, banks: &[Vec<CarId>]) {
    let mut by_owner = BTreeMap::<Owner, Vec<PlacedFixture>>::new();
    fixtures
        .into_iter()
        .for_each(|placed| by_owner.entry(placed.piece.element.owner).or_default().push(placed));
    let mut stations = BTreeMap::<FloorNumber, Vec<(String, &[CarId])>>::new();
    for (owner, fixtures) in by_owner {
        let (Owner::Car(car, deck) | Owner::Landing(car, deck)) = owner else {
            fixtures.iter().for_each(|placed| wall_fixture(writer, placed));
            continue;
        };
        let (elevator, rides) = (writer.layout.elevator(car), owner.travels());
        let elevator_name = if rides { String::new() } else { format!("{elevator}:{}, true, ", deck + 1) };
        let (grouped, single): (Vec<_>, Vec<_>) =
            fixtures.into_iter().partition(|placed| match &placed.fixture.role {
                Role::Indicator | Role::FloorSign | Role::Sign(_) => false,
                Role::Control(_) => panel_words(writer, placed).is_some(),
                Role::Assignment => !rides,
                _ => true,
            });
        for placed in &single {
            match placed.fixture.role {
                Role::Indicator => indicator(writer, placed, car, &elevator_name),
                Role::Assignment => keypad_display(writer, placed, car),
                Role::FloorSign if landing_signs(writer, placed, car, deck) => {}
                _ => wall_fixture(writer, placed),
            }
        }
        let (mut lanterns, mut panels) = (Lanterns::new(writer, car, deck), 0);
        for (floors, together) in alike_floors(&grouped) {
            let of = |wanted: fn(&Role) -> bool| {
                together.iter().copied().filter(|placed| wanted(&placed.fixture.role)).collect::<Vec<_>>()
            };
            let mut plates = of(|role| *role == Role::Panel);
            lanterns.add(writer, of(|role| matches!(role, Role::Lantern(_))), &mut plates, &floors);
            let mut buttons = of(|role| !matches!(role, Role::Panel | Role::Lantern(_)));
            buttons.retain(|button| {
                let is_left_out = rides && button.fixture.role == Role::Keypad;
                if is_left_out {
                    writer.notes.warn_about(
                        button.piece.object,
                        "left out, because a script's cab has no one-piece keypad",
                    );
                }
                !is_left_out
            });
            for panel in Panel::gather(buttons, &mut plates) {
                if rides {
                    panel.in_car(writer, Section::Elevator(elevator, Some(deck + 1)), &mut panels);
                } else if let Some(bank) = banks.iter().position(|cars| cars.contains(&car)) {
                    let cars = &banks[bank][..];
                    if panel.has_only_call_buttons() {
                        panel.as_call_buttons(writer, &floors, cars, &grouped);
                    } else {
                        let body = panel.as_station(writer, bank + 1, cars);
                        floors
                            .iter()
                            .for_each(|floor| stations.entry(floor).or_default().push((body.clone(), cars)));
                    }
                }
            }
            for plate in plates {
                let mut variant = plate.variant.clone();
                variant.floors = floors.clone();
                sign(writer, &PlacedFixture { variant: &variant, ..plate });
            }
        }
        lanterns.write(writer);
    }
    stations.into_iter().for_each(|(floor, stations)| call_stations(writer, floor, stations));
}

/// Numbers a floor's stations, each given as its lines and its cars.
fn call_stations(writer: &mut Writer, floor: FloorNumber, mut stations: Vec<(String, &[CarId])>) {
    stations.sort();
    for ((body, cars), number) in stations.into_iter().zip(writer.layout.taken_stations + 1..) {
        let lines = tagged("CallStation", &format!(" {number}"), body.lines().map(str::to_owned).collect());
        writer.actions.add_station(&FloorSet::single(floor), Some(number), "", cars);
        writer.listing.add(Chapter::Stations, Section::floor(floor), unsized_command(lines.join("\n")));
    }
}

/// Sorts floors by which of these fixtures they have. Those that ride are on no floor.
fn alike_floors<'a>(fixtures: &[PlacedFixture<'a>]) -> Vec<(FloorSet, Vec<PlacedFixture<'a>>)> {
    let mut present = BTreeMap::<Option<FloorNumber>, Vec<usize>>::new();
    for (index, floors) in fixtures.iter().map(|placed| &placed.variant.floors).enumerate() {
        floors
            .iter()
            .map(Some)
            .chain(floors.is_empty().then_some(None))
            .for_each(|floor| present.entry(floor).or_default().push(index));
    }
    let mut alike = BTreeMap::<Vec<usize>, FloorSet>::new();
    for (floor, indices) in present {
        let floors = alike.entry(indices).or_default();
        floor.into_iter().for_each(|floor| floors.insert(floor));
    }
    alike
        .into_iter()
        .map(|(indices, floors)| (floors, indices.into_iter().map(|index| fixtures[index]).collect()))
        .collect()
}

/// Writes the sign of all a deck's landings as one command, and says whether that could be done.
fn landing_signs(writer: &mut Writer, placed: &PlacedFixture, car: CarId, deck: usize) -> bool {
    let floors = &placed.variant.floors;
    let door_sets = writer.landing_doors.get(&car).into_iter().flatten().filter(|doors| doors.deck == deck);
    let door = match *floors == deck_stops(writer.building, car, deck) {
        true => Some(0),
        false => door_sets.clone().position(|doors| doors.floors == *floors).map(|index| index + 1),
    };
    let Some(door) = door.filter(|_| shows_floor(placed) && !{ door_sets }.any(|doors| doors.have_steps))
    else {
        return false;
    };
    let (prefix, at) = (placed.prefix(writer, floors), placed.place_by_elevator(writer));
    let command =
        format!("AddFloorSigns {door}, true, {prefix}, {}", PlacedFixture { at, ..*placed }.as_sign(0.0));
    let section = Section::Elevator(writer.layout.elevator(car), Some(deck + 1));
    writer.listing.add(writer.landings_chapter(car), section, command);
    true
}

fn shows_floor(PlacedFixture { variant, fixture, .. }: &PlacedFixture) -> bool {
    fixture.role == Role::FloorSign
        && !variant.floors.is_empty()
        && (fixture.prefix.is_some() || fixture.looks.is_empty())
}

fn indicator(writer: &mut Writer, placed: &PlacedFixture, car: CarId, elevator_name: &str) {
    let shaft = writer.building.cars.get(car).and_then(|car| writer.building.wells.get(car.shaft));
    let prefix = placed.prefix(writer, &shaft.map(|shaft| shaft.floors()).unwrap_or_default());
    let blank =
        placed.fixture.looks.first().map(|finish| writer.textures.look(finish.look())).unwrap_or_default();
    for place in placed.places(writer) {
        let command = format!(
            "AddFloorIndicator {elevator_name}{prefix}, {blank}, {}",
            PlacedFixture { at: placed.place_by_elevator(writer), ..*placed }.as_sign(place.height_offset)
        );
        writer.listing.add_to_each(Chapter::Fixtures, &place.sections, command);
    }
}

fn keypad_display(writer: &mut Writer, placed: &PlacedFixture, car: CarId) {
    let served = writer.building.cars.get(car).map(|car| car.serves()).unwrap_or_default();
    let (prefix, blank) = (placed.prefix(writer, &served), placed.texture(writer, false));
    let (sound, time) = (placed.sound(writer), placed.display_time());
    for place in placed.places(writer) {
        let command =
            format!("AddKeypadIndicator {sound}, {prefix}, {blank}, {}, {time}", placed.as_sign(0.0));
        writer.listing.add_to_each(Chapter::CarFixtures, &place.sections, command);
    }
}

/// A control that runs named actions, or else a plain face.
fn wall_fixture(writer: &mut Writer, placed: &PlacedFixture) {
    let (element, object) = (&placed.piece.element, Some(placed.piece.object));
    let lists = match &placed.fixture.role {
        Role::Control(lists) if !lists.is_empty() => lists,
        _ => return sign(writer, placed),
    };
    let names = lists.iter().map(|list| writer.actions.name(list, element.owner, object)).collect();
    let (positions, sound) =
        (listed(&placed.with_textures(writer, names), placed.fixture.start_position), placed.sound(writer));
    for place in placed.places(writer) {
        let command = match place.target {
            Target::Shaft(shaft) => format!("AddShaftActionControl {shaft}, "),
            Target::Stairwell(well) => format!("AddStairsActionControl {well}, "),
            _ => "AddActionControl ".to_owned(),
        };
        let command = format!(
            "{command}{}, {}, {}, {positions}",
            title(&element.name, "Control"),
            sound,
            placed.as_sign(place.above_parent())
        );
        let command = kept::before(locks::control(command, placed.fixture.lock), &element.kept);
        writer.listing.add_to_each(Chapter::Fixtures, &place.sections, command);
    }
}

/// A face that does nothing. It is put where an import would put the wall that it becomes.
fn sign(writer: &mut Writer, placed: &PlacedFixture) {
    let PlacedFixture { piece, variant, .. } = *placed;
    let (target, frame) = writer.layout.fabric_mesh(piece);
    let (places, name) =
        (writer.layout.of_variant(piece, variant, target), title(&piece.element.name, "Sign"));
    let texture = match shows_floor(placed) && places.iter().all(|place| !place.floors.is_empty()) {
        true => placed.prefix(writer, &variant.floors) + "%floorid%",
        false => placed.texture(writer, false),
    };
    let facets = still_facets(piece, variant, frame);
    let draw_commands: Vec<_> = facets.iter().map(|facet| DrawCommand::picture(facet, &texture)).collect();
    writer.draw(Chapter::Fabric, &name, &draw_commands, &places);
}
