//! The figures of chapter 6.

pub mod estimates;
pub mod weights;
