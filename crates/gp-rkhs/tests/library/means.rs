//! Known and diffuse prior means.

use crate::problems::{Problem, SOLVERS, prior};
use approx::assert_abs_diff_eq;
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

#[test]
fn a_given_mean_shifts_the_data_and_the_answer() -> Result<()> {
    let Problem { x, y, query, .. } = Problem::new(15, 1, &mut seeded_rng(3))?;
    for solver in SOLVERS {
        let zero = Gp::new(Matern::new(1.5, 0.3)?).with_solver(solver);
        let plain = zero.condition(&x, &y, Noise::Variance(0.1))?;
        for mean in [Mean::Constant(100.0), Mean::function(|x| x[0].exp())] {
            let prior = zero.clone().with_mean(mean);
            let shifted = prior.condition(&x, &y + prior.mean(&x)?, Noise::Variance(0.1))?;
            let expected = plain.mean(&query)? + prior.mean(&query)?;
            assert_abs_diff_eq!(shifted.mean(&query)?, expected, epsilon = 1e-12);
            assert_eq!(shifted.variance(&query)?, plain.variance(&query)?);
            let gap = shifted.log_marginal_likelihood() - plain.log_marginal_likelihood();
            assert!(gap.abs() < 1e-11);
        }
    }
    Ok(())
}

#[test]
fn data_near_100_shrink_to_the_prior_mean() -> Result<()> {
    let (x, far) = (Points::line([0.0, 1.0])?, Points::line([1e3])?);
    let means = [
        Mean::Zero,
        Mean::Constant(90.0),
        Mean::Diffuse(Trend::Constant),
    ];
    for (mean, expected) in means.into_iter().zip([0.0, 90.0, 100.0]) {
        let prior = Gp::new(Gaussian::new(1.0)?).with_mean(mean);
        let posterior = prior.condition(&x, [99.0, 101.0], Noise::Variance(0.1))?;
        assert_abs_diff_eq!(posterior.mean(&far)?[0], expected, epsilon = 1e-12);
    }
    Ok(())
}

#[test]
fn a_diffuse_mean_is_the_limit_of_wide_priors() -> Result<()> {
    let problem = Problem::new(12, 2, &mut seeded_rng(2))?;
    let kernel = Matern::new(1.5, 0.5)?;
    let exact = problem.posterior(&prior(kernel.clone(), Some(Trend::Linear), Solver::Dense))?;
    for width in [1e3, 1e5] {
        let wide = kernel.clone() + Polynomial::new(1, 1.0)?.scaled(width)?;
        let wide = problem.posterior(&Gp::new(wide))?;
        let normaliser = 1.5 * (std::f64::consts::TAU * width).ln();
        let gaps = [
            (wide.mean(&problem.query)? - exact.mean(&problem.query)?).amax(),
            (wide.covariance(&problem.query)? - exact.covariance(&problem.query)?).amax(),
            (wide.log_marginal_likelihood() + normaliser - exact.log_marginal_likelihood()).abs(),
        ];
        assert!(gaps.iter().all(|gap| gap * width < 30.0), "{gaps:?}");
    }
    Ok(())
}

#[test]
fn a_diffuse_level_lets_brownian_motion_be_observed_at_its_start() -> Result<()> {
    let prior = prior(Brownian, Some(Trend::Constant), Solver::Dense);
    let posterior = prior.condition(&Points::line([0.0, 2.0])?, [5.0, 7.0], Noise::None)?;
    let query = Points::line([0.0, 1.0, 5.0])?;
    let (mean, variance) = (posterior.mean(&query)?, posterior.variance(&query)?);
    assert_abs_diff_eq!(mean, DVector::from(vec![5.0, 6.0, 7.0]), epsilon = 1e-14);
    assert_abs_diff_eq!(
        variance,
        DVector::from(vec![0.0, 0.5, 3.0]),
        epsilon = 1e-14
    );
    Ok(())
}

#[test]
fn a_diffuse_mean_absorbs_a_huge_level() -> Result<()> {
    let Problem { x, y, query, .. } = Problem::new(30, 1, &mut seeded_rng(4))?;
    for solver in SOLVERS {
        let prior = prior(Matern::new(2.5, 0.3)?, Some(Trend::Linear), solver);
        let low = prior.condition(&x, &y, Noise::Variance(0.01))?;
        let high = prior.condition(&x, y.add_scalar(1e9), Noise::Variance(0.01))?;
        // Adding the level rounds each y by 1e-7.
        assert_abs_diff_eq!(
            high.mean(&query)?.add_scalar(-1e9),
            low.mean(&query)?,
            epsilon = 1e-5
        );
        assert!((high.log_marginal_likelihood() - low.log_marginal_likelihood()).abs() < 1e-4);
    }
    Ok(())
}
