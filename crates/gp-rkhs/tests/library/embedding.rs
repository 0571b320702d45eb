//! MMD, HSIC and their permutation tests.

use crate::support::{
    assert_close, assert_refused, assert_same_on_any_threads, mapped, uniform_points,
};
use gp_rkhs::prelude::*;
use gp_rkhs::{Result, SeededRng};

fn without_diagonal(mut matrix: DMatrix<f64>) -> DMatrix<f64> {
    matrix.fill_diagonal(0.0);
    matrix
}

#[test]
fn the_unbiased_mmd_of_a_sample_with_itself_is_negative() -> Result<()> {
    let x = Points::line([0.0, 1.0])?;
    let mmd = Mmd::new(Gaussian::new(1.0)?, &x, &x)?;
    assert_close([mmd.unbiased_squared()?], [-0.393_469_340_287_366_6], 1e-15);
    assert_eq!(mmd.biased_squared(), 0.0);
    Ok(())
}

#[test]
fn mmd_agrees_with_the_gram_matrices() -> Result<()> {
    let rng = &mut seeded_rng(1);
    for (n, m, dim) in [(2, 3, 1), (96, 97, 2), (210, 30, 4)] {
        let kernel = Matern::new(1.5, 0.3)? + Linear;
        let (x, y) = (uniform_points(n, dim, rng)?, uniform_points(m, dim, rng)?);
        let (xx, yy, xy) = (
            kernel.gram(&x)?,
            kernel.gram(&y)?,
            kernel.cross(&x, &y)?.mean(),
        );
        let mmd = Mmd::new(kernel, &x, &y)?;

        let tested = mmd.permutation_test(1, rng)?.statistic;
        let biased = [mmd.biased_squared(), mmd.witness()?.norm_squared()?, tested];
        assert_close(biased, [xx.mean() + yy.mean() - 2.0 * xy; 3], 1e-12);
        let within = |k: DMatrix<f64>, n: usize| without_diagonal(k).sum() / (n * (n - 1)) as f64;
        assert_close(
            [mmd.unbiased_squared()?],
            [within(xx, n) + within(yy, m) - 2.0 * xy],
            1e-12,
        );
    }
    Ok(())
}

#[test]
fn the_witness_is_positive_where_the_first_sample_is() -> Result<()> {
    let (x, y) = (Points::line([0.0])?, Points::line([1.0])?);
    let witness = Mmd::new(Laplace::new(1.0)?, &x, &y)?.witness()?;
    let gap = 1.0 - f64::exp(-1.0);
    assert_close(witness.eval(&x.followed_by(&y)?)?, [gap, -gap], 1e-15);
    Ok(())
}

#[test]
fn hsic_agrees_with_the_gram_matrices() -> Result<()> {
    let rng = &mut seeded_rng(2);
    for size in [4, 96, 130] {
        let (x, y) = (uniform_points(size, 2, rng)?, uniform_points(size, 1, rng)?);
        let (k, l) = (Gaussian::new(0.4)?.gram(&x)?, Brownian.gram(&y)?);
        let (hsic, n) = (
            Hsic::new(Gaussian::new(0.4)?, Brownian, &x, &y)?,
            size as f64,
        );

        let h = DMatrix::identity(size, size).add_scalar(-1.0 / n);
        let biased = (&k * &h * &l * &h).trace() / (n * n);
        assert_close(
            [hsic.biased(), hsic.permutation_test(1, rng)?.statistic],
            [biased; 2],
            1e-14,
        );
        let (k, l) = (without_diagonal(k), without_diagonal(l));
        let sum = k.dot(&l) + k.sum() * l.sum() / ((n - 1.0) * (n - 2.0))
            - 2.0 * (&k * &l).sum() / (n - 2.0);
        assert_close([hsic.unbiased()?], [sum / (n * (n - 3.0))], 1e-14);
    }
    Ok(())
}

#[test]
fn the_unbiased_hsic_averages_to_the_hsic_of_the_law() -> Result<()> {
    // Every sample of five from a law on three pairs, each with the same probability.
    let (x, y) = (
        Points::line([0.0, 1.0, 2.5])?,
        Points::line([1.0, 0.2, 3.0])?,
    );
    let hsic = |x: &Points, y: &Points| Hsic::new(Gaussian::new(1.0)?, Brownian, x, y);
    let mut average = 0.0;
    for sample in 0..243 {
        let rows = [1, 3, 9, 27, 81].map(|place| sample / place % 3);
        average += hsic(&x.select(&rows)?, &y.select(&rows)?)?.unbiased()? / 243.0;
    }
    assert_close([average], [hsic(&x, &y)?.biased()], 1e-14);
    Ok(())
}

