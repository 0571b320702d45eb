//! The motorcycle data's model and axes.

use crate::plot::{Axis, Panel};
use anyhow::Result;
use gp_rkhs::prelude::*;

/// The prior variance for the motorcycle data, in g².
pub const MOTORCYCLE_TAU2: f64 = 2000.0;
/// Their noise variance, in g².
pub const MOTORCYCLE_SIGMA2: f64 = 500.0;
/// Their length scale, in milliseconds.
pub const MOTORCYCLE_H: f64 = 6.5;

/// The times at which to draw a fit to the motorcycle data.
pub fn motorcycle_grid() -> Result<Points> {
    Ok(Points::grid(0.0, 60.0, 301)?)
}

/// An empty panel for the motorcycle data.
pub fn motorcycle_panel(title: &str) -> Panel {
    Panel::new(
        title,
        Axis::linear("time (ms)", 0.0..60.0),
        Axis::linear("acceleration (g)", -160.0..110.0),
    )
}

/// The prior covariance for the motorcycle data: a Matérn kernel of order 5/2, times τ².
pub fn motorcycle_kernel(h: f64) -> Result<AnyKernel> {
    Ok(Matern::new(2.5, h)?.scaled(MOTORCYCLE_TAU2)?)
}

/// The posterior for the motorcycle data.
pub fn motorcycle_fit(h: f64, noise_variance: f64) -> Result<Posterior> {
    let data = gp_rkhs::datasets::motorcycle();
    let prior = Gp::new(motorcycle_kernel(h)?);
    Ok(prior.condition(&data.x, &data.y, Noise::Variance(noise_variance))?)
}
