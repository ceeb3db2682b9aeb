//! Which arguments of each command say where it draws.

use crate::legacy::trace::{Run, Section, number};

/// Arguments are given by their indices.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    pub form: Form,
    /// Those that a move along our X, Y and Z changes.
    pub axes: [Vec<usize>; 3],
    pub name: Option<usize>,
    pub texture: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Form {
    /// It can only be moved.
    #[default]
    Rigid,
    /// The thickness, two points, two heights and the two heights of its foot follow the texture.
    Wall,
    /// The thickness, two points and their two heights follow the texture.
    Slab,
    /// Two X, two Z, the height and the height of its foot follow the texture.
    Box,
    /// The middle and the size take the place of a box's X and Z.
    CentredBox,
    /// The width and the height follow the middle.
    Door {
        direction: Option<usize>,
        thickness: usize,
    },
    /// The width, the riser, the tread and the count follow the middle.
    Stairs,
    /// The rotation follows the position, and then the distance and the scale.
    Model,
    /// The width and the height follow the middle.
    Fixture,
    Cut,
}

impl Layout {
    pub fn of(run: &Run) -> Option<Self> {
        let (command, values) = (run.command(), run.values());
        let count = values.len();
        let from_end = |back: usize| count.checked_sub(back);
        let at = |form, x: usize, up: usize| Self {
            form,
            axes: [vec![x], vec![x + 1], vec![up]],
            ..Self::default()
        };
        let in_space =
            |form, x: usize| Self { form, axes: [vec![x], vec![x + 2], vec![x + 1]], ..Self::default() };
        let named = |name: usize, form, axes: [&[usize]; 3]| Self {
            form,
            axes: axes.map(|offsets| offsets.iter().map(|offset| name + offset).collect()),
            name: Some(name),
            texture: Some(name + 1),
        };
        let has_own_mesh =
            matches!(run.section, Section::Floor(_) | Section::Elevator(_) | Section::Car { .. });
        let in_well = usize::from(command.starts_with("AddShaft") || command.starts_with("AddStairs"));
        let first =
            if matches!(command, "AddWall" | "AddFloor") { usize::from(!has_own_mesh) } else { in_well };
        let layout = match command {
            "AddWall" | "AddShaftWall" | "AddStairsWall" | "AddInterfloorWall" => {
                named(first, Form::Wall, [&[3, 5], &[4, 6], &[9, 10]])
            }
            "AddFloor" | "AddShaftFloor" | "AddStairsFloor" | "AddInterfloorFloor" => {
                named(first, Form::Slab, [&[3, 5], &[4, 6], &[7, 8]])
            }
            "ColumnWallBox" | "CreateWallBox" => {
                named(usize::from(command.starts_with("Create")), Form::Box, [&[2, 3], &[4, 5], &[7]])
            }
            "ColumnWallBox2" | "CreateWallBox2" => {
                named(usize::from(command.starts_with("Create")), Form::CentredBox, [&[2], &[3], &[7]])
            }
            "AddGround" => named(0, Form::Rigid, [&[2, 4], &[3, 5], &[6]]),
            "AddCustomWall" | "AddTriangleWall" | "AddPolygon" => {
                let (start, end) = (3 + usize::from(number(values.get(3)?).is_none()), from_end(2)?);
                let axes = [0, 2, 1].map(|offset| (start + offset..end).step_by(3).collect());
                Self { axes, texture: Some(2), ..Self::default() }
            }
            "AddCustomFloor" => {
                let height = from_end(3)?;
                let [x, y] = [3, 4].map(|start| (start..height).step_by(2).collect());
                Self { axes: [x, y, vec![height]], name: Some(1), texture: Some(2), form: Form::Rigid }
            }
            "Cut" | "CutAll" | "Cut3D" => {
                let x = from_end(8)?;
                Self {
                    form: Form::Cut,
                    axes: [0, 2, 1].map(|axis| vec![x + axis, x + axis + 3]),
                    ..Self::default()
                }
            }
            "AddDoor" | "AddExternalDoor" | "AddStairsDoor" | "AddShaftStdDoor" => {
                let own = count - in_well;
                let texture = in_well + 2 * usize::from(own > 10) + usize::from(own >= 14);
                let x = texture + 3 + usize::from(own >= 13);
                Self {
                    texture: Some(texture),
                    ..at(Form::Door { direction: Some(texture + 2), thickness: texture + 1 }, x, x + 4)
                }
            }
            "AddStdDoor" | "AddSlidingDoor" => {
                Self { texture: Some(5), ..at(Form::Door { direction: None, thickness: 7 }, 12, 16) }
            }
            "AddRevolvingDoor" => {
                let (texture, x) = (from_end(14)?, from_end(8)?);
                Self {
                    texture: Some(texture),
                    ..at(Form::Door { direction: None, thickness: texture + 1 }, x, x + 4)
                }
            }
            "AddFillerWalls" => Self { texture: Some(0), ..at(Form::Rigid, 2, 6) },
            "AddStairs" => {
                Self { name: Some(1), texture: Some(2), ..at(Form::Stairs, from_end(9)?, from_end(3)?) }
            }
            "AddEscalator" => at(Form::Rigid, from_end(9)?, from_end(3)?),
            "AddMovingWalkway" => at(Form::Rigid, from_end(8)?, from_end(3)?),
            "AddModel" | "AddShaftModel" | "AddStairsModel" => {
                Self { name: Some(in_well), ..in_space(Form::Model, from_end(12)?) }
            }
            "AddFloorIndicator" | "AddFloorSigns" | "AddElevatorIDSigns" => {
                at(Form::Fixture, from_end(5)?, from_end(1)?)
            }
            "AddKeypadIndicator" | "AddIndicator" => at(Form::Fixture, from_end(6)?, from_end(2)?),
            "AddActionControl" | "AddShaftActionControl" | "AddStairsActionControl" => {
                at(Form::Fixture, in_well + 3, in_well + 7)
            }
            "AddDirectionalIndicator" | "AddDirectionalIndicators" | "CreateCallButtons" => {
                at(Form::Rigid, from_end(9)?, from_end(7)?)
            }
            "CreatePanel" if count == 13 => at(Form::Rigid, 4, 10),
            "AddSphere" | "AddGeosphere" | "AddBox" | "AddCylinder" | "AddCone" | "AddCapsule"
            | "AddPlane" | "AddCircle" | "AddTorus" | "AddDome" | "AddPyramid" | "AddPrism"
            | "AddTetrahedron" | "AddOctahedron" | "AddIcosahedron" => {
                Self { texture: Some(2), ..in_space(Form::Rigid, 3) }
            }
            _ => return None,
        };
        // `isect()` and `endpoint()` have been replaced by now, so every index is there unless the line is odd.
        layout.axes.iter().flatten().all(|index| *index < count).then_some(layout)
    }
}

