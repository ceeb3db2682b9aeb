//! Passenger lists.
