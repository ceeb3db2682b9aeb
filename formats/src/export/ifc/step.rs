//! The text of an IFC file (ISO 10303-21), and the entities that any model is made from.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Display, Write};
use std::time::SystemTime;

use glam::{DVec2, DVec3, Vec3};
use hoistway_sim::building::GlobalId;
use hoistway_sim::geometry::polygon::Region;

use crate::export::words::{GENERATOR, decimal, fingerprint};

const DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_$";

/// Adds an entity, given as format arguments.
macro_rules! entity {
    ($step:expr, $($text:tt)*) => {{
        let line = format!($($text)*);
        $step.add(&line)
    }};
}
pub(super) use entity;

/// An entity's number in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Ref(u32);

impl Display for Ref {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}", self.0)
    }
}

pub(super) struct Step {
    data: String,
    count: u32,
    /// Keeps the ids of different buildings apart.
    namespace: String,
    /// The ids that things brought with them from a model, by key, and all of those.
    kept: HashMap<String, GlobalId>,
    taken: HashSet<GlobalId>,
    up: Ref,
    /// The placement that changes nothing.
    pub origin: Ref,
}

impl Step {
    pub fn new(namespace: &str) -> Self {
        let mut step = Self {
            data: String::new(),
            count: 0,
            namespace: namespace.to_owned(),
            kept: HashMap::new(),
            taken: HashSet::new(),
            up: Ref(0),
            origin: Ref(0),
        };
        step.up = step.direction(DVec3::Z);
        step.origin = step.axes(DVec3::ZERO, DVec3::Z, DVec3::X);
        step
    }

    pub fn add(&mut self, entity: &str) -> Ref {
        self.count += 1;
        let _ = writeln!(self.data, "#{}={entity};", self.count);
        Ref(self.count)
    }

    /// Gives a key the id that its thing was imported with, unless that is malformed or already given.
    pub fn keep_id(&mut self, key: &str, id: Option<&GlobalId>) {
        let is_sound = |id: &&GlobalId| {
            id.0.len() == 22
                && id.0.starts_with(['0', '1', '2', '3'])
                && id.0.bytes().all(|it| DIGITS.contains(&it))
        };
        if let Some(id) = id.filter(is_sound).filter(|&id| self.taken.insert(id.clone())) {
            self.kept.insert(key.to_owned(), id.clone());
        }
    }

    /// A quoted global id: the one that was kept, or else one that depends only on the key and the
    /// building's identity.
    pub fn id(&self, key: &str) -> String {
        if let Some(id) = self.kept.get(key) {
            return format!("'{id}'");
        }
        let hash = fingerprint(format!("{}\0{key}", self.namespace).as_bytes());
        // These bits mark a UUID as being of version 8, which is defined by its maker.
        let uuid = hash & !(0xf << 76 | 0x3 << 62) | 0x8 << 76 | 0x2 << 62;
        let digits = (0..22).rev().map(|place| char::from(DIGITS[(uuid >> (6 * place)) as usize & 63]));
        format!("'{}'", digits.collect::<String>())
    }

    pub fn point(&mut self, at: DVec3) -> Ref {
        entity!(self, "IFCCARTESIANPOINT({})", list(at.to_array().map(real)))
    }

    pub fn direction(&mut self, direction: DVec3) -> Ref {
        entity!(self, "IFCDIRECTION({})", list(direction.to_array().map(real)))
    }

    pub fn axes(&mut self, origin: DVec3, z: DVec3, x: DVec3) -> Ref {
        let origin = self.point(origin);
        if (z, x) == (DVec3::Z, DVec3::X) {
            return entity!(self, "IFCAXIS2PLACEMENT3D({origin},$,$)");
        }
        let (z, x) = (self.direction(z), self.direction(x));
        entity!(self, "IFCAXIS2PLACEMENT3D({origin},{z},{x})")
    }

