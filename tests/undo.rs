//! Random edits of every kind leave a valid building, and undo and redo to the same saved bytes.

use std::collections::BTreeSet;

use glam::DVec2;
use hoistway::editor::Editor;
use hoistway_formats::native;
use hoistway_sim::building::*;
use hoistway_sim::checks;
use hoistway_sim::edit::elements::{self, Bank, CarOptions, Scope};
use hoistway_sim::edit::floors::{self, LabelRule};
use hoistway_sim::edit::stops::{self, Doorway};
use hoistway_sim::edit::{Mark, Refusal, components, groups, massing, properties};
use hoistway_sim::template::{self, Tower};
use hoistway_sim::units::{Degrees, Metres};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

/// One roll of everything that an edit might ask for. Some of it may not exist.
struct Roll {
    floor: FloorNumber,
    other_floor: FloorNumber,
    floors: FloorSet,
    objects: Vec<Object>,
    element: ElementId,
    well: WellId,
    car: CarId,
    point: DVec2,
    step: DVec2,
    side: Side,
    scope: Scope,
    count: u16,
    yes: bool,
}

impl Roll {
    fn new(building: &Building, random: &mut Pcg64) -> Self {
        fn any<T>(all: impl ExactSizeIterator<Item = T>, random: &mut Pcg64) -> Option<T> {
            let index = random.random_range(0..all.len().max(1));
            all.into_iter().nth(index)
        }
        let mut floor =
            || any(building.floors.iter(), random).map_or(FloorNumber::GROUND, |(number, _)| number);
        let (floor, other_floor) = (floor(), floor());
        let element = any(building.elements.ids(), random).unwrap_or(ElementId(0));
        let well = any(building.wells.ids(), random).unwrap_or(WellId(0));
        let car = any(building.cars.ids(), random).unwrap_or(CarId(0));
        let group = any(building.groups.ids(), random).unwrap_or(GroupId(0));
        let objects = [
            Object::Element(element),
            Object::Opening(element, 0),
            Object::Well(well),
            Object::Car(car),
            Object::Group(group),
            Object::Floor(floor),
        ];
        let mut point =
            |reach: i32| DVec2::from_array([(); 2].map(|()| random.random_range(-reach..=reach).into()));
        let (point, step) = (point(14), point(6));
        Self {
            floor,
            other_floor,
            floors: FloorSet::range(floor.min(other_floor), floor.max(other_floor)),
            objects: (0..random.random_range(1..3))
                .map(|_| objects[random.random_range(0..objects.len())])
                .collect(),
            element,
            well,
            car,
            point,
            step,
            side: Side::ALL[random.random_range(0..4)],
            scope: [Scope::AllFloors, Scope::ThisFloor(floor), Scope::Range(floor, other_floor)]
                [random.random_range(0..3)],
            count: random.random_range(1..4),
            yes: random.random(),
        }
    }

    fn outline(&self) -> Vec<DVec2> {
        rectangle(self.point, self.point + self.step)
    }

    fn wall(&self) -> Element {
        Element::new(
            Placement::Floors(self.floors.clone()),
            Shape::Wall(Wall::new(self.point, self.point + self.step)),
        )
    }

    fn draw(&self, building: &mut Building, shape: Shape) -> Outcome {
        let span = Placement::Span(self.floor.min(self.other_floor), self.floor.max(self.other_floor));
        let on = if self.count == 1 { span } else { Placement::Floors(self.floors.clone()) };
        elements::add_element(building, Element::new(on, shape)).map(drop)
    }

    fn car_options(&self) -> CarOptions {
        let mut options = CarOptions::default();
        (options.side, options.rear_door, options.double_deck) = (self.side, self.yes, self.count == 3);
        options
    }
}

type Outcome = Result<(), Refusal>;
type Edit = fn(&mut Building, &Roll) -> Outcome;

