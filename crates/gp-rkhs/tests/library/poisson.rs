use crate::problems::{SOLVERS, TRENDS, assert_same_law, prior};
use crate::support::{assert_close, assert_refused, normals, uniform_points};
use gp_rkhs::Result;
use gp_rkhs::datasets::coal_by_year;
use gp_rkhs::prelude::*;
use statrs::function::gamma::ln_gamma;

#[test]
fn one_count_of_zero_has_minus_the_omega_constant_as_its_mode() -> Result<()> {
    // The mode solves f = −exp f.
    let (x, omega) = (Points::line([0.0])?, 0.567_143_290_409_783_8);
    let posterior = PoissonGp::new(Gp::new(Gaussian::new(1.0)?)).condition(&x, [0.0])?;
    let variance = 1.0 / (1.0 + omega);
    assert_close(posterior.mode(&x)?, [-omega], 1e-15);
    assert_close(posterior.laplace().variance(&x)?, [variance], 1e-15);
    assert_close(
        posterior.expected_rate(&x)?,
        [f64::exp(variance / 2.0 - omega)],
        1e-15,
    );
    Ok(())
}

#[test]
fn the_mode_is_stationary_and_the_approximation_has_its_curvature() -> Result<()> {
    let rng = &mut seeded_rng(1);
    for (n, dim, variance, level) in [
        (2, 1, 1.0, 0.0),
        (30, 1, 0.01, 4.0),
        (40, 2, 25.0, -1.0),
        (25, 3, 4.0, 5.0),
    ] {
        // The last point repeats the first.
        let x =
            uniform_points(n, dim, rng)?.select(&Vec::from_iter((0..n).map(|i| i % (n - 1))))?;
        let counts = normals(n, 1, rng)
            .column(0)
            .map(|z| (level + z).exp().floor());
        let exposures = normals(n, 1, rng).map(f64::exp);
        let kernel = Matern::new(1.5, 0.3)?.scaled(variance)?;
        let prior = Gp::new(kernel.clone()).with_mean(Mean::Constant(0.5));
        let posterior = PoissonGp::new(prior)
            .with_exposures(&exposures)
            .condition(&x, &counts)?;

        let (k, f) = (kernel.gram(&x)?, posterior.mode(&x)?);
        let means = f.map(f64::exp).component_mul(&exposures);
        let a = &counts - &means;
        assert_close(f.add_scalar(-0.5), &k * &a, 1e-7);

        let b = DMatrix::identity(n, n) + &k * DMatrix::from_diagonal(&means);
        assert_close(
            posterior.laplace().covariance(&x)?,
            b.clone().lu().solve(&k).unwrap(),
            1e-10,
        );
        let fit = counts
            .zip_map(&means, |y, mean| {
                y * f64::ln(mean) - mean - ln_gamma(y + 1.0)
            })
            .sum();
        let evidence = fit - (a.dot(&f.add_scalar(-0.5)) + b.determinant().ln()) / 2.0;
        assert_close([posterior.log_marginal_likelihood()], [evidence], 1e-7);
    }
    Ok(())
}

#[test]
fn a_diffuse_level_accounts_for_every_disaster() -> Result<()> {
    let coal = coal_by_year();
    let prior = Gp::new(Matern::new(1.5, 30.0)?).with_mean(Mean::Diffuse(Trend::Constant));
    let posterior = PoissonGp::new(prior).condition(&coal.x, &coal.y)?;
    assert_close(
        [posterior.mode(&coal.x)?.map(f64::exp).sum()],
        [191.0],
        1e-10,
    );
    assert!(posterior.iterations() < 12);
    Ok(())
}

/// Asserts that the mode is found, by the distance that the objective's gradient and Hessian leave.
#[track_caller]
fn assert_reaches_the_mode(kernel: AnyKernel, x: &Points, counts: &[f64]) -> Result<()> {
    let (n, k) = (x.len(), kernel.gram(x)?);
    let f = PoissonGp::new(Gp::new(kernel))
        .condition(x, counts)?
        .mode(x)?;
    let means = f.map(f64::exp);
    let gap = &f - &k * (DVector::from_column_slice(counts) - &means);
    let b = DMatrix::identity(n, n) + k * DMatrix::from_diagonal(&means);
    assert_close(b.lu().solve(&gap).unwrap(), vec![0.0; n], 1e-4);
    Ok(())
}

