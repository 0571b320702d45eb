use crate::support::{
    assert_close, assert_refused, assert_same_on_any_threads, normals, uniform_points,
};
use gp_rkhs::Result;
use gp_rkhs::prelude::*;
use std::f64::consts::{PI, SQRT_2, TAU};

fn brownian() -> Result<Mercer> {
    Mercer::new(
        Brownian,
        &Points::line((0..256).map(|i| (i as f64 + 0.5) / 256.0))?,
    )
}

#[test]
fn brownian_motion_has_sines_as_eigenfunctions_between_the_nodes_too() -> Result<()> {
    let (mercer, x) = (brownian()?, Points::grid(0.0, 1.0, 1100)?);
    let all = mercer.truncated(6).eigenfunctions(&x)?;
    for j in 0..6 {
        let frequency = (j as f64 + 0.5) * PI;
        // The midpoint rule, and joining the dots, are wrong in the second order of the step.
        let error = (frequency / 256.0).powi(2);
        assert_close(
            [mercer.eigenvalues()[j] * frequency.powi(2)],
            [1.0],
            error / 10.0,
        );
        let sine = x
            .coordinates()
            .iter()
            .map(|x| SQRT_2 * (frequency * x).sin());
        assert_close(all.column(j), Vec::from_iter(sine), error / 4.0);
        assert_close(mercer.eigenfunction(j)?.eval(&x)?, all.column(j), 1e-12);
    }
    Ok(())
}

#[test]
fn weights_give_the_eigenvalues_under_a_gaussian_measure() -> Result<()> {
    // For exp(−r²/2) and N(0, 1) they are φ⁻¹, φ⁻³, φ⁻⁵, …, with φ the golden ratio.
    let nodes = Points::grid(-10.0, 10.0, 101)?;
    let weight = |x: &f64| 0.2 * (-x * x / 2.0).exp() / TAU.sqrt();
    let weights = Vec::from_iter(nodes.coordinates().iter().map(weight));
    let mercer = Mercer::with_weights(Gaussian::new(1.0)?, &nodes, weights)?.truncated(12);
    let golden = (1.0 + 5.0_f64.sqrt()) / 2.0;
    let expected = Vec::from_iter((0..12).map(|j| golden.powi(-2 * j - 1)));
    assert_close(mercer.eigenvalues(), expected, 1e-14);
    Ok(())
}

#[test]
fn an_eigenfunction_is_positive_where_it_first_reaches_half_its_maximum() -> Result<()> {
    let nodes = uniform_points(30, 2, &mut seeded_rng(4))?;
    let mercer = Mercer::new(Laplace::new(0.5)?, &nodes)?;
    for psi in mercer.eigenfunctions(&nodes)?.column_iter() {
        let first = psi.iter().find(|value| value.abs() >= psi.amax() / 2.0);
        assert!(first.is_some_and(|&value| value > 0.0));
    }
    Ok(())
}

#[test]
fn the_series_gives_the_kernel_only_where_the_measure_lives() -> Result<()> {
    let nodes = Points::grid(0.0, 1.0, 21)?;
    let weights = Vec::from_iter((0..21).map(|i| f64::from(i <= 10)));
    let features = Mercer::with_weights(Brownian, &nodes, weights)?.features(&nodes)?;
    let stopped = Brownian.gram(&nodes)?.map(|k| k.min(0.5));
    assert_close(&features * features.transpose(), stopped, 1e-13);
    Ok(())
}

#[test]
fn a_kernel_of_finite_rank_has_that_many_terms() -> Result<()> {
    for (n, variance) in [(4, 1e-30), (9, 1e30), (300, 1.0)] {
        let cubic = Polynomial::new(3, 1.0)?.scaled(variance)?;
        let mercer = Mercer::new(cubic, &Points::grid(-1.0, 1.0, n)?)?;
        assert_eq!(mercer.terms(), 4);
    }
    let origin = Points::line([0.0])?;
    let empty = Mercer::new(Brownian, &origin)?;
    assert_eq!(
        (empty.terms(), empty.sample(&origin, &mut seeded_rng(1))?[0]),
        (0, 0.0)
    );
    Ok(())
}

#[test]
fn powers_run_from_the_mean_square_to_the_rkhs_norm() -> Result<()> {
    let (rng, kernel) = (&mut seeded_rng(1), Laplace::new(0.5)?.scaled(3.0)?);
    let nodes = uniform_points(40, 2, rng)?;
    let (mercer, z) = (Mercer::new(kernel.clone(), &nodes)?, normals(40, 1, rng));
    let f = mercer.series(&z)?;
    let values = f.eval(&nodes)?;
    let power = |theta| mercer.power_norm_squared(&values, theta);
    assert_close([power(0.0)?], [values.norm_squared() / 40.0], 1e-12);
    assert_close(
        [power(1.0)?, f.norm_squared()?],
        [z.norm_squared(); 2],
        1e-10,
    );

    // Any power's norm is that of the interpolant for the power of the kernel.
    let features = mercer.power_features(&nodes, 0.6)?;
    let gram = (&features * features.transpose()).cholesky().unwrap();
    assert_close([power(0.6)?], [values.dot(&gram.solve(&values))], 1e-10);
    let expected = |theta| mercer.expected_power_norm_squared(theta);
    assert_close([expected(0.0)?, expected(1.0)?], [3.0, 40.0], 1e-12);
    Ok(())
}

#[test]
fn draws_have_the_brownian_covariance() -> Result<()> {
    let mercer = Mercer::new(Brownian, &Points::grid(0.1, 1.0, 10)?)?;
    let (x, rng, count) = (Points::line([0.3, 0.8])?, &mut seeded_rng(2), 5000);
    let mut moments = DMatrix::zeros(2, 2);
    for _ in 0..count {
        let draw = mercer.sample(&x, rng)?;
        moments += &draw * draw.transpose() / count as f64;
    }
    assert_close(
        moments,
        [0.3, 0.3, 0.3, 0.8],
        4.0 * 0.8 * (2.0 / count as f64).sqrt(),
    );
    assert_same_on_any_threads(|| brownian()?.sample(&x, &mut seeded_rng(3)))
}

#[test]
fn bad_arguments_are_named() -> Result<()> {
    let x = Points::line([1.0, 2.0])?;
    assert_refused(
        Mercer::new(Brownian, &Points::line([])?),
        "nodes has length 0",
    );
    assert_refused(
        Mercer::new(Brownian, &Points::grid(0.0, 1.0, 20_000)?),
        "past the limit",
    );
    assert_refused(
        Mercer::with_weights(Brownian, &x, [1.0, -1.0]),
        "-1 in row 1",
    );
    assert_refused(
        Mercer::with_weights(Brownian, &x, [1.0]),
        "weights has length 1",
    );
    let distance = AnyKernel::from_fn(|a, b| (a[0] - b[0]).abs());
    assert_refused(Mercer::new(distance, &x), "semi-definite");

    let mercer = Mercer::new(Brownian, &x)?;
    assert_refused(mercer.eigenfunction(2), "index is 2");
    assert_refused(mercer.series([1.0]), "z has length 1");
    assert_refused(mercer.power_norm_squared([1.0], 1.0), "values has length 1");
    assert_refused(mercer.power_norm_squared([1.0, 1.0], f64::NAN), "θ is NaN");
    assert_refused(mercer.power_norm_squared([1.0, 1.0], 1e4), "not finite");
    Ok(())
}
