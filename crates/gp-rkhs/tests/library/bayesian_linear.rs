use crate::support::{assert_close, assert_refused, normals};
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

#[test]
fn both_routes_agree_with_conditioning_the_joint_law() -> Result<()> {
    let rng = &mut seeded_rng(1);
    for (n, p, rank, unit) in [
        (1, 1, 1, 1.0),
        (20, 3, 3, 1e-40),
        (4, 12, 12, 1e40),
        (9, 6, 2, 1.0),
    ] {
        let (root, features) = (normals(p, rank, rng), normals(n, p, rng));
        let (y, new) = (normals(n, 1, rng), normals(5, p, rng));
        let prior = &root * root.transpose();

        // The law of (θ, y), with y = Φθ + ε.
        let mut map = DMatrix::identity(p + n, p);
        map.rows_mut(p, n).copy_from(&features);
        let mut joint = &map * &prior * map.transpose();
        (p..p + n).for_each(|i| joint[(i, i)] += 0.3);
        let (joint, observed) = (
            GaussianVector::new(vec![0.0; p + n], joint)?,
            Vec::from_iter(p..p + n),
        );
        let expected = joint.condition(&observed, &y)?;
        let evidence = joint.marginal(&observed)?.log_density(&y)? - n as f64 * f64::ln(unit);
        let covariance = &new * expected.covariance() * new.transpose();

        let square = unit * unit;
        let (model, y, noise) = (BayesianLinear::new(prior * square)?, y * unit, 0.3 * square);
        for posterior in [
            model.primal(&features, &y, noise)?,
            model.dual(&features, &y, noise)?,
        ] {
            let weights = posterior.weights()?;
            assert_close(weights.mean() / unit, expected.mean(), 1e-11);
            assert_close(weights.covariance() / square, expected.covariance(), 1e-11);
            assert_close(posterior.mean(&new)? / unit, &new * expected.mean(), 1e-10);
            assert_close(
                posterior.variance(&new)? / square,
                covariance.diagonal(),
                1e-10,
            );
            assert_close(
                posterior.values(&new)?.covariance() / square,
                &covariance,
                1e-10,
            );
            assert_close([posterior.log_marginal_likelihood()], [evidence], 1e-10);
        }
    }
    Ok(())
}

/// There are enough rows for several blocks and shares.
#[test]
fn both_routes_agree_on_many_rows() -> Result<()> {
    let rng = &mut seeded_rng(4);
    let (features, y, new) = (
        normals(1100, 3, rng),
        normals(1100, 1, rng),
        normals(300, 3, rng),
    );
    let covariance = (features.tr_mul(&features) + DMatrix::identity(3, 3) / 2.0).try_inverse();
    let with_weights = &new * covariance.expect("a regular matrix");
    let model = BayesianLinear::isotropic(2.0)?;
    for posterior in [
        model.primal(&features, &y, 1.0)?,
        model.dual(&features, &y, 1.0)?,
    ] {
        assert_close(
            posterior.mean(&new)?,
            &with_weights * features.tr_mul(&y),
            1e-12,
        );
        assert_close(
            posterior.variance(&new)?,
            (&with_weights * new.transpose()).diagonal(),
            1e-14,
        );
    }
    Ok(())
}

#[test]
fn the_likelihood_of_one_long_column_has_its_closed_form() -> Result<()> {
    let (rng, n) = (&mut seeded_rng(5), 9000);
    let (column, y) = (normals(n, 1, rng), normals(n, 1, rng));
    // C = I + φφᵀ has the determinant 1 + |φ|², and the inverse I − φφᵀ/(1 + |φ|²).
    let determinant = 1.0 + column.norm_squared();
    let misfit = y.norm_squared() - column.dot(&y).powi(2) / determinant;
    let expected = -0.5 * (misfit + determinant.ln() + n as f64 * std::f64::consts::TAU.ln());
    let posterior = BayesianLinear::isotropic(1.0)?.primal(&column, &y, 1.0)?;
    assert_close([posterior.log_marginal_likelihood()], [expected], 1e-9);
    Ok(())
}

