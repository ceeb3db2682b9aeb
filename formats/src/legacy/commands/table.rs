//! Every command of the language, by section. A line is matched by its start, and the first hit
//! wins; a name that ends in a space needs that space.

use hoistway_sim::building::WellKind::{Shaft, Stairwell};

use super::done::{CommandResult, set};
use super::{
    buildings, cars, controls, doors, draw_state, elevators, floors, geometry, indicators, lanterns, leaves,
    objects, solids, stairs, stations, textures, wells,
};
use crate::legacy::script::arguments::Call;
use crate::legacy::script::section::Section;
use crate::legacy::script::text::after;
use crate::legacy::world::World;

type Handler = fn(&mut World, Call) -> CommandResult;

#[derive(Clone, Copy)]
pub(super) enum Handling {
    Run(Handler),
    Keep,
}

pub(super) struct Table {
    /// Where its commands belong, for a message.
    pub home: &'static str,
    run: &'static [(&'static str, Handler)],
    /// Not modelled, but kept for an export. The names are separated by commas.
    kept: &'static str,
}

impl Table {
    pub fn commands(&self) -> impl Iterator<Item = (&'static str, Handling)> {
        let kept = self.kept.split_terminator(',').map(|name| (name.trim_start(), Handling::Keep));
        self.run.iter().map(|(name, handler)| (*name, Handling::Run(*handler))).chain(kept)
    }
}

pub(super) fn find(tables: &[&Table], line: &str) -> Option<(&'static str, Handling)> {
    // A few cheap comparisons rule out nearly every name.
    let bytes = line.as_bytes();
    let matches = |name: &str| {
        let last = name.len() - 1;
        bytes.get(last).is_some_and(|byte| byte | 0x20 == name.as_bytes()[last] | 0x20)
            && after(line, name).is_some()
    };
    let mut run = tables.iter().flat_map(|table| table.run).filter(|(name, _)| matches(name));
    let kept = || {
        tables.iter().flat_map(|table| table.commands().skip(table.run.len())).find(|(name, _)| matches(name))
    };
    run.next().map(|(name, handler)| (*name, Handling::Run(*handler))).or_else(kept)
}

pub(super) fn tables_of(section: Section) -> &'static [&'static Table] {
    match section {
        Section::Outside => &[&ANYWHERE],
        Section::Globals => &[&GLOBALS, &ANYWHERE],
        Section::Textures => &[&TEXTURES, &ANYWHERE],
        Section::Buildings => &[&BUILDINGS, &ANYWHERE],
        Section::Access => &[],
        Section::Floor(_) => &[&FLOOR, &ANYWHERE],
        Section::Elevator(_) => &[&ELEVATOR, &CAR, &ANYWHERE],
        Section::Car { .. } => &[&CAR, &ANYWHERE],
        Section::Controller(_) => &[&CONTROLLER, &ANYWHERE],
        Section::Vehicle(_) => &[&VEHICLE, &ANYWHERE],
        Section::CallStation { .. } => &[&CALL_STATION, &ANYWHERE],
    }
}

pub(super) const SECTION_TABLES: [&Table; 9] =
    [&FLOOR, &ELEVATOR, &CAR, &TEXTURES, &GLOBALS, &CONTROLLER, &CALL_STATION, &BUILDINGS, &VEHICLE];

const GLOBALS: Table = Table {
    home: "<Globals>",
    run: &[
        ("Name", |world, call| set(&mut world.settings.name, call.value()?.to_owned())),
        ("CameraFloor", |world, call| set(&mut world.camera.floor, call.number()? as i32)),
        ("CameraPosition", |world, call| set(&mut world.camera.position, Some(call.values(2)?.lengths()?))),
        ("CameraRotation", |world, call| set(&mut world.camera.rotation, call.values(3)?.pair()?)),
        ("InterfloorOnTop", |world, call| set(&mut world.interfloor_on_top, call.flag()?)),
        ("Lobby", |world, call| set(&mut world.lobby, call.number()? as i32)),
    ],
    kept: "Designer, Location, Description, Version, Sky, DynamicSky, Collisions, Gravity, CameraDirection,
        Coordinates, DateTime, TimeScale, Position, Rotation, Bounds, Map, Type",
};

