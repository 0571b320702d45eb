//! The figures of chapter 19.

pub mod exact;
pub mod features;