#[test]
fn nearly_exact_data_keep_the_variance_of_their_noise_in_large_units() -> Result<()> {
    let features = normals(30, 90, &mut seeded_rng(6)) * 1e6;
    let posterior = BayesianLinear::isotropic(1.0)?.dual(&features, [1.0; 30], 1.0)?;
    let rows = features.select_rows(&Vec::from_iter((0..91).map(|row| row % 30)));
    assert_close(posterior.variance(&rows)?, [1.0; 91], 1e-10);
    Ok(())
}

#[test]
fn an_isotropic_prior_gives_ridge_regression_with_the_linear_kernel() -> Result<()> {
    let rng = &mut seeded_rng(2);
    let (features, y) = (normals(10, 3, rng), normals(10, 1, rng));
    let x = Points::from_coordinates(features.transpose().data.into(), 3)?;
    let ridge = KernelRidge::new(Linear, 0.5 / (10.0 * 4.0))?.fit(&x, &y)?;
    let posterior = BayesianLinear::isotropic(4.0)?.primal(&features, &y, 0.5)?;
    assert_close(posterior.mean(&features)?, ridge.predict(&x)?, 1e-12);
    let process = Gp::new(Linear.scaled(4.0)?).condition(&x, &y, Noise::Variance(0.5))?;
    let evidence = process.log_marginal_likelihood();
    assert_close([posterior.log_marginal_likelihood()], [evidence], 1e-12);
    Ok(())
}

#[test]
fn a_matrix_of_exactly_the_limit_is_not_too_large() -> Result<()> {
    let posterior = BayesianLinear::isotropic(1.0)?.primal(&DMatrix::identity(1, 1), [1.0], 1.0)?;
    // The rows are too wide, so that no covariance is ever made.
    let values = |rows| posterior.values(&DMatrix::zeros(rows, 2));
    assert_refused(values(32_768), "dimension 2");
    assert_refused(values(32_769), "past the limit");
    Ok(())
}

#[test]
fn each_route_works_where_the_other_would_be_too_large() -> Result<()> {
    let (model, many) = (BayesianLinear::isotropic(1.0)?, 40_000);
    let (tall, wide) = (DMatrix::repeat(many, 1, 1.0), DMatrix::repeat(1, many, 1.0));
    let level = model.primal(&tall, &tall, 1.0)?.weights()?;
    assert_close(level.covariance(), [1.0 / 40_001.0], 1e-18);
    assert_refused(model.dual(&tall, &tall, 1.0), "past the limit");

    let exact = model.dual(&wide, [2.0], 0.0)?;
    assert_close(
        [exact.mean(&wide)?[0], exact.variance(&wide)?[0]],
        [2.0, 0.0],
        1e-10,
    );
    assert_refused(model.primal(&wide, [2.0], 1.0), "past the limit");
    Ok(())
}

#[test]
fn bad_arguments_are_named() -> Result<()> {
    let (model, ones) = (
        BayesianLinear::new(DMatrix::identity(2, 2))?,
        DMatrix::repeat(2, 2, 1.0),
    );
    assert_refused(BayesianLinear::isotropic(0.0), "the prior variance is 0");
    assert_refused(BayesianLinear::new(-&ones), "semi-definite");
    assert_refused(
        model.primal(&ones, [1.0, 2.0], 0.0),
        "the noise variance is 0",
    );
    assert_refused(
        model.dual(&ones, [1.0, 2.0], -1.0),
        "the noise variance is -1",
    );
    assert_refused(model.dual(&ones, [1.0, 2.0], 0.0), "singular");
    assert_refused(model.dual(&ones, [1.0], 1.0), "y has length 1");
    assert_refused(model.dual(&ones, [1.0, f64::NAN], 1.0), "NaN in row 1");
    assert_refused(
        model.dual(&(&ones * f64::INFINITY), [1.0, 2.0], 1.0),
        "features holds inf",
    );
    assert_refused(
        model.primal(&(&ones * 1e200), [1.0, 2.0], 1.0),
        "not finite",
    );
    assert_refused(
        model.primal(&DMatrix::zeros(1, 3), [1.0], 1.0),
        "dimension 3",
    );
    assert_refused(
        model
            .primal(&ones, [1.0, 2.0], 1.0)?
            .mean(&DMatrix::zeros(1, 3)),
        "dimension 3",
    );
    Ok(())
}
