//! Reads glTF and OBJ props.
