use crate::support::{assert_close, assert_refused, normals};
use gp_rkhs::prelude::*;
use gp_rkhs::{Error, Result};
use statrs::distribution::{Continuous, MultivariateNormal};

fn matrix(size: usize, entries: &[f64]) -> DMatrix<f64> {
    DMatrix::from_row_slice(size, size, entries)
}

/// (A, B, A + B), for independent standard normal A and B, around (1, 2, 3).
fn with_their_sum() -> Result<GaussianVector> {
    let covariance = matrix(3, &[1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0, 2.0]);
    GaussianVector::new([1.0, 2.0, 3.0], covariance)
}

#[test]
fn conditioning_agrees_with_the_precision_form_in_any_units() -> Result<()> {
    let rng = &mut seeded_rng(1);
    for n in [3, 8, 150] {
        let root = normals(n, 2 * n, rng);
        let (mean, covariance) = (normals(n, 1, rng), &root * root.transpose() / n as f64);
        let (a, b): (Vec<usize>, Vec<usize>) = (0..n).partition(|i| i % 3 != 1);
        let values = normals(n, 1, rng);

        let precision = covariance.clone().try_inverse().unwrap().select_rows(&b);
        let spread = precision.select_columns(&b).try_inverse().unwrap();
        let pull = precision.select_columns(&a) * (&values - &mean).select_rows(&a);
        let centre = mean.select_rows(&b) - &spread * pull;

        let units = DMatrix::from_fn(n, 1, |i, _| [1e-60, 1.0, 1e9, 1e70][i % 4]);
        let squared = &units * units.transpose();
        let law = GaussianVector::new(
            mean.component_mul(&units),
            covariance.component_mul(&squared),
        )?;
        let given = law.condition(&a, values.component_mul(&units).select_rows(&a))?;
        assert_close(
            given.mean().component_div(&units.select_rows(&b)),
            centre,
            1e-12,
        );
        let squared = squared.select_rows(&b).select_columns(&b);
        assert_close(given.covariance().component_div(&squared), spread, 1e-12);
    }
    Ok(())
}

#[test]
fn the_density_agrees_with_statrs_and_splits_into_marginal_and_conditional() -> Result<()> {
    let rng = &mut seeded_rng(2);
    let (root, mean, x) = (normals(4, 9, rng), normals(4, 1, rng), normals(4, 1, rng));
    let covariance = &root * root.transpose();
    let law = GaussianVector::new(&mean, &covariance)?;
    let peer = MultivariateNormal::new(mean.data.into(), covariance.data.into()).unwrap();
    let expected = peer.ln_pdf(&x.column(0).into());

    let first = law.marginal(&[3, 1])?.log_density([x[3], x[1]])?;
    let rest = law
        .condition(&[3, 1], [x[3], x[1]])?
        .log_density([x[0], x[2]])?;
    assert_close([law.log_density(&x)?, first + rest], [expected; 2], 1e-12);
    Ok(())
}

#[test]
fn draws_have_the_mean_and_covariance_and_stay_in_the_subspace() -> Result<()> {
    let (rng, count) = (&mut seeded_rng(3), 5000);
    for law in [with_their_sum()?, with_their_sum()?.condition(&[2], [4.0])?] {
        let mut moments = DMatrix::zeros(law.dim(), law.dim());
        for _ in 0..count {
            let offset = law.sample(rng)? - law.mean();
            let sum = offset.get(2).unwrap_or(&0.0);
            assert_close([offset[0] + offset[1]], [*sum], 1e-13);
            moments += &offset * offset.transpose() / count as f64;
        }
        // Four standard errors of the largest entry.
        let tolerance = 4.0 * law.covariance().max() * (2.0 / count as f64).sqrt();
        assert_close(moments, law.covariance(), tolerance);
    }
    Ok(())
}

