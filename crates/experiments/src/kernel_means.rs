//! Samples that simple summaries cannot tell apart, and how often a test tells them apart.

use crate::rates::noise::{coin, gaussian};
use gp_rkhs::prelude::*;
use gp_rkhs::{Result, SeededRng};
use rand::{Rng, RngExt};
use rayon::prelude::*;
use std::f64::consts::TAU;

/// A test rejects when its p-value is at most this.
pub const LEVEL: f64 = 0.05;

/// `n` draws from N(0, 1).
pub fn one_hump(n: usize, rng: &mut dyn Rng) -> Result<Points> {
    Points::line((0..n).map(|_| gaussian(rng)))
}

/// `n` draws of ±0.96 + 0.28z, which also has mean 0 and variance 1.
pub fn two_humps(n: usize, rng: &mut dyn Rng) -> Result<Points> {
    Points::line((0..n).map(|_| 0.96 * coin(rng) + 0.28 * gaussian(rng)))
}

/// The two coordinates of `n` random points of the unit circle, each with normal noise of standard
/// deviation `blur`. They are uncorrelated, and dependent.
pub fn ring(n: usize, blur: f64, rng: &mut dyn Rng) -> Result<[Points; 2]> {
    let point = |_| {
        let (sine, cosine) = rng.random_range(0.0..TAU).sin_cos();
        (cosine + blur * gaussian(rng), sine + blur * gaussian(rng))
    };
    let (x, y): (Vec<f64>, Vec<f64>) = (0..n).map(point).unzip();
    Ok([Points::line(x)?, Points::line(y)?])
}

/// The share of `trials` in which `p_value`, which draws its own data, is at most [`LEVEL`].
pub fn rejection_rate(
    trials: usize,
    rng: &mut dyn Rng,
    p_value: impl Fn(&mut SeededRng) -> Result<f64> + Sync,
) -> Result<f64> {
    // A generator for each trial makes the answer the same on any number of threads.
    let seeds: Vec<u64> = (0..trials).map(|_| rng.random()).collect();
    let rejections = seeds
        .par_iter()
        .map(|&seed| Ok(usize::from(p_value(&mut seeded_rng(seed))? <= LEVEL)));
    Ok(rejections.sum::<Result<usize>>()? as f64 / trials as f64)
}

/// The best rule at `nodes` in [0, 1] for the integral over that interval, under the Matérn kernel
/// of order 3/2 and length scale `h`.
pub fn matern_rule(h: f64, nodes: &Points) -> Result<Quadrature> {
    let (kernel, rate) = (Matern::new(1.5, h)?, 3f64.sqrt() / h);
    // The kernel's integral over the distances from 0 to t.
    let up_to = |t: f64| (2.0 - (2.0 + rate * t) * (-rate * t).exp()) / rate;
    let mean: Vec<f64> = nodes
        .iter()
        .map(|x| up_to(x[0]) + up_to(1.0 - x[0]))
        .collect();
    let double_integral = (4.0 * rate - 6.0 + (6.0 + 2.0 * rate) * (-rate).exp()) / (rate * rate);
    Quadrature::new(kernel, nodes, mean, double_integral)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_closed_form_rule_is_the_rule_for_a_fine_grid() -> Result<()> {
        let nodes = Points::line([0.1, 0.35, 0.9])?;
        let midpoints = crate::eigenpairs::midpoints(1000)?;
        let mean = RkhsFunction::kernel_mean(Matern::new(1.5, 0.3)?, &midpoints)?;
        let (closed, summed) = (
            matern_rule(0.3, &nodes)?,
            Quadrature::for_mean(&mean, &nodes)?,
        );
        assert!((closed.weights() - summed.weights()).amax() < 1e-6);
        assert!((closed.variance() - summed.variance()).abs() < 1e-6);
        Ok(())
    }
}