#[test]
fn huge_counts_zeros_and_wide_priors_still_reach_the_mode() -> Result<()> {
    let x = Points::grid(0.0, 1.0, 12)?;
    let spike = |height| Vec::from_iter((0..12).map(|i| if i == 5 { height } else { 0.0 }));
    for variance in [1e-4, 1.0, 1e4] {
        for counts in [spike(0.0), spike(1e3), spike(1e6), vec![1e9; 12]] {
            assert_reaches_the_mode(Matern::new(2.5, 1.0)?.scaled(variance)?, &x, &counts)?;
        }
    }
    Ok(())
}

/// A line or a parabola cannot follow these counts. Newton's steps overshoot, or drown in rounding.
#[test]
fn a_stiff_prior_still_reaches_the_mode() -> Result<()> {
    let (line, parabola) = (
        AnyKernel::new(Linear),
        AnyKernel::new(Polynomial::new(2, 1.0)?),
    );
    let cases: [(_, _, &[f64], &[f64]); 7] = [
        (&line, 100.0, &[1.0, 10.0], &[1e5, 0.0]),
        (&line, 1.0, &[3.0, 8.0, 1.0], &[10.0, 1.0, 1e5]),
        (&line, 1e4, &[3.0, 4.0, 9.0], &[1e5; 3]),
        (&line, 1e4, &[6.0, 0.0, 6.0], &[1e5, 0.0, 0.0]),
        (&parabola, 100.0, &[1.0, 9.0], &[0.0; 2]),
        (
            &parabola,
            100.0,
            &[0.0, 4.0, 8.0, 5.0],
            &[0.0, 1e3, 1e3, 0.0],
        ),
        (
            &parabola,
            1e4,
            &[9.0, 5.0, 3.0, 2.0, 0.0],
            &[0.0, 0.0, 0.0, 1.0, 0.0],
        ),
    ];
    for (kernel, variance, x, counts) in cases {
        let x = Points::line(x.iter().copied())?;
        assert_reaches_the_mode(kernel.clone().scaled(variance)?, &x, counts)?;
    }
    Ok(())
}

#[test]
fn a_count_that_the_prior_all_but_forbids_keeps_its_digits() -> Result<()> {
    // The mode solves f + 35 = 1 − exp f, and exp f is 2e-15.
    let (x, prior) = (
        Points::line([0.0])?,
        Gp::new(Constant).with_mean(Mean::Constant(-35.0)),
    );
    assert_close(
        PoissonGp::new(prior).condition(&x, [1.0])?.mode(&x)?,
        [-34.0],
        1e-13,
    );
    Ok(())
}

#[test]
fn a_certain_prior_takes_one_step_to_arrive_one_to_settle_and_one_for_the_curvature() -> Result<()>
{
    let model = PoissonGp::new(Gp::new(Constant.scaled(1e-20)?));
    assert_eq!(
        model.condition(&Points::line([0.0])?, [7.0])?.iterations(),
        3
    );
    Ok(())
}

#[test]
fn bad_arguments_are_named() -> Result<()> {
    let (x, prior) = (Points::line([0.0, 1.0])?, Gp::new(Gaussian::new(1.0)?));
    let model = PoissonGp::new(prior.clone());
    assert_refused(model.condition(&x, [1.0, -1.0]), "-1 in row 1");
    assert_refused(model.condition(&x, [0.5, 1.0]), "0.5 in row 0");
    assert_refused(model.condition(&x, [1.0]), "counts has length 1");
    assert_refused(model.condition(&Points::line([])?, []), "length 0");
    let exposed = model.with_exposures([1.0, 0.0]);
    assert_refused(
        exposed.condition(&x, [1.0, 1.0]),
        "exposures holds 0 in row 1",
    );

    let diffuse = PoissonGp::new(prior.with_mean(Mean::Diffuse(Trend::Constant)));
    assert_refused(diffuse.condition(&x, [0.0, 0.0]), "no mode");
    Ok(())
}

#[test]
fn both_solvers_find_the_same_posterior() -> Result<()> {
    let (coal, years) = (coal_by_year(), Points::grid(1840.0, 1970.0, 14)?);
    for trend in TRENDS {
        let [dense, state_space] = SOLVERS.map(|solver| {
            let model = PoissonGp::new(prior(Matern::new(2.5, 30.0)?, trend, solver));
            model.condition(&coal.x, &coal.y)
        });
        assert_same_law(dense?.laplace(), state_space?.laplace(), &years, 1e-9)?;
    }
    Ok(())
}
