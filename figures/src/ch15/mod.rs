//! The figures of chapter 15.

pub mod co2;
pub mod scores;
pub mod topo;
