//! Changes to the properties of one object, with all that follows from them.
