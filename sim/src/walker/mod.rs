//! A visitor who walks through the building and rides its cars.
