//! A PDF's numbered objects, its streams and its pages. The file is read from end to end, so its index,
//! which is often damaged, is not needed.

use std::collections::{HashMap, HashSet};

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::syntax::{Object, Parser, find};
use crate::Diagnostic;
use crate::plans::MOST_BYTES;

#[derive(Default)]
pub(super) struct Document<'a> {
    objects: HashMap<u32, Object>,
    streams: HashMap<u32, &'a [u8]>,
    root: Object,
    /// The bytes that its object streams have unpacked to.
    unpacked: u64,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        if find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_none() {
            return Err(Diagnostic::error("this is not a PDF: it does not begin with %PDF"));
        }
        if find(&bytes[bytes.len().saturating_sub(4096)..], b"%%EOF").is_none() {
            return Err(Diagnostic::error("the PDF is cut short").with_hint("copy or export it again"));
        }
        let (mut document, mut parser) = (Self::default(), Parser { rest: bytes });
        let (mut numbers, mut current) = ([None; 2], None);
        while let Some(object) = parser.object() {
            if !matches!(object.entry("Encrypt"), Object::Null) {
                return Err(Diagnostic::error("the PDF is encrypted").with_hint("print it to a new PDF"));
            }
            if let root @ Object::Reference(_) = object.entry("Root") {
                document.root = root.clone();
            }
            let before = numbers;
            numbers = [numbers[1], object.number()];
            match (object, current) {
                (word, _) if word.is_word("obj") => current = before[0].map(|id| (id as u32, false)),
                (word, _) if word.is_word("endobj") => current = None,
                (word, Some((id, _))) if word.is_word("stream") => document.add_stream(id, &mut parser)?,
                (object, Some((id, false))) => {
                    document.objects.insert(id, object);
                    current = Some((id, true));
                }
                _ => {}
            }
        }
        Ok(document)
    }

    fn add_stream(&mut self, id: u32, parser: &mut Parser<'a>) -> Result<(), Diagnostic> {
        let data = parser.rest.strip_prefix(b"\r").unwrap_or(parser.rest);
        let (data, stream) = (data.strip_prefix(b"\n").unwrap_or(data), Object::Reference(id));
        let stated = self.get(&stream, "Length").number().map(|length| length as usize);
        let is_right = |&length: &usize| {
            data.get(length..).is_some_and(|it| it.trim_ascii_start().starts_with(b"endstream"))
        };
        let length = stated.filter(is_right).or_else(|| find(data, b"endstream")).unwrap_or(data.len());
        self.streams.insert(id, &data[..length]);
        parser.rest = &data[length..];
        if self.get(&stream, "Type").name() == "ObjStm" {
            self.add_packed_objects(&stream)?;
        }
        Ok(())
    }

    /// An object stream begins with the number and the offset of each object in it.
    fn add_packed_objects(&mut self, stream: &Object) -> Result<(), Diagnostic> {
        let packed = self.stream(stream)?;
        self.unpacked += packed.len() as u64;
        if self.unpacked > MOST_BYTES {
            return Err(Diagnostic::error(format!(
                "the PDF's objects unpack to over {} MiB",
                MOST_BYTES >> 20
            )));
        }
        let first = self.get(stream, "First").number().unwrap_or(0.0) as usize;
        let (index, objects) = packed.split_at(first.min(packed.len()));
        let mut index = Parser { rest: index };
        let entries = std::iter::from_fn(|| {
            let (id, offset) = (index.object()?.number()?, index.object()?.number()?);
            Some(((offset as usize).min(objects.len()), id as u32))
        });
        let mut entries: Vec<_> = entries.collect();
        entries.sort_unstable();
        // Each ends where the next begins, so that no bytes are parsed twice.
        let ends = entries.iter().skip(1).map(|&(start, _)| start).chain([objects.len()]);
        for (&(start, id), end) in entries.iter().zip(ends) {
            let mut parser = Parser { rest: &objects[start..end] };
            self.objects.insert(id, parser.object().unwrap_or_default());
        }
        Ok(())
    }

    pub fn resolve<'b>(&'b self, object: &'b Object) -> &'b Object {
        if let Object::Reference(id) = object {
            self.objects.get(id).unwrap_or(&Object::Null)
        } else {
            object
        }
    }

    pub fn get<'b>(&'b self, dictionary: &'b Object, key: &str) -> &'b Object {
        self.resolve(self.resolve(dictionary).entry(key))
    }

    pub fn catalogue(&self) -> &Object {
        self.resolve(&self.root)
    }

    /// A page's own entry, or that of the nearest group of pages round it.
    pub fn inherited<'b>(&'b self, page: &'b Object, key: &str) -> &'b Object {
        let parents = std::iter::successors(Some(page), |node| Some(self.get(node, "Parent"))).take(64);
        parents
            .map(|node| self.get(node, key))
            .find(|it| !matches!(it, Object::Null))
            .unwrap_or(&Object::Null)
    }

    pub fn pages(&self) -> Vec<&Object> {
        let (mut pages, mut seen, mut waiting) =
            (Vec::new(), HashSet::new(), vec![self.catalogue().entry("Pages")]);
        while let Some(node) = waiting.pop() {
            match self.get(node, "Kids") {
                _ if !matches!(node, Object::Reference(id) if seen.insert(*id)) => {}
                Object::Null => pages.push(node),
                kids => waiting.extend(kids.items().iter().rev()),
            }
        }
        pages
    }

    /// The unpacked data of the stream that a reference names.
    pub fn stream(&self, stream: &Object) -> Result<Vec<u8>, Diagnostic> {
        let data = if let Object::Reference(id) = stream { self.streams.get(id).copied() } else { None };
        let unpack = |data: Vec<u8>, filter: &Object| match filter.name() {
            "FlateDecode" => decompress_to_vec_zlib_with_limit(&data, MOST_BYTES as usize).or_else(|error| {
                match error.status {
                    TINFLStatus::Adler32Mismatch => Ok(error.output),
                    TINFLStatus::HasMoreOutput => {
                        Err(Diagnostic::error(format!("a page unpacks to over {} MiB", MOST_BYTES >> 20)))
                    }
                    _ => Err(Diagnostic::error("the PDF's compressed data is damaged")),
                }
            }),
            "ASCII85Decode" => Ok(from_base_85(&data)),
            other => Err(Diagnostic::error(format!("the PDF uses {other}, which cannot be read"))
                .with_hint("print it to a new PDF")),
        };
        self.get(stream, "Filter").items().iter().try_fold(data.unwrap_or_default().to_vec(), unpack)
    }
}

fn from_base_85(text: &[u8]) -> Vec<u8> {
    let letters = text.iter().take_while(|&&byte| byte != b'~').filter(|&&byte| byte > b' ');
    let digits: Vec<_> =
        letters.flat_map(|&byte| if byte == b'z' { vec![0; 5] } else { vec![byte - b'!'] }).collect();
    let bytes = |group: &[u8]| {
        let digit = |place| u32::from(*group.get(place).unwrap_or(&84));
        let value = (0..5).fold(0_u32, |sum, place| sum.wrapping_mul(85).wrapping_add(digit(place)));
        value.to_be_bytes().into_iter().take(group.len() - 1)
    };
    digits.chunks(5).flat_map(bytes).collect()
}
