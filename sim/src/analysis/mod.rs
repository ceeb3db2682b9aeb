//! Whether a design copes: calculation, criteria and sizing.
