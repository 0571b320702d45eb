use crate::support::{
    assert_close, assert_refused, assert_same_on_any_threads, normals, uniform_points,
};
use gp_rkhs::Result;
use gp_rkhs::prelude::*;

#[test]
fn sums_by_tiles_agree_with_the_matrices() -> Result<()> {
    let rng = &mut seeded_rng(1);
    for (n, m, dim) in [(0, 3, 1), (1, 0, 2), (5, 7, 1), (96, 97, 3), (200, 95, 2)] {
        let kernel = Matern::new(1.3, 0.4)? + Linear;
        let (x, z) = (uniform_points(n, dim, rng)?, uniform_points(m, dim, rng)?);
        let (c, d) = (normals(n, 1, rng), normals(m, 1, rng));
        let f = RkhsFunction::new(kernel.clone(), &x, &c)?;
        let g = RkhsFunction::new(kernel.clone(), &z, &d)?;

        let values = kernel.cross(&z, &x)? * &c;
        assert_close(f.eval(&z)?, &values, 1e-11);
        assert_close([f.inner(&g)?, g.inner(&f)?], [values.dot(&d); 2], 1e-11);
        let square = c.dot(&(kernel.gram(&x)? * &c));
        assert_close([f.norm_squared()?, f.norm()?.powi(2)], [square; 2], 1e-11);
        let polarised = (f.plus(&g)?.norm_squared()? - f.minus(&g)?.norm_squared()?) / 4.0;
        assert_close([polarised], [f.inner(&g)?], 1e-11);
        assert!(f.minus(&f)?.norm()? < 1e-5);
        assert_same_on_any_threads(|| Ok((f.eval(&z)?, f.norm()?)))?;
    }
    Ok(())
}

#[test]
fn a_norm_is_found_where_its_square_is_out_of_range() -> Result<()> {
    for size in [1e-200, 1e200] {
        let f = RkhsFunction::new(Brownian, &Points::line([4.0])?, [size])?;
        assert_close([f.norm()? / size], [2.0], 1e-15);
    }
    Ok(())
}

#[test]
fn the_brownian_interpolant_has_the_energy_of_its_polygon() -> Result<()> {
    // Brownian motion is 0 at 0, so the first point makes K singular.
    let x = Points::grid(0.0, 2.0, 41)?;
    let mut y = normals(41, 1, &mut seeded_rng(2));
    y[0] = 0.0;
    let energy: f64 = y
        .as_slice()
        .windows(2)
        .map(|y| (y[1] - y[0]).powi(2) / 0.05)
        .sum();
    let f = RkhsFunction::interpolate(Brownian, &x, &y)?;
    assert_close(f.eval(&x)?, &y, 1e-11);
    assert_close([f.norm_squared()? / energy], [1.0], 1e-12);
    Ok(())
}

/// The sizes lie on both sides of those at which Cholesky's method is cut into panels.
#[test]
fn the_interpolant_of_a_line_through_the_origin_is_one_brownian_section() -> Result<()> {
    for n in [384, 385, 512, 513] {
        let x = Points::grid(1.0, n as f64, n)?;
        let f = RkhsFunction::interpolate(Brownian, &x, x.coordinates())?;
        let last = DVector::from_fn(n, |i, _| f64::from(i + 1 == n));
        assert_close(f.coefficients(), last, 1e-12);
    }
    Ok(())
}

#[test]
fn the_interpolant_is_the_orthogonal_projection() -> Result<()> {
    let (rng, kernel) = (&mut seeded_rng(3), Matern::new(1.5, 0.3)?);
    let g = RkhsFunction::new(
        kernel.clone(),
        &uniform_points(9, 2, rng)?,
        normals(9, 1, rng),
    )?;
    let x = uniform_points(30, 2, rng)?;
    let f = RkhsFunction::interpolate(kernel, &x, g.eval(&x)?)?;
    assert_close([g.minus(&f)?.inner(&f)?], [0.0], 1e-11);
    assert!(f.norm()? < g.norm()?);
    Ok(())
}

#[test]
fn a_singular_system_is_solved_only_if_it_has_a_solution() -> Result<()> {
    // (1 + ab)³ has the features 1, √3x, √3x², x³. So 2 + 3x has the squared norm 4 + 3.
    let cubic = Polynomial::new(3, 1.0)?;
    let x = Points::grid(0.0, 1.0, 512)?;
    let of = |f: fn(f64) -> f64| Vec::from_iter(x.coordinates().iter().map(|&x| f(x)));
    let line = RkhsFunction::interpolate(cubic.clone(), &x, of(|x| 2.0 + 3.0 * x))?;
    assert_close([line.norm_squared()?], [7.0], 1e-10);
    assert_refused(
        RkhsFunction::interpolate(cubic, &x, of(f64::sin)),
        "singular",
    );
    let kink = of(|x| (x - 0.5).abs());
    assert_refused(
        RkhsFunction::interpolate(Gaussian::new(1.0)?, &x, kink),
        "singular",
    );

    let twice = Points::line([1.0, 2.0, 1.0])?;
    let f = RkhsFunction::interpolate(Brownian, &twice, [3.0, 1.0, 3.0])?;
    assert_close([f.norm_squared()?], [13.0], 1e-13);
    assert_refused(
        RkhsFunction::interpolate(Brownian, &twice, [3.0, 1.0, 3.1]),
        "rows 0 and 2",
    );
    Ok(())
}

#[test]
fn bad_arguments_are_named() -> Result<()> {
    let x = Points::line([1.0, 2.0])?;
    assert_refused(
        RkhsFunction::new(Brownian, &x, [1.0]),
        "coefficients has length 1",
    );
    assert_refused(
        RkhsFunction::new(Brownian, &x, [1.0, f64::NAN]),
        "NaN in row 1",
    );
    assert_refused(
        RkhsFunction::interpolate(Brownian, &x, [1.0]),
        "y has length 1",
    );

    let f = RkhsFunction::new(Brownian, &x, [1e308, 1e308])?;
    assert_refused(f.eval(&x), "not finite");
    assert_refused(f.norm_squared(), "not finite");
    assert_refused(f.eval(&Points::line([-1.0])?), "-1");
    assert_refused(f.eval(&Points::from_rows(&[[1.0, 1.0]])?), "dimension 2");
    let other = RkhsFunction::new(Laplace::new(1.0)?, &x, [1.0, 1.0])?;
    assert_refused(f.inner(&other), "one kernel");
    assert_refused(f.plus(&other), "one kernel");

    let distance = AnyKernel::from_fn(|a, b| (a[0] - b[0]).abs());
    assert_refused(
        RkhsFunction::new(distance, &x, [1.0, -1.0])?.norm(),
        "semi-definite",
    );
    let broken = RkhsFunction::new(AnyKernel::from_fn(|_, _| f64::NAN), &x, [1.0, 1.0])?;
    assert_refused(broken.eval(&x), "is NaN at the points");
    Ok(())
}
