//! What is wrong with a building, and how to mend it.

choice! {
    /// How much a problem matters, least first.
    pub enum Severity {
        Note = "Note",
        Warning = "Warning",
        Error = "Error",
    }
}