const TEXTURES: Table = Table {
    home: "<Textures>",
    run: &[
        ("Load ", textures::load),
        ("LoadRange", |world, call| textures::for_range(world, call, textures::load_with)),
        ("LoadAnimated", textures::load_animated),
        ("LoadAlphaBlend", textures::load_blended),
        ("LoadMaterial", textures::load_material),
        ("LoadCropped", textures::load_cropped),
        ("CreateSlideshow", textures::slideshow),
        ("AddText ", textures::add_text),
        ("AddTextRange", |world, call| textures::for_range(world, call, textures::add_text_with)),
        ("AddOverlay", textures::overlay),
        ("Rotate ", textures::adjust),
        ("Scroll ", textures::adjust),
        ("Scale", textures::adjust),
        ("SetCulling", textures::adjust),
        ("RotateAnim", textures::animate),
        ("ScrollAnim", textures::animate),
        ("Transform", textures::animate),
    ],
    kept: "SetLighting",
};

const BUILDINGS: Table = Table {
    home: "<Buildings>",
    run: &[("Load", buildings::load)],
    kept: "ConcurrentLoads, CutLandscape, CutBuildings, CutExternal, CutFloors",
};

const FLOOR: Table = Table {
    home: "<Floor>",
    run: &[
        ("AddWall", floors::wall),
        ("AddFloor ", floors::slab),
        ("AddShaftWall", |world, call| wells::wall(world, call, Shaft)),
        ("AddStairsWall", |world, call| wells::wall(world, call, Stairwell)),
        ("AddShaftFloor", |world, call| wells::slab(world, call, Shaft)),
        ("AddStairsFloor", |world, call| wells::slab(world, call, Stairwell)),
        ("AddInterfloorWall", floors::interfloor_wall),
        ("AddInterfloorFloor", floors::interfloor_slab),
        ("Height", floors::height),
        ("InterfloorHeight", floors::height),
        ("Altitude", floors::altitude),
        ("ID", floors::text),
        ("NumberID", floors::text),
        ("Name", floors::text),
        ("Type", floors::text),
        ("Description", floors::text),
        ("ColumnWallBox ", floors::column),
        ("ColumnWallBox2", floors::column),
        ("Cut ", floors::cut),
        ("CutAll", floors::cut),
        ("AddFillerWalls", floors::filler_walls),
        ("AddStairs ", stairs::flight),
        ("AddEscalator ", stairs::escalator),
        ("AddMovingWalkway ", stairs::walkway),
        ("AddDoor ", doors::on_floor),
        ("AddExternalDoor ", doors::external),
        ("AddStairsDoor ", |world, call| doors::in_well(world, call, Stairwell)),
        ("AddShaftStdDoor ", |world, call| doors::in_well(world, call, Shaft)),
        ("AddRevolvingDoor ", doors::revolving),
        ("AddShaftDoor ", leaves::landing_pair),
        ("AddShaftDoorComponent", leaves::landing_leaf),
        ("FinishShaftDoor ", leaves::finish_landing),
        ("CallButtonElevators", stations::choose_elevators),
        ("CreateCallButtons", stations::call_buttons),
        ("AddDirectionalIndicator", lanterns::landing_lantern),
        ("AddFloorIndicator", indicators::landing_indicator),
        ("AddShaftActionControl", |world, call| controls::well_control(world, call, Shaft)),
        ("AddStairsActionControl", |world, call| controls::well_control(world, call, Stairwell)),
        ("AddShaftModel", |world, call| objects::well_model(world, call, Shaft)),
        ("AddStairsModel", |world, call| objects::well_model(world, call, Stairwell)),
    ],
    kept: "Group, IndicatorTexture, AddShaftTrigger, AddStairsTrigger",
};

const ELEVATOR: Table = Table {
    home: "<Elevator>",
    run: &[
        ("Name", elevators::text),
        ("Type", elevators::text),
        ("ID ", elevators::text),
        ("Speed", elevators::number),
        ("UpSpeed", elevators::number),
        ("DownSpeed", elevators::number),
        ("Acceleration", elevators::number),
        ("Deceleration", elevators::number),
        ("AccelJerk", elevators::number),
        ("DecelJerk", elevators::number),
        ("AssignedShaft", elevators::number),
        ("DepartureDelay", elevators::number),
        ("RecallFloor", elevators::number),
        ("AutoDoors", elevators::automatic_doors),
        ("Parking", elevators::parking),
        ("MotorPosition", elevators::motor),
        ("CreateElevator", elevators::create),
        ("CreateCounterweight", elevators::counterweight),
        ("AddRails", elevators::rails),
    ],
    kept: "AlternateRecallFloor, LevelingSpeed, LevelingOffset, LevelingOpen, ArrivalDelay, RopePosition, RopeTexture,
        RopeOffset, FloorSkipText, NotifyEarly, FloorHold, ACPFloor, ACP, UpPeak, DownPeak, InspectionService,
        InspectionSpeed, FireService1, QueueResets, LimitQueue, OpenOnStart, Interlocks, EmergencyStopSpeed,
        ChimeOnArrival, ReOpen, HoistwayAccessHold, RunState, MotorStartSound, MotorUpStartSound, MotorDownStartSound,
        MotorRunSound, MotorUpRunSound, MotorDownRunSound, MotorStopSound, MotorUpStopSound, MotorDownStopSound,
        MotorIdleSound, MotorEmergencyStopSound, CounterweightStartSound, CounterweightMoveSound, CounterweightStopSound",
};