    /// A region in the XY plane of `axes`, drawn out along their Z.
    pub fn extrusion(&mut self, region: &Region, axes: Ref, depth: f64) -> Ref {
        let outline = self.ring(&region.outline);
        let holes: Vec<_> = region.holes.iter().map(|hole| self.ring(hole)).collect();
        let profile = match holes.is_empty() {
            true => entity!(self, "IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{outline})"),
            false => entity!(self, "IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,{outline},{})", list(holes)),
        };
        entity!(self, "IFCEXTRUDEDAREASOLID({profile},{axes},{},{})", self.up, real(depth))
    }

    /// An upright prism, unless it has no volume.
    pub fn prism(&mut self, region: &Region, bottom: f64, top: f64) -> Option<Ref> {
        (region.area() > 1e-6 && (top - bottom).abs() > 1e-4).then(|| {
            let axes = self.axes(DVec3::Z * bottom.min(top), DVec3::Z, DVec3::X);
            self.extrusion(region, axes, (top - bottom).abs())
        })
    }

    pub fn triangles(&mut self, positions: impl Iterator<Item = Vec3>, indices: &[u32]) -> Ref {
        let points = positions.map(|point| list(point.as_dvec3().to_array().map(real)));
        let points = entity!(self, "IFCCARTESIANPOINTLIST3D({})", list(points));
        let corners = indices.chunks(3).map(|triangle| list(triangle.iter().map(|corner| corner + 1)));
        entity!(self, "IFCTRIANGULATEDFACESET({points},$,.F.,{},$)", list(corners))
    }

    /// A surface style of one colour, in sRGB with alpha.
    pub fn style(&mut self, name: &str, colour: [u8; 4]) -> Ref {
        let [red, green, blue, alpha] = colour.map(|channel| f64::from(channel) / 255.0);
        let colour = entity!(self, "IFCCOLOURRGB($,{},{},{})", real(red), real(green), real(blue));
        let shading = entity!(self, "IFCSURFACESTYLESHADING({colour},{})", real(1.0 - alpha));
        entity!(self, "IFCSURFACESTYLE({},.BOTH.,({shading}))", text(name))
    }

    pub fn apply_style(&mut self, item: Ref, style: Ref) {
        entity!(self, "IFCSTYLEDITEM({item},({style}),$)");
    }

    fn ring(&mut self, corners: &[DVec2]) -> Ref {
        let mut corners: Vec<_> = corners.iter().map(|corner| list(corner.to_array().map(real))).collect();
        corners.dedup();
        let order = list((1..=corners.len()).chain([1]));
        let points = entity!(self, "IFCCARTESIANPOINTLIST2D({})", list(corners));
        entity!(self, "IFCINDEXEDPOLYCURVE({points},(IFCLINEINDEX({order})),.F.)")
    }

    pub fn finish(self, name: &str) -> String {
        format!(
            "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION(('ViewDefinition [DesignTransferView]'),'2;1');\n\
             FILE_NAME({},'{}',(''),(''),'{GENERATOR}','{GENERATOR}','');\nFILE_SCHEMA(('IFC4'));\nENDSEC;\n\
             DATA;\n{}ENDSEC;\nEND-ISO-10303-21;\n",
            text(name),
            humantime::format_rfc3339_seconds(SystemTime::now()),
            self.data,
        )
    }
}

pub(super) fn real(value: f64) -> String {
    let digits = decimal(value, 6);
    if digits.contains('.') { digits } else { digits + "." }
}

pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut list = String::from("(");
    for item in items {
        let _ = write!(list, "{}{item}", if list.len() > 1 { "," } else { "" });
    }
    list + ")"
}

/// A quoted string of at most the 255 characters that a label may have.
pub(super) fn text(text: &str) -> String {
    let mut quoted = String::from("'");
    for character in text.chars().take(255) {
        match character {
            '\'' | '\\' => quoted.extend([character; 2]),
            ' '..='~' => quoted.push(character),
            _ if character.is_control() => quoted.push(' '),
            ..='\u{ffff}' => quoted += &format!("\\X2\\{:04X}\\X0\\", u32::from(character)),
            _ => quoted += &format!("\\X4\\{:08X}\\X0\\", u32::from(character)),
        }
    }
    quoted + "'"
}
