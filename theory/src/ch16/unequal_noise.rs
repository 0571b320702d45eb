use crate::prelude::*;
use crate::tolerances::{H, on_broken_lines};
use experiments::fem::{Penalty, nodes};
use experiments::toy::twelve_points;

pub const CHECK: Check = on_broken_lines(compare);

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let data = twelve_points(rng)?;
    let variances = DVector::from_fn(12, |_, _| 10f64.powf(rng.random_range(-2.0..0.0)));
    let weights = variances.map(f64::recip);
    let winner = Penalty::laplace(H).weighted_fit(&data.x, &data.y, weights.as_slice());

    let pooled = Noise::Variance(variances.mean());
    let noise = hypothesis.choose(Noise::PerPoint(variances.data.into()), pooled);
    let posterior = Gp::new(Laplace::new(H)?).condition(&data.x, &data.y, noise)?;
    Ok([
        route("posterior mean", &posterior.mean(&nodes()?)?),
        route("best broken line", &winner),
    ])
}
