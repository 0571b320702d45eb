//! Draws from priors and posteriors.

use crate::problems::{Problem, SOLVERS, TRENDS, prior, priors};
use crate::support::{assert_close, assert_same_on_any_threads, normals};
use approx::assert_abs_diff_eq;
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

/// Asserts that each mean and covariance of the `draws` is within five standard errors.
fn assert_moments(mut draws: DMatrix<f64>, mean: &DVector<f64>, covariance: &DMatrix<f64>) {
    let count = draws.ncols() as f64;
    draws.column_iter_mut().for_each(|mut draw| draw -= mean);
    let (means, products) = (draws.column_mean(), &draws * draws.transpose() / count);
    for i in 0..mean.len() {
        assert!(means[i].abs() < 5.0 * (covariance[(i, i)] / count).sqrt());
        for j in 0..=i {
            let spread = covariance[(i, i)] * covariance[(j, j)] + covariance[(i, j)].powi(2);
            assert!((products[(i, j)] - covariance[(i, j)]).abs() < 5.0 * (spread / count).sqrt());
        }
    }
}

#[test]
fn prior_draws_have_the_prior_moments() -> Result<()> {
    let x = Points::line([0.5, 0.0, 0.5, 0.501, 2.0, 1e6, 0.9])?;
    let mut rng = seeded_rng(1);
    for prior in priors(0.7, 3.0)?
        .into_iter()
        .filter(|prior| prior.mean(&x).is_ok())
    {
        let prior = prior.with_mean(Mean::function(|x| x[0].sin()));
        let draws = prior.samples(&x, 20_000, &mut rng)?;
        assert_abs_diff_eq!(draws.row(0), draws.row(2), epsilon = 1e-6);
        assert_moments(draws, &prior.mean(&x)?, &prior.covariance(&x)?);
    }
    Ok(())
}

#[test]
fn posterior_draws_have_the_posterior_moments() -> Result<()> {
    let mut rng = seeded_rng(2);
    let problem = Problem::new(6, 1, &mut rng)?;
    for prior in priors(0.3, 2.0)? {
        let (posterior, query) = (problem.posterior(&prior)?, &problem.query);
        let draws = posterior.samples(query, 5000, &mut rng)?;
        assert_moments(
            draws,
            &posterior.mean(query)?,
            &posterior.covariance(query)?,
        );
    }
    Ok(())
}

#[test]
fn a_draw_at_one_point_is_the_mean_plus_the_deviation_times_a_standard_normal() -> Result<()> {
    let (x, rng) = (Points::line([0.0])?, || seeded_rng(10));
    let expected = [5.0 + 3.0 * normals(1, 1, &mut rng())[0]];
    let law = GaussianVector::new([5.0], DMatrix::repeat(1, 1, 9.0))?;
    assert_close(law.sample(&mut rng())?, expected, 1e-14);
    for solver in SOLVERS {
        let prior = prior(Laplace::new(1.0)?.scaled(9.0)?, None, solver);
        let draw = prior
            .with_mean(Mean::Constant(5.0))
            .sample(&x, &mut rng())?;
        assert_close(draw, expected, 1e-14);
    }
    Ok(())
}

#[test]
fn a_diffuse_level_and_one_exact_value_leave_the_increments_of_the_prior() -> Result<()> {
    let prior = prior(Laplace::new(1.0)?, Some(Trend::Constant), Solver::Dense);
    let posterior = prior.condition(&Points::line([0.0])?, [7.0], Noise::None)?;
    let draws = posterior.samples(&Points::line([1.0])?, 2000, &mut seeded_rng(11))?;
    let variance = DMatrix::repeat(1, 1, 2.0 - 2.0 * f64::exp(-1.0));
    assert_moments(draws, &DVector::repeat(1, 7.0), &variance);
    Ok(())
}

/// The covariance is large and regular, so its root is a Cholesky factor.
#[test]
fn brownian_motion_on_many_points_sums_independent_steps() -> Result<()> {
    let n = 1025;
    let path = Gp::new(Brownian).sample(&Points::grid(1.0, n as f64, n)?, &mut seeded_rng(12))?;
    let steps = normals(n, 1, &mut seeded_rng(12));
    assert_close(
        path.rows(1, n - 1) - path.rows(0, n - 1),
        &steps.as_slice()[1..],
        1e-11,
    );
    Ok(())
}

