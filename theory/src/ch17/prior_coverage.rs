use crate::prelude::*;
use experiments::coverage::Trial;
use experiments::roughness::matern_prior;

pub const CHECK: Check = Check {
    file: file!(),
    tolerance: 0.0032,
    reason: "one path's coverage has a standard deviation of about 0.04, so this is five standard errors of the average over 4,000.",
    compare,
};

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let trial = Trial {
        prior: matern_prior(1.5, 0.3)?,
        x: Points::line((0..64).map(|_| rng.random()))?,
        sigma: 0.1,
        test: Points::grid(0.0, 1.0, 101)?,
    };
    let source = matern_prior(hypothesis.choose(1.5, 0.5), 0.3)?;
    let coverage = trial.over_draws(&source, 4000, rng)?;
    Ok([
        route(
            "share of values inside the band",
            [coverage.pointwise.mean()],
        ),
        route("the band's promise", [0.95]),
    ])
}
