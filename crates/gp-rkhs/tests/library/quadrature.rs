//! Kernel quadrature.

use crate::support::{assert_close, assert_refused, mapped, normals, uniform_points};
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

#[test]
fn brownian_quadrature_is_the_trapezoid_rule() -> Result<()> {
    // The node at 0 adds nothing, and makes K singular.
    let nodes = Points::grid(0.0, 1.0, 21)?;
    let z = mapped(&nodes, |x| x - x * x / 2.0)?;
    let rule = Quadrature::new(Brownian, &nodes, z.coordinates(), 1.0 / 3.0)?;
    let mut weights = [0.05; 21];
    weights[0] = 0.0;
    let variance = 1.0 / (12.0 * 400.0);
    assert_close(
        [rule.worst_case_error_of(weights)?.powi(2)],
        [4.0 * variance],
        1e-15,
    );
    weights[20] = 0.025;
    assert_close(rule.weights(), weights, 1e-13);
    assert_close(
        [rule.variance(), rule.worst_case_error().powi(2)],
        [variance; 2],
        1e-15,
    );
    Ok(())
}

#[test]
fn quadrature_gives_the_posterior_of_the_integral() -> Result<()> {
    let (rng, kernel) = (&mut seeded_rng(8), Matern::new(1.5, 0.4)?);
    let (sample, nodes) = (uniform_points(120, 2, rng)?, uniform_points(15, 2, rng)?);
    let (mean, values) = (
        RkhsFunction::kernel_mean(kernel.clone(), &sample)?,
        normals(15, 1, rng),
    );
    let posterior = Gp::new(kernel).condition(&nodes, &values, Noise::None)?;
    let expected = [
        posterior.mean(&sample)?.mean(),
        posterior.covariance(&sample)?.mean(),
    ];

    let rule = Quadrature::for_mean(&mean, &nodes)?;
    assert_close([rule.integrate(&values)?, rule.variance()], expected, 1e-12);
    let repeated = Quadrature::for_mean(&mean, &nodes.followed_by(&nodes)?)?;
    assert_close(
        [repeated.worst_case_error()],
        [rule.worst_case_error()],
        1e-12,
    );
    Ok(())
}

#[test]
fn bad_arguments_are_named() -> Result<()> {
    let one = Points::line([1.0])?;
    assert_refused(
        Quadrature::new(Brownian, &one, [0.5, 0.5], 0.3),
        "z has length 2",
    );
    assert_refused(
        Quadrature::new(Brownian, &one, [0.5], -1.0),
        "the double integral is -1",
    );
    assert_refused(Quadrature::new(Brownian, &one, [0.5], 0.1), "implied by z");
    assert_refused(
        Quadrature::new(Brownian, &one, [0.5], 0.3)?.integrate([]),
        "values has length 0",
    );
    Ok(())
}
