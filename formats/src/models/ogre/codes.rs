//! The numbers by which a `.mesh` file names its chunks and their contents, for the reader and the script export.

pub(crate) const HEADER: u16 = 0x1000;
pub(crate) const MESH: u16 = 0x3000;
pub(crate) const SUBMESH: u16 = 0x4000;
pub(crate) const OPERATION: u16 = 0x4010;
pub(crate) const GEOMETRY: u16 = 0x5000;
pub(crate) const DECLARATION: u16 = 0x5100;
pub(crate) const ELEMENT: u16 = 0x5110;
pub(crate) const BUFFER: u16 = 0x5200;
pub(crate) const BUFFER_DATA: u16 = 0x5210;
pub(crate) const BOUNDS: u16 = 0x9000;

pub(crate) const TRIANGLE_LIST: u16 = 4;
pub(crate) const POSITION: u16 = 1;
pub(crate) const NORMAL: u16 = 4;
pub(crate) const TEXTURE_COORDINATES: u16 = 7;
pub(crate) const COLOUR: u16 = 5;
