use crate::prelude::*;
use experiments::roughness::{Surprises, matern_prior};

pub const REWEIGHTING: Check = Check {
    file: file!(),
    tolerance: 0.021,
    reason: "the weights have the mean square 1.4, so the two counts differ by a standard error of at most 0.0041, and this is five of them.",
    compare: reweighting,
};

pub const DETECTION: Check = Check {
    file: file!(),
    tolerance: 1e-4,
    reason: "one wrong guess among the 2,000 would exceed it.",
    compare: detection,
};

const H: f64 = 0.2;

fn reweighting(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    const PATHS: usize = 100_000;
    const LEVEL: f64 = 1.0;
    let (prior, x) = (matern_prior(1.5, H)?, Points::grid(0.0, 1.0, 21)?);
    // The squared norm is near 1/3, and so is not to be mistaken for the norm.
    let mut c = DVector::zeros(x.len());
    (c[6], c[12]) = (0.5, 0.2);
    let shift = prior.covariance(&x)? * &c;
    let charge = hypothesis.choose(0.5, 1.0) * c.dot(&shift);

    let paths = prior.samples(&x, PATHS, rng)?;
    let shifted = paths
        .column_iter()
        .filter(|path| (path + &shift).max() > LEVEL)
        .count();

    let paths = prior.samples(&x, PATHS, rng)?;
    let weighted: f64 = (paths.column_iter())
        .filter(|path| path.max() > LEVEL)
        .map(|path| (c.dot(&path) - charge).exp())
        .sum();
    Ok([
        route("shifted paths", [shifted as f64 / PATHS as f64]),
        route("weighted paths", [weighted / PATHS as f64]),
    ])
}

fn detection(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    const PATHS: usize = 2000;
    let x = Points::line((0..=30).map(|l| 0.5f64.powi(l)).chain([0.0]))?;
    let power = hypothesis.choose(0.25, 0.75);
    let shift = DVector::from_column_slice(x.coordinates()).map(|x| x.powf(power));
    let prior = matern_prior(0.5, H)?;
    let surprises = Surprises::new(prior.covariance(&x)?)?;
    let cost = |f: &DVector<f64>| surprises.of(f.as_slice()).norm_squared();

    let mut right = 0.0;
    for path in prior.samples(&x, PATHS, rng)?.column_iter() {
        let is_shifted: bool = rng.random();
        let seen = path + f64::from(is_shifted) * &shift;
        // The cheaper explanation is the likelier, and no other guess is right more often.
        let looks_shifted = cost(&(&seen - &shift)) < cost(&seen);
        right += f64::from(looks_shifted == is_shifted);
    }
    Ok([
        route("share of right guesses", [right / PATHS as f64]),
        route("certainty", [1.0]),
    ])
}
