//! Replaces the parts of a line that read the building so far.

use glam::{DVec2, DVec3};
use hoistway_sim::units::FOOT;

use super::targets;
use crate::legacy::fault::{Fault, Result};
use crate::legacy::script::arguments::Arguments;
use crate::legacy::script::math::{calc, require_number};
use crate::legacy::script::section::Section;
use crate::legacy::script::text::{after, call_at, find_call, replace_names, six_digits};
use crate::legacy::world::polygon::{Bounds, normal};
use crate::legacy::world::{ScriptFloor, World};

const MEASURES: [&str; 5] = ["altitude", "base", "height", "fullheight", "interfloorheight"];

fn measure(world: &World, storey: &ScriptFloor, name: &str) -> Option<String> {
    Some(six_digits(match name {
        "altitude" => storey.altitude,
        "base" => storey.altitude + world.feet_to_base(storey),
        "height" => storey.height,
        "fullheight" => storey.height + storey.interfloor,
        "interfloorheight" => storey.interfloor,
        _ => return None,
    }))
}

fn section_variable(name: &str, section: Section, world: &World) -> Option<String> {
    match (name, section) {
        ("floor", Section::Floor(number) | Section::CallStation { floor: number, .. })
        | ("elevator", Section::Elevator(number) | Section::Car { elevator: number, .. })
        | ("car", Section::Car { car: number, .. })
        | ("controller", Section::Controller(number))
        | ("vehicle", Section::Vehicle(number))
        | ("callstation", Section::CallStation { station: number, .. }) => Some(number.to_string()),
        ("minx" | "minz" | "maxx" | "maxz", _) => {
            let index = ["minx", "minz", "maxx", "maxz"].iter().position(|extent| *extent == name)?;
            Some(six_digits(world.extents[index]))
        }
        (_, Section::Floor(floor)) => {
            let storey = world.floors.get(&floor)?;
            match name {
                "floorid" => Some(storey.id.clone()),
                "floornumberid" => Some(storey.number_id.clone()),
                "floorname" => Some(storey.name.clone()),
                "floortype" => Some(storey.kind.clone()),
                "description" => Some(storey.description.clone()),
                "altitude" => None,
                _ => measure(world, storey, name),
            }
        }
        _ => None,
    }
}

/// Replaces the section's variables, and each `Floor(n).Height` and its like.
pub(in crate::legacy) fn look_up_values(line: &mut String, section: Section, world: &mut World) -> Result {
    replace_names(line, |name| section_variable(name, section, world))?;
    let mut from = 0;
    while let Some(start) = find_call(line, "floor", from) {
        from = start + "floor(".len();
        let (inside, end) = call_at(line, start)?;
        world.search(line.len())?;
        let Some(member) = line[end..].strip_prefix('.') else { continue };
        let Some(name) = MEASURES.into_iter().find(|name| after(member, name).is_some()) else {
            let fault = Fault::new("Floor() has no such member");
            return Err(fault.with_hint("it has Altitude, Base, Height, FullHeight and InterfloorHeight"));
        };
        let storey = world.storey(require_number(&calc(inside.trim())?)? as i32)?;
        line.replace_range(start..end + 1 + name.len(), &measure(world, storey, name).unwrap_or_default());
        from = start;
    }
    Ok(())
}

/// Replaces each `isect(…)` and `endpoint(…)` with its coordinates.
pub(in crate::legacy) fn look_up_points(line: &mut String, section: Section, world: &mut World) -> Result {
    world.set_section(section);
    for (name, count) in [("isect", 8), ("endpoint", 4)] {
        while let Some(start) = find_call(line, name, 0) {
            let (inside, end) = call_at(line, start)?;
            let arguments = Arguments::computed(name, inside)?.of(&[count])?;
            let coordinates = if name == "isect" {
                let hit = intersection(world, section, &arguments)? / FOOT;
                vec![hit.x, hit.z, hit.y]
            } else {
                let (from, bearing) = (arguments.pair()?, arguments.number()?.to_radians());
                (from + DVec2::new(bearing.sin(), bearing.cos()) * arguments.number()?).to_array().to_vec()
            };
            let listed: Vec<_> = coordinates.into_iter().map(six_digits).collect();
            drop(arguments);
            line.replace_range(start..end, &listed.join(","));
        }
    }
    Ok(())
}

/// Where a segment first meets a wall, or else the origin.
fn intersection(world: &mut World, section: Section, arguments: &Arguments) -> Result<DVec3> {
    let mesh = targets::mesh(world, section, arguments.text())?;
    let origin = world.origin(mesh);
    let Some(wall) = targets::wall(world, mesh, arguments.text())? else { return Ok(DVec3::ZERO) };
    let (from, to) = (origin + arguments.point()?, origin + arguments.point()?);
    let shares = wall.polygons.iter().filter_map(|polygon| {
        let normal = normal(&polygon.corners);
        let share = normal.dot(polygon.corners[0] - from) / normal.dot(to - from);
        let is_on_it = Bounds::of(&polygon.corners).touches(&Bounds::of([&from.lerp(to, share)]));
        ((0.0..=1.0).contains(&share) && is_on_it).then_some(share)
    });
    Ok(shares.min_by(f64::total_cmp).map_or(DVec3::ZERO, |share| from.lerp(to, share) - origin))
}
