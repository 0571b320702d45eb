use super::thetas_by_count;
use crate::prelude::*;
use crate::tolerances::by_blind_search;
use experiments::blind_search::best_number;
use experiments::one_unknown::{count_likelihood, mean, mode, standard_normal};

pub const LEAST_ERROR: Check = Check {
    file: file!(),
    tolerance: 0.016,
    reason: "five standard errors for the rarest count, 3, which comes up about 32,000 times.",
    compare: least_error,
};
pub const MODE: Check = by_blind_search(peak);

fn least_error(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let loss = |error: f64| hypothesis.choose(error * error, error.abs());
    let best = thetas_by_count(rng)?
        .map(|thetas| best_number(5.0, |guess| thetas.iter().map(|t| loss(t - guess)).sum()));
    let means = (0..best.len() as u64)
        .map(|count| mean(|theta| count_likelihood(count, theta) * standard_normal(theta)));
    Ok([
        route("the best guesses in simulation", best),
        route("the posterior means", means),
    ])
}

fn peak(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let weight = |y: u64, theta: f64| {
        let likelihood = hypothesis.choose(
            standard_normal(y as f64 - theta),
            count_likelihood(y, theta),
        );
        likelihood * standard_normal(theta)
    };
    Ok([
        route(
            "the peak, by search",
            (0..4).map(|y| mode(|t| weight(y, t))),
        ),
        route(
            "the mean, by integration",
            (0..4).map(|y| mean(|t| weight(y, t))),
        ),
    ])
}
