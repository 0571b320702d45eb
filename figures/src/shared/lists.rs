//! Making lists of numbers, and picking from them.

use anyhow::{Context, Result};
use gp_rkhs::Points;
use gp_rkhs::datasets::Dataset;
use std::ops::RangeInclusive;

/// Two to each of the `powers`.
pub fn powers_of_two(powers: RangeInclusive<i32>) -> impl Iterator<Item = f64> {
    powers.map(|power| 2f64.powi(power))
}

/// The first of `values`, and every `stride`-th one after it.
pub fn thinned(values: &[f64], stride: usize) -> Vec<f64> {
    values.iter().step_by(stride).copied().collect()
}

/// Which of a control's `stops` is `value`.
pub fn index_of(value: f64, stops: &[f64]) -> Result<usize> {
    let index = stops.iter().position(|&stop| stop == value);
    index.with_context(|| format!("{value} is not among the stops {stops:?}"))
}

/// The observations, on a line, whose inputs are `wanted`.
pub fn observations_where(data: &Dataset, wanted: impl Fn(f64) -> bool) -> Result<Dataset> {
    let pairs = data.x.coordinates().iter().zip(&data.y);
    let (x, y): (Vec<f64>, Vec<f64>) = pairs.filter(|(x, _)| wanted(**x)).unzip();
    Ok(Dataset {
        x: Points::line(x)?,
        y,
    })
}
