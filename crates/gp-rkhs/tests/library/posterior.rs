//! GP regression by both solvers, with every kind of noise.

use crate::problems::{Problem, SOLVERS, TRENDS, assert_same_law, moved, prior, priors};
use approx::{assert_abs_diff_eq, assert_relative_eq};
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

/// There are enough points for the inverse to be found in strips.
#[test]
fn a_large_dense_gradient_matches_the_state_space_one() -> Result<()> {
    let x = Points::grid(0.0, 5.0, 501)?;
    let y = DVector::from_fn(501, |i, _| (i as f64).sin());
    let gradient = |solver| {
        let prior = Gp::new(Matern::new(1.5, 0.3)?.scaled(2.0)?).with_solver(solver);
        prior
            .condition(&x, &y, Noise::Variance(0.1))?
            .log_marginal_likelihood_gradient()
    };
    let (dense, markov) = (gradient(Solver::Dense)?, gradient(Solver::StateSpace)?);
    assert!((&dense - markov).amax() < 1e-9 * dense.amax());
    Ok(())
}

#[test]
fn the_dense_posterior_solves_the_kriging_system() -> Result<()> {
    let mut rng = seeded_rng(1);
    for (n, dim) in [(2, 1), (4, 3), (17, 2), (70, 5), (300, 1)] {
        let problem = Problem::new(n, dim, &mut rng)?;
        let kernel = Matern::new(1.3, 0.4)?.scaled(2.0)? + Gaussian::new(1.0)?;
        for trend in TRENDS {
            let posterior = problem.posterior(&prior(kernel.clone(), trend, Solver::Dense))?;
            let (mean, covariance, likelihood) = problem.kriging(&kernel, trend)?;
            let (query, epsilon) = (&problem.query, 1e-11 * covariance.amax().max(10.0));
            assert_abs_diff_eq!(posterior.mean(query)?, mean, epsilon = epsilon);
            assert_abs_diff_eq!(posterior.covariance(query)?, covariance, epsilon = epsilon);
            assert_abs_diff_eq!(
                posterior.variance(query)?,
                covariance.diagonal(),
                epsilon = epsilon
            );
            assert_abs_diff_eq!(
                posterior.log_marginal_likelihood(),
                likelihood,
                epsilon = 1e-9
            );
        }
    }
    Ok(())
}

#[test]
fn offsets_and_units_change_only_the_offsets_and_units() -> Result<()> {
    // Small whole numbers and powers of two, so that the moved inputs are exact.
    let x = Points::line([3.0, 0.0, 7.0, 8.0, 12.0, 5.0])?;
    let y = DVector::from(vec![1.0, -2.0, 4.0, 3.0, 9.0, 2.0]);
    let query = Points::line([-4.0, 6.0, 7.0, 20.0])?;
    let tiny = 2f64.powi(-200);
    for (offset, x_unit, y_unit) in [
        (1.7e12, 1.0, 1.0),
        (0.0, tiny, 1e60),
        (0.0, 1.0 / tiny, 1e-60),
    ] {
        let scaled = priors(4.0 * x_unit, 2.0 * y_unit * y_unit)?;
        for (near, far) in priors(4.0, 2.0)?.into_iter().zip(scaled) {
            let near = near.condition(&x, &y, Noise::Variance(0.1))?;
            let noise = Noise::Variance(0.1 * y_unit * y_unit);
            let far = far.condition(&moved(&x, offset, x_unit)?, &y * y_unit, noise)?;
            let there = moved(&query, offset, x_unit)?;
            assert_abs_diff_eq!(
                far.mean(&there)? / y_unit,
                near.mean(&query)?,
                epsilon = 1e-12
            );
            let covariance = far.covariance(&there)? / (y_unit * y_unit);
            assert_abs_diff_eq!(covariance, near.covariance(&query)?, epsilon = 1e-12);
        }
    }
    Ok(())
}

#[test]
fn the_likelihood_and_its_gradient_follow_units_whose_squares_are_out_of_range() -> Result<()> {
    let Problem { x, y, .. } = Problem::new(6, 1, &mut seeded_rng(12))?;
    let posterior = |solver, unit: f64| {
        let variance = unit * unit;
        let kernel = Matern::new(1.5, 0.3 * variance)?.scaled(variance)?;
        let (x, noise) = (moved(&x, 0.0, variance)?, Noise::Variance(0.1 * variance));
        prior(kernel, None, solver).condition(&x, &y * unit, noise)
    };
    let plain = posterior(Solver::Dense, 1.0)?;
    for (solver, unit) in SOLVERS
        .into_iter()
        .flat_map(|by| [(by, 1e-100), (by, 1e100)])
    {
        let other = posterior(solver, unit)?;
        let likelihood = other.log_marginal_likelihood() + 6.0 * unit.ln();
        assert_abs_diff_eq!(likelihood, plain.log_marginal_likelihood(), epsilon = 1e-11);
        assert_abs_diff_eq!(
            other.log_marginal_likelihood_gradient()?,
            plain.log_marginal_likelihood_gradient()?,
            epsilon = 1e-9
        );
    }
    Ok(())
}

