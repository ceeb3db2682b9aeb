//! Plain commands for what no line of the script can be made to draw.

use glam::{DVec2, DVec3};
use hoistway_sim::building::{
    AssetPath, Building, DoorKind, Finish, Layer, Look, Owner, Repeat, Shape, WellKind,
};
use hoistway_sim::geometry::polygon::area_vector;
use hoistway_sim::units::{FOOT, Metres};

use super::block::{Block, Command, Stage};
use super::draft::Draft;
use super::faces::{Solid, as_solid};
use super::inventory::{Inventory, Item, ItemKind, Thing};
use super::naming::{Names, are_close};
use super::statement::{decimal, feet};
use crate::export::script::fragments;
use crate::legacy::trace::{Bounds, Mesh, Section, TracedWell};
use crate::legacy::vocabulary::swing_code;

/// How far a cut reaches beyond the faces that it is for, in metres.
const REACH: f64 = 0.005 * FOOT;

/// Where in a script a thing is drawn.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Level(i32),
    Interfloor(i32),
    External(i32),
    Well(TracedWell, i32),
    Car(i32, usize),
    /// The mesh of this name, outside any section.
    Site(&'static str),
}

pub(super) struct Plain<'a> {
    pub draft: &'a Draft,
    pub building: &'a Building,
    pub names: &'a Names,
    pub wanted: &'a Inventory,
    pub block: Block,
}

/// How an image is laid: the autosizing, the repeats, and whether it is turned.
type Tiling = ([bool; 2], String, bool);

fn list(lengths: impl IntoIterator<Item = f64>) -> String {
    lengths.into_iter().map(feet).collect::<Vec<_>>().join(", ")
}

impl Target {
    pub fn section(self) -> Section {
        match self {
            Self::Level(floor) | Self::Interfloor(floor) | Self::External(floor) | Self::Well(_, floor) => {
                Section::Floor(floor)
            }
            Self::Car(elevator, 0) => Section::Elevator(elevator),
            Self::Car(elevator, deck) => Section::Car { elevator, car: deck as i32 + 1 },
            Self::Site(_) => Section::Outside,
        }
    }

    fn mesh(self) -> String {
        match self {
            Self::Level(_) => "floor".into(),
            Self::Interfloor(_) => "interfloor".into(),
            Self::External(_) => "external".into(),
            Self::Well(well, _) => format!("{} {}", well.kind.label().to_lowercase(), well.number),
            Self::Car(_, deck) => if deck == 0 { "elevator" } else { "elevatorcar" }.into(),
            Self::Site(mesh) => mesh.into(),
        }
    }
}

