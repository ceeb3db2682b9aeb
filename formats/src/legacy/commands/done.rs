//! What became of a command.

use crate::legacy::fault::Result;

pub(super) enum Done {
    Mapped,
    /// Says how it differs from the original.
    Approximated(&'static str),
    Kept,
}

pub(super) type CommandResult = Result<Done>;

pub(super) const MAPPED: CommandResult = Ok(Done::Mapped);

/// Stores what a command has read.
pub(super) fn set<T>(field: &mut T, value: T) -> CommandResult {
    *field = value;
    MAPPED
}
