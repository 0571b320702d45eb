use crate::least_squares::best_prediction;
use crate::prelude::*;
use experiments::rates::noise::coin;
use nalgebra::Vector5;
use rand_distr::Exp;

pub const CHECK: Check = Check {
    file: file!(),
    tolerance: 0.012,
    reason: "each of the five numbers has a standard error of about 0.002, and this is six of those.",
    compare,
};

const PATHS: usize = 200_000;
const H: f64 = 0.5;
/// Three inputs and, last, the test point.
const PLACES: [f64; 4] = [0.1, 0.4, 0.9, 0.55];

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let wait = Exp::new(1.0 / (2.0 * H))?;
    let case = |_| {
        let signal = telegraph(wait, rng);
        let g: [f64; 4] = std::array::from_fn(|i| PLACES[i] + signal[i]);
        let own: [f64; 3] = std::array::from_fn(|_| rng.random_range(-1.0..1.0));
        let errors = hypothesis.choose(own, [own[0]; 3]);
        let y = |i: usize| g[i] + errors[i];
        Vector5::new(1.0, y(0), y(1), y(2), g[3])
    };
    let (best, least_error) = best_prediction((0..PATHS).map(case))?;

    // The intercept is the posterior mean for data that are all 0. Weight i is what a 1 at input i adds.
    let (x, test) = (
        Points::line(PLACES[..3].to_vec())?,
        Points::line([PLACES[3]])?,
    );
    let prior = Gp::new(Laplace::new(H)?).with_mean(Mean::function(|x| x[0]));
    let posterior = |y: [f64; 3]| prior.condition(&x, y, Noise::Variance(1.0 / 3.0));
    let intercept = posterior([0.0; 3])?.mean(&test)?[0];
    let mut formulas = vec![intercept];
    for y in [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]] {
        formulas.push(posterior(y)?.mean(&test)?[0] - intercept);
    }
    formulas.push(posterior([0.0; 3])?.variance(&test)?[0]);

    Ok([
        route(
            "least squares on telegraph signals",
            best.iter().chain([&least_error]),
        ),
        route("the Gaussian formulas", formulas),
    ])
}

/// One path at `PLACES`. If the `wait` between flips has the mean 2h, its covariance is exp(−r/h).
fn telegraph(wait: Exp<f64>, rng: &mut SeededRng) -> [f64; 4] {
    let mut values = [coin(rng); 4];
    let mut flip = rng.sample(wait);
    while flip < 1.0 {
        for (value, _) in values
            .iter_mut()
            .zip(PLACES)
            .filter(|(_, place)| *place > flip)
        {
            *value = -*value;
        }
        flip += rng.sample(wait);
    }
    values
}
