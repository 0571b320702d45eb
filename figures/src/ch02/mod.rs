//! The figures of chapter 2.

pub mod matern;
pub mod rules;
