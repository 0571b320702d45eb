use crate::prelude::*;
use experiments::fem::{Penalty, nodes};
use experiments::regularity::{TraceTest, leading_pairs};
use experiments::roughness::matern_prior;

pub const PATHS: Check = Check {
    file: file!(),
    tolerance: 0.53,
    reason: "one path's squared norm has a standard deviation of about 4.1; this is five standard errors, plus 0.07 for the difference between the grids.",
    compare: paths,
};
pub const LIMIT: Check = Check {
    file: file!(),
    tolerance: 0.005,
    reason: "what is left is of the order of T(δ/h)², which is 0.004 for the coarser grid's spacing δ.",
    compare: limit,
};

pub const BASIS: Check = Check {
    file: file!(),
    tolerance: 0.03,
    reason: "the terms after the Mth add up to about 26/(M − 1.5), of which the extrapolation leaves 0.02.",
    compare: basis,
};

const H: f64 = 0.2;

fn paths(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    const COUNT: usize = 2000;
    let prior = matern_prior(hypothesis.choose(1.5, 0.5), H)?;
    let paths = prior.samples(&nodes()?, COUNT, rng)?;
    let norms = paths
        .column_iter()
        .map(|path| Penalty::laplace(H).of(&path.into()));
    let traces = TraceTest::new(&Laplace::new(H)?, 1, &[512])?.traces(prior.kernel())?;
    Ok([
        route("trace", traces),
        route("average integral", [norms.sum::<f64>() / COUNT as f64]),
    ])
}

fn limit(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let kernel = Matern::new(hypothesis.choose(1.5, 0.9), H)?;
    let traces = TraceTest::new(&Laplace::new(H)?, 1, &[256, 512])?.traces(&kernel)?;
    Ok([
        route("extrapolated trace", [2.0 * traces[1] - traces[0]]),
        route("1 + 2/h", [1.0 + 2.0 / H]),
    ])
}

fn basis(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let mercer = leading_pairs(&Matern::new(1.5, H)?)?;
    let basis = mercer.power_features(&nodes()?, hypothesis.choose(1.0, 0.0))?;
    let sum = |terms: usize| -> f64 {
        let first = basis.column_iter().take(terms);
        first.map(|f| Penalty::laplace(H).of(&f.into())).sum()
    };
    Ok([
        route("extrapolated sum", [2.0 * sum(64) - sum(32)]),
        route("1 + 2/h", [1.0 + 2.0 / H]),
    ])
}
