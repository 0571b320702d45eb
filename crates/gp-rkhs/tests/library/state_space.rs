//! The state-space solver against the dense one.

use crate::problems::{Problem, SOLVERS, TRENDS, assert_same_law, moved, prior, priors};
use approx::{assert_abs_diff_eq, assert_relative_eq};
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

fn assert_solvers_agree(problem: &Problem, priors: &[Gp], epsilon: f64) -> Result<()> {
    for pair in priors.chunks(2) {
        println!("{pair:?}");
        assert_eq!([pair[0].solver(), pair[1].solver()], SOLVERS);
        let (dense, linear) = (problem.posterior(&pair[0])?, problem.posterior(&pair[1])?);
        assert_same_law(&dense, &linear, &problem.query, epsilon)?;
        let (a, b) = (dense.leave_one_out()?, linear.leave_one_out()?);
        assert_abs_diff_eq!(a.mean, b.mean, epsilon = epsilon);
        assert_abs_diff_eq!(a.variance, b.variance, epsilon = epsilon);
    }
    Ok(())
}

#[test]
fn unsorted_times_get_the_dense_answer_at_every_length_scale() -> Result<()> {
    let mut rng = seeded_rng(1);
    for (n, h) in [(4, 0.3), (10, 1e-5), (40, 0.02), (150, 0.3), (60, 30.0)] {
        assert_solvers_agree(&Problem::new(n, 1, &mut rng)?, &priors(h, 2.0)?, 1e-10)?;
    }
    Ok(())
}

#[test]
fn equal_times_exact_values_and_long_gaps_get_the_dense_answer() -> Result<()> {
    let problem = Problem {
        x: Points::line([2.0, 0.0, 2.0, 900.0, 2.0, 901.0, 0.0, -0.0, 1.0])?,
        y: vec![1.0, 0.0, 2.0, 3.0, 1.5, 2.0, 0.3, 0.1, -1.0].into(),
        noise: vec![0.1, 0.2, 0.0, 0.0, 0.3, 0.1, 0.1, 0.0, 0.0],
        query: Points::line([2.0, 450.0, -0.0, 2.0, 1.5, 901.0, -800.0, 1.5, 0.0, 902.0])?,
    };
    assert_solvers_agree(&problem, &priors(1.0, 1.0)?, 1e-11)
}

/// With the longer scale, what one block of the smoother learns still matters two blocks later.
#[test]
fn series_of_several_blocks_get_the_dense_answer() -> Result<()> {
    let mut problem = Problem::new(2100, 1, &mut seeded_rng(2))?;
    let mut times = problem.x.coordinates().to_vec();
    times.sort_by(f64::total_cmp);
    let borders = [1023, 2047].map(|i| [times[i], times[i].midpoint(times[i + 1]), times[i + 1]]);
    problem.query = Points::line([problem.query.coordinates(), borders.as_flattened()].concat())?;
    for (alpha, h, trend) in [(0.5, 1e-3, TRENDS[0]), (2.5, 3.0, TRENDS[2])] {
        let kernel = Matern::new(alpha, h)?;
        let pair = SOLVERS.map(|by| prior(kernel.clone(), trend, by));
        assert_solvers_agree(&problem, &pair, 1e-9)?;
    }
    Ok(())
}

/// A Matérn process has the same law backwards, but the filter then meets the data the other way.
#[test]
fn a_long_series_gives_the_same_answer_backwards() -> Result<()> {
    let Problem { x, y, .. } = Problem::new(100_000, 1, &mut seeded_rng(3))?;
    let prior = prior(
        Matern::new(2.5, 0.01)?,
        Some(Trend::Constant),
        Solver::StateSpace,
    );
    let backwards = moved(&x, 0.0, -1.0)?;
    let [a, b] = [&x, &backwards].map(|x| prior.condition(x, &y, Noise::Variance(0.01)).unwrap());
    assert_abs_diff_eq!(a.mean(&x)?, b.mean(&backwards)?, epsilon = 1e-10);
    assert_abs_diff_eq!(a.variance(&x)?, b.variance(&backwards)?, epsilon = 1e-12);
    let [a, b] = [a, b].map(|posterior| posterior.log_marginal_likelihood());
    assert_relative_eq!(a, b, max_relative = 1e-11);
    Ok(())
}
