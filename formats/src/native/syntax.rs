//! What the reader and the writer must agree on.

use ron::extensions::Extensions;

/// The version of the format that this release writes, and the newest that it reads.
pub const VERSION: u32 = 2;

/// Tells other RON tools the dialect. Hoistway assumes it, so a hand-written file may leave it out.
pub(super) const DIALECT: &str = "#![enable(implicit_some, unwrap_variant_newtypes)]";

pub(super) fn options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// The largest file. A mistake at the very end of one this size is still named within seconds.
pub const MOST_BYTES: u64 = 32 << 20;
