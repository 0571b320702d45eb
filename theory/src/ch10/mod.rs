//! The checks of chapter 10.

mod driscoll;
mod posterior_draws;
mod surprises;

pub const CHECKS: &[crate::Check] = &[
    surprises::SUM,
    surprises::EXPANSION,
    surprises::MEAN,
    surprises::VARIANCE,
    driscoll::INFINITE,
    driscoll::FINITE,
    driscoll::MEAN_OUTSIDE,
    posterior_draws::DRAWS,
    posterior_draws::MEAN,
];