#[test]
fn an_observation_with_vast_noise_is_ignored() -> Result<()> {
    let mut problem = Problem::new(10, 1, &mut seeded_rng(5))?;
    (problem.y[0], problem.noise[0]) = (1e6, 1e30);
    for prior in priors(0.3, 1.0)? {
        let with = problem.posterior(&prior)?;
        let without = problem.rows(|row| row > 0)?.posterior(&prior)?;
        let query = &problem.query;
        assert_abs_diff_eq!(with.mean(query)?, without.mean(query)?, epsilon = 1e-11);
        assert_abs_diff_eq!(
            with.variance(query)?,
            without.variance(query)?,
            epsilon = 1e-11
        );
    }
    Ok(())
}

#[test]
fn conditioning_again_is_gaussian_conditioning_of_the_posterior() -> Result<()> {
    let problem = Problem::new(12, 1, &mut seeded_rng(6))?;
    let (first, last) = (
        problem.rows(|row| row < 11)?,
        problem.rows(|row| row == 11)?,
    );
    for prior in priors(0.3, 1.5)? {
        let before = first.posterior(&prior)?;
        let after = before.condition(&last.x, &last.y, Noise::Variance(last.noise[0]))?;
        assert_same_law(&after, &problem.posterior(&prior)?, &problem.query, 1e-12)?;
        assert_eq!(after.inputs(), &problem.x);
        assert_eq!(after.observations(), problem.y.as_slice());

        let (mean, variance) = (before.mean(&last.x)?[0], before.variance(&last.x)?[0]);
        let expected = mean + variance / (variance + last.noise[0]) * (last.y[0] - mean);
        assert_abs_diff_eq!(after.mean(&last.x)?[0], expected, epsilon = 1e-12);
    }
    Ok(())
}

#[test]
fn leaving_one_out_matches_refitting() -> Result<()> {
    let problem = Problem::new(9, 1, &mut seeded_rng(7))?;
    let given = Gp::new(Gaussian::new(0.2)?).with_mean(Mean::function(|x| 3.0 * x[0]));
    for prior in priors(0.3, 1.5)?.into_iter().chain([given]) {
        let whole = problem.posterior(&prior)?;
        let (found, mut density) = (whole.leave_one_out()?, 0.0);
        for row in 0..9 {
            let rest = problem.rows(|other| other != row)?.posterior(&prior)?;
            let (mean, variance) = (rest.mean(&problem.x)?[row], rest.variance(&problem.x)?[row]);
            assert_abs_diff_eq!(found.mean[row], mean, epsilon = 1e-11);
            assert_abs_diff_eq!(found.variance[row], variance, epsilon = 1e-11);
            let total = variance + problem.noise[row];
            assert_abs_diff_eq!(found.observation_variance[row], total, epsilon = 1e-11);
            density += whole.log_marginal_likelihood() - rest.log_marginal_likelihood();
        }
        assert_abs_diff_eq!(found.log_predictive_density, density, epsilon = 1e-10);
    }
    Ok(())
}

#[test]
fn the_gradient_matches_differences() -> Result<()> {
    let problem = Problem::new(25, 1, &mut seeded_rng(8))?;
    for prior in priors(0.3, 1.5)? {
        // The logarithms of the factors on the variance, on h and on the noise.
        let likelihood = |logs: [f64; 3]| -> Result<f64> {
            let [variance, h, noise] = logs.map(f64::exp);
            let kernel = prior.kernel().with_parameters(&[1.5 * variance, 0.3 * h])?;
            let noise = Noise::PerPoint(problem.noise.iter().map(|v| v * noise).collect());
            let prior = prior.clone().with_kernel(kernel);
            Ok(prior
                .condition(&problem.x, &problem.y, noise)?
                .log_marginal_likelihood())
        };
        let gradient = problem
            .posterior(&prior)?
            .log_marginal_likelihood_gradient()?;
        for (index, found) in gradient.iter().enumerate() {
            let at = |step| likelihood([0, 1, 2].map(|i| if i == index { step } else { 0.0 }));
            assert_abs_diff_eq!(*found, (at(1e-4)? - at(-1e-4)?) / 2e-4, epsilon = 1e-6);
        }
    }
    Ok(())
}