#[rustfmt::skip]
const EDITS: &[(&str, Edit)] = &[
    ("repeat floor", |it, roll| floors::repeat(it, roll.floor, roll.count.into()).map(drop)),
    ("insert floor", |it, roll| floors::insert_below(it, roll.floor).map(drop)),
    ("add furniture", |it, roll| {
        let kind = FurnitureKind::ALL[roll.element.0 as usize * 7 % FurnitureKind::ALL.len()];
        roll.draw(it, Shape::Furniture(Furniture::new(kind, roll.point)))
    }),
    ("add ceiling", |it, roll| {
        let lamp = roll.yes.then_some(FurnitureKind::CeilingPanel);
        elements::add_ceiling(it, Contour::polygon(roll.outline()), &roll.floors, Metres(0.3), lamp).map(drop)
    }),
    ("round a shaft", |it, roll| elements::set_round(it, roll.well, roll.yes)),
    ("add basement", |it, _| floors::add_basement(it).map(drop)),
    ("delete floors", |it, roll| floors::delete(it, &roll.floors)),
    ("reorder floors", |it, roll| floors::reorder(it, roll.floor, roll.other_floor)),
    ("set height", |it, roll| floors::set_height(it, &roll.floors, Metres(2.5 + f64::from(roll.count)))),
    ("relabel", relabel),
    ("serve", |it, roll| stops::set_served(it, roll.car, &roll.floors, roll.yes)),
    ("serve by door", |it, roll| {
        stops::set_door_served(it, Doorway { car: roll.car, deck: 0, door: 0 }, &roll.floors, roll.yes)
    }),
    ("set span", |it, roll| stops::set_span(it, roll.well, roll.floor, roll.other_floor)),
    ("group", |it, roll| groups::form_group(it, &[roll.car]).map(drop)),
    ("set group", |it, roll| groups::set_group(it, &[roll.car], roll.yes.then_some(GroupId(1)))),
    ("slab", |it, roll| roll.draw(it, Shape::Slab(Slab::new(roll.outline())))),
    ("column", |it, roll| roll.draw(it, Shape::Column(Column::new(roll.outline())))),
    ("room", |it, roll| roll.draw(it, Shape::Room(Room::new(roll.outline())))),
    ("stair", |it, roll| {
        elements::add_stair(it, Stair::new(roll.point, roll.step, Metres(1.2)), &roll.floors).map(drop)
    }),
    ("escalator", |it, roll| {
        let escalator = Conveyor::new(roll.point, roll.step, Level::NEXT_FLOOR);
        elements::add_escalator(it, escalator, &roll.floors).map(drop)
    }),
    ("ramp", |it, roll| elements::add_ramp(it, Ramp::new(roll.point, roll.step), &roll.floors).map(drop)),
    ("roof", |it, roll| {
        elements::add_roof(it, Contour::polygon(roll.outline()), roll.floor, RoofForm::ALL[usize::from(roll.count)]).map(drop)
    }),
    ("railing", |it, roll| elements::add_railing(it, roll.element, roll.point, Balustrade::default(), roll.scope).map(drop)),
    ("bend", |it, roll| elements::bend(it, roll.element, 0, Degrees(roll.step.x * 15.0), roll.scope)),
    ("reshape floors", |it, roll| {
        let mut massing = massing::Massing::default();
        (massing.taper, massing.twist) = (Metres(0.1), Degrees(roll.step.x));
        massing::reshape(it, &roll.floors, massing).map(drop)
    }),
    ("make component", |it, roll| {
        let copy = Object::Element(components::make(it, &[Object::Element(roll.element)], roll.scope)?);
        elements::duplicate(it, &[copy], roll.step, roll.scope).map(drop)
    }),
    ("edit component", |it, roll| {
        let copy = it.elements.iter().find(|(_, element)| element.shape.component().is_some());
        let mut open = components::OpenComponent::new(it, copy.map_or(roll.element, |(id, _)| id))?;
        open.change(it, |it| elements::add_element(it, roll.wall()).map(drop))
    }),
    ("explode", |it, roll| {
        let copy = it.elements.iter().find(|(_, element)| element.shape.component().is_some());
        let objects: Vec<_> = copy.map(|(id, _)| Object::Element(id)).into_iter().chain(roll.objects.clone()).collect();
        components::explode(it, &objects, roll.scope).map(drop)
    }),
    ("walkway", |it, roll| roll.draw(it, Shape::Walkway(Conveyor::new(roll.point, roll.step, Level::FLOOR)))),
    ("walls", |it, roll| elements::add_walls(it, &roll.wall(), &roll.outline()).map(drop)),
    ("walls round", |it, roll| elements::wall_round(it, roll.element, &roll.wall()).map(drop)),
    ("opening", add_door),
    ("hole", add_hole),
    ("well", add_well),
    ("car", |it, roll| elements::add_car(it, roll.well, roll.point, &roll.car_options()).map(drop)),
    ("bank", |it, roll| elements::add_bank(it, &Bank::new(roll.point, 2, roll.car_options())).map(drop)),
    ("door side", |it, roll| elements::set_door_side(it, roll.car, roll.side)),
    ("move", |it, roll| elements::move_by(it, &roll.objects, roll.step, roll.scope)),
    ("move with joins", |it, roll| elements::move_with_joins(it, &roll.objects, roll.step, roll.scope)),
    ("rotate", |it, roll| elements::rotate(it, &roll.objects, roll.point, Degrees(45.0) * roll.count.into(), roll.scope)),
    ("mirror", |it, roll| elements::mirror(it, &roll.objects, roll.point, Degrees(90.0), roll.scope)),
    ("drag grip", drag_grip),
    ("duplicate", |it, roll| elements::duplicate(it, &roll.objects, roll.step, roll.scope).map(drop)),
    ("array", |it, roll| elements::array(it, &roll.objects, roll.step, 2, roll.scope).map(drop)),
    ("cut and paste", cut_and_paste),
    ("delete", |it, roll| elements::delete(it, &roll.objects, roll.scope)),
    ("paint", paint),
    ("make editable", |it, roll| {
        let part = CarPart::ALL[roll.point.x.abs() as usize % CarPart::ALL.len()];
        let (object, part) = if roll.yes { (Object::Car(roll.car), Some(part)) } else { (Object::Well(roll.well), None) };
        elements::make_editable(it, object, part).map(drop)
    }),
    ("fix a problem", |it, _| {
        checks::check(it).into_iter().find_map(|problem| problem.fix).map_or(Ok(()), |fix| fix.apply(it))
    }),
    ("floor properties", |it, roll| properties::change_floor(it, roll.floor, |floor| floor.population += 1)),
    ("element properties", |it, roll| {
        properties::change_element(it, roll.element, |element| element.on = Placement::Floors(roll.floors.clone()))
    }),
    ("opening properties", |it, roll| {
        let is_pierced = |element: &Element| matches!(&element.shape, Shape::Wall(wall) if !wall.openings.is_empty());
        let wall = it.elements.iter().find(|(_, element)| is_pierced(element)).map_or(roll.element, |(id, _)| id);
        properties::change_opening(it, wall, 0, |opening| opening.width += Metres(0.1))
    }),
    ("well properties", |it, roll| properties::change_well(it, roll.well, |well| well.size += roll.step / 4.0)),
    ("car properties", |it, roll| {
        properties::change_car(it, roll.car, |car| car.set_standard_size(&StandardCar::ALL[usize::from(roll.count)]))
    }),
    ("decks", |it, roll| properties::set_double_deck(it, roll.car, roll.yes)),
    ("add car door", |it, roll| properties::add_door(it, roll.car)),
    ("remove car door", |it, roll| properties::remove_door(it, Doorway { car: roll.car, deck: 0, door: 0 })),
    ("standard parts", |it, roll| properties::use_standard_parts(it, roll.car)),
    ("hide and lock", |it, roll| {
        let mark = if roll.count == 1 { Mark::Locked } else { Mark::Hidden };
        mark.set(it, roll.objects.iter().copied(), roll.yes);
        Ok(())
    }),
];