const CAR: Table = Table {
    home: "<Elevator> or <Car>",
    run: &[
        ("ServicedFloors", cars::serviced_floors),
        ("Doors ", cars::door_count),
        ("OpenSpeed", cars::door_setting),
        ("DoorTimer", cars::door_setting),
        ("CreateCar", cars::create),
        ("AddWall", cars::wall),
        ("AddFloor ", cars::slab),
        ("AddDoors", leaves::car_pair),
        ("AddDoorComponent", leaves::car_leaf),
        ("FinishDoors", leaves::finish_car),
        ("SetShaftDoors", leaves::preset),
        ("AddShaftDoors ", leaves::landing_pairs),
        ("AddShaftDoorsComponent", leaves::landing_leaves),
        ("FinishShaftDoors", leaves::finish_landings),
        ("AddDoor ", doors::in_car),
        ("CreatePanel", cars::panel),
        ("AddButton ", cars::button),
        ("AddFloorButton", cars::button),
        ("AddControlButton", cars::button),
        ("AddControl ", cars::control),
        ("AddFloorIndicator", indicators::car_indicator),
        ("AddKeypadIndicator", indicators::display),
        ("AddDirectionalIndicators", lanterns::landing_lanterns),
        ("AddDirectionalIndicator ", lanterns::car_lantern),
        ("AddFloorSigns", indicators::landing_signs),
        ("AddElevatorIDSigns", indicators::landing_signs),
    ],
    kept: "Name, DisplayFloors, QuickClose, NudgeTimer, SlowSpeed, ManualSpeed, DoorSensor, AutoEnable,
        IndependentService, FireService2, InvalidInput, TimerDelay, OpenSound, CloseSound, NudgeSound, ChimeSound,
        UpChimeSound, DownChimeSound, EarlyUpChimeSound, EarlyDownChimeSound, CarStartSound, CarUpStartSound,
        CarDownStartSound, CarMoveSound, CarUpMoveSound, CarDownMoveSound, CarStopSound, CarUpStopSound,
        CarDownStopSound, CarIdleSound, CarEmergencyStopSound, StartSound, MoveSound, StopSound, IdleSound, BeepSound,
        FloorSound, AlarmSoundStop, AlarmSound, UpMessage, DownMessage, OpenMessage, CloseMessage, MessageOnMove,
        MessageOnStart, MessageOnClose, Music , MusicUp, MusicDown, MusicOn , MusicAlwaysOn, MusicOnMove, MusicPosition",
};

const CONTROLLER: Table = Table {
    home: "<Controller>",
    run: &[
        ("Name", stations::controller_setting),
        ("DestinationDispatch", stations::controller_setting),
        ("Elevators", stations::controller_setting),
    ],
    kept: "Hybrid, Range, MaxPassengers, Reprocess",
};

const CALL_STATION: Table = Table {
    home: "<CallStation>",
    run: &[
        ("Controller", stations::join),
        ("SetPosition ", stations::position),
        ("CreatePanel", stations::panel),
        ("AddControl ", stations::control),
        ("AddIndicator", indicators::display),
    ],
    kept: "Name, InvalidInput, TimerDelay, ShowDirection",
};

const VEHICLE: Table = Table {
    home: "<Vehicle>",
    run: &[],
    kept: "Name, ChassisMesh, WheelMesh, ChassisScale, WheelScale, ChassisShift, CreateVehicle, CreateChassis, AddWheel,
        MaxEngineForce, SteeringIncrement, SteeringClamp, WheelFriction, SuspensionStiffness, SuspensionDamping,
        SuspensionCompression, SuspensionRestLength, RollInfluence, MaxSuspensionTravelCm, FrictionSlip",
};