#[test]
fn a_tiny_hsic_keeps_its_digits() -> Result<()> {
    // For a long h the centred Gaussian kernel is ab/h², and HSIC the squared covariance over h⁴.
    let (x, wide) = (Points::grid(-1.0, 1.0, 3)?, Gaussian::new(1e4)?);
    let hsic = Hsic::new(wide.clone(), wide, &x, &x)?;
    assert_close([hsic.biased() * 1e16], [4.0 / 9.0], 1e-6);
    Ok(())
}

/// The p-values of both tests, on two samples of equal size.
fn p_values(x: &Points, y: &Points, permutations: usize, rng: &mut SeededRng) -> Result<[f64; 2]> {
    let kernel = Gaussian::new(0.3)?;
    let mmd = Mmd::new(kernel.clone(), x, y)?.permutation_test(permutations, rng)?;
    let hsic = Hsic::new(kernel.clone(), kernel, x, y)?.permutation_test(permutations, rng)?;
    assert_eq!([mmd.permuted.len(), hsic.permuted.len()], [permutations; 2]);
    Ok([mmd.p_value, hsic.p_value])
}

#[test]
fn the_tests_reject_a_true_null_as_often_as_their_level_says() -> Result<()> {
    let (rng, trials) = (&mut seeded_rng(3), 2000);
    let mut rates = [0.0; 2];
    for _ in 0..trials {
        let (x, y) = (uniform_points(8, 1, rng)?, uniform_points(8, 1, rng)?);
        for (rate, p) in rates.iter_mut().zip(p_values(&x, &y, 9, rng)?) {
            *rate += f64::from(p <= 0.1) / trials as f64;
        }
    }
    assert_close(rates, [0.1; 2], 4.0 * (0.1 * 0.9 / trials as f64).sqrt());
    Ok(())
}

#[test]
fn ties_count_against_rejection() -> Result<()> {
    let rng = &mut seeded_rng(4);
    let same = Points::line([0.7; 11])?;
    assert_eq!(p_values(&same, &same, 50, rng)?, [1.0; 2]);

    // Two of the 20 splits of six points, and two of the six pairings of three, tie for the top.
    let (x, y) = (
        Points::line([0.0, 0.1, 0.2])?,
        Points::line([0.7, 0.8, 0.9])?,
    );
    assert_close(
        p_values(&x, &y, 10_000, rng)?,
        [0.1, 1.0 / 3.0],
        4.0 * 0.5 / 100.0,
    );
    Ok(())
}

#[test]
fn the_tests_find_a_real_effect_on_any_number_of_threads() -> Result<()> {
    let x = uniform_points(150, 2, &mut seeded_rng(5))?;
    let y = mapped(&x, |x| x * x)?;
    assert_eq!(p_values(&x, &y, 299, &mut seeded_rng(6))?, [1.0 / 300.0; 2]);
    assert_same_on_any_threads(|| {
        let (rng, kernel) = (&mut seeded_rng(6), Laplace::new(0.5)?);
        let mmd = Mmd::new(kernel.clone(), &x, &y)?;
        let hsic = Hsic::new(kernel.clone(), kernel, &x, &y)?;
        let tests = (
            mmd.permutation_test(299, rng)?,
            hsic.permutation_test(299, rng)?,
        );
        Ok((tests, mmd.unbiased_squared()?, hsic.unbiased()?))
    })
}

#[test]
fn bad_arguments_are_named() -> Result<()> {
    let rng = &mut seeded_rng(9);
    let (none, one, three) = (
        Points::line([])?,
        Points::line([1.0])?,
        Points::grid(1.0, 3.0, 3)?,
    );
    assert_refused(Mmd::new(Brownian, &one, &none), "y has length 0");
    assert_refused(
        Mmd::new(Linear, &one, &Points::from_rows(&[[1.0, 1.0]])?),
        "y has dimension 2",
    );
    let mmd = Mmd::new(Brownian, &three, &one)?;
    assert_refused(
        mmd.unbiased_squared(),
        "y has length 1, but needs at least 2",
    );
    assert_refused(mmd.permutation_test(0, rng), "permutations is 0");
    assert_refused(mmd.permutation_test(usize::MAX, rng), "from 1 to");

    let hsic = |x, y| Hsic::new(Brownian, Brownian, x, y);
    assert_refused(hsic(&three, &one), "y has length 1");
    assert_refused(hsic(&none, &none), "x has length 0");
    assert_refused(hsic(&three, &three)?.unbiased(), "needs at least 4");
    let huge = mapped(&three, |x| x * 1e200)?;
    assert_refused(hsic(&huge, &huge), "not finite");
    Ok(())
}
