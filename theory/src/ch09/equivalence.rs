use crate::prelude::*;
use crate::tolerances::{H, on_broken_lines};
use experiments::fem::{Penalty, nodes};
use experiments::toy::twelve_points;

pub const ZERO_MEAN: Check = on_broken_lines(zero_mean);
pub const ANY_MEAN: Check = on_broken_lines(any_mean);

const SIGMA2: f64 = 0.09;
const TAU2: f64 = 4.0;

fn zero_mean(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    compare(
        rng,
        |_| 0.0,
        |_| 0.0,
        |n| SIGMA2 / (hypothesis.choose(n, 1.0) * TAU2),
    )
}

fn any_mean(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let mean = |x| 2.0 - x;
    compare(
        rng,
        mean,
        |x| hypothesis.choose(mean(x), 0.0),
        |n| SIGMA2 / (n * TAU2),
    )
}

/// The posterior mean, against `offset` plus the penalised fit to the data less `offset`.
fn compare(
    rng: &mut SeededRng,
    prior_mean: fn(f64) -> f64,
    offset: impl Fn(f64) -> f64,
    lambda: impl Fn(f64) -> f64,
) -> Routes {
    let (data, nodes) = (twelve_points(rng)?, nodes()?);
    let prior = Gp::new(Laplace::new(H)?.scaled(TAU2)?)
        .with_mean(Mean::function(move |x| prior_mean(x[0])));
    let posterior = prior.condition(&data.x, &data.y, Noise::Variance(SIGMA2))?;

    let residuals: Vec<f64> = data
        .x
        .coordinates()
        .iter()
        .zip(&data.y)
        .map(|(&x, y)| y - offset(x))
        .collect();
    let fit = Penalty::laplace(H)
        .times(lambda(residuals.len() as f64))
        .fit(&data.x, &residuals);
    Ok([
        route("posterior mean", &posterior.mean(&nodes)?),
        route(
            "best broken line",
            nodes
                .coordinates()
                .iter()
                .zip(&fit)
                .map(|(&x, f)| offset(x) + f),
        ),
    ])
}