#[test]
fn a_singular_block_takes_values_in_its_support_and_no_others() -> Result<()> {
    let law = with_their_sum()?;
    let given = law.condition(&[0, 0, 2], [0.5, 0.5, 4.0])?;
    assert_close(given.mean(), [3.5], 1e-14);
    assert!((0.0..1e-28).contains(&given.covariance()[0]));
    assert_eq!(law.condition(&[0, 1, 2], [0.5, 3.5, 4.0])?.dim(), 0);

    assert_refused(law.condition(&[0, 1, 2], [0.5, 3.5, 4.001]), "fix it at");
    assert_refused(law.condition(&[0, 0], [0.5, 0.6]), "coordinate 0");
    // What rounding leaves of a variance is not mistaken for randomness.
    assert_refused(given.condition(&[0], [3.6]), "given as 3.6");
    assert_eq!(
        given.log_density([3.5]),
        Err(Error::NoDensity { rank: 0, dim: 1 })
    );
    assert_refused(law.log_density([1.0, 2.0, 3.0]), "rank 2 in dimension 3");
    Ok(())
}

#[test]
fn a_smooth_curve_is_conditioned_on_more_of_itself_than_f64_can_tell_apart() -> Result<()> {
    let covariance = Gaussian::new(1.0)?.gram(&Points::grid(0.0, 1.0, 200)?)?;
    let law = GaussianVector::new([1e6; 200], covariance)?;
    let (even, odd): (Vec<usize>, Vec<usize>) = (0..200).partition(|i| i % 2 == 0);
    for seed in 0..10 {
        let rng = &mut seeded_rng(seed);
        let curve = law.sample(rng)?;
        let given = law.condition(&even, curve.select_rows(&even))?;
        assert_close(given.sample(rng)?, curve.select_rows(&odd), 1e-5);
    }
    Ok(())
}

#[test]
fn constants_and_empty_selections_are_gaussian_too() -> Result<()> {
    let law = GaussianVector::new([5.0, 0.0], matrix(2, &[0.0, 0.0, 0.0, 4.0]))?;
    assert_eq!(law.sample(&mut seeded_rng(1))?[0], 5.0);
    assert_close(law.condition(&[0], [5.0])?.covariance(), [4.0], 1e-14);
    assert_close(
        law.condition(&[], [])?.covariance(),
        law.covariance(),
        1e-14,
    );
    let zero = GaussianVector::new([0.0], matrix(1, &[0.0]))?;
    assert_eq!(zero.condition(&[0], [0.0])?.dim(), 0);
    assert_eq!(law.marginal(&[])?.log_density([])?, 0.0);
    Ok(())
}

#[test]
fn bad_arguments_are_named() -> Result<()> {
    let new = |entries: [f64; 4]| GaussianVector::new([0.0; 2], matrix(2, &entries));
    assert_refused(new([1.0, 0.5, 0.4, 1.0]), "(1, 0) and (0, 1)");
    assert_refused(new([1.0, 2.0, 2.0, 1.0]), "semi-definite");
    assert_refused(new([1.0, 0.0, 0.0, -1e-30]), "semi-definite");
    assert_refused(new([1.0, 0.0, f64::NAN, 1.0]), "NaN in row 1");
    assert_refused(
        GaussianVector::new([0.0], matrix(2, &[0.0; 4])),
        "the mean has length 1",
    );
    assert_refused(GaussianVector::new([0.0], DMatrix::zeros(1, 2)), "length 2");

    let law = new([1.0, 0.5, 0.5, 1.0])?;
    assert_refused(law.marginal(&[2]), "index 2");
    assert_refused(law.marginal(&[0; 40_000]), "past the limit");
    assert_refused(law.condition(&[2], [0.0]), "index 2");
    assert_refused(law.condition(&[0], [0.0, 1.0]), "values has length 2");
    assert_refused(law.condition(&[0], [f64::INFINITY]), "inf in row 0");
    assert_refused(law.log_density([1e200, 0.0]), "not finite");
    Ok(())
}
