//! Buttons, lanterns, indicators and signs, as the working fixtures that a script has for them.

use std::collections::BTreeMap;

use glam::DVec2;
use hoistway_sim::building::{CarId, FloorNumber, FloorSet, Owner, Role};
use hoistway_sim::units::FOOT;

use super::fabric::still_facets;
use super::kept;
use super::listing::{Chapter, Section};
use super::mounted::{Mounted, arrows};
use super::panels::{Panel, listed, sound, switch_positions};
use super::places::Target;
use super::words::{feet, point, side, title};
use super::writer::Writer;

pub(super) fn write(writer: &mut Writer, fixtures: Vec<Mounted>, banks: &[Vec<CarId>]) {
    let mut by_owner = BTreeMap::<Owner, Vec<Mounted>>::new();
    fixtures
        .into_iter()
        .for_each(|mounted| by_owner.entry(mounted.piece.element.owner).or_default().push(mounted));
    let mut stations = BTreeMap::<FloorNumber, usize>::new();
    for (owner, fixtures) in by_owner {
        let (Owner::Car(car, deck) | Owner::Landing(car, deck)) = owner else {
            fixtures.iter().for_each(|mounted| unattached(writer, mounted));
            continue;
        };
        let (elevator, rides) = (writer.places.elevator(car), owner.travels());
        let lift = if rides { String::new() } else { format!("{elevator}:{}, false, ", deck + 1) };
        let (grouped, single): (Vec<_>, Vec<_>) = fixtures.into_iter().partition(|mounted| {
            !matches!(mounted.fixture.role, Role::Indicator | Role::FloorSign | Role::Sign(_))
        });
        for mounted in &single {
            if mounted.fixture.role == Role::Indicator {
                indicator(writer, mounted, car, &lift)
            } else {
                sign(writer, mounted)
            }
        }
        for (floors, together) in alike_floors(&grouped) {
            let sections = if rides {
                vec![Section::Elevator(elevator, Some(deck + 1))]
            } else {
                Section::runs(&floors)
            };
            let of = |wanted: fn(&Role) -> bool| {
                together.iter().copied().filter(|mounted| wanted(&mounted.fixture.role)).collect::<Vec<_>>()
            };
            lanterns(writer, of(|role| matches!(role, Role::Lantern(_))), &lift, &sections);
            let mut plates = of(|role| *role == Role::Panel);
            let mut buttons = of(|role| !matches!(role, Role::Panel | Role::Lantern(_)));
            buttons
                .retain(|button| !rides || !matches!(button.fixture.role, Role::Keypad | Role::Assignment));
            for (panel, number) in Panel::gather(buttons, &mut plates).iter().zip(1..) {
                if rides {
                    panel.in_car(writer, sections[0], number);
                } else if let Some(bank) = banks.iter().position(|cars| cars.contains(&car)) {
                    let station = floors
                        .iter()
                        .filter_map(|floor| stations.get(&floor))
                        .max()
                        .map_or(1, |last| last + 1);
                    stations.extend(floors.iter().map(|floor| (floor, station)));
                    panel.on_landing(writer, &floors, (bank + 1, &banks[bank]), station);
                }
            }
            for plate in plates {
                let mut variant = plate.variant.clone();
                variant.floors = floors.clone();
                sign(writer, &Mounted { variant: &variant, ..plate });
            }
        }
    }
}

/// Sorts floors by which of these fixtures they have. Those that ride are on no floor.
fn alike_floors<'a>(fixtures: &[Mounted<'a>]) -> Vec<(FloorSet, Vec<Mounted<'a>>)> {
    let mut present = BTreeMap::<Option<FloorNumber>, Vec<usize>>::new();
    for (index, floors) in fixtures.iter().map(|mounted| &mounted.variant.floors).enumerate() {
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

/// Each lantern is one arrow without a plate, so that it stays where it was drawn.
fn lanterns(writer: &mut Writer, mut lanterns: Vec<Mounted>, lift: &str, sections: &[Section]) {
    while let Some(&first) = lanterns.first() {
        let coincides =
            |other: &mut Mounted| first.is_level_with(other) && first.offset_of(other).length() < 0.01;
        let together: Vec<_> = lanterns.extract_if(.., coincides).collect();
        let arrows = arrows(writer, &together, Role::Lantern).join(", ");
        // The simulator sizes the arrow from the plate, and sets it a little in front.
        let (size, at) =
            (first.fixture.size * DVec2::new(2.0, 1.5), first.at - first.facing.outward() * 0.01 * FOOT);
        let shape = format!(
            "{}, {}, {}, {}",
            point(at),
            feet(first.height - size.y / 2.0),
            side(first.facing),
            point(size)
        );
        let command =
            format!("AddDirectionalIndicator {lift}false, true, true, , {arrows}, {shape}, false, 1, 1");
        writer.listing.add_to_each(chapter(&first), sections, command);
    }
}

fn indicator(writer: &mut Writer, mounted: &Mounted, car: CarId, lift: &str) {
    let shaft = writer.building.cars.get(car).and_then(|car| writer.building.wells.get(car.shaft));
    let prefix = mounted.prefix(writer, &shaft.map(|shaft| shaft.floors()).unwrap_or_default());
    let blank =
        mounted.fixture.looks.first().map(|finish| writer.textures.look(finish.look())).unwrap_or_default();
    for place in mounted.places(writer) {
        let command = format!("AddFloorIndicator {lift}{prefix}, {blank}, {}", mounted.as_sign(place.lift));
        writer.listing.add_to_each(chapter(mounted), &place.sections, command);
    }
}

fn unattached(writer: &mut Writer, mounted: &Mounted) {
    let Role::Switch(actions) = &mounted.fixture.role else { return sign(writer, mounted) };
    if actions.is_empty() {
        return sign(writer, mounted);
    }
    let (element, positions) = (
        &mounted.piece.element,
        listed(&switch_positions(writer, mounted, actions), &mounted.piece.element.kept),
    );
    for place in mounted.places(writer) {
        let command = match place.target {
            Target::Shaft(shaft) => format!("AddShaftActionControl {shaft}, "),
            Target::Stairwell(well) => format!("AddStairsActionControl {well}, "),
            _ => "AddActionControl ".to_owned(),
        };
        let command = format!(
            "{command}{}, {}, {}, {positions}",
            title(&element.name, "Control"),
            sound(&element.kept),
            mounted.as_sign(place.above_parent())
        );
        writer.listing.add_to_each(Chapter::Fixtures, &place.sections, kept::locked(command, &element.kept));
    }
}

/// A face that does nothing.
fn sign(writer: &mut Writer, mounted: &Mounted) {
    let Mounted { piece, variant, fixture, .. } = *mounted;
    let shows_floor = fixture.role == Role::FloorSign
        && !variant.floors.is_empty()
        && (fixture.prefix.is_some() || fixture.looks.is_empty());
    let (places, name) = (mounted.places(writer), title(&piece.element.name, "Sign"));
    let texture = match shows_floor && places.iter().all(|place| !place.floors.is_empty()) {
        true => mounted.prefix(writer, &variant.floors) + "%floorid%",
        false => mounted.texture(writer, false),
    };
    let facets = still_facets(piece, variant, writer.places.mesh(piece).1);
    let strokes: Vec<_> =
        writer.strokes(&facets).into_iter().map(|stroke| stroke.showing(&texture)).collect();
    writer.draw(chapter(mounted), &name, &strokes, &places);
}

fn chapter(mounted: &Mounted) -> Chapter {
    if mounted.piece.element.owner.travels() { Chapter::Elevators } else { Chapter::Fixtures }
}
