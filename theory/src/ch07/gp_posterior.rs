use crate::prelude::*;
use experiments::toy::three_points;

pub const CHECK: Check = Check {
    file: file!(),
    tolerance: 0.012,
    reason: "the weighted draws count for about 110,000 plain ones, so this is at least five standard errors.",
    compare,
};

const DRAWS: usize = 400_000;
const NOISE: f64 = 0.5;

fn compare(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let data = three_points()?;
    let test = Points::line([0.3, 0.45, 0.7])?;
    let prior = Gp::new(Matern::new(2.5, 0.25)?).with_mean(Mean::function(|x| x[0] - 0.2));

    // Rows 0 to 2 of a draw are its values at the inputs, and rows 3 to 5 those at the test points.
    let everywhere = data.x.followed_by(&test)?;
    let draws = prior.samples(&everywhere, DRAWS, rng)?;
    let correlation = hypothesis.choose(0.0, 0.8);
    let noise = nalgebra::Matrix3::from_fn(|i, j| if i == j { NOISE } else { correlation * NOISE });
    let precision = noise.try_inverse().context("the noise has a density")?;
    let y = nalgebra::Vector3::from_column_slice(&data.y);

    let (mut total, mut sum, mut products) =
        (0.0, nalgebra::Vector3::zeros(), nalgebra::Matrix3::zeros());
    for draw in draws.column_iter() {
        let (errors, values) = (y - draw.fixed_rows::<3>(0), draw.fixed_rows::<3>(3));
        let likelihood = (-0.5 * errors.dot(&(precision * errors))).exp();
        total += likelihood;
        sum += likelihood * values;
        products += likelihood * values * values.transpose();
    }
    let mean = sum / total;
    let covariance = products / total - mean * mean.transpose();

    let posterior = prior.condition(&data.x, &data.y, Noise::Variance(NOISE))?;
    Ok([
        route(
            "weighted draws from the prior",
            mean.iter().chain(&covariance),
        ),
        route(
            "the two formulas",
            posterior
                .mean(&test)?
                .iter()
                .chain(&posterior.covariance(&test)?),
        ),
    ])
}
