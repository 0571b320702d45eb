use crate::prelude::*;
use experiments::coverage::{REACH, Trial, chance_within, weights};
use experiments::rates::Truth;
use experiments::roughness::matern_prior;

pub const CHECK: Check = Check {
    file: file!(),
    tolerance: 0.025,
    reason: "a share of 10,000 repeats has a standard error of at most 0.005, and this is five of those.",
    compare,
};

const SIGMA: f64 = 0.1;

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let (x, test) = (Points::grid(0.0, 1.0, 21)?, Points::grid(0.4, 0.6, 9)?);
    let (prior, tent) = (matern_prior(2.5, 0.5)?, |x: f64| {
        1.0 - 4.0 * (x - 0.5).abs()
    });
    let w = weights(&prior, &x, SIGMA * SIGMA, &test)?;
    let bias = w.tr_mul(&tent.values(x.coordinates())) - tent.values(test.coordinates());
    let variance = prior
        .condition(&x, [0.0; 21], Noise::Variance(SIGMA * SIGMA))?
        .variance(&test)?;
    let formula = (0..test.len()).map(|i| {
        let deviation = SIGMA * w.column(i).norm();
        chance_within(
            REACH * variance[i].sqrt(),
            hypothesis.choose(bias[i], 0.0),
            deviation,
        )
    });
    let formula = route("the formula", formula);

    let coverage = Trial {
        prior,
        x,
        sigma: SIGMA,
        test,
    }
    .over_noise(&tent, 10_000, rng)?;
    Ok([
        route("share of bands that hold the truth", &coverage.pointwise),
        formula,
    ])
}
