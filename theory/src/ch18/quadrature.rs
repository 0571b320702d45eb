use crate::least_squares::best_prediction;
use crate::prelude::*;
use crate::tolerances::{H, on_broken_lines};
use experiments::fem::Penalty;
use nalgebra::Vector5;
use rand_distr::StandardNormal;

pub const WORST_CASE: Check = on_broken_lines(worst_case);
pub const AVERAGE_CASE: Check = Check {
    file: file!(),
    tolerance: 0.005,
    reason: "no weight has a standard error above 0.001, and this is five of those.",
    compare: average_case,
};

const PATHS: usize = 40_000;
const STEPS_PER_NODE: usize = 32;

fn worst_case(hypothesis: Hypothesis, _: &mut SeededRng) -> Routes {
    let (support, nodes) = (
        Points::grid(0.0, 1.0, 101)?,
        Points::line([0.1, 0.15, 0.25, 0.6, 0.9])?,
    );
    let mean = RkhsFunction::kernel_mean(Laplace::new(H)?, &support)?;
    let rule = Quadrature::for_mean(&mean, &nodes)?;

    let weights = hypothesis.choose(rule.weights().clone(), DVector::repeat(5, 0.2));
    let error_weights = [&[1.0 / 101.0; 101], (-weights).as_slice()].concat();
    let error = Penalty::laplace(H).largest_sum(&support.followed_by(&nodes)?, &error_weights);
    Ok([
        route("error of the worst broken line", [error]),
        route("posterior standard deviation", [rule.variance().sqrt()]),
    ])
}

fn average_case(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let width = 0.25 / STEPS_PER_NODE as f64;
    // The values at the four nodes, and the integral.
    let walk = |_| {
        let mut normal = || rng.sample::<f64, _>(StandardNormal);
        let (mut value, mut row) = (hypothesis.choose(0.0, 1.0) * normal(), Vector5::zeros());
        for node in 0..4 {
            for _ in 0..STEPS_PER_NODE {
                let next = value + width.sqrt() * normal();
                row[4] += width * value.midpoint(next);
                value = next;
            }
            row[node] = value;
        }
        row
    };
    let (best, least_error) = best_prediction((0..PATHS).map(walk))?;
    let deviation = least_error.sqrt();

    let nodes = [0.25, 0.5, 0.75, 1.0];
    let mean = nodes.map(|x| x - x * x / 2.0);
    let rule = Quadrature::new(Brownian, &Points::line(nodes)?, mean, 1.0 / 3.0)?;
    Ok([
        route(
            "least squares on random walks",
            best.iter().chain([&deviation]),
        ),
        route(
            "the formulas",
            rule.weights().iter().chain([&rule.worst_case_error()]),
        ),
    ])
}
