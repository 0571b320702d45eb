use crate::prelude::*;
use crate::tolerances::by_blind_search;
use experiments::{
    blind_search::best_pair, polynomials::features, ranges::evenly, toy::twelve_points,
};
use statrs::distribution::{Continuous, Normal};

pub const TWO_FORMS: Check = Check {
    file: file!(),
    tolerance: 1e-11,
    reason: "a fine grid integrates a bell exactly but for rounding, and neither matrix has a condition number above 1,000.",
    compare: two_forms,
};
pub const RIDGE: Check = by_blind_search(ridge);

const SIGMA2: f64 = 0.09;

fn two_forms(hypothesis: Hypothesis, rng: &mut SeededRng) -> Routes {
    let data = twelve_points(rng)?;
    let (phi, y) = (features(data.x.coordinates(), 1), DVector::from_vec(data.y));
    let prior = nalgebra::dmatrix![2.0, 0.5; 0.5, 0.4];
    let inverse = |matrix: DMatrix<f64>| matrix.try_inverse().context("positive definite");

    let (precision, noise) = (inverse(prior.clone())?, Normal::new(0.0, SIGMA2.sqrt())?);
    let integrated = moments(|theta| {
        let likelihood: f64 = (&y - &phi * theta).iter().map(|&e| noise.pdf(e)).product();
        likelihood * (-0.5 * theta.dot(&(&precision * theta))).exp()
    });

    let ties = &phi * &prior;
    let c = &ties * phi.transpose() + SIGMA2 * DMatrix::identity(y.len(), y.len());
    let gain = ties.transpose() * inverse(c)?;
    let (dual_mean, dual_covariance) = (&gain * &y, &prior - &gain * ties);

    let covariance = inverse(phi.tr_mul(&phi) / SIGMA2 + hypothesis.choose(precision, prior))?;
    let mean = &covariance * phi.tr_mul(&y) / SIGMA2;
    let forms = [
        dual_mean.as_slice(),
        dual_covariance.as_slice(),
        mean.as_slice(),
        covariance.as_slice(),
    ];
    Ok([
        route("Bayes' rule on a grid", integrated.repeat(2)),
        route("the dual and primal forms", forms.concat()),
    ])
}

/// The mean and then the covariance of the density on the plane that is proportional to `weight`.
fn moments(weight: impl Fn(&DVector<f64>) -> f64) -> Vec<f64> {
    let axis = evenly(-3.0, 3.0, 121);
    let (mut total, mut sum, mut products) = (0.0, DVector::zeros(2), DMatrix::zeros(2, 2));
    for &level in &axis {
        for &slope in &axis {
            let theta = nalgebra::dvector![level, slope];
            let weight = weight(&theta);
            total += weight;
            sum += weight * &theta;
            products += weight * &theta * theta.transpose();
        }
    }
    let mean = sum / total;
    let covariance = products / total - &mean * mean.transpose();
    [mean.as_slice(), covariance.as_slice()].concat()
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
