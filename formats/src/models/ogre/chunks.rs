//! The chunks of a `.mesh` file: a 16-bit id, a 32-bit length that counts those six bytes, and contents.
//!
//! A chunk's children simply follow its own fields, so the file is read as one sequence. Some exporters
//! get the length of a parent wrong, and Ogre does not mind.

use glam::{Vec2, Vec3};

use super::MOST_SUBMESHES;
use super::codes::{
    BUFFER, BUFFER_DATA, DECLARATION, ELEMENT, GEOMETRY, HEADER, MESH, NORMAL, OPERATION, POSITION, SUBMESH,
    TEXTURE_COORDINATES, TRIANGLE_LIST,
};
use crate::Diagnostic;

#[derive(Default)]
pub(super) struct Geometry {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
}

pub(super) struct SubMesh {
    pub material: String,
    pub indices: Vec<u32>,
    /// Unless it uses the shared vertices.
    pub geometry: Option<Geometry>,
    pub is_triangle_list: bool,
}

/// Where one attribute is in a vertex.
#[derive(Clone, Copy)]
struct Attribute {
    buffer: u16,
    offset: usize,
}

/// What has been said about the vertices whose data comes next.
#[derive(Default)]
struct Layout {
    count: usize,
    position: Option<Attribute>,
    normal: Option<Attribute>,
    uv: Option<Attribute>,
    buffer: u16,
    stride: usize,
}

/// Gives the shared vertices and the submeshes.
pub(super) fn read(bytes: &[u8]) -> Result<(Geometry, Vec<SubMesh>), Diagnostic> {
    let mut file = Cursor(bytes);
    if file.u16().ok() != Some(HEADER) || !file.line()?.starts_with("[MeshSerializer_v1.") {
        return Err(Diagnostic::error("this is not a little-endian Ogre mesh"));
    }
    let (mut shared, mut submeshes, mut layout) =
        (Geometry::default(), Vec::<SubMesh>::new(), Layout::default());
    while !file.0.is_empty() {
        let (id, length) = (file.u16()?, file.u32()? as usize);
        match id {
            MESH => _ = file.take(1)?,
            SUBMESH if submeshes.len() == MOST_SUBMESHES => {
                return Err(Diagnostic::error(format!("the model has more than {MOST_SUBMESHES} submeshes")));
            }
            SUBMESH => submeshes.push(submesh(&mut file)?),
            OPERATION => {
                let operation = file.u16()?;
                submeshes
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.is_triangle_list = operation == TRIANGLE_LIST);
            }
            GEOMETRY => layout = Layout { count: file.u32()? as usize, ..Layout::default() },
            DECLARATION => {}
            ELEMENT => layout.declare([file.u16()?, file.u16()?, file.u16()?, file.u16()?, file.u16()?]),
            BUFFER => (layout.buffer, layout.stride) = (file.u16()?, file.u16()?.into()),
            BUFFER_DATA => {
                let own = submeshes.last_mut().and_then(|submesh| submesh.geometry.as_mut());
                layout.read(
                    file.take(layout.count.saturating_mul(layout.stride))?,
                    own.unwrap_or(&mut shared),
                )?;
            }
            _ => _ = file.take(length.saturating_sub(6))?,
        }
    }
    Ok((shared, submeshes))
}

fn submesh(file: &mut Cursor) -> Result<SubMesh, Diagnostic> {
    let (material, shares, count, is_wide) = (file.line()?, file.flag()?, file.u32()? as usize, file.flag()?);
    let indices = if is_wide {
        file.take(count.saturating_mul(4))?.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect()
    } else {
        file.take(count.saturating_mul(2))?
            .as_chunks()
            .0
            .iter()
            .map(|&it| u16::from_le_bytes(it).into())
            .collect()
    };
    Ok(SubMesh { material, indices, geometry: (!shares).then(Geometry::default), is_triangle_list: true })
}

impl Layout {
    /// The types 1 and 2 are two and three floats.
    fn declare(&mut self, [buffer, kind, meaning, offset, index]: [u16; 5]) {
        let attribute = Some(Attribute { buffer, offset: offset.into() });
        match (meaning, kind, index) {
            (POSITION, 2, 0) => self.position = attribute,
            (NORMAL, 2, 0) => self.normal = attribute,
            (TEXTURE_COORDINATES, 1 | 2, 0) => self.uv = attribute,
            _ => {}
        }
    }

    fn read(&self, data: &[u8], geometry: &mut Geometry) -> Result<(), Diagnostic> {
        let here = |attribute: Option<Attribute>| attribute.filter(|it| it.buffer == self.buffer);
        if let Some(position) = here(self.position) {
            geometry.positions = self.floats(data, position)?.map(Vec3::from_array).collect();
        }
        if let Some(normal) = here(self.normal) {
            geometry.normals = self.floats(data, normal)?.map(Vec3::from_array).collect();
        }
        if let Some(uv) = here(self.uv) {
            geometry.uvs = self.floats(data, uv)?.map(Vec2::from_array).collect();
        }
        Ok(())
    }

    fn floats<const N: usize>(
        &self,
        data: &[u8],
        attribute: Attribute,
    ) -> Result<impl Iterator<Item = [f32; N]>, Diagnostic> {
        if attribute.offset + 4 * N > self.stride {
            return Err(Diagnostic::error("a vertex is too short for what it is said to hold"));
        }
        Ok(data.chunks_exact(self.stride).map(move |vertex| {
            let floats = vertex[attribute.offset..].as_chunks().0;
            std::array::from_fn(|index| f32::from_le_bytes(floats[index]))
        }))
    }
}

struct Cursor<'a>(&'a [u8]);

fn cut_short() -> Diagnostic {
    Diagnostic::error("the file is cut short or damaged")
}

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Diagnostic> {
        self.0.split_off(..count).ok_or_else(cut_short)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Diagnostic> {
        self.take(N)?.try_into().map_err(|_| cut_short())
    }

    fn flag(&mut self) -> Result<bool, Diagnostic> {
        self.array().map(|[byte]| byte != 0)
    }

    fn u16(&mut self) -> Result<u16, Diagnostic> {
        self.array().map(u16::from_le_bytes)
    }

    fn u32(&mut self) -> Result<u32, Diagnostic> {
        self.array().map(u32::from_le_bytes)
    }

    fn line(&mut self) -> Result<String, Diagnostic> {
        let length = self.0.iter().take(1024).position(|&byte| byte == b'\n').ok_or_else(cut_short)?;
        Ok(String::from_utf8_lossy(self.take(length + 1)?).trim().to_owned())
    }
}