#[test]
fn exact_observations_are_interpolated_with_no_negative_variance() -> Result<()> {
    let x = Points::grid(0.0, 3.0, 25)?;
    let y: Vec<f64> = x.iter().map(|a| a[0].cos()).collect();
    for prior in priors(0.7, 3.0)? {
        let posterior = prior.condition(&x, &y, Noise::None)?;
        assert_abs_diff_eq!(posterior.mean(&x)?.as_slice(), &y[..], epsilon = 1e-12);
        for variance in [
            posterior.variance(&x)?,
            posterior.covariance(&x)?.diagonal(),
        ] {
            assert!(variance.min() >= 0.0 && variance.max() < 1e-13);
        }
        let draw = posterior.sample(&x, &mut seeded_rng(9))?;
        assert_abs_diff_eq!(draw.as_slice(), &y[..], epsilon = 1e-6);
        assert_eq!(posterior.jitter(), 0.0);
    }
    Ok(())
}

#[test]
fn jitter_is_relative_and_reported() -> Result<()> {
    let x = Points::grid(0.0, 1.0, 50)?;
    let y: Vec<f64> = x.iter().map(|a| 1e-4 * a[0].sin()).collect();
    let prior = Gp::new(Gaussian::new(1.0)?.scaled(1e-8)?);
    let posterior = prior.condition(&x, &y, Noise::Jitter(1e-10))?;
    assert_relative_eq!(
        posterior.jitter(),
        1e-18,
        epsilon = 0.0,
        max_relative = 1e-14
    );
    assert_abs_diff_eq!(posterior.mean(&x)?.as_slice(), &y[..], epsilon = 1e-9);
    assert_eq!(posterior.observation_variance(&x)?, posterior.variance(&x)?);
    Ok(())
}

#[test]
fn bands_have_the_gaussian_width() -> Result<()> {
    let x = Points::line([0.0])?;
    let posterior = Gp::new(Gaussian::new(1.0)?).condition(&x, [2.0], Noise::Variance(0.25))?;
    let bands = [
        posterior.credible_band(&x, 0.95)?,
        posterior.observation_band(&x, 0.95)?,
    ];
    for (band, variance) in bands.into_iter().zip([0.2f64, 0.45]) {
        let half = 1.959963984540054 * variance.sqrt();
        let found = [band.lower[0], band.mean[0], band.upper[0]];
        assert_abs_diff_eq!(
            found[..],
            [1.6 - half, 1.6, 1.6 + half][..],
            epsilon = 1e-14
        );
    }
    Ok(())
}

/// The matrix of these points against themselves would need 8 TB.
#[test]
fn variances_at_a_million_points_come_in_blocks() -> Result<()> {
    let problem = Problem::new(8, 1, &mut seeded_rng(10))?;
    let grid = Points::grid(0.0, 1.0, 1_000_001)?;
    for solver in SOLVERS {
        let prior = prior(Matern::new(1.5, 0.3)?, Some(Trend::Linear), solver);
        let posterior = problem.posterior(&prior)?;
        let every = posterior.variance(&grid)?;
        let some = DVector::from_iterator(11, every.iter().copied().step_by(100_000));
        assert_abs_diff_eq!(
            some,
            posterior.variance(&Points::grid(0.0, 1.0, 11)?)?,
            epsilon = 1e-12
        );
    }
    Ok(())
}

#[test]
fn blocks_of_points_in_a_plane_keep_their_coordinates_together() -> Result<()> {
    let problem = Problem::new(128, 2, &mut seeded_rng(13))?;
    let posterior = problem.posterior(&Gp::new(Gaussian::new(0.3)?))?;
    let rows = Vec::from_iter((0..9000).map(|row| row % 10));
    let expected = posterior.covariance(&problem.query)?.diagonal();
    let found = posterior.variance(&problem.query.select(&rows)?)?;
    assert_abs_diff_eq!(found, expected.select_rows(&rows), epsilon = 1e-12);
    Ok(())
}

#[test]
fn no_points_get_empty_answers() -> Result<()> {
    let (problem, none) = (Problem::new(5, 1, &mut seeded_rng(11))?, Points::line([])?);
    for prior in priors(0.3, 1.0)? {
        let posterior = problem.posterior(&prior)?;
        assert!(posterior.credible_band(&none, 0.5)?.mean.is_empty());
        assert!(posterior.covariance(&none)?.is_empty());
        assert_eq!(
            posterior.samples(&none, 3, &mut seeded_rng(0))?.shape(),
            (0, 3)
        );
        assert_eq!(
            posterior
                .samples(&problem.x, 0, &mut seeded_rng(0))?
                .shape(),
            (5, 0)
        );
    }
    Ok(())
}
