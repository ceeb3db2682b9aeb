//! The most that a script may ask for. Each is far above what real buildings use.

/// The size of a script or an include.
pub(super) const FILE_BYTES: u64 = 32 << 20;
/// The lines of a script and all its includes, not counting blank ones and comments.
pub(super) const LINES: usize = 2_000_000;
/// The length of a line once its variables are replaced.
pub(super) const LINE_BYTES: usize = 32 << 10;
/// Lines run, counting each pass of a loop.
pub(super) const STEPS: usize = 3_000_000;
/// The text of those lines, where arithmetic counts for more than its length.
pub(super) const BYTES_RUN: usize = 250 << 20;
/// Includes within includes.
pub(super) const INCLUDE_DEPTH: usize = 32;
/// Includes in all.
pub(super) const INCLUDES: usize = 10_000;
/// Calls within calls, and loops within loops.
pub(super) const NESTING: usize = 200;
/// The text held in variables, names and kept lines.
pub(super) const STORED_BYTES: usize = 64 << 20;
/// Walls, slabs, fixtures and the like, before those that repeat are merged.
pub(super) const PARTS: usize = 600_000;

/// The corners of their faces, and the holes cut in them.
pub(super) const CORNERS: usize = 6_000_000;
/// The holes in one part.
pub(super) const CUTS_OF_A_PART: usize = 2_000;
/// Comparisons made in looking for what a cut or a name refers to.
pub(super) const SEARCHES: usize = 500_000_000;
/// Textures.
pub(super) const TEXTURES: usize = 50_000;
/// Changes made to one image, such as text written on it.
pub(super) const IMAGE_STEPS: usize = 64;
/// Entries in a report.
pub(super) const ENTRIES: usize = 2_000;
/// A length or a coordinate, in feet. The Earth, which one script draws, is within it.
pub(super) const FEET: f64 = 1e8;