fn relabel(building: &mut Building, roll: &Roll) -> Outcome {
    let mut rule = LabelRule::default();
    rule.skipped = vec![roll.count];
    floors::relabel(building, &rule);
    Ok(())
}

fn add_door(building: &mut Building, roll: &Roll) -> Outcome {
    let mut opening = Opening::new(Metres(roll.count.into()), Metres(0.9), Metres(2.1));
    opening.filling = if roll.yes { Filling::Door(Door::default()) } else { Filling::Window };
    elements::add_opening(building, roll.element, opening, roll.scope).map(drop)
}

fn add_hole(building: &mut Building, roll: &Roll) -> Outcome {
    let slab = building.elements.iter().find(|(_, element)| matches!(element.shape, Shape::Slab(_)));
    let slab = slab.map_or(roll.element, |(id, _)| id);
    elements::add_hole(building, slab, &rectangle(roll.step, roll.step + 1.0), roll.scope)
}

fn add_well(building: &mut Building, roll: &Roll) -> Outcome {
    let kind = if roll.yes { WellKind::Shaft } else { WellKind::Stairwell };
    let mut well = Well::new(kind, roll.point, DVec2::new(6.0, 3.0), roll.floor, roll.other_floor);
    well.stair_entry = (!roll.yes).then_some(roll.side);
    elements::add_well(building, well).map(drop)
}

