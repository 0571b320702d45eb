//! Tolerances that several checks share, because one of their routes is of the same kind.
//!
//! Each function makes a [`Check`] for the file that calls it.

use crate::check::{Check, Compare};
use std::panic::Location;

/// The length scale of the Laplace kernel in every check [`on_broken_lines`].
pub const H: f64 = 0.3;

/// One route goes through `experiments::fem`, at the length scale [`H`].
#[track_caller]
pub const fn on_broken_lines(compare: Compare) -> Check {
    Check {
        file: Location::caller().file(),
        tolerance: 1e-5,
        reason: "broken lines with cells of width δ err by a multiple of (δ/h)², which is 3×10⁻⁶ here.",
        compare,
    }
}

/// One route is a minimum found by `experiments::blind_search`.
#[track_caller]
pub const fn by_blind_search(compare: Compare) -> Check {
    Check {
        file: Location::caller().file(),
        tolerance: 1e-6,
        reason: "a smooth minimum is flat, so comparing values locates it only to a small multiple of the square root of the rounding error, 10⁻⁸.",
        compare,
    }
}

/// Both routes are exact, and solve a small system with noise on its diagonal.
#[track_caller]
pub const fn by_small_systems(compare: Compare) -> Check {
    Check {
        file: Location::caller().file(),
        tolerance: 1e-9,
        reason: "both routes are exact, and solve small systems whose rounding errors stay far below this.",
        compare,
    }
}
