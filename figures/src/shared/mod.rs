//! What the figures of several chapters use.

mod learning;
mod lists;
mod marks;
mod models;
mod motorcycle;

pub use learning::*;
pub use lists::*;
pub use marks::*;
pub use models::*;
pub use motorcycle::*;
