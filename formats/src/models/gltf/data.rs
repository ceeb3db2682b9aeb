//! The buffers of a glTF file, and the numbers that its accessors pick out of them.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{DMat4, DVec4, Mat4, Vec4};
use percent_encoding::percent_decode_str;

use super::schema::Root;
use crate::models::source::{MOST_FILE_BYTES, MOST_TRIANGLES, Source, too_many_triangles};
use crate::{Diagnostic, files};

pub(super) fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot be read as glTF: {cause}"))
}

pub(super) fn cut_short() -> Diagnostic {
    damaged("it is cut short")
}

pub(super) fn item<T>(list: &[T], index: usize) -> Result<&T, Diagnostic> {
    list.get(index).ok_or_else(|| damaged("it refers to something that it does not hold"))
}

/// The bytes of a `data:` address, if it is one.
pub(super) fn inline_data(uri: &str) -> Option<Result<Vec<u8>, Diagnostic>> {
    let (_, data) = uri.strip_prefix("data:")?.split_once(',')?;
    Some(BASE64_STANDARD.decode(data).map_err(damaged))
}

pub(super) struct Data<'a> {
    pub root: &'a Root,
    buffers: Vec<Vec<u8>>,
    /// A small file can use one accessor any number of times.
    elements_left: usize,
}

impl<'a> Data<'a> {
    /// `embedded` is the buffer of a binary file.
    pub fn read(
        root: &'a Root,
        mut embedded: Option<&[u8]>,
        source: &mut Source,
    ) -> Result<Self, Diagnostic> {
        let mut bytes_left = MOST_FILE_BYTES;
        let buffers = root.buffers.iter().map(|buffer| {
            let bytes = match &buffer.uri {
                Some(uri) => inline_data(uri).unwrap_or_else(|| {
                    let name = percent_decode_str(uri).decode_utf8_lossy();
                    let file =
                        source.find(&name).ok_or_else(|| damaged(format!("{name} is not in its folder")))?;
                    files::read(source.other_files.push_mut(file), bytes_left)
                })?,
                None => embedded.take().ok_or_else(|| damaged("its binary part is missing"))?.to_vec(),
            };
            bytes_left = bytes_left.saturating_sub(bytes.len() as u64);
            Ok(bytes)
        });
        let buffers = buffers.collect::<Result<_, Diagnostic>>()?;
        Ok(Self { root, buffers, elements_left: 16 * MOST_TRIANGLES })
    }

    pub fn view(&self, index: usize) -> Result<&[u8], Diagnostic> {
        let view = item(&self.root.buffer_views, index)?;
        let bytes = item(&self.buffers, view.buffer)?.get(view.byte_offset..);
        bytes.and_then(|bytes| bytes.get(..view.byte_length)).ok_or_else(cut_short)
    }

    /// An accessor's elements, completed to four numbers with zeros and then a one.
    pub fn vectors(&mut self, accessor: usize) -> Result<Vec<Vec4>, Diagnostic> {
        self.elements(accessor, |numbers| {
            DVec4::from_array(std::array::from_fn(|at| numbers.get(at).copied().unwrap_or(DVec4::W[at])))
                .as_vec4()
        })
    }

    pub fn indices(&mut self, accessor: usize) -> Result<Vec<u32>, Diagnostic> {
        self.elements(accessor, |numbers| numbers[0] as u32)
    }

    pub fn matrices(&mut self, accessor: usize) -> Result<Vec<Mat4>, Diagnostic> {
        self.elements(accessor, |numbers| {
            numbers.try_into().map_or(DMat4::IDENTITY, DMat4::from_cols_array).as_mat4()
        })
    }

    fn elements<T: Clone>(&mut self, index: usize, make: impl Fn(&[f64]) -> T) -> Result<Vec<T>, Diagnostic> {
        let accessor = item(&self.root.accessors, index)?;
        let width = match accessor.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => return Err(unknown_numbers()),
        };
        let cost = accessor.count.saturating_mul(usize::div_ceil(width, 4));
        self.elements_left = self.elements_left.checked_sub(cost).ok_or_else(too_many_triangles)?;
        let layout =
            Layout { kind: NumberKind::of(accessor.component_type)?, width, normalized: accessor.normalized };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.list(view, accessor.byte_offset, accessor.count, layout, &make)?,
            None => vec![make(&[0.0; 16][..width]); accessor.count],
        };
        // A sparse accessor lists the elements that differ from those.
        if let Some(sparse) = &accessor.sparse {
            let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.min(accessor.count));
            let whole = Layout { kind: NumberKind::of(places.component_type)?, width: 1, normalized: false };
            let places =
                self.list(places.buffer_view, places.byte_offset, count, whole, |place| place[0] as usize)?;
            let values = self.list(values.buffer_view, values.byte_offset, count, layout, &make)?;
            for (place, value) in places.into_iter().zip(values) {
                *elements
                    .get_mut(place)
                    .ok_or_else(|| damaged("a sparse accessor reaches past its end"))? = value;
            }
        }
        Ok(elements)
    }

    fn list<T>(
        &self,
        view: usize,
        offset: usize,
        count: usize,
        Layout { kind, width, normalized }: Layout,
        make: impl Fn(&[f64]) -> T,
    ) -> Result<Vec<T>, Diagnostic> {
        let size = kind.bytes() * width;
        let stride = item(&self.root.buffer_views, view)?.byte_stride.max(size);
        let chunks = self.view(view)?.get(offset..).unwrap_or_default().chunks(stride).take(count);
        let mut numbers = [0.0; 16];
        let list = chunks.filter_map(|chunk| chunk.get(..size)).map(|element| {
            for (number, bytes) in numbers.iter_mut().zip(element.chunks(kind.bytes())) {
                *number = kind.read(bytes, normalized);
            }
            make(&numbers[..width])
        });
        Some(list.collect::<Vec<_>>()).filter(|list| list.len() == count).ok_or_else(cut_short)
    }
}

fn unknown_numbers() -> Diagnostic {
    damaged("it stores numbers in a way that is not supported")
}

#[derive(Clone, Copy)]
struct Layout {
    kind: NumberKind,
    /// The numbers in an element.
    width: usize,
    /// Whether whole numbers stand for shares of their largest value.
    normalized: bool,
}

#[derive(Clone, Copy)]
enum NumberKind {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl NumberKind {
    fn of(component_type: u32) -> Result<Self, Diagnostic> {
        Ok(match component_type {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(unknown_numbers()),
        })
    }

    fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn read(self, bytes: &[u8], normalized: bool) -> f64 {
        let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        let (value, largest) = match self {
            Self::F32 => return f32::from_bits(bits).into(),
            Self::I8 => (f64::from(bits as i8), 127.0),
            Self::I16 => (f64::from(bits as i16), 32_767.0),
            Self::U8 => (f64::from(bits), 255.0),
            Self::U16 => (f64::from(bits), 65_535.0),
            Self::U32 => (f64::from(bits), 1.0),
        };
        if normalized { (value / largest).max(-1.0) } else { value }
    }
}