#[test]
fn a_singular_covariance_is_sampled_without_jitter() -> Result<()> {
    let (prior, x) = (Gp::new(Gaussian::new(1.0)?), Points::grid(0.0, 1.0, 200)?);
    let draws = prior.samples(&x, 4000, &mut seeded_rng(3))?;
    // The true third differences are about 5e-7. A jitter of 1e-10 would make them 4e-5.
    let third = draws.row(3) - draws.row(0) + (draws.row(1) - draws.row(2)) * 3.0;
    assert!(third.amax() < 5e-6);
    assert_moments(draws, &prior.mean(&x)?, &prior.covariance(&x)?);

    let start = Gp::new(Brownian).sample(&Points::grid(0.0, 1.0, 9)?, &mut seeded_rng(3))?;
    assert!(start[0] == 0.0 && start[1] != 0.0);
    Ok(())
}

/// The increments of the Laplace process, less their predictable part, are white noise.
#[test]
fn long_paths_have_the_right_increments() -> Result<()> {
    for (solver, n) in SOLVERS.into_iter().zip([1500, 40_000]) {
        let prior = prior(Laplace::new(10.0)?, None, solver);
        let path = prior.sample(&Points::grid(1.0, n as f64, n)?, &mut seeded_rng(4))?;
        let memory = (-0.1f64).exp();
        let shocks = path.rows(1, n - 1) - path.rows(0, n - 1) * memory;
        let ratio = shocks.norm_squared() / (n - 1) as f64 / (1.0 - memory * memory);
        assert!((ratio - 1.0).abs() < 5.0 * (2.0 / n as f64).sqrt());
    }
    Ok(())
}

#[test]
fn many_draws_are_those_of_repeated_calls() -> Result<()> {
    let problem = Problem::new(6, 1, &mut seeded_rng(5))?;
    for prior in priors(0.3, 2.0)? {
        let (posterior, mut rng) = (problem.posterior(&prior)?, seeded_rng(6));
        for draw in posterior
            .samples(&problem.query, 3, &mut seeded_rng(6))?
            .column_iter()
        {
            assert!((draw - posterior.sample(&problem.query, &mut rng)?).amax() < 1e-13);
        }
    }
    Ok(())
}

#[test]
fn one_seed_gives_nearby_draws_for_nearby_kernels() -> Result<()> {
    let x = Points::grid(0.0, 1.0, 101)?;
    let draw = |h| Gp::new(Gaussian::new(h)?).sample(&x, &mut seeded_rng(7));
    assert_abs_diff_eq!(draw(0.2)?, draw(0.2 + 1e-6)?, epsilon = 1e-4);
    Ok(())
}

#[test]
fn a_seed_gives_the_same_bits_on_any_number_of_threads() -> Result<()> {
    let draws = || -> Result<Vec<DMatrix<f64>>> {
        let mut rng = seeded_rng(8);
        let problem = Problem::new(700, 1, &mut rng)?;
        let mut draws = Vec::new();
        for (solver, size, count) in [
            (Solver::Dense, 300, 150),
            (Solver::Dense, 500, 2),
            (Solver::Dense, 1100, 9),
            (Solver::StateSpace, 70_000, 1),
        ] {
            let prior = prior(Matern::new(1.5, 0.1)?, Some(Trend::Linear), solver);
            let grid = Points::grid(0.0, 1.0, size)?;
            draws.push(problem.posterior(&prior)?.samples(&grid, count, &mut rng)?);
        }
        Ok(draws)
    };
    assert_same_on_any_threads(draws)
}

/// One more point would make the Gram matrix singular, so rounding is at its worst.
#[test]
fn a_barely_solvable_posterior_can_be_sampled() -> Result<()> {
    let grid = Points::grid(-3.0, 4.0, 60)?;
    for (n, trend) in (5..=8).flat_map(|n| TRENDS.map(|trend| (n, trend))) {
        let x = Points::grid(0.0, 1.0, n)?;
        let prior = prior(Gaussian::new(1.0)?, trend, Solver::Dense);
        let posterior = prior.condition(&x, x.coordinates(), Noise::None)?;
        let draws = posterior.samples(&grid, 2000, &mut seeded_rng(9))?;
        let outside =
            |row: usize| draws.row(row).variance() / posterior.variance(&grid).unwrap()[row];
        assert!(
            [0, 10, 50, 59]
                .iter()
                .all(|&row| (outside(row) - 1.0).abs() < 0.16)
        );
    }
    Ok(())
}
