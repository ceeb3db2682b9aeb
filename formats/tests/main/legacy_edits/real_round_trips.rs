//! The real scripts through an export: no command is lost without a warning, and a second trip changes nothing.

use std::collections::BTreeSet;
use std::fs;

use super::round_trips::round_trip_faults;
use super::{WIRED, import, import_text, real_scripts, write};
use crate::write_back::surfaces;

/// Commands that an export says another way, each with what then has to be there.
const RESPELT: &[(&str, &str)] = &[
    ("AddFloorButton AddControlButton", "AddButton AddControl"),
    ("AddControl", "AddButton CreateCallButtons"),
    ("AddDoors OpenSpeed", "AddDoorComponent AddShaftDoorsComponent AddShaftDoorComponent"),
    ("AddShaftDoor AddShaftDoors SetShaftDoors", "AddShaftDoorsComponent AddShaftDoorComponent"),
    ("AddShaftDoorComponent FinishShaftDoor", "AddShaftDoorsComponent"),
    ("AddDirectionalIndicator", "AddDirectionalIndicators"),
    ("AddDirectionalIndicators", "AddDirectionalIndicator"),
    ("AddActionControl", "AddShaftActionControl AddStairsActionControl"),
    ("AddShaftActionControl AddStairsActionControl", "AddActionControl"),
    ("AddDoor", "AddExternalDoor AddShaftStdDoor AddStairsDoor"),
    ("AddExternalDoor", "AddDoor"),
    ("CreateCustomDoor CustomDoorComponent FinishDoor MoveDoor", "AddSlidingDoor"),
    ("AddTextRange", "AddText"),
    ("LoadRange", "Load"),
    ("IdleSound", "CarIdleSound"),
];

/// Commands whose whole effect is on faces or heights, which are compared instead.
const DRAWING: &str = "Set Altitude InterfloorOnTop DrawWalls WallOrientation FloorOrientation ReverseAxis SetAutoSize
    TextureOverride SetPlanarMapping SetTextureMapping SetTextureMapping2 ResetTextureMapping ExtrudePoly EndExtrude
    GetWallExtents Cut CutAll AddWall AddFloor AddGround AddCustomWall AddCustomFloor AddTriangleWall CreateWallObject
    CreateWallBox CreateWallBox2 ColumnWallBox2 AddFillerWalls AddRails AddFloorSigns AddBox AddCapsule AddCircle AddCone
    AddCylinder AddDome AddGeosphere AddIcosahedron AddOctahedron AddPlane AddPrism AddPyramid AddSphere AddTetrahedron
    AddTorus CreateObject ObjectWall ObjectFloor ObjectWallBox ObjectWallBox2 FinishObject CreatePrim PrimAttach
    PrimTexture Move Rotate";

/// Settings that are left out where they only say what would hold anyway. `HorizScale` never did anything.
const USUAL: &[&str] = &[
    "doors = 1",
    "destinationdispatch = false",
    "hybrid = false",
    "numberid = %floor% + 1",
    "horizscale = 1",
];

/// Each line's command in lower case, without its conditions and its comment.
fn commands(script: &str) -> impl Iterator<Item = String> {
    let bare = script.lines().filter_map(|line| line.split('#').next()?.rsplit(']').next());
    bare.map(|line| line.trim().to_lowercase()).filter(|line| line.starts_with(char::is_alphabetic))
}

fn keyword(command: &str) -> &str {
    command.split([' ', '=', '\t']).next().unwrap_or_default()
}

fn lists(list: &str, keyword: &str) -> bool {
    list.split_whitespace().any(|word| word.eq_ignore_ascii_case(keyword))
}

/// The commands of a script that neither its export nor a warning accounts for.
fn lost_commands(source: &str, script: &str, warnings: &[String]) -> BTreeSet<String> {
    let written: BTreeSet<_> = commands(script).map(|command| keyword(&command).to_owned()).collect();
    let is_accounted_for = |command: &String| {
        let word = keyword(command);
        let mut others = RESPELT.iter().filter(|(old, _)| lists(old, word));
        word.contains('(')
            || written.contains(word)
            || lists(DRAWING, word)
            || USUAL.contains(&command.as_str())
            || others.any(|(_, new)| written.iter().any(|word| lists(new, word)))
            || warnings.iter().any(|warning| warning.to_lowercase().contains(&format!("`{word} ")))
    };
    commands(source).filter(|it| !is_accounted_for(it)).map(|it| keyword(&it).to_owned()).collect()
}

#[test]
fn a_command_that_an_export_lacks_is_noticed() {
    let written = write(&import_text(WIRED));
    assert_eq!(lost_commands(WIRED, &written.script, &written.warnings), BTreeSet::new());
    let spoilt = written.script.replace("Parking", "# Parking");
    assert_eq!(lost_commands(WIRED, &spoilt, &written.warnings), ["parking".to_owned()].into());
}

#[test]
#[ignore = "needs the real buildings, in the folder that HOISTWAY_LEGACY names"]
fn real_scripts_lose_nothing_and_settle() {
    let mut faults = Vec::new();
    for path in real_scripts() {
        let (mut building, source) = (import(&path), fs::read(&path).unwrap());
        let (mut own, [first, second]) = round_trip_faults(&mut building);
        let lost = lost_commands(&String::from_utf8_lossy(&source), &first.script, &first.warnings);
        own.extend(lost.into_iter().map(|command| format!("lost {command}")));
        own.extend(surfaces::compare_within(&building, &first.read_back, 2e-3).err());
        own.extend(
            surfaces::compare_within(&first.read_back, &second.read_back, 1e-4)
                .err()
                .map(|it| format!("then {it}")),
        );
        let (name, lines) = (path.file_stem().unwrap().to_string_lossy(), first.script.lines().count());
        own.extend((name == "Triton Center" && lines >= 15_000).then(|| format!("{lines} lines")));
        let body = |script: &str| commands(script).collect::<Vec<_>>();
        println!(
            "{name}: {lines} lines, the same text again: {}, {own:?}",
            body(&first.script) == body(&second.script)
        );
        faults.extend(own.into_iter().map(|fault| format!("{name}: {fault}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
