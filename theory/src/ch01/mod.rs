//! The checks of chapter 1.

mod cholesky_factor;
mod gaussian_affine;
mod gaussian_conditioning;
mod gaussian_density;

use crate::prelude::*;
use nalgebra::SVector;
use rand_distr::StandardNormal;

pub const CHECKS: &[Check] = &[
    gaussian_affine::SUM,
    gaussian_affine::INDEPENDENCE,
    cholesky_factor::CHECK,
    gaussian_density::CHECK,
    gaussian_conditioning::BY_DRAWS,
    gaussian_conditioning::BY_DENSITY,
];

/// `N` independent standard normal numbers.
fn normals<const N: usize>(rng: &mut SeededRng) -> SVector<f64, N> {
    SVector::from_fn(|_, _| rng.sample(StandardNormal))
}

/// The share of `draws` that are in `event`.
fn share<T>(draws: &[T], event: impl Fn(&T) -> bool) -> f64 {
    draws.iter().filter(|draw| event(draw)).count() as f64 / draws.len() as f64
}
