//! What is particular to each kernel, and the errors that kernels raise.

use crate::support::{assert_refused, message};
use approx::assert_relative_eq;
use gp_rkhs::kernel::{MaternForm, Parameter, Unit};
use gp_rkhs::prelude::*;
use gp_rkhs::{Error, Result};
use std::f64::consts::{PI, TAU};

#[test]
fn each_kernel_has_its_formula() -> Result<()> {
    // These points are 5 apart, and their inner product is 16.
    let (a, b) = ([1.0, 2.0], [4.0, 6.0]);
    let sines = (PI * 3.0 / 7.0).sin().powi(2) + (PI * 4.0 / 7.0).sin().powi(2);
    let cases = [
        (AnyKernel::new(Gaussian::new(2.0)?), (-25.0_f64 / 8.0).exp()),
        (
            AnyKernel::new(Gaussian::with_length_scales(&[3.0, 2.0])?),
            (-2.5_f64).exp(),
        ),
        (AnyKernel::new(Laplace::new(2.0)?), (-2.5_f64).exp()),
        (
            AnyKernel::new(RationalQuadratic::new(0.5, 2.0)?),
            7.25_f64.powf(-0.5),
        ),
        (
            AnyKernel::new(Periodic::new(7.0, 2.0)?),
            (-sines / 2.0).exp(),
        ),
        (AnyKernel::new(Polynomial::new(2, 3.0)?), 361.0),
        ((Linear + Constant).scaled(2.0)? * Linear, 544.0),
    ];
    for (kernel, expected) in cases {
        assert_relative_eq!(kernel.eval(&a, &b)?, expected, max_relative = 1e-15);
    }
    assert_eq!(Brownian.eval(&[3.0], &[2.0])?, 2.0);
    assert!(Brownian.eval(&[-0.0], &[1.0])?.is_sign_positive());
    assert_eq!(IntegratedBrownian.eval(&[4.0], &[3.0])?, 13.5);
    Ok(())
}

#[test]
fn the_vectorised_exponential_keeps_its_digits_down_to_underflow() -> Result<()> {
    let r = Points::grid(0.0, 37.6, 20_000)?;
    let fast = Gaussian::new(1.0)?.cross(&r, &Points::line([0.0])?)?;
    for (&fast, r) in fast.iter().zip(r.coordinates()) {
        let plain = (-r * r / 2.0).exp();
        assert_relative_eq!(
            fast,
            plain,
            epsilon = 0.0,
            max_relative = 2.0 * f64::EPSILON
        );
    }
    assert_eq!(Gaussian::new(1.0)?.eval(&[-f64::MAX], &[f64::MAX])?, 0.0);
    Ok(())
}

#[test]
fn the_periodic_kernel_is_a_product_over_coordinates() -> Result<()> {
    let corners = Points::from_rows(&[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]])?;
    assert_eq!(
        Periodic::new(1.0, 1.0)?.gram(&corners)?,
        DMatrix::repeat(3, 3, 1.0)
    );
    Ok(())
}

#[test]
fn whole_periods_cost_the_periodic_kernel_no_digits() -> Result<()> {
    let (kernel, far) = (Periodic::new(1.0, 1.0)?, [1e12 + 0.25]);
    for found in [kernel.value(&[0.0], &far), kernel.eval(&[0.0], &far)?] {
        assert_relative_eq!(found, f64::exp(-1.0), max_relative = 1e-15);
    }
    Ok(())
}

#[test]
fn a_spectral_density_transforms_back_to_its_kernel() -> Result<()> {
    let kernels = [
        Gaussian::new(0.7)?.scaled(3.0)?,
        Matern::new(2.5, 0.7)? + Matern::new(3.7, 0.4)?.scaled(2.0)?,
        AnyKernel::new(Matern::new(1e9, 0.7)?),
    ];
    // The trapezoid rule with step 1/16 gives the kernel summed over shifts by 16, which is the
    // kernel. The tails beyond 200 hold less than 1e-12.
    for kernel in kernels {
        let mut integral = 0.0;
        for xi in (-3200..=3200).map(|j| f64::from(j) / 16.0) {
            integral += kernel.spectral_density(&[xi])? * (TAU * xi * 0.5).cos() / 16.0;
        }
        assert_relative_eq!(integral, kernel.eval(&[0.0], &[0.5])?, max_relative = 1e-11);
    }
    Ok(())
}

