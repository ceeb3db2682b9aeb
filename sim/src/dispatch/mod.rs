//! Which car answers which call.
