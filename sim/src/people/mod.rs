//! Where people can walk, and the routes they take.