fn drag_grip(building: &mut Building, roll: &Roll) -> Outcome {
    match elements::grips(building, roll.objects[0]).get(usize::from(roll.count)) {
        Some(&(grip, at)) => {
            elements::drag_grip(building, roll.objects[0], grip, at + roll.step / 4.0, roll.scope)
        }
        None => Ok(()),
    }
}

fn cut_and_paste(building: &mut Building, roll: &Roll) -> Outcome {
    let clip = elements::copy(building, &roll.objects, roll.scope)?;
    elements::delete(building, &roll.objects, roll.scope)?;
    elements::paste(building, &clip, roll.step, Some(&roll.floors).filter(|_| roll.yes)).map(drop)
}

fn paint(building: &mut Building, roll: &Roll) -> Outcome {
    let own = Finish::Material(building.materials.add(Material::new("Paint".into())));
    elements::paint(building, roll.objects[0], if roll.yes { Face::All } else { Face::Top }, own, roll.scope)
}

#[test]
fn random_edits_undo_and_redo_to_the_same_bytes() {
    let saved = |editor: &Editor| native::to_string(editor.committed()).unwrap();
    let mut untried: BTreeSet<_> = EDITS.iter().map(|(name, _)| *name).collect();
    for seed in 0..12 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut editor = Editor::new(&egui::Context::default());
        editor.open(match seed % 3 {
            0 => template::blank(),
            1 => Tower::new(Use::Office, 4, 2).build().unwrap(),
            _ => native::from_str(include_str!("version-1/every-kind.ron")).unwrap(),
        });
        let mut states = vec![saved(&editor)];

        for _ in 0..150 {
            let (name, edit) = EDITS[random.random_range(0..EDITS.len())];
            let mut edited = editor.committed().clone();
            if edit(&mut edited, &Roll::new(editor.committed(), &mut random)).is_err()
                || edited == *editor.committed()
            {
                continue;
            }
            assert_eq!(edited.validate(), Ok(()), "seed {seed}, after {name}");
            editor.edit(name, |building| Ok(std::mem::replace(building, edited)));
            states.push(saved(&editor));
            untried.remove(name);
        }

        assert_eq!(native::from_str(&saved(&editor)).as_ref(), Ok(editor.committed()), "seed {seed}");
        for head in (0..states.len() - 1).rev() {
            editor.undo();
            assert!(saved(&editor) == states[head], "seed {seed}: undoing to step {head}");
        }
        editor.go_to(states.len() - 1);
        assert!(states.last() == Some(&saved(&editor)), "seed {seed}: redoing");
    }
    assert!(untried.is_empty(), "these never changed anything: {untried:?}");
}

#[test]
fn opening_another_building_cancels_a_task_that_would_edit_it_but_not_one_that_writes_a_file() {
    let mut editor = Editor::new(&egui::Context::default());
    editor.open(template::blank());
    let (release, released) = std::sync::mpsc::channel::<()>();
    let rename = |_, editor: &mut Editor| {
        editor.edit("Rename", |building| {
            building.settings_mut().name = "Late".into();
            Ok(())
        });
    };
    editor.run_task("Making walls", move |_| Ok(released.recv()), rename);
    editor.run_writing_task("Exporting", |_| Ok(()), |(), editor| editor.log.note("Exported"));
    editor.open(template::blank());
    drop(release);
    while editor.workers.are_busy() {
        std::thread::yield_now();
    }
    editor.end_frame();
    assert_eq!(editor.history().len(), 0);
    let said: Vec<_> = editor.log.entries().iter().map(|entry| entry.text.as_str()).collect();
    assert_eq!(said, ["Making walls was cancelled, since another building was opened", "Exported"]);
}
