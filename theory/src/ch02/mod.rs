//! The checks of chapter 2.

mod bochner;
mod kernel_examples;
mod matern_gaussian_limit;
mod matern_mixture;

pub const CHECKS: &[crate::Check] = &[
    kernel_examples::CHECK,
    bochner::WAVES,
    bochner::SIGN,
    matern_mixture::BESSEL,
    matern_mixture::AVERAGE,
    matern_mixture::SPECTRUM,
    matern_gaussian_limit::CHECK,
];