impl Plain<'_> {
    /// `mesh` is where the script had the thing, if it did.
    pub fn target(&self, thing: &Thing, mesh: Option<Mesh>) -> Option<Target> {
        let floors = &self.building.floors;
        let floor = thing.floor.unwrap_or_else(|| floors.floor_at(Metres(self.wanted.bounds(thing).low.z))).0;
        let well = |index: usize| self.draft.trace.wells.iter().find(|(_, well)| well.index == index);
        let reaches = |id| {
            self.draft
                .building
                .wells
                .get(id)
                .is_some_and(|well| (well.bottom.0..=well.top.0).contains(&floor))
        };
        let element = &thing.element;
        Some(match (thing.deck, element.layer, mesh) {
            (Some(_), ..) if matches!(element.owner, Owner::Counterweight(_)) => return None,
            (Some((elevator, deck)), ..) => Target::Car(elevator, deck),
            (_, Layer::Landscape, _) => Target::Site("landscape"),
            (_, Layer::Neighbours, _) => Target::Site("buildings"),
            _ if floors.is_empty() => Target::Site("external"),
            (_, _, Some(Mesh::Well(index, _))) if well(index).is_some_and(|(id, _)| reaches(*id)) => {
                Target::Well(*well(index)?.1, floor)
            }
            (_, Layer::Exterior, _) => Target::External(floor),
            (_, Layer::Interfloor, _) => Target::Interfloor(floor),
            _ => Target::Level(floor),
        })
    }

    /// What its commands measure from: the walking surface, if they are of a kind that can.
    fn origin(&self, target: Target, from_surface: bool) -> DVec3 {
        let floor = |number: i32| self.draft.trace.floors.get(&number).copied().unwrap_or_default();
        let up = |number: i32, from_surface: bool| {
            floor(number).altitude + if from_surface { floor(number).base } else { 0.0 }
        };
        match target {
            Target::Level(floor) => DVec3::Z * up(floor, from_surface),
            Target::Interfloor(floor) | Target::External(floor) => DVec3::Z * up(floor, false),
            Target::Well(well, floor) => well.origin.extend(up(floor, well.kind == WellKind::Stairwell)),
            Target::Car(..) | Target::Site(_) => DVec3::ZERO,
        }
    }

    fn tiling(&self, finish: Finish, corners: &[DVec3]) -> Tiling {
        let multiplier = self
            .draft
            .trace
            .multipliers
            .get(&self.names.texture(finish.look()))
            .copied()
            .unwrap_or(DVec2::ONE);
        let (autosize, repeats, is_turned) = match (finish, finish.look()) {
            (Finish::Mapped(_, mapping), _)
                if mapping.transform.is_some_and(|it| it[0] == 0.0) && Bounds::of(corners).is_level() =>
            {
                ([true; 2], multiplier, true)
            }
            (Finish::Mapped(_, mapping), _) => {
                let both = [mapping.across, mapping.down];
                (
                    both.map(|it| !matches!(it, Repeat::Times(_))),
                    both.map(|it| f64::from(it.along(Metres(FOOT)))).into(),
                    false,
                )
            }
            (_, Look::Material(id)) => {
                ([true; 2], self.building.materials.get(id).map_or(multiplier, |it| FOOT / it.tile), false)
            }
            _ => ([true; 2], multiplier, false),
        };
        let repeats = (repeats / multiplier)
            .to_array()
            .map(|it| if it.is_finite() { (it * 1e5).round() / 1e5 } else { 1.0 });
        // Authors write 0 for one repeat.
        (autosize, repeats.map(|it| decimal(if it == 1.0 { 0.0 } else { it })).join(", "), is_turned)
    }

    /// Draws some faces of a thing, and cuts some of its holes.
    pub fn draw(&mut self, thing: &Thing, items: &[&Item], target: Target) {
        let name = fragments::title(&thing.element.name, thing.element.shape.label());
        let holes: Vec<_> = self.wanted.items[thing.items.clone()]
            .iter()
            .filter(|it| matches!(it.kind, ItemKind::Hole { .. }))
            .collect();
        // The lining of a hole must come after the cut, which would take it away.
        let stage = |corners: &[DVec3]| {
            let normal = area_vector(corners).normalize_or_zero().to_array();
            if holes.iter().any(|hole| are_close(&hole.numbers, &normal)) {
                Stage::Holed
            } else {
                Stage::Whole
            }
        };
        let mut solids: Vec<(Solid, Tiling, [Option<String>; 6], Stage)> = Vec::new();
        for item in items {
            let ItemKind::Face { finish, slot } = item.kind else { continue };
            let (texture, tiling) = (self.names.texture(finish.look()), self.tiling(finish, &item.corners));
            let Some((solid, slot)) = thing.solid.zip(slot).or_else(|| as_solid(&item.corners)) else {
                let command = self.polygon(&name, &texture, &item.corners, &tiling, target);
                self.block.add(target.section(), Command { stage: stage(&item.corners), ..command });
                continue;
            };
            let known =
                solids.iter().position(|it| (it.0, &it.1) == (solid, &tiling) && it.2[slot].is_none());
            let index = known.unwrap_or_else(|| {
                solids.push((solid, tiling, Default::default(), Stage::Whole));
                solids.len() - 1
            });
            (solids[index].2[slot], solids[index].3) =
                (Some(texture), solids[index].3.min(stage(&item.corners)));
        }
        for (solid, tiling, textures, stage) in solids {
            let first = textures.iter().flatten().next().map_or("", String::as_str);
            let sides = textures.each_ref().map(|side| side.as_deref().unwrap_or(first));
            let overriding = (sides != [first; 6]).then(|| format!("TextureOverride {}", sides.join(", ")));
            let lines =
                overriding.into_iter().chain([self.solid(&name, first, solid, &tiling, target)]).collect();
            let drawing = Some((textures.each_ref().map(Option::is_some), tiling.0));
            self.block.add(target.section(), Command { stage, lines, drawing });
        }
        // A door that is new too cuts its own hole.
        let later = holes
            .first()
            .filter(|_| thing.element.source.is_none())
            .map_or(&[][..], |hole| &self.wanted.things[hole.thing + 1..]);
        let doors =
            later.iter().take_while(|it| (it.id, it.floor) == (thing.id, thing.floor) && it.door().is_some());
        let doors: Vec<_> = doors.map(|door| self.wanted.bounds(door).centre()).collect();
        let is_doorway = |hole: &Item| {
            doors.iter().any(|door| door.distance(Bounds::of(&hole.corners).centre()) < FOOT / 2.0)
        };
        self.cut(&items.iter().copied().filter(|item| !is_doorway(item)).collect::<Vec<_>>(), target);
    }

    fn solid(
        &self,
        name: &str,
        texture: &str,
        solid: Solid,
        (_, repeats, is_turned): &Tiling,
        target: Target,
    ) -> String {
        let origin = self.origin(target, true);
        let (kind, shape) = match solid {
            Solid::Wall { ends, thickness } => {
                let [(a, height_a), (b, height_b)] = ends.map(|(foot, height)| (foot - origin, height));
                ("Wall", list([thickness, a.x, a.y, b.x, b.y, height_a, height_b, a.z, b.z]))
            }
            Solid::Slab { corners, thickness, slopes_along_x } => {
                let [a, b] = corners.map(|corner| corner - origin);
                (
                    "Floor",
                    format!(
                        "{}, {slopes_along_x}, {is_turned}",
                        list([thickness, a.x, a.y, b.x, b.y, a.z, b.z])
                    ),
                )
            }
        };
        let arguments = format!("{name}, {texture}, {shape}, {repeats}");
        match target {
            Target::Level(_) => format!("Add{kind} {arguments}, false"),
            Target::External(_) => format!("Add{kind} {arguments}, true"),
            Target::Interfloor(_) => format!("AddInterfloor{kind} {arguments}"),
            Target::Well(well, _) if well.kind == WellKind::Shaft => {
                format!("AddShaft{kind} {}, {arguments}", well.number)
            }
            Target::Well(well, _) => format!("AddStairs{kind} {}, {arguments}", well.number),
            Target::Car(..) => format!("Add{kind} {arguments}"),
            Target::Site(mesh) => format!("Add{kind} {mesh}, {arguments}"),
        }
    }

    fn polygon(
        &self,
        name: &str,
        texture: &str,
        corners: &[DVec3],
        (autosize, repeats, _): &Tiling,
        target: Target,
    ) -> Command {
        let (origin, from_surface) = match target {
            Target::Level(floor) | Target::External(floor) => {
                (self.origin(Target::Level(floor), true), "true, ")
            }
            _ => (self.origin(target, true), ""),
        };
        let clockwise: Vec<_> = corners.iter().rev().map(|corner| *corner - origin).collect();
        let points = list(clockwise.iter().flat_map(|at| [at.x, at.z, at.y]));
        let slot = usize::from(!crate::legacy::is_first_side(&clockwise));
        let lines = vec![format!(
            "AddCustomWall {}, {name}, {texture}, {from_surface}{points}, {repeats}",
            target.mesh()
        )];
        Command {
            stage: Stage::Whole,
            lines,
            drawing: Some((std::array::from_fn(|index| index == slot), *autosize)),
        }
    }

    /// One cut serves the holes that lie behind one another.
    pub fn cut(&mut self, items: &[&Item], target: Target) {
        let mut cuts: Vec<(Bounds, usize)> = Vec::new();
        for item in items {
            let ItemKind::Hole { is_level } = item.kind else { continue };
            let (hole, through) = (
                Bounds::of(&item.corners),
                if is_level { 2 } else { usize::from(item.numbers[1].abs() > item.numbers[0].abs()) },
            );
            let flat = |bounds: Bounds| {
                [bounds.low, bounds.high].map(|corner| corner * (1.0 - DVec3::AXES[through]))
            };
            let is_behind = |(cut, axis): &&mut (Bounds, usize)| {
                *axis == through && (0..2).all(|end| flat(*cut)[end].distance(flat(hole)[end]) < 1e-5)
            };
            match cuts.iter_mut().find(is_behind) {
                Some((cut, _)) => *cut = cut.union(hole),
                None => cuts.push((hole, through)),
            }
        }
        cuts.into_iter()
            .for_each(|(cut, through)| self.add_cut(cut, DVec3::AXES[through] * REACH, through == 2, target));
    }

    /// Cuts away a face that its line must go on drawing. The cut is too thin to harm what the face touches.
    pub fn erase(&mut self, face: &Item, target: Target) {
        let bounds = Bounds::of(&face.corners);
        self.add_cut(bounds, DVec3::splat(1e-4 * FOOT), bounds.is_level(), target);
    }

    /// Where a cut must be made to reach a mesh.
    pub fn target_of(&self, mesh: Mesh) -> Option<Target> {
        Some(match mesh {
            Mesh::Level(floor) | Mesh::Interfloor(floor) => Target::Level(floor),
            Mesh::Well(index, floor) => {
                Target::Well(*self.draft.trace.wells.values().find(|well| well.index == index)?, floor)
            }
            Mesh::External => Target::Site("external"),
            Mesh::Landscape => Target::Site("landscape"),
            Mesh::Neighbours => Target::Site("buildings"),
            Mesh::Car(deck) => Target::Car(deck.elevator as i32 + 1, deck.deck),
            Mesh::Columns(_) | Mesh::Counterweight(_) | Mesh::Station(_) | Mesh::Object(_) => return None,
        })
    }

    fn add_cut(&mut self, cut: Bounds, reach: DVec3, is_level: bool, target: Target) {
        let (command, target) = match target {
            Target::Level(_) | Target::Interfloor(_) => ("Cut".into(), target),
            Target::External(_) => ("Cut external,".into(), Target::Site("external")),
            // In a floor's section `Cut` is the floor's own.
            Target::Well(..) => (format!("Cut3D {},", target.mesh()), target),
            _ => (format!("Cut {},", target.mesh()), target),
        };
        let origin = self.origin(target, false);
        let corners = list(
            [cut.low - reach, cut.high + reach]
                .map(|corner| corner - origin)
                .into_iter()
                .flat_map(|at| [at.x, at.z, at.y]),
        );
        let lines = vec![format!("{command} {corners}, {}, {}", !is_level, is_level)];
        self.block.add(target.section(), Command { stage: Stage::Cuts, lines, drawing: None });
    }

    /// A script's doors are square to the axes, and on floors.
    pub fn hang(&mut self, thing: &Thing, target: Target) -> Option<()> {
        let (door, leaf) = (thing.door()?, self.wanted.bounds(thing));
        let (axis, texture) = (leaf.long_axis(), self.names.texture(door.finish.look()));
        let (Section::Floor(floor), true) = (target.section(), leaf.size()[1 - axis] < 1e-5) else {
            return None;
        };
        let sill = leaf.low.z - self.origin(Target::Level(floor), true).z;
        let place = list([leaf.centre().x, leaf.centre().y, leaf.size()[axis], leaf.size().z, sill]);
        let sound = |sound: &Option<AssetPath>| {
            sound.as_ref().and_then(|it| it.as_str().strip_prefix("data/")).unwrap_or_default().to_owned()
        };
        let (opening, closing, is_open) = (sound(&door.open_sound), sound(&door.close_sound), door.open);
        let (name, thickness, speed) = (
            fragments::title(&door.name, ""),
            feet(door.thickness.0),
            decimal(door.speed.unwrap_or_default()),
        );
        let line = match door.kind {
            DoorKind::Swing => {
                let (direction, name) = (
                    swing_code(&door, DVec2::AXES[axis]),
                    if name.is_empty() { name } else { format!(", 0, 0, {name}") },
                );
                format!(
                    "AddDoor {opening}, {closing}, {is_open}, {texture}, {thickness}, {direction}, {speed}, {place}, 1, 1{name}"
                )
            }
            DoorKind::Sliding => {
                let (facing, way) = (
                    ["front", "left"][axis],
                    [["left", "right"], ["front", "back"]][axis][usize::from(door.hinged_at_end)],
                );
                format!(
                    "AddSlidingDoor Floor %floor%, {name}, {opening}, {closing}, {is_open}, {texture}, {texture}, {thickness}, {facing}, {way}, {speed}, {speed}, {place}, 1, 1, 0, 0"
                )
            }
            _ => {
                let (motorised, clockwise, wings, turn) =
                    (door.motorised, door.opens_right, door.wings, 90 * axis);
                format!(
                    "AddRevolvingDoor {name}, {motorised}, {opening}, {texture}, {thickness}, {clockwise}, {wings}, {speed}, {turn}, {place}, 1, 1, false"
                )
            }
        };
        let lines = fragments::locked(line, &door, DVec2::AXES[axis]);
        self.block.add(target.section(), Command { stage: Stage::Cuts, lines, drawing: None });
        Some(())
    }
}

/// Whether [`Plain::draw`] can draw it.
pub(super) fn is_flat(inventory: &Inventory, thing: &Thing) -> bool {
    !matches!(thing.element.shape, Shape::Fixture(_))
        && inventory.solid_items(thing).all(|item| item.kind != ItemKind::Other)
}
