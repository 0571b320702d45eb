use crate::prelude::*;
use crate::tolerances::by_blind_search;
use experiments::{blind_search::best_pair, polynomials::features, toy::twelve_points};

pub const TWO_FORMS: Check = Check {
    file: file!(),
    tolerance: 1e-11,
    reason: "only rounding separates the routes, and neither matrix has a condition number above 1,000.",
    compare: two_forms,
};
pub const RIDGE: Check = by_blind_search(ridge);

const SIGMA2: f64 = 0.09;

fn two_forms(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let data = twelve_points(rng)?;
    let (phi, y) = (features(data.x.coordinates(), 2), DVector::from_vec(data.y));
    let prior = nalgebra::dmatrix![2.0, 0.5, -0.3; 0.5, 1.0, 0.2; -0.3, 0.2, 0.4];
    let inverse = |matrix: DMatrix<f64>| matrix.try_inverse().context("positive definite");

    let ties = &phi * &prior;
    let c = &ties * phi.transpose() + SIGMA2 * DMatrix::identity(y.len(), y.len());
    let gain = ties.transpose() * inverse(c)?;
    let (dual_mean, dual_covariance) = (&gain * &y, &prior - &gain * ties);

    let precision = hypothesis.choose(inverse(prior.clone())?, prior);
    let covariance = inverse(phi.tr_mul(&phi) / SIGMA2 + precision)?;
    let mean = &covariance * phi.tr_mul(&y) / SIGMA2;
    Ok([
        route("the dual form", dual_mean.iter().chain(&dual_covariance)),
        route("the primal form", mean.iter().chain(&covariance)),
    ])
}

fn ridge(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    const TAU2: f64 = 0.2;
    let data = twelve_points(rng)?;
    let (phi, y) = (features(data.x.coordinates(), 1), DVector::from_vec(data.y));
    let posterior = BayesianLinear::isotropic(TAU2)?.dual(&phi, &y, SIGMA2)?;

    let n = y.len() as f64;
    let lambda = hypothesis.choose(1.0, 0.5) * SIGMA2 / (n * TAU2);
    let best = best_pair(5.0, |level, slope| {
        let theta = nalgebra::dvector![level, slope];
        (&phi * &theta - &y).norm_squared() / n + lambda * theta.norm_squared()
    });
    Ok([
        route("the posterior mean", posterior.weights()?.mean()),
        route("the least ridge objective", best),
    ])
}