const ANYWHERE: Table = Table {
    home: "any section",
    run: &[
        ("DrawWalls", draw_state::draw_walls),
        ("WallOrientation", draw_state::wall_orientation),
        ("FloorOrientation", draw_state::floor_orientation),
        ("TextureOverride", draw_state::texture_override),
        ("SetAutoSize", draw_state::autosize),
        ("ReverseAxis", |world, call| set(&mut world.draw_state.reverse_axis, call.flag()?)),
        ("TextureFlip", draw_state::texture_flip),
        ("SetPlanarMapping", draw_state::planar_mapping),
        ("SetTextureMapping ", draw_state::corner_mapping),
        ("SetTextureMapping2", draw_state::point_mapping),
        ("ResetTextureMapping", draw_state::reset_mapping),
        ("ExtrudePoly", draw_state::extrude),
        ("EndExtrude", |world, _| set(&mut world.draw_state.extrusion, None)),
        ("SetLock", draw_state::lock),
        ("SetKey", draw_state::key),
        ("SetAccessPoint", draw_state::access_point),
        ("AddWall", geometry::wall),
        ("AddFloor ", geometry::slab),
        ("CreateWallBox ", geometry::wall_box),
        ("CreateWallBox2", geometry::wall_box),
        ("AddCustomWall ", geometry::polygon),
        ("AddTriangleWall", geometry::polygon),
        ("AddPolygon", geometry::polygon),
        ("AddCustomFloor ", geometry::polygon),
        ("AddGround", geometry::ground),
        ("Cut ", geometry::cut),
        ("Cut3D ", geometry::cut),
        ("CreateWallObject", geometry::wall_object),
        ("GetWallExtents", geometry::wall_extents),
        ("AddShaft ", |world, call| wells::create(world, call, Shaft)),
        ("CreateStairwell", |world, call| wells::create(world, call, Stairwell)),
        ("ShaftCut ", |world, call| wells::cut(world, call, Shaft)),
        ("CutStairwell ", |world, call| wells::cut(world, call, Stairwell)),
        ("ShaftShowFloors", |world, call| wells::visibility(world, call, Shaft)),
        ("ShaftShowInterfloors", |world, call| wells::visibility(world, call, Shaft)),
        ("ShaftShowOutside", |world, call| wells::visibility(world, call, Shaft)),
        ("ShowFullShaft", wells::show_whole),
        ("StairsShowFloors", |world, call| wells::visibility(world, call, Stairwell)),
        ("ShowFullStairs", |world, call| wells::visibility(world, call, Stairwell)),
        ("AddStdDoor", doors::of_parent),
        ("AddSlidingDoor", doors::of_parent),
        ("CreateCustomDoor", doors::custom),
        ("CustomDoorComponent", doors::custom_leaf),
        ("FinishDoor ", doors::finish_custom),
        ("MoveDoor", doors::move_custom),
        ("AddActionControl", controls::control),
        ("AddModel", objects::model),
        ("CreateObject", objects::create),
        ("ObjectWall ", objects::draw),
        ("ObjectFloor", objects::draw),
        ("ObjectWallBox ", objects::draw),
        ("ObjectWallBox2", objects::draw),
        ("FinishObject", objects::finish),
        ("CreatePrim", solids::primitive),
        ("PrimShape", solids::primitive),
        ("PrimTexture", objects::texture),
        ("PrimAttach", objects::attach),
        ("Move ", objects::pose),
        ("Rotate ", objects::pose),
        ("SetRotation", objects::pose),
        ("SetPosition ", objects::pose),
        ("SetPositionY", objects::pose),
        ("SetPositionRelative", objects::pose),
        ("AddSphere", solids::shape),
        ("AddGeosphere", solids::shape),
        ("AddBox", solids::shape),
        ("AddCylinder", solids::shape),
        ("AddCone", solids::shape),
        ("AddCapsule", solids::shape),
        ("AddPlane", solids::shape),
        ("AddCircle", solids::shape),
        ("AddTorus", solids::shape),
        ("AddDome", solids::shape),
        ("AddPyramid", solids::shape),
        ("AddPrism", solids::shape),
        ("AddTetrahedron", solids::shape),
        ("AddOctahedron", solids::shape),
        ("AddIcosahedron", solids::shape),
        ("AddCameraTexture", textures::camera),
    ],
    kept: "AddLight , MoveLight , SetLightColor , SetLightSpecular , SetLightAttenuation , SetLightDirection ,
        SetSpotlightRange , AddAction , AddActionParent , RemoveActionParent , RunAction, AddFloorAutoArea, AddTrigger,
        AddSound, AddReverb, SetCameraZoom, SetAutoClose, CreateTeleporter, Mount, SetTexture, EnablePhysics,
        PrimVisible, PrimCollider, ObjectVisible, Print, Delete, Teleport, GotoFloor, FloorInfo, ListTextures,
        ListVisibleMeshes, ShowLoadedSounds, ShowPlayingSounds, AddCardReader",
};