#[test]
fn the_laplace_spectrum_has_its_closed_form_in_each_dimension() -> Result<()> {
    let q = |xi: f64, h: f64| (TAU * xi * h).powi(2);
    let line = Laplace::new(0.3)?.spectral_density(&[2.0])?;
    assert_relative_eq!(line, 0.6 / (1.0 + q(2.0, 0.3)), max_relative = 1e-14);
    let plane = Laplace::with_length_scales(&[0.3, 5.0])?.spectral_density(&[2.0, 0.1])?;
    let expected = TAU * 1.5 * (1.0 + q(2.0, 0.3) + q(0.1, 5.0)).powf(-1.5);
    assert_relative_eq!(plane, expected, max_relative = 1e-14);
    Ok(())
}

#[test]
fn a_kernel_with_no_spectrum_says_so() -> Result<()> {
    for kernel in [
        Gaussian::new(1.0)? * Laplace::new(1.0)?,
        AnyKernel::new(RationalQuadratic::new(1.0, 1.0)?),
        AnyKernel::new(Linear),
    ] {
        assert_refused(kernel.spectral_density(&[0.0]), "lacks a formula");
    }
    // However small its share, a term with no spectral measure is refused on the first draw.
    let sum = Gaussian::new(1.0)? + Brownian.scaled(1e-30)?;
    assert_refused(
        sum.draw_frequency(&mut seeded_rng(1), &mut [0.0]),
        "Brownian lacks",
    );
    Ok(())
}

#[test]
fn only_a_multiple_of_one_matern_kernel_has_a_matern_form() -> Result<()> {
    let form = Laplace::new(3.0)?
        .scaled(2.0)?
        .fix_all()
        .scaled(5.0)?
        .as_matern();
    assert_eq!(
        form,
        Some(MaternForm {
            order: 0.5,
            length_scale: 3.0,
            variance: 10.0
        })
    );
    assert_eq!(Gaussian::new(1.0)?.as_matern(), None);
    assert_eq!((Laplace::new(1.0)? + Laplace::new(2.0)?).as_matern(), None);
    assert_eq!(Laplace::with_length_scales(&[1.0, 2.0])?.as_matern(), None);
    Ok(())
}

