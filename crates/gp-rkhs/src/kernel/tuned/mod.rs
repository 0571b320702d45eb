//! The fast routes. Nothing here is needed to understand a kernel: each route is tested against
//! [`Kernel::value`](super::Kernel::value).

pub(crate) mod matrices;
mod pairs;
mod table;

pub(crate) use pairs::squared_distances;
pub(super) use pairs::{FARTHEST, sums_over_coordinates};
pub(super) use table::BesselTable;