/// The arguments of a button on a panel, by their indices.
pub(super) struct ButtonLayout {
    pub textures: Vec<usize>,
    /// The column follows it.
    pub row: usize,
    /// Only if it has just one, or just one that is a floor.
    pub action: Option<usize>,
    /// The height and the two nudges follow it.
    pub width: usize,
}

impl ButtonLayout {
    pub fn of(command: &str, values: &[String]) -> Option<Self> {
        let count = values.len();
        match command {
            "AddButton" | "AddFloorButton" | "AddControlButton" if count >= 7 => {
                let is_oldest =
                    count == 7 || (count == 9 && command != "AddButton" && number(&values[2]).is_some());
                let first = 1 + usize::from(!is_oldest && count % 2 == 1);
                let row = first + if is_oldest { 1 } else { 2 };
                Some(Self { textures: (first..row).collect(), row, action: Some(row + 2), width: row + 3 })
            }
            "AddControl" if count >= 9 => {
                // A call station's control has no panel to name.
                let row = 1 + usize::from(values[0].parse::<i32>().is_ok());
                let positions = (count - row - 6) / 2;
                let mut floors = (count - 2 * positions..count - positions)
                    .filter(|&it| values[it].parse::<i32>().is_ok());
                let action = floors.next().filter(|_| floors.next().is_none());
                let textures = (count - positions..count).collect();
                (positions > 0).then_some(Self { textures, row, action, width: row + 2 })
            }
            _ => None,
        }
    }
}