#[test]
fn parameters_are_fixed_by_name() -> Result<()> {
    let kernel = Gaussian::with_length_scales(&[1.0, 2.0])?.scaled(1.0)?
        + Laplace::new(1.0)? * Periodic::new(1.0, 1.0)?;
    let free = |kernel: AnyKernel| {
        let free = kernel
            .parameters()
            .into_iter()
            .filter(|parameter| !parameter.fixed);
        free.map(|parameter| parameter.name)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(free(kernel.clone()), "variance h[0] h[1] h#1 period h#2");
    assert_eq!(free(kernel.clone().fix("h")?), "variance period");
    assert_eq!(
        free(kernel.clone().fix("h#2")?.fix("h[0]")?),
        "variance h[1] h#1 period"
    );
    assert_eq!(free(kernel.clone().fix_all().scaled(2.0)?), "variance#1");
    assert_refused(kernel.fix("per"), r#""period""#);
    Ok(())
}

#[test]
fn a_polynomial_kernel_has_a_parameter_unless_its_constant_is_zero() -> Result<()> {
    let c = Parameter::new("c", 3.0, Unit::InnerProduct);
    assert_eq!(Polynomial::new(2, 3.0)?.parameters(), [c]);
    assert_eq!(Polynomial::new(2, 0.0)?.parameters(), []);
    Ok(())
}

#[test]
fn bad_parameters_are_named_with_their_values() {
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-310] {
        let cases = [
            (message(Gaussian::new(bad)), "length scale h"),
            (
                message(Laplace::with_length_scales(&[1.0, bad])),
                "length scale h",
            ),
            (message(Matern::new(bad, 1.0)), "order α"),
            (message(RationalQuadratic::new(bad, 1.0)), "shape α"),
            (message(Periodic::new(bad, 1.0)), "period"),
            (message(Periodic::new(1.0, bad)), "length scale h"),
            (message(Linear.scaled(bad)), "variance"),
        ];
        for (message, name) in cases {
            assert!(message.contains(&format!("{name} is {bad}")), "{message}");
        }
    }
    assert_refused(Gaussian::new(0.0), "must be positive");
    assert_refused(Polynomial::new(2, -1.0), "c is -1");
    assert_refused(Polynomial::new(u32::MAX, 1.0), "degree");
    assert!(matches!(
        Gaussian::with_length_scales(&[]),
        Err(Error::TooFew { .. })
    ));
}

#[test]
fn points_outside_the_domain_are_refused() -> Result<()> {
    let composed = Gaussian::new(1.0)? + Constant * IntegratedBrownian.scaled(2.0)?;
    assert_refused(composed.gram(&Points::line([1.0, -2.0])?), "-2 in row 1");
    let mismatches = [
        Brownian.eval(&[1.0, 2.0], &[1.0, 2.0]),
        Linear.eval(&[1.0], &[1.0, 2.0]),
        Gaussian::with_length_scales(&[1.0, 2.0])?.eval(&[0.0], &[1.0]),
        Gaussian::with_length_scales(&[1.0, 2.0])?.spectral_density(&[0.0]),
    ];
    for result in mismatches {
        assert!(matches!(result, Err(Error::DimensionMismatch { .. })));
    }
    assert!(matches!(
        Linear.eval(&[f64::NAN], &[1.0]),
        Err(Error::BadRow { .. })
    ));
    let weights = DMatrix::zeros(2, 1);
    assert!(matches!(
        composed.gradient(&Points::line([1.0, 2.0])?, &weights),
        Err(Error::LengthMismatch { .. })
    ));
    Ok(())
}

#[test]
fn a_value_that_is_not_finite_is_an_error_that_names_the_points() -> Result<()> {
    let sinc = AnyKernel::from_fn(|a, b| (a[0] - b[0]).sin() / (a[0] - b[0]));
    let (x, z) = (Points::line([1.0, 2.0])?, Points::line([0.0, 2.0])?);
    assert_refused(sinc.cross(&x, &z), "NaN at the points [2.0] and [2.0]");
    assert_refused(sinc.gram(&x), "[1.0] and [1.0]");
    assert_refused(sinc.diagonal(&x), "NaN");
    assert_refused(Polynomial::new(400, 1.0)?.eval(&[10.0], &[10.0]), "inf");
    Ok(())
}

#[test]
fn a_matrix_past_the_limit_is_refused() -> Result<()> {
    let x = Points::grid(0.0, 1.0, 200_000)?;
    assert!(matches!(
        Gaussian::new(1.0)?.gram(&x),
        Err(Error::TooLarge { .. })
    ));
    Ok(())
}

#[test]
fn the_vectorised_logarithm_keeps_its_digits_for_every_shape() -> Result<()> {
    let r = Points::line((-2000..2000).map(|i| (f64::from(i) / 50.0).exp()))?;
    for alpha in [1e-300, 1e-3, 0.78, 30.0, 1e12, 1e300] {
        let kernel = RationalQuadratic::new(alpha, 1.0)?;
        for (&fast, r) in kernel
            .cross(&r, &Points::line([0.0])?)?
            .iter()
            .zip(r.iter())
        {
            assert_relative_eq!(
                fast,
                kernel.value(r, &[0.0]),
                epsilon = 2.0 * f64::EPSILON,
                max_relative = 0.0
            );
        }
    }
    Ok(())
}
